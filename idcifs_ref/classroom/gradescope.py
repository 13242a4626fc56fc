"""Gradescope's autograder: the zip that a teacher uploads, and the program that runs from it."""

import json
import secrets
import zipfile
from dataclasses import replace
from pathlib import Path

from idcifs_ref.classroom.course import Course
from idcifs_ref.classroom.grading import grade
from idcifs_ref.classroom.marker import TIMEOUT
from idcifs_ref.classroom.settings import Only, course_text, course_to_grade
from idcifs_ref.corpora.named import samples_folder
from idcifs_ref.oracle.process import require_timeout
from idcifs_ref.output.files import AnyPath, Kind, replacing, require_writable, write_text

MEMORY = 384  # MiB for a student's code: half of what a container has by default
KIND = Kind("an autograder", r"(?s)PK.{10,30}idcifs-options\.json")


def write_autograder(
    path: AnyPath = "autograder.zip",
    only: Only = None,
    *,
    course: AnyPath | None = None,
    show_cases: bool = False,
    timeout: float = TIMEOUT,
) -> Course:
    """Write the zip for a handout's course file: `course`, or the one in the current folder."""
    require_timeout(timeout)
    require_writable(path, kind=KIND)
    made = course_to_grade({}, course, only, [Path()])
    made = replace(made, seed=made.seed if made.id else secrets.randbits(63))
    options = {"show_cases": show_cases, "timeout": timeout}
    package = Path(__file__).parents[1]
    with replacing(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("idcifs-options.json", json.dumps(options))
        archive.writestr("course.toml", course_text(made))
        for script in sorted(Path(__file__).with_name("autograder").iterdir()):
            entry = zipfile.ZipInfo(script.name)
            entry.create_system, entry.external_attr = 3, 0o100755 << 16  # a Unix executable
            archive.writestr(entry, script.read_text(encoding="utf-8"))
        for folder in {package, samples_folder()} - {package / "data_samples"}:
            for each in sorted(folder.rglob("*")):
                if each.is_file() and each.suffix != ".pyc":
                    archive.writestr(each.relative_to(folder.parent).as_posix(), each.read_bytes())
    return made


def run_autograder(root: Path) -> None:
    """Grade one submission in Gradescope's layout. What is printed is shown to staff alone."""
    options = json.loads((root / "source" / "idcifs-options.json").read_bytes())
    metadata = root / "submission_metadata.json"
    users = json.loads(metadata.read_bytes()).get("users") if metadata.exists() else None
    name = users[0]["name"] if users else "student"
    course, timeout = root / "source" / "course.toml", options["timeout"]
    book = grade(root / "submission", course=course, student=name, timeout=timeout, memory=MEMORY)
    results = book.grades[0].to_gradescope(show_cases=options["show_cases"])
    write_text(root / "results" / "results.json", json.dumps(results, indent=1))
    print(book)


if __name__ == "__main__":
    run_autograder(Path())
