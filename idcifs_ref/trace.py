"""The values that the algorithms yield: one for each iteration, never changed afterwards.

Algorithms 1 and 2 yield *steps*. Algorithms 3 and 5 yield *rounds*, and each round is one whole
run of Algorithm 1 or 2. A field marked `compare=False` describes how a result came about, and two
values are equal without it.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from itertools import islice
from typing import Any, ClassVar, TypeVar

from idcifs_ref.corpus import Corpus
from idcifs_ref.errors import InputError
from idcifs_ref.sparse import Vector

MAX_ITERATIONS = 100  # of Algorithms 1 and 2. The paper has both caps but gives neither.
MAX_ROUNDS = 30  # of Algorithms 3 and 5
SMALL = 100  # A round on at most this many documents holds its steps in memory.

Assignments = tuple[int, ...]  # The paper's r_ij = 1 is assignments[i] == j, counting from 0.
Table = tuple[tuple[float, ...], ...]  # a row for each document, a column for each cluster
Features = Mapping[str, float]  # FS^m: each selected word, with its weight g_s (Eq. 11)
T = TypeVar("T")


@dataclass(frozen=True)
class FittedModel:
    """What has been learned of each cluster: a centroid μ_j or, with priors, its P(w|c_j)."""

    profiles: tuple[Vector, ...]
    priors: tuple[float, ...] | None = None


@dataclass(frozen=True)
class KMeansStep:
    """One iteration of Algorithm 1, which moves the centroids from `before` to `centroids`."""

    distances: Table  # squared, from `vectors` to the centroids `before`
    assignments: Assignments
    centroids: tuple[Vector, ...]
    vectors: Sequence[Vector] = field(default=(), compare=False, repr=False)
    before: Sequence[Vector] = field(default=(), compare=False, repr=False)
    posteriors: ClassVar[None] = None

    @property
    def model(self) -> FittedModel:
        """The centroids."""
        return FittedModel(tuple(self.centroids))


@dataclass(frozen=True)
class EMStep:
    """One iteration of Algorithm 2, which changes the posteriors from `before` to `posteriors`."""

    priors: tuple[float, ...]
    word_probabilities: tuple[Vector, ...]
    posteriors: Table
    assignments: Assignments
    before: Sequence[Sequence[float]] = field(default=(), compare=False, repr=False)

    @property
    def model(self) -> FittedModel:
        """The classes that gave these posteriors."""
        return FittedModel(self.word_probabilities, self.priors)


Step = KMeansStep | EMStep


@dataclass(frozen=True)
class Feedback:
    """FS_accepted and FS_rejected: all of the user's answers so far, oldest first."""

    accepted: tuple[str, ...] = ()
    rejected: tuple[str, ...] = ()
    shown: tuple[str, ...] = ()  # in the latest round alone


@dataclass(frozen=True)
class Round:
    """The clustering y^c after round t, with all that the next round needs to go on.

    A round that no algorithm made, such as one that a person edited, has no steps and no model.
    """

    number: int  # t. The initial clustering is round 0.
    k: int
    assignments: Assignments
    features: Features
    feedback: Feedback = Feedback()
    posteriors: Table | None = None  # if EM-NB made the round
    iterations: int = 0  # that the underlying algorithm took
    steps: Sequence[Step] = field(default=(), compare=False, repr=False)
    model: FittedModel | None = field(default=None, compare=False, repr=False)  # the last step's

    def _repr_html_(self) -> str:
        """What a notebook shows: a bar for the size of each cluster, and the first words."""
        n, rows = len(self.assignments), []
        for j, size in enumerate(map(self.assignments.count, range(self.k))):
            rows.append((f"cluster {j}", f'<meter value="{size}" max="{n}"></meter> {size} of {n}'))
        features = [word if g == 1 else f"{word} × {g:g}" for word, g in self.features.items()]
        for name, words in {"features": features, **vars(self.feedback)}.items():
            if words:
                more = f" and {len(words) - 20:,} more" if len(words) > 20 else ""
                rows.append((name, escape(", ".join(words[:20])) + more))
        body = "".join(
            f'<tr><th>{a}</th><td style="text-align:left">{b}</td></tr>' for a, b in rows
        )
        return f"<table><caption>Round {self.number}</caption>{body}</table>"


# The paper's two choices. A ranker is given the assignments and K, and puts the best word first.
# A clusterer is an underlying algorithm: given the previous round, it yields its steps.
Ranker = Callable[[Corpus, Sequence[int], int], Sequence[str]]
Clusterer = Callable[[Corpus, Features, Round], Iterable[Step]]
Underlying = Callable[[], Iterable[Step]]  # a clusterer that has its arguments, and has yet to run


@dataclass(frozen=True)
class Replay(Sequence[Step]):
    """The steps of a large round. They would fill the memory, so reading them runs it again."""

    underlying: Underlying
    length: int

    def __len__(self) -> int:
        return self.length

    def __iter__(self) -> Iterator[Step]:
        return iter(self.underlying())

    def __getitem__(self, i: Any) -> Any:
        if isinstance(i, slice):
            return tuple(self)[i]
        return next(islice(self, range(self.length)[i], None))


def finish(run: Underlying | Iterable[Step], number: int, k: int, features: Features) -> Round:
    """Run an underlying algorithm to its end, and make a round of it.

    Its steps may be given in its place. A large round then has no way to give them again.
    """
    held, n = [], 0
    for last in run() if callable(run) else run:
        n += 1
        if len(last.assignments) <= SMALL:
            held.append(last)
    if not n:
        raise InputError("the underlying algorithm must yield at least one step")
    steps = Replay(run, n) if callable(run) and not held else tuple(held)
    assignments = tuple(last.assignments)
    return Round(
        number, k, assignments, features, Feedback(), last.posteriors, n, steps, last.model
    )


def unweighted(words: Iterable[str]) -> Features:
    """A feature set in which every word counts once."""
    return dict.fromkeys(words, 1.0)


def by_cluster(items: Iterable[T], assignments: Sequence[int], k: int) -> list[list[T]]:
    """Deal out one item for each document into K lists.

    >>> by_cluster("abc", [2, 0, 2], 3)
    [['b'], [], ['a', 'c']]
    """
    clusters: list[list[T]] = [[] for _ in range(k)]
    for item, j in zip(items, assignments, strict=True):
        clusters[j].append(item)
    return clusters
