"""The kinds of picture that only the chapters need. Each turns plain values into an SVG."""

from collections.abc import Container, Mapping, Sequence
from itertools import product
from math import cos, pi, sin
from textwrap import wrap

from idcifs_ref.output import svg
from idcifs_ref.output.svg import GREY, INK, LETTER, LINE, WIDTH, Point, colour_of
from idcifs_ref.trace import Feedback

ROW = 24
CARD_WIDTH, CARD_HEIGHT = 268, 312  # Three fit side by side at the top of the README.


def grid(
    title: str,
    rows: Mapping[str, Sequence[float]],
    columns: Sequence[str],
    darkest: float,
    form: str = "g",
) -> str:
    """A table of numbers, each shaded by its size. With many columns, a zero is left blank."""
    title_shapes, top = svg.heading(title)
    left = LINE + LETTER * max(map(len, rows))
    width = (WIDTH - left - 10) / len(columns)
    height = ROW if len(columns) > 2 else 2 * ROW
    shapes = [title_shapes]
    shapes += [
        svg.label(name, (left + (c + 0.5) * width, top + 8)) for c, name in enumerate(columns)
    ]
    for r, (name, values) in enumerate(rows.items()):
        y = top + 20 + r * height
        shapes.append(svg.label(name, (left - 6, y + height / 2), "end"))
        for c, value in enumerate(values):
            x, shade = left + c * width, 0.07 + 0.58 * value / darkest
            shapes.append(svg.box((x + 1, y + 1), width - 2, height - 2, colour_of(0), shade))
            if value or len(columns) <= 2:
                shapes.append(svg.label(format(value, form), (x + width / 2, y + height / 2)))
    return svg.picture(title, shapes, top + 30 + len(rows) * height)


def bag_of_words(title: str, stems: Sequence[tuple[str, str]], counts: Mapping[str, int]) -> str:
    """Each word in a column, with an arrow to its stem's count. A stop word's stem is empty."""
    title_shapes, top = svg.heading(title)
    shapes, pitch = [title_shapes], 19
    height = pitch * len(stems)
    places = {stem: top + (n + 0.5) * height / len(counts) for n, stem in enumerate(counts)}
    for n, (word, stem) in enumerate(stems):
        y = top + (n + 0.5) * pitch
        shapes.append(svg.label(word, (80, y), "end", bold=bool(stem)))
        if stem:
            shapes.append(
                svg.arrow((88, y), (226, places[stem] + (y - places[stem]) / 8), colour_of(0))
            )
        else:
            shapes.append(svg.path([(76 - 6.4 * len(word), y), (83, y)]))
    for stem, y in places.items():
        shapes.append(svg.box((232, y - 14), 90, 28, colour_of(0), 0.25))
        shapes.append(svg.label(f"{stem} × {counts[stem]}", (277, y), bold=True))
    return svg.picture(title, shapes, top + height + 10)


def rankings(title: str, columns: Mapping[str, Sequence[str]], m: int) -> str:
    """Each ranking as a column of words, with a line from a word to its next place."""
    title_shapes, top = svg.heading(title)
    first, pitch = next(iter(columns.values())), WIDTH / len(columns)

    def place(column: int, rank: float) -> Point:
        return (column + 0.5) * pitch, top + 36 + rank * ROW

    shapes = [title_shapes, svg.box((8, place(0, -0.5)[1]), WIDTH - 16, m * ROW, GREY, 0.2)]
    orders = list(columns.values())
    for c, (name, order) in enumerate(columns.items()):
        shapes.append(svg.label(name, (place(c, 0)[0], top + 8)))
        shapes += [svg.label(w, place(c, n), bold=n < m) for n, w in enumerate(order)]
    for c, (n, word) in product(range(len(orders) - 1), enumerate(first)):
        (x1, y1), (x2, y2) = (place(i, orders[i].index(word)) for i in (c, c + 1))
        shapes.append(svg.path([(x1 + 22, y1), (x2 - 22, y2)], colour_of(n), 2))
    return svg.picture(title, shapes, place(0, len(first))[1])


def unit_vectors(title: str, axes: tuple[str, str], tips: Mapping[str, Point]) -> str:
    """Vectors of length 1 on two words, as arrows to a quarter of a circle."""
    title_shapes, top = svg.heading(title)
    radius, left = 180, 36
    floor = top + LINE + radius + 8

    def place(x: float, y: float) -> Point:
        return left + radius * x, floor - radius * y

    arc = [place(cos(n * pi / 60), sin(n * pi / 60)) for n in range(31)]
    shapes = [
        title_shapes,
        svg.path(arc, dashed=True),
        svg.path([place(0, 1.05), place(0, 0), place(1.1, 0)], INK),
        svg.label(axes[0], (left + radius / 2, floor + 14)),
        svg.label(axes[1], (12, top + 6), "start"),
    ]
    for n, (name, (x, y)) in enumerate(tips.items()):
        shapes.append(svg.arrow(place(0, 0), place(x, y), colour_of(n)))
        shapes.append(svg.label(name, place(x + 0.04, y + 0.03), "start"))
    return svg.picture(title, shapes, floor + 30)


def blocks(title: str, kinds: Sequence[tuple[str, str]], clusters: Sequence[int]) -> str:
    """A block for each kind of document, by row and column, with a mark for each document."""
    title_shapes, top = svg.heading(title)
    rows, columns = (sorted(set(names)) for names in zip(*kinds, strict=True))
    left, pitch, across, width, height = 90, 15, 8, 128, 74
    shapes = [title_shapes]
    shapes += [svg.label(name, (left + 52 + c * width, top + 6)) for c, name in enumerate(columns)]
    for r, row in enumerate(rows):
        shapes.append(svg.label(row, (left - 14, top + 50 + r * height), "end"))
        for c, column in enumerate(columns):
            block = [j for j, kind in zip(clusters, kinds, strict=True) if kind == (row, column)]
            for n, j in enumerate(block):
                x, y = left + c * width + n % across * pitch, top + 28 + n // across * pitch
                shapes.append(svg.mark((x, y + r * height), colour_of(j), j, 1.3))
    return svg.picture(title, shapes, top + 16 + height * len(rows))


def piles(title: str, clusters: Sequence[Sequence[str]], strays: Container[str]) -> str:
    """Each cluster as a box of short texts. A stray has a cross in place of its cluster's mark."""
    title_shapes, y = svg.heading(title, CARD_WIDTH)
    shapes = [title_shapes]
    for j, texts in enumerate(clusters):
        lines = [wrap(words, 35) for words in texts]
        height = sum(14 * len(each) + 6 for each in lines) + 6
        shapes.append(svg.box((6, y), CARD_WIDTH - 12, height, colour_of(j), 0.2))
        y += 13
        for words, each in zip(texts, lines, strict=True):
            own = svg.mark((17, y), colour_of(j), j, 1.2)
            shapes.append(_cross((17, y)) if words in strays else own)
            shapes += [svg.label(line, (30, y + 14 * n), "start") for n, line in enumerate(each)]
            y += 14 * len(each) + 6
    return svg.picture(title, shapes, CARD_HEIGHT, CARD_WIDTH)


def questions(title: str, scores: Mapping[str, float], feedback: Feedback) -> str:
    """The words from the best down, with a person's answers about the first few."""
    title_shapes, top = svg.heading(title, CARD_WIDTH)
    subtitle = svg.label("how well it tells the clusters apart", (CARD_WIDTH / 2, top + 12))
    shapes = [title_shapes, subtitle]
    for n, (word, score) in enumerate(scores.items()):
        y, answered = top + 46 + 36 * n, word in feedback.shown
        shapes.append(svg.label(word, (52, y), "end", bold=answered))
        shapes.append(svg.box((60, y - 10), 1 + 84 * score / max(scores.values()), 20, GREY))
        if word in feedback.accepted:
            shapes.append(svg.path([(153, y), (157, y + 5), (165, y - 6)], colour_of(2), 2.5))
            shapes.append(svg.label("“Yes, use it”", (172, y), "start", bold=True))
        elif word in feedback.rejected:
            shapes += [_cross((159, y)), svg.label("“No, drop it”", (172, y), "start", bold=True)]
    return svg.picture(title, shapes, CARD_HEIGHT, CARD_WIDTH)


def _cross(at: Point) -> str:
    x, y = at
    return "".join(svg.path([(x - 5, y - d), (x + 5, y + d)], INK, 2.5) for d in (5, -5))
