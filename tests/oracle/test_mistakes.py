"""The catalogue: every patch applies, is caught at its place, and is recognised."""

from dataclasses import replace

import pytest

from idcifs_ref.metrics import nmi
from idcifs_ref.oracle import catalogue
from idcifs_ref.oracle.copies import source
from idcifs_ref.oracle.examiner import Examiner
from idcifs_ref.oracle.generate import random_cases
from idcifs_ref.oracle.judge import PRECISIONS
from idcifs_ref.oracle.mistakes import entries

MISTAKES = catalogue()


def test_there_are_at_least_thirty_mistakes_besides_the_readings():
    assert sum(not mistake.reading for mistake in MISTAKES.values()) >= 30


def test_every_patch_applies_and_is_a_few_lines():
    stale = [name for name, mistake in entries().items() if not mistake.applies]
    assert not stale, f"in mistakes.toml, bring `old` up to date for: {', '.join(stale)}"
    for mistake in MISTAKES.values():
        assert mistake.patch(source(mistake.module)) != source(mistake.module)
        assert mistake.new.count("\n") <= 8


def test_a_patch_that_no_longer_applies_is_an_error(cases):
    stale = replace(MISTAKES["hard-em"], old="no such line")
    with pytest.raises(LookupError, match="hard-em"):
        stale.answer(cases["em_nb/plain"].request)


def test_a_patch_leaves_the_real_modules_alone():
    labels = [0, 0, 1, 1], [0, 0, 1, 1]
    assert MISTAKES["minus-as-printed"].copy()["metrics"].nmi(*labels) == -1
    assert nmi(*labels) == 1


def test_every_place_is_an_anchor_of_the_side_by_side_page(repository):
    page = (repository / "walkthrough" / "side-by-side.html").read_text(encoding="utf-8")
    assert [m.name for m in MISTAKES.values() if f'id="{m.place}"' not in page] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake_is_caught_placed_and_recognised(cases, name):
    first = Examiner(MISTAKES[name].answer).examine(cases.values()).failures[0]
    assert (first.place, first.matches) == (MISTAKES[name].place, (MISTAKES[name],))


@pytest.mark.slow
@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake_is_caught_in_float32_too(cases, name):
    examiner = Examiner(MISTAKES[name].answer, tolerance=PRECISIONS["float32"])
    assert examiner.examine(cases.values()).failures[0].place == MISTAKES[name].place


@pytest.mark.parametrize(
    ("name", "op", "phrase"),
    [
        ("g-in-the-e-step", "em_nb", "a known mistake"),
        ("empty-cluster-zeroed", "kmeans", "another defensible reading"),
    ],
)
def test_the_report_tells_a_mistake_from_a_reading(cases, name, op, phrase):
    report = Examiner(MISTAKES[name].answer, [op]).examine(cases.values())
    assert f"This matches {phrase}" in str(report)
    assert name in str(report)


def test_an_unknown_bug_matches_nothing(cases):
    (failure,) = Examiner(lambda _: {"value": 0.123}, ["nmi"]).examine(cases.values()).failures
    assert (failure.place, failure.matches) == ("eq7", ())


def test_a_cold_restart_is_caught_from_final_assignments_alone(cases):
    def final(request):
        return {"assignments": MISTAKES["cold-restart"].answer(request)["assignments"]}

    (failure,) = Examiner(final, ["dcifs"]).examine(cases.values()).failures
    assert MISTAKES["cold-restart"] in failure.matches


@pytest.mark.parametrize(
    ("name", "op"),
    [("prior-left-out", "em_nb"), ("g-a-round-late", "idcifs"), ("rand-index", "jaccard")],
)
def test_a_random_failure_shrinks_to_a_few_documents(name, op):
    (failure,) = Examiner(MISTAKES[name].answer).examine(random_cases(8, 0, [op])).failures
    request = failure.case.request
    assert len(request.get("documents") or request["clusters"]) <= 3
    assert failure.place == MISTAKES[name].place
