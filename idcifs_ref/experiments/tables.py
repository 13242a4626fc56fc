"""Tables 2 and 3: the five feature sets under K-Means and EM-NB, ours beside the paper's."""

import csv
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from pathlib import Path
from statistics import fmean
from textwrap import fill
from typing import NamedTuple

from idcifs_ref.api.intervals import RUNS
from idcifs_ref.experiments.grid import Grid, mean_and_stdev, run_grid
from idcifs_ref.experiments.journal import Journal
from idcifs_ref.experiments.layout import extent, markdown, named
from idcifs_ref.experiments.parallel import OnProgress
from idcifs_ref.experiments.trials import Sample
from idcifs_ref.methods import ALGORITHMS, FEATURE_SETS, Method
from idcifs_ref.metrics import MEASURES
from idcifs_ref.output.files import csv_text
from idcifs_ref.output.text import table

TABLE_NUMBERS = {"kmeans": 2, "emnb": 3}


class Setting(NamedTuple):
    """The tables' parameters. The interactive column is a mean over "f between 100 and 300"."""

    m: int = Method.m
    f_values: tuple[int, ...] = (100, 200, 300)
    g: float = Method.g

    def methods(self, algorithm: str, features: str) -> list[Method]:
        """The methods that a column is the mean of."""
        if features == "interactive":
            return [Method(algorithm, features, self.m, f, self.g) for f in self.f_values]
        return [Method(algorithm, features, self.m)]

    def all_methods(self) -> list[Method]:
        """The methods of all ten columns."""
        return [each for key in product(ALGORITHMS, FEATURE_SETS) for each in self.methods(*key)]


AS_IN_THE_PAPER = Setting()


class Cell(NamedTuple):
    """One number of the tables. `paper` is `None` where the paper has nothing to compare with."""

    algorithm: str
    dataset: str
    measure: str
    features: str
    paper: float | None
    mean: float
    stdev: float  # between runs

    def __str__(self) -> str:
        ours = f"{self.mean:.2f} ±{self.stdev:.2f}"
        return ours if self.paper is None else f"{ours} ({self.paper:.2f})"


@cache
def paper_values() -> Mapping[tuple[str, str, str, str], float]:
    """Tables 2 and 3 as published, by algorithm, dataset, measure and feature set.

    >>> paper_values()["kmeans", "news-diff", "nmi", "interactive"]
    0.7084
    """
    lines = Path(__file__).with_name("tables-2-3.csv").read_text("utf-8").splitlines()
    return {
        (row["algorithm"], row["dataset"], row["measure"], features): float(row[features])
        for row in csv.DictReader(lines)
        for features in FEATURE_SETS
    }


@dataclass(frozen=True, repr=False)
class Tables:
    """Print it to read the tables."""

    grid: Grid
    setting: Setting = AS_IN_THE_PAPER

    def values(self, sample: Sample, algorithm: str, features: str, measure: str) -> list[float]:
        """A cell's value in each run on one sample."""
        methods = self.setting.methods(algorithm, features)
        columns = (self.grid.values(sample, method, measure) for method in methods)
        return list(map(fmean, zip(*columns, strict=True)))

    @cached_property
    def cells(self) -> list[Cell]:
        """Every cell, in the paper's order."""
        keys = product(ALGORITHMS, self.grid.datasets, MEASURES, FEATURE_SETS)
        return [self.cell(*key) for key in keys]

    def cell(self, algorithm: str, dataset: str, measure: str, features: str) -> Cell:
        """The mean and the spread over all the runs on all the dataset's samples."""
        key, samples = (algorithm, dataset, measure, features), self.grid.datasets[dataset]
        comparable = samples[0].comparable and self.setting == AS_IN_THE_PAPER
        values = [x for each in samples for x in self.values(each, algorithm, features, measure)]
        return Cell(*key, paper_values()[key] if comparable else None, *mean_and_stdev(values))

    def differences(self, measure: str) -> list[float]:
        """Ours minus the paper's, for each cell of a measure that the paper has."""
        cells = [cell for cell in self.cells if cell.measure == measure]
        return [cell.mean - cell.paper for cell in cells if cell.paper is not None]

    def to_list(self) -> list[dict[str, object]]:
        """What `idcifs reproduce tables --json` prints."""
        return [cell._asdict() for cell in self.cells]

    def to_csv(self) -> str:
        """A row for each cell."""
        return csv_text([Cell._fields, *self.cells])

    def to_markdown(self) -> str:
        """The tables as Markdown."""
        return "\n\n".join(self._paragraphs(markdown))

    def __repr__(self) -> str:
        return "\n\n".join(self._paragraphs(table))

    def _paragraphs(self, lay_out: Callable[[list[list[str]], int], str]) -> Iterator[str]:
        compared = any(cell.paper is not None for cell in self.cells)
        brackets = "; the paper's value is in brackets" if compared else ""
        yield fill(f"Mean ± standard deviation of {extent(self.grid)}{brackets}.", 100)
        for algorithm, number in TABLE_NUMBERS.items():
            yield f"{'' if compared else 'In the form of '}Table {number}: {named(algorithm)}"
            yield lay_out(self._rows(algorithm), 2)
        yield "Jaccard compares each run with the ideal-set run of the same seed."
        if compared:
            gaps = {named(measure): self.differences(measure) for measure in MEASURES}
            means = ", ".join(f"{name} {fmean(map(abs, gap)):.3f}" for name, gap in gaps.items())
            yield f"Mean absolute difference from the paper, {len(gaps['NMI'])} cells each: {means}"

    def _rows(self, algorithm: str) -> list[list[str]]:
        rows: dict[tuple[str, str], list[str]] = {}
        for cell in self.cells:
            if cell.algorithm == algorithm:
                start = [cell.dataset if cell.measure == "nmi" else "", named(cell.measure)]
                rows.setdefault((cell.dataset, cell.measure), start).append(str(cell))
        return [["dataset", "measure", *map(named, FEATURE_SETS)], *rows.values()]


def reproduce_tables(
    samples: Sequence[Sample],
    runs: int = RUNS,
    setting: Setting = AS_IN_THE_PAPER,
    *,
    executor: Executor | None = None,
    journal: Journal | None = None,
    on_progress: OnProgress | None = None,
) -> Tables:
    """Run the ten methods of Table 1 on each sample, from seeds 0 to `runs` − 1."""
    grid = run_grid(samples, setting.all_methods(), runs, executor, journal, on_progress)
    return Tables(grid, setting)
