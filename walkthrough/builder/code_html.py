"""The paper's formulas and the package's code, as HTML for the side-by-side page."""

import ast
import keyword
import re
from collections.abc import Iterator
from functools import cache
from html import escape

from idcifs_ref.oracle.copies import SHARED
from walkthrough.builder.paper import HOMES, PARTS, Part
from walkthrough.builder.source import ROOT, excerpt

TOKEN = re.compile(r'(?P<note>""".*?"""|#[^\n]*)|(?P<text>"[^"\n]*")|(?P<name>\w+)', re.DOTALL)
SYMBOLS = {
    "sum": "∑", "prod": "∏", "mu": "μ", "chi": "χ", "cdot": "·", "mid": "|", "ln": "ln", "Pr": "Pr",
    "lVert": "‖", "rVert": "‖", ",": "",
}  # fmt: skip
LAYOUTS = {
    r"\\text\{([^{}]*)\}": r"\1",
    r"_\{([^{}]*)\}": r"<sub>\1</sub>",
    r"\^\{([^{}]*)\}": r"<sup>\1</sup>",
    r"\\frac\{([^{}]*)\}\{([^{}]*)\}": r'<span class="over"><span>\1</span><span>\2</span></span>',
}


def formula(latex: str) -> str:
    """The little LaTeX that paper.toml uses, as HTML that needs no script and no font."""
    html = re.sub(
        r"\\([A-Za-z]+|,)", lambda m: SYMBOLS.get(m[1], m[0]), latex.replace(" - ", " − ")
    )
    for pattern, layout in LAYOUTS.items():  # from the innermost to the outermost
        html = re.sub(pattern, layout, html)
    return html


def prose(docstring: str) -> str:
    """A docstring's sentences, with its code, superscripts and subscripts set as such."""
    parts = escape(" ".join(docstring.split()), quote=False).split("`")
    for i in range(0, len(parts), 2):
        raised = re.sub(r"\^([^\W_]+)", r"<sup>\1</sup>", parts[i])
        parts[i] = re.sub(r"_([^\W_]+)", r"<sub>\1</sub>", raised)
    return "".join(f"<code>{part}</code>" if i % 2 else part for i, part in enumerate(parts))


def short_name(reference: str) -> str:
    """The name that the code calls a definition by."""
    return re.split("[:.]", reference)[-1]


def _functions() -> Iterator[str]:
    """Every public function and method of the paper's modules."""
    for file in sorted((ROOT / "idcifs_ref").glob("[a-z]*.py")):
        for node in ast.parse(file.read_text("utf-8")).body:
            is_class = isinstance(node, ast.ClassDef)
            for member in node.body if isinstance(node, ast.ClassDef) else [node]:
                if isinstance(member, ast.FunctionDef) and not member.name.startswith("_"):
                    owner = f"{getattr(node, 'name', '')}." if is_class else ""
                    yield f"{file.name}:{owner}{member.name}"


def _used(reference: str) -> Iterator[tuple[str, bool]]:
    """Each outside name that a definition uses, and whether it calls it as a method."""
    nodes = list(ast.walk(ast.parse(excerpt(reference))))
    own = {n.arg for n in nodes if isinstance(n, ast.arg)}
    own |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    for node in nodes:
        match node:
            case ast.Name(id=name) if name not in own:
                yield name, False
            case ast.Call(func=ast.Attribute(attr=name)):
                yield name, True


@cache
def helpers() -> list[str]:
    """The functions that the parts' code uses, however indirectly, and that no part shows."""
    known = {(short_name(name), "." in name.partition(":")[2]): name for name in _functions()}
    shown = [reference for part in PARTS.values() for reference in part.code]
    reached = list(shown)
    for reference in reached:  # It grows as we go.
        found = dict.fromkeys(known[use] for use in _used(reference) if use in known)
        reached += [name for name in found if name not in reached]
    return sorted(reached[len(shown) :], key=lambda name: name.partition(":")[0])


def highlighted(source: str, here: str) -> str:
    """Python as HTML, in which a call links to the function, unless its anchor is `here`."""
    anchors = {short_name(name): f"def-{short_name(name)}" for name in helpers()}
    anchors |= {name: part.anchor for name, part in HOMES.items()}

    def mark(token: re.Match[str]) -> str:
        word, anchor = token[0], anchors.get(token[0], here)
        if token.lastgroup == "note":
            return "<i>" + word.replace("\n", "</i>\n<i>") + "</i>"
        if keyword.iskeyword(word):
            return f"<b>{word}</b>"
        passed_on = token.string.endswith("partial(", 0, token.start())
        if anchor != here and (passed_on or token.string.startswith("(", token.end())):
            return f'<a href="#{anchor}">{word}</a>'
        return word

    return TOKEN.sub(mark, escape(source, quote=False))


def indented(line: str) -> str:
    """A style that keeps a line's depth when it wraps."""
    return f'style="--depth:{len(line) - len(line.lstrip())}"'


def code_block(reference: str, here: str) -> str:
    """A definition, which the lab can edit unless every copy of the code must share it."""
    source = excerpt(reference)
    pairs = zip(source.split("\n"), highlighted(source, here).split("\n"), strict=True)
    lines = "\n".join(f"<span {indented(line)}>{html}</span>" for line, html in pairs)
    return _editable(reference, f"<pre>{lines}</pre>")


def algorithm_editor(part: Part) -> str:
    """The way to edit an algorithm, whose code is otherwise shown beside the pseudocode."""
    return _editable(part.code[0], f"<pre hidden>{escape(excerpt(part.code[0]))}</pre>")


def _editable(reference: str, body: str) -> str:
    file, _, name = reference.partition(":")
    where = f"<span>idcifs_ref/{file}</span>"
    if file.removesuffix(".py") in SHARED:
        return f'<div class="code"><p class="file">{where}</p>\n{body}</div>'
    edit = f'<button type="button" class="edit" hidden>Edit <code>{name}</code></button>'
    opening = f'<div class="code" data-reference="{reference}">'
    return f'{opening}<p class="file">{where}{edit}</p>\n{body}</div>'
