"""A chapter as a Jupyter notebook: its prose as text cells, and its examples as code cells."""

import json
import re
from base64 import b64encode
from collections.abc import Iterator
from doctest import DocTestParser
from mimetypes import guess_type
from pathlib import Path
from typing import Any

from walkthrough.builder.site.markdown import FENCE, Link, with_links_replaced

Cell = dict[str, Any]
SETTING_UP = (
    "To run this chapter, save it at the top of a clone of the repository and open it there. "
    "It needs nothing installed but Jupyter."
)
SHOW_VALUES_IN_BLOCKS = """# Show a value inside a block too, as Python's own prompt does.
%config InteractiveShell.ast_node_interactivity = 'last'"""
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
FOR_JUPYTER = {
    r"^<!-- .* -->\n": "",
    r"^```math\n((?s:.*?))^```$": r"$$\n\1$$",
    r"<details><summary>(.*?)</summary>": r"### \1",  # A cell cannot be left open for the next.
    r"</details>": "",
    r"^.* · Contents\b.*$|^Contents · .*$": "",  # the way to the other chapters
}


def notebook(chapter: Path) -> str:
    """The notebook's file. It holds its pictures, and drops the links to other files."""
    pictures: dict[str, Path] = {}

    def standing_alone(link: Link) -> str:
        if not link.is_image:
            return link.text
        pictures[link.file.name] = link.file
        return f"![{link.text}](attachment:{link.file.name})"

    title, _, text = with_links_replaced(chapter, standing_alone).partition("\n")
    cells = list(_cells(f"{title}\n\n*{SETTING_UP}*\n{text}", pictures))
    whole = {
        "cells": [{"id": f"cell-{n}", **cell} for n, cell in enumerate(cells)],
        "metadata": {"kernelspec": KERNEL, "language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(whole, indent=1, ensure_ascii=False) + "\n"


def _cells(text: str, pictures: dict[str, Path]) -> Iterator[Cell]:
    done = 0
    for fence in re.finditer(FENCE, text, re.MULTILINE):
        if fence["language"] == "pycon":
            yield from _prose(text[done : fence.start()], pictures)
            yield from _examples(fence["body"])
            done = fence.end()
    yield from _prose(text[done:], pictures)


def _prose(text: str, pictures: dict[str, Path]) -> Iterator[Cell]:
    """A cell for each section."""
    for pattern, replacement in FOR_JUPYTER.items():
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    for section in filter(str.strip, re.split(r"(?m)^(?=## )", text)):
        attached = {
            name: {guess_type(name)[0]: b64encode(file.read_bytes()).decode()}
            for name, file in pictures.items()
            if f"(attachment:{name})" in section
        }
        source = section.strip()
        yield {"cell_type": "markdown", "metadata": {}, "source": source, "attachments": attached}


def _examples(session: str) -> Iterator[Cell]:
    """Jupyter shows only a cell's last value, so a cell ends at each example that shows one."""
    examples, source = DocTestParser().get_examples(session), ""
    for example in examples:
        source += example.source
        in_a_block = example.source.startswith(("with ", "for ", "if "))
        if example.want and in_a_block and "print(" not in example.source:
            yield _code(SHOW_VALUES_IN_BLOCKS)
        if example.want or example is examples[-1]:
            yield _code(source, raises=bool(example.exc_msg))
            source = ""


def _code(source: str, raises: bool = False) -> Cell:
    metadata = {"tags": ["raises-exception"]} if raises else {}
    empty: Cell = {"execution_count": None, "outputs": []}
    return {"cell_type": "code", "metadata": metadata, "source": source.rstrip(), **empty}
