"""Any CORPUS, whatever its form, as `Documents`."""

import os
from collections.abc import Iterable
from pathlib import Path

from idcifs_ref.corpora.documents import Documents
from idcifs_ref.corpora.folders import files_in_folder, records_of
from idcifs_ref.corpora.kinds import Kind, require_readable
from idcifs_ref.corpora.named import DATASETS, SAMPLES, is_dataset, sample_path
from idcifs_ref.corpora.records import (
    Reading,
    Record,
    content,
    line_records,
    one_spelling,
    row_records,
)
from idcifs_ref.corpora.text_files import read_unless_binary
from idcifs_ref.errors import InputError, warn
from idcifs_ref.output.files import AnyPath
from idcifs_ref.output.text import short_list

ARCHIVES = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz2", ".tar.xz", ".txz")


def read_corpus(
    source: AnyPath,
    *,
    encoding: str = "utf-8",
    text_column: str | Iterable[str] | None = None,
    label_column: str | None = None,
    id_column: str | None = None,
    stop_words: Iterable[str] | None = None,
) -> Documents:
    """Read a folder, an archive, a table, JSON Lines, a document a line, or a named corpus.

    Several text columns are joined, in the order given.
    """
    if not isinstance(source, str | os.PathLike):
        raise InputError(
            f"read_corpus takes a path or a name, not a {type(source).__name__}: "
            "pass texts that are in memory to cluster, or to Documents"
        )
    return read_as(source, Reading.of(encoding, text_column, label_column, id_column), stop_words)


def read_as(source: AnyPath, reading: Reading, stop_words: Iterable[str] | None) -> Documents:
    """`read_corpus`, with its options as one value."""
    if is_dataset(source):
        from idcifs_ref.corpora.datasets import read_dataset  # slow to import, seldom needed

        reading.require_no_columns(source)
        return read_dataset(str(source), stop_words=stop_words)
    path = Path(source)
    if not path.exists() and source in SAMPLES:
        path, reading = sample_path(str(source)), reading._replace(encoding="utf-8")
    if not source or not path.exists():
        names = ", ".join((*SAMPLES, *DATASETS))
        raise InputError(f"'{source}' is no file or folder, and not one of {names}")
    records = _records(path, reading)
    if not records:
        raise InputError(f"{source} holds no documents")
    unlabelled = [record.id for record in records if record.label is None]
    if 0 < len(unlabelled) < len(records):
        warn(
            f"the labels are not used, because these documents have none: {short_list(unlabelled)}"
        )
    ids, texts, labels, rows = zip(*records, strict=True)
    labelled = None if unlabelled else labels
    return Documents(texts, ids, labelled, stop_words, rows=rows if all(rows) else None)


def _records(path: Path, reading: Reading) -> list[Record]:
    if path.is_dir():
        return records_of(files_in_folder(path), path, reading)
    if path.name.lower().endswith(ARCHIVES):
        from idcifs_ref.corpora.archives import files_in_archive  # slow to import, seldom needed

        return records_of(files_in_archive(path), path, reading)
    kind, text = content(read_unless_binary(path, reading.encoding), str(path), reading, alone=True)
    require_readable(kind, str(path))
    if kind in (Kind.TABLE, Kind.JSON) or reading.names_columns:
        return one_spelling(row_records(kind, text, str(path), reading))
    return line_records(text) if kind is Kind.TEXT else [Record(path.name, text)]
