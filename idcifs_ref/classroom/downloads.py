"""Whose files are whose, in a folder or an archive as a course system or a teacher left it."""

import re
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import IO, Any

from idcifs_ref.classroom.answer_file import PERSONAL
from idcifs_ref.classroom.course import course, tasks_of
from idcifs_ref.classroom.harness import PACKAGE
from idcifs_ref.classroom.roster import Student
from idcifs_ref.classroom.settings import SUFFIX
from idcifs_ref.classroom.submissions import MODULES, Files, original_name
from idcifs_ref.corpora.archives import DAMAGE
from idcifs_ref.corpora.folders import is_clutter
from idcifs_ref.corpora.text_files import require_within_limit
from idcifs_ref.errors import InputError, warn
from idcifs_ref.output.files import AnyPath
from idcifs_ref.output.text import short_list

GRADEBOOK = "gradebook.csv"
MAX_FILE_BYTES = 64 * 2**20
MAX_DEPTH = 4  # of archives within archives
ARCHIVE = re.compile(r"\.(zip|tgz|tbz2|txz|tar([-( \d)]*\.(gz|bz2|xz))?)$", re.IGNORECASE)
WANTED = re.compile(r"(?i)(\.(py|ipynb|toml|md|txt)|handout[^/]*\.json)$")
TASK = re.compile(rf"def ({'|'.join(task.name for task in tasks_of(course()))})\(")
INSTALLED = {"__pycache__", "venv", "site-packages", "node_modules"}
TEACHERS_FILES = (".csv", ".tsv", ".xlsx", ".toml", ".json", ".ini", ".md", ".txt", ".sh", ".py")
MOODLE = re.compile(r"(?P<name>.*)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
CANVAS = re.compile(  # leeann_LATE_101_9001_work.zip, leeann_101_text.html or anon_Xy3aB_9001_a.py
    r"(?P<name>\w*?)(_LATE|_late)?_(?P<id>[1-9]\d*|(?<=anon_)[^\W_]+)_"
    r"([1-9]\d*_|(?=(text|link)\.html$))(?P<file>.+)"
)
Download = dict[Student, Files]
Opener = Callable[[], Any]  # of a file, for reading bytes


def read_download(source: AnyPath, student: str | None = None) -> tuple[Download, bool]:
    """Each student's files, and whether there is a single submission. Naming `student` says so."""
    path = Path(source).resolve()
    if not path.is_dir() and not (path.is_file() and ARCHIVE.search(path.name)):
        raise InputError(f"{source} is not a folder, a zip or a tar archive")
    try:
        files = _in_folder(path) if path.is_dir() else _in_archive(path.name, path.open("rb"), 0)
    except DAMAGE as error:
        raise InputError(f"{source} cannot be read: {error}") from None
    strays: list[str] = []
    if student is None and (students := _class_in(files, strays, packed=path.is_file())):
        if strays:
            warn(f"not graded, being no student's work: {short_list(strays)}")
        return students, False
    return {Student(student or ARCHIVE.sub("", path.name)): files}, True


def holds_work(files: Files) -> bool:
    """Whether there is a file to work in, a notebook, or something unread that may hide one."""
    names = {original_name(path) for path in files}
    return bool(names & {*MODULES, PERSONAL}) or any(
        p.endswith(".ipynb") or isinstance(files[p], str) for p in files
    )


def _class_in(files: Files, strays: list[str], *, packed: bool) -> Download:
    """The students, unless these are the files of just one. What is nobody's goes in `strays`."""
    entries: dict[str, Files] = {}
    for path, content in files.items():
        top, slash, below = path.partition("/")
        entries.setdefault(top + slash, {})[below] = content
    owners = {name: _owner(name, inside) for name, inside in entries.items()}
    workers = {owners[name] for name in entries if holds_work(_under(name, entries[name]))}
    students: Download = {}
    for name, inside in entries.items():
        if owner := owners[name]:
            found = {} if owner.id or name[-1] != "/" else _class_in(inside, [], packed=True)
            if not found or (workers != {owner} and sum(bool(each.id) for each in found) < 2):
                match = MOODLE.match(name) or CANVAS.match(name)  # It is no download in a folder.
                found = {owner: _under(match["file"].lstrip("/") if match else name, inside)}
            for student, own in found.items():
                students.setdefault(student, {}).update(own)
        elif GRADEBOOK not in inside and not name.endswith(SUFFIX):
            strays.append(name)
    with_work = [each for each in students if holds_work(students[each])]
    is_class = len(with_work) > 1 or any(each.id for each in with_work)
    return students if is_class or not (packed or None in workers) else {}


def _owner(name: str, inside: Files) -> Student | None:
    """Whose an entry at the top of a download is. A folder's or an archive's name ends in /."""
    if match := MOODLE.match(name) or CANVAS.match(name):
        return Student(match["name"], match["id"])
    is_container = ARCHIVE.search(name) or name.endswith("/")
    stem = ARCHIVE.sub("", name.rstrip("/")) if is_container else name.rpartition(".")[0]
    if original_name(stem) in ("", PACKAGE, "handout") or original_name(name) in MODULES:
        return None
    is_output = GRADEBOOK in inside and not holds_work(inside)
    is_solution = original_name(name).endswith(".py") and TASK.search(repr(inside[""]))
    is_teachers = name.lower().endswith(TEACHERS_FILES) and not is_solution
    return None if is_output or is_teachers else Student(stem)


def _under(folder: str, files: Files) -> Files:
    return {folder + path: content for path, content in files.items()}


def _in_folder(folder: Path, depth: int = 0) -> Files:
    """Links to folders are followed at the top alone, where a teacher may have put them."""
    files: Files = {}
    for entry in sorted(folder.iterdir()):
        if entry.is_file():
            files |= _file(entry.name, partial(open, entry, "rb"), 0)
        elif entry.is_dir() and not _is_ignored(entry.name) and not (depth and entry.is_symlink()):
            files |= _under(f"{entry.name}/", {"": b""} | _in_folder(entry, depth + 1))
    return files


def _in_archive(name: str, file: IO[bytes], depth: int) -> Files:
    """Archives are read in place, never extracted."""
    files: Files = {}
    unpacked = 0
    with file:
        for path, size, opener in _members(name, file):
            require_within_limit(name, unpacked := unpacked + size + tarfile.BLOCKSIZE)
            found = _file(re.sub(r"^(\.*/)+", "", path.replace("\\", "/")), opener, depth + 1)
            files |= found
            unpacked += sum(map(len, found.values())) if ARCHIVE.search(path) else 0
    return files


def _members(name: str, file: IO[bytes]) -> Iterator[tuple[str, int, Opener]]:
    if name.lower().endswith(".zip"):
        zipped = zipfile.ZipFile(file)
        yield from ((m.filename, m.file_size, partial(zipped.open, m)) for m in zipped.infolist())
    else:
        with tarfile.open(fileobj=file) as tar:
            for m in tar:
                if m.isfile() or m.isdir():
                    yield m.name + "/" * m.isdir(), m.size, partial(tar.extractfile, m)


def _file(path: str, opener: Opener, depth: int) -> Files:
    """A file's content if grading needs it, an archive's files, or why it cannot be read."""
    if _is_ignored(path):
        return {}
    try:
        if path.lower().endswith((".rar", ".7z")):
            raise InputError("only zip and tar archives are read")
        if not ARCHIVE.search(path):
            return {path: _content(opener) if WANTED.search(path) else b""}
        if depth >= MAX_DEPTH:
            raise InputError("it is inside too many other archives")
        file = BytesIO(_content(opener)) if depth else opener()
        return _under(f"{path}/", {"": b""} | _in_archive(path, file, depth))
    except (*DAMAGE, ValueError) as error:
        return {path: str(error).partition("\n")[0].rstrip(":") or "it is damaged"}


def _content(opener: Opener) -> bytes:
    with opener() as file:
        data: bytes = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise InputError("it is larger than 64 MiB")
    return data


def _is_ignored(path: str) -> bool:
    return is_clutter(path) or not INSTALLED.isdisjoint(path.split("/"))
