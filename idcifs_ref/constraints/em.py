"""EM with learned word weights: plain, as in the slides, and annealed, which is ours."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from math import fsum
from operator import itemgetter
from random import Random

from idcifs_ref.constraints.divergence import learn_weights
from idcifs_ref.constraints.links import Constraints
from idcifs_ref.constraints.placement import place_by_posteriors
from idcifs_ref.corpus import Corpus
from idcifs_ref.em_nb import Model, certain, e_step, em_nb, weighted_counts, word_probabilities
from idcifs_ref.sparse import Vector
from idcifs_ref.ties import argmax
from idcifs_ref.trace import MAX_ITERATIONS, Assignments, EMStep, Features, Round, Table, finish

# How many words each document counts as in the E step, and the iterations from one to the other
SHORTEST, LONGEST, COOLING = 3, 24, 30
TRACE = 0.005  # of the start stays in each class. Two classes that became equal would never part.
STARTS = 8

EM = Callable[[Corpus, Features, Table], Iterator[EMStep]]


def cluster_with(
    corpus: Corpus, k: int, constraints: Constraints, seed: int, em: EM, number: int = 0
) -> Round:
    """Learn λ, run EM from a random start, and move the documents that still break a constraint.

    The round's features are λ, and its posteriors are EM's own, from before those moves.
    """
    weights = learn_weights(corpus, constraints)
    start = certain(dealt(len(corpus), k, Random(seed)), k)
    soft = finish(partial(em, corpus, weights, start), number, k, weights)
    assert soft.posteriors is not None
    return replace(soft, assignments=place_by_posteriors(soft.posteriors, constraints))


def best_of_starts(corpus: Corpus, k: int, constraints: Constraints, seed: int) -> Round:
    """Annealed EM from the start at which it breaks the fewest constraints of its own accord.

    Links that are all given at once were not aimed at one clustering's mistakes, as a critic's
    are, and their weights alone seldom turn EM away from the split that it prefers.
    """
    tried: list[tuple[int, Round]] = []
    while len(tried) < STARTS and all(broken for broken, _ in tried):
        found = cluster_with(corpus, k, constraints, seed * STARTS + len(tried), annealed_em)
        tried.append((constraints.broken_by(unforced(found)), found))
    return min(tried, key=itemgetter(0))[1]


def unforced(found: Round) -> Assignments:
    """EM's own clusters, before any document was moved to meet a constraint."""
    return tuple(map(argmax, found.posteriors or ()))


def plain_em(corpus: Corpus, weights: Features, start: Table) -> Iterator[EMStep]:
    """Algorithm 2, with P(w|c) raised to λ_w · N(w, d) in the E step."""
    return em_nb(weighted_counts(corpus.counts, weights), corpus.counts, weights, start)


def annealed_em(corpus: Corpus, weights: Features, start: Table) -> Iterator[EMStep]:
    """EM in which every document is as long as every other, and at first very short.

    A hundred words make a posterior 0 or 1 at once, and plain EM stays where it started. Three
    words leave it in doubt. In that doubt the largest class would take all, so every class has
    the same prior and the same number of words.
    """
    shares = [with_total(x, 1.0) for x in weighted_counts(corpus.counts, weights)]
    k, posteriors, previous = len(start[0]), start, None
    words_each = sum(sum(counts.values()) for counts in corpus.counts) / k
    for n in range(MAX_ITERATIONS):
        columns = (_memberships(j, posteriors, start, words_each) for j in range(k))
        model = Model([(1 / k, word_probabilities(shares, weights, each)) for each in columns])
        length = SHORTEST * (LONGEST / SHORTEST) ** min(1, n / COOLING)
        posteriors = tuple(e_step(with_total(x, length), model) for x in shares)
        assignments = tuple(map(argmax, posteriors))
        yield EMStep(model.priors, model.word_probabilities, posteriors, assignments)
        if n >= COOLING and assignments == previous:
            return
        previous = assignments


def _memberships(j: int, posteriors: Table, start: Table, total: float) -> list[float]:
    """Class j's posteriors and a trace of its start, adding up to `total`."""
    column = [now[j] + TRACE * first[j] for now, first in zip(posteriors, start, strict=True)]
    factor = total / fsum(column)
    return [membership * factor for membership in column]


def with_total(x: Vector, total: float) -> Vector:
    """The same proportions, adding up to `total`."""
    factor = total / fsum(x.values()) if x else 0.0
    return {word: value * factor for word, value in x.items()}


def dealt(n: int, k: int, random: Random) -> Assignments:
    """N documents, shuffled and dealt into K clusters like cards."""
    return tuple(random.sample([i % k for i in range(n)], n))


def without_lone_words(corpus: Corpus) -> Corpus:
    """Drop the words that only one document has, unless they are all that it has.

    Such a word likens its document to no other, and only ties it to the cluster it starts in.

    >>> without_lone_words(Corpus([{"wing": 1, "tea": 2}, {"wing": 3}, {"road": 1}])).counts
    [{'wing': 1}, {'wing': 3}, {'road': 1}]
    """
    frequency = corpus.document_frequency
    return Corpus(
        [
            {word: n for word, n in counts.items() if frequency[word] > 1} or counts
            for counts in corpus.counts
        ]
    )
