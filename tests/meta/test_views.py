from itertools import islice
from math import sqrt
from random import Random

import pytest

from idcifs_ref import Documents, InputError, read_corpus
from idcifs_ref.consensus.numbering import overlaps
from idcifs_ref.corpus import Corpus
from idcifs_ref.meta.pairing import agreement, halfway
from idcifs_ref.meta.report import report
from idcifs_ref.meta.variety import candidates, contrary_weights, zipf_weights
from idcifs_ref.meta.views import View, central_first, distinct, meta_cluster, settled
from idcifs_ref.meta.weights import cluster_by_weights, weights_of
from idcifs_ref.metrics import accuracy
from idcifs_ref.trace import Round

VEHICLES = read_corpus("vehicles")
TRUTHS = VEHICLES.labels, read_corpus("vehicles", label_column="setting").labels
UNLABELLED = Documents(VEHICLES.texts)


@pytest.fixture(scope="module")
def meta():
    return meta_cluster(UNLABELLED, 2)


def weaker_view(found):
    return min(max(accuracy(v.assignments, truth) for v in found.views[:2]) for truth in TRUTHS)


def test_the_first_two_views_are_the_two_ways_to_divide_the_vehicles(meta):
    assert weaker_view(meta) > 0.9


@pytest.mark.slow
@pytest.mark.parametrize(("distance", "seeds"), [("overlap", 25), ("hop", 5)])
def test_both_views_are_found_whatever_the_seed(distance, seeds):
    found = [meta_cluster(UNLABELLED, 2, seed=s, distance=distance) for s in range(1, 1 + seeds)]
    assert min(map(weaker_view, found)) > 0.9


def test_every_clustering_has_exactly_one_view(meta):
    assert sorted(a for view in meta.views for a in view.members) == list(range(60))


def test_a_seed_fixes_the_clusterings(random_corpus):
    corpus = random_corpus(Random(0))

    def first_eight(seed):
        return [each.assignments for each in islice(candidates(corpus, 3, seed), 8)]

    assert first_eight(1) == first_eight(1) != first_eight(2)


def test_zipf_weights_fall_with_a_random_rank():
    draws = [zipf_weights("abcd", 1, Random(seed)) for seed in range(30)]
    assert all(sorted(each.values()) == [1 / 4, 1 / 3, 1 / 2, 1] for each in draws)
    assert {max(each, key=each.get) for each in draws} == set("abcd")


def test_contrary_weights_quieten_only_the_words_of_the_clustering():
    corpus = Corpus([{a: 1, b: 1} for a in ("air", "car") for b in ("real", "toy") * 2])
    weights = contrary_weights(corpus, [(0, 0, 0, 0, 1, 1, 1, 1)])  # χ² is N = 8, or 0
    assert weights == pytest.approx({"air": 0.48, "car": 0.48, "real": 1, "toy": 1})


def test_random_weights_move_a_document_that_restarts_leave_in_its_place():
    corpus = Corpus([{"wing": 6, "road": 5}, *[{"wing": 1}, {"road": 1}] * 20])

    def goes_with_wings(source):
        made = islice(candidates(corpus, 2, 0, [source]), 30)
        return {each.assignments[0] == each.assignments[1] for each in made}

    assert (goes_with_wings("restart"), goes_with_wings("zipf")) == ({True}, {True, False})


def test_contrary_weights_find_the_split_that_restarts_miss():
    """Loud words tell the first split, and quiet ones the second."""
    kinds = [(a, b) for a in ("air", "car") for b in ("real", "toy")] * 6
    corpus = Corpus([{a: 9, b: 8, f"{a}2": 5} for a, b in kinds])
    loud, quiet = (tuple(int(kind[n] == kinds[0][n]) for kind in kinds) for n in (0, 1))

    def finds_it(source):
        made = islice(candidates(corpus, 2, 0, [source], unlike=[loud]), 60)
        return sum(accuracy(each.assignments, quiet) == 1 for each in made)

    assert finds_it("contrary") > 1.5 * finds_it("restart")


def test_a_group_is_led_by_the_member_nearest_to_the_others():
    points = [0, 9, 4, 5]
    assert central_first([0, 1, 2], [[(a - b) ** 2 for b in points] for a in points]) == [2, 0, 1]


def test_settling_returns_a_stray_document_to_its_like():
    corpus = Corpus([{"wing": 1}] * 3 + [{"road": 1}] * 3)
    assert settled(corpus, 2, (1, 1, 0, 0, 0, 0)).assignments == (0, 0, 0, 1, 1, 1)


def test_a_view_that_repeats_another_gives_it_its_members():
    same, renamed, other = (0, 0, 1, 1), (1, 1, 0, 0), (0, 1, 0, 1)
    views = [
        View(Round(0, 2, each, {}), (n,), 3 - n) for n, each in enumerate([same, other, renamed])
    ]
    assert [(view.members, view.support) for view in distinct(views)] == [((0, 2), 4), ((1,), 2)]


def test_clustering_by_weights_gets_past_a_poor_start():
    """From two documents of one vehicle, K-Means splits by the quiet word and stays there."""
    texts = [f"{a} {a} {b}" for a in ("wing", "road") for b in ("real", "toy")]
    weights = dict.fromkeys(["wing", "road", "real", "toi"], 1.0)
    for seed in range(8):
        assert accuracy(cluster_by_weights(texts, 2, weights, seed).assignments, "aabb") == 1


def test_one_clustering_displayed_in_another():
    first, second = Round(0, 2, (0, 0, 0, 1), {}), Round(0, 2, (1, 1, 0, 0), {})
    assert overlaps(first, second) == [[1, 2], [1, 0]]
    assert agreement(first, second) == 3 / 4


def test_half_way_lets_the_words_choose_which_disputes_each_side_wins():
    corpus = Corpus([{"wing": 1}, {"road": 1}, {"wing": 1}, {"road": 1}, {"wing": 1}, {"road": 1}])
    words = {"wing": 1.0, "road": 1.0}
    first, second = Round(0, 2, (0, 1, 0, 1, 0, 0), words), Round(0, 2, (1, 0, 1, 0, 0, 0), words)
    assert halfway(corpus, first, second) == (0, 1, 0, 1, 0, 1)


def test_half_way_is_equally_far_from_both_views(meta):
    first, second, between = (meta.choose(choice).run.final for choice in (1, 2, "1+2"))
    expected = (1 + agreement(first, second)) / 2
    assert [agreement(between, end) for end in (first, second)] == pytest.approx(
        [expected] * 2, abs=1 / 128
    )


def test_the_consensus_sides_with_the_best_supported_view(meta):
    assert agreement(meta.choose("all").run.final, meta.views[0].clustering) > 0.9


@pytest.mark.parametrize("choice", [0, 9, "1+9", "1+2+3", "best", "", -1, "1 2"])
def test_a_choice_of_no_view_is_refused(meta, choice):
    with pytest.raises(InputError, match="view"):
        meta.choose(choice)


def test_a_weight_is_the_root_of_a_share_of_the_best_chi_square():
    corpus = Corpus([{"wing": 1, "flap": 1}, {"wing": 1}, {"tea": 1}, {}])  # χ²: 4, 4/3, 4/3
    third = sqrt(1 / 3)
    assert weights_of(corpus, [0, 0, 1, 1]) == pytest.approx(
        {"wing": 1, "flap": third, "tea": third}
    )


@pytest.mark.parametrize("truth", TRUTHS)
def test_weights_carry_a_view_to_documents_that_it_never_saw(truth):
    seen, unseen = UNLABELLED.subset(range(64)), UNLABELLED.subset(range(64, 128))
    weights = weights_of(seen.corpus, [int(label == truth[0]) for label in truth[:64]])
    assert accuracy(cluster_by_weights(unseen, 2, weights).assignments, truth[64:]) > 0.85


def test_weights_that_match_no_word_are_refused():
    with pytest.raises(InputError, match="none of the weighted words"):
        cluster_by_weights(["cats", "dogs"], 2, {"wing": 1.0})


@pytest.mark.parametrize("distance", ["overlap", "hop"])
@pytest.mark.parametrize(("texts", "k"), [(["cat", "dog"], 2), (["cat", "dog", "cat dog"], 1)])
def test_the_smallest_corpora_can_be_reported(texts, k, distance):
    found = meta_cluster(texts, k, clusterings=8, distance=distance)
    assert len(set(found.views[0].assignments)) == k
    assert '"nan' not in report(found)


@pytest.mark.parametrize("distance", ["overlap", "hop"])
def test_too_few_distinct_documents_are_refused(distance):
    with pytest.raises(InputError, match="only 2 of the 4 documents are distinct"):
        meta_cluster(["cat", "cat", "dog", "dog"], 3, distance=distance)


def test_the_report_draws_every_clustering_twice_and_keeps_text_as_text():
    texts = ["<script>cats purr", "cats purr", "dogs bark", "dogs bark loudly"]
    html = report(meta_cluster(Documents(texts, ["<img>", "b", "c", "d"]), 2, clusterings=8))
    assert html.count("from the source") == 2 * 8 and html.count('fill="none"') == 8 - 1
    assert "&lt;script&gt;" in html and "<script" not in html and "<img" not in html


@pytest.mark.slow
@pytest.mark.parametrize("width", [360, 1280])
def test_the_reports_tables_show_all_five_columns(browser, misplaced_labels, width):
    page = browser.new_page(viewport={"width": width, "height": 800})
    page.set_content(report(meta_cluster(UNLABELLED, 5, clusterings=12)))
    hidden = "all => all.map(t => t.parentNode.scrollWidth - t.parentNode.clientWidth)"
    assert set(page.eval_on_selector_all("table", hidden)) == {0}
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert misplaced_labels(page) == []
    page.close()
