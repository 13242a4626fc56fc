"""One student's marks: as their report, and as Gradescope's results."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import fsum
from textwrap import indent
from typing import NamedTuple

from idcifs_ref.classroom.course import course, tasks_of
from idcifs_ref.oracle.compare import Json
from idcifs_ref.output.text import one_line, printable


class Mark(NamedTuple):
    """What one function or personal task earned."""

    name: str
    assignment: str
    score: float
    points: float
    feedback: str = ""  # may show a hidden case and its answer
    summary: str = ""  # shows neither, and holds no text that the student's code chose
    note: str = ""  # for the teacher alone
    attention: str = ""  # why the teacher must look before any mark is released

    @property
    def is_function(self) -> bool:
        """Whether this is for a function, and not for a personal task."""
        return any(task.function == self.name for task in tasks_of(course()))


def total(points: Iterable[float]) -> float:
    """A sum to two decimals, written without them if it is whole.

    >>> total([0.1, 0.2]), total([0.5, 1.5])
    (0.3, 2)
    """
    result = round(fsum(points), 2)
    return int(result) if result.is_integer() else result


@dataclass(frozen=True)
class Grade:
    """One student's marks. As a string, it is their report."""

    student: str
    marks: Sequence[Mark]
    graded: str = ""  # which of the files handed in
    attention: str = ""  # why no mark can be released, if none can
    notes: list[str] = field(default_factory=list)  # for the teacher; they change no mark
    sheet: str = ""  # of personal tasks
    answers: Mapping[str, str] = field(default_factory=dict)  # to the questions, by number

    @property
    def score(self) -> float:
        """The points earned."""
        return total(mark.score for mark in self.marks)

    @property
    def max_score(self) -> float:
        """The points that there were to earn."""
        return total(mark.points for mark in self.marks)

    @property
    def flags(self) -> list[str]:
        """All that the teacher should read."""
        return [f"NO MARK. {self.attention}", *self.notes] if self.attention else list(self.notes)

    def __str__(self) -> str:
        result = "needs attention" if self.attention else f"{self.score} of {self.max_score}"
        lines = [f"{one_line(self.student)}: {result}", *self._preamble(), ""]
        for mark in self.marks if self.graded or not self.attention else ():
            lines.append(f"{mark.score:g}/{mark.points:g}  {mark.name}")
            lines += [indent(printable(mark.feedback), " " * 5)] if mark.feedback else []
        return "\n".join(lines)

    def to_gradescope(self, *, show_cases: bool = False) -> Json:
        """The content of Gradescope's results.json, in which only staff see a hidden case."""
        tests: list[Json] = [
            {
                "name": mark.name,
                "score": mark.score,
                "max_score": mark.points,
                "output": printable(mark.feedback if show_cases else mark.summary) or "Right.",
                # The answer to a personal task could be guessed by handing it in again and again.
                "visibility": "visible" if mark.is_function else "after_published",
            }
            for mark in self.marks
        ]
        return {"score": self.score, "output": "\n".join(self._preamble()), "tests": tests}

    def _preamble(self) -> list[str]:
        lines = [self.attention, self.graded and f"Graded: {self.graded}"]
        return [one_line(line) for line in lines if line]
