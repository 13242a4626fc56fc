"""Grade a download: every student gets a row, and a mark only if it can be trusted."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from idcifs_ref.classroom.course import MANIFEST, VERSION, Course, chosen
from idcifs_ref.classroom.downloads import Download, holds_work, read_download
from idcifs_ref.classroom.gradebook import Gradebook
from idcifs_ref.classroom.marker import MEMORY, TIMEOUT, Marker
from idcifs_ref.classroom.marks import Grade
from idcifs_ref.classroom.personal import ANSWERS as PERSONAL
from idcifs_ref.classroom.questions import ANSWERS, answers_in
from idcifs_ref.classroom.roster import Roster, only_match, read_roster, spellings, told_apart
from idcifs_ref.classroom.settings import Only, course_to_grade
from idcifs_ref.classroom.submissions import MODULES, Files, named, original_name, submission_of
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
    grades = []
    for name, (files, notes) in _enrolled(download, enrolled).items():
        if on_student:
            on_student(name)
        grades.append(_grade(name, files, notes, made, marker))
    for each in grades:
        if others := [g.student for g in grades if g is not each and g.sheet == each.sheet != ""]:
            each.notes.append(f"The sheet {each.sheet} was also used by {short_list(others)}.")
    return Gradebook(made, grades, single and len(grades) == 1, enrolled)


def _grade(name: str, files: Files, notes: list[str], course: Course, marker: Marker) -> Grade:
    """One student's marks, and all that the teacher should know about them."""
    work = submission_of(name, files, course)
    work = replace(work, sheet=only_match(name, {s: [s] for s in course.sheets}) or work.sheet)
    marks = marker.marks(work)
    doubts = [f"{p} cannot be read: {why}." for p, why in files.items() if isinstance(why, str)][:3]
    doubts += [f"Also worked on: {short_list(work.rivals)}."] if work.rivals else []
    if moved := [p for p in work.paths if original_name(p) not in (*MODULES, *work.answers)]:
        doubts.append(f"The functions in {short_list(moved)} were tried in their modules.")
    if documents := [p for p in files if p.lower().endswith(DOCUMENTS) and p not in work.paths]:
        has_code = any(original_name(path) not in work.answers for path in work.paths)
        (notes if has_code else doubts).append(f"Not read: {short_list(documents)}.")
    manifests = b"".join(named(files, MANIFEST).values())
    if is_foreign := manifests and course.id.encode() not in manifests:
        doubts.append(f"Its {MANIFEST} is not this handout's.")
    # A doubt holds the mark back, unless all that it could have affected is right as it is.
    affects_all = is_foreign or PERSONAL in map(original_name, work.rivals)
    in_question = [mark for mark in marks if affects_all or mark.is_function]
    held = [mark.attention for mark in marks]
    (held if any(mark.score < mark.points for mark in in_question) else notes).extend(doubts)
    if not work.files and not work.paths:
        held.append("Found no work to grade." if files else "Nothing was handed in.")
    elif not any(mark.score for mark in marks):
        notes.append("Nothing earned a point." if work.paths else "The handout is unchanged.")
    elif PERSONAL not in work.answers and any(each.personal for each in course.assignments):
        notes.append(f"{PERSONAL} was not handed in.")
    for note in dict.fromkeys(mark.note for mark in marks if mark.note):
        notes.append(f"{short_list(mark.name for mark in marks if mark.note == note)}: {note}")
    return Grade(
        name,
        marks,
        graded=", ".join(work.paths),
        attention=" ".join(dict.fromkeys(filter(None, held))),
        notes=notes,
        sheet=work.sheet if PERSONAL in work.answers else "",
        answers=answers_in(work.answers.get(ANSWERS, b"")),
    )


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
    for files in [] if claims else download.values():  # The files themselves show the version.
        claims += [{"version": VERSION} for _ in named(files, PERSONAL)]
        claims += [{"version": 1} for d in named(files, "trace.py").values() if b"Fitted" not in d]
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
            if student.id and not alike:  # as for a group, whose id may also be a student's
                notes.append(f"The files are named for {student.name}.")
        elif roster:
            name, notes = f"{name} (not on the roster)", ["Enter this mark by hand."]
        files, all_notes = students.setdefault(name, ({}, []))
        files |= download[student]
        all_notes += notes
    if names and not any(students[name][0] for name in names):
        raise InputError(f"the roster has none of {short_list(s.name for s in download)}")
    return students
