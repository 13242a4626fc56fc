"""Clusters as HTML, for a notebook or a report. The styles are inline, and suit a dark page too."""

from collections.abc import Mapping, Sequence

from idcifs_ref.api.summary import Summary
from idcifs_ref.corpora.documents import Documents
from idcifs_ref.output.page import text
from idcifs_ref.output.svg import colour_of
from idcifs_ref.output.text import counted, one_line

GRID = "display:grid;grid-template-columns:repeat(auto-fit,minmax(min(17em,100%),1fr));gap:1em"
CARD = "padding:.6em 1em;border-radius:8px;background:#8882;overflow-wrap:anywhere"


def cluster_title(j: int, names: Sequence[str]) -> str:
    """A cluster's number, and its name if it has one."""
    return f"Cluster {j} ({one_line(names[j])})" if names and names[j] else f"Cluster {j}"


def cluster_cards(
    documents: Documents, clusters: Sequence[Summary], names: Sequence[str] = ()
) -> str:
    """A card for each cluster: its share of the documents, its words and its typical documents."""
    cards = []
    for j, summary in enumerate(clusters):
        bar = f"height:.5em;width:{summary.size / len(documents):.1%};background:{colour_of(j)}"
        typical = "".join(
            f"<li><b>{text(name)}</b> {text(one_line(documents.texts[documents.index(name)], 150))}"
            for name in summary.typical_documents
        )
        for filler, n in summary.repeated_texts.items():
            typical += f"<li>{n:,} times the one text <q>{text(one_line(filler, 150))}</q>"
        cards.append(
            f'<div style="{CARD}"><b>{text(cluster_title(j, names))}</b>: '
            f"{counted(summary.size, 'document')}"
            f'<div style="{bar}"></div><p>{text(", ".join(summary.top_words))}</p>'
            f'<ul style="padding-left:1em;font-size:90%">{typical}</ul></div>\n'
        )
    # The class stops a notebook from reading the text between two dollar signs as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{GRID}">{"".join(cards)}</div>\n'


def count_table(corner: str, rows: Mapping[str, Sequence[int]]) -> str:
    """How each row's documents are spread over the clusters, shaded by their share of the row."""
    clusters = range(max(map(len, rows.values())))
    head = "".join(f"<th>{text(name)}</th>" for name in (corner, "all", *clusters))
    lines = [f"<tr>{head}</tr>"]
    for name, row in rows.items():
        shades = (f"background:rgba(0,114,178,{0.5 * n / (sum(row) or 1):.2f})" for n in row)
        cells = "".join(f'<td style="{s}">{n:,}</td>' for s, n in zip(shades, row, strict=True))
        lines.append(f"<tr><th>{text(name)}</th><td>{sum(row):,}</td>{cells}</tr>")
    return f'<div style="overflow-x:auto"><table>{"".join(lines)}</table></div>\n'
