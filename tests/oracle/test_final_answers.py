"""A candidate that reports only its final assignments: what passes, fails, or stays undecided."""

from random import Random

import pytest

from idcifs_ref.oracle import check
from idcifs_ref.oracle.boundary import boundary_cases
from idcifs_ref.oracle.cases import Case, write_cases
from idcifs_ref.oracle.examiner import Examiner
from idcifs_ref.oracle.generate import random_cases
from idcifs_ref.oracle.judge import Judge
from idcifs_ref.oracle.operations import OPERATIONS
from idcifs_ref.oracle.reference import reference

# Each of the last 40 documents is equally far from both centroids, and stays where it first goes.
TIED = Case(
    "tied",
    "Many ties.",
    {
        "op": "kmeans",
        "vectors": [{"wing": 1}] * 3 + [{"road": 1}] * 3 + [{f"w{'a' * i}": 1} for i in range(40)],
        "centroids": [{"wing": 1}, {"road": 1}],
    },
)
SHARED_OUT = [0] * 3 + [1] * 3 + [0, 1] * 20


def examined(case, assignments):
    return Examiner(lambda _: {"assignments": assignments}).examine([case])


@pytest.mark.parametrize("assignments", [[0, 1, 0], [0, 1, 1]])
def test_either_way_of_breaking_a_tie_passes(cases, assignments):
    assert examined(cases["kmeans/tie"], assignments)


def test_another_result_fails_where_there_is_no_tie(cases):
    assert examined(cases["kmeans/empty-cluster"], [0, 0, 1]).failures


@pytest.mark.parametrize(
    ("assignments", "complaint"),
    [
        ([0] * 46, "two clusters or more"),
        ([1, *SHARED_OUT[1:]], "a fixed point"),
        ([7] * 46, "a cluster from 0 to 1"),
        ([0, 1], "a list of 46"),
    ],
)
def test_ties_do_not_excuse_what_no_run_could_end_at(assignments, complaint):
    (failure,) = examined(TIED, assignments).failures
    assert complaint in failure.divergence.expected


def test_an_undecided_case_is_named_and_saved_and_passes_only_if_allowed(cases, tmp_path):
    write_cases(tmp_path / "two.json", [cases["efficiency/plain"], TIED])
    functions = {
        "kmeans": lambda **_: {"assignments": SHARED_OUT},
        "efficiency": lambda **_: {"value": 0.35},
    }
    report = check(functions, replay=tmp_path / "two.json", save=tmp_path)
    assert (bool(report), report.failures) == (False, [])
    assert "tied: Many ties." in str(report)
    assert "to decide  report steps" in str(report)
    assert str(report).endswith("INCONCLUSIVE: 1 passed, 0 failed, 1 inconclusive, 0 skipped")
    assert 'failures="1"' in report.to_junit()
    assert check(functions, replay=tmp_path / "two.json", save=tmp_path, allow_inconclusive=True)
    steps = {"assignments": SHARED_OUT, "steps": [{"assignments": SHARED_OUT}] * 2}
    assert check({"kmeans": lambda **_: steps}, replay=report.to_dict()["undecided"][0]["replay"])


def test_dcifs_must_end_at_a_fixed_point_or_in_a_cycle():
    documents = [{"wing": 1}] * 3 + [{"road": 1}] * 4 + [{"rain": 1}]
    request = {
        "op": "dcifs",
        "documents": documents,
        "algorithm": "kmeans",
        "start": [0, 3],
        "m": 3,
    }
    case = Case("tied", "", request)
    assert examined(case, [0, 0, 0, 1, 1, 1, 1, 1])
    for wrong, complaint in (([0, 0, 1, 1, 1, 1, 1, 0], "fixed point"), ([1] * 8, "two clusters")):
        assert complaint in examined(case, wrong).failures[0].divergence.expected


def test_a_tie_in_one_round_does_not_excuse_a_fault_in_the_next(cases, reply_to):
    reply = reply_to("dcifs/ties-and-zeros")
    del reply["rounds"][0]["steps"]
    reply["rounds"][1]["initial"][0]["wing"] = 77
    assert Examiner(lambda _: reply).examine([cases["dcifs/ties-and-zeros"]]).failures


@pytest.mark.slow
def test_a_long_em_run_is_conclusive_if_it_is_not_chaotic(cases):
    slow = cases["em_nb/slow"]
    assert examined(slow, slow.reply["steps"][-3]["assignments"]).failures


def test_a_posterior_cut_to_zero_is_caught_once_it_matters():
    (case,) = [
        each.made() for each in boundary_cases(0) if each.id.endswith("no-cut-in-the-e-step")
    ]
    first = case.reply["steps"][0]
    cut = [[p * (p > 1e-20) for p in row] for row in first["posteriors"]]
    rest = reference().answer(case.request | {"posteriors": cut})
    reply = rest | {"steps": [first | {"posteriors": cut}, *rest["steps"]]}
    assert Examiner(lambda _: reply).examine([case]).failures


class Careless(Judge):
    """Breaks every tie at random, document by document, and keeps the last assignments."""

    def clusters(self, costs, sizes, own, turn):
        ties = ([j for j, cost in enumerate(row) if cost <= min(row) + 1e-13] for row in costs)
        self.last = tuple(map(self.rounding.choice, ties))
        return self.last


@pytest.mark.slow
def test_no_way_of_breaking_ties_makes_a_right_candidate_fail():
    def final(request):
        judge = Careless(1e-13, rounding=Random(str(request)))
        OPERATIONS[request["op"]].check(judge, request, {})
        return {"assignments": list(judge.last)}

    report = Examiner(final).examine(random_cases(n := 150, 3, ["kmeans", "dcifs", "idcifs"]))
    assert not report.failures, str(report)
    assert report.total("passed") >= 0.85 * n
