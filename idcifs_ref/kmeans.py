"""K-Means (section 3.1.1): Algorithm 1, its objective, and the two ways it is started."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import fsum
from random import Random

from idcifs_ref.corpus import Corpus
from idcifs_ref.errors import InputError
from idcifs_ref.sparse import Stack, Vector, mean
from idcifs_ref.tfidf import document_vectors
from idcifs_ref.ties import TIE, argmin
from idcifs_ref.trace import MAX_ITERATIONS, Features, KMeansStep, Round, by_cluster, finish


def kmeans(vectors: Sequence[Vector], start: Sequence[Vector]) -> Iterator[KMeansStep]:
    """Algorithm 1: give each document to its nearest centroid, move the centroids, and repeat.

    `vectors` are the d_i, and `start` the first centroids μ_j. The paper passes a seed instead;
    here `choose_start` spends it, so that this function holds no randomness.
    """
    # fmt: off
    centroids, previous = Stack(start), None                        # Alg. 1, line 1
    for _ in range(MAX_ITERATIONS):                                 # Alg. 1, line 2
        distances, assignments = [], []
        for x in vectors:                                           # Alg. 1, line 3
            distances.append(tuple(centroids.squared_distances(x))) # Alg. 1, line 4
            assignments.append(assign(distances[-1]))               # Alg. 1, line 5
        before = centroids
        centroids = update(vectors, assignments, centroids)         # Alg. 1, line 7
        yield KMeansStep(tuple(distances), tuple(assignments), centroids, vectors, before)
        if assignments == previous:                                 # Alg. 1, line 8
            return
        previous = assignments
    # fmt: on


def assign(distances: Sequence[float]) -> int:
    """The cluster whose centroid is nearest. A tie goes to the lowest cluster."""
    return argmin(distances)


def update(
    vectors: Sequence[Vector], assignments: Sequence[int], centroids: Sequence[Vector]
) -> Stack:
    """Move each centroid to the plain mean of its documents. With none, it stays where it is."""
    clusters = by_cluster(vectors, assignments, len(centroids))
    return Stack(
        mean(members) if members else centroid
        for members, centroid in zip(clusters, centroids, strict=True)
    )


def objective(
    vectors: Sequence[Vector], assignments: Sequence[int], centroids: Sequence[Vector]
) -> float:
    """Eq. 1: J, the sum of the squared distances from each document to its own centroid."""
    own = [Stack([centroid]) for centroid in centroids]
    return fsum(own[j].squared_distances(x)[0] for x, j in zip(vectors, assignments, strict=True))


@dataclass(frozen=True)
class Seed:
    """The paper's seed s, with the number of start documents that it is to choose."""

    k: int
    s: int = 0


Start = Seed | Sequence[int]  # a seed, or the indices of the K start documents themselves


def choose_start(vectors: Sequence[Vector], seed: Seed) -> list[int]:
    """The only random choice in the paper: K documents that are not zero and not alike.

    One shuffle decides, so a seed starts every feature set from the same documents if it can.
    """
    order = list(range(len(vectors)))
    Random(seed.s).shuffle(order)
    chosen: list[int] = []
    taken = Stack([{}])  # the zero vector is never a start
    for i in order:
        if min(taken.squared_distances(vectors[i])) > TIE:
            chosen.append(i)
            taken = Stack([*taken, vectors[i]])
            if len(chosen) == seed.k:
                return chosen
    raise InputError(
        f"K is {seed.k}, but only {len(chosen)} of the {len(vectors)} documents are distinct "
        "and not empty on the selected features"
    )


def start_kmeans(corpus: Corpus, features: Features, start: Start) -> Iterator[KMeansStep]:
    """K-Means from scratch, with cluster j starting at the j-th start document."""
    vectors = document_vectors(corpus, features)
    documents = choose_start(vectors, start) if isinstance(start, Seed) else start
    return kmeans(vectors, [vectors[i] for i in documents])


def first_kmeans(corpus: Corpus, features: Features, start: Start) -> Round:
    """Round 0: K-Means from scratch, run to its end."""
    k = start.k if isinstance(start, Seed) else len(start)
    return finish(partial(start_kmeans, corpus, features, start), 0, k, features)


def cluster_means(vectors: Sequence[Vector], assignments: Sequence[int], k: int) -> Stack:
    """The mean of each cluster's vectors. An empty cluster gets the zero vector."""
    return Stack(map(mean, by_cluster(vectors, assignments, k)))


def resume_kmeans(corpus: Corpus, features: Features, previous: Round) -> Iterator[KMeansStep]:
    """K-Means as an underlying algorithm: start at the old clusters' means on the new features."""
    vectors = document_vectors(corpus, features)
    return kmeans(vectors, cluster_means(vectors, previous.assignments, previous.k))
