"""The ten combinations of Table 1, and how a run ends."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from idcifs_ref.chi_square import rank_by_chi_square
from idcifs_ref.corpus import Corpus
from idcifs_ref.dcifs import dcifs, initial_clustering
from idcifs_ref.em_nb import resume_em_nb
from idcifs_ref.errors import InputError, require_count, require_one_of
from idcifs_ref.feedback import User, simulated_user, with_budget
from idcifs_ref.idcifs import idcifs
from idcifs_ref.kmeans import Start, first_kmeans, resume_kmeans
from idcifs_ref.trace import MAX_ITERATIONS, Clusterer, Ranker, Round, finish, unweighted

ALGORITHMS: dict[str, Clusterer] = {"kmeans": resume_kmeans, "emnb": resume_em_nb}
FEATURE_SETS = ("basic", "mean-tfidf", "iterative", "interactive", "ideal")
MAX_WEIGHT = 1_000_000  # far past any useful g, and far short of overflow


@dataclass(frozen=True)
class Method:
    """A cell of Table 1 with its parameters. The defaults are DCIFS and the paper's advice."""

    algorithm: str | Clusterer = "kmeans"
    features: str = "iterative"
    m: int = 600
    f: int = 100
    g: float = 5.0
    ranker: Ranker | None = None  # in place of χ²

    def __post_init__(self) -> None:
        if not callable(self.algorithm):
            require_one_of("algorithm", self.algorithm, ALGORITHMS)
        require_one_of("features", self.features, FEATURE_SETS)
        require_count("m", self.m)
        require_count("f", self.f)
        if not 1 <= self.g <= MAX_WEIGHT:
            raise InputError(f"g must be between 1 and {MAX_WEIGHT:,}, not {self.g}")

    @property
    def clusterer(self) -> Clusterer:
        """The underlying algorithm."""
        return self.algorithm if callable(self.algorithm) else ALGORITHMS[self.algorithm]

    def __str__(self) -> str:
        names: dict[object, str] = {resume_kmeans: "K-Means", resume_em_nb: "EM-NB"}
        underlying = names.get(self.clusterer) or getattr(self.clusterer, "__name__", "a function")
        if framework := {"iterative": "DCIFS", "interactive": "IDCIFS"}.get(self.features):
            ranking = f", with {getattr(self.ranker, '__name__', 'a function')} as the ranking"
            return f"{framework} over {underlying}{ranking if self.ranker else ''}"
        return f"{underlying} on the {self.features} features"


def rounds_of(
    method: Method,
    corpus: Corpus,
    start: Start | Round,
    ideal: Sequence[str] = (),
    user: User | None = None,
    answers: int | None = None,
) -> Iterator[Round]:
    """The rounds of one run. A fixed feature set has only one, in which EM-NB follows K-Means.

    `ideal` is FS_ideal. Without a `user`, an interactive run simulates one from it. The user sees
    at most `answers` words in all. A round given as `start` stands for the first K-Means, so that
    several runs can share it.
    """
    clusterer, ranker, m = method.clusterer, method.ranker or rank_by_chi_square, method.m
    match method.features:
        case "iterative":
            return dcifs(corpus, clusterer, start, m, ranker=ranker)
        case "interactive":
            budget = sys.maxsize if answers is None else answers
            user = with_budget(user or simulated_user(ideal), budget)
            rounds = idcifs(corpus, clusterer, start, user, m, method.f, method.g, ranker=ranker)
            return _as_shown(rounds, budget)
        case _ if isinstance(start, Round):
            only = start
        case "mean-tfidf":
            only = initial_clustering(corpus, start, m)
        case fixed:
            words = ideal if fixed == "ideal" else corpus.vocabulary
            only = first_kmeans(corpus, unweighted(words), start)
    if clusterer is not resume_kmeans:
        only = finish(partial(clusterer, corpus, only.features, only), 0, only.k, only.features)
    return iter([only])


def _as_shown(rounds: Iterator[Round], budget: int) -> Iterator[Round]:
    """The rounds, without the words that came up after the budget was spent. Nobody saw those."""
    yield next(rounds)
    for each in rounds:
        shown = each.feedback.shown[:budget]
        budget -= len(shown)
        yield replace(each, feedback=replace(each.feedback, shown=shown))


def ending(rounds: Sequence[Round]) -> Literal["converged", "cycle"] | None:
    """Whether the last round moved no document, or has an earlier round's clusters and answers.

    The stop on a cycle is not in the paper. Algorithms 3 and 5 only compare a round with the one
    before, and would go round until the cap.
    """
    if len(rounds) > 1 and rounds[-1].assignments == rounds[-2].assignments:
        return "converged"
    *earlier, last = ((r.assignments, r.feedback.accepted, r.feedback.rejected) for r in rounds)
    return "cycle" if last in earlier else None


@dataclass(frozen=True)
class Run:
    """The rounds of a finished run, by any method."""

    rounds: tuple[Round, ...]

    @property
    def final(self) -> Round:
        """The round that is the result."""
        return self.rounds[-1]

    @property
    def stopped(self) -> Literal["converged", "cycle", "cap"]:
        """Why there are no more rounds. A run of one round ended as its algorithm did."""
        if len(self.rounds) == 1 and self.final.iterations < MAX_ITERATIONS:
            return "converged"
        return ending(self.rounds) or "cap"


def run_to_end(rounds: Iterable[Round], on_round: Callable[[Round], object] | None = None) -> Run:
    """Collect the rounds up to their `ending`, showing each to `on_round` as it comes."""
    seen: list[Round] = []
    for current in rounds:
        require_features(current)
        if on_round:
            on_round(current)
        seen.append(current)
        if ending(seen):
            break
    return Run(tuple(seen))


def require_features(current: Round) -> None:
    """Refuse a round that had nothing to cluster on."""
    if not current.features:
        raise InputError("every feature was rejected, so there is nothing left to cluster on")
