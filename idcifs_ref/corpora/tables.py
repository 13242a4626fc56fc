"""CSV and TSV as people export it: where the header is, and which lines make a row."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from io import StringIO
from typing import Literal, NamedTuple

from idcifs_ref.corpora.text_files import MAX_BYTES
from idcifs_ref.errors import InputError
from idcifs_ref.output.text import counted

HEADER_ROWS = 20  # how far down the header may be, below titles and notes
HEADER_LINES = 200  # how many lines it may take, when names have line breaks in them
# Qualtrics and SurveyMonkey put one or two more rows of headings under the header.
SURVEY_HEADING = re.compile(r"\{.ImportId.:.*|Start Date|Response ?ID|Open-Ended Response", re.S)


class Row(NamedTuple):
    """A row of a table."""

    number: int  # as a spreadsheet counts
    lines: range  # the indices of the file's lines that it takes
    cells: list[str]


@lru_cache(maxsize=4096)
def column_key(name: str) -> str:
    """What a column's name is matched by: case and blanks don't matter.

    >>> column_key(" Rate  us\\n(1 to 5)")
    'rate us (1 to 5)'
    """
    return " ".join(name.split()).casefold()


def no_column(where: str, name: str, found: Sequence[str], option: str) -> InputError:
    """The error for a missing column, which lists those that there are."""
    listed = ", ".join(repr(" ".join(column.split())[:200]) for column in found[:1000]) or "none"
    return InputError(f"{where} has no column {name!r}; found {listed}. Choose one with {option}")


def is_web_of_science(header: Sequence[str]) -> bool:
    """Whether this is that database's export, which quotes nothing and has keywords under ID."""
    return header[0] == "PT" and "UT" in header


def parse_table(
    text: str, name: str, wanted: Sequence[str], delimiters: str = ",;\t|", version_1: bool = False
) -> tuple[list[str], list[Row]]:
    """The header, which is the first row with one of the `wanted` names, and the rows under it.

    The header shows which of `delimiters` is in use. For `version_1`, see `records.Reading`.
    """
    csv.field_size_limit(MAX_BYTES)
    # Where files were joined, each brings its byte-order mark.
    lines = list(StringIO(text if version_1 else text.replace("\n\ufeff", "\n")))
    header, delimiter = _find_header(lines, name, wanted, delimiters, version_1)
    keys = list(map(column_key, header.cells))
    if delimiter == "\t" and not version_1 and _is_unquoted(lines, header):
        rows = list(_rows(lines, name, header, delimiter, quoted=False))
    else:
        rows = list(_rows(lines, name, header, delimiter, quoted=True))
        if not version_1:
            _refuse_swallowed_rows(lines, name, rows, delimiter, len(keys))
    rows = _without_headings(header, rows, name, version_1)
    needed = max(keys.index(key) for key in map(column_key, wanted) if key in keys) + 1
    for row in rows:
        if len(row.cells) < needed or any(map(str.strip, row.cells[len(keys) :])):
            raise InputError(
                f"{name}, line {row.lines.start + 1} has {counted(len(row.cells), 'cell')} under "
                f"{len(keys)} columns: put text that holds {delimiter!r} or a line break in "
                "double quotes"
            )
    return header.cells, rows


def _without_headings(header: Row, rows: list[Row], name: str, version_1: bool) -> list[Row]:
    """Drop a survey's further headings, and the headings that joined files repeat."""
    further = [n for n, row in enumerate(rows[:2], 1) if _is_survey_heading(row.cells)]
    headings = [header, *rows[: 0 if version_1 else max(further, default=0)]]
    names = [list(map(column_key, row.cells)) for row in headings]
    known, in_any_order = set().union(*names), sorted(names[0])
    kept = []
    for row in rows:
        may_be_heading = column_key(row.cells[0]) in known  # which spares reading every cell
        keys = list(map(column_key, row.cells)) if may_be_heading else []
        if keys in names:
            continue
        if sorted(keys) == in_any_order and not version_1:
            raise InputError(
                f"{name}, line {row.lines.start + 1} is a header with the columns in another "
                "order: keep the tables as separate files in a folder"
            )
        kept.append(row)
    return kept


def _is_survey_heading(cells: list[str]) -> bool:
    return any(map(SURVEY_HEADING.fullmatch, cells))


def _find_header(
    lines: list[str], name: str, wanted: Sequence[str], delimiters: str, version_1: bool
) -> tuple[Row, str]:
    keys, widest = set(map(column_key, wanted)), list[str]()
    first_number = 0 if lines and lines[0].startswith("sep=") else 1  # Excel hides that line.
    for start in range(min(HEADER_ROWS, len(lines))):
        following = lines[start : start + (1 if version_1 else HEADER_LINES)]
        for delimiter in delimiters:
            reader = csv.reader(following, delimiter=delimiter, skipinitialspace=True)
            cells = next(reader)
            row = Row(start + first_number, range(start, start + reader.line_num), cells)
            named = list(filter(str.strip, cells))
            if not keys.isdisjoint(map(column_key, cells)):
                # Under a header without the column, a cell of data may happen to say "text".
                below_header = 1 < len(widest) >= len(named) and not _is_survey_heading(cells)
                if below_header and not version_1 and _resembles(cells, next(reader, [])):
                    raise no_column(name, wanted[0], widest, "--text-column")
                return row, delimiter
            if len(widest) < 2 and len(named) > len(widest):
                widest = named
    raise no_column(name, wanted[0], widest, "--text-column")


def _resembles(cells: list[str], others: list[str]) -> bool:
    """Whether two rows agree in some column, apart from its digits, as rows of data do."""
    these, those = ([re.sub(r"\d+", "0", cell.strip()) for cell in row] for row in (cells, others))
    return any(a and a == b for a, b in zip(these, those, strict=False))


def _rows(lines: list[str], name: str, header: Row, delimiter: str, quoted: bool) -> Iterator[Row]:
    """The rows that are not blank."""
    first = start = header.lines.stop
    wide = len(header.cells) > 1
    quoting: Literal[0, 3] = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    reader = csv.reader(
        lines[first:], delimiter=delimiter, skipinitialspace=wide, strict=True, quoting=quoting
    )
    try:
        for number, cells in enumerate(reader, header.number + 1):
            taken = range(start, first + reader.line_num)
            start = taken.stop
            if "".join(cells).strip() or (cells == [""] and not wide):  # "" is an empty text.
                # In a single column, a delimiter can only be part of the text.
                yield Row(number, taken, cells if wide else [delimiter.join(cells)])
    except csv.Error as error:
        raise InputError(
            f"{name}, line {start + 1} has a double quote out of place ({error})"
        ) from None


def _is_unquoted(lines: list[str], header: Row) -> bool:
    """Whether quotes are plain text in a TSV: they don't pair up, and each line is a full row."""
    if is_web_of_science(header.cells):
        return True
    with suppress(InputError):
        list(_rows(lines, "", header, "\t", quoted=True))
        return False
    tabs = len(header.cells) - 1
    return all(line.count("\t") >= tabs for line in lines[header.lines.stop :] if line.strip())


def _refuse_swallowed_rows(
    lines: list[str], name: str, rows: list[Row], delimiter: str, width: int
) -> None:
    """Two stray quotes make one cell of all between them, whose lines each look like a row.

    If any row of several lines looks otherwise, the file does have line breaks in its cells.
    """
    between_cells = re.compile(re.escape(delimiter) + r"(?! |(?<=\d,)\d{3}\b)")  # not as in prose
    long_rows = [row.lines for row in rows if len(row.lines) > 1 and width > 1]
    taken = (lines[i] for each in long_rows for i in each if lines[i].strip())
    if long_rows and all(len(between_cells.findall(x.lstrip())) >= width - 1 for x in taken):
        raise InputError(
            f"{name}, line {long_rows[0].start + 1} has a double quote that is closed only on "
            f"line {long_rows[0].stop}, though each of these lines looks like a row: delete it"
        )
