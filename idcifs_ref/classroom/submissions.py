"""Finding the students' files, in folders or in zip archives, however deeply they are wrapped."""

import json
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import TypeVar

from idcifs_ref.classroom.course import Assignment, chosen, course, tasks_of
from idcifs_ref.classroom.handout import MANIFEST, VERSION
from idcifs_ref.classroom.harness import PACKAGE
from idcifs_ref.errors import InputError, warn
from idcifs_ref.output.files import AnyPath
from idcifs_ref.output.text import short_list

GRADEBOOK = "gradebook.csv"
MAX_FILES = 100
MAX_FILE_BYTES = 2**20
MAX_FOLDERS = 200  # that are searched for the package
MODULE = re.compile(r"\w{1,60}\.py")
Entry = TypeVar("Entry", Path, zipfile.Path)


@dataclass(frozen=True)
class Submission:
    """One student's Python files by name, or the reason that there are none."""

    student: str
    files: dict[str, bytes] = field(default_factory=dict)
    assignments: tuple[str, ...] = ()  # that its handout says were set
    problem: str = ""


def is_single(path: Path) -> bool:
    """Whether this is one submission, and not a folder of them."""
    return path.is_file() or _is_package(path) or _is_package(path / PACKAGE)


def read_submissions(folder: AnyPath) -> list[Submission]:
    """One submission, or one for each folder or zip archive inside `folder`."""
    path = Path(folder)
    if not path.is_dir() and not (path.is_file() and _is_zip(path)):
        raise InputError(f"{folder} is not a folder or a zip archive")
    if is_single(path):
        entries = [path.resolve()]
    else:
        entries = [entry for entry in _visible(path) if not _is_grades(entry)]
        if loose := [entry for entry in entries if not entry.is_dir() and not _is_zip(entry)]:
            names = short_list(entry.name for entry in loose)
            warn(f"not graded, being neither folders nor zip archives: {names}")
        entries = [entry for entry in entries if entry not in loose]
    submissions = list(map(_read, entries))
    if not any(submission.files for submission in submissions):
        raise InputError(
            f"{folder} holds no submission: found no {PACKAGE}/ with a handout's files"
        )
    return submissions


def assignments_set(submissions: Iterable[Submission]) -> list[Assignment]:
    """What most of the handouts say was set. One student's edit cannot change a class's marks."""
    claims = Counter(each.assignments for each in submissions if each.assignments)
    return chosen(claims.most_common(1)[0][0] if claims else None)


def _read(path: Path) -> Submission:
    unzipped = path.with_suffix("") if path.is_file() else path
    student = path.name if unzipped.exists() else unzipped.name
    try:
        if path.is_dir():
            return _collect(student, path)
        with zipfile.ZipFile(path) as archive:
            return _collect(student, zipfile.Path(archive))
    except (OSError, ValueError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        return Submission(student, problem=f"The submission cannot be read: {error}")


def _collect(student: str, root: Entry) -> Submission:
    folders = list(islice(_folders(root), MAX_FOLDERS))
    packages = sorted(filter(_is_package, folders), key=lambda folder: folder.name != PACKAGE)
    if not packages:
        return Submission(student, problem=f"Found no {PACKAGE}/ with the handout's files.")
    sources = [e for e in _visible(packages[0]) if MODULE.fullmatch(e.name) and e.is_file()]
    if len(sources) > MAX_FILES:
        raise InputError(f"it has more than {MAX_FILES} Python files")
    manifests = (folder / MANIFEST for folder in folders if (folder / MANIFEST).is_file())
    files = {entry.name: _bytes(entry) for entry in sources}
    return Submission(student, files, _assignments(next(manifests, None)))


def _assignments(manifest: Entry | None) -> tuple[str, ...]:
    """A manifest that is missing or damaged says nothing."""
    with suppress(ValueError, RecursionError):
        match manifest and json.loads(_bytes(manifest)):
            case {"version": version, "assignments": list(names)} if version == VERSION:
                return tuple(assignment.name for assignment in chosen(names))
    return ()


def _folders(root: Entry) -> Iterator[Entry]:
    """From the shallowest to the deepest."""
    queue = [root]
    for folder in queue:
        yield folder
        queue += [entry for entry in _visible(folder) if entry.is_dir()]


def _visible(folder: Entry) -> list[Entry]:
    entries = sorted(folder.iterdir(), key=lambda entry: entry.name)
    return [e for e in entries if not e.name.startswith((".", "__")) and e.name != "venv"]


def _is_package(folder: Entry) -> bool:
    return any((folder / f"{task.module}.py").is_file() for task in tasks_of(course()))


def _is_grades(path: Path) -> bool:
    """Whether this is the output of an earlier grading, and nobody's work."""
    return (path / GRADEBOOK).exists() and not _read(path).files


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def _bytes(entry: Entry) -> bytes:
    with entry.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{entry.name} is larger than 1 MiB")
    return data
