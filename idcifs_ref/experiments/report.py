"""Figures 1-17, drawn on one self-contained page."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from idcifs_ref.experiments.figures import Figures
from idcifs_ref.experiments.layout import extent, named
from idcifs_ref.methods import ALGORITHMS, Method
from idcifs_ref.output.chart import RAMP, Panel, Series, flowing_chart
from idcifs_ref.output.page import COLOURS, page, text

# A view is what goes along x and what goes up y. The parameters m and f are on a log scale.
View = tuple[str, str]
EFFORT_VIEWS = (("f", "shown"), ("f", "efficiency"), ("f", "nmi"), ("shown", "nmi"))
ALL_VIEWS = (*EFFORT_VIEWS[:3], ("f", "accuracy"), ("shown", "nmi"), ("shown", "accuracy"))
COMPARISON_VIEWS = (("f", "nmi"), ("shown", "nmi"), ("f", "accuracy"), ("shown", "accuracy"))
X_LABELS = {"m": "m, ideal words", "f": "f, words a round", "shown": "f_total"}
MAIN_WEIGHTS = (1, 2, 5, 10)  # those of Figures 3 and 4
IMITATION = "In the style of "  # a figure whose data in the paper is not the data here
LEAST_SPAN = (0, 0.2)  # of a y axis, so that a difference no larger than the noise looks small
APPENDIX = {"news-diff": 9, "news-related": 10, "news-similar": 11, "3-Classic": 14}
STYLE = """
figure { margin: 1.5rem 0 2.5rem; }
.legend span { display: inline-block; margin-right: 1rem; overflow-wrap: anywhere; }
"""


class Figure(NamedTuple):
    """Panels, with the paper's name for them."""

    name: str
    caption: str
    panels: Sequence[Panel]
    columns: int = 4


class Line(NamedTuple):
    """A series before it has a view: methods that differ only in m or in f."""

    name: str
    dataset: str
    methods: Sequence[Method]
    colour: str
    marker: int


def feature_set_size(figures: Figures) -> Iterator[Figure]:
    """Figures 1, 2, 7 and 8: quality against the size of the ideal set."""
    datasets = figures.grid.datasets
    for i, algorithm in enumerate(ALGORITHMS):
        line = Line(named(algorithm), "", figures.sweep.by_size(algorithm), COLOURS[i], i)
        panels = [
            _panel(figures, dataset, ("m", measure), [line._replace(dataset=dataset)])
            for measure, dataset in product(("accuracy", "nmi"), datasets)
        ]
        caption = f"{named(algorithm)} on the ideal set, by its size."
        name = _name(figures, f"Figures {1 + i} and {7 + i}", datasets)
        yield Figure(name, caption, panels, min(4, max(2, len(datasets))))


def user_effort(figures: Figures) -> Iterator[Figure]:
    """Figures 3 and 4: effort, efficiency and NMI against f, for the main weights."""
    weights = [g for g in figures.sweep.g_values if g in MAIN_WEIGHTS] or figures.sweep.g_values
    for i, algorithm in enumerate(ALGORITHMS):
        panels = [
            _panel(figures, dataset, view, _by_weight(figures, dataset, algorithm, weights))
            for dataset, view in product(_main_datasets(figures), EFFORT_VIEWS)
        ]
        yield Figure(
            _news_name(figures, 3 + i), f"The user's effort with {named(algorithm)}.", panels
        )


def user_effort_in_full(figures: Figures) -> Iterator[Figure]:
    """Figures 9-14: each dataset with every weight, and with accuracy too."""
    weights = figures.sweep.g_values
    for dataset, samples in figures.grid.datasets.items():
        panels = [
            _panel(
                figures, named(algorithm), view, _by_weight(figures, dataset, algorithm, weights)
            )
            for algorithm, view in product(ALGORITHMS, ALL_VIEWS)
        ]
        name = f"Figure {APPENDIX[dataset]}" if samples[0].comparable else f"{IMITATION}Figure 9"
        yield Figure(name, f"The user's effort on {dataset}.", panels, 3)


def datasets_compared(figures: Figures) -> Iterator[Figure]:
    """Figures 5 and 15: one algorithm on several datasets."""

    def panel(algorithm: str, g: float, view: View) -> Panel:
        methods = figures.sweep.by_effort(algorithm, g)
        lines = [
            Line(dataset, dataset, methods, COLOURS[(2 + i) % len(COLOURS)], i)
            for i, dataset in enumerate(_main_datasets(figures))
        ]
        return _panel(figures, f"{named(algorithm)}, g = {g:g}", view, lines)

    main, weights = _main_weight(figures), figures.sweep.g_values
    panels = [panel(each, main, view) for each, view in product(ALGORITHMS, COMPARISON_VIEWS)]
    yield Figure(_news_name(figures, 5), "The datasets under one algorithm.", panels)
    panels = [panel(each, g, ("shown", "nmi")) for each, g in product(ALGORITHMS, weights)]
    yield _for_each_weight(_news_name(figures, 15), panels, len(weights))


def algorithms_compared(figures: Figures) -> Iterator[Figure]:
    """Figures 6, 16 and 17: both algorithms on one dataset."""

    def panel(dataset: str, g: float, view: View) -> Panel:
        lines = [
            Line(named(algorithm), dataset, figures.sweep.by_effort(algorithm, g), COLOURS[i], i)
            for i, algorithm in enumerate(ALGORITHMS)
        ]
        return _panel(figures, f"{dataset}, g = {g:g}", view, lines)

    main, weights, first = _main_weight(figures), figures.sweep.g_values, _main_datasets(figures)
    panels = [panel(each, main, view) for each, view in product(first, COMPARISON_VIEWS)]
    yield Figure(_news_name(figures, 6), "The algorithms on one dataset.", panels)
    news = _newsgroups(figures)
    others = [dataset for dataset in figures.grid.datasets if dataset not in news]
    for name, datasets in (("Figure 16", news), (_name(figures, "Figure 17", others), others)):
        if panels := [panel(each, g, ("shown", "nmi")) for each, g in product(datasets, weights)]:
            yield _for_each_weight(name, panels, len(weights))


SECTIONS = {
    "The size of the feature set": feature_set_size,
    "The user's effort": user_effort,
    "Datasets compared": datasets_compared,
    "Algorithms compared": algorithms_compared,
    "Each dataset in full": user_effort_in_full,
}


def to_html(figures: Figures) -> str:
    """What `idcifs reproduce figures` writes."""
    title = "The figures of Hu, Milios and Blustein (2010), run again"
    links = (f'<a href="#part{i}">{text(name)}</a>' for i, name in enumerate(SECTIONS, 1))
    body = [f"<h1>{title}</h1>", _introduction(figures), f"<nav>{' · '.join(links)}</nav>"]
    for i, (name, section) in enumerate(SECTIONS.items(), 1):
        body += [f'<h2 id="part{i}">{text(name)}</h2>', *map(_figure, section(figures))]
    return page(title, "\n".join(body), STYLE)


def _introduction(figures: Figures) -> str:
    datasets = figures.grid.datasets
    others = [name for name, samples in datasets.items() if not samples[0].comparable]
    return (
        f"<p>Each point is the mean of {extent(figures.grid)}. The simulated user is shown "
        "<i>f</i> words a round and <i>f_total</i> in all, and accepts the share <i>eff-eff</i> of "
        f"them (Eq.&nbsp;9). Accepted words have the weight <i>g</i>, among {Method.m} features. "
        "NMI and accuracy say how well the clusters match the labels, and 1 is a perfect match. "
        "The paper's Figures 12 and 13 are of two datasets that were never published."
        + (f" Not the paper's data: {text(', '.join(others))}." if others else "")
        + "</p>"
    )


def _figure(figure: Figure) -> str:
    chart = flowing_chart(figure.panels, figure.columns)
    caption = f"<b>{text(figure.name)}.</b> {text(figure.caption)}"
    return f"<figure><figcaption>{caption}</figcaption>\n{chart}</figure>"


def _panel(figures: Figures, title: str, view: View, lines: Iterable[Line]) -> Panel:
    def value(line: Line, method: Method, name: str) -> float:
        parameter = {"m": method.m, "f": method.f}.get(name)
        return parameter or figures.points[line.dataset, method, name].mean

    x, y = view
    series = []
    for line in lines:
        points = sorted((value(line, each, x), value(line, each, y)) for each in line.methods)
        series.append(Series(line.name, points, line.colour, line.marker))
    return Panel(title, X_LABELS[x], named(y), series, log_x=x != "shown", y_span=LEAST_SPAN)


def _by_weight(
    figures: Figures, dataset: str, algorithm: str, weights: Sequence[float]
) -> Iterator[Line]:
    for i, g in enumerate(weights):
        colour = RAMP[i * (len(RAMP) - 1) // max(1, len(weights) - 1)]
        yield Line(f"g = {g:g}", dataset, figures.sweep.by_effort(algorithm, g), colour, i)


def _for_each_weight(name: str, panels: Sequence[Panel], weights: int) -> Figure:
    """Panels that differ only in g share their y axis, so that they can be compared."""
    alike = []
    for start in range(0, len(panels), weights):
        group = panels[start : start + weights]
        ys = [y for panel in group for series in panel.series for _, y in series.points]
        alike += [replace(panel, y_span=[*LEAST_SPAN, *ys]) for panel in group]
    return Figure(name, "NMI against the total effort, at each weight.", alike, min(5, weights))


def _newsgroups(figures: Figures) -> list[str]:
    datasets = figures.grid.datasets
    return [name for name in datasets if datasets[name][0].comparable and name.startswith("news")]


def _main_datasets(figures: Figures) -> list[str]:
    """The paper's main text draws only the newsgroups. If there are none, we draw what there is."""
    return _newsgroups(figures) or list(figures.grid.datasets)


def _name(figures: Figures, name: str, drawn: Iterable[str]) -> str:
    """The paper's name for a figure, which it bears only if it draws some of the paper's data."""
    comparable = any(figures.grid.datasets[dataset][0].comparable for dataset in drawn)
    return name if comparable else IMITATION + name


def _news_name(figures: Figures, number: int) -> str:
    return _name(figures, f"Figure {number}", _newsgroups(figures))


def _main_weight(figures: Figures) -> float:
    return min(figures.sweep.g_values, key=lambda g: abs(g - Method.g))
