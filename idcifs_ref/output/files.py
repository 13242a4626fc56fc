"""Writing files: over nothing of value, whole or not at all, and as CSV that runs no formula."""

import csv
import glob
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from io import StringIO
from itertools import count
from pathlib import Path
from typing import BinaryIO, NamedTuple

from idcifs_ref.errors import InputError
from idcifs_ref.output.text import printable

AnyPath = str | os.PathLike[str]


class Kind(NamedTuple):
    """A kind of output, by which an earlier one is told from a file that must not be replaced."""

    name: str
    beginning: str  # a regular expression


def csv_kind(name: str, header: Iterable[str]) -> Kind:
    """CSV with just this header. With a column more, it holds someone's own work."""
    return Kind(name, re.escape(",".join(header)) + r"\r?\n")


CLUSTERS = Kind("a table of clusters", r"id,cluster(,(name|confidence|label|row))*\r?\n")
REPORT = Kind("a report", r'<!doctype html>\n<html lang="en">\n(<.*\n)*<style>\n\* \{ box-sizing')
CHART = Kind("a chart", r'<svg xmlns="[^"]*"( class="picture")? role="img" width=')


def require_writable(
    path: AnyPath, inputs: Iterable[AnyPath | None] = (), kind: Kind | None = None
) -> None:
    """Refuse, before any work is done, an output that can't be made or would destroy something.

    It may replace an earlier output of its `kind`, or an empty file, and nothing else.
    """
    target = Path(path)
    if path == "-":
        raise InputError("- does not stand for the screen here: name a file, or /dev/stdout")
    if target.suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise InputError(f"cannot write {path}: no output is a workbook, but tables can be .csv")
    if target.is_dir():
        raise InputError(f"{path} is a folder; name a file to write")
    if not target.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {target.parent}")
    for source in filter(None, inputs):
        if not Path(source).exists():
            continue
        if target.exists() and target.samefile(source):
            raise InputError(f"{path} is also an input; writing to it would destroy it")
        if target.resolve().is_relative_to(Path(source).resolve()):
            raise InputError(f"{path} is inside {source}, where every file is a document")
    if _is_stream(target):
        return
    if not os.access(target.resolve().parent, os.W_OK):
        raise InputError(f"cannot write {path}: its folder is read-only")
    if target.is_file():
        _require_not_read_only(path)
        with target.open("rb") as file:
            beginning = file.read(4096).decode("utf-8-sig", "replace")
        if beginning and not (kind and re.match(kind.beginning, beginning)):
            what = f" and is not {kind.name} from idcifs" if kind else ""
            raise InputError(f"{path} exists{what}: choose another name, or delete it first")


def unused(folder: Path, stem: str, suffix: str = "") -> Path:
    """The first of STEM, STEM-2, STEM-3, ... that nothing in the folder has as its name."""
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(path for path in paths if not path.exists() and not path.is_symlink())


@contextmanager
def replacing(path: AnyPath) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is complete."""
    if _is_stream(Path(path)):
        sys.stdout.flush()
        descriptor = _descriptor(Path(path))
        with open(path if descriptor is None else os.dup(descriptor), "wb") as stream:
            yield stream
        return
    _require_not_read_only(path)
    target = Path(path).resolve()
    _clear_drafts(target)
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.part")
    try:
        with draft.open("xb") as file:
            _lock(file)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _is_stream(path: Path) -> bool:
    """Whether this is a pipe, a device or an open file: something to write to, not to replace."""
    return path.exists() and (not path.is_file() or _descriptor(path) is not None)


def _descriptor(path: Path) -> int | None:
    """The file descriptor that the shell opened on this file, as for `/dev/stdout >> log`."""
    named = re.fullmatch(r"/(?:dev|proc/self)/fd/(\d+)", str(path))
    for descriptor in [int(named[1])] if named else [1, 2]:
        with suppress(OSError):
            if path.is_file() and os.path.samestat(os.fstat(descriptor), path.stat()):
                return descriptor
    return None


def _require_not_read_only(path: AnyPath) -> None:
    """Replacing a file needs no right to write it, and root has every right. So ask both ways."""
    if os.path.exists(path) and not (os.access(path, os.W_OK) and os.stat(path).st_mode & 0o222):
        raise InputError(f"{path} is read-only, so it is not replaced")


def _clear_drafts(target: Path) -> None:
    """Delete the drafts of this file that a killed process left. One in use is locked."""
    for draft in target.parent.glob(f".{glob.escape(target.name)}.{'[0-9a-f]' * 8}.part"):
        with suppress(OSError):
            with draft.open("rb") as file:
                abandoned = _lock(file)
            if abandoned:
                draft.unlink()


def _lock(file: BinaryIO) -> bool:
    """Lock a file until it is closed, if we can. Windows deletes no open file in any case."""
    if sys.platform != "win32":
        try:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (ImportError, OSError):
            return False
    return True


def write_text(path: AnyPath, text: str) -> None:
    """Write UTF-8 text, whole or not at all."""
    with replacing(path) as file:
        file.write(text.encode("utf-8", "backslashreplace"))


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """CSV in which text that looks like a formula has an apostrophe in front.

    >>> csv_text([["=1+1", -2]])
    "'=1+1,-2\\n"
    """
    out = StringIO()
    csv.writer(out, lineterminator="\n").writerows(map(inert, row) for row in rows)
    return out.getvalue()


def inert(cell: object) -> object:
    """A cell as `csv_text` writes it."""
    if not isinstance(cell, str):
        return cell
    return ("'" if cell.lstrip().startswith(("=", "+", "-", "@")) else "") + printable(cell)
