"""Try one function on recorded calls, with correct helpers, and explain the first wrong answer.

The public tests and the grader both use this file. It holds nothing of the paper. A *call* is a
Python expression such as `prior([1.0, 0.0])`, and its *outcome* is a plain value or an error.
"""

import json
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from hashlib import sha256
from importlib import import_module
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import Any

from idcifs_ref.oracle.compare import Difference, Json, difference, shown, title

PACKAGE = "paper"
TOLERANCE = 1e-7
ENDLESS = 1_000  # more values than any correct generator yields here
HOMES = {  # the names that a call may mention, besides its own function
    "corpus": ("Corpus",),
    "trace": ("Round", "Feedback", "KMeansStep", "EMStep"),
    "sparse": ("Stack",),
    "kmeans": ("resume_kmeans",),
    "em_nb": ("Model", "resume_em_nb"),
    "feedback": ("Reply",),
}
Function = Callable[..., Any]
Loader = Callable[[str], ModuleType]


def load_student(module: str) -> ModuleType:
    """One of the student's modules."""
    return import_module(f"{PACKAGE}.{module}")


def student_modules() -> dict[str, ModuleType]:
    """The student's modules that have been imported so far."""
    names = [name for name in sys.modules if name.startswith(f"{PACKAGE}.")]
    return {name.partition(".")[2]: sys.modules[name] for name in names}


def evaluate(expression: str, load: Loader, **known: Any) -> Any:
    """The value of a recorded expression."""
    for module, names in HOMES.items():
        known |= {name: getattr(load(module), name) for name in names if name in expression}
    return eval(expression, known)


def outcome(function: str, call: str, load: Loader) -> Json:
    """Make one call."""
    module, _, name = function.partition(".")
    try:
        value = plain(evaluate(call, load, **{name: getattr(load(module), name)}))
        return {"value": _essence(name, value)}
    except (Exception, SystemExit) as error:
        return {"error": described(error)}


def described(error: BaseException) -> str:
    """An exception, and the last line of the student's that it passed through."""
    if isinstance(error, NotImplementedError):
        return f"{error or 'it'} is not written yet"
    frames = reversed(list(traceback.walk_tb(error.__traceback__)))
    lines = ((Path(frame.f_code.co_filename), n) for frame, n in frames)
    where = next(
        (f" ({file.name}, line {n})" for file, n in lines if file.parent.name == PACKAGE), ""
    )
    return f"{type(error).__name__}: {error}"[:300].removesuffix(": ") + where


def plain(value: Any) -> Any:
    """Any result as JSON, so that a list is as good as a tuple, a generator or a `Stack`."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if is_dataclass(value):
        names = [each.name for each in fields(value) if each.compare and each.name != "iterations"]
        return {name: plain(getattr(value, name)) for name in names}
    if isinstance(value, set | frozenset):
        return sorted(map(plain, value), key=str)
    if isinstance(value, Iterable):
        return list(map(plain, islice(value, ENDLESS)))
    if hasattr(value, "__float__"):
        return float(value)
    if callable(value):
        return getattr(value, "__name__", "a function")
    return plain(vars(value)) if hasattr(value, "priors") else f"a {type(value).__name__}"


def _essence(name: str, value: Any) -> Any:
    """A result without what the paper leaves to taste."""
    match name, value:
        case "ends_in_short_syllable", _:
            return bool(value)
        case "feature_set", list():
            return sorted(value, key=str)
        case "select_features", [list(words), feedback]:
            return [sorted(words, key=str), feedback]
        case "kmeans" | "resume_kmeans", [*_, {"assignments": before}, {"assignments": last}]:
            return value[:-1] if last == before else value  # it only confirms the one before
        case "dcifs" | "idcifs", list() if all(isinstance(each, dict) for each in value):
            return [
                dict.fromkeys(["feedback", "features"]) | each for each in value
            ]  # causes first
    return value


@contextmanager
def swapped(
    modules: Mapping[str, ModuleType],
    functions: Iterable[str],
    substitute: Callable[[str, Any], Function],
) -> Iterator[None]:
    """Put `substitute(function, original)` in the place of each function, wherever it is used."""
    undo = []
    for function in functions:
        home, _, name = function.partition(".")
        if home in modules:
            original = vars(modules[home]).setdefault(name, lambda *_: None)
            new = substitute(function, original)
            for namespace in map(vars, modules.values()):
                for alias in [key for key, value in namespace.items() if value is original]:
                    undo.append((namespace, alias, original))
                    namespace[alias] = new
    try:
        yield
    finally:
        for namespace, alias, original in reversed(undo):
            namespace[alias] = original


def materialised(arguments: Iterable[Any]) -> list[Any]:
    """Arguments that can be read twice."""
    return [list(each) if isinstance(each, Iterator) else each for each in arguments]


def fingerprint(function: str, arguments: Sequence[Any]) -> str:
    """A short name for a call, which rounding and the order of words do not change."""
    value = json.loads(json.dumps(plain(arguments)), parse_float=_digits, parse_int=_digits)
    return f"{function} {sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]}"


def _digits(number: str) -> str:
    return f"{float(number):.9g}"


def public_test(function: str) -> str | None:
    """What is wrong with a function, going by the calls recorded beside this file."""
    record = json.loads((Path(__file__).parent / "recorded" / f"{function}.json").read_bytes())

    def replaying(helper: str, own: Function) -> Function:
        def replay(*arguments: Any, **named: Any) -> Any:
            given = materialised(arguments)
            values = (value for name, value in named.items() if name != "ranker")
            result = record["helpers"].get(fingerprint(helper, [*given, *values]))
            return evaluate(result, load_student) if result else own(*given, **named)

        replay.__name__ = helper.partition(".")[2]
        return replay

    try:
        for module in record["modules"]:
            load_student(module)
    except (Exception, SystemExit) as error:
        return f"{PACKAGE}/{module}.py cannot be imported: {described(error)}"
    helpers = {key.partition(" ")[0] for key in record["helpers"]}
    with swapped(student_modules(), helpers, replaying):
        outcomes = [outcome(function, call, load_student) for call in record["calls"]]
    return explain(record, outcomes, record["mistakes"].items())


def disagreement(right: Json, got: Json) -> Difference | None:
    """How an outcome differs from the right one."""
    if "value" not in got:
        return Difference((), right.get("value"), None)
    return difference(right.get("value"), got["value"], TOLERANCE)


def explain(
    record: Json, outcomes: Sequence[Json], mistakes: Iterable[tuple[str, Sequence[Json]]]
) -> str | None:
    """The first call that went wrong, if any, and each mistake that gives all these outcomes."""
    trials = zip(record["calls"], record["outcomes"], outcomes, strict=True)
    failures = [(call, a, b, gap) for call, a, b in trials if (gap := disagreement(a, b))]
    if not failures:
        return None
    call, right, got, found = failures[0]
    if str(got.get("error")).endswith("is not written yet"):
        return f"{got['error']}."
    lines = [
        f"the call      {call}",
        f"your answer   {got['error'] if 'error' in got else shown(got.get('value'), 600)}",
        f"right answer  {shown(right['value'], 600)}",
    ]
    if found.path:
        path = "".join(f"[{shown(key, 40)}]" for key in found.path)
        lines.append(f"first gap     {path} is {shown(found.got)}, not {shown(found.expected)}")
    field = (*found.path, "stop")[1] if found.path else None  # a path is [turn, field, ...]
    lines.append(f"in the paper  {title(record['lines'].get(field, record['place']))}")
    lines.append(f"wrong on      {len(failures)} of {len(outcomes)} calls")
    lines += [text for text, wrong in mistakes if not any(map(disagreement, wrong, outcomes))]
    return "\n".join(lines)
