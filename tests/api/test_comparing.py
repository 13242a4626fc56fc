from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest
from pytest import approx

from idcifs_ref import Documents, InputError, cluster, compare, read_corpus

FOUR = Documents(["cat", "cat cat", "dog", "dog dog"], labels="aabb")
RIGHT, HALF, MOSTLY = [0, 0, 1, 1], [0, 1, 0, 1], [0, 0, 0, 1]  # accuracy 1, 0.5 and 0.75


def scripted(*clusterings):
    return lambda documents, k, seed: clusterings[seed]


def test_differences_are_paired_seed_by_seed():
    methods = {"old": scripted(HALF, MOSTLY, HALF), "new": scripted(MOSTLY, RIGHT, MOSTLY)}
    found = compare(FOUR, methods, 3, measure="accuracy")
    # The scores are 1/2, 3/4, 1/2: their deviation is √(1/48), and t with 2 degrees is 4.303.
    assert found.mean("old") == approx((7 / 12, 4.303 / 12), abs=1e-3)
    assert found.difference("new") == (0.25, 0) and found.difference("old", "new") == (-0.25, 0)
    assert "+0.250 ±0.000 ▲" in str(found)


def test_a_baseline_may_be_named_0():
    methods = {5: scripted(HALF, HALF), 0: scripted(MOSTLY, MOSTLY), 9: scripted(RIGHT, RIGHT)}
    assert compare(FOUR, methods, 2, measure="accuracy").difference(9, 0).mean == 0.25


def test_options_are_run_by_cluster_from_the_same_seeds():
    pencil = read_corpus("pencil")
    with ThreadPoolExecutor(2) as pool:
        found = compare(pencil, {"all": {}, "few": {"m": 3}}, 5, executor=pool)
    assert found.scores["few"] == [cluster(pencil, 2, m=3, seed=s).metrics["nmi"] for s in range(5)]
    assert found.scores["few"] != found.scores["all"]


def test_a_name_stays_text_in_the_chart():
    methods = {"<a>": scripted(HALF, HALF), "<b>": scripted(RIGHT, MOSTLY)}
    assert "<b>" in "".join(ElementTree.fromstring(compare(FOUR, methods, 2).to_svg()).itertext())


@pytest.mark.parametrize(
    ("documents", "methods", "runs", "cause"),
    [
        (Documents(FOUR.texts), {"a": {}, "b": {}}, 2, "has no labels.*labels="),
        (FOUR, {"a": {}, "b": scripted(None, None)}, 2, "gave None"),
        (FOUR.texts, {"a": {}, "b": {}}, 2, "has no labels"),
        (FOUR, {"a": {}}, 2, "two or more"),
        (FOUR, {"a": {}, "b": {}}, 1, "at least 2"),
        (FOUR, {"a": {}, "b": {"seed": 1}}, 2, "other than k and seed"),
        (FOUR, {"a": {}, "b": scripted([0], [0])}, 2, "clustered 1 of 4"),
    ],
)
def test_a_comparison_that_makes_no_sense_is_refused(documents, methods, runs, cause):
    with pytest.raises(InputError, match=cause):
        compare(documents, methods, runs)
