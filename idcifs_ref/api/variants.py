"""A reader's own ranker and algorithm, with a message where a slip in one would fail far away."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial, update_wrapper
from numbers import Integral
from typing import Any

from idcifs_ref.corpus import Corpus
from idcifs_ref.errors import InputError
from idcifs_ref.methods import ALGORITHMS
from idcifs_ref.output.text import short_list
from idcifs_ref.sparse import Vector
from idcifs_ref.trace import Clusterer, EMStep, Features, Ranker, Round, Step, Table


def checked_ranker(ranker: Ranker) -> Ranker:
    """The ranker, whose rankings are checked."""
    if not callable(ranker):
        raise InputError(f"ranker must be a function of (corpus, assignments, k), not {ranker!r}")
    return _through(_ranking, ranker)


def checked_algorithm(algorithm: str | Clusterer) -> str | Clusterer:
    """The algorithm, whose steps are checked if it is not one of the paper's."""
    is_own = callable(algorithm) and algorithm not in ALGORITHMS.values()
    return _through(_steps, algorithm) if is_own else algorithm


def _through(check: Callable[..., Any], function: Any) -> Callable[..., Any]:
    """The function as `check` calls it, under its own name."""
    return update_wrapper(partial(check, function), function, assigned=["__name__"], updated=[])


def _ranking(ranker: Ranker, corpus: Corpus, assignments: Sequence[int], k: int) -> Sequence[str]:
    words = ranker(corpus, assignments, k)
    if not isinstance(words, Sequence):
        raise InputError(f"a ranker returns a list of words, not a {type(words).__name__}")
    if unknown := [word for word in words if word not in corpus.document_frequency]:
        raise InputError(
            f"the ranker gave words not in the corpus: {short_list(unknown)}; "
            "it ranks the stems of corpus.vocabulary"
        )
    if not words:
        raise InputError("the ranker gave no words")
    return words


def _steps(algorithm: Clusterer, corpus: Corpus, features: Features, at: Round) -> Iterator[Step]:
    """Each step is copied, so that lists which the algorithm goes on to change spoil no trace."""
    steps, n, k = algorithm(corpus, features, at), len(corpus), at.k
    if not isinstance(steps, Iterable):
        raise InputError(f"an algorithm yields its steps; this returned a {type(steps).__name__}")
    for step in steps:
        if not isinstance(step, Step):
            raise InputError(f"a step is a KMeansStep or an EMStep, not a {type(step).__name__}")
        clusters = tuple(int(j) for j in step.assignments if isinstance(j, Integral) and 0 <= j < k)
        if not n == len(clusters) == len(step.assignments):
            raise InputError(f"a step's assignments are {n} whole numbers, each from 0 to {k - 1}")
        if isinstance(step, EMStep):
            words = _profiles("word_probabilities", step.word_probabilities, k)
            yield EMStep(tuple(step.priors), words, _table(step.posteriors), clusters, step.before)
        else:
            centroids, distances = _profiles("centroids", step.centroids, k), _table(step.distances)
            yield replace(step, distances=distances, assignments=clusters, centroids=centroids)


def _profiles(name: str, given: Sequence[Vector], k: int) -> tuple[Vector, ...]:
    are_dicts = isinstance(given, Sequence) and all(isinstance(x, Mapping) for x in given)
    if not are_dicts or len(given) != k:
        raise InputError(f"a step's {name} are a list of {k} dicts, each from stems to numbers")
    return tuple(map(dict, given))


def _table(rows: Iterable[Iterable[float]]) -> Table:
    return tuple(tuple(map(float, row)) for row in rows)
