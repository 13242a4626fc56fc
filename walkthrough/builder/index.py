"""The tables of index.md. Building them fails if a function or a test is missing."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from walkthrough.builder.paper import (
    ALGORITHMS,
    EQUATIONS,
    EXPERIMENTS,
    HOMES,
    PARTS,
    SLIDES,
    STEPS,
    Part,
)
from walkthrough.builder.source import definition
from walkthrough.builder.tables import Rows, markdown


def _link(reference: str, folder: str) -> str:
    definition(reference, folder)
    file, _, name = reference.partition(":")
    # A test's name is a sentence. Written as one, it can wrap, and the table fits the page.
    label = name.removeprefix("test_").replace("_", " ") if folder == "tests" else f"`{name}`"
    return f'[{label}](../{folder}/{file} "{name}")'


def _whereabouts(code: Iterable[str], test: str, chapter: str) -> list[str]:
    functions = ", ".join(_link(reference, "idcifs_ref") for reference in code)
    return [functions, _link(test, "tests"), f"[{int(chapter[:2])}]({chapter})"]


def _parts(parts: Iterable[Part]) -> Rows:
    rows = [["part", "section", "function", "test", "chapter"]]
    for p in parts:
        name = f"[{p.title}](side-by-side.html#{p.anchor})"
        rows.append([name, p.section, *_whereabouts(p.code, p.test, p.chapter)])
    return rows


def _lines(algorithm: Part) -> Rows:
    """Each line leads to the function that it calls, or else to the algorithm's own."""
    rows = [["line", "what it does", "function", "test", "chapter"]]
    for row in algorithm.rows():
        called = [name for name in re.findall(r"(\w+)\(", row.statement) if name in HOMES]
        home = HOMES[called[0]] if called else algorithm
        code = [name for name in home.code if called and name.endswith(f":{called[0]}")]
        for n in row.numbers:
            link = f"[{n}](side-by-side.html#{algorithm.anchor}-line{n})"
            where = _whereabouts(code or home.code, home.test, home.chapter)
            rows.append([link, algorithm.line(n).strip(), *where])
    return rows


def _entries(entries: Mapping[str, Mapping[str, Any]]) -> Rows:
    rows = [["part", "what it shows", "function", "test", "chapter"]]
    for name, entry in entries.items():
        where = _whereabouts(
            entry["code"], entry["test"], entry.get("chapter", "10-experiments.md")
        )
        rows.append([name, entry["shows"], *where])
    return rows


def index(name: str) -> str:
    """The table of one kind of part, or of one algorithm's lines."""
    kinds = {"algorithms": ALGORITHMS, "equations": EQUATIONS, "steps": STEPS}
    if entries := {"experiments": EXPERIMENTS, "slides": SLIDES}.get(name):
        return markdown(_entries(entries))
    return markdown(_parts(kinds[name]) if name in kinds else _lines(PARTS[name]))
