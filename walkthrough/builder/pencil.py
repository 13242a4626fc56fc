"""The recorded runs on the pencil corpus, from which every table and the stepper are drawn."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from idcifs_ref import Result, cluster, read_corpus
from idcifs_ref.corpora.named import sample_path
from idcifs_ref.em_nb import resume_em_nb
from idcifs_ref.sparse import Vector
from idcifs_ref.tfidf import document_vectors
from idcifs_ref.trace import EMStep, KMeansStep, Round, Step, Table, finish

PENCIL = read_corpus(sample_path("pencil"))
CORPUS = PENCIL.corpus
K, M, F, G = 2, 4, 2, 2
START = ("d1", "d5")


@cache
def result(algorithm: str, features: str) -> Result:
    """A cell of Table 1, with the chapters' parameters."""
    sizes: dict[str, Any] = {"basic": {}, "interactive": {"m": M, "f": F, "g": G}}
    options = sizes.get(features, {"m": M})
    return cluster(
        PENCIL, K, algorithm=algorithm, features=features, start_documents=START, **options
    )


def _em_from(start: Round) -> tuple[Round, ...]:
    return start, finish(resume_em_nb(CORPUS, start.features, start), 1, K, start.features)


_FIRST = result("kmeans", "mean-tfidf").run.final
RUNS = {
    "dcifs": result("kmeans", "iterative").run.rounds,
    "dcifs-em": result("emnb", "iterative").run.rounds,
    "idcifs": result("kmeans", "interactive").run.rounds,
    "idcifs-em": result("emnb", "interactive").run.rounds,
    "em": _em_from(_FIRST),
    "em-guess": _em_from(replace(_FIRST, assignments=tuple(i % K for i in range(len(PENCIL))))),
}


@dataclass(frozen=True)
class Moment:
    """A place in a recorded run: after so many iterations of a round. 0 is the round's start."""

    run: str = "dcifs"
    round: int = 0
    iteration: int = 0

    @property
    def outcome(self) -> Round:
        """The round, once it is over."""
        return RUNS[self.run][self.round]

    @property
    def previous(self) -> "Moment":
        """The round before."""
        return Moment(self.run, self.round - 1)

    @property
    def iterations(self) -> list["Moment"]:
        """The round's iterations, from the first."""
        return [replace(self, iteration=n + 1) for n in range(self.outcome.iterations)]

    @property
    def vectors(self) -> list[Vector]:
        """The documents on this round's features."""
        return document_vectors(CORPUS, self.outcome.features)

    @property
    def step(self) -> Step:
        """What the underlying algorithm yielded or, at a round's start, is about to."""
        return self.outcome.steps[max(0, self.iteration - 1)]

    @property
    def centroids(self) -> tuple[Vector, ...]:
        """Where K-Means' centroids are."""
        step = self.step
        assert isinstance(step, KMeansStep)
        return step.centroids if self.iteration else tuple(step.before)

    @property
    def posteriors(self) -> Table:
        """What EM-NB believes."""
        step = self.step
        assert isinstance(step, EMStep)
        return step.posteriors if self.iteration else tuple(map(tuple, step.before))
