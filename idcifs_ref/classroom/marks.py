"""Marks, and the three ways they are written: a report, a gradebook, and Gradescope's results."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from textwrap import indent
from typing import NamedTuple

from idcifs_ref.classroom.course import Assignment, Task
from idcifs_ref.classroom.handout import write_files
from idcifs_ref.classroom.submissions import GRADEBOOK
from idcifs_ref.oracle.compare import Json
from idcifs_ref.output.files import AnyPath, csv_text, unused
from idcifs_ref.output.text import one_line, printable, table


class Mark(NamedTuple):
    """A task earns all its points, unless there is a problem."""

    task: Task
    problem: str | None

    @property
    def score(self) -> int:
        """The points earned."""
        return 0 if self.problem else self.task.points


@dataclass(frozen=True)
class Grade:
    """One student's marks. As a string, it is their report."""

    student: str
    marks: Sequence[Mark]

    @property
    def score(self) -> int:
        """The points earned."""
        return sum(mark.score for mark in self.marks)

    @property
    def max_score(self) -> int:
        """The points that there were to earn."""
        return sum(mark.task.points for mark in self.marks)

    def __str__(self) -> str:
        lines = [f"{one_line(self.student)}: {self.score} of {self.max_score}\n"]
        for mark in self.marks:
            lines.append(f"{mark.score}/{mark.task.points}  {mark.task.function}")
            lines += [indent(printable(mark.problem), " " * 5)] if mark.problem else []
        return "\n".join(lines)

    def to_gradescope(self) -> Json:
        """The content of Gradescope's results.json."""
        tests = [
            {
                "name": mark.task.function,
                "score": mark.score,
                "max_score": mark.task.points,
                "output": printable(mark.problem or "Right on every case."),
            }
            for mark in self.marks
        ]
        return {"score": self.score, "test_output_format": "text", "tests": tests}


@dataclass(frozen=True)
class Gradebook:
    """The grades of a class, or of a single submission."""

    assignments: Sequence[Assignment]
    grades: Sequence[Grade]
    single: bool

    def __str__(self) -> str:
        return str(self.grades[0]) if self.single else table(self.rows())

    def rows(self) -> list[list[object]]:
        """A heading, and then each student's points for each assignment."""
        rows: list[list[object]] = [
            ["student", *(each.name for each in self.assignments), "score", "max_score"]
        ]
        for grade in self.grades:
            scores = {mark.task: mark.score for mark in grade.marks}
            parts = [sum(map(scores.__getitem__, each.tasks)) for each in self.assignments]
            rows.append([grade.student, *parts, grade.score, grade.max_score])
        return rows

    def to_dict(self) -> Json:
        """Everything as JSON. For a class, `score` and `max_score` are sums over the students."""
        return {
            "score": sum(grade.score for grade in self.grades),
            "max_score": sum(grade.max_score for grade in self.grades),
            "assignments": [each.name for each in self.assignments],
            "students": [
                {"student": grade.student, "max_score": grade.max_score, **grade.to_gradescope()}
                for grade in self.grades
            ],
        }

    def write(self, folder: AnyPath | None = None) -> Path:
        """Write the gradebook, reports and results: by default to a new grades/, grades-2/, ..."""
        target = Path(folder or unused(Path(), "grades"))
        files = {GRADEBOOK: csv_text(self.rows())}
        for grade in self.grades:
            own = "" if self.single else f"{grade.student}/"
            files[f"{own}report.txt"] = f"{grade}\n"
            files[f"{own}results.json"] = json.dumps(grade.to_gradescope(), indent=1) + "\n"
        write_files(target, files)
        return target
