"""The HTML report: the map and the dendrogram of the clusterings, and the views."""

from collections.abc import Iterator
from itertools import combinations

from idcifs_ref.consensus.numbering import overlaps
from idcifs_ref.meta.hierarchy import Tree
from idcifs_ref.meta.mds import Point
from idcifs_ref.meta.result import MetaResult
from idcifs_ref.output.page import COLOURS, page, text
from idcifs_ref.output.text import counted, one_line

WIDTH, HEIGHT, MARGIN = 520, 340, 24
MARKS = {
    "restart": ("●", "random restart"),
    "zipf": ("▲", "random feature weights"),
    "bagging": ("■", "bagged hierarchy"),
    "contrary": ("◆", "contrary weights"),
}
STYLE = """
.row { display: grid; gap: 1.25rem; grid-template-columns: repeat(auto-fit, minmax(19rem, 1fr)); }
figure { margin: 0; } figcaption, .quiet { color: #566171; font-size: .9rem; font-weight: 400; }
svg { width: 100%; border: 1px solid #d5dae1; border-radius: 8px; }
svg text { text-anchor: middle; dominant-baseline: central; }
.tag { color: #fff; border-radius: 6px; padding: .1rem .55rem; text-decoration: none; }
.cluster { background: #f5f7fa; border-radius: 8px; padding: .2rem 1rem; overflow-wrap: anywhere; }
.cluster h3 { font-size: 1rem; } .cluster ul { padding-left: 1.1rem; }
.cross { overflow-x: auto; } .cross td { text-align: center; min-width: 4rem; }
.cross th { font-size: .85rem; font-weight: 500; } caption { text-align: left; padding: .5rem 0; }
"""


def report(meta: MetaResult) -> str:
    """What `idcifs meta --report` writes: one page that needs no other file."""
    used = {each.source for each in meta.clusterings}
    marks = " &nbsp; ".join(" ".join(MARKS[source]) for source in MARKS if source in used)
    tags = " ".join(_tag(number) for number in meta.results)
    tables = "".join(_cross_table(meta, *pair) for pair in combinations(meta.results, 2))
    body = f"""<h1>Meta clustering</h1>
<p>{text(meta.headline)}. Each mark is one whole clustering, in the colour of its view.</p>
<p>{tags} &nbsp; <span class="quiet">{marks}</span></p>
<div class="row">
{_figure(_map(meta), "The MDS map. Clusterings that agree are close together.")}
{_figure(_dendrogram(meta), "The dendrogram. The higher two groups join, the more they differ.")}
</div>
{"".join(_section(meta, number) for number in meta.results)}"""
    if tables:
        body += f'<h2>One view in another</h2>\n<div class="row">{tables}</div>'
    return page("Meta clustering", body, STYLE)


def _colour(number: int) -> str:
    return COLOURS[(number - 1) % len(COLOURS)]


def _tag(number: int) -> str:
    style = f"background:{_colour(number)}"
    return f'<a class="tag" href="#view-{number}" style="{style}">View {number}</a>'


def _figure(shapes: Iterator[str], caption: str) -> str:
    return (
        f'<figure><svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{caption}">\n'
        + "\n".join(shapes)
        + f"</svg><figcaption>{caption}</figcaption></figure>"
    )


def _mark(meta: MetaResult, a: int, at: Point, size: float) -> str:
    (shape, source), number = MARKS[meta.clusterings[a].source], meta.view_of[a]
    return (
        f'<text x="{at[0]:.1f}" y="{at[1]:.1f}" font-size="{size:.1f}" fill="{_colour(number)}" '
        f'opacity=".75">{shape}<title>{source}, view {number}</title></text>'
    )


def _map(meta: MetaResult) -> Iterator[str]:
    xs, ys = zip(*meta.points, strict=True)
    spans = (max(xs) - min(xs)) / (WIDTH - 2 * MARGIN), (max(ys) - min(ys)) / (HEIGHT - 2 * MARGIN)
    unit = max(spans) or 1.0  # one scale for both axes, so that distances stay true
    middle_x, middle_y = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2
    for a, (x, y) in enumerate(meta.points):
        at = WIDTH / 2 + (x - middle_x) / unit, HEIGHT / 2 + (y - middle_y) / unit
        yield _mark(meta, a, at, 15)


def _dendrogram(meta: MetaResult) -> Iterator[str]:
    step = (WIDTH - 2 * MARGIN) / len(meta.clusterings)
    floor = HEIGHT - MARGIN - 8
    scale = (floor - MARGIN) / (meta.tree.height or 1.0)
    leaf_x = {a: MARGIN + (place + 0.5) * step for place, a in enumerate(meta.tree.leaves)}
    at: dict[Tree, Point] = {}
    for node in reversed(list(meta.tree.nodes())):
        if not node.halves:
            (a,) = node.leaves
            at[node] = leaf_x[a], floor
            yield _mark(meta, a, (leaf_x[a], floor + 10), min(15, 1.3 * step))
            continue
        (x1, y1), (x2, y2) = (at[half] for half in node.halves)
        _, y = at[node] = (x1 + x2) / 2, floor - node.height * scale
        number, *others = {meta.view_of[a] for a in node.leaves}
        yield (
            f'<path d="M{x1:.1f} {y1:.1f}V{y:.1f}H{x2:.1f}V{y2:.1f}" fill="none" '
            f'stroke="{"#8b95a3" if others else _colour(number)}" stroke-width="1.5"/>'
        )


def _section(meta: MetaResult, number: int) -> str:
    documents, cards = meta.documents, []
    for j, summary in enumerate(meta.results[number].clusters):
        typical = "".join(
            f"<li><b>{text(name)}</b> {text(one_line(documents.texts[documents.index(name)], 150))}"
            for name in summary.typical_documents
        )
        cards.append(
            f'<div class="cluster"><h3>Cluster {j} <span class="quiet">'
            f"{counted(summary.size, 'document')}</span></h3>"
            f'<p>{text(", ".join(summary.top_words))}</p><ul class="quiet">{typical}</ul></div>\n'
        )
    return (
        f'<h2 id="view-{number}">{_tag(number)} <span class="quiet">{meta.standing(number)}</span>'
        f'</h2>\n<div class="row">{"".join(cards)}</div>\n'
    )


def _cross_table(meta: MetaResult, across: int, down: int) -> str:
    def headings(number: int) -> list[str]:
        return [
            f'<th style="color:{_colour(number)}">{j}: {text(", ".join(each.top_words[:2]))}</th>'
            for j, each in enumerate(meta.results[number].clusters)
        ]

    def cell(n: int, of: int) -> str:
        return f'<td style="background:rgba(86,97,113,{0.4 * n / (of or 1):.2f})">{n:,}</td>'

    counts = overlaps(meta.results[down].run.final, meta.results[across].run.final)
    rows = "".join(
        f"<tr>{heading}{''.join(cell(n, sum(row)) for n in row)}</tr>\n"
        for heading, row in zip(headings(down), counts, strict=True)
    )
    return (
        f'<div class="cross"><table><caption>{_tag(down)} in {_tag(across)}</caption>'
        f"<tr><td></td>{''.join(headings(across))}</tr>\n{rows}</table></div>"
    )
