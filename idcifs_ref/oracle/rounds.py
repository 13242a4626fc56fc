"""The check of Algorithms 3 and 5: each round is taken from the candidate's last one."""

from collections.abc import Sequence
from typing import ClassVar

from idcifs_ref.chi_square import chi_square_scores
from idcifs_ref.corpus import Corpus
from idcifs_ref.em_nb import certain
from idcifs_ref.kmeans import cluster_means
from idcifs_ref.oracle.compare import Json
from idcifs_ref.oracle.judge import Judge
from idcifs_ref.oracle.loops import EM, KMeans, Loop
from idcifs_ref.oracle.steps import follow_features, follow_selection, follow_weights
from idcifs_ref.sparse import Vector
from idcifs_ref.tfidf import document_vectors, mean_tfidf
from idcifs_ref.trace import MAX_ROUNDS, Assignments, Features, Feedback, unweighted


class Rounds(Loop):
    """Algorithm 3 or 5, which differ only in how a round gets its features."""

    field, unit, turns = "rounds", "round", range(MAX_ROUNDS + 1)
    LINES: ClassVar = {"dcifs": (3, 1, 4, 5, 6, 7, 8), "idcifs": (5, 1, 8, 9, 10, 11, 12)}

    def __init__(self, judge: Judge, request: Json) -> None:
        self.judge, self.request = judge, request
        self.corpus, self.k = Corpus(request["documents"]), len(request["start"])
        self.n = len(self.corpus)
        algorithm, *numbers = self.LINES[request["op"]]
        lines = [f"alg{algorithm}-line{number}" for number in numbers]
        self.begin, self.select, self.initialise, self.cluster, self.output, self.until = lines
        self.feedback = Feedback()
        self.inner: Loop | None = None
        self.states: list[object] = []

    def advance(self, turn: Json) -> Assignments:
        self.inner = self._later_round(turn) if self.inner else self._round_zero(turn)
        if turn and isinstance(self.inner, KMeans):  # its clusters are all that it hands on
            self.judge.doubts -= {"steps", "features"}
        answers = set(self.feedback.accepted), set(self.feedback.rejected)
        self.states.append((self.inner.assignments, answers))
        return self.inner.assignments

    def may_stop(self) -> bool:
        """The run is in a cycle."""
        return self.states[-1] in self.states[:-1]

    def check_final(self, final: Assignments) -> None:
        """K-Means merges no clusters, and DCIFS ends at a fixed point, in a cycle or at the cap.

        EM-NB and IDCIFS also carry posteriors or answers, which the clusters do not give away.
        """
        if self.request["algorithm"] != "kmeans":
            return
        if len(set(self.assignments)) > 1:
            self.first.require_divided(final)
        if self.request["op"] == "dcifs" and self.far_from_cap:
            again = Rounds(Judge(self.judge.tolerance), self.request)
            again.assignments, again.inner = final, self.first
            while not (again.settled or again.taken == MAX_ROUNDS):
                again.take({})
                if again.assignments == final or again.judge.guessed:
                    return
            with self.judge.at(self.until):
                got = "clusters that further rounds leave for good"
                self.judge.refute("final assignments", "a fixed point or a cycle", got)

    def _round_zero(self, turn: Json) -> Loop:
        with self.judge.at(self.begin):
            vectors = self._vectors(self._top_features(mean_tfidf(self.corpus), turn), turn)
            self.first = self._kmeans(vectors, [vectors[i] for i in self.request["start"]], turn)
            self.first.follow(turn)
        return self.first

    def _later_round(self, turn: Json) -> Loop:
        judge, scores = self.judge, chi_square_scores(self.corpus, self.assignments, self.k)
        with judge.at(self.select):
            if self.request["op"] == "dcifs":
                features = self._top_features(scores, turn)
            else:
                features, self.feedback = follow_selection(
                    judge, self.request, scores, self.feedback, turn
                )
        inner: Loop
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

    def _kmeans(self, vectors: Sequence[Vector], start: Sequence[Vector], turn: Json) -> KMeans:
        self.judge.same("initial", start, self.judge.optional(turn, "initial"), "cluster", "word")
        return KMeans(self.judge, vectors, start)

    def _em(self, features: Features, turn: Json) -> Loop:
        last = self.inner
        start = last.posteriors if isinstance(last, EM) else certain(self.assignments, self.k)
        got = self.judge.optional(turn, "initial")
        self.judge.same("initial", start, got, "document", "cluster")
        return EM(self.judge, self.corpus, features, start)


def check_run(judge: Judge, request: Json, reply: Json) -> None:
    """A whole run of Algorithm 3 or 5."""
    Rounds(judge, request).follow(reply)
