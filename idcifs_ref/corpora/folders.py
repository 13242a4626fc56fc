"""A folder of text files as documents, with its sub-folders as their labels."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from idcifs_ref.corpora.records import Record
from idcifs_ref.corpora.text_files import decode, is_binary, require_within_limit
from idcifs_ref.errors import InputError, warn
from idcifs_ref.output.text import short_list

CLUTTER = {"__macosx", "thumbs.db", "desktop.ini"}
NOTICES = {"readme", "license", "licence", "copying"}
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


def read_folder(folder: Path, encoding: str) -> list[Record]:
    """A folder's documents."""
    return records_of(files_in_folder(folder), folder, encoding)


def records_of(files: Iterable[File], source: Path, encoding: str) -> list[Record]:
    """Text files as documents in order of id, labelled by the first folder in which they differ."""
    texts: dict[str, str | InputError] = {}
    binary = []
    for name, data in files:
        if is_binary(data, encoding):
            binary.append(name)
            continue
        try:
            texts[name] = decode(data, f"{source}/{name}", encoding)
        except InputError as error:
            texts[name] = error  # It matters only if the file turns out to be a document.
    if binary:
        warn(f"skipped what is not plain text in {source}: {short_list(sorted(binary))}")
    records = []
    for name, label in _labels(sorted(texts)).items():
        text = texts[name]
        if isinstance(text, InputError):
            raise text
        records.append(Record(name, text, label))
    return records


def shared_folder(names: Iterable[str]) -> str:
    """The leading folders that all these paths have in common, with the closing slash."""
    shared = os.path.commonprefix(list(names))
    return shared[: shared.rfind("/") + 1]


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
