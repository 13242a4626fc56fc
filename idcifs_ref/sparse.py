"""Sparse vectors: a dict from word to number, in which a missing word is 0."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from math import dist, fsum, hypot
from operator import mul

Vector = Mapping[str, float]


def length(x: Vector) -> float:
    """The Euclidean length ‖x‖."""
    return hypot(*x.values())


def normalized(x: Vector) -> Vector:
    """x / ‖x‖. The zero vector has no direction, and stays zero.

    >>> normalized({"wing": 3, "road": 4})
    {'wing': 0.6, 'road': 0.8}
    """
    size = length(x)
    return {word: value / size for word, value in x.items()} if size else {}


def reweighted(x: Vector, weights: Vector) -> Vector:
    """Keep the words that have a weight, and multiply each by it.

    >>> reweighted({"wing": 2, "road": 3, "tea": 9}, {"wing": 5, "road": 1})
    {'wing': 10, 'road': 3}
    """
    return {word: value * weights[word] for word, value in x.items() if word in weights}


def weighted_sum(vectors: Iterable[Vector], weights: Iterable[float]) -> Vector:
    """Σ_i weight_i · x_i."""
    total: defaultdict[str, float] = defaultdict(float)
    for x, weight in zip(vectors, weights, strict=True):
        if weight:
            for word, value in x.items():
                total[word] += weight * value
    return dict(total)


def mean(vectors: Sequence[Vector]) -> Vector:
    """The mean of the vectors, or the zero vector if there are none."""
    total = weighted_sum(vectors, [1.0] * len(vectors))
    return {word: value / len(vectors) for word, value in total.items()}


class Stack(tuple[Vector, ...]):
    """A tuple of K vectors that compares a document with all K at once.

    A document has a few dozen words and a centroid has hundreds, so both methods look only at
    the document's words.

    >>> centroids = Stack([{"wing": 1.0}, {"road": 2.0}])
    >>> centroids.dots({"wing": 3.0}), centroids.squared_distances({"wing": 3.0})
    ([3.0, 0.0], [4.0, 13.0])
    """

    def dots(self, x: Vector) -> list[float]:
        """x · v for each v in the stack."""
        values = tuple(x.values())
        return [fsum(map(mul, values, part)) for part in self._parts(x)]

    def squared_distances(self, x: Vector) -> list[float]:
        """‖x − v‖² = Σ_w (x_w − v_w)² for each v in the stack.

        The sum is taken in two parts. On the words that x lacks, each term is only v_w², so
        together those are what is left of ‖v‖².
        """
        values, distances = tuple(x.values()), []
        for v_at_x, v_squared in zip(self._parts(x), self._squared_lengths):
            on_words_of_x = dist(values, v_at_x) ** 2
            on_other_words = v_squared - hypot(*v_at_x) ** 2
            distances.append(on_words_of_x + on_other_words)
        return distances

    def _parts(self, x: Vector) -> Iterator[tuple[float, ...]]:
        """For each v in the stack, its values at x's words."""
        if not x:
            return iter([()] * len(self))
        return zip(*map(self._by_word.__getitem__, x))

    @cached_property
    def _by_word(self) -> Mapping[str, list[float]]:
        zeros = [0.0] * len(self)
        table: defaultdict[str, list[float]] = defaultdict(zeros.copy)
        for j, v in enumerate(self):
            for word, value in v.items():
                table[word][j] = value
        return table

    @cached_property
    def _squared_lengths(self) -> list[float]:
        return [length(v) ** 2 for v in self]
