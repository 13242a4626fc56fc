"""Grade a download: every student gets a row, and a mark only if it can be trusted."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from idcifs_ref.classroom.answer_file import PERSONAL
from idcifs_ref.classroom.course import MANIFEST, VERSION, Course, chosen
from idcifs_ref.classroom.downloads import Download, holds_work, read_download
from idcifs_ref.classroom.gradebook import Gradebook
from idcifs_ref.classroom.marker import MEMORY, TIMEOUT, Marker
from idcifs_ref.classroom.marks import Grade
from idcifs_ref.classroom.questions import ANSWERS, answers_in
from idcifs_ref.classroom.roster import Roster, only_match, read_roster, spellings, told_apart
from idcifs_ref.classroom.settings import Only, course_to_grade
from idcifs_ref.classroom.submissions import (
    MODULES,
    Files,
    Submission,
    named,
    original_name,
    submission_of,
)
from idcifs_ref.errors import InputError
from idcifs_ref.oracle.compare import Json
from idcifs_ref.output.files import AnyPath
from idcifs_ref.output.text import short_list

DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".html", ".png", ".jpg", ".ipynb")


def grade(
    folder: AnyPath,
    only: Only = None,
    *,
    course: AnyPath | None = None,
    roster: AnyPath | None = None,
    student: str | None = None,
    encoding: str = "utf-8",
    seed: int | None = None,
    timeout: float = TIMEOUT,
    memory: int = MEMORY,
    confined: bool = True,
    on_student: Callable[[str], object] | None = None,
) -> Gradebook:
    """Grade one submission or a class, on the assignments of their handout or `only`.

    `course` is a course file, and `roster` a course system's export. Naming a `student` makes it
    all their work. `seed` chooses the fresh cases.
    Each function has `timeout` seconds for all its calls, and each student `memory` MiB.
    """
    enrolled = read_roster(roster, encoding) if roster else None
    download, single = read_download(folder, student)
    if student is None and not any(map(holds_work, download.values())):
        raise InputError(f"{folder} holds no submission: found none of a handout's Python files")
    path = Path(folder).resolve()
    near = [Path(), *path.parents[:2], *([] if single else [path])]
    near += [Path(course).parent] if course else []
    manifest = {} if student and course else _manifest(download)  # A student could edit theirs.
    made = course_to_grade(manifest, course, only, near)
    marker = Marker(made, timeout, memory, confined, seed)
    students, grades = _enrolled(download, enrolled), []
    aliases = {sheet: [sheet] for sheet in made.sheets}
    owners = {sheet: name for name in students if (sheet := only_match(name, aliases))}
    for name, (files, notes) in students.items():
        if on_student:
            on_student(name)
        grades.append(_grade(name, files, notes, marker, owners))
    for each in grades:
        if others := [g.student for g in grades if g is not each and g.sheet == each.sheet != ""]:
            each.notes.append(f"The sheet {each.sheet} was also used by {short_list(others)}.")
    return Gradebook(made, grades, single and len(grades) == 1, enrolled)


def _grade(
    name: str, files: Files, notes: list[str], marker: Marker, owners: Mapping[str, str]
) -> Grade:
    """One student's marks, and all that the teacher should know. `owners` are of named sheets."""
    course = marker.course
    work = submission_of(name, files, course)
    claimed = only_match(_bare(work.sheet), {sheet: [_bare(sheet)] for sheet in course.sheets})
    own = next((sheet for sheet in owners if owners[sheet] == name), "")
    work = replace(work, sheet=own or claimed or "")
    marks = marker.marks(work)
    held = [mark.attention for mark in marks]

    # A doubt holds the mark back, unless all that it could have affected is right as it is.
    functions = [mark for mark in marks if mark.is_function]
    doubts = [(text, marks) for text in _doubts_about_all(files, work, course)]
    doubts += [(text, functions) for text in _doubts_about_code(work)]
    if own and claimed and claimed != own:
        doubts.append((f"{PERSONAL} names the sheet {claimed}, but was marked on {own}.", marks))
    elif not own and claimed in owners:
        held.append(f"{PERSONAL} names the sheet {claimed}, which is another student's.")
    documents = [path for path in files if path.lower().endswith(DOCUMENTS)]
    if unread := [path for path in documents if path not in work.paths.values()]:
        has_code, has_answers = not MODULES.isdisjoint(work.paths), PERSONAL in work.paths
        missing = [mark for mark in marks if not (has_code if mark.is_function else has_answers)]
        doubts.append((f"Not read: {short_list(unread)}.", missing))
    for text, affected in doubts:
        (held if any(mark.score < mark.points for mark in affected) else notes).append(text)

    if not work.files and not work.paths:
        held.append("Found no work to grade." if files else "Nothing was handed in.")
    elif not any(mark.score for mark in marks):
        notes.append("Nothing earned a point." if work.paths else "The handout is unchanged.")
    elif PERSONAL not in work.paths and any(each.personal for each in course.assignments):
        notes.append(f"Found no {PERSONAL} that was filled in.")
    for note in dict.fromkeys(mark.note for mark in marks if mark.note):
        notes.append(f"{short_list(mark.name for mark in marks if mark.note == note)}: {note}")
    return Grade(
        name,
        marks,
        graded=", ".join(dict.fromkeys(work.paths.values())),
        attention=" ".join(dict.fromkeys(filter(None, held))),
        notes=notes,
        sheet=work.sheet if PERSONAL in work.answers else "",
        answers=answers_in(work.answers.get(ANSWERS, b"")),
    )


def _bare(sheet: str) -> str:
    """What is left of a sheet's name, however it was typed.

    >>> _bare("personal/sheet-07.md"), _bare("Sheet 7"), _bare("07")
    ('7', '7', '7')
    """
    return re.sub(r"(?i)^(personal.)?(sheet\b\W*|sheet_?(?=\d))?0*|\.md$", "", sheet)


def _doubts_about_all(files: Files, work: Submission, course: Course) -> Iterator[str]:
    """Reasons that any of the marks may be too low."""
    for path, why in [(path, why) for path, why in files.items() if isinstance(why, str)][:3]:
        yield f"{path} cannot be read: {why}."
    if rivals := work.rivals.get(PERSONAL):
        yield f"Also worked on: {short_list(rivals)}."
    manifests = b"".join(named(files, MANIFEST).values())
    if manifests and course.id.encode() not in manifests:
        yield f"Its {MANIFEST} is not this handout's."


def _doubts_about_code(work: Submission) -> Iterator[str]:
    """Reasons that the marks for functions may be too low."""
    code = {name: path for name, path in work.paths.items() if name in MODULES}
    if rivals := {path: None for name in code for path in work.rivals[name]}:
        yield f"Also worked on: {short_list(rivals)}."
    if moved := {path: None for name, path in code.items() if original_name(path) != name}:
        yield f"The functions in {short_list(moved)} were tried in their modules."


def _manifest(download: Download) -> Json:
    """What most of the handouts say was set. One student's edit cannot change a class's marks."""
    claims: list[Json] = []
    for files in download.values():
        own = []
        for data in named(files, MANIFEST).values():
            with suppress(ValueError, RecursionError):  # A damaged manifest says nothing.
                match claim := json.loads(data):
                    case {"version": 1 | 2, "assignments": list(names)} if chosen(names):
                        own.append({k: claim.get(k) for k in ("version", "assignments", "id")})
        claims += [claim for n, claim in enumerate(own) if claim not in own[:n]]
    if not claims:  # Only version 2 has personal answers, and a FittedModel in its trace.py.
        for files in download.values():
            claims += [{"version": VERSION} for _ in named(files, PERSONAL)]
            traces = named(files, "trace.py").values()
            claims += [{"version": 1} for trace in traces if b"FittedModel" not in trace]
    return max(claims, key=claims.count, default={})


def _enrolled(download: Download, roster: Roster | None) -> dict[str, tuple[Files, list[str]]]:
    """Each student's files and notes, by name: all of the roster, and then any others."""
    names = roster.names if roster else []
    students: dict[str, tuple[Files, list[str]]] = {name: ({}, []) for name in names}
    for student, name in zip(download, told_apart(list(download)), strict=True):
        notes = []
        if roster and (listed := roster.find(student)):
            name = listed.name
            alike = any(each in "".join(spellings(name)) for each in spellings(student.name))
            # A group's id may also be a student's. Canvas leaves out a name with no ASCII letter.
            if student.id and student.name and not alike:
                notes.append(f"The files are named for {student.name}.")
        elif roster:
            name, notes = f"{name} (not on the roster)", ["Enter this mark by hand."]
        files, all_notes = students.setdefault(name, ({}, []))
        files |= download[student]
        all_notes += notes
    if names and not any(students[name][0] for name in names):
        raise InputError(f"the roster has none of {short_list(s.name for s in download)}")
    return students
