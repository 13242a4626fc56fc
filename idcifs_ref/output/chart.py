"""Line charts as SVG, which stands alone as a file or goes inside a page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from textwrap import wrap

from idcifs_ref.output import svg
from idcifs_ref.output.axes import Axis, category_axis, linear_axis, logarithmic_axis
from idcifs_ref.output.page import COLOURS, text
from idcifs_ref.output.svg import INK, LETTER, LINE, Point
from idcifs_ref.output.text import one_line

# From blue to orange, for series that have an order. Each shows on a light and on a dark page.
RAMP = (
    "#3b6fd4", "#6064d0", "#8459c4", "#a44fb0", "#c04896",
    "#d44b7a", "#e2585d", "#e96d41", "#e88625", "#dfa000",
)  # fmt: skip
LEFT, RIGHT, BOTTOM = 56, 16, 48  # a panel's margins round its plot
SIZE = (276, 220)  # of a panel. Four fit across a page.


@dataclass(frozen=True)
class Series:
    """A line through points. `margins` are the half-heights of their error bars."""

    name: str
    points: Sequence[Point]
    colour: str = COLOURS[0]
    marker: int = 0
    dashed: bool = False
    margins: Sequence[float] = ()

    @property
    def bars(self) -> list[tuple[Point, Point]]:
        """The two ends of each error bar."""
        pairs = zip(self.points, self.margins, strict=False)
        return [((x, y - margin), (x, y + margin)) for (x, y), margin in pairs]


@dataclass(frozen=True)
class Panel:
    """One pair of axes. With `categories`, x counts them from 0. The y axis spans `y_span` too."""

    title: str
    x_label: str
    y_label: str
    series: Sequence[Series]
    log_x: bool = False
    categories: Sequence[str] = ()
    y_span: Sequence[float] = ()

    def axes(self) -> tuple[Axis, Axis]:
        """The x axis and the y axis."""
        xs = [x for each in self.series for x, _ in each.points]
        ys = [y for each in self.series for _, y in each.points]
        ends = [y for each in self.series for bar in each.bars for _, y in bar]
        y_axis = linear_axis([*ys, *ends, *self.y_span])
        if self.categories:
            return category_axis(self.categories), y_axis
        return logarithmic_axis(xs) if self.log_x else linear_axis(xs), y_axis


def line_chart(
    title: str,
    panels: Sequence[Panel],
    columns: int = 1,
    size: tuple[int, int] = SIZE,
    notes: Sequence[str] = (),
) -> str:
    """A title, one legend, panels of this size in rows, and notes that explain the terms."""
    width = size[0] * min(columns, len(panels))
    title_shapes, top = svg.heading(title, width)
    legend, top = _legend(panels, width, top)
    placed = [
        f'<g transform="translate({i % columns * size[0]} {top + i // columns * size[1]})">'
        f"{''.join(_panel(panel, *size))}</g>"
        for i, panel in enumerate(panels)
    ]
    bottom = top + size[1] * ceil(len(panels) / columns)
    lines = [line for note in notes for line in wrap(note, (width - LINE) // (LETTER - 1) - 4)]
    key = [svg.label(line, (LINE, bottom + LINE * n), "start") for n, line in enumerate(lines, 1)]
    height = bottom + LINE * (len(lines) + bool(lines))
    return svg.picture(title, [title_shapes, legend, *placed, *key], height, width)


def flowing_chart(panels: Sequence[Panel], columns: int) -> str:
    """HTML in which each panel is a picture, so that on a narrow screen they wrap, not shrink."""
    entries = {each.name: each for panel in panels for each in panel.series}.values()
    legend = (
        f"<span>{svg.picture(each.name, [_sample(each, (2, 8))], 14, 32)}{text(each.name)}</span> "
        for each in entries
    )
    width, height = SIZE
    height += max(svg.heading(each.title, width)[1] for each in panels) - 2 * LINE  # long titles
    pictures = (svg.picture(p.title, _panel(p, width, height), height, width) for p in panels)
    rows = f"display:flex;flex-wrap:wrap;max-width:{columns * width}px"
    return f'<p class="legend">{"".join(legend)}</p>\n<div style="{rows}">{"".join(pictures)}</div>'


def _legend(panels: Sequence[Panel], width: int, top: int) -> tuple[str, int]:
    """The legend, wrapped to the width, and the y at which it ends."""
    parts, x, y = [], LINE, top + 6
    for series in {each.name: each for panel in panels for each in panel.series}.values():
        lines = wrap(one_line(series.name), (width - LEFT) // LETTER) or [""]
        room = 46 + LETTER * max(map(len, lines))
        if x > LINE and x + room > width:
            x, y = LINE, y + LINE + 4
        parts.append(_sample(series, (x, y)))
        parts += [svg.label(line, (x + 33, y + LINE * n), "start") for n, line in enumerate(lines)]
        x, y = x + room, y + LINE * (len(lines) - 1)
    return "".join(parts), y + LINE // 2


def _sample(series: Series, at: Point) -> str:
    """A short stretch of a series, for the legend."""
    x, y = at
    line = svg.path([at, (x + 28, y)], series.colour, 1.7, series.dashed)
    return line + svg.mark((x + 14, y), series.colour, series.marker, hollow=series.dashed)


def _panel(panel: Panel, width: int, height: int) -> Iterator[str]:
    x_axis, y_axis = panel.axes()
    title_shapes, top = svg.heading(panel.title, width)
    right, floor = width - RIGHT, height - BOTTOM

    def place(point: Point) -> Point:
        across, up = x_axis.share(point[0]), y_axis.share(point[1])
        return LEFT + across * (right - LEFT), floor - up * (floor - top)

    yield title_shapes
    for value, label in y_axis.ticks.items():
        _, y = place((x_axis.low, value))
        rule = svg.path([(LEFT, y), (right, y)], width=0.3 if value else 1.2)
        yield rule + svg.label(label, (LEFT - 6, y), "end")
    for value, label in x_axis.ticks.items():
        x, _ = place((value, y_axis.low))
        yield svg.path([(x, floor), (x, floor + 4)], INK) + svg.label(label, (x, floor + 15))
    yield svg.path([(LEFT, top), (LEFT, floor), (right, floor)], INK)
    scale = " (log scale)" if panel.log_x else ""
    yield svg.label(panel.x_label + scale, ((LEFT + right) / 2, floor + 32))
    yield f'<g transform="rotate(-90)">{svg.label(panel.y_label, (-(top + floor) / 2, 9))}</g>'
    for each in panel.series:
        yield from (svg.path(map(place, bar), each.colour) for bar in each.bars)
        yield svg.path(map(place, each.points), each.colour, 1.7, each.dashed)
        for x, y in each.points:
            hint = f"{each.name}: {y:,.4g}"
            yield svg.mark(place((x, y)), each.colour, each.marker, 1, each.dashed, hint)
