"""From one file to its documents: the rows of a table, JSON objects, or lines."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple
from unicodedata import normalize

from idcifs_ref.corpora.kinds import Kind, kind_by_header, kind_by_name
from idcifs_ref.corpora.tables import column_key, is_web_of_science, no_column, parse_table
from idcifs_ref.corpora.text_files import decode
from idcifs_ref.errors import InputError, require_strings, warn
from idcifs_ref.output.text import short_list


class Record(NamedTuple):
    """A document as a file gives it."""

    id: str
    text: str
    label: str | None = None
    row: int | None = None  # in a table, as a spreadsheet counts


class Reading(NamedTuple):
    """How to read a corpus. With no columns named, they are `text`, and `label` and `id` if any.

    A saved run knows its documents by their text. Version 1 took pages, mail and every odd export
    as plain text or plain rows, and `version_1` reads them so again, for the runs that it saved.
    """

    encoding: str = "utf-8"
    text: tuple[str, ...] = ()
    label: str | None = None
    id: str | None = None
    version_1: bool = False

    @classmethod
    def of(
        cls, encoding: str, text: str | Iterable[str] | None, label: str | None, id: str | None
    ) -> "Reading":
        """From the options as a user gives them, with one text column or several."""
        columns = () if text is None else (text,) if isinstance(text, str) else text
        return cls(encoding, require_strings("text_column", columns), label, id)

    @property
    def names_columns(self) -> bool:
        """Whether the user has said that the documents are rows."""
        return bool(self.text_columns != ("text",) or self.label or self.id)

    @property
    def text_columns(self) -> tuple[str, ...]:
        """The columns that are joined to make the text."""
        return self.text or ("text",)

    def require_no_columns(self, source: object) -> None:
        """Refuse to name a column of a corpus that has no table."""
        if self.names_columns:
            raise InputError(f"{source} holds no table, so it has no columns to choose from")

    def require_columns(self, found: Sequence[str], where: str) -> None:
        """Refuse a file that lacks a column which is to be read."""
        named = [("--text-column", name) for name in self.text_columns]
        for option, name in (*named, ("--label-column", self.label), ("--id-column", self.id)):
            if name and column_key(name) not in map(column_key, found):
                raise no_column(where, name, found, option)

    def record(self, row: Mapping[str, object], where: str, number: int | None = None) -> Record:
        """Pick a document out of a row. What the row lacks, such as an id, is blank."""
        fields = {column_key(name): value for name, value in row.items()}
        parts = []
        for name in self.text_columns:
            if not isinstance(part := fields.get(column_key(name)), str | None):
                raise InputError(f"{where}: {name!r} must be a string")
            parts.append(part)
        given, label = (
            _cell(fields.get(column_key(name))) for name in (self.id or "id", self.label or "label")
        )
        if self.id and not given:
            raise InputError(f"{where} has nothing under {self.id!r}, which is the --id-column")
        return Record(given, "\n".join(filter(None, parts)), label or None, number)


def content(data: bytes, name: str, reading: Reading, alone: bool) -> tuple[Kind, str]:
    """A file's kind and its text. Of a page or a message, that is the text that a person sees."""
    kind = kind_by_name(name)
    if reading.version_1:
        text = decode(data, name, reading.encoding, check_mark=False)
        header = text.lstrip().partition("\n")[0].casefold().split("\t")
        otherwise = Kind.TABLE if len(header) > 1 and "text" in header else Kind.TEXT
        return kind if kind in (Kind.TABLE, Kind.JSON) else otherwise, text
    text = "" if kind is Kind.MAIL else decode(data, name, reading.encoding)
    kind = kind or kind_by_header(text, alone)
    if kind in (Kind.PAGE, Kind.MAIL):
        from idcifs_ref.corpora.markup import mail_text, page_text  # slow to import

        text = (
            page_text(text, name) if kind is Kind.PAGE else mail_text(data, name, reading.encoding)
        )
    return kind, text


def _cell(value: object) -> str:
    return "" if value is None else str(value).strip()


def _lines(text: str) -> Iterator[tuple[int, str]]:
    return ((n, line) for n, line in enumerate(text.split("\n"), start=1) if line.strip())


def line_records(text: str) -> list[Record]:
    """A document on each line that is not blank. Its id is its line number."""
    return [Record(str(n), line) for n, line in _lines(text)]


def row_records(kind: Kind, text: str, name: str, reading: Reading) -> list[Record]:
    """A document for each object of a JSON file, or each row of a table."""
    records = list((_json if kind is Kind.JSON else _table)(text, name, reading))
    ids = [record.id or str(n) for n, record in enumerate(records, start=1)]
    if len(set(ids)) < len(ids) and not reading.id:
        warn(
            f"the ids in {name} repeat, so its documents are numbered instead: "
            "name a column that differs in every row with --id-column"
        )
        ids = [str(n) for n in range(1, len(ids) + 1)]
    return [record._replace(id=given) for given, record in zip(ids, records, strict=True)]


def _json(text: str, name: str, reading: Reading) -> Iterator[Record]:
    """A JSON object on each line, one array of them, or one object."""
    first_line = text.lstrip().partition("\n")[0].rstrip()
    if first_line.startswith("["):
        rows = [(f"{name}, item {n}", row) for n, row in enumerate(_load(text, name), start=1)]
    elif first_line.startswith("{") and not first_line.endswith("}"):
        rows = [(name, _load(text, name))]
    else:
        rows = [(at := f"{name}, line {n}", _load(line, at)) for n, line in _lines(text)]
    for where, row in rows:
        if not isinstance(row, dict):
            raise InputError(f'{where} is not an object such as {{"text": "..."}}')
        if len(rows) == 1 and _is_wrapper(row, reading):
            raise InputError(
                f"{name} is one object, with the keys {short_list(map(repr, row), 1000)}, and "
                'not a list of documents: save only the list, as [{"text": "..."}, ...]'
            )
    if rows:
        reading.require_columns(list({key: None for _, row in rows for key in row}), name)
    for where, row in rows:
        # Python writes NaN for a missing value, and only NaN differs from itself.
        present = {key: value for key, value in row.items() if value == value or reading.version_1}
        yield reading.record(present, where)


def _is_wrapper(only: dict[str, object], reading: Reading) -> bool:
    """Whether a file's only object holds lists or objects, and no text of its own."""
    texts = [column_key(key) for key, value in only.items() if isinstance(value, str | None)]
    nested = any(isinstance(value, list | dict) for value in only.values())
    return nested and not any(column_key(name) in texts for name in reading.text_columns)


def _load(text: str, where: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        reason = str(error).replace("line 1 column", "column")  # `where` may name another line.
        raise InputError(f"{where} is not valid JSON: {reason}") from None


def _table(text: str, name: str, reading: Reading) -> Iterator[Record]:
    delimiters = ",;\t|" if name.lower().endswith(".csv") else "\t,;|"
    header, rows = parse_table(text, name, reading.text_columns, delimiters, reading.version_1)
    keys = list(map(column_key, header))
    for wanted in (*reading.text_columns, reading.label or "label", reading.id or "id"):
        if keys.count(column_key(wanted)) > 1:
            raise InputError(f"{name} has more than one column {wanted!r}: rename the others")
    reading.require_columns(header, name)
    keywords_as_id = is_web_of_science(header) and not reading.id and not reading.version_1
    for row in rows:
        fields = dict(zip(header, row.cells, strict=False))
        record = reading.record(fields, f"{name}, line {row.lines.start + 1}", row.number)
        yield record._replace(id="") if keywords_as_id else record


def one_spelling(records: list[Record]) -> list[Record]:
    """Take labels typed as "Air", "air" and "air." for one label, and say so."""
    first: dict[str, str] = {}
    spelling = {
        label: first.setdefault(normalize("NFKC", label).casefold().rstrip("."), label)
        for label in dict.fromkeys(record.label or "" for record in records)
    }
    if merged := [f"{label!r} as {kept!r}" for label, kept in spelling.items() if label != kept]:
        warn(f"labels that differ only in how they were typed are one: read {short_list(merged)}")
    return [record._replace(label=record.label and spelling[record.label]) for record in records]
