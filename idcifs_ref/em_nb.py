"""EM-NB (section 3.1.2): Algorithm 2, multinomial naive Bayes trained on its own guesses.

`posteriors[i][j]` is the paper's P(c_j|d_i), and one column of it is a class's `memberships`.
`vocabulary` is V, the selected features.
"""

from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from math import exp, fsum, inf, log
from operator import add

from idcifs_ref.corpus import Corpus
from idcifs_ref.sparse import Stack, Vector, reweighted, weighted_sum
from idcifs_ref.ties import argmax
from idcifs_ref.trace import MAX_ITERATIONS, EMStep, Features, Round, Table, unweighted


def em_nb(
    e_counts: Sequence[Vector],
    m_counts: Sequence[Vector],
    vocabulary: Collection[str],
    initial: Sequence[Sequence[float]],
) -> Iterator[EMStep]:
    """Algorithm 2: fit each class to its documents (M), classify them again (E), and repeat.

    `initial` is P_initial(c_j|d_i). Each step has its own copy of the counts N(w, d_i), on the
    words of V only. In section 3.1.2 the two are the same; Eq. 10 scales the M step's.
    """
    # fmt: off
    posteriors = list(map(tuple, initial))
    previous = list(map(argmax, posteriors))
    for _ in range(MAX_ITERATIONS):                                     # Alg. 2, line 1
        classes = []
        for memberships in zip(*posteriors, strict=True):               # Alg. 2, line 2
            classes.append(m_step(m_counts, vocabulary, memberships))   # Alg. 2, line 3
        model, before = Model(classes), posteriors
        posteriors, assignments = [], []
        for counts in e_counts:                                         # Alg. 2, line 5
            posteriors.append(e_step(counts, model))                    # Alg. 2, lines 6-7
            assignments.append(argmax(posteriors[-1]))                  # Alg. 2, line 9
        yield EMStep(
            model.priors, model.word_probabilities, tuple(posteriors), tuple(assignments), before
        )
        if assignments == previous:                                     # Alg. 2, line 11
            return
        previous = assignments
    # fmt: on


def prior(memberships: Sequence[float]) -> float:
    """Eq. 2: P(c_j), the class's share of the documents."""
    return fsum(memberships) / len(memberships)


def word_probabilities(
    counts: Sequence[Vector], vocabulary: Collection[str], memberships: Sequence[float]
) -> Vector:
    """Eq. 3: P(w_t|c_j), each word's share of the class's words after adding 1 to every count.

    >>> word_probabilities([{"wing": 2}, {"road": 9}], ["wing", "road"], [1.0, 0.0])
    {'wing': 0.75, 'road': 0.25}
    """
    expected = weighted_sum(counts, memberships)
    total = len(vocabulary) + fsum(expected.values())
    return {word: (1 + expected.get(word, 0.0)) / total for word in vocabulary}


def m_step(
    counts: Sequence[Vector], vocabulary: Collection[str], memberships: Sequence[float]
) -> tuple[float, Vector]:
    """The M step for one class: its prior and its word probabilities."""
    return prior(memberships), word_probabilities(counts, vocabulary, memberships)


class Model:
    """What the M steps found for the K classes, and its logarithms."""

    def __init__(self, classes: Sequence[tuple[float, Vector]]) -> None:
        self.priors = tuple(share for share, _ in classes)
        self.word_probabilities = tuple(words for _, words in classes)
        self._log_priors = [log(p) if p else -inf for p in self.priors]
        self.log_word_probabilities = Stack(
            {word: log(p) for word, p in words.items()} for words in self.word_probabilities
        )

    def log_joint(self, counts: Vector) -> list[float]:
        """ln P(c_j) + Σ_w N(w, d) · ln P(w|c_j) for each class: the log of Eq. 4's numerator."""
        return list(map(add, self._log_priors, self.log_word_probabilities.dots(counts)))


def e_step(counts: Vector, model: Model) -> tuple[float, ...]:
    """Eq. 4: P(c_j|d) for each class j. They share a denominator, so they are found together.

    A product of a few hundred probabilities is too small for a float. So we add logarithms, and
    divide top and bottom by the largest numerator before we leave them.
    """
    log_joint = model.log_joint(counts)
    largest = max(log_joint)
    numerators = [exp(value - largest) for value in log_joint]
    denominator = fsum(numerators)
    return tuple([numerator / denominator for numerator in numerators])


def weighted_counts(counts: Iterable[Vector], features: Features) -> list[Vector]:
    """Eq. 10 is Eq. 3 with g_t · N(w_t, d_i) in place of N(w_t, d_i). These are those counts."""
    return [reweighted(document, features) for document in counts]


def feature_weights(
    words: Iterable[str], accepted: Container[str], g: float | Mapping[str, float]
) -> Features:
    """Eq. 11: g_s is g for an accepted word and 1 for any other.

    Section 6 suggests a weight for each accepted word, so `g` may also be a dict of those.

    >>> feature_weights(["wing", "road"], {"wing"}, 5.0)
    {'wing': 5.0, 'road': 1.0}
    """
    return {
        word: (g[word] if isinstance(g, Mapping) else g) if word in accepted else 1.0
        for word in words
    }


def certain(assignments: Iterable[int], k: int) -> Table:
    """Hard clusters as posteriors: 1 for a document's own cluster and 0 for the others."""
    return tuple(tuple(float(j == own) for j in range(k)) for own in assignments)


def resume_em_nb(corpus: Corpus, features: Features, previous: Round) -> Iterator[EMStep]:
    """EM-NB as an underlying algorithm: start at the old posteriors, or K-Means' clusters."""
    initial = previous.posteriors or certain(previous.assignments, previous.k)
    plain = weighted_counts(corpus.counts, unweighted(features))
    return em_nb(plain, weighted_counts(plain, features), features, initial)
