"""What kind of file this is: its name says so, or else its header."""

import csv
import re
from enum import Enum
from os.path import splitext

from idcifs_ref.corpora.tables import HEADER_ROWS, column_key
from idcifs_ref.errors import InputError

# The line that begins each message of a mailbox, and how mail begins as a server stores it. The
# paper's news begins "From:", and so stays plain text with its headers.
ENVELOPE = r"From \S+ +\w{3} \w{3} +\d+ \d\d:\d\d.*\n[\w-]+:"
DELIVERED = r"(?i:Return-Path|Delivered-To|Message-ID): .*\n[\w-]+:|Received: (from|by) \S+\.\S"
RIS_OR_BIBTEX = r"(TY  - |@[A-Za-z]+\{\S+,\s+\w+ *=)"
REFERENCE = (
    r"PMID- |1[.:] (?s:.*?)PMID:\s\d.{0,99}\n\n+\d+[.:] "  # PubMed's own format, and its text
    r"|FN .*\nVR |Scopus\s+EXPORT DATE:|%0 "  # Web of Science, Scopus, EndNote
    rf"|(%.*\n|\n){{0,8}}{RIS_OR_BIBTEX}"
)


class Kind(Enum):
    """Each kind's suffixes, and a pattern for its beginning if it has one."""

    TEXT = "", None
    TABLE = ".csv .tsv .tab", None
    JSON = ".jsonl .ndjson .json", r'(\[\s*)?\{\s*"[^"\n]*"\s*:'
    PAGE = ".html .htm .xhtml", r"(?i)(<\?xml[^>]*>\s*)?<(!doctype html|html)[\s>]"
    XML = ".xml .rdf .rss .atom .svg", r"<\?xml "
    REFERENCES = ".ris .bib .bibtex .nbib .enw .ciw", REFERENCE
    MAILBOX = ".mbox .emlx", rf"{ENVELOPE}(?s:.*)\n{ENVELOPE}"
    MAIL = ".eml .mht .mhtml", f"{ENVELOPE}|{DELIVERED}"

    def __init__(self, suffixes: str, beginning: str | None) -> None:
        self.suffixes = suffixes.split()
        self.beginning = beginning


BY_SUFFIX = {suffix: kind for kind in Kind for suffix in kind.suffixes}
BY_HEADER = {re.compile(kind.beginning): kind for kind in Kind if kind.beginning}
INSTEAD = {
    Kind.REFERENCES: "a list of references: export a CSV, and name its --text-column",
    Kind.MAILBOX: "a mailbox, or part of one: save its messages as .eml files in a folder",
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
    """The kind of a .txt file or the like. `alone`, it must otherwise be a document a line."""
    text = text.lstrip()
    for header, kind in BY_HEADER.items():
        if header.match(text):
            return kind
    # An export may begin with a few notes. Among other files, that is a text which quotes an entry.
    if alone and re.match(rf"(.*\n){{0,8}}{RIS_OR_BIBTEX}", text):
        return Kind.REFERENCES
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
    whole = rows[:-1][:HEADER_ROWS]
    return named and bool(whole) and all(len(row) >= len(first) for row in whole)
