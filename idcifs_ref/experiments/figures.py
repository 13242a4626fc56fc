"""The numbers behind Figures 1-17: the ideal set at each size m, and IDCIFS at each f and g."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

from idcifs_ref.api.intervals import RUNS
from idcifs_ref.experiments.grid import Grid, mean_and_stdev, run_grid
from idcifs_ref.experiments.journal import Journal
from idcifs_ref.experiments.parallel import OnProgress
from idcifs_ref.experiments.trials import Sample
from idcifs_ref.methods import ALGORITHMS, Method
from idcifs_ref.output.files import csv_text

MEASURES = {"ideal": ("nmi", "accuracy"), "interactive": ("nmi", "accuracy", "shown", "efficiency")}


class Sweep(NamedTuple):
    """The values that the figures try, and how often."""

    m_values: tuple[int, ...]
    f_values: tuple[int, ...]
    g_values: tuple[float, ...]
    runs: int

    def by_size(self, algorithm: str) -> list[Method]:
        """Section 5.3.2: the ideal set at each size."""
        return [Method(algorithm, "ideal", m) for m in self.m_values]

    def by_effort(self, algorithm: str, g: float) -> list[Method]:
        """Section 5.3.3: IDCIFS at each f, for one weight."""
        return [Method(algorithm, "interactive", f=f, g=g) for f in self.f_values]

    def methods(self) -> list[Method]:
        """Every method that some figure shows."""
        sizes = [self.by_size(algorithm) for algorithm in ALGORITHMS]
        efforts = [self.by_effort(*key) for key in product(ALGORITHMS, self.g_values)]
        return [method for line in sizes + efforts for method in line]


QUICK = Sweep(
    m_values=(25, 50, 100, 200, 400, 600, 1000, 2000),
    f_values=(5, 20, 50, 100, 200, 300),
    g_values=(1, 2, 5, 10),
    runs=3,
)
FULL = Sweep(
    m_values=(25, 50, 100, 150, 200, 300, 400, 500, 600, 800, 1000, 1500, 2000),
    f_values=(2, 5, 10, 20, 35, 50, 75, 100, 150, 200, 250, 300),
    g_values=tuple(range(1, 11)),
    runs=RUNS,
)


class Point(NamedTuple):
    """One measure of one method. Only an interactive method has an f and a g."""

    dataset: str
    algorithm: str
    features: str
    m: int
    f: int | None
    g: float | None
    measure: str
    mean: float
    stdev: float  # between runs


@dataclass(frozen=True)
class Figures:
    """A finished sweep. `report.to_html` draws it."""

    grid: Grid
    sweep: Sweep

    def point(self, dataset: str, method: Method, measure: str) -> Point:
        """The mean and the spread over all the runs on all the dataset's samples."""
        samples = self.grid.datasets[dataset]
        values = [x for sample in samples for x in self.grid.values(sample, method, measure)]
        f, g = (method.f, method.g) if method.features == "interactive" else (None, None)
        parameters = str(method.algorithm), method.features, method.m, f, g
        return Point(dataset, *parameters, measure, *mean_and_stdev(values))

    @cached_property
    def points(self) -> dict[tuple[str, Method, str], Point]:
        """Every point, by dataset, method and measure."""
        return {
            (dataset, method, measure): self.point(dataset, method, measure)
            for dataset, method in product(self.grid.datasets, self.sweep.methods())
            for measure in MEASURES[method.features]
        }

    def to_list(self) -> list[dict[str, object]]:
        """What `idcifs reproduce figures --json` prints."""
        return [point._asdict() for point in self.points.values()]

    def to_csv(self) -> str:
        """A row for each point."""
        return csv_text([Point._fields, *self.points.values()])


def reproduce_figures(
    samples: Sequence[Sample],
    runs: int | None = None,
    sweep: Sweep = QUICK,
    *,
    executor: Executor | None = None,
    journal: Journal | None = None,
    on_progress: OnProgress | None = None,
) -> Figures:
    """Run a sweep on each sample, as often as the sweep says unless `runs` is given."""
    runs = sweep.runs if runs is None else runs
    return Figures(run_grid(samples, sweep.methods(), runs, executor, journal, on_progress), sweep)
