"""The HTML report: the map and the dendrogram of the clusterings, and the views."""

from itertools import combinations

from idcifs_ref.api.cards import cluster_cards, count_table
from idcifs_ref.consensus.numbering import overlaps
from idcifs_ref.meta.pictures import clusterings_map, dendrogram
from idcifs_ref.meta.result import MetaResult
from idcifs_ref.output.page import page, text

STYLE = """
.row { display: flex; flex-wrap: wrap; gap: 1rem 2rem; }
svg { flex: 1 1 20rem; min-width: 0; border: 1px solid #d5dae1; border-radius: 8px; }
pre { white-space: pre-wrap; overflow-wrap: anywhere; background: #f5f7fa; padding: .6rem 1rem; }
section { max-width: 100%; } th, td { padding: .25rem .45rem; } th { font-size: .85rem; }
"""


def report(meta: MetaResult, arguments: str = "") -> str:
    """What `idcifs meta --report` writes: one page that needs no other file.

    `arguments` are those of the command that finds these views, from the corpus onwards.
    """
    made = f"idcifs meta {arguments}" if arguments else f"meta_cluster(..., seed={meta.seed})"
    tables = "".join(_cross_table(meta, *pair) for pair in combinations(meta.results, 2))
    body = f"""<h1>Meta clustering</h1>
<p>{text(meta.headline)}, from:</p><pre>{text(made)}</pre>
<p>Each mark is one whole clustering. A <i>view</i> stands for a group of similar ones. Their
agreement with it runs from 0 to 1, and says how alike they are, not how good the view is.</p>
<div class="row">{clusterings_map(meta)}{dendrogram(meta)}</div>
{"".join(_section(meta, number, arguments) for number in meta.results)}"""
    if tables:
        body += f'<h2>One view in another</h2>\n<div class="row">{tables}</div>'
    return page("Meta clustering", body, STYLE)


def _section(meta: MetaResult, number: int, arguments: str) -> str:
    chosen = f"{arguments} --view {number}"
    commands = f"idcifs meta {chosen} --out view-{number}.csv\nidcifs steer {chosen}"
    use = commands if arguments else f"meta.choose({number})"
    return (
        f'<h2 id="view-{number}">View {number}</h2><p>It {meta.standing(number)}.</p>\n'
        f"{cluster_cards(meta.documents, meta.results[number].clusters)}"
        f"<p>To save its clusters, or to go on from them:</p><pre>{text(use)}</pre>\n"
    )


def _cross_table(meta: MetaResult, across: int, down: int) -> str:
    """The columns have only numbers, so that all of them fit. Their words are listed above."""
    columns, rows = (
        [
            f"{j} ({', '.join(each.top_words[:2])})"
            for j, each in enumerate(meta.results[n].clusters)
        ]
        for n in (across, down)
    )
    counts = overlaps(meta.results[down].run.final, meta.results[across].run.final)
    table = count_table(f"view {down}", dict(zip(rows, counts, strict=True)))
    return (
        f"<section><h3>View {down} in view {across}</h3>"
        f'<p style="max-width:24rem">Columns: {text(", ".join(columns))}.</p>{table}</section>\n'
    )
