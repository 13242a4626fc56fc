"""The assignments of course.toml, a teacher's choice of them, and the modules that it involves."""

import json
import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

from idcifs_ref.errors import InputError
from idcifs_ref.oracle.copies import source

MANIFEST = "handout.json"
VERSION = 2  # of handouts. Version 1 had no personal tasks, and gave no points for questions.


@dataclass(frozen=True)
class Task:
    """One function to write."""

    function: str  # as module.name
    points: float = field(compare=False)
    place: str = field(compare=False)
    note: str = field(compare=False)
    lines: Mapping[str, str] = field(default_factory=dict, compare=False)

    @property
    def module(self) -> str:
        """The module that the function is in."""
        return self.function.partition(".")[0]

    @property
    def name(self) -> str:
        """The function's own name."""
        return self.function.partition(".")[2]


@dataclass(frozen=True)
class Question:
    """One of a brief's questions, which the teacher marks."""

    text: str
    guide: str
    points: float = 1


@dataclass(frozen=True)
class Assignment:
    """A brief, and its tasks."""

    number: int
    name: str
    tasks: Sequence[Task]
    title: str
    hours: float
    goals: Sequence[str]
    questions: Sequence[Question]
    needs: Sequence[str] = ()
    personal: Mapping[str, float] = field(default_factory=dict)  # the points for each kind of task

    @property
    def points(self) -> float:
        """The most that it can earn from the grader, which does not mark the questions."""
        return sum(task.points for task in self.tasks) + sum(self.personal.values())


@dataclass(frozen=True)
class Course:
    """What a teacher set for one handout. `settings.new_course` makes it."""

    assignments: Sequence[Assignment]
    seed: int = 0  # the secret from which the personal sheets are made
    sheets: Sequence[str] = ()  # their names
    documents: Sequence[tuple[str, str]] = ()  # the teacher's own corpus: texts, and their labels
    id: str = ""  # by which a handout names its course file
    version: int = VERSION

    def manifest(self) -> str:
        """The text of the handout's manifest, which holds nothing secret."""
        names = [each.name for each in self.assignments]
        return json.dumps({"version": self.version, "assignments": names, "id": self.id}) + "\n"


@cache
def course() -> tuple[Assignment, ...]:
    """Every assignment, in order."""
    assignments, questions = [], read_table("questions.toml")
    for number, (name, entry) in enumerate(read_table("course.toml").items(), start=1):
        entry["tasks"] = [Task(*task) for task in entry["tasks"]]
        entry["questions"] = [Question(**question) for question in questions[name]]
        assignments.append(Assignment(number, name, **entry))
    return tuple(assignments)


def read_table(name: str) -> dict[str, Any]:
    """One of the TOML files beside this module."""
    return tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))


def chosen(only: Iterable[str | int] | str | None) -> list[Assignment]:
    """The assignments with these names or numbers, in the course's order, or all of them.

    >>> [assignment.name for assignment in chosen("kmeans, 1")]
    ['words', 'kmeans']
    """
    if only is None:
        return list(course())
    known = {key: each for each in course() for key in (str(each.number), each.name)}
    keys = [
        str(key).strip().lower() for key in (only.split(",") if isinstance(only, str) else only)
    ]
    for key in keys or [""]:
        if key not in known:
            choices = ", ".join(f"{each.number} {each.name}" for each in course())
            raise InputError(f"there is no assignment {key!r}; choose from {choices}")
    return [each for each in course() if each.name in keys or str(each.number) in keys]


def tasks_of(assignments: Iterable[Assignment]) -> list[Task]:
    """Their tasks, in order."""
    return [task for assignment in assignments for task in assignment.tasks]


def helpers_of(task: Task) -> list[str]:
    """The functions that are correct while this one is tested: those of all the earlier tasks.

    A later one is never supplied, because it may hold the very answer that is being asked for.
    """
    tasks = tasks_of(course())
    return [earlier.function for earlier in tasks[: tasks.index(task)]]


def modules_of(assignments: Sequence[Assignment]) -> list[str]:
    """The modules that these assignments cannot do without, each after those that it imports."""
    pending = [task.module for task in tasks_of(assignments)]
    pending += [module for assignment in assignments for module in assignment.needs]
    imports: dict[str, list[str]] = {}
    for module in pending:
        if module not in imports:
            imports[module] = re.findall(r"^from idcifs_ref\.(\w+)", source(module), re.MULTILINE)
            pending += imports[module]
    return list(TopologicalSorter(imports).static_order())
