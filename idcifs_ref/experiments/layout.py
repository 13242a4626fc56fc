"""What the paper calls things, and tables in Markdown."""

import re
from collections.abc import Sequence

from idcifs_ref.experiments.grid import Grid
from idcifs_ref.output.text import counted, one_line

NAMES = {
    "kmeans": "K-Means",
    "emnb": "EM-NB",
    "mean-tfidf": "mean-TFIDF",
    "nmi": "NMI",
    "jaccard": "Jaccard",
    "shown": "f_total",
    "efficiency": "eff-eff",
}


def named(key: object) -> str:
    """An algorithm, a feature set or a measure, as the paper writes it."""
    return NAMES.get(str(key), str(key))


def extent(grid: Grid) -> str:
    """How much was run, such as "36 runs on each of 3 samples"."""
    samples = max(map(len, grid.datasets.values()))
    return counted(grid.runs, "run") + (f" on each of {samples} samples" if samples > 1 else "")


def markdown(rows: Sequence[Sequence[object]], left: int = 1) -> str:
    r"""A table under its first row. The first `left` columns go to the left. Text stays text.

    >>> print(markdown([["name", "n"], ["<a|b>", 2]]))
    | name | n |
    |---|--:|
    | \<a\|b\> | 2 |
    """
    header, *body = (f"| {' | '.join(map(_escaped, row))} |" for row in rows)
    rule = "|" + "---|" * left + "--:|" * (len(rows[0]) - left)
    return "\n".join([header, rule, *body])


def _escaped(cell: object) -> str:
    return re.sub(r"[\\|<>\[\]*`]|\b_|_\b", r"\\\g<0>", one_line(str(cell)))
