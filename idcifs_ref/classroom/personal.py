"""Personal tasks, which no copy of a solution can answer: their sheets, keys and marks.

A sheet depends only on the course's seed and its own name, so the grader makes it again.
"""

import json
from collections.abc import Iterator, Mapping
from random import Random
from typing import NamedTuple

from idcifs_ref.classroom.answer_file import PERSONAL, read_answers
from idcifs_ref.classroom.catch_the_bug import CatchTheBug
from idcifs_ref.classroom.course import Assignment, Course, chosen, read_table
from idcifs_ref.classroom.find_the_bug import FindTheBug
from idcifs_ref.classroom.marks import Mark
from idcifs_ref.classroom.own_experiment import OwnExperiment
from idcifs_ref.classroom.verdicts import Verdict
from idcifs_ref.oracle.compare import Json

TEXTS = read_table("sheets.toml")


class Slot(NamedTuple):
    """One kind of personal task in one assignment."""

    assignment: Assignment
    kind: str

    @property
    def name(self) -> str:
        """Its name in a report, and in the file of answers."""
        return f"{self.assignment.name}.{self.kind}"

    @property
    def points(self) -> float:
        """The most that it can earn."""
        return self.assignment.personal[self.kind]

    def task(self, course: Course, sheet: str) -> CatchTheBug | FindTheBug | OwnExperiment:
        """What one sheet sets here."""
        random = Random(f"{course.seed}/{sheet}/{self.name}")
        settings = TEXTS[self.kind][self.assignment.name]
        if self.kind == "experiment":
            return OwnExperiment(random, settings, course.documents)
        kind = CatchTheBug if self.kind == "catch-the-bug" else FindTheBug
        return kind(random, settings, sorted(random.sample(TEXTS["words"].split(), 6)))


def slots(course: Course) -> list[Slot]:
    """The course's personal tasks, in order."""
    return [Slot(each, kind) for each in course.assignments for kind in each.personal]


def blanks() -> list[str]:
    """The full name of every answer that a course can ask for."""
    every = slots(Course(chosen(None)))
    return [f"{slot.name}.{name}" for slot in every for name in TEXTS[slot.kind]["blank"]]


def personal_files(course: Course) -> dict[str, str]:
    """What a handout holds: every sheet, and the blank file of answers."""
    files = {PERSONAL: _answer_file(course, "", {})}
    for sheet in course.sheets:
        texts = {
            slot.name: TEXTS[slot.kind]["text"].format_map(slot.task(course, sheet).fields)
            for slot in slots(course)
        }
        files[f"personal/{sheet}.md"] = _page(course, f"Sheet {sheet}\n\n{TEXTS['sheet']}", texts)
    return files if slots(course) else {}


def key_files(course: Course) -> dict[str, str]:
    """For each sheet, its answers explained, and a file of answers that earns full marks."""
    files = {}
    for sheet in course.sheets if slots(course) else ():
        keys = {slot.name: slot.task(course, sheet).key() for slot in slots(course)}
        texts = {name: text for name, (_, text) in keys.items()}
        answers = {name: given for name, (given, _) in keys.items()}
        files[f"key/{sheet}.md"] = _page(course, f"Key to sheet {sheet}\n", texts)
        files[f"key/{sheet}.toml"] = _answer_file(course, sheet, answers)
    return files


def personal_marks(course: Course, sheet: str, files: Mapping[str, bytes]) -> Iterator[Mark]:
    """A mark for each personal task. Answers that cannot be marked call for attention."""
    answers, unreadable = {}, ""
    try:
        answers = read_answers(files.get(PERSONAL, b""), blanks())
    except (ValueError, RecursionError) as error:
        unreadable = f"{PERSONAL} cannot be read: {error}"
    for slot in slots(course):
        given = {name: answers.get(f"{slot.name}.{name}", "") for name in TEXTS[slot.kind]["blank"]}
        verdict, attention = Verdict(0, "Not answered.", "Not answered."), unreadable
        if any(given.values()):
            if sheet in course.sheets:
                verdict = slot.task(course, sheet).mark(given)
            else:
                attention = f"{PERSONAL} names none of the course's sheets"
        score = round(verdict.share * slot.points, 2)
        texts = (attention, "Not marked.") if attention else (verdict.feedback, verdict.summary)
        yield Mark(slot.name, slot.assignment.name, score, slot.points, *texts, "", attention)


def _page(course: Course, top: str, texts: Mapping[str, str]) -> str:
    parts = (
        f"## {slot.name} ({slot.points:g} points)\n\n{texts[slot.name]}" for slot in slots(course)
    )
    return "\n".join([f"# {top}", *parts])


def _answer_file(course: Course, sheet: str, answers: Mapping[str, Json]) -> str:
    lines = [
        f"sheet = {json.dumps(sheet, ensure_ascii=False)}  # its name in personal/, without .md"
    ]
    for slot in slots(course):
        lines.append(f"\n[{slot.name}]")
        for name, value in answers.get(slot.name, TEXTS[slot.kind]["blank"]).items():
            text = f"'''\n{value}'''" if name == "examples" else json.dumps(value)
            lines.append(f"{name} = {text}")
    return "\n".join(lines) + "\n"
