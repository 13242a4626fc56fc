"""The calls that a task is tested on, and their right outcomes.

They are the calls that the reference makes on the oracle's cases, and those of requirements.toml.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields, is_dataclass
from functools import cache
from itertools import islice
from random import Random
from typing import Any

from idcifs_ref.classroom.course import Task, course, helpers_of, modules_of, read_table, tasks_of
from idcifs_ref.classroom.harness import HOMES, Function, outcome, swapped
from idcifs_ref.classroom.public import bound, fingerprint
from idcifs_ref.classroom.verdicts import Known, disagreement
from idcifs_ref.feedback import Reply
from idcifs_ref.oracle.cases import Case, vectors
from idcifs_ref.oracle.compare import Json, title
from idcifs_ref.oracle.copies import Copy
from idcifs_ref.oracle.generate import random_cases
from idcifs_ref.oracle.mistakes import catalogue
from idcifs_ref.oracle.operations import OPERATIONS
from idcifs_ref.oracle.reference import Implementation, Script

CLEAR_MARGIN = 1e-5  # No correct solution rounds badly enough to decide such a case otherwise.
FRESH_CASES = 12  # of each operation
FRESH_CALLS = 25
PUBLIC_CALLS = 3
PUBLIC_LENGTH = 600  # characters. A longer call of requirements.toml would bloat the handout.


def hidden_record(task: Task, version: int, seed: int) -> Json:
    """What the grader tries: every call from the vectors, shortest first, and some fresh ones."""
    fixed = _vector_calls()[task.function]
    fresh = sorted(set(_fresh_calls(seed)[task.function]) - set(fixed))
    drawn = Random(seed).sample(fresh, min(FRESH_CALLS, len(fresh)))
    calls = fixed + sorted(drawn, key=len)
    if version > 1:
        return _record(task, calls, _requirements(task))
    if task.name.endswith("kmeans"):  # The public tests of version 1 left the last step out.
        calls = [f"until_repeat({call})" for call in calls]
    record = _record(task, calls, {})  # Its terms stay as they were, so only values count.
    kept = [{key: each[key] for key in ("value", "trivial")} for each in record["outcomes"]]
    return record | {"outcomes": kept}


def public_record(task: Task, tested: Sequence[Task]) -> Json:
    """What a handout tries: a few small calls, and for each mistake the smallest that shows it."""
    required = {c: rule for c, rule in _requirements(task).items() if len(c) <= PUBLIC_LENGTH}
    every = _record(task, _vector_calls()[task.function], {})
    half = len(every["calls"]) // 2
    picked = {half * i // PUBLIC_CALLS for i in range(1, PUBLIC_CALLS + 1)}
    for *_, wrong in known_mistakes(task, every["calls"]):
        gaps = map(disagreement, every["outcomes"], wrong)
        picked.add(next((i for i, gap in enumerate(gaps) if gap), 0))
    record = _record(task, [every["calls"][i] for i in sorted(picked)], required)
    helpers = _helper_results(task, record["calls"])
    mentioned = " ".join([*record["calls"], *helpers.values()])
    homes = [home for home, names in HOMES.items() if any(name in mentioned for name in names)]
    return record | {
        "modules": [*homes, task.module],
        "earlier": helpers_of(task),
        "earlier_tests": [each.function for each in tested[: tested.index(task)]],
        "helpers": helpers,
        "mistakes": known_mistakes(task, record["calls"]),
    }


def known_mistakes(task: Task, calls: Sequence[str]) -> list[Known]:
    """For each of the catalogue's mistakes in this function, what to say and what it gives."""
    kinds = "a known mistake", "a reading of the paper that is not the brief's"
    return [
        (
            f"{kinds[each.reading]}, {each.name} ({title(each.place)}): {each.summary}",
            each.reading,
            outcomes_in(each.copy(), task.function, calls),
        )
        for each in catalogue().values()
        if each.function == task.function
    ]


def outcomes_in(paper: Copy, function: str, calls: Iterable[str]) -> list[Json]:
    """What a copy of the reference makes of some calls."""
    return [outcome(function, call, paper.__getitem__) for call in calls]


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
        return f"ScriptedUser({{{replies}}}, otherwise=Reply.DONT_KNOW)"
    if is_dataclass(value):
        held = [(f, getattr(value, f.name)) for f in fields(value) if f.compare]
        given = [f"{f.name}={expression(v)}" for f, v in held if v != f.default]
        return f"{kind}({', '.join(given)})"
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


def _requirements(task: Task) -> dict[str, str]:
    """Each call that tries a rule of the brief or the docstring, with that rule."""
    rules = read_table("requirements.toml").get(task.module, {}).get(task.name, [])
    return {" ".join(call.split()): rule["rule"] for rule in rules for call in rule["calls"]}


def _record(task: Task, calls: Sequence[str], requirements: dict[str, str]) -> Json:
    calls = [*(call for call in calls if call not in requirements), *requirements]
    return {
        "place": task.place,
        "lines": task.lines,
        "requirements": requirements,
        "calls": calls,
        "outcomes": outcomes_in(Copy({}), task.function, calls),
    }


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
            given = bound(original, arguments, named)  # only `ranker` is keyword-only
            calls[function].add(f"{spy.__name__}({', '.join(map(expression, given.args))})")
            return original(*given.args, **given.kwargs)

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

    def recording(function: str, original: Function) -> Function:
        module, _dot, name = function.partition(".")

        def record(*arguments: Any, **named: Any) -> Any:
            given = bound(original, arguments, named)
            result = getattr(clean[module], name)(*given.args, **given.kwargs)
            lazy = isinstance(result, Iterator)
            result = list(result) if lazy else result
            text = expression(result)
            results[fingerprint(function, given)] = f"iter({text})" if lazy else text
            return iter(result) if lazy else result

        record.__name__ = name
        return record

    with swapped(_loaded(paper), helpers_of(task), recording):
        outcomes_in(paper, task.function, calls)
    return results
