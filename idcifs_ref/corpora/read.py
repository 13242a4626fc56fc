"""Any CORPUS, whatever its form, as `Documents`."""

from collections.abc import Iterable
from pathlib import Path

from idcifs_ref.corpora.documents import Documents
from idcifs_ref.corpora.folders import read_folder, records_of
from idcifs_ref.corpora.named import DATASETS, SAMPLES, is_dataset, sample_path
from idcifs_ref.corpora.records import Columns, Record, parse_json, parse_lines, parse_table
from idcifs_ref.corpora.text_files import read_text
from idcifs_ref.errors import InputError, warn
from idcifs_ref.output.files import AnyPath
from idcifs_ref.output.text import short_list

ARCHIVES = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz2", ".tar.xz", ".txz")


def read_corpus(
    source: AnyPath,
    *,
    encoding: str = "utf-8",
    text_column: str | None = None,
    label_column: str | None = None,
    stop_words: Iterable[str] | None = None,
) -> Documents:
    """Read a folder, an archive, a table, JSON Lines, a document a line, or a named corpus."""
    columns = Columns(text_column or "text", label_column)
    if is_dataset(source):
        from idcifs_ref.corpora.datasets import read_dataset  # slow to import, seldom needed

        _require_no_columns(source, columns)
        return read_dataset(str(source), stop_words=stop_words)
    path = Path(source)
    if not path.exists() and source in SAMPLES:
        path, encoding = sample_path(str(source)), "utf-8"
    if not source or not path.exists():
        names = ", ".join((*SAMPLES, *DATASETS))
        raise InputError(f"{str(source)!r} is no file or folder, and not one of {names}")
    records = _records(path, encoding, columns)
    if not records:
        raise InputError(f"{source} holds no documents")
    unlabelled = [record.id for record in records if record.label is None]
    if 0 < len(unlabelled) < len(records):
        warn(
            f"the labels are not used, because these documents have none: {short_list(unlabelled)}"
        )
    ids, texts, labels = zip(*records, strict=True)
    return Documents(texts, ids, None if unlabelled else labels, stop_words)


def _records(path: Path, encoding: str, columns: Columns) -> list[Record]:
    name = "" if path.is_dir() else path.name.lower()
    if name.endswith((".jsonl", ".ndjson", ".json")):
        return parse_json(read_text(path, encoding), str(path), columns)
    if name.endswith((".csv", ".tsv", ".tab")):
        delimiters = ",;\t|" if name.endswith(".csv") else "\t,;|"
        return parse_table(read_text(path, encoding), str(path), columns, delimiters)
    if path.is_dir() or name.endswith(ARCHIVES):
        _require_no_columns(path, columns)
        if path.is_dir():
            return read_folder(path, encoding)
        from idcifs_ref.corpora.archives import files_in_archive  # slow to import, seldom needed

        return records_of(files_in_archive(path), path, encoding)
    text = read_text(path, encoding)
    first_line = text.lstrip().partition("\n")[0].casefold()
    if columns != Columns() or ("\t" in first_line and "text" in first_line.split("\t")):
        return parse_table(text, str(path), columns, "\t,;|")  # Spreadsheets save TSV as .txt.
    return parse_lines(text)


def _require_no_columns(source: AnyPath, columns: Columns) -> None:
    if columns != Columns():
        raise InputError(f"{source} is a collection of files, and has no columns to choose from")
