"""Every method on every sample from every seed, and what is measured on the results."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from statistics import fmean, stdev

from idcifs_ref.api.intervals import RUNS, require_runs
from idcifs_ref.errors import InputError
from idcifs_ref.experiments.journal import Journal, Outcomes
from idcifs_ref.experiments.parallel import OnProgress, completed
from idcifs_ref.experiments.trials import Sample, Trial, run_trial
from idcifs_ref.feedback import effort_efficiency
from idcifs_ref.methods import Method
from idcifs_ref.metrics import MEASURES, jaccard

BATCH = 20  # methods in a trial: enough to share round 0, and little to lose on Ctrl-C


@dataclass(frozen=True)
class Grid:
    """The outcomes of an experiment. Run i of every method has seed i."""

    outcomes: Mapping[Sample, Outcomes] = field(repr=False)
    runs: int

    @property
    def datasets(self) -> dict[str, list[Sample]]:
        """The samples of each dataset."""
        datasets: dict[str, list[Sample]] = {}
        for sample in self.outcomes:
            datasets.setdefault(sample.name, []).append(sample)
        return datasets

    def values(self, sample: Sample, method: Method, measure: str) -> list[float]:
        """For each run: its nmi, accuracy, jaccard, rounds, shown (f_total) or efficiency."""
        return [self._value(sample, seed, method, measure) for seed in range(self.runs)]

    def _value(self, sample: Sample, seed: int, method: Method, measure: str) -> float:
        outcome = self.outcomes[sample][seed, method]
        match measure:
            case "rounds":
                return outcome.rounds
            case "shown":
                return outcome.shown
            case "efficiency":
                return effort_efficiency(outcome.accepted, outcome.shown)
            case "jaccard":  # The tables' Ideal column is all 1, so it is not against the labels.
                ideal = Method(method.algorithm, "ideal", method.m)
                return jaccard(outcome.assignments, self.outcomes[sample][seed, ideal].assignments)
        return MEASURES[measure](outcome.assignments, sample.labels)


def mean_and_stdev(values: Sequence[float]) -> tuple[float, float]:
    """The mean and the sample standard deviation, which for one value is given as 0."""
    return fmean(values), stdev(values) if len(values) > 1 else 0.0


def run_grid(
    samples: Sequence[Sample],
    methods: Iterable[Method],
    runs: int = RUNS,
    executor: Executor | None = None,
    journal: Journal | None = None,
    on_progress: OnProgress | None = None,
) -> Grid:
    """Run what the journal lacks. The result is the same whatever the executor and the order."""
    require_runs(runs)
    if not samples:
        raise InputError("there is no dataset to run on")
    methods = list(dict.fromkeys(methods))
    outcomes = {sample: dict(journal.read(sample)) if journal else {} for sample in samples}
    trials = [
        trial
        for seed in range(runs)  # outermost, so that the pace so far predicts the rest
        for sample in samples
        for trial in _missing(sample, seed, methods, outcomes[sample])
    ]
    if journal:
        journal.reused += runs * len(samples) * len(methods) - sum(len(t.methods) for t in trials)
    for i, results in completed(run_trial, trials, executor, on_progress):
        sample, seed, batch = trials[i]
        new = {(seed, method): result for method, result in zip(batch, results, strict=True)}
        outcomes[sample].update(new)
        if journal:
            journal.append(sample, new)
    return Grid(outcomes, runs)


def _missing(sample: Sample, seed: int, methods: list[Method], known: Outcomes) -> list[Trial]:
    missing = [method for method in methods if (seed, method) not in known]
    return [Trial(sample, seed, missing[i : i + BATCH]) for i in range(0, len(missing), BATCH)]
