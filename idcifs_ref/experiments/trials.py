"""The unit of work: several methods on one sample from one seed, sharing what they can."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple

from idcifs_ref.corpus import Corpus
from idcifs_ref.feedback import ideal_features, total_shown
from idcifs_ref.kmeans import Seed
from idcifs_ref.methods import Method, Run, rounds_of, run_to_end
from idcifs_ref.trace import Assignments, Round


@dataclass(frozen=True, eq=False)
class Sample:
    """Labelled term counts. Only a sample of the paper's own datasets is `comparable` with it."""

    name: str
    corpus: Corpus = field(repr=False)
    labels: Sequence[str] = field(repr=False)
    comparable: bool = False

    @property
    def k(self) -> int:
        """K is the number of classes in all the paper's experiments (section 5.2)."""
        return len(set(self.labels))

    @cached_property
    def ideal_ranking(self) -> list[str]:
        """Every word by χ² on the labels, so that FS_ideal is the first m."""
        return ideal_features(self.corpus, self.labels, len(self.corpus.vocabulary))


class Outcome(NamedTuple):
    """What is kept of a run."""

    assignments: Assignments
    rounds: int
    stopped: str
    shown: int  # f_total
    accepted: int  # f_accepted

    @classmethod
    def of(cls, run: Run) -> "Outcome":
        """Drop the trace."""
        final, shown = run.final, total_shown(run.rounds)
        accepted = len(final.feedback.accepted)
        return cls(final.assignments, final.number, run.stopped, shown, accepted)


class Trial(NamedTuple):
    """Methods that start from the same seed, so that their results can be compared in pairs."""

    sample: Sample
    seed: int
    methods: Sequence[Method]


def run_trial(trial: Trial) -> list[Outcome]:
    """Each method's outcome.

    Every method begins with K-Means on the basic, the mean-TFIDF or the ideal features. That is
    run once, and handed to each method as its round 0.
    """
    corpus, ideal = trial.sample.corpus, trial.sample.ideal_ranking

    @cache
    def baseline(features: str, m: int) -> Round:
        seed = Seed(trial.sample.k, trial.seed)
        return next(rounds_of(Method("kmeans", features, m), corpus, seed, ideal[:m]))

    def run(method: Method) -> Outcome:
        first = method.features if method.features in ("basic", "ideal") else "mean-tfidf"
        start = baseline(first, method.m)
        return Outcome.of(run_to_end(rounds_of(method, corpus, start, ideal[: method.m])))

    return list(map(run, trial.methods))
