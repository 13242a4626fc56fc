"""Writing files: whole or not at all, and CSV that a spreadsheet will not run."""

import csv
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import StringIO
from itertools import count
from pathlib import Path
from typing import BinaryIO

from idcifs_ref.errors import InputError
from idcifs_ref.output.text import printable

AnyPath = str | os.PathLike[str]


def require_writable(path: AnyPath, inputs: Iterable[AnyPath | None] = ()) -> None:
    """Refuse, before any work is done, an output that can't be made or would replace an input."""
    target = Path(path)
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


def unused(folder: Path, stem: str, suffix: str = "") -> Path:
    """The first of STEM, STEM-2, STEM-3, ... that nothing in the folder has as its name."""
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(path for path in paths if not path.exists() and not path.is_symlink())


@contextmanager
def replacing(path: AnyPath) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is complete."""
    if Path(path).exists() and not Path(path).is_file():  # a pipe or a device
        with open(path, "wb") as stream:
            yield stream
        return
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.part")
    try:
        with draft.open("xb") as file:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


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
    csv.writer(out, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return out.getvalue()


def _inert(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    return ("'" if cell.lstrip().startswith(("=", "+", "-", "@")) else "") + printable(cell)
