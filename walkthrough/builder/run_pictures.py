"""The pictures that the chapters and the lab share: documents, posteriors and words, as SVG."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from math import dist

from idcifs_ref.meta.mds import mds
from idcifs_ref.output import svg
from idcifs_ref.output.page import text
from idcifs_ref.output.svg import GREY, LETTER, LINE, WIDTH, Point, colour_of
from idcifs_ref.output.text import one_line
from idcifs_ref.sparse import Stack, Vector
from idcifs_ref.ties import argmax
from idcifs_ref.trace import Feedback

MAP_HEIGHT, MARGIN = 240, 30
HALO = GREY + "55"  # faint
ROW, BAR = 20, 14  # the heights of a row and of the bar in it
BAR_LEFT, BAR_LENGTH = 88, 116


def projected(landmarks: Sequence[Vector], items: Sequence[Vector]) -> list[Point]:
    """The items on the plane that shows the landmarks best. A mean of items lands at their mean."""
    stack = Stack(landmarks)
    return mds(*(list(map(stack.squared_distances, each)) for each in (landmarks, items)))


def document_map(
    title: str,
    points: Sequence[Point],
    clusters: Sequence[int] | None,
    names: Sequence[str] = (),
    *,
    centroids: Sequence[Point] = (),
    before: Sequence[Point] = (),
    moved: Iterable[int] = (),
) -> str:
    """Each document as a mark of its cluster's colour and shape, or grey if there are no clusters.

    Centroids are hollow, with an arrow from where they were `before`. The documents whose indices
    are in `moved` have a halo.
    """
    title_shapes, top = svg.heading(title)
    corners = (MARGIN, top + MARGIN), (WIDTH - MARGIN, top + MAP_HEIGHT - MARGIN)
    placed = iter(svg.to_scale([*points, *centroids, *before], *corners))
    points, centroids, before = ([next(placed) for _ in x] for x in (points, centroids, before))
    shapes = [title_shapes, *(svg.mark(points[i], HALO, 0, 3.8) for i in sorted(moved))]
    for j, (old, new) in enumerate(zip(before, centroids, strict=False)):
        if dist(old, new) > LINE:
            shapes.append(svg.arrow(old, new, colour_of(j)))
    for i, at in enumerate(points):
        colour, shape = (GREY, 0) if clusters is None else (colour_of(clusters[i]), clusters[i])
        shapes.append(_keyed(f"document {i}", svg.mark(at, colour, shape, 1.4 if names else 0.8)))
    for j, at in enumerate(centroids):
        shapes.append(_keyed(f"centroid {j}", svg.mark(at, colour_of(j), j, 2.8, hollow=True)))
    named = [*zip(points, names, strict=False), *((at, f"μ{j}") for j, at in enumerate(centroids))]
    return svg.picture(title, [*shapes, *_beside(named)], top + MAP_HEIGHT)


def _keyed(key: str, shape: str) -> str:
    """The key lets a page find the same thing in two pictures, and move it between them."""
    return f'<g data-key="{text(key)}">{shape}</g>'


def _beside(named: Sequence[tuple[Point, str]]) -> Iterator[str]:
    """A label for each spot, naming all that lie there, on the side that has most room."""
    spots: dict[Point, list[str]] = {}
    for at, name in named:
        spots.setdefault(next((p for p in spots if dist(p, at) < 5), at), []).append(name)
    taken = list(spots)
    for (x, y), names in spots.items():
        words = one_line(" ".join(names), 16)
        half = LETTER * len(words) / 2
        sides = [(x, y - 19), (x, y + 19), (x + half + 13, y), (x - half - 13, y)]
        others = [p for p in taken if p != (x, y)]
        options = [(min(max(a, half), WIDTH - half), b) for a, b in sides]
        room = [min([30, *(dist(side, p) for p in others)]) for side in options]
        across, down = options[argmax(room)]
        taken += [(across - half / 2, down), (across + half / 2, down)]
        yield svg.label(words, (across, down))


def posterior_bars(
    title: str,
    names: Sequence[str],
    posteriors: Sequence[Sequence[float]],
    moved: Container[int] = (),
) -> str:
    """A bar for each document, shared out among the clusters, and then its likeliest cluster."""
    title_shapes, top = svg.heading(title)
    shapes = [title_shapes]
    for i, (name, row) in enumerate(zip(names, posteriors, strict=True)):
        parts = [(share, colour_of(j)) for j, share in enumerate(row)]
        note = f"{max(row):.0%} in c{argmax(row)}{', moved' if i in moved else ''}"
        shapes.append(_bar(top + ROW * i, name, parts, note))
    return svg.picture(title, shapes, top + ROW * len(names) + 6)


def word_bars(
    title: str,
    scores: Mapping[str, float],
    features: Container[str] = (),
    feedback: Feedback | None = None,
) -> str:
    """A bar for each word, in the order given, and whether it is accepted, rejected or chosen."""
    title_shapes, top = svg.heading(title)
    shapes, feedback = [title_shapes], feedback or Feedback()
    longest = max([0, *scores.values()]) or 1
    kinds = [
        (feedback.accepted, ", accepted", colour_of(2)),
        (feedback.rejected, ", rejected", colour_of(3)),
        (features, ", chosen", colour_of(5)),
    ]
    for n, (word, score) in enumerate(scores.items()):
        kind, colour = next((rest for words, *rest in kinds if word in words), ("", GREY))
        note = f"{score:#.3g}".removesuffix(".") + kind
        shapes.append(_bar(top + ROW * n, word, [(score / longest, colour)], note))
    return svg.picture(title, shapes, top + ROW * len(scores) + 6)


def _bar(top: float, name: str, parts: Sequence[tuple[float, str]], note: str) -> str:
    """A name, a bar whose parts are shares of the full length, and a note."""
    middle, x = top + BAR / 2, float(BAR_LEFT)
    shapes = [svg.label(one_line(name, 12), (x - 6, middle), "end")]
    for share, colour in parts:
        shapes.append(svg.box((x, top), max(0, share) * BAR_LENGTH, BAR, colour))
        x += max(0, share) * BAR_LENGTH
    return _keyed(name, "".join([*shapes, svg.label(note, (x + 6, middle), "start")]))
