"""What kind of file this is: its name says so, or else its header."""

import csv
import re
from enum import Enum, auto
from os.path import splitext

from idcifs_ref.corpora.tables import HEADER_ROWS, column_key
from idcifs_ref.errors import InputError


class Kind(Enum):
    """The ways in which a file is read, or is not."""

    TEXT = auto()
    PAGE = auto()
    MAIL = auto()
    TABLE = auto()
    JSON = auto()
    REFERENCES = auto()
    MAILBOX = auto()
    XML = auto()


SUFFIXES = {
    Kind.PAGE: ".html .htm .xhtml",
    Kind.MAIL: ".eml .mht .mhtml",
    Kind.TABLE: ".csv .tsv .tab",
    Kind.JSON: ".jsonl .ndjson .json",
    Kind.REFERENCES: ".ris .bib .bibtex .nbib .enw .ciw",
    Kind.MAILBOX: ".mbox",
    Kind.XML: ".xml .rdf .rss .atom .svg",
}
BY_SUFFIX = {suffix: kind for kind, suffixes in SUFFIXES.items() for suffix in suffixes.split()}
ENVELOPE = r"From \S+ +\w{3} \w{3} +\d+ \d\d:\d\d.*\n[\w-]+:"  # begins each message of a mailbox
HEADERS = {
    Kind.PAGE: r"(?i)(<\?xml[^>]*>\s*)?<(!doctype html|html)[\s>]",
    Kind.XML: r"<\?xml ",
    Kind.JSON: r'(\[\s*)?\{\s*"[^"\n]*"\s*:',
    # PubMed, Web of Science's plain text and EndNote; RIS and BibTeX, maybe after a few notes
    Kind.REFERENCES: r"PMID- |FN .*\nVR |%0 |(.*\n){0,8}(TY  - |@[A-Za-z]+\{\S+,\s+\w+ *=)",
    Kind.MAILBOX: rf"{ENVELOPE}(?s:.*)\n{ENVELOPE}",
    # Mail as a server stores it. The paper's news begins "From:", and keeps its headers.
    Kind.MAIL: rf"{ENVELOPE}|(?i:Return-Path|Delivered-To|Message-ID): .*\n[\w-]+:"
    r"|Received: (from|by) \S+\.\S",
}
INSTEAD = {
    Kind.REFERENCES: "a list of references: export a CSV, and name its --text-column",
    Kind.MAILBOX: "a mailbox: save its messages as .eml files in a folder",
    Kind.XML: "XML: export a CSV, and name its --text-column",
}


def kind_by_name(name: str) -> Kind | None:
    """The kind that a file's suffix stands for."""
    return BY_SUFFIX.get(splitext(name)[1].lower())


def require_readable(kind: Kind, name: str) -> None:
    """Refuse a kind of file that is not read, and say what to do instead."""
    if kind in INSTEAD:
        raise InputError(f"{name} is {INSTEAD[kind]}")


def kind_by_header(text: str, alone: bool) -> Kind:
    """The kind of a .txt file or the like. `alone`, it must otherwise be a document a line.

    >>> kind_by_header("id,text\\n1,Wings", alone=True), kind_by_header("Wings, text", alone=True)
    (<Kind.TABLE: 4>, <Kind.TEXT: 1>)
    """
    text = text.lstrip()
    for kind, header in HEADERS.items():
        if re.match(header, text):
            return kind
    lines = text[:65_536].split("\n") if alone else [text[:1000].partition("\n")[0]]
    for n, line in enumerate(lines[:HEADER_ROWS]):
        for delimiter in filter(line.__contains__, "\t,;|"):
            names = set(map(column_key, next(csv.reader([line], delimiter=delimiter))))
            prose = delimiter != "\t" and f"{delimiter} " in line
            known = names & ({"text", "id", "label"} if n == 0 or "text" in names else set())
            if len(known) > (1 if prose else 0):
                return Kind.TABLE
            if n == 0 and not prose and _has_columns(lines, delimiter):
                return Kind.TABLE
    return Kind.TABLE if alone and column_key(lines[0]) == "text" else Kind.TEXT


def _has_columns(lines: list[str], delimiter: str) -> bool:
    """Whether the first rows are of one width. The last may have been cut, and does not count."""
    first, *rows = filter(None, csv.reader(lines, delimiter=delimiter))
    named = all(map(str.strip, first[1:])) and len(list(filter(str.strip, first))) > 1
    return (
        named and len(rows) > 1 and all(len(row) >= len(first) for row in rows[:-1][:HEADER_ROWS])
    )
