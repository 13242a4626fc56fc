"""Clusterings taken together: how far two agree, half way between them, and many merged."""

from collections.abc import Sequence
from operator import eq
from statistics import fmean

from idcifs_ref.consensus.numbering import numbered_like, overlaps, renumbered
from idcifs_ref.corpus import Corpus
from idcifs_ref.kmeans import cluster_means, kmeans, objective
from idcifs_ref.sparse import Vector, mean
from idcifs_ref.tfidf import document_vectors
from idcifs_ref.trace import Assignments, Round, by_cluster, unweighted

__all__ = ["agreement", "halfway", "merge", "overlaps"]
MAX_STARTS = 5  # of K-Means, in a merge


def agreement(first: Round, second: Round) -> float:
    """The share of the documents that are in the same cluster, once the two are numbered alike."""
    return fmean(map(eq, first.assignments, numbered_like(second, first)))


def halfway(corpus: Corpus, first: Round, second: Round) -> Assignments:
    """A clustering that follows the first on half of the disputed documents, and else the second.

    Each cluster gets a centroid from the documents that both put in it. The disputed documents
    that follow the second clustering are those that it places best, going by these centroids.
    """
    ours, theirs = first.assignments, numbered_like(second, first)
    vectors = document_vectors(corpus, unweighted({**first.features, **second.features}))
    agreed = [i for i in range(len(corpus)) if ours[i] == theirs[i]]
    centroids = cluster_means([vectors[i] for i in agreed], [ours[i] for i in agreed], first.k)

    def cost_of_following(i: int) -> float:
        distances = centroids.squared_distances(vectors[i])
        return distances[theirs[i]] - distances[ours[i]]

    disputed = sorted(set(range(len(corpus))).difference(agreed))
    following = set(sorted(disputed, key=cost_of_following)[: len(disputed) // 2])
    return tuple(theirs[i] if i in following else ours[i] for i in range(len(corpus)))


def merge(clusterings: Sequence[Sequence[int]], k: int) -> Assignments:
    """The K clusters that agree best with all the clusterings, however those are numbered.

    A document becomes a vector of its memberships. The squared distance between two documents is
    then twice the number of clusterings that part them, so K-Means on these vectors clusters the
    co-association matrix without ever building its N² cells.

    >>> merge([[0, 0, 1, 1, 1], [1, 1, 0, 0, 0], [0, 0, 0, 1, 1]], k=2)
    (0, 0, 1, 1, 1)
    """
    vectors: list[Vector] = [
        {f"{run}:{j}": 1.0 for run, j in enumerate(memberships)}
        for memberships in zip(*clusterings, strict=True)
    ]
    ends = []
    for start in clusterings[:MAX_STARTS]:
        clusters = by_cluster(vectors, start, max(k, max(start) + 1))
        *_, last = kmeans(vectors, list(map(mean, sorted(clusters, key=len, reverse=True)[:k])))
        ends.append((round(objective(vectors, last.assignments, last.centroids), 6), last))
    return renumbered(min(ends, key=lambda end: end[0])[1].assignments)
