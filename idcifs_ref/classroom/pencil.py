"""Printable sheets of pencil exercises, different for each student, and their key."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from random import Random

from idcifs_ref.classroom.exercises import KINDS, Block, Exercise
from idcifs_ref.classroom.handout import require_new, write_files
from idcifs_ref.classroom.roster import student_names
from idcifs_ref.errors import InputError
from idcifs_ref.output.files import AnyPath
from idcifs_ref.output.page import page, text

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
GRID_STYLE = """
@page { size: landscape; margin: 1cm; }
body { font-size: 10px; line-height: 1.2; padding: 0; }
th, td { padding: 1px .3rem; white-space: nowrap; }
tr:nth-child(even) { background: #f1f3f6; }
"""


def sheets(
    students: int | Iterable[str], seed: int = 0, only: Iterable[str] | str | None = None
) -> dict[str, list[Exercise]]:
    """Five exercises, or `only` some, for each name or numbered sheet. No two share their numbers.

    Adding a student at the end leaves the others' sheets as they were.
    """
    asked = only.split(",") if isinstance(only, str) else KINDS if only is None else only
    wanted = {str(name).strip().lower() for name in asked} or {""}
    if unknown := sorted(wanted - KINDS.keys()):
        raise InputError(f"there is no exercise {unknown[0]!r}; choose from {', '.join(KINDS)}")
    taken: set[str] = set()
    result: dict[str, list[Exercise]] = {name: [] for name in student_names(students)}
    for name, sheet in result.items():
        random = Random(f"{seed}/{ascii(name)}")
        for kind, draw in KINDS.items():
            while not (exercise := draw(random)) or str(exercise.given) in taken:
                pass
            taken.add(str(exercise.given))
            if kind in wanted:
                sheet.append(exercise)
    return result


def write_pencil(
    folder: AnyPath,
    students: int | Iterable[str] = 30,
    seed: int = 0,
    only: Iterable[str] | str | None = None,
) -> list[Path]:
    """Write exercises.html, key.html and grid.html to a new folder."""
    require_new(folder)
    drawn = sheets(students, seed, only)
    files = {"exercises.html": _page(drawn, key=False), "key.html": _page(drawn, key=True)}
    files["grid.html"] = _grid(drawn)
    write_files(folder, files)
    return [Path(folder, name) for name in files]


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


def _grid(drawn: Mapping[str, Sequence[Exercise]]) -> str:
    """A row of final answers for each student, to mark a pile of sheets from."""
    note = "The final answers, in the order that they are asked for. The key has the working."
    heading = ["", *(exercise.title for exercise in next(iter(drawn.values())))]
    rows = [[name, *(exercise.answer for exercise in sheet)] for name, sheet in drawn.items()]
    return page("Answer grid", _html(note) + _html([heading, *rows]), GRID_STYLE)


def _html(block: Block) -> str:
    if isinstance(block, str):
        return f"<p>{text(block)}</p>"
    heading, *rows = block
    lines = [_row("th", heading), *(_row("td", row) for row in rows)]
    return f"<table>{''.join(lines)}</table>"


def _row(tag: str, cells: Iterable[object]) -> str:
    return f"<tr>{''.join(f'<{tag}>{text(cell)}</{tag}>' for cell in cells)}</tr>"
