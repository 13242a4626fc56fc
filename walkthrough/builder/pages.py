"""The walkthrough's pages as they should be.

In Markdown, whatever stands between `<!-- KIND: ARGUMENT -->` and `<!-- end -->` is generated.
"""

import re
import shlex
from collections.abc import Callable
from contextlib import chdir, redirect_stdout
from io import StringIO
from pathlib import Path

from idcifs_ref.cli.main import main as idcifs
from idcifs_ref.errors import InputError
from walkthrough.builder.index import index
from walkthrough.builder.lab import sources
from walkthrough.builder.measured import tables_chart
from walkthrough.builder.paper import PARTS
from walkthrough.builder.pencil import Moment
from walkthrough.builder.pictures import PICTURES
from walkthrough.builder.side_by_side import side_by_side
from walkthrough.builder.source import ROOT, excerpt
from walkthrough.builder.tables import TABLES, markdown

FOLDER = ROOT / "walkthrough"
OPENING = re.compile(r"^<!-- (\w+): (.+) -->\n", re.MULTILINE)
BLOCK = re.compile(OPENING.pattern + r"(?:(?!<!-- ).*\n)*<!-- end -->$", re.MULTILINE)


def code(references: str) -> str:
    """The definitions `FILE:NAME ...`, under the names of their files."""
    parts, shown = [], None
    for reference in references.split():
        file = reference.partition(":")[0]
        parts.append(("" if file == shown else f"# idcifs_ref/{file}\n") + excerpt(reference))
        shown = file
    return "```python\n" + "\n\n".join(parts) + "\n```"


def run(command: str) -> str:
    """An `idcifs` command, and what it prints when run from the top of the repository."""
    with chdir(ROOT), redirect_stdout(StringIO()) as printed:
        status = idcifs(shlex.split(command)[1:])
    if status:
        raise InputError(f"{command} exited with {status}")
    return f"```console\n$ {command}\n{printed.getvalue()}```"


def formula(anchor: str) -> str:
    """A formula of paper.toml."""
    return f"```math\n{PARTS[anchor].formula}\n```"


def table(request: str) -> str:
    """`NAME [RUN [ROUND [ITERATION]]]`: a table of tables.py, at a moment of a recorded run."""
    name, *where = request.split()
    at = Moment(where[0], *map(int, where[1:])) if where else Moment()
    return markdown(TABLES[name](at))


def contents(folder: str) -> str:
    """A link to each page in a folder, by its title."""
    titles = {
        page.relative_to(FOLDER).as_posix(): page.read_text("utf-8").partition("\n")[0].lstrip("# ")
        for page in (FOLDER / folder).rglob("*.md")
    }
    return "\n".join(f"- [{titles[path]}]({path})" for path in sorted(titles))


KINDS: dict[str, Callable[[str], str]] = {
    kind.__name__: kind for kind in (code, run, formula, table, index, contents)
}
WHOLE_PAGES = {
    FOLDER / "side-by-side.html": side_by_side,
    FOLDER / "lab/sources.js": sources,
    FOLDER / "results/tables.svg": tables_chart,
    **{FOLDER / "images" / f"{name}.svg": draw for name, draw in PICTURES.items()},
}


def expanded(text: str) -> str:
    """The page with each of its blocks generated again."""
    if len(OPENING.findall(text)) != len(BLOCK.findall(text)):
        raise InputError("a block has no <!-- end -->")
    return BLOCK.sub(lambda block: _block(*block.groups()), text)


def _block(kind: str, argument: str) -> str:
    opening = f"<!-- {kind}: {argument} -->"
    try:
        return f"{opening}\n{KINDS[kind](argument)}\n<!-- end -->"
    except KeyError as unknown:
        raise InputError(f"in {opening}, nothing is called {unknown}") from None


def every_page() -> list[Path]:
    """All that the build looks after."""
    return [*sorted(FOLDER.rglob("*.md")), *WHOLE_PAGES]


def fresh(page: Path) -> str:
    """What a page should hold."""
    make = WHOLE_PAGES.get(page.resolve())
    return make() if make else expanded(page.read_text("utf-8"))
