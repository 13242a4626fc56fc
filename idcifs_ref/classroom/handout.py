"""A handout: briefs, a package with gaps in it, and public tests that need no reference."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from idcifs_ref.classroom.answer_file import PERSONAL
from idcifs_ref.classroom.course import MANIFEST, Assignment, Course, read_table, tasks_of
from idcifs_ref.classroom.harness import PACKAGE
from idcifs_ref.classroom.own_experiment import corpus_or_default
from idcifs_ref.classroom.personal import blanks, key_files, personal_files
from idcifs_ref.classroom.questions import answer_files, brief_section
from idcifs_ref.classroom.recording import public_record
from idcifs_ref.classroom.settings import Only, keep_course, new_course
from idcifs_ref.classroom.stubs import package, renamed
from idcifs_ref.corpora.named import sample_path, samples_folder
from idcifs_ref.corpora.text_files import read_text
from idcifs_ref.errors import InputError
from idcifs_ref.oracle.compare import title
from idcifs_ref.oracle.copies import source
from idcifs_ref.output.files import AnyPath, write_text

TEXTS = read_table("handout.toml")
CAVEAT = TEXTS["caveat"]
CHECKS = (
    "oracle/compare",
    "classroom/harness",
    "classroom/verdicts",
    "classroom/public",
    "classroom/answer_file",
)


def write_handout(
    folder: AnyPath,
    only: Only = None,
    *,
    solved: bool = False,
    course: AnyPath | None = None,
    seed: int | None = None,
    students: int | Iterable[str] | None = None,
) -> tuple[Course, Path]:
    """Write a handout to a new folder, and beside it the course file that grading will need.

    `course` is a course file, `students` names or counts the sheets, and `solved` adds the answers.
    """
    made = new_course(course, only, seed, students)
    require_new(folder)
    write_files(folder, handout_files(made, solved))
    return made, keep_course(made, folder, course)


def handout_files(course: Course, solved: bool = False) -> dict[str, str]:
    """The text of each file, by its path. A `solved` handout has the answers and the keys."""
    assignments = course.assignments
    rows = "\n".join(
        f"| [{a.number}. {a.title}](briefs/{a.number}-{a.name}.md) | {a.hours:g} | {a.points:g} |"
        for a in assignments
    )
    fields = {"rows": rows, "caveat": CAVEAT, "blanks": json.dumps(blanks(), indent=4)}
    files = {name: text.format_map(fields) for name, text in TEXTS["files"].items()}
    files |= {f"{PACKAGE}/{m}.py": text for m, text in package(assignments, solved=solved).items()}
    files |= {f"briefs/{each.number}-{each.name}.md": _brief(each) for each in assignments}
    files |= {MANIFEST: course.manifest(), **_public_tests(assignments)}
    files["LICENSE"] = read_text(samples_folder().parent / "LICENSE")
    files |= answer_files(course, solved) | personal_files(course)
    if assignments[-1].name == "idcifs":
        records = ({"text": t, "label": label} for t, label in corpus_or_default(course.documents))
        files["corpus.jsonl"] = "".join(f"{json.dumps(record)}\n" for record in records)
        files["experiment.py"] = renamed(source("classroom/experiment"))
        files["vehicles.jsonl"] = read_text(sample_path("vehicles"))
    if solved and (keys := key_files(course)):
        files |= keys | {PERSONAL: keys[f"key/{course.sheets[0]}.toml"]}
    return files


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


def _brief(assignment: Assignment) -> str:
    tasks = [
        f"| `{task.function}` | {task.points:g} | {title(task.place)} | {task.note} |"
        for task in assignment.tasks
    ]
    lines = [
        f"# {assignment.number}. {assignment.title}\n",
        f"Expected time: about {assignment.hours:g} hours. Points: {assignment.points:g}.\n",
        "## Goals\n",
        *(f"- {goal}" for goal in assignment.goals),
        f"\n## Tasks\n\nThe functions are in `{PACKAGE}/`. Read each docstring, then its note.\n",
        "| function | points | in the paper | note |\n|---|--:|---|---|",
        *tasks,
        f"\nTest with `python -m pytest {_test_file(assignment)}`.\n{CAVEAT}\n",
    ]
    if assignment.personal:
        lines.append("## Personal tasks\n")
        lines.append(f"These are on your own sheet in `personal/`. Answer in `{PERSONAL}`.\n")
        lines += [f"- {kind} ({points:g} points)" for kind, points in assignment.personal.items()]
        lines.append("")
    lines += brief_section(assignment)
    return "\n".join(lines) + "\n"


def _test_file(assignment: Assignment) -> str:
    return f"tests/test_{assignment.number}_{assignment.name.replace('-', '_')}.py"


def _public_tests(assignments: Sequence[Assignment]) -> dict[str, str]:
    files = {f"checks/{Path(name).name}.py": renamed(source(name)) for name in CHECKS}
    for task in (tasks := tasks_of(assignments)):
        record = public_record(task, tasks)
        files[f"checks/recorded/{task.function}.json"] = json.dumps(record) + "\n"
    for assignment in assignments:
        files[_test_file(assignment)] = f'"""{CAVEAT}"""\n' + "".join(
            f'\n\ndef test_{task.name}(check):\n    check("{task.function}")\n'
            for task in assignment.tasks
        )
    return files
