"""The files in a zip or a tar. Archives are read in place, never extracted."""

import lzma
import posixpath
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from idcifs_ref.corpora.folders import File, is_clutter, shared_folder
from idcifs_ref.corpora.text_files import require_within_limit
from idcifs_ref.errors import InputError, warn
from idcifs_ref.output.text import short_list

DAMAGE = (
    tarfile.TarError, zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError,
    KeyError, UnicodeError, RuntimeError,
)  # fmt: skip


def files_in_archive(path: Path) -> Iterator[File]:
    """Every file, named as if the folder that was packed had been given instead."""
    try:
        yield from _zip(path) if path.suffix.lower() == ".zip" else _tar(path)
    except DAMAGE as error:
        reason = str(error).partition("\n")[0].rstrip(":")
        raise InputError(f"{path} is not an archive that can be read: {reason}") from None


def _zip(path: Path) -> Iterator[File]:
    with zipfile.ZipFile(path) as archive:
        members = {_tidy(member.filename): member for member in archive.infolist()}
        members = {
            name: member
            for name, member in members.items()
            if not member.filename.endswith(("/", "\\")) and not is_clutter(name)
        }
        require_within_limit(path, sum(member.file_size for member in members.values()))
        start = len(shared_folder(members))
        for name, member in members.items():
            with archive.open(member) as file:
                yield name[start:], file.read(member.file_size)


def _tar(path: Path) -> Iterator[File]:
    with tarfile.open(path) as archive:
        members, skipped, total = {}, [], 0
        sizes: dict[str, int] = {}
        for member in archive:
            sizes[member.name] = sizes.get(member.linkname, 0) if member.islnk() else member.size
            total += tarfile.BLOCKSIZE + sizes[member.name]
            require_within_limit(path, total)
            name = _tidy(member.name)
            if member.isdir() or is_clutter(name):
                continue
            if member.isfile() or member.islnk():
                members[name] = member
            else:
                skipped.append(name)
        if skipped:
            warn(f"skipped links and devices in {path}: {short_list(skipped)}")
        start = len(shared_folder(members))
        for name, member in members.items():
            if file := archive.extractfile(member):
                yield name[start:], file.read()


def _tidy(name: str) -> str:
    return posixpath.normpath(name.replace("\\", "/"))
