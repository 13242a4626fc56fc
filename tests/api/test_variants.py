"""The seams of `cluster`: a reader's own parts, the options that it names, and how it ends."""

import json
import pickle
import re
import subprocess
from functools import partial

import pytest

from idcifs_ref import InputError, InputWarning, cluster, read_corpus
from idcifs_ref.api.explain import explain
from idcifs_ref.kmeans import resume_kmeans
from idcifs_ref.trace import EMStep, KMeansStep

PENCIL, VEHICLES = read_corpus("pencil"), read_corpus("vehicles")


def alphabetical(corpus, assignments, k):
    return corpus.vocabulary


def alternating(corpus, features, previous):
    yield KMeansStep((), tuple(i % 2 for i in range(len(corpus))), ({}, {}))


def test_a_ranker_chooses_the_features():
    result = cluster(PENCIL, 2, ranker=alphabetical, m=3)
    assert result.features == ["brake", "car", "land"]
    assert result.method == "DCIFS over K-Means, with alphabetical as the ranking"


def test_a_ranker_chooses_what_the_user_is_shown():
    result = cluster(PENCIL, 2, ranker=alphabetical, features="interactive", m=4, f=2)
    assert result.run.rounds[1].feedback.shown == ("brake", "car")


@pytest.mark.parametrize("features", ["basic", "iterative", "interactive"])
def test_an_algorithm_makes_the_clusters(features):
    result = cluster(PENCIL, 2, algorithm=alternating, features=features)
    assert result.assignments == (0, 1) * 4 and "alternating" in str(result)


@pytest.mark.parametrize(
    ("ranker", "cause"),
    [
        ("information gain", "must be a function"),
        (lambda corpus, *_: corpus.document_frequency, "a list of words, not a dict"),
        (lambda *_: ["zebra"], "not in the corpus: zebra.*stems"),
        (lambda *_: [], "no words"),
    ],
)
def test_a_ranker_of_the_wrong_shape_is_named(ranker, cause):
    with pytest.raises(InputError, match=cause):
        cluster(PENCIL, 2, ranker=ranker)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (None, "yields its steps; this returned a NoneType"),
        (KMeansStep((), [0, 1] * 4, [{}, {}]), "yields its steps; this returned a KMeansStep"),
        ([[0, 1] * 4], "a KMeansStep or an EMStep, not a list"),
        ([KMeansStep((), [1, 2] * 4, [{}, {}])], "8 whole numbers, each from 0 to 1"),
        ([KMeansStep((), [-1, 0] * 4, [{}, {}])], "each from 0 to 1"),
        ([KMeansStep((), [0, 1], [{}, {}])], "8 whole numbers"),
        ([KMeansStep([0, 1] * 4, [[0.5, 0.5]] * 8, [{}, {}])], "8 whole numbers"),
        ([KMeansStep((), [0, 1] * 4, None)], "centroids are a list of 2 dicts"),
        ([KMeansStep((), [0, 1] * 4, [{}])], "centroids are a list of 2 dicts"),
        ([EMStep([0.5, 0.5], [[1.0], [1.0]], [], [0, 1] * 4)], "word_probabilities are a list"),
    ],
)
def test_an_algorithm_of_the_wrong_shape_is_named(given, cause):
    with pytest.raises(InputError, match=cause):
        cluster(PENCIL, 2, algorithm=lambda *_: given)


def test_lists_that_an_algorithm_changes_in_place_leave_its_earlier_steps_alone():
    def in_place(corpus, features, previous):
        priors, words, clusters = [0, 0], [{}, {}], [0, 1] * 4
        posteriors = [[0, 0] for _ in clusters]
        for j in (0, 1):
            priors[0] = words[0]["car"] = posteriors[0][0] = clusters[0] = j
            yield EMStep(priors, words, posteriors, clusters)

    first = cluster(PENCIL, 2, algorithm=in_place).run.rounds[1].steps[0]
    assert first.priors[0] == first.word_probabilities[0]["car"] == 0
    assert first.posteriors[0][0] == first.assignments[0] == 0


def test_numpys_arrays_become_plain_numbers():
    numpy = pytest.importorskip("numpy")
    step = KMeansStep(numpy.zeros((8, 2)), numpy.arange(8) % 2, [{}, {}])
    assert "[0, 1, 0, 1," in json.dumps(cluster(PENCIL, 2, algorithm=lambda *_: [step]).to_dict())


@pytest.mark.parametrize("never", [{"brake": 0.0}, {}])
def test_a_word_that_an_unsmoothed_class_never_has_explains_a_move_out_of_it(never):
    words = [{"land": 1.0, **never}, {"brake": 0.5, "car": 0.5}]
    step = EMStep([0.5, 0.5], words, [[1, 0]] * 4 + [[0, 1]] * 4, [0] * 4 + [1] * 4)
    result = cluster(PENCIL, 2, m=4, start_documents=["d1", "d5"], algorithm=lambda *_: [step])
    assert "[d5] 0 -> 1, drawn by brak" in explain(result)


def test_checking_a_function_neither_renames_it_nor_stops_its_result_being_pickled():
    result = cluster(VEHICLES, 2, m=20, algorithm=alternating, ranker=partial(alphabetical))
    assert result.method == "DCIFS over alternating, with a function as the ranking"
    assert pickle.loads(pickle.dumps(result.run)).final.steps[0].assignments == result.assignments
    assert cluster(PENCIL, 2, algorithm=resume_kmeans).method == "DCIFS over K-Means"


@pytest.mark.parametrize(
    ("options", "unused"),
    [
        ({"pairs": 2, "m": 3}, "m"),
        ({"features": "basic", "m": 3, "g": 2}, "m, g"),
        ({"f": 3}, "f"),
        ({"otherwise": "dont-know"}, "otherwise"),
        ({"features": "ideal", "accept": ["car", "land"], "m": 3}, "m"),
        ({"features": "mean-tfidf", "ranker": alphabetical}, "ranker"),
        ({"seed": 3, "start_documents": ["d1", "d5"]}, "seed"),
    ],
)
def test_an_option_that_the_method_ignores_is_named(options, unused):
    with pytest.warns(InputWarning, match=f"change nothing: {unused}$"):
        cluster(PENCIL, 2, **options)


@pytest.mark.filterwarnings("error")
def test_options_that_are_used_are_not_named():
    assert cluster(PENCIL, 2, features="interactive", m=4, f=2, g=2, otherwise="reject").effort
    assert len(cluster(PENCIL, 2, features="ideal", m=3).features) == 3


def test_the_command_line_names_an_ignored_option_and_no_default(idcifs):
    assert "change nothing: m" in idcifs("cluster", "pencil", "-k", 2, "--pairs", 2, "-m", 3).err
    assert idcifs("cluster", "pencil", "-k", 2, "--features", "basic").err == ""


@pytest.mark.parametrize(("answers", "f"), [(10, 100), (7, 3), (0, 5)])
def test_the_trace_records_the_words_that_the_user_really_saw(answers, f):
    seen = []
    result = cluster(VEHICLES, 2, answers=answers, f=f, user=lambda w: seen.append(w) or "reject")
    shown = [word for each in result.run.rounds for word in each.feedback.shown]
    assert [VEHICLES.spelling[word] for word in shown] == seen
    assert len(seen) == result.effort["shown"] <= answers


@pytest.mark.parametrize("options", [{"consensus": True, "answers": 5}, {"pairs": 1}, {"m": 50}])
def test_a_run_says_converged_only_if_its_last_round_moved_nothing(options):
    run = cluster(VEHICLES.subset(range(0, 128, 2)), 2, **options).run
    unmoved = run.rounds[-1].assignments == run.rounds[-2].assignments
    assert (run.stopped == "converged") == unmoved


@pytest.mark.slow
def test_the_chapters_three_variants_run_from_an_installed_wheel(installed, repository, tmp_path):
    chapter = (repository / "walkthrough" / "15-your-own-variant.md").read_text("utf-8")
    more = ">>> list(compare(vehicles, users, 2).scores)\n['IDCIFS', 'one error in ten']\n"
    (tmp_path / "chapter.txt").write_text(re.sub(r"(?m)^```.*$", "", chapter) + more, "utf-8")
    command = [installed / "python", "-IX", "utf8", "-m", "doctest", "chapter.txt"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
