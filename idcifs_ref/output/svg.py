"""The few shapes that every picture is made of, as SVG. y counts downwards, in pixels."""

from collections.abc import Iterable, Sequence
from math import atan2, degrees
from textwrap import wrap

from idcifs_ref.output.page import COLOURS, text
from idcifs_ref.output.text import one_line

Point = tuple[float, float]
WIDTH = 340  # fits a phone, and two fit side by side on a page
LINE, LETTER = 16, 7  # the height of a line of text, and a generous width for a letter
INK, GREY = "currentColor", "#8b95a3"
# A circle, a square, a triangle and a diamond, so that colour is never the only cue.
SHAPES = (
    "M-3.2 0a3.2 3.2 0 1 0 6.4 0a3.2 3.2 0 1 0-6.4 0z",
    "M-2.8-2.8h5.6v5.6h-5.6z",
    "M0-3.8l3.6 6.4h-7.2z",
    "M0-4l4 4l-4 4l-4-4z",
)
# A picture has its own background, so it is legible on any page. It turns dark with the page's
# `color-scheme` or, as a file of its own, with the reader's preference.
THEME = (
    "<style>svg:root{color-scheme:light dark}.picture{color:light-dark(#1c2430,#e6eaf0)}"
    ".picture .paper{fill:light-dark(#fff,#161b22)}</style>"
)


def picture(title: str, shapes: Iterable[str], height: float, width: float = WIDTH) -> str:
    """A whole SVG, to save or to put in a page. The title is for those who cannot see it."""
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="picture" role="img" width="{width:g}" '
        f'height="{height:g}" viewBox="0 0 {width:g} {height:g}" color="#1c2430" fill="{INK}" '
        f'font-family="system-ui, sans-serif" font-size="12"><title>{text(title)}</title>{THEME}'
        '<rect class="paper" width="100%" height="100%" rx="6" fill="#fff"/>'
    )
    return "\n".join([opening, *shapes, "</svg>\n"])


def heading(title: str, width: float = WIDTH) -> tuple[str, int]:
    """A title on as many lines as it needs, and the y at which the rest can begin."""
    lines = wrap(one_line(title), int(width - LINE) // LETTER)
    labels = (label(line, (width / 2, LINE * n), bold=True) for n, line in enumerate(lines, 1))
    return "".join(labels), LINE * len(lines) + 12


def label(words: str, at: Point, anchor: str = "middle", bold: bool = False) -> str:
    """Text that has its "start", "middle" or "end" at a point."""
    weight = ' font-weight="600"' if bold else ""
    place = f'x="{at[0]:z.1f}" y="{at[1] + 4:z.1f}" text-anchor="{anchor}"'
    return f"<text {place}{weight}>{text(words)}</text>"


def path(
    points: Iterable[Point], colour: str = GREY, width: float = 1, dashed: bool = False
) -> str:
    """A line through the points."""
    steps = "L".join(f"{x:z.1f} {y:z.1f}" for x, y in points)
    dashes = ' stroke-dasharray="5 3"' if dashed else ""
    return f'<path d="M{steps}" fill="none" stroke="{colour}" stroke-width="{width:g}"{dashes}/>'


def arrow(tail: Point, tip: Point, colour: str = INK) -> str:
    """A line with a head."""
    angle = degrees(atan2(tip[1] - tail[1], tip[0] - tail[0]))
    place = f"translate({tip[0]:z.1f} {tip[1]:z.1f}) rotate({angle:z.0f})"
    head = f'<path d="M1 0l-9 4v-8z" transform="{place}" fill="{colour}"/>'
    return path([tail, tip], colour, 1.5) + head


def box(corner: Point, width: float, height: float, colour: str, opacity: float = 1) -> str:
    """A filled rectangle, from its top left corner."""
    place = f'x="{corner[0]:z.1f}" y="{corner[1]:z.1f}" width="{width:z.1f}" height="{height:.1f}"'
    return f'<rect {place} fill="{colour}" fill-opacity="{opacity:z.2f}"/>'


def mark(
    at: Point, colour: str, shape: int, size: float = 1, hollow: bool = False, hint: str = ""
) -> str:
    """One of SHAPES. Pointing at it shows the hint."""
    place = f"translate({at[0]:z.1f} {at[1]:z.1f}) scale({size:.2g})"
    paint = (
        f'stroke="{colour}" stroke-width="{1.4 / size:.2f}" fill="{"none" if hollow else colour}"'
    )
    ending = f"><title>{text(hint)}</title></path>" if hint else "/>"
    return f'<path d="{SHAPES[shape % len(SHAPES)]}" transform="{place}" {paint}{ending}'


def colour_of(number: int) -> str:
    """The colour of a cluster, a series or a view. They repeat after eight."""
    return COLOURS[number % len(COLOURS)]


def to_scale(points: Sequence[Point], corner: Point, opposite: Point) -> list[Point]:
    """The points as large as they fit in a box, at one scale, so that distances stay true.

    >>> to_scale([(0, 0), (2, 1)], (0, 0), (100, 100))
    [(0.0, 25.0), (100.0, 75.0)]
    """
    (left, top), (right, bottom), (xs, ys) = corner, opposite, zip(*points, strict=True)
    unit = max((max(xs) - min(xs)) / (right - left), (max(ys) - min(ys)) / (bottom - top), 1e-9)
    across = (left + right - (max(xs) + min(xs)) / unit) / 2
    down = (top + bottom - (max(ys) + min(ys)) / unit) / 2
    return [(across + x / unit, down + y / unit) for x, y in points]
