"""A class's marks, and the folder of files that they are written to."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from idcifs_ref.classroom.course import Course
from idcifs_ref.classroom.downloads import GRADEBOOK
from idcifs_ref.classroom.handout import write_files
from idcifs_ref.classroom.marks import Grade, total
from idcifs_ref.classroom.questions import marking_guide
from idcifs_ref.classroom.roster import Roster
from idcifs_ref.errors import InputError
from idcifs_ref.oracle.compare import Json
from idcifs_ref.output.files import AnyPath, Kind, csv_text, require_writable, unused
from idcifs_ref.output.text import one_line, table

IMPORT, GUIDE, REPORT, RESULTS = "import.csv", "questions.html", "report.txt", "results.json"
KIND = Kind("a gradebook", r"student,([\w-]+,)+score,max_score(,attention)?\r?\n")


@dataclass(frozen=True)
class Gradebook:
    """The grades of a class, or of a single submission."""

    course: Course
    grades: Sequence[Grade]
    single: bool
    roster: Roster | None = None

    @property
    def _names(self) -> list[str]:
        return [each.name for each in self.course.assignments]

    def __str__(self) -> str:
        flags = [one_line(f"{each.student}: {text}") for each in self.grades for text in each.flags]
        marks = str(self.grades[0]) if self.single else table(self.rows())
        return "\n".join([marks, "\nFor your attention:", *flags] if flags else [marks])

    def rows(self) -> list[list[object]]:
        """A heading, and each student's points for each assignment, unless they are held back."""
        names = self._names
        rows: list[list[object]] = [["student", *names, "score", "max_score"]]
        for grade in self.grades:
            scores = [total(m.score for m in grade.marks if m.assignment == name) for name in names]
            cells = ["" if grade.attention else score for score in (*scores, grade.score)]
            rows.append([grade.student, *cells, grade.max_score])
        return rows

    def to_dict(self) -> Json:
        """Everything as JSON. For a class, `score` and `max_score` are sums over the students."""
        students = [
            {"student": each.student, "max_score": each.max_score, "attention": each.attention}
            | {"notes": list(each.notes), **each.to_gradescope(show_cases=True)}
            for each in self.grades
        ]
        return {
            "score": total(grade.score for grade in self.grades),
            "max_score": total(grade.max_score for grade in self.grades),
            "assignments": self._names,
            "students": students,
        }

    def write(self, folder: AnyPath | None = None, column: str | None = None) -> Path:
        """Write it all, by default to a new grades/, grades-2/, ..., in place of earlier grades.

        `column` is the course system's name for the assignment.
        """
        target = Path(folder or unused(Path(), "grades"))
        require_grades_folder(target)
        flags = ["attention", *(" ".join(grade.flags) for grade in self.grades)]
        rows = [[*row, flag] for row, flag in zip(self.rows(), flags, strict=True)]
        files = {GRADEBOOK: csv_text(rows if any(flags[1:]) else self.rows())}
        if self.roster:
            scores = {each.student: each.score for each in self.grades if not each.attention}
            column = column or f"IDCIFS {' '.join(self._names)}"
            out_of = self.grades[0].max_score
            files[IMPORT] = csv_text(self.roster.for_import(scores, out_of, column))
        if guide := marking_guide(self.course, self.grades):
            files[GUIDE] = guide
        taken = {name.casefold() for name in files} | {REPORT, RESULTS}
        for grade in self.grades:
            name = re.sub(r'[\0-\x1f<>:"/\\|?*]|^\.|[. ]$', "_", grade.student[:60]) or "_"
            while name.casefold() in taken:
                name += "_"
            taken.add(name.casefold())
            results = json.dumps(grade.to_gradescope(), indent=1) + "\n"
            own = "" if self.single else f"{name}/"
            files |= {own + REPORT: f"{grade}\n", own + RESULTS: results}
            files |= {RESULTS: results} if len(self.grades) == 1 else {}
        _clear(target)
        write_files(target, files)
        return target


def require_grades_folder(folder: Path) -> None:
    """Refuse to write grades over anything but earlier grades."""
    if folder.is_file():
        raise InputError(f"{folder} is a file; name a folder for the grades")
    if (folder / GRADEBOOK).exists():
        require_writable(folder / GRADEBOOK, kind=KIND)
    elif found := [*folder.glob(IMPORT), *folder.glob(f"*/{REPORT}"), *folder.glob(REPORT)]:
        raise InputError(f"{found[0]} is not from an earlier grading; name a new folder")


def _clear(folder: Path) -> None:
    """Delete what an earlier grading wrote, and nothing that was put beside it."""
    if (folder / GRADEBOOK).exists():
        for name in (IMPORT, GUIDE, REPORT, RESULTS):
            (folder / name).unlink(missing_ok=True)
        for own in [results.parent for results in folder.glob(f"*/{RESULTS}")]:
            if (own / REPORT).exists() and not (own / GRADEBOOK).exists():
                (own / REPORT).unlink()
                (own / RESULTS).unlink()
                with suppress(OSError):
                    own.rmdir()
