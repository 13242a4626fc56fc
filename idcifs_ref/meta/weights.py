"""A chosen clustering as feature weights: a distance that can be used on other documents."""

from collections.abc import Iterable, Sequence
from math import sqrt

from idcifs_ref.api.clustering import prepared
from idcifs_ref.api.result import Result
from idcifs_ref.api.summary import centroids_of
from idcifs_ref.chi_square import chi_square_scores
from idcifs_ref.corpora.documents import Documents
from idcifs_ref.corpus import Corpus
from idcifs_ref.errors import InputError
from idcifs_ref.kmeans import Seed, first_kmeans, objective
from idcifs_ref.methods import Method, Run
from idcifs_ref.output.files import csv_text
from idcifs_ref.tfidf import document_vectors
from idcifs_ref.ties import ranked
from idcifs_ref.trace import Features, Round

RESTARTS = 10


def weights_of(corpus: Corpus, assignments: Sequence[int]) -> Features:
    """The m words that best tell these clusters apart, each weighted by √χ². The first has 1.

    K-Means squares its differences, so a word's part in a distance is in proportion to its χ².

    >>> corpus = Corpus([{"wing": 1, "tea": 1}, {"wing": 1}, {"road": 1, "tea": 1}, {"road": 1}])
    >>> weights_of(corpus, [0, 0, 1, 1])
    {'road': 1.0, 'wing': 1.0}
    """
    scores = chi_square_scores(corpus, assignments, max(assignments) + 1)
    best = ranked(scores)[: Method.m]
    return {word: sqrt(scores[word] / scores[best[0]]) for word in best if scores[word]}


def as_round(corpus: Corpus, k: int, assignments: Sequence[int]) -> Round:
    """Any clustering as a round 0, with the words that best tell its clusters apart."""
    return Round(0, k, tuple(assignments), dict.fromkeys(weights_of(corpus, assignments), 1.0))


def cluster_by_weights(
    documents: Documents | Iterable[str], k: int, weights: Features, seed: int = 0
) -> Result:
    """Cluster any documents on weighted stems: of a few runs of K-Means, the best by Eq. 1."""
    documents = prepared(documents, k)
    corpus = documents.corpus
    features = {word: g for word, g in weights.items() if word in corpus.document_frequency}
    if not features:
        raise InputError("none of the weighted words is in these documents")
    vectors = document_vectors(corpus, features)

    def cost(run: Round) -> float:
        return round(objective(vectors, run.assignments, centroids_of(documents, run)), 9)

    seeds = (Seed(k, seed * RESTARTS + n) for n in range(RESTARTS))
    final = min((first_kmeans(corpus, features, start) for start in seeds), key=cost)
    return Result(documents, Run((final,)), "K-Means on a view's feature weights")


def weights_csv(documents: Documents, weights: Features) -> str:
    """What `idcifs meta --weights` writes."""
    rows = [(stem, documents.spelling[stem], round(g, 6)) for stem, g in weights.items()]
    return csv_text([("stem", "word", "weight"), *rows])
