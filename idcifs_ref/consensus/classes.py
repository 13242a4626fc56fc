"""Naive Bayes classes that a document can be taken out of, and the counts that they are made of."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import dist, exp2, fsum, hypot, log2, sqrt
from operator import sub

from idcifs_ref.corpus import Corpus
from idcifs_ref.sparse import Vector, length, reweighted, weighted_sum
from idcifs_ref.trace import Features, FittedModel, Table

SIZE = 1.6  # If documents have n different words on average, they count as SIZE · √n words.
SMOOTHING = 0.2  # Eq. 3's added counts, as a share of the average class's real ones
TOPIC_SHARE = 0.5  # of a word's count in the whole corpus is added to the topic that it is given to
PRIOR_POWER = 0.5  # At Eq. 2's full strength, a large class swallows any that is only a bit unlike.

Topics = Sequence[Sequence[str]]  # the words that the user gave to cluster 0, to cluster 1, ...


def scaled(counts: Vector, weights: Vector, to_length: float) -> Vector:
    """Weighted counts at one length, so that no long or repetitive document rules a class.

    >>> scaled({"wing": 2, "road": 3, "tea": 1}, {"wing": 2, "road": 1}, 10)
    {'wing': 8.0, 'road': 6.0}
    """
    x = reweighted(counts, weights)
    factor = to_length / length(x) if x else 0.0
    return {word: value * factor for word, value in x.items()}


@dataclass(frozen=True)
class ScaledModel(FittedModel):
    """Classes for Eq. 4, which is to be given `scaled(counts, weights, length)` as the counts."""

    weights: Vector = field(default_factory=dict)
    length: float = 1.0


class ScaledCorpus:
    """The documents as leave-one-out EM counts them.

    A word's weight is √g, because it counts in both steps of EM and not only in Eq. 10. That is
    multiplied by the share of its documents that are left when one is taken out, so a word that
    only one document has is dropped. A word that the user gave weight to is spared this.
    """

    def __init__(self, corpus: Corpus, features: Features) -> None:
        self.unscaled, self.features, df = corpus, features, corpus.document_frequency
        self.weights = {
            word: sqrt(g) if g > 1 else (df[word] - 1) / df[word]
            for word, g in features.items()
            if g > 1 or df[word] > 1
        }
        units = [scaled(counts, self.weights, 1.0) for counts in corpus.counts]
        size = SIZE * sqrt(sum(map(len, units)) / len(units))
        self.length = size * len(units) / (fsum(fsum(x.values()) for x in units) or 1.0)
        self.vectors = [{word: value * self.length for word, value in x.items()} for x in units]
        self.word_totals = weighted_sum(self.vectors, [1.0] * len(units))


class Classes:
    """The counts of Eq. 2 and 3 for K classes, kept up to date as documents leave and join.

    Each word has a row of K counts, and a row of their logarithms.
    """

    def __init__(self, corpus: ScaledCorpus, start: Table, topics: Topics = ()) -> None:
        self.corpus, self.k = corpus, len(start[0])
        self.memberships = [in_tenths(row) for row in start]
        added = SMOOTHING * fsum(corpus.word_totals.values()) / self.k / max(1, len(corpus.weights))
        self.counts = {word: array("d", [added] * self.k) for word in corpus.weights}
        for j, words in enumerate(topics):
            for word in words:
                self.counts[word][j] += TOPIC_SHARE * corpus.word_totals[word]
        self.sizes = []  # in documents. One is added here too, so that no prior is 0.
        for j, column in enumerate(zip(*self.memberships, strict=True)):
            self.sizes.append(1 + fsum(column))
            for word, value in weighted_sum(corpus.vectors, column).items():
                self.counts[word][j] += value
        self.totals = list(map(fsum, zip([0.0] * self.k, *self.counts.values(), strict=True)))
        logs = {word: array("d", map(log2, row)) for word, row in self.counts.items()}
        # Each document has the rows of its own words at hand. They are shared, not copied.
        self._count_rows = [list(map(self.counts.__getitem__, x)) for x in corpus.vectors]
        self._log_rows = [list(map(logs.__getitem__, x)) for x in corpus.vectors]

    def log_likelihoods(self, i: int) -> list[float]:
        """log₂ P(document i | class j without document i), for each j."""
        x, rows, found = tuple(self.corpus.vectors[i].values()), self._count_rows[i], []
        if not x:
            return [0.0] * self.k
        size = fsum(x)
        for j, logs in enumerate(zip(*self._log_rows[i], strict=True)):
            if own := self.memberships[i][j]:
                logs = tuple([log2(row[j] - own * n) for row, n in zip(rows, x, strict=True)])
            found.append(dot(x, logs) - size * log2(self.totals[j] - own * size))
        return found

    def log_priors(self, left_out: Sequence[float]) -> list[float]:
        """log₂ P(class j) for each j, but for a constant, without a document's memberships."""
        pairs = zip(self.sizes, left_out, strict=True)
        return [PRIOR_POWER * log2(size - own) for size, own in pairs]

    def move(self, i: int, memberships: Sequence[float]) -> None:
        """Give document i these memberships in place of its old ones."""
        x = self.corpus.vectors[i].values()
        old, self.memberships[i] = self.memberships[i], in_tenths(memberships)
        for j, change in enumerate(map(sub, self.memberships[i], old)):
            if change:
                for row, logs, n in zip(self._count_rows[i], self._log_rows[i], x, strict=True):
                    row[j] = count = row[j] + change * n
                    logs[j] = log2(count)
                self.totals[j] += change * fsum(x)
                self.sizes[j] += change

    def model(self) -> ScaledModel:
        """Eq. 3 and 2 with every document in, which is what a new document is judged by."""
        profiles = tuple(
            {word: row[j] / total for word, row in self.counts.items()}
            for j, total in enumerate(self.totals)
        )
        priors = shares(self.log_priors([0.0] * self.k))
        return ScaledModel(profiles, priors, self.corpus.weights, self.corpus.length)


def dot(x: Sequence[float], y: Sequence[float]) -> float:
    """Σ x·y by the law of cosines, which in Python is four times as fast as multiplying them.

    >>> round(dot((1, 2), (3, 4)), 9)
    11.0
    """
    return (hypot(*x) ** 2 + hypot(*y) ** 2 - dist(x, y) ** 2) / 2


def in_tenths(memberships: Sequence[float]) -> list[float]:
    """Rounded, a document is in only a few classes, and most passes need not update those.

    >>> in_tenths([0.86, 0.1, 0.04])
    [0.9, 0.1, 0.0]
    """
    return [round(10 * p) / 10 for p in memberships]


def log_of_sum(logs: Sequence[float]) -> float:
    """log₂ Σ 2^x, for powers too small for a float.

    >>> log_of_sum([-2000.0, -2000.0])
    -1999.0
    """
    largest = max(logs)
    return largest + log2(fsum([exp2(value - largest) for value in logs]))


def shares(logs: Sequence[float]) -> tuple[float, ...]:
    """Numbers given by their log₂, each divided by their sum."""
    total = log_of_sum(logs)
    return tuple([exp2(value - total) for value in logs])
