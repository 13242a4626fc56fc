"""One run of the consensus: EM-NB in which no document is evidence for itself. This is ours.

On a few hundred documents, Algorithm 2 recognises each document by the counts that it gave to its
own class, and so keeps it there. Here a document is taken out of the classes before it is judged.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp2, fsum, log2

from idcifs_ref.corpus import Corpus
from idcifs_ref.em_nb import certain
from idcifs_ref.sparse import Vector, weighted_sum
from idcifs_ref.tfidf import unit_vector
from idcifs_ref.ties import argmax
from idcifs_ref.trace import Assignments, Features, Table

WORDS = 10  # The average document counts as so many words, which keeps the posteriors soft.
SMOOTHING = 0.2  # Eq. 3's added counts, as a share of the average class's real ones


@dataclass(frozen=True)
class Fit:
    """Where a run ended."""

    posteriors: Table
    assignments: Assignments
    likelihood: float  # log₂ of the probability of each document given the others, added up
    passes: int


def balanced_counts(corpus: Corpus, features: Features) -> list[Vector]:
    """Weighted counts, scaled to length 1 so that no long or repetitive document rules a class."""
    vectors = [unit_vector(counts, features) for counts in corpus.counts]
    factor = WORDS * len(vectors) / fsum(fsum(x.values()) for x in vectors)
    return [{word: value * factor for word, value in x.items()} for x in vectors]


class ClassCounts:
    """The two halves of Eq. 3 for one class, kept up to date as documents leave and join."""

    def __init__(self, vectors: Sequence[Vector], memberships: Sequence[float], added: Vector):
        self.counts = dict(weighted_sum([added, *vectors], [1.0, *memberships]))
        self.total = fsum(self.counts.values())

    def log_likelihood(self, x: Vector, size: float, membership: float) -> float:
        """log₂ P(x | the class without x), where x is in it with this membership."""
        counts = self.counts
        terms = [value * log2(counts[word] - membership * value) for word, value in x.items()]
        return fsum(terms) - size * log2(self.total - membership * size)

    def add(self, x: Vector, size: float, membership: float) -> None:
        """Add this much of x, which may be less than nothing."""
        counts = self.counts
        for word, value in x.items():
            counts[word] += membership * value
        self.total += membership * size


def leave_one_out_em(
    vectors: Sequence[Vector], features: Features, start: Assignments, k: int, cap: int
) -> Fit:
    """Judge each document by all the others, and update the classes before the next is judged.

    It stops after a pass over the documents that moves none, or after `cap` passes.
    """
    posteriors, sizes = list(certain(start, k)), [fsum(x.values()) for x in vectors]
    added = dict.fromkeys(features, SMOOTHING * fsum(sizes) / k / len(features))
    classes = [ClassCounts(vectors, column, added) for column in zip(*posteriors, strict=True)]
    previous, assignments, passes = None, start, 0
    evidence = [0.0] * len(vectors)
    while assignments != previous and passes < cap:
        passes += 1
        for i, (x, size, old) in enumerate(zip(vectors, sizes, posteriors, strict=True)):
            scores = [c.log_likelihood(x, size, p) for c, p in zip(classes, old, strict=True)]
            evidence[i] = log_of_sum(scores)
            posteriors[i] = tuple([exp2(score - evidence[i]) for score in scores])
            for c, before, after in zip(classes, old, posteriors[i], strict=True):
                c.add(x, size, after - before)
        previous, assignments = assignments, tuple(map(argmax, posteriors))
    return Fit(tuple(posteriors), assignments, fsum(evidence), passes)


def log_of_sum(logs: Sequence[float]) -> float:
    """log₂ Σ 2^x, for powers too small for a float.

    >>> log_of_sum([-2000.0, -2000.0])
    -1999.0
    """
    largest = max(logs)
    return largest + log2(fsum([exp2(value - largest) for value in logs]))
