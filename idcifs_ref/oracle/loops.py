"""The checks of Algorithms 1 and 2: each iteration is taken from the candidate's last one."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractContextManager
from math import expm1, inf
from random import Random
from typing import Any, ClassVar

from idcifs_ref.corpus import Corpus
from idcifs_ref.em_nb import Model, e_step, m_step, weighted_counts
from idcifs_ref.kmeans import assign, update
from idcifs_ref.oracle.compare import Json, difference
from idcifs_ref.oracle.judge import Judge, lead
from idcifs_ref.sparse import Stack, Vector
from idcifs_ref.ties import argmax
from idcifs_ref.trace import MAX_ITERATIONS, Assignments, Features, unweighted

# With weights, EM can be chaotic. After so many iterations in which the candidate's posteriors were
# not reported, rounding alone may have taken it elsewhere.
UNREPORTED_ITERATIONS = 8
STILL_MOVING = 0.1  # the share of documents that may be on the move when K-Means reaches its cap


class Loop(ABC):
    """A "repeat until no assignment changes" of the paper. A turn is an iteration or a round."""

    field: ClassVar[str] = "steps"
    unit: ClassVar[str] = "iteration"
    turns: ClassVar[range] = range(1, MAX_ITERATIONS + 1)
    output: str  # the line that gives the assignments
    until: str  # the line that ends the loop
    judge: Judge
    n: int  # documents
    k: int
    assignments: Assignments = ()
    taken = 0  # turns so far
    settled = False  # the loop must end

    @abstractmethod
    def advance(self, turn: Json) -> Assignments:
        """Check one turn, which is empty if it was not reported, and give its assignments."""

    @abstractmethod
    def may_stop(self) -> bool:
        """Whether the loop may end here, although it need not."""

    @abstractmethod
    def check_final(self, final: Assignments) -> None:
        """Check what holds of any right result, whichever way the near-ties went."""

    @property
    def far_from_cap(self) -> bool:
        """Whether the loop settled so soon that other near-ties would not take it to the cap."""
        return self.taken <= len(self.turns) / 3

    def follow(self, reply: Json) -> None:
        """Check a whole reply. An empty one leaves the reference to run alone."""
        judge, start_is_known = self.judge, not self.judge.doubts
        with judge.at(self.output):
            final = judge.assignments(reply, self.n, self.k)
            turns = judge.listed(self.field, judge.optional(reply, self.field) or [], dict)
            for turn in turns:
                judge.required(turn, "assignments")
        if turns:
            self._follow_turns(turns)
        else:
            self._run_alone(final)
        with judge.at(self.output):
            if final and final != self.assignments:
                if turns:  # the reply contradicts its own last turn
                    judge.doubts.clear()
                elif start_is_known and judge.doubts and not judge.rounding:
                    self.check_final(final)
                judge.same("final assignments", self.assignments, final, "document", scale=0)

    def take(self, turn: Json) -> None:
        """Check the next turn, and move on."""
        self.taken += 1
        with self._at_turn():
            assignments = self.advance(turn)
        self.assignments, self.settled = assignments, assignments == self.assignments

    def _follow_turns(self, turns: Sequence[Json]) -> None:
        for turn in turns:
            if self.settled:
                self._fail_until("stop, since no assignment changed", "went on")
            if self.taken == len(self.turns):
                self._fail_until("stop at the cap", "went on")
            self.take(turn)
        if not (self.settled or self.taken == len(self.turns) or self.may_stop()):
            self._fail_until("go on, since the assignments have not settled", "stopped")

    def _run_alone(self, final: Assignments | None) -> None:
        for _ in self.turns:
            self.take({})
            if self.settled or (final == self.assignments and self.may_stop()):
                return

    def _fail_until(self, expected: str, got: str) -> None:
        with self._at_turn(self.until):
            self.judge.fail(self.field, expected, got)

    def _at_turn(self, *places: str) -> AbstractContextManager[None]:
        return self.judge.at(*places, **{self.unit: self.turns.start + self.taken - 1})


class KMeans(Loop):
    """Algorithm 1."""

    output, until = "alg1-line5", "alg1-line8"

    def __init__(self, judge: Judge, vectors: Sequence[Vector], start: Sequence[Vector]) -> None:
        self.judge, self.vectors, self.centroids = judge, vectors, Stack(start)
        self.start, self.n, self.k = self.centroids, len(vectors), len(start)

    def advance(self, turn: Json) -> Assignments:
        judge, distances = self.judge, self._distances(self.centroids)
        with judge.at("alg1-line4"):
            judge.same(
                "distances", distances, judge.optional(turn, "distances"), "document", "cluster"
            )
        with judge.at("alg1-line5"):
            sizes, own = list(map(_size, distances)), list(map(assign, distances))
            assignments = judge.clusters(distances, sizes, own, turn)
        self.centroids = update(self.vectors, assignments, self.centroids)
        with judge.at("alg1-line7"):
            judge.same(
                "centroids", self.centroids, judge.optional(turn, "centroids"), "cluster", "word"
            )
        return assignments

    def may_stop(self) -> bool:
        """One more iteration would only confirm this one, so it need not be run or reported."""
        return not self._misplaced(self.assignments, self.centroids)

    def check_final(self, final: Assignments) -> None:
        """The result is a fixed point: no cluster's mean is nearer to a document than its own."""
        self.require_divided(final)
        used = sorted(set(final))  # where an empty cluster's centroid stayed is not known
        means = update(self.vectors, final, self.start)
        moving = self._misplaced(list(map(used.index, final)), Stack(means[j] for j in used))
        if len(moving) > (0 if self.far_from_cap else STILL_MOVING * self.n):
            got = f"{len(moving):,} nearer to the mean of another cluster"
            with self.judge.at(self.until):
                expected = "a fixed point, at which no document would move"
                self.judge.refute("final assignments", expected, got, document=moving[0])

    def require_divided(self, final: Assignments) -> None:
        """Two clusters with different means have a lower J than one, and J never rises."""
        rows = self._distances(self.start) if len(set(final)) == 1 else []
        if len({assign(row) for row in rows if lead(row, _size(row)) > self.judge.tolerance}) > 1:
            expected = "two clusters or more, since K-Means never merges them all"
            self.judge.refute("final assignments", expected, f"all in cluster {final[0]}")

    def _misplaced(self, assignments: Sequence[int], centroids: Stack) -> list[int]:
        rows = enumerate(zip(self._distances(centroids), assignments, strict=True))
        return [i for i, (row, j) in rows if row[j] - min(row) > self.judge.tolerance * _size(row)]

    def _distances(self, centroids: Stack) -> list[list[float]]:
        return list(map(centroids.squared_distances, self.vectors))


def _size(distances: Sequence[float]) -> float:
    """What the tolerance of a document's distances is a share of."""
    return max(1.0, min(distances))


class EM(Loop):
    """Algorithm 2. It magnifies rounding, so it goes on from the candidate's own posteriors."""

    output, until = "alg2-line9", "alg2-line11"

    def __init__(
        self, judge: Judge, corpus: Corpus, features: Features, start: Sequence[Sequence[float]]
    ) -> None:
        self.judge, self.corpus, self.features = judge, corpus, features
        self.e_counts = weighted_counts(corpus.counts, unweighted(features))
        self.m_counts = weighted_counts(corpus.counts, features)
        self.start, self.posteriors = start, start
        self.assignments = tuple(map(argmax, start))
        self.n, self.k = len(start), len(start[0])

    def advance(self, turn: Json) -> Assignments:
        judge, posteriors = self.judge, self.judge.optional(turn, "posteriors")
        if self.taken > UNREPORTED_ITERATIONS and posteriors is None:
            judge.doubt("posteriors")
        with judge.at("alg2-line3"):
            model = self._m_step(turn)
        with judge.at("alg2-line7", "eq4"):
            costs, sizes, own = self._e_step(model, posteriors)
        with judge.at("alg2-line9"):
            assignments = judge.clusters(costs, sizes, own, turn)
        if self.taken == 1:
            gap = min(lead([-p for p in row], 1.0) for row in self.start)
            judge.weigh(gap, "steps", reported=bool(turn))
            if turn and gap <= judge.tolerance and not judge.strict:
                self.assignments = ()  # the start has a tie, so going on is legitimate too
        return assignments

    def may_stop(self) -> bool:
        """The first iteration agrees with the start, for some way of breaking the start's ties."""
        rows = zip(self.start, self.assignments, strict=True)
        return self.taken == 1 and all(max(row) - row[j] <= self.judge.tolerance for row, j in rows)

    def check_final(self, final: Assignments) -> None:
        """With no near-tie, only chaos can explain another result. Add noise to look for chaos."""
        if self.judge.doubts == {"posteriors"}:
            noisy = Judge(self.judge.tolerance, rounding=Random(0))
            again = EM(noisy, self.corpus, self.features, self.start)
            again.follow({})
            if again.taken == self.taken and not difference(
                self.posteriors, again.posteriors, 0.01
            ):
                self.judge.doubts.clear()

    def _m_step(self, turn: Json) -> Model:
        judge, columns = self.judge, zip(*self.posteriors, strict=True)
        classes = [m_step(self.m_counts, self.features, column) for column in columns]
        priors, words = zip(*classes, strict=True)
        with judge.at("eq2"):
            judge.same("priors", priors, got := judge.optional(turn, "priors"), "cluster")
        with judge.at("eq3" if set(self.features.values()) == {1} else "eq10"):
            name = "word_probabilities"
            judge.same(name, words, judge.optional(turn, name), "cluster", "word", scale=0)
        shares = self._adopted(priors, got, judge.tolerance)
        return Model(list(zip(shares, words, strict=True)))

    def _e_step(self, model: Model, got: Any) -> tuple[list[list[float]], list[float], list[int]]:
        """Rounding enters a posterior through a sum of logarithms, and grows with that sum."""
        judge, costs, sizes, own, adopted = self.judge, [], [], [], []
        rows = [None] * self.n if got is None else judge.listed("posteriors", got, list, self.n)
        for i, (counts, row) in enumerate(zip(self.e_counts, rows, strict=True)):
            posteriors = e_step(counts, model)
            costs.append([-value for value in model.log_joint(counts)])
            sizes.append(1 + abs(min(costs[-1])) + sum(counts.values()))
            own.append(argmax(posteriors))
            error = expm1(min(judge.tolerance * sizes[-1], 50))  # as a share of a posterior
            if row is not None and difference(posteriors, row, judge.tolerance):
                room = error * max(p * (1 - p) for p in posteriors)
                if lead(costs[-1], sizes[-1]) <= judge.tolerance:  # either class may take it all
                    room, error = min(1.0, error), inf
                scale = 1 + room / judge.tolerance
                judge.same("posteriors", posteriors, row, "cluster", scale=scale, document=i)
            adopted.append(self._adopted(posteriors, row, 2 * error))
        self.posteriors = adopted
        return costs, sizes, own

    def _adopted(self, own: Sequence[float], got: Any, error: float) -> Sequence[float]:
        """The candidate's probabilities, where they are within a share `error` of ours.

        A tiny one may pass the tolerance and yet be cut to 0, or raised to a floor. Ours then
        stands, so that the cut shows as soon as it matters. Underflow is no cut.
        """
        if got is None and self.judge.rounding:
            return [p * (1 + e) for p, e in zip(own, self.judge.noise(self.k), strict=True)]
        if got is None:
            return own
        if error == inf:
            return [max(0.0, q) for q in got]
        underflow = 1e-36 if self.judge.tolerance > 1e-7 else 1e-300  # in float32 and in float64
        pairs = zip(own, got, strict=True)
        return [q if q >= 0 and abs(q - p) <= p * error + underflow else p for p, q in pairs]


def check_kmeans(judge: Judge, request: Json, reply: Json) -> None:
    """Algorithm 1 on its own."""
    KMeans(judge, request["vectors"], request["centroids"]).follow(reply)


def check_em_nb(judge: Judge, request: Json, reply: Json) -> None:
    """Algorithm 2 on its own."""
    corpus = Corpus(request["documents"])
    EM(judge, corpus, request["features"], request["posteriors"]).follow(reply)
