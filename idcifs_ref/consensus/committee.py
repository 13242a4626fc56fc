"""The consensus: a first clustering made from what many short runs of leave-one-out EM agree on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, islice
from math import fsum, inf, log
from operator import mul
from random import Random

from idcifs_ref.consensus.classes import PRIOR_POWER, ScaledCorpus, Topics
from idcifs_ref.consensus.em import SOFTNESS, Pass, leave_one_out_em
from idcifs_ref.constraints.divergence import learn_weights
from idcifs_ref.constraints.em import dealt
from idcifs_ref.constraints.links import NO_CONSTRAINTS, Constraints
from idcifs_ref.em_nb import certain
from idcifs_ref.kmeans import cluster_means, kmeans
from idcifs_ref.sparse import Vector
from idcifs_ref.ties import argmax
from idcifs_ref.trace import KMeansStep, Table

SPARE = (0, 1, 2)  # The runs have K clusters and so many more.
RUNS = 3  # for each number of clusters
PASSES = 6  # at most, in each run
MARGIN = 0.95  # Spare clusters are worth it only if they cut the doubt to this share.
TOLERATED = 0.25  # If the runs break more of the constraints, the user wants another clustering,
GUIDED = 6  # and at most so many more runs look for it.


@dataclass(frozen=True)
class Committee:
    """Short runs from random starts, some of them with clusters to spare."""

    corpus: ScaledCorpus
    k: int
    random: Random
    topics: Topics = ()
    constraints: Constraints = NO_CONSTRAINTS

    def decide(self) -> Table:
        """Make one clustering from the runs of each size, merge it down to K, and take the best."""
        if self.k == 1 or not self.unnamed(self.k):
            return self.deal(self.k)  # Nothing is left to chance.
        starts = [self.agreed(self.k)]
        for spare in SPARE[1:]:
            larger = self.run(self.agreed(self.k + spare), exploring=True)
            starts.append(merged(larger.posteriors, self.k, self.named))
        found = [self.run(start, exploring=False) for start in starts]
        best = min(found, key=lambda run: doubt(run) * (MARGIN if run is found[0] else 1))
        for _ in range(GUIDED):
            if self.broken(best) > TOLERATED * len(self.constraints):
                best = min(best, *found, self.guided(), key=self.broken)
        return self.numbered(best)

    def run(self, start: Table, *, exploring: bool) -> Pass:
        """The end of a short run. It is not told the constraints, so that they can judge it."""
        passes = leave_one_out_em(self.corpus, start, self.topics, exploring=exploring)
        *_, last = islice(passes, PASSES)
        return last

    def broken(self, run: Pass) -> int:
        """How many of the constraints a run goes against."""
        return self.constraints.broken_by(run.assignments)

    def guided(self) -> Pass:
        """A run that sets out with the constraints, and the word weights λ that they teach."""
        corpus, start = self.corpus.unscaled, self.deal(self.k)
        learned = learn_weights(corpus, self.constraints)
        features = {word: g * learned[word] ** 2 for word, g in self.corpus.features.items()}
        weighted = ScaledCorpus(corpus, features)
        passes = leave_one_out_em(weighted, start, self.topics, self.constraints, exploring=True)
        *_, last = islice(passes, PASSES)
        return self.run(last.posteriors, exploring=False)

    @cached_property
    def runs(self) -> Sequence[Pass]:
        """RUNS runs with each number of clusters."""
        sizes = [self.k + spare for spare in SPARE for _ in range(RUNS)]
        return [self.run(self.deal(k), exploring=True) for k in sizes]

    @cached_property
    def votes(self) -> Sequence[Vector]:
        """For each document, its posterior in each cluster of each run that it is likely in."""
        return [
            {f"{r}.{j}": p for r, row in enumerate(rows) for j, p in enumerate(row) if p > 0.05}
            for rows in zip(*(run.posteriors for run in self.runs), strict=True)
        ]

    def agreed(self, k: int) -> Table:
        """Algorithm 1 on the votes, from each run with k clusters: the best by Eq. 1."""
        starts = [run.assignments for run in self.runs if len(run.priors) == k]
        ends: list[KMeansStep] = []
        for start in starts:
            *_, last = islice(kmeans(self.votes, cluster_means(self.votes, start, k)), PASSES)
            ends.append(last)
        return certain(min(ends, key=lambda end: fsum(map(min, end.distances))).assignments, k)

    def numbered(self, found: Pass) -> Table:
        """Its posteriors, with the unnamed clusters in the order of their first documents."""
        seen = (
            j for j in dict.fromkeys([*found.assignments, *range(self.k)]) if j not in self.named
        )
        order = [j if j in self.named else next(seen) for j in range(self.k)]
        return tuple(tuple([row[j] for j in order]) for row in found.posteriors)

    @cached_property
    def named(self) -> Sequence[int]:
        """The clusters that the user gave words to."""
        return [j for j, words in enumerate(self.topics) if words]

    def unnamed(self, k: int) -> Sequence[int]:
        """The others."""
        return [j for j in range(k) if j not in self.named]

    def deal(self, k: int) -> Table:
        """A start. A document is shared among the topics whose words it has, or else is dealt.

        It is dealt at random to a cluster that has no words. If there is none, it starts nowhere.
        """
        vectors, unnamed, rows = self.corpus.vectors, self.unnamed(k), []
        for x, card in zip(
            vectors, dealt(len(vectors), len(unnamed) or 1, self.random), strict=True
        ):
            row = [0.0] * k
            for j in self.named:
                row[j] = fsum(x.get(word, 0.0) for word in self.topics[j])
            if unnamed and not any(row):
                row[unnamed[card]] = 1.0
            total = fsum(row) or 1.0
            rows.append(tuple([value / total for value in row]))
        return tuple(rows)


def merged(posteriors: Table, k: int, named: Sequence[int] = ()) -> Table:
    """Join the two clusters that share the most documents, until K are left. Topics stay apart.

    >>> merged(((1.0, 0.0, 0.0), (0.0, 0.5, 0.5)), 2)
    ((1.0, 0.0), (0.0, 1.0))
    """
    columns = list(zip(*posteriors, strict=True))
    while len(columns) > k:
        pairs = [(a, b) for a, b in combinations(range(len(columns)), 2) if b not in named]
        a, b = pairs[argmax([fsum(map(mul, columns[a], columns[b])) for a, b in pairs])]
        columns[a] = tuple(map(fsum, zip(columns[a], columns[b], strict=True)))
        columns[b] = columns[-1]  # The last cluster is a spare one, so no topic is renumbered.
        columns.pop()
    return tuple(zip(*columns, strict=True))


def doubt(found: Pass) -> float:
    """How unsure a document's words leave its cluster, over how unsure it is without them.

    The likelihood prefers halving a large class to finding a small one. But the halves blend
    into each other, and the small class stands apart. Both entropies fall as classes shrink.
    """
    sizes = [prior ** (1 / PRIOR_POWER) for prior in found.priors]
    if len(set(map(argmax, found.posteriors))) < len(sizes):
        return inf
    by_words = (
        entropy([(p / prior) ** SOFTNESS for p, prior in zip(row, found.priors, strict=True)])
        for row in found.posteriors
    )
    return fsum(by_words) / len(found.posteriors) / entropy(sizes)


def entropy(weights: Iterable[float]) -> float:
    """−Σ p ln p, where each p is a weight's share of them all."""
    positive = [weight for weight in weights if weight]
    total = fsum(positive)
    return -fsum([weight / total * log(weight / total) for weight in positive])
