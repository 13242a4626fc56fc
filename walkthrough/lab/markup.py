"""The pieces of HTML that the lab's views share. Every value passes through `text`."""

from collections.abc import Sequence
from itertools import zip_longest

from idcifs_ref.output.page import text

Rows = list[list[str]]  # the first row is the head, and the first cell of a row is its name
MOST_ROWS = 30
REPLIES = {"accept": "Accept", "reject": "Reject", "dont-know": "Don't know"}


def number(x: float) -> str:
    """Three decimals, unless the number is whole."""
    return f"{x:.3f}".replace("-0.000", "0").removesuffix(".000")


def table(caption: str, rows: Rows, before: Rows | None = None) -> str:
    """A table, in which each cell that differs from that of the same row `before` is marked."""
    head, *body = rows
    old = {name: cells for name, *cells in before or ()}
    lines = ["<thead><tr>", *(f'<th scope="col">{text(cell)}' for cell in head), "<tbody>"]
    for name, *cells in body[:MOST_ROWS]:
        lines.append(f'<tr><th scope="row">{text(name)}')
        for cell, was in zip_longest(cells, old.get(name, ())):
            changed = before is not None and cell != was
            lines.append(f"<td{' class=changed' * changed}>{text(cell)}")
    if len(body) > MOST_ROWS:
        caption += f" (the first {MOST_ROWS} of {len(body):,})"
    return figure(caption, f"<table>{''.join(lines)}</table>")


def figure(caption: str, html: str) -> str:
    """Something with a caption, which scrolls sideways if it is too wide."""
    return f"<figure><figcaption>{text(caption)}</figcaption><div>{html}</div></figure>"


def button(words: str, action: str, pressed: bool | None = None, **data: str) -> str:
    """A button for one of the ACTIONS of lab.js."""
    attributes = "".join(f' data-{name}="{text(value)}"' for name, value in data.items())
    if pressed is not None:
        attributes += f' aria-pressed="{str(pressed).lower()}"'
    return f'<button type="button" data-action="{action}"{attributes}>{text(words)}</button>'


def question(stem: str, word: str, given: str | None) -> str:
    """A word, with a button for each reply."""
    replies = (
        button(words, "answer", reply == given, word=stem, reply=reply)
        for reply, words in REPLIES.items()
    )
    aside = "" if word == stem else f" <small>{text(stem)}</small>"
    return (
        f'<div class="question" role="group" aria-label="{text(word)}" data-key="{text(stem)}">'
        f"<b>{text(word)}{aside}</b>{''.join(replies)}</div>"
    )


def moved(before: Sequence[int] | None, after: Sequence[int]) -> list[int]:
    """The indices of the documents that are in another cluster."""
    pairs = zip(before or after, after, strict=True)
    return [i for i, (old, new) in enumerate(pairs) if old != new]
