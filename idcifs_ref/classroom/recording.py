"""The calls that a task is tested on: those that the reference makes on the oracle's cases."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields, is_dataclass
from functools import cache
from itertools import islice
from random import Random
from typing import Any

from idcifs_ref.classroom.course import Task, course, helpers_of, modules_of, tasks_of
from idcifs_ref.classroom.harness import (
    HOMES,
    Function,
    disagreement,
    fingerprint,
    materialised,
    outcome,
    swapped,
)
from idcifs_ref.feedback import Reply
from idcifs_ref.oracle.cases import Case, vectors
from idcifs_ref.oracle.compare import Json
from idcifs_ref.oracle.copies import Copy
from idcifs_ref.oracle.generate import random_cases
from idcifs_ref.oracle.mistakes import catalogue
from idcifs_ref.oracle.operations import OPERATIONS
from idcifs_ref.oracle.reference import Implementation, Script

CLEAR_MARGIN = 1e-5  # No correct solution rounds badly enough to decide such a case otherwise.
FRESH_CASES = 12  # of each operation
FRESH_CALLS = 25
PUBLIC_CALLS = 3


def hidden_record(task: Task, seed: int) -> Json:
    """What the grader tries: every call from the vectors, shortest first, and some fresh ones."""
    fixed = _vector_calls()[task.function]
    fresh = sorted(set(_fresh_calls(seed)[task.function]) - set(fixed))
    drawn = Random(seed).sample(fresh, min(FRESH_CALLS, len(fresh)))
    return _record(task, fixed + sorted(drawn, key=len))


def public_record(task: Task) -> Json:
    """What a handout tries: a few small calls, and for each mistake the smallest that shows it."""
    every = _record(task, _vector_calls()[task.function])
    half = len(every["calls"]) // 2
    picked = {half * i // PUBLIC_CALLS for i in range(1, PUBLIC_CALLS + 1)}
    for _, wrong in mistaken_outcomes(task, every["calls"]):
        gaps = map(disagreement, every["outcomes"], wrong)
        picked.add(next(i for i, gap in enumerate(gaps) if gap))
    calls = [every["calls"][i] for i in sorted(picked)]
    helpers = _helper_results(task, calls)
    mentioned = " ".join([*calls, *helpers.values()])
    homes = [home for home, names in HOMES.items() if any(name in mentioned for name in names)]
    return _record(task, calls) | {
        "modules": [*homes, task.module],
        "helpers": helpers,
        "mistakes": dict(mistaken_outcomes(task, calls)),
    }


def mistaken_outcomes(task: Task, calls: Sequence[str]) -> Iterator[tuple[str, list[Json]]]:
    """For each of the catalogue's mistakes in this function, what to say and what it gives."""
    for mistake in catalogue().values():
        if mistake.function == task.function:
            yield mistake.verdict, _outcomes(task, calls, mistake.copy())


def expression(value: Any) -> str:
    """Python source for a value, as a student would type it.

    >>> from idcifs_ref.trace import Feedback
    >>> expression([Feedback(accepted=("wing",)), {"b", "a"}])
    "[Feedback(accepted=('wing',)), set(['a', 'b'])]"
    """
    kind = type(value).__name__
    if kind in ("int", "float", "str", "dict"):
        return repr(value)
    if isinstance(value, Script):
        replies = ", ".join(f"{w!r}: Reply.{Reply(r).name}" for w, r in value.replies.items())
        return f"lambda word: {{{replies}}}.get(word, Reply.DONT_KNOW)"
    if is_dataclass(value):
        compared = (f for f in fields(value) if f.compare)
        given = [(f.name, v) for f in compared if (v := getattr(value, f.name)) != f.default]
        return f"{kind}({', '.join(f'{name}={expression(v)}' for name, v in given)})"
    if kind == "Model":
        return (
            f"Model({expression(list(zip(value.priors, value.word_probabilities, strict=True)))})"
        )
    if isinstance(value, set | frozenset):
        return f"{kind}({sorted(value)})"
    if isinstance(value, list | tuple):
        items = ", ".join(map(expression, value))
        forms = {"list": f"[{items}]", "tuple": f"({items}{',' * (len(value) == 1)})"}
        return forms.get(kind, f"{kind}([{items}])")
    return str(value.__name__) if callable(value) else repr(value)


def _record(task: Task, calls: Sequence[str]) -> Json:
    outcomes = _outcomes(task, calls, Copy({}))
    return {"place": task.place, "lines": task.lines, "calls": calls, "outcomes": outcomes}


def _outcomes(task: Task, calls: Iterable[str], paper: Copy) -> list[Json]:
    return [outcome(task.function, call, paper.__getitem__) for call in calls]


def _loaded(paper: Copy) -> dict[str, Any]:
    return {module: paper[module] for module in modules_of(course())}


@cache
def _vector_calls() -> dict[str, list[str]]:
    return _calls(filter(_has_one_answer, vectors()))


@cache
def _fresh_calls(seed: int) -> dict[str, list[str]]:
    streams = (filter(_has_one_answer, random_cases(1_000, seed, [op])) for op in OPERATIONS)
    return _calls(case for stream in streams for case in islice(stream, FRESH_CASES))


def _calls(cases: Iterable[Case]) -> dict[str, list[str]]:
    """For each task, its different calls, shortest first."""
    calls: dict[str, set[str]] = {task.function: set() for task in tasks_of(course())}

    def spying(function: str, original: Function) -> Function:
        def spy(*arguments: Any, **named: Any) -> Any:
            given = materialised(arguments)
            named.pop("ranker", None)  # It is always the default, and format 1 has no such thing.
            texts = [*map(expression, given), *(f"{k}={expression(v)}" for k, v in named.items())]
            calls[function].add(f"{spy.__name__}({', '.join(texts)})")
            return original(*given, **named)

        spy.__name__ = function.partition(".")[2]
        return spy

    implementation = Implementation(Copy({}))
    with swapped(_loaded(implementation.paper), calls, spying):
        for case in cases:
            implementation.answer(case.request)
    return {name: sorted(texts, key=lambda t: (len(t), t)) for name, texts in calls.items()}


def _has_one_answer(case: Case) -> bool:
    """No near-tie and no cycle. The ties of a bare ranking do no harm: sorting is not a task."""
    for loop in (case.reply, *case.reply.get("rounds", ())):
        turns = [tuple(turn["assignments"]) for turn in loop.get("rounds") or loop.get("steps", ())]
        if len(set(turns)) < len(turns) - 1:
            return False
    return "ranking" in case.reply or case.margin > CLEAR_MARGIN


def _helper_results(task: Task, calls: Sequence[str]) -> dict[str, str]:
    """What the earlier tasks return when the reference's function calls them."""
    results: dict[str, str] = {}
    paper, clean = Copy({}), Copy({})  # helpers run in a second copy, so their calls go unseen

    def recording(function: str, _: Function) -> Function:
        module, _dot, name = function.partition(".")

        def record(*arguments: Any, **_defaults: Any) -> Any:
            given = materialised(arguments)
            result = getattr(clean[module], name)(*given)
            lazy = isinstance(result, Iterator)
            result = list(result) if lazy else result
            text = expression(result)
            results[fingerprint(function, given)] = f"iter({text})" if lazy else text
            return iter(result) if lazy else result

        record.__name__ = name
        return record

    with swapped(_loaded(paper), helpers_of(task), recording):
        _outcomes(task, calls, paper)
    return results
