"""What all the measurements share: the data, the workers, and the way an interval is printed."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from statistics import fmean

from idcifs_ref.api.intervals import Interval, interval
from idcifs_ref.cli.console import show_progress
from idcifs_ref.corpora.named import DATASETS
from idcifs_ref.experiments.grid import Grid, run_grid
from idcifs_ref.experiments.journal import Journal
from idcifs_ref.experiments.samples import load_samples
from idcifs_ref.experiments.tables import AS_IN_THE_PAPER, Setting, Tables
from idcifs_ref.experiments.trials import Sample
from idcifs_ref.methods import Method

SAMPLES = 8  # of each dataset, for every interval
TABLE_RUNS, SWEEP_RUNS = 6, 3  # on each of them: of the tables' methods, and of the others


@dataclass(frozen=True)
class Study:
    """`stop_words` is the SMART list."""

    stop_words: Sequence[str]
    executor: Executor | None
    journal: Journal

    def samples(self, count: int = SAMPLES, datasets: Iterable[str] = DATASETS) -> list[Sample]:
        """The samples with seeds 0 to `count` − 1."""
        return load_samples(datasets, range(count), stop_words=self.stop_words)

    def grid(self, samples: Sequence[Sample], methods: Iterable[Method], runs: int) -> Grid:
        """Run what has not been run before."""
        with show_progress("Running") as progress:
            return run_grid(samples, methods, runs, self.executor, self.journal, progress)

    def tables(
        self, samples: Sequence[Sample], runs: int, setting: Setting = AS_IN_THE_PAPER
    ) -> Tables:
        """Tables 2 and 3."""
        return Tables(self.grid(samples, setting.all_methods(), runs), setting)


def paired(after: Iterable[Sequence[float]], before: Iterable[Sequence[float]]) -> Interval:
    """The mean difference, given each sample's runs.

    Runs on one sample are not independent, so the interval is over the samples' means.
    """
    return interval([fmean(a) - fmean(b) for a, b in zip(after, before, strict=True)])


def shown(difference: Interval, decimals: int = 2) -> str:
    """A difference with its margin, and a mark if the interval leaves out 0."""
    return difference.as_difference(decimals)
