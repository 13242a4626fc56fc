"""Charts of the measurements in results/, which take too long to repeat in a build."""

import csv
import json
import re

from idcifs_ref.experiments.constraints_report import accuracy_chart
from idcifs_ref.experiments.layout import named
from idcifs_ref.methods import FEATURE_SETS
from idcifs_ref.output.chart import Panel, Series, line_chart
from idcifs_ref.output.svg import WIDTH, colour_of
from walkthrough.builder.source import ROOT

RESULTS = ROOT / "walkthrough" / "results"
AXES = {
    "f": "f, words shown in a round",
    "shown": "words shown in all",
    "nmi": "NMI",
}
CELL = re.compile(r"(\d\.\d+) ±\S+ \((\d\.\d+)\)")  # our mean, its spread, and the paper's


def effort_curve(title: str, x: str, y: str) -> str:
    """IDCIFS over K-Means on news-diff, with a point for each f, and a line for each of two g."""
    points: dict[tuple[float, str], dict[str, float]] = {}
    for row in csv.DictReader((RESULTS / "news-diff.csv").read_text("utf-8").splitlines()):
        if (row["algorithm"], row["features"]) == ("kmeans", "interactive"):
            point = points.setdefault((float(row["g"]), row["f"]), {"f": float(row["f"])})
            point[row["measure"]] = float(row["mean"])
    series = []
    for n, weight in enumerate((1, 5)):
        line = [(point[x], point[y]) for (g, _), point in points.items() if g == weight]
        series.append(Series(f"g = {weight}", line, colour_of(n), n))
    panel = Panel("", AXES[x], AXES[y], series, y_span=(0, 1))
    return line_chart(title, [panel], size=(WIDTH, 220))


def constraints_chart() -> str:
    """What `idcifs reproduce constraints --chart` draws for the BBC articles."""
    found = json.loads((RESULTS / "bbc-constraints.json").read_text("utf-8"))
    curves = {each["user"]: each["accuracy"] for each in found["users"]}
    return accuracy_chart(curves, found["runs"], found["documents"])


def tables_chart() -> str:
    """The NMI rows of the first two tables in tables.md: ours and the paper's."""
    block = (RESULTS / "tables.md").read_text("utf-8").partition("<!-- measured smart_list")[2]
    tables = re.split(r"Table \d: (.+)", block.partition("<!-- /measured")[0])[1:]
    series: dict[str, list[Series]] = {}
    for n, (algorithm, table) in enumerate(zip(tables[::2], tables[1::2], strict=True)):
        for dataset, cells in re.findall(r"\| (\S+) \| NMI \|(.+)", table):
            ours, papers = (
                list(enumerate(map(float, each))) for each in zip(*CELL.findall(cells), strict=True)
            )
            series.setdefault(dataset, []).extend(
                [
                    Series(f"{algorithm}, ours", ours, colour_of(n), n),
                    Series(f"{algorithm}, the paper's", papers, colour_of(n), n, dashed=True),
                ]
            )
    names = list(map(named, FEATURE_SETS))
    panels = [
        Panel(dataset, "feature set", "NMI", lines, categories=names, y_span=(0, 1))
        for dataset, lines in series.items()
    ]
    return line_chart("NMI in Tables 2 and 3, ours and the paper's", panels, 2, (430, 250))


def variants_chart() -> str:
    """The table of gains in chapter 15."""
    chapter = (RESULTS.parent / "15-your-own-variant.md").read_text("utf-8")
    table = re.findall(r"^\| (.+) \|$", chapter.partition("## What we found")[2], re.MULTILINE)
    (datasets, *variants) = zip(*(row.split(" | ") for row in table), strict=True)
    series = []
    for n, (name, *cells) in enumerate(variants):
        means, margins = zip(*(map(float, cell.split(" ±")) for cell in cells), strict=True)
        points = [(x + (n - 1) / 5, mean) for x, mean in enumerate(means)]
        pairs = zip(points, margins, strict=True)
        series += [Series(name, [at], colour_of(n), n, margins=[margin]) for at, margin in pairs]
    panel = Panel("", "dataset", "gain in NMI", series, categories=datasets[1:], y_span=[0])
    return line_chart("Three variants, with 95% intervals", [panel], size=(460, 240))
