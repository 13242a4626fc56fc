"""What the page carries for the lab: its form, its recorded runs, and the sources for Pyodide."""

import ast
import json
import keyword
import tomllib
from collections.abc import Iterator
from dataclasses import asdict, replace
from html import escape
from itertools import groupby
from pathlib import Path
from string import Template

from idcifs_ref.oracle import catalogue
from idcifs_ref.oracle.compare import title
from walkthrough.builder.pencil import PENCIL, START, F, G, K, M
from walkthrough.builder.source import ROOT, asset
from walkthrough.lab.edits import Version
from walkthrough.lab.frames import runs_of
from walkthrough.lab.markup import button
from walkthrough.lab.outcome import outcome
from walkthrough.lab.runs import MAX_K, Runs, Setup

PYODIDE_VERSION = "314.0.8"
PYODIDE = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
FIRST = Setup(
    "\n".join(f"[{a}] {text}" for a, text in zip(PENCIL.labels or (), PENCIL.texts, strict=True)),
    k=str(K),
    m=str(M),
    f=str(F),
    g=str(G),
    start=", ".join(START),
    user="labels",
)
# Algorithm 4 is recorded with a user who gives all three replies.
ALL_REPLIES = replace(
    FIRST, f=str(F + 1), user="you", answers={"rain": "reject", "car": "accept", "land": "accept"}
)
EXAMPLES = tomllib.loads(asset("page/examples.toml"))
HINTS = {name: fields.pop("hint") for name, fields in EXAMPLES.items()}


def examples() -> dict[str, Setup]:
    """The setups that a button puts in the form. The page opens with the first."""
    return {"Pencil": FIRST, **{name: Setup(**fields) for name, fields in EXAMPLES.items()}}


def _json_element(value: object, attributes: str = "") -> str:
    """A value in a script element, with a line for each of its parts so that it diffs well."""
    written = json.dumps(value, ensure_ascii=False, indent=0).replace("</script", r"<\/script")
    return f'<script type="application/json"{attributes}>{written}</script>'


def recording(anchor: str) -> str:
    """An algorithm's fixed runs. A picture or table that several frames show is stored once."""
    runs = Runs(ALL_REPLIES if anchor == "alg4" else FIRST, Version({}))
    pieces: dict[str, int] = {}
    recorded = {
        name: [
            {
                "lines": lines,
                "says": says,
                "view": [pieces.setdefault(x(), len(pieces)) for x in view],
            }
            for lines, says, view, _ in frames
        ]
        for name, frames in runs_of(runs, anchor).items()
    }
    frames = json.dumps(recorded, ensure_ascii=False).replace(' {"lines"', '\n{"lines"')
    return _json_element({"runs": None, "pieces": list(pieces)}).replace("null", frames, 1)


def _mistake_options() -> Iterator[str]:
    for place, mistakes in groupby(catalogue().values(), lambda mistake: mistake.module):
        options = "".join(f'<option value="{m.name}">{m.name.replace("-", " ")}' for m in mistakes)
        yield f'<optgroup label="{place}.py">{options}</optgroup>'


def lab_section() -> str:
    """The form, beside the outcome of the run that the page opens with."""
    mistakes = {
        m.name: {
            "says": f"{title(m.place)}: {m.summary}" + " The paper allows this too." * m.reading,
            "module": m.module,
            "old": m.old,
            "new": m.new,
        }
        for m in catalogue().values()
    }
    setups = {name: asdict(setup) for name, setup in examples().items()}
    return Template(asset("page/lab.html")).substitute(
        outcome(Runs(FIRST, Version({}))),
        pyodide=PYODIDE,
        keywords="|".join(keyword.kwlist),
        max_k=MAX_K,
        documents=escape(FIRST.documents),
        example_buttons=" ".join(
            button(name, "example", name=name, hint=HINTS.get(name, "")) for name in setups
        ),
        mistake_options="\n".join(_mistake_options()),
        examples=_json_element(setups, ' id="examples"'),
        mistakes=_json_element(mistakes, ' id="mistakes"'),
        worker=asset("page/worker.js"),
    )


def _imported(file: Path) -> Iterator[Path]:
    """The project's modules that a module imports as it loads."""
    for node in ast.parse(file.read_text("utf-8")).body:
        if isinstance(node, ast.ImportFrom) and node.module:
            for name in [node.module, *(f"{node.module}.{each.name}" for each in node.names)]:
                if (module := ROOT / f"{name.replace('.', '/')}.py").is_file():
                    yield module


def sources() -> str:
    """lab/sources.js. A folder's `__init__.py` would import all of it, so those are left out."""
    files = [ROOT / "walkthrough" / "lab" / "server.py", ROOT / "idcifs_ref" / "metrics.py"]
    files.append(ROOT / "idcifs_ref" / "tokenizer.py")  # These two are only loaded by name.
    for file in files:  # It grows as we go.
        files += [module for module in dict.fromkeys(_imported(file)) if module not in files]
    texts = {f.relative_to(ROOT).as_posix(): f.read_text("utf-8").split("\n") for f in files}
    written = json.dumps(texts, ensure_ascii=False, indent=0, sort_keys=True)
    notice = "// Generated by walkthrough/build.py: the modules that the lab runs, line by line."
    return f"{notice}\nglobalThis.labSources = {written};\n"
