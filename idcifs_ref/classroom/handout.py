"""A handout: briefs, a package with gaps in it, and public tests that need no reference."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from idcifs_ref.classroom.course import Assignment, chosen, tasks_of
from idcifs_ref.classroom.harness import PACKAGE
from idcifs_ref.classroom.recording import public_record
from idcifs_ref.classroom.stubs import package, renamed
from idcifs_ref.corpora.named import sample_path
from idcifs_ref.corpora.text_files import read_text
from idcifs_ref.errors import InputError
from idcifs_ref.oracle.compare import title
from idcifs_ref.oracle.copies import source
from idcifs_ref.output.files import AnyPath, write_text

MANIFEST = "handout.json"
VERSION = 1  # of the manifest
CAVEAT = "These public tests are not the whole grade: the grader tries many more cases."
INTRODUCTION = f"""\
# Interactive document clustering

You will write parts of Hu, Milios and Blustein, "Interactive Document Clustering Using Iterative
Class-Based Feature Selection" (2010). You need Python 3.11 or later, and pytest.

| assignment | hours | points |
|---|--:|--:|
{{rows}}

## How to work

1. Read a brief, and replace each `raise NotImplementedError` that it names in `{PACKAGE}/`.
   A comment such as `# Alg. 1, line 4` marks where a line of the paper's pseudocode goes.
2. Run `python -m pytest` in this folder. A failure shows a call, your answer and the right one.
3. Hand in this folder, as it is or zipped.

{CAVEAT}

## Rules

- Use the standard library only. Keep the names and signatures that you were given.
- Add any helpers you like, but keep them in `.py` files directly inside `{PACKAGE}/`.
- A function earns its points if it is right on every case, however it is written. Where the paper
  can be read in two ways, the docstring and the brief say which is meant.
- The grader tries each function with correct versions of those that come before it, so one bug
  costs marks once. The public tests have only recorded results of those functions. If you call
  one with other arguments than were recorded, your own version answers.
"""
CONFTEST = f'''\
"""What the public tests share."""

import pytest

from checks.harness import public_test


@pytest.fixture
def check():
    def run(function):
        if problem := public_test(function):
            pytest.fail(problem, pytrace=False)

    return run


def pytest_terminal_summary(terminalreporter):
    terminalreporter.write_line("{CAVEAT}")
'''


def write_handout(
    folder: AnyPath, only: Iterable[str | int] | str | None = None, *, solved: bool = False
) -> list[Assignment]:
    """Write all the assignments, or `only` some, to a new folder. `solved` fills in the answers."""
    assignments = chosen(only)
    require_new(folder)
    manifest = {"version": VERSION, "assignments": [each.name for each in assignments]}
    files = {f"{PACKAGE}/{m}.py": text for m, text in package(assignments, solved=solved).items()}
    files |= {"README.md": _introduction(assignments), MANIFEST: json.dumps(manifest) + "\n"}
    files |= {f"briefs/{each.number}-{each.name}.md": _brief(each) for each in assignments}
    files |= _public_tests(assignments)
    if assignments[-1].name == "idcifs":
        files["experiment.py"] = renamed(source("classroom/experiment"))
        files["vehicles.jsonl"] = read_text(sample_path("vehicles"))
    write_files(folder, files)
    return assignments


def require_new(folder: AnyPath) -> None:
    """Refuse a folder that may hold someone's work."""
    path = Path(folder)
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise InputError(f"{path} already exists and is not an empty folder; name a new one")


def write_files(folder: AnyPath, files: Mapping[str, str]) -> None:
    """Write texts under their relative paths."""
    for name, text in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        write_text(Path(folder, name), text)


def _introduction(assignments: Sequence[Assignment]) -> str:
    rows = [
        f"| [{a.number}. {a.title}](briefs/{a.number}-{a.name}.md) | {a.hours:g} | {a.points} |"
        for a in assignments
    ]
    return INTRODUCTION.format(rows="\n".join(rows))


def _brief(assignment: Assignment) -> str:
    tasks = [
        f"| `{task.function}` | {task.points} | {title(task.place)} | {task.note} |"
        for task in assignment.tasks
    ]
    lines = [
        f"# {assignment.number}. {assignment.title}\n",
        f"Expected time: about {assignment.hours:g} hours. Points: {assignment.points}.\n",
        "## Goals\n",
        *(f"- {goal}" for goal in assignment.goals),
        f"\n## Tasks\n\nThe functions are in `{PACKAGE}/`. Read each docstring, then its note.\n",
        "| function | points | in the paper | note |\n|---|--:|---|---|",
        *tasks,
        f"\nTest with `python -m pytest {_test_file(assignment)}`.\n{CAVEAT}\n",
        "## Questions to think about\n",
        *(f"{n}. {question}" for n, question in enumerate(assignment.questions, start=1)),
    ]
    return "\n".join(lines) + "\n"


def _test_file(assignment: Assignment) -> str:
    return f"tests/test_{assignment.number}_{assignment.name.replace('-', '_')}.py"


def _public_tests(assignments: Sequence[Assignment]) -> dict[str, str]:
    files = {
        "pytest.ini": "[pytest]\npythonpath = .\ntestpaths = tests\naddopts = -rN\n",
        "tests/conftest.py": CONFTEST,
        "checks/__init__.py": '"""What runs the public tests. You need not read it."""\n',
        "checks/compare.py": source("oracle/compare"),
        "checks/harness.py": renamed(source("classroom/harness")),
    }
    for task in tasks_of(assignments):
        files[f"checks/recorded/{task.function}.json"] = json.dumps(public_record(task)) + "\n"
    for assignment in assignments:
        files[_test_file(assignment)] = f'"""{CAVEAT}"""\n' + "".join(
            f'\n\ndef test_{task.name}(check):\n    check("{task.function}")\n'
            for task in assignment.tasks
        )
    return files
