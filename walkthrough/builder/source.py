"""Excerpts of the real source, found by name so that no line number can go stale."""

import ast
import re
from functools import cache
from pathlib import Path
from textwrap import dedent

from idcifs_ref.errors import InputError
from walkthrough.lab.edits import find_definition, lines_of

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = re.compile(r'\n\n *>>> .*?(?=\n *""")', re.DOTALL)  # from the first to the last
LONE_QUOTES = re.compile(r'("""[^\n]+)\n *"""')
FORMATTER_NOTES = re.compile(r"\n *# fmt: (on|off)|  # fmt: skip")


def asset(name: str) -> str:
    """The text of a file that lies beside this one."""
    return (Path(__file__).parent / name).read_text("utf-8")


def definition(reference: str, folder: str = "idcifs_ref") -> str:
    """The source of `FILE:NAME`: a function, a class, `Class.method` or a module's constant."""
    file, _, name = reference.partition(":")
    lines, tree = _parsed(ROOT / folder / file)
    node = find_definition(tree, name)
    if not node:
        raise InputError(f"{folder}/{file} defines no {name!r}")
    return dedent("\n".join(lines[lines_of(node)]))


def excerpt(reference: str) -> str:
    """A definition without its doctests and its notes to the formatter."""
    source = LONE_QUOTES.sub(r'\1"""', EXAMPLES.sub("", definition(reference)))
    return FORMATTER_NOTES.sub("", source)


@cache
def _parsed(path: Path) -> tuple[list[str], ast.AST]:
    source = path.read_text("utf-8")
    return source.split("\n"), ast.parse(source)
