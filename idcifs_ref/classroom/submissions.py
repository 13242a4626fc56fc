"""The work among the files that one student handed in, however they were named and wrapped."""

import ast
import json
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from posixpath import basename, dirname
from typing import NamedTuple
from warnings import catch_warnings

from idcifs_ref.classroom.answer_file import PERSONAL, sheet_in, typed_text
from idcifs_ref.classroom.course import Course, course, tasks_of
from idcifs_ref.classroom.harness import PACKAGE
from idcifs_ref.classroom.personal import personal_files
from idcifs_ref.classroom.questions import ANSWERS, answers_in
from idcifs_ref.classroom.stubs import package

MODULES = {f"{task.module}.py" for task in tasks_of(course())}
MODULE = re.compile(r"\w{1,60}\.py")
COPY_MARKS = re.compile(r"^copy of |( ?\(\d+\)|[ -]\d{1,3}|( -)? copy)+$", re.IGNORECASE)
PERSONAL_HEADING = re.compile(r"(?mi)^ *\[[\w-]+\.(\w+.the.bug|experiment)\]")
MAX_SOURCE = 2**20  # bytes. Parsing takes a hundred times as much memory.
Files = dict[str, bytes | str]  # by path: the content, or the reason that it cannot be read


class Version(NamedTuple):
    """One copy of a file, and how much has been done in it."""

    done: float
    path: str
    data: bytes


@dataclass(frozen=True)
class Submission:
    """A student's Python files and answer files, under the names that the handout gave them."""

    student: str
    files: dict[str, bytes] = field(default_factory=dict)
    answers: dict[str, bytes] = field(default_factory=dict)
    sheet: str = ""  # of personal tasks
    paths: Mapping[str, str] = field(default_factory=dict)  # of each file that was worked on
    rivals: Mapping[str, Sequence[str]] = field(default_factory=dict)  # other copies, as far on


def original_name(path: str) -> str:
    """A file's name without what browsers, file managers and Canvas add to tell copies apart.

    >>> [original_name(name) for name in ("week 2/KMeans (1).py", "kmeans-2.py.txt")]
    ['kmeans.py', 'kmeans.py']
    """
    stem, dot, suffix = basename(path).lower().partition(".")
    return COPY_MARKS.sub("", stem) + dot + suffix.removesuffix(".txt")


def named(files: Files, name: str) -> dict[str, bytes]:
    """The copies of the handout's file of this name."""
    return {
        p: data for p, data in files.items() if isinstance(data, bytes) and original_name(p) == name
    }


def submission_of(student: str, files: Files, set_course: Course) -> Submission:
    """For each file that there was to write, the copy in which the most has been done."""
    versions: dict[str, list[Version]] = {}
    for name, version in _versions(files, set_course):
        versions.setdefault(name, []).append(version)
    best = {name: max(found, key=partial(_likelihood, name)) for name, found in versions.items()}
    answers = {name: best[name].data for name in (PERSONAL, ANSWERS) if name in best}
    code = {name: version for name, version in best.items() if name not in answers}
    helpers: dict[str, bytes] = {}
    for version in sorted(code.values()):  # The folder with the most done comes last.
        for path, data in files.items():
            name = basename(path) if MODULE.fullmatch(basename(path)) else original_name(path)
            if dirname(path) == dirname(version.path) and MODULE.fullmatch(name):
                helpers |= {name: data} if isinstance(data, bytes) else {}
    worked_on = {name: version for name, version in best.items() if version.done}
    rivals = {
        name: [v.path for v in versions[name] if v.done == done and v.data.split() != data.split()]
        for name, (done, _, data) in worked_on.items()
    }
    paths = {name: version.path for name, version in worked_on.items()}
    modules = helpers | {name: version.data for name, version in code.items()}
    sheet = sheet_in(answers.get(PERSONAL, b""))
    return Submission(student, modules, answers, sheet, paths, rivals)


def _versions(files: Files, set_course: Course) -> Iterator[tuple[str, Version]]:
    """Each file that could stand for one of the handout's, with that one's name."""
    tasks = tasks_of(set_course.assignments)
    unanswered = personal_files(replace(set_course, sheets=())).get(PERSONAL, "").split()
    for path, data in files.items():
        name = original_name(path)
        if isinstance(data, str):
            continue
        if name.endswith((".py", ".ipynb")):
            statements = _statements(name, data)
            functions = {s.name: s.body for s in statements if isinstance(s, ast.FunctionDef)}
            for module in dict.fromkeys(task.module for task in tasks):
                bodies = [functions.get(task.name, []) for task in tasks if task.module == module]
                done = sum(not all(isinstance(s, ast.Expr | ast.Raise) for s in b) for b in bodies)
                if name == f"{module}.py":  # One that cannot be parsed has been worked on.
                    yield name, Version(done if statements or not data else len(bodies), path, data)
                elif done and name not in MODULES:  # It loses to its equal in the right place.
                    moved = _moved(statements, package(set_course.assignments)[module])
                    yield f"{module}.py", Version(done - 0.5, path, moved)
        elif len(data) > MAX_SOURCE and name != PERSONAL:
            continue
        elif name == PERSONAL or (unanswered and PERSONAL_HEADING.search(typed_text(data))):
            is_changed = typed_text(data).split() != unanswered
            yield PERSONAL, Version(bool(sheet_in(data)) + is_changed, path, data)
        elif answers := answers_in(data):
            yield ANSWERS, Version(len("".join(answers.values())), path, data)


def _likelihood(name: str, version: Version) -> tuple[object, ...]:
    """Of copies with as much done, one with a higher number in its name is a later one."""
    done, path, _ = version
    numbers = list(map(int, re.findall(r"\d{1,9}", path)))
    in_package = basename(dirname(path)) == PACKAGE
    return done, original_name(path) == name, in_package, numbers, -len(path)


def _statements(name: str, data: bytes) -> list[ast.stmt]:
    """Those of a Python file, or of a notebook's code cells without their magic commands."""
    with suppress(SyntaxError, ValueError, LookupError, TypeError, RecursionError, MemoryError):
        if name.endswith(".ipynb"):
            cells = [cell for cell in json.loads(data)["cells"] if cell["cell_type"] == "code"]
            code = "\n".join("".join(cell["source"]) for cell in cells)
            data = re.sub("(?m)^[%!].*", "", code).encode()
        with catch_warnings(action="ignore"):
            return ast.parse(data).body if len(data) <= MAX_SOURCE else []
    return []


def _moved(statements: Sequence[ast.stmt], blank: str) -> bytes:
    """A blank module, and then these functions, classes and imports of the standard library."""
    standard = "|".join(sys.stdlib_module_names - {"__future__"})
    kept = re.compile(rf"def |class |@|(import|from) ({standard})\b")
    return "\n\n".join([blank, *filter(kept.match, map(ast.unparse, statements))]).encode()
