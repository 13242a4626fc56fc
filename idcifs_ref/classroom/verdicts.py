"""Judge a function by its outcomes, and explain the first wrong one. Handouts hold this file too.

A *record* has a task's calls and their right outcomes. A function is tried *alone*, with correct
versions of all the earlier functions, and *together* with the student's own.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean
from textwrap import fill
from typing import NamedTuple

from idcifs_ref.oracle.compare import Json, difference, shown, title

TOLERANCE = 1e-7
MOST, PARTIAL = 0.6, 0.5  # More than this share of right calls earns this share of the points.
ALONE = "alone, with correct versions of the earlier functions"
TOGETHER = "together with your own earlier functions"
Attempt = Callable[[Sequence[str]], Sequence[Json]]  # the outcomes, with these helpers replaced
Known = tuple[str, bool, Sequence[Json]]  # a mistake's text, whether it is a reading, its outcomes


class Verdict(NamedTuple):
    """A share of the points, and why. The summary gives away no call and no answer."""

    share: float
    summary: str
    feedback: str


def judge(
    record: Json,
    attempt: Attempt,
    earlier: Sequence[str],
    faulty: Sequence[str],
    mistakes: Callable[[], Iterable[Known]],
) -> Verdict:
    """Judge one function. Of the `earlier` ones, the `faulty` must not cost marks a second time."""

    def is_right(outcomes: Sequence[Json]) -> bool:
        return not any(map(disagreement, record["outcomes"], outcomes))

    alone = attempt(earlier)
    together = alone if faulty == earlier else attempt(faulty)
    if is_right(alone) and is_right(together):
        return Verdict(1, "", "")
    if is_right(together) or (faulty and is_right(attempt([]))):
        remark = f"Right {TOGETHER}. It relies on something of theirs that the brief leaves open."
        return Verdict(1, remark, remark)
    if is_right(alone):
        return _explained(record, together, f"{TOGETHER}; it is right alone", (), PARTIAL)
    mostly_right = max(_share_right(record, each) for each in (alone, together)) > MOST
    return _explained(record, alone, ALONE, mistakes(), PARTIAL * mostly_right)


def disagreement(right: Json, got: Json) -> tuple[tuple[int | str, ...], str, str] | None:
    """Where an outcome first differs from the right one, what it has there, and what is right."""
    if "value" not in got:
        return (), str(got.get("error")), shown(right.get("value"), 80)
    if found := difference(right.get("value"), got["value"], TOLERANCE):
        at = "".join(f"[{shown(key, 30)}]" for key in found.path) + " is " * bool(found.path)
        return found.path, at + shown(found.got, 80), at + shown(found.expected, 80)
    if "changed" in right and got.get("changed"):
        return (), "is right, but an argument was changed", "leaves its arguments as they were"
    extra: Counter[str] = Counter(got.get("asked")) - Counter(right.get("asked"))
    if extra and "asked" in right:
        needless = shown(list(extra), 40)
        return (), f"asks too often about {needless}", "asks once a round about each word shown"
    return None


def _alike(known: Json, got: Json) -> bool:
    return "error" in got if "error" in known else not disagreement(known, got)


def _share_right(record: Json, outcomes: Sequence[Json]) -> float:
    """The share of right values. Calls with one answer count as one, so a guess earns nothing."""
    groups = defaultdict(list)
    for right, got in zip(record["outcomes"], outcomes, strict=True):
        value = right["value"]
        answer = "the first argument" if right.get("trivial") else repr(value)
        groups[answer].append("value" in got and not difference(value, got["value"], TOLERANCE))
    return fmean(map(fmean, groups.values()))


def _explained(
    record: Json, outcomes: Sequence[Json], tried: str, mistakes: Iterable[Known], share: float
) -> Verdict:
    gaps = map(disagreement, record["outcomes"], outcomes)
    wrong = [(call, gap) for call, gap in zip(record["calls"], gaps, strict=True) if gap]
    call, (path, got, right) = wrong[0]
    if got.endswith("is not written yet"):
        return Verdict(share, "It needs a function that is not written yet.", f"{got}.")
    field = (*path, "stop")[1] if path else None  # a path is (turn, field, ...)
    hidden = [
        ("the call", call if len(call) <= 400 else f"{call[:400]} ..."),
        ("your answer", got),
        ("right answer", right),
    ]
    safe = [
        ("required", record["requirements"].get(call)),
        ("in the paper", title(record["lines"].get(field, record["place"]))),
        ("wrong on", f"{len(wrong)} of {len(outcomes)} calls, tried {tried}"),
    ]
    for text, is_reading, theirs in mistakes:
        if all(map(_alike, theirs, outcomes)):
            safe.append(("it matches", text))
            share = PARTIAL if is_reading else share
    return Verdict(share, _laid_out(safe), _laid_out(hidden + safe))


def _laid_out(rows: Iterable[tuple[str, str]]) -> str:
    lines = (f"{label:14}{text}" for label, text in rows if text)
    return "\n".join(fill(x, 94, subsequent_indent=" " * 14, break_on_hyphens=False) for x in lines)
