import json
import os
import subprocess
import sys

import pytest

from idcifs_ref import Documents, InputError, InputWarning, cluster, read_corpus

BOTH = pytest.mark.parametrize("consensus", [False, True])
FRUIT = Documents(["red apples", "ripe apples", "fast trains", "slow trains"], labels="aabb")


@pytest.fixture(scope="module")
def few():
    return read_corpus("vehicles").subset(range(30))


@BOTH
def test_two_documents_kept_from_a_third_are_together(consensus):
    links = [("cannot", 1, 3), ("cannot", 2, 3)]
    a, b, c = cluster(["cat", "dog", "fish"], 2, constraints=links, consensus=consensus).assignments
    assert a == b != c


@BOTH
def test_constraints_hold_against_the_words(consensus):
    links = [("must", "1", "3"), ("cannot", "1", "2")]
    result = cluster(FRUIT, 2, constraints=links, consensus=consensus)
    assert result.assignments[0] == result.assignments[2] != result.assignments[1]
    assert result.links == links
    assert str(result).endswith("Meets 1 must-link and 1 cannot-link")


@BOTH
def test_documents_without_words_keep_their_rows(consensus):
    with pytest.warns(InputWarning, match="2 documents with no usable word"):
        result = cluster([*FRUIT.texts, "", "the"], 2, constraints=[], consensus=consensus)
    assert len(result.assignments) == 6 and result.assignments[0] != result.assignments[2]


@pytest.mark.parametrize(
    ("answers", "f", "batches"), [(None, 6, [0, 6]), (4, 6, [0, 4]), (0, 6, [0])]
)
def test_the_effort_is_the_words_that_the_user_saw(few, answers, f, batches):
    seen = []

    def user(word):
        seen.append(word)
        return "dont-know"

    result = cluster(few, 2, consensus=True, user=user, answers=answers, f=f)
    assert [len(each.feedback.shown) for each in result.run.rounds] == batches
    assert result.effort["shown"] == len(seen) == len(set(seen))


def test_the_critic_gives_three_links_a_round(few):
    result = cluster(few, 2, pairs=4)
    assert (len(result.links), result.run.final.number) == (4, 2)


def test_a_budget_limits_the_words_and_pairs_add_none(few):
    result = cluster(few, 2, consensus=True, answers=4, f=5, m=20, pairs=3)
    shown = [word for each in result.run.rounds for word in each.feedback.shown]
    assert [len(each.feedback.shown) for each in result.run.rounds] == [0, 4, 0]
    assert result.effort["shown"] == len(set(shown)) == 4 and len(result.links) == 3


@pytest.mark.parametrize(
    ("k", "arguments", "message"),
    [
        (2, {"consensus": True, "start_documents": [1, 3]}, "give it a seed"),
        (2, {"consensus": True, "features": "ideal"}, "cannot use the ideal feature set"),
        (2, {"consensus": True, "user": lambda _: "reject"}, "every feature was rejected"),
        (2, {"pairs": 1, "answers": 5}, "add --consensus"),
        (2, {"pairs": 1, "constraints": []}, "not both"),
        (2, {"pairs": -1}, "at least 0, not -1"),
        (2, {"pairs": 1001}, "at most 1,000"),
        (1, {"pairs": 1}, "keeps 2 labels apart, but K is 1"),
        (2, {"constraints": [("must", 1, 9)]}, "no document has the id 9"),
    ],
)
def test_a_request_that_makes_no_sense_is_refused(k, arguments, message):
    with pytest.raises(InputError, match=message):
        cluster(FRUIT, k, **arguments)


def test_the_corpus_is_checked_as_for_the_papers_methods():
    with pytest.raises(InputError, match="only 2 of the 4 documents are distinct"):
        cluster(["cat", "cat", "dog", "dog"], 3, consensus=True)
    with pytest.raises(InputError, match="simulating pairs needs labels"):
        cluster(FRUIT.texts, 2, pairs=1)


def test_asking_for_kmeans_is_not_ignored_in_silence():
    with pytest.warns(InputWarning, match="kmeans is not used"):
        cluster(FRUIT, 2, consensus=True, algorithm="kmeans")


@pytest.mark.parametrize("more", [["--consensus"], ["--pairs", 2], ["--consensus", "--pairs", 2]])
def test_json_csv_and_explain_agree(idcifs, more, tmp_path):
    command, out = ["cluster", "pencil", "-k", 2, *more], tmp_path / "out.csv"
    found = idcifs(*command, "--json", "--out", out).json
    assert [int(row.split(",")[1]) for row in out.read_text().split()[1:]] == found["assignments"]
    assert "effort" not in found and ("constraints" in found) == ("--pairs" in more)
    assert idcifs(*command, "--explain").out.count("Round ") == found["rounds"] + 1


def test_a_file_of_constraints_is_obeyed_named_when_wrong_and_never_overwritten(idcifs, tmp_path):
    file = tmp_path / "links.csv"
    command = ["cluster", "pencil", "-k", 2, "--constraints", file]
    file.write_text("must d1 d2\nmust d2 d8\n")
    found = idcifs(*command, "--json").json["assignments"]
    assert found[0] == found[1] == found[7]
    assert "is also an input" in idcifs(*command, "--out", file).refusal
    file.write_text("must d1 d2\nmust d2 d8\ncannot d1 d8\n")
    assert idcifs(*command).refusal.endswith("must-links join them: d1 = d2 = d8")
    file.write_bytes("# café\nmust d1 d8".encode("latin-1"))
    assert "--encoding" in idcifs(*command).refusal
    assert idcifs(*command, "--encoding", "latin-1").status == 0


@pytest.mark.slow
@pytest.mark.parametrize("more", ["--consensus --answers 30 --pairs 5", "--pairs 5"])
def test_the_hash_seed_changes_nothing(more, repository):
    command = [sys.executable, "-m", "idcifs_ref", *f"cluster vehicles -k 4 --json {more}".split()]
    first, second = (
        subprocess.check_output(command, cwd=repository, env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert json.loads(first) == json.loads(second)
