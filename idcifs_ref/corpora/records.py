"""One file of many documents: CSV or TSV, JSON Lines, or a document a line."""

import csv
import json
from collections.abc import Iterator, Mapping
from io import StringIO
from itertools import islice
from typing import Any, NamedTuple
from unicodedata import normalize

from idcifs_ref.corpora.text_files import MAX_BYTES
from idcifs_ref.errors import InputError, warn
from idcifs_ref.output.text import counted, short_list

HEADER_ROWS = 20  # how far down the header may be, below titles and notes


class Record(NamedTuple):
    """A document as a file gives it."""

    id: str
    text: str
    label: str | None = None


class Columns(NamedTuple):
    """Where the text and the label are. Case and surrounding blanks don't matter."""

    text: str = "text"
    label: str | None = None  # "label", if the file has one

    def record(self, row: Mapping[str, object], number: int, where: str) -> Record:
        """Pick a document out of a row."""
        fields = {_key(name): value for name, value in row.items()}
        for option, name in (("--text-column", self.text), ("--label-column", self.label)):
            if name is not None and _key(name) not in fields:
                raise _no_column(where, name, list(row), option)
        text = fields[_key(self.text)]
        if not isinstance(text, str | None):
            raise InputError(f"{where}: {self.text!r} must be a string")
        label = _cell(fields.get(_key(self.label or "label")))
        return Record(_cell(fields.get("id")) or str(number), text or "", label or None)


def _key(name: str) -> str:
    return name.strip().casefold()


def _cell(value: object) -> str:
    return "" if value is None else str(value).strip()


def _no_column(where: str, name: str, found: list[str], option: str) -> InputError:
    listed = short_list((repr(column[:40]) for column in found), 12) or "none"
    return InputError(f"{where} has no column {name!r}; found {listed}. Choose one with {option}")


def _lines(text: str) -> Iterator[tuple[int, str]]:
    return ((n, line) for n, line in enumerate(text.split("\n"), start=1) if line.strip())


def parse_lines(text: str) -> list[Record]:
    """A document on each line that is not blank. Its id is its line number."""
    return [Record(str(n), line) for n, line in _lines(text)]


def parse_json(text: str, name: str, columns: Columns) -> list[Record]:
    """A JSON object on each line, or one JSON array of them."""
    if text.lstrip().startswith("["):
        rows = [(f"{name}, item {n}", row) for n, row in enumerate(_load(text, name), start=1)]
    else:
        rows = [(at := f"{name}, line {n}", _load(line, at)) for n, line in _lines(text)]
    records = []
    for number, (where, row) in enumerate(rows, start=1):
        if not isinstance(row, dict):
            raise InputError(f'{where} is not an object such as {{"text": "..."}}')
        records.append(columns.record(row, number, where))
    return _one_spelling(records)


def _load(text: str, where: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{where} is not valid JSON: {error}") from None


def parse_table(text: str, name: str, columns: Columns, delimiters: str) -> list[Record]:
    """A header and a row for each document. The header shows which of `delimiters` is in use."""
    csv.field_size_limit(MAX_BYTES)
    line, delimiter, header = _find_header(text, name, columns.text, delimiters)
    keys = list(map(_key, header))
    for wanted in (columns.text, columns.label or "label", "id"):
        if keys.count(_key(wanted)) > 1:
            raise InputError(f"{name} has more than one column {wanted!r}")
    records: list[Record] = []
    for where, cells in _rows(text, name, line, delimiter, len(header)):
        if any(map(str.strip, cells[len(header) :])) or len(cells) <= keys.index(
            _key(columns.text)
        ):
            raise InputError(
                f"{where} has {counted(len(cells), 'cell')} under {len(header)} columns: "
                f"put text that holds {delimiter!r} or a line break in double quotes"
            )
        if list(map(_key, cells)) != keys:  # Files that were joined repeat the header.
            row = dict.fromkeys(header, "") | dict(zip(header, cells, strict=False))
            records.append(columns.record(row, len(records) + 1, name))
    return _one_spelling(records)


def _rows(
    text: str, name: str, skip: int, delimiter: str, width: int
) -> Iterator[tuple[str, list[str]]]:
    """The rows that are not blank, after the first `skip` lines, each with where it begins."""
    lines = islice(StringIO(text), skip, None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=width > 1, strict=True)
    where = f"{name}, line {skip + 1}"
    try:
        for cells in reader:
            if width == 1 and (cells == [""] or "".join(cells).strip()):  # "" is an empty text.
                yield where, [delimiter.join(cells)]  # A delimiter can only be part of the text.
            elif "".join(cells).strip():
                yield where, cells
            where = f"{name}, line {skip + reader.line_num + 1}"
    except csv.Error as error:
        raise InputError(f"{where} has a double quote out of place ({error})") from None


def _one_spelling(records: list[Record]) -> list[Record]:
    """Take labels typed as "Air", "air" and "air." for one label, and say so."""
    first: dict[str, str] = {}
    spelling = {
        label: first.setdefault(normalize("NFKC", label).casefold().rstrip("."), label)
        for label in dict.fromkeys(record.label or "" for record in records)
    }
    if merged := [f"{label!r} as {kept!r}" for label, kept in spelling.items() if label != kept]:
        warn(f"labels that differ only in how they were typed are one: read {short_list(merged)}")
    return [record._replace(label=record.label and spelling[record.label]) for record in records]


def _find_header(text: str, name: str, wanted: str, delimiters: str) -> tuple[int, str, list[str]]:
    """The first line that has the text's column, with its number and its delimiter."""
    widest: list[str] = []
    for number, line in enumerate(islice(StringIO(text), HEADER_ROWS), start=1):
        for delimiter in delimiters:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            if _key(wanted) in map(_key, cells):
                return number, delimiter, cells
            if len(widest) < 2 and len(named := list(filter(str.strip, cells))) > len(widest):
                widest = named
    raise _no_column(name, wanted, widest, "--text-column")
