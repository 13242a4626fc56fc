"""Call one of a student's functions, and note what comes of it.

The public tests and the grader both use this file. It holds nothing of the paper. A *call* is a
Python expression such as `prior([1.0, 0.0])`, and its *outcome* is a plain value or an error.
"""

import signal
import sys
import traceback
from _thread import interrupt_main
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from importlib import import_module
from itertools import islice
from pathlib import Path
from threading import Event, Thread
from time import process_time
from types import ModuleType
from typing import Any

from idcifs_ref.oracle.compare import Json

PACKAGE = "paper"
ENDLESS = 300  # more values than any correct generator yields here
HOMES = {  # the names that a call may mention, besides its own function
    "corpus": ("Corpus",),
    "trace": ("Round", "Feedback", "KMeansStep", "EMStep"),
    "sparse": ("Stack",),
    "kmeans": ("Seed", "resume_kmeans"),
    "em_nb": ("Model", "resume_em_nb"),
    "feedback": ("Reply",),
}
Function = Callable[..., Any]
Loader = Callable[[str], ModuleType]


class TooSlow(BaseException):
    """Time is up. It is no `Exception`, so that a student's `except Exception` lets it pass."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise `TooSlow` after so much processor time, which a busy machine does not use up."""
    deadline, done = process_time() + seconds, Event()

    def give_up(*_: object) -> None:
        if not done.is_set():
            raise TooSlow(f"no answer within {seconds:g} seconds; is a loop endless?")

    def watch() -> None:
        while not done.wait(0.1):
            if process_time() > deadline:
                interrupt_main(signal.SIGABRT)  # only runs the handler, and works on Windows too

    signal.signal(signal.SIGABRT, give_up)
    Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()


class ScriptedUser:
    """A user whose replies are written down, and who remembers being asked."""

    def __init__(self, replies: Mapping[str, str], otherwise: str) -> None:
        self.replies, self.otherwise = replies, otherwise
        self.asked: list[str] = []

    def __call__(self, word: str) -> str:
        self.asked.append(word)
        return self.replies.get(word, self.otherwise)


def load_student(module: str) -> ModuleType:
    """One of the student's modules."""
    return import_module(f"{PACKAGE}.{module}")


def import_error(module: str, seconds: float) -> str | None:
    """Why one of the student's modules cannot be imported, if it cannot."""
    try:
        with time_limit(seconds):
            load_student(module)
    except (Exception, SystemExit, TooSlow) as error:
        return described(error)
    return None


def student_modules() -> dict[str, ModuleType]:
    """The student's modules that have been imported so far."""
    names = [name for name in sys.modules if name.startswith(f"{PACKAGE}.")]
    return {name.partition(".")[2]: sys.modules[name] for name in names}


def evaluate(expression: str, load: Loader, **known: Any) -> Any:
    """The value of a recorded expression."""
    for module, names in HOMES.items():
        known = {name: getattr(load(module), name) for name in names if name in expression} | known
    return eval(expression, known | {"ScriptedUser": ScriptedUser, "until_repeat": until_repeat})


def until_repeat(steps: Sequence[Any]) -> Sequence[Any]:
    """The steps, without a last one that only repeats the assignments of the one before."""
    last = [plain(step.assignments) for step in steps[-2:]]
    return steps[:-1] if last[1:] == last[:1] else steps


def outcomes(function: str, calls: Sequence[str], seconds: float) -> list[Json]:
    """Make calls of a student's function. Those that there is no time for get an error."""
    for module in student_modules().values():
        for value in vars(module).values():
            getattr(value, "cache_clear", int)()  # results that other helpers gave
    results = []
    try:
        with time_limit(seconds):
            for call in calls:
                results.append(outcome(function, call, load_student))
    except TooSlow as error:
        results += [{"error": described(error)}] * (len(calls) - len(results))
    return results


def outcome(function: str, call: str, load: Loader) -> Json:
    """One call's `value` or `error`, and the words that it `asked` a user about.

    `changed` says that it changed an argument, and `trivial` that its value is the first of them.
    """
    module, _, name = function.partition(".")
    seen: Json = {}

    def watched(*arguments: Any, **named: Any) -> Any:
        before = plain([arguments, named])
        value = getattr(load(module), name)(*arguments, **named)
        value = list(islice(value, ENDLESS)) if isinstance(value, Iterator) else value
        seen["changed"] = plain([arguments, named]) != before
        seen["trivial"] = plain([value]) == before[0][:1]
        for argument in arguments:
            if isinstance(argument, ScriptedUser):
                seen["asked"] = argument.asked
        return value

    try:
        return {"value": essence(name, plain(evaluate(call, load, **{name: watched})))} | seen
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
    return f"{type(error).__name__}: {error}"[:200].removesuffix(": ") + where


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
    if isinstance(value, ScriptedUser):
        return plain(value.replies)
    if callable(value):
        return getattr(value, "__name__", "a function")
    return plain(vars(value)) if hasattr(value, "priors") else f"a {type(value).__name__}"


def essence(name: str, value: Any) -> Any:
    """A result without what the paper leaves to taste."""
    match name, value:
        case "ends_in_short_syllable", _:
            return bool(value)
        case "feature_set", list():
            return sorted(value, key=str)
        case "select_features", [list(words), feedback]:
            return [sorted(words, key=str), feedback]
        case "dcifs" | "idcifs", list() if all(isinstance(each, dict) for each in value):
            causes_first = dict.fromkeys(["feedback", "features"])
            return [causes_first | each for each in value]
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
