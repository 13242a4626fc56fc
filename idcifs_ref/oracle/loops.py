"""The checks of Algorithms 1, 2, 3 and 5: each turn is taken from the candidate's last one."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from math import expm1
from typing import ClassVar

from idcifs_ref.chi_square import chi_square_scores
from idcifs_ref.corpus import Corpus
from idcifs_ref.em_nb import Model, certain, e_step, m_step, weighted_counts
from idcifs_ref.kmeans import assign, cluster_means, update
from idcifs_ref.oracle.compare import Json
from idcifs_ref.oracle.judge import Judge
from idcifs_ref.oracle.steps import follow_features, follow_selection, follow_weights
from idcifs_ref.sparse import Stack, Vector
from idcifs_ref.tfidf import document_vectors, mean_tfidf
from idcifs_ref.ties import argmax
from idcifs_ref.trace import (
    MAX_ITERATIONS,
    MAX_ROUNDS,
    Assignments,
    Features,
    Feedback,
    unweighted,
)

# With weights, EM can be chaotic. After so many iterations in which the candidate's posteriors were
# not reported, rounding alone may have taken it elsewhere.
UNSEEN_EM = 8


class Loop(ABC):
    """A "repeat until no assignment changes" of the paper."""

    field: ClassVar[str] = "steps"
    unit: ClassVar[str] = "iteration"
    turns: ClassVar[range] = range(1, MAX_ITERATIONS + 1)
    output: str  # the line that gives the assignments
    until: str  # the line that ends the loop
    judge: Judge
    assignments: Assignments = ()
    settled = False  # the loop must end

    @abstractmethod
    def advance(self, turn: Json) -> Assignments:
        """Check one turn, which is empty if it was not reported, and give its assignments."""

    @abstractmethod
    def may_stop(self) -> bool:
        """Whether the loop may end here, although it need not."""

    def follow(self, reply: Json) -> None:
        """Check a whole reply. An empty one leaves the reference to run alone."""
        judge = self.judge
        with judge.at(self.output):
            final = judge.required(reply, "assignments") if reply else None
            if turns := judge.optional(reply, self.field) or None:
                for turn in judge.listed(self.field, turns, dict):
                    judge.required(turn, "assignments")
        if turns:
            self._follow_turns(turns)
        else:
            self._run_alone(final)
        with judge.at(self.output):
            judge.same("final assignments", self.assignments, final, "document", scale=0)

    def _follow_turns(self, turns: Sequence[Json]) -> None:
        for number, turn in enumerate(turns, self.turns.start):
            if self.settled:
                self._fail_until(number - 1, "stop, since no assignment changed", "went on")
            self._take(number, turn)
        if not (self.settled or len(turns) >= len(self.turns) or self.may_stop()):
            self._fail_until(number, "go on, since the assignments have not settled", "stopped")

    def _run_alone(self, final: object) -> None:
        for number in self.turns:
            self._take(number, {})
            if self.settled or (final == list(self.assignments) and self.may_stop()):
                return

    def _take(self, number: int, turn: Json) -> None:
        with self.judge.at(**{self.unit: number}):
            assignments = self.advance(turn)
        self.assignments, self.settled = assignments, assignments == self.assignments

    def _fail_until(self, number: int, expected: str, got: str) -> None:
        with self.judge.at(self.until, **{self.unit: number}):
            self.judge.fail(self.field, expected, got)


class KMeans(Loop):
    """Algorithm 1."""

    output, until = "alg1-line5", "alg1-line8"

    def __init__(self, judge: Judge, vectors: Sequence[Vector], start: Sequence[Vector]) -> None:
        self.judge, self.vectors, self.centroids = judge, vectors, Stack(start)

    def advance(self, turn: Json) -> Assignments:
        judge, distances = self.judge, self._distances()
        with judge.at("alg1-line4"):
            judge.same(
                "distances", distances, judge.optional(turn, "distances"), "document", "cluster"
            )
        with judge.at("alg1-line5"):
            gaps, own = list(map(self._gaps, distances)), list(map(assign, distances))
            assignments = judge.clusters(gaps, own, turn.get("assignments"))
        self.centroids = update(self.vectors, assignments, self.centroids)
        with judge.at("alg1-line7"):
            judge.same(
                "centroids", self.centroids, judge.optional(turn, "centroids"), "cluster", "word"
            )
        return assignments

    def may_stop(self) -> bool:
        """One more iteration would only confirm this one, so it need not be run or reported."""
        rows = zip(self._distances(), self.assignments, strict=True)
        return all(self._gaps(row)[j] <= self.judge.tolerance for row, j in rows)

    def _distances(self) -> list[list[float]]:
        return list(map(self.centroids.squared_distances, self.vectors))

    @staticmethod
    def _gaps(distances: Sequence[float]) -> list[float]:
        nearest = min(distances)
        return [(distance - nearest) / max(1.0, nearest) for distance in distances]


class EM(Loop):
    """Algorithm 2. It magnifies rounding, so it goes on from the candidate's own posteriors."""

    output, until = "alg2-line9", "alg2-line11"

    def __init__(
        self, judge: Judge, corpus: Corpus, features: Features, start: Sequence[Sequence[float]]
    ) -> None:
        self.judge, self.features = judge, features
        self.e_counts = weighted_counts(corpus.counts, unweighted(features))
        self.m_counts = weighted_counts(corpus.counts, features)
        self.start, self.posteriors = start, start
        self.assignments = tuple(map(argmax, start))
        self.iterations = 0

    def advance(self, turn: Json) -> Assignments:
        judge, self.iterations = self.judge, self.iterations + 1
        judge.doubt |= self.iterations > UNSEEN_EM and turn.get("posteriors") is None
        with judge.at("alg2-line3"):
            model = self._m_step(turn)
        with judge.at("alg2-line7", "eq4"):
            gaps, own = self._e_step(model, judge.optional(turn, "posteriors"))
        with judge.at("alg2-line9"):
            assignments = judge.clusters(gaps, own, turn.get("assignments"))
        if self.iterations == 1:
            gap = min(max(row) - sorted([-1.0, *row])[-2] for row in self.start)
            judge.weigh(gap, seen=bool(turn))
            if turn and gap <= judge.tolerance and not judge.strict:
                self.assignments = ()  # the start has a tie, so going on is legitimate too
        return assignments

    def may_stop(self) -> bool:
        """The first iteration agrees with the start, for some way of breaking the start's ties."""
        rows = zip(self.start, self.assignments, strict=True)
        return self.iterations == 1 and all(
            max(row) - row[j] <= self.judge.tolerance for row, j in rows
        )

    def _m_step(self, turn: Json) -> Model:
        judge, columns = self.judge, zip(*self.posteriors, strict=True)
        classes = [m_step(self.m_counts, self.features, column) for column in columns]
        priors, words = zip(*classes, strict=True)
        with judge.at("eq2"):
            judge.same("priors", priors, got := judge.optional(turn, "priors"), "cluster")
        with judge.at("eq3" if set(self.features.values()) == {1} else "eq10"):
            name = "word_probabilities"
            judge.same(name, words, judge.optional(turn, name), "cluster", "word", scale=0)
        return Model([(max(0.0, p), each) for p, each in zip(got or priors, words, strict=True)])

    def _e_step(self, model: Model, got: object) -> tuple[list[list[float]], list[int]]:
        """Rounding enters a posterior through a sum of logarithms, and grows with that sum."""
        judge, n, gaps, own, adopted = self.judge, len(self.e_counts), [], [], []
        rows = [None] * n if got is None else judge.listed("posteriors", got, list, n)
        for i, (counts, row) in enumerate(zip(self.e_counts, rows, strict=True)):
            log_joint, posteriors = model.log_joint(counts), e_step(counts, model)
            largest = max(log_joint)
            size = 1 + abs(largest) + sum(counts.values())
            slope = max(p * (1 - p) for p in posteriors)
            scale = 1 + slope * expm1(min(judge.tolerance * size, 50)) / judge.tolerance
            with judge.at(document=i):
                judge.same("posteriors", posteriors, row, "cluster", scale=scale)
            gaps.append([(largest - value) / size for value in log_joint])
            own.append(argmax(posteriors))
            adopted.append([max(0.0, p) for p in row or posteriors])
        self.posteriors = adopted
        return gaps, own


class Rounds(Loop):
    """Algorithm 3 or 5, which differ only in how a round gets its features."""

    field, unit, turns = "rounds", "round", range(MAX_ROUNDS + 1)
    LINES: ClassVar = {"dcifs": (3, 1, 4, 5, 6, 7, 8), "idcifs": (5, 1, 8, 9, 10, 11, 12)}

    def __init__(self, judge: Judge, request: Json) -> None:
        self.judge, self.request = judge, request
        self.corpus, self.k = Corpus(request["documents"]), len(request["start"])
        algorithm, *numbers = self.LINES[request["op"]]
        lines = [f"alg{algorithm}-line{number}" for number in numbers]
        self.begin, self.select, self.initialise, self.cluster, self.output, self.until = lines
        self.feedback = Feedback()
        self.inner: Loop | None = None
        self.states: list[object] = []

    def advance(self, turn: Json) -> Assignments:
        self.inner = self._later_round(turn) if self.inner else self._round_zero(turn)
        answers = set(self.feedback.accepted), set(self.feedback.rejected)
        self.states.append((self.inner.assignments, answers))
        return self.inner.assignments

    def may_stop(self) -> bool:
        """The run is in a cycle."""
        return self.states[-1] in self.states[:-1]

    def _round_zero(self, turn: Json) -> Loop:
        with self.judge.at(self.begin):
            vectors = self._vectors(self._top_features(mean_tfidf(self.corpus), turn), turn)
            inner = self._kmeans(vectors, [vectors[i] for i in self.request["start"]], turn)
            inner.follow(turn)
        return inner

    def _later_round(self, turn: Json) -> Loop:
        judge, scores = self.judge, chi_square_scores(self.corpus, self.assignments, self.k)
        with judge.at(self.select):
            if self.request["op"] == "dcifs":
                features = self._top_features(scores, turn)
            else:
                features, self.feedback = follow_selection(
                    judge, self.request, scores, self.feedback, turn
                )
        if self.request["algorithm"] == "kmeans":
            with judge.at(self.cluster):
                vectors = self._vectors(features, turn)
            start = cluster_means(vectors, self.assignments, self.k)
            with judge.at(self.initialise):
                inner = self._kmeans(vectors, start, turn)
        else:
            with judge.at(self.initialise):
                inner = self._em(features, turn)
        with judge.at(self.cluster):
            inner.follow(turn)
        return inner

    def _top_features(self, scores: Vector, turn: Json) -> Features:
        words = follow_features(self.judge, scores, self.request["m"], turn, Feedback())
        return follow_weights(self.judge, unweighted(words), turn)

    def _vectors(self, features: Features, turn: Json) -> list[Vector]:
        judge, vectors = self.judge, document_vectors(self.corpus, features)
        with judge.at("tfidf"):
            judge.same("vectors", vectors, judge.optional(turn, "vectors"), "document", "word")
        return vectors

    def _kmeans(self, vectors: Sequence[Vector], start: Sequence[Vector], turn: Json) -> Loop:
        self.judge.same("initial", start, self.judge.optional(turn, "initial"), "cluster", "word")
        return KMeans(self.judge, vectors, start)

    def _em(self, features: Features, turn: Json) -> Loop:
        last = self.inner
        start = last.posteriors if isinstance(last, EM) else certain(self.assignments, self.k)
        got = self.judge.optional(turn, "initial")
        self.judge.same("initial", start, got, "document", "cluster")
        return EM(self.judge, self.corpus, features, start)


def check_kmeans(judge: Judge, request: Json, reply: Json) -> None:
    """Algorithm 1 on its own."""
    KMeans(judge, request["vectors"], request["centroids"]).follow(reply)


def check_em_nb(judge: Judge, request: Json, reply: Json) -> None:
    """Algorithm 2 on its own."""
    corpus = Corpus(request["documents"])
    EM(judge, corpus, request["features"], request["posteriors"]).follow(reply)


def check_run(judge: Judge, request: Json, reply: Json) -> None:
    """A whole run of Algorithm 3 or 5."""
    Rounds(judge, request).follow(reply)
