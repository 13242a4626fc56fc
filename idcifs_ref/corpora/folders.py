"""A folder of files as documents, with its sub-folders as their labels."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from pathlib import Path

from idcifs_ref.corpora.kinds import Kind, kind_by_name, require_readable
from idcifs_ref.corpora.records import Reading, Record, content, one_spelling, row_records
from idcifs_ref.corpora.text_files import is_binary, require_within_limit
from idcifs_ref.errors import InputError, warn
from idcifs_ref.output.text import short_list

CLUTTER = {"__macosx", "thumbs.db", "desktop.ini"}
NOTICES = {"readme", "license", "licence", "copying"}
PART_OF_PAGE = re.compile(r"_files/|\.(css|js)$")
File = tuple[str, bytes]  # a relative path with "/", and the content


def is_clutter(name: str) -> bool:
    """Whether a path is hidden, or was left behind by a file manager or an editor."""
    return any(
        (part.startswith((".", "~$")) and part not in (".", ".."))
        or part.endswith("~")
        or part.lower() in CLUTTER
        for part in name.split("/")
    )


def files_in_folder(folder: Path) -> Iterator[File]:
    """Every file below the folder."""
    entries = dict(_walk(str(folder), prefix="", inside=()))
    require_within_limit(folder, sum(entry.stat().st_size for entry in entries.values()))
    for name, entry in entries.items():
        with open(entry, "rb", buffering=0) as file:
            yield name, file.read()


def _walk(
    folder: str, prefix: str, inside: tuple[str, ...]
) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Follow links too, except one that leads back to a folder that we are `inside`."""
    real = os.path.realpath(folder)
    if real in inside:
        return
    for entry in list(os.scandir(folder)):
        if is_clutter(entry.name):
            continue
        if entry.is_dir():
            yield from _walk(entry.path, f"{prefix}{entry.name}/", (*inside, real))
        elif entry.is_file():
            yield prefix + entry.name, entry
        else:
            warn(f"skipped {entry.path}, which is a broken link or not an ordinary file")


def records_of(files: Iterable[File], source: Path, reading: Reading) -> list[Record]:
    """Files as documents in order of id, labelled by the first folder in which they differ.

    The documents are the rows of its tables instead, if it has nothing else or columns are named.
    """
    kinds: dict[str, Kind] = {}
    texts: dict[str, str] = {}
    faults: dict[str, InputError] = {}  # One matters only if its file turns out to be a document.
    binary = []
    for name, data in files:
        if is_binary(data, reading.encoding):
            binary.append(name)
            continue
        try:
            kinds[name], texts[name] = content(data, f"{source}/{name}", reading, alone=False)
        except InputError as error:
            kinds[name], faults[name] = kind_by_name(name) or Kind.TEXT, error
    if binary:
        warn(f"skipped what is not plain text in {source}: {short_list(sorted(binary))}")
    names, are_tables = _chosen(dict(sorted(kinds.items())), source, reading)
    records = []
    for name, label in _labels(names).items():
        if name in faults:
            raise faults[name]
        if not are_tables:
            records.append(Record(name, texts[name], label))
            continue
        for row in row_records(kinds[name], texts[name], f"{source}/{name}", reading):
            in_folder = Record(f"{name}/{row.id}", row.text, row.label or label)
            records.append(in_folder if len(names) > 1 else row)
    return one_spelling(records) if are_tables else records


def _chosen(kinds: dict[str, Kind], source: Path, reading: Reading) -> tuple[list[str], bool]:
    """The files to read, and whether they are tables. The others are named in a warning."""
    if reading.version_1:
        return list(kinds), False
    tables = [name for name, kind in kinds.items() if kind in (Kind.TABLE, Kind.JSON)]
    texts = [name for name, kind in kinds.items() if kind in (Kind.TEXT, Kind.PAGE, Kind.MAIL)]
    if Kind.PAGE in kinds.values():  # A browser saves a page's styles and scripts beside it.
        texts = [name for name in texts if not PART_OF_PAGE.search(name)]
    only_notices = all(_base_name(name) in NOTICES for name in texts)
    are_tables = reading.names_columns or (reading.text and tables) or only_notices
    chosen = tables if are_tables and tables else texts
    unread = kinds.keys() - chosen
    skipped = sorted(name for name in unread if _base_name(name) not in NOTICES)
    if are_tables and not tables:
        for name in skipped:
            require_readable(kinds[name], f"{source}/{name}")
        reading.require_no_columns(source)
    if skipped:
        what = "a table" if chosen is tables else "one document"
        warn(f"skipped what is not {what} in {source}: {short_list(skipped)}")
    return chosen, chosen is tables


def shared_folder(names: Iterable[str]) -> str:
    """The leading folders that all these paths have in common, with the closing slash."""
    levels = zip(*(name.split("/")[:-1] for name in names), strict=False)
    return "".join(f"{level[0]}/" for level in takewhile(lambda x: len(set(x)) == 1, levels))


def _labels(names: list[str]) -> dict[str, str | None]:
    """Each document's label. A README or a licence beside the folders is not a document."""
    proper = [name for name in names if _base_name(name) not in NOTICES]
    start = len(shared_folder(proper))
    labels: dict[str, str | None] = {}
    has_folders = any("/" in name[start:] for name in proper)
    for name in names:
        folder, slash, _ = name[start:].partition("/")
        beside_folders = not slash if has_folders else len(shared_folder([name])) < start
        if not (beside_folders and _base_name(name) in NOTICES):
            labels[name] = folder if slash else None
    return labels


def _base_name(name: str) -> str:
    return name.rpartition("/")[2].partition(".")[0].lower()
