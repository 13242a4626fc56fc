"""The map and the dendrogram of the clusterings, as SVG."""

from idcifs_ref.meta.hierarchy import Tree
from idcifs_ref.meta.result import MetaResult
from idcifs_ref.output import svg
from idcifs_ref.output.svg import GREY, LINE, WIDTH, Point, colour_of

HEIGHT, MARGIN = 280, 20


def clusterings_map(meta: MetaResult) -> str:
    """A mark for each clustering, near those that it agrees with."""
    title = "The map: clusterings that agree lie together"
    title_shapes, top = svg.heading(title)
    placed = svg.to_scale(meta.points, (MARGIN, top + LINE), (WIDTH - MARGIN, HEIGHT - 3 * LINE))
    marks = [_mark(meta, a, at, 1.3) for a, at in enumerate(placed)]
    return _with_key(meta, title, [title_shapes, *marks])


def dendrogram(meta: MetaResult) -> str:
    """The clusterings along the bottom. The higher two groups join, the more they differ."""
    title = "The dendrogram: similar ones join lower"
    title_shapes, top = svg.heading(title)
    step, floor = (WIDTH - 2 * MARGIN) / len(meta.clusterings), HEIGHT - 3 * LINE
    scale = (floor - top) / (meta.tree.height or 1.0)
    leaf_x = {a: MARGIN + (place + 0.5) * step for place, a in enumerate(meta.tree.leaves)}
    shapes = [title_shapes]
    at: dict[Tree, Point] = {}
    for node in reversed(list(meta.tree.nodes())):
        if not node.halves:
            (a,) = node.leaves
            at[node] = leaf_x[a], floor
            shapes.append(_mark(meta, a, (leaf_x[a], floor + 8), min(1.3, step / 10)))
            continue
        (x1, y1), (x2, y2) = (at[half] for half in node.halves)
        _, y = at[node] = (x1 + x2) / 2, floor - node.height * scale
        number, *others = {meta.view_of[a] for a in node.leaves}
        colour = GREY if others else colour_of(number - 1)
        shapes.append(svg.path([(x1, y1), (x1, y), (x2, y), (x2, y2)], colour, 1.5))
    return _with_key(meta, title, shapes)


def _mark(meta: MetaResult, a: int, at: Point, size: float) -> str:
    number = meta.view_of[a]
    hint = f"view {number}, from the source {meta.clusterings[a].source}"
    return svg.mark(at, colour_of(number - 1), number - 1, size, hint=hint)


def _with_key(meta: MetaResult, title: str, shapes: list[str]) -> str:
    """The whole picture, with each view's mark named beneath it, four to a row."""
    for n in range(len(meta.views)):
        x, y = MARGIN + n % 4 * 78, HEIGHT - LINE + n // 4 * LINE
        name = svg.label(f"view {n + 1}", (x + 10, y), "start")
        shapes = [*shapes, svg.mark((x, y), colour_of(n), n, 1.3) + name]
    return svg.picture(title, shapes, HEIGHT + (len(meta.views) - 1) // 4 * LINE)
