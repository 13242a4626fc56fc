"""Printable sheets of pencil exercises, different for each student, and their key."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from random import Random

from idcifs_ref.classroom.exercises import KINDS, Block, Exercise
from idcifs_ref.classroom.handout import require_new, write_files
from idcifs_ref.corpora.text_files import read_text
from idcifs_ref.errors import InputError, require_strings
from idcifs_ref.output.files import AnyPath
from idcifs_ref.output.page import page, text
from idcifs_ref.output.text import short_list

MAX_STUDENTS = 500
STYLE = """
body { max-width: 48rem; font-size: 14px; line-height: 1.35; }
article { break-after: page; margin-bottom: 3rem; }
article:last-child { break-after: auto; }
section { break-inside: avoid; }
h1 { font-size: 1.35rem; }
h2 { font-size: 1rem; margin: 1rem 0 .4rem; }
p, table { margin: .35rem 0; }
th, td { padding: .05rem .6rem; text-align: right; white-space: nowrap; }
th:first-child, td:first-child { text-align: left; }
.task { display: flex; gap: 1.5rem; align-items: flex-start; }
.key { border-left: 3px solid #0072b2; padding-left: .8rem; margin-top: .5rem; }
@media print { body { padding: 0; } article { margin: 0; } }
"""


def sheets(students: int | Iterable[str], seed: int = 0) -> dict[str, list[Exercise]]:
    """Five exercises for each name, or for so many numbered sheets. No two share their numbers.

    Adding a student at the end leaves the others' sheets as they were.
    """
    taken: set[str] = set()
    result: dict[str, list[Exercise]] = {name: [] for name in _names(students)}
    for name, sheet in result.items():
        random = Random(f"{seed}/{ascii(name)}")
        for kind in KINDS:
            while not (exercise := kind(random)) or str(exercise.given) in taken:
                pass
            taken.add(str(exercise.given))
            sheet.append(exercise)
    return result


def write_pencil(folder: AnyPath, students: int | Iterable[str] = 30, seed: int = 0) -> list[Path]:
    """Write exercises.html and key.html to a new folder."""
    require_new(folder)
    drawn = sheets(students, seed)
    files = {"exercises.html": _page(drawn, key=False), "key.html": _page(drawn, key=True)}
    write_files(folder, files)
    return [Path(folder, name) for name in files]


def read_roster(path: AnyPath, encoding: str = "utf-8") -> list[str]:
    """The names in a file, one a line."""
    lines = read_text(path, encoding).splitlines()
    if names := [" ".join(line.split()) for line in lines if line.strip()]:
        return names
    raise InputError(f"{path} holds no names")


def _names(students: int | Iterable[str]) -> Sequence[str]:
    names = None if isinstance(students, int) else require_strings("students", students)
    n = students if isinstance(students, int) else len(names or ())
    if not 1 <= n <= MAX_STUDENTS:
        raise InputError(f"the number of students must be from 1 to {MAX_STUDENTS}, not {n}")
    if repeated := [name for name, times in Counter(names).items() if times > 1]:
        raise InputError(f"more than one student is called {short_list(repeated)}")
    return names or [f"Sheet {number}" for number in range(1, n + 1)]


def _page(drawn: Mapping[str, Sequence[Exercise]], *, key: bool) -> str:
    title, parts = "Key" if key else "Pencil exercises", []
    for name, sheet in drawn.items():
        parts.append(f"<article><h1>{title}: {text(name)}</h1>")
        if not key:
            parts.append(
                "<p>Show your working. Give fractions where you can, or else three decimals.</p>"
            )
        for number, exercise in enumerate(sheet, start=1):
            parts.append(f"<section><h2>{number}. {text(exercise.title)}</h2>")
            parts.append(
                f'<div class="task">{_html(exercise.given)}{_html(exercise.question)}</div>'
            )
            if key:
                parts.append(f'<div class="key">{"".join(map(_html, exercise.key))}</div>')
            parts.append("</section>")
        parts.append("</article>")
    return page(title, "\n".join(parts), STYLE)


def _html(block: Block) -> str:
    if isinstance(block, str):
        return f"<p>{text(block)}</p>"
    heading, *rows = block
    lines = [_row("th", heading), *(_row("td", row) for row in rows)]
    return f"<table>{''.join(lines)}</table>"


def _row(tag: str, cells: Iterable[object]) -> str:
    return f"<tr>{''.join(f'<{tag}>{text(cell)}</{tag}>' for cell in cells)}</tr>"
