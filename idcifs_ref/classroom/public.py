"""A handout's public tests. Recorded results stand in for correct helpers, which it must lack."""

import ast
import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from inspect import BoundArguments, signature
from pathlib import Path
from typing import Any

from idcifs_ref.classroom.harness import (
    PACKAGE,
    Function,
    evaluate,
    import_error,
    load_student,
    outcomes,
    plain,
    student_modules,
    swapped,
)
from idcifs_ref.classroom.verdicts import judge
from idcifs_ref.oracle.compare import Json

SECONDS = 3  # of processor time, for all the public calls of one function


@cache
def public_test(function: str) -> str | None:
    """What is wrong with a function, going by the calls recorded beside this file."""
    record = json.loads((Path(__file__).parent / "recorded" / f"{function}.json").read_bytes())
    if problem := _outside_import() or next(filter(None, map(_broken, record["modules"])), None):
        return problem
    recorded = {key.partition(" ")[0] for key in record["helpers"]}

    def replaying(helper: str, own: Function) -> Function:
        def replay(*arguments: Any, **named: Any) -> Any:
            given = bound(own, arguments, named)
            result = record["helpers"].get(fingerprint(helper, given))
            return evaluate(result, load_student) if result else own(*given.args, **given.kwargs)

        replay.__name__ = helper.partition(".")[2]
        return replay

    def attempt(helpers: Sequence[str]) -> list[Json]:
        with swapped(student_modules(), recorded.intersection(helpers), replaying):
            return outcomes(function, record["calls"], SECONDS)

    earlier = record["earlier"]  # Any of them may call another, so one fault spoils them all.
    faulty = earlier if any(map(public_test, record["earlier_tests"])) else []
    verdict = judge(record, attempt, earlier, faulty, lambda: record["mistakes"])
    return verdict.feedback if verdict.share < 1 else None


def bound(function: Function, arguments: Sequence[Any], named: Json) -> BoundArguments:
    """A call's arguments, defaults included, in a form that can be read twice."""
    given = signature(function).bind(*arguments, **named)
    given.apply_defaults()
    given.arguments.update(
        {name: list(x) for name, x in given.arguments.items() if isinstance(x, Iterator)}
    )
    return given


def fingerprint(function: str, given: BoundArguments) -> str:
    """A short name for a call, which rounding and the order of words do not change."""
    text = json.dumps(plain([*given.args, *given.kwargs.values()]))
    value = json.loads(text, parse_float=_digits, parse_int=_digits)
    return f"{function} {sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]}"


def _digits(number: str) -> str:
    return f"{float(number):.9g}"


@cache
def _broken(module: str) -> str | None:
    error = import_error(module, SECONDS)
    return error and f"{PACKAGE}/{module}.py cannot be imported: {error}"


@cache
def _outside_import() -> str | None:
    for file in sorted((Path(__file__).parents[1] / PACKAGE).glob("*.py")):
        with suppress(SyntaxError, ValueError):  # importing the file will report that
            for node in ast.walk(ast.parse(file.read_bytes())):
                names = [each.name for each in node.names] if isinstance(node, ast.Import) else []
                if isinstance(node, ast.ImportFrom) and node.module and not node.level:
                    names = [node.module]
                for name in {name.partition(".")[0] for name in names}:
                    if name != PACKAGE and name not in sys.stdlib_module_names:
                        return (
                            f"{PACKAGE}/{file.name} imports {name}. The grader has only the "
                            f"standard library and {PACKAGE}/, whatever is installed here."
                        )
    return None
