"""What a cluster is about: the words that set it apart, and its most typical documents."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from idcifs_ref.corpora.documents import Documents
from idcifs_ref.em_nb import resume_em_nb
from idcifs_ref.kmeans import cluster_means
from idcifs_ref.sparse import Stack, Vector, mean, weighted_sum
from idcifs_ref.ties import TIE, ranked
from idcifs_ref.trace import FittedModel, Round, by_cluster


@dataclass(frozen=True)
class Summary:
    """One cluster, for a person to read."""

    size: int
    top_words: tuple[str, ...]  # real words, not stems
    typical_documents: tuple[str, ...]  # ids
    repeated_texts: dict[str, int]  # fillers such as "N/A", which the two above leave out


def summarize(
    documents: Documents, clustering: Round, words: int = 10, typical: int = 3
) -> list[Summary]:
    """Summarise each cluster, on the features that made it."""
    vectors = documents.vectors(clustering.features)
    clusters = by_cluster(range(len(documents)), clustering.assignments, clustering.k)
    centroids = centroids_of(documents, clustering)
    shares = [len(members) / len(documents) for members in clusters]
    overall = weighted_sum(centroids, shares) if max(shares) < 1 else {}
    summaries = []
    for members, centroid in zip(clusters, centroids, strict=True):
        fillers = Counter(documents.fillers[i] for i in members if i in documents.fillers)
        ordinary = [i for i in members if i not in documents.fillers and documents.corpus.counts[i]]
        if fillers:
            centroid = mean([vectors[i] for i in ordinary])
        lead = {word: value - overall.get(word, 0.0) for word, value in centroid.items()}
        top = [word for word in ranked(lead)[:words] if members and lead[word] > TIE]
        nearest = most_typical(ordinary, vectors, centroid)[:typical]
        summaries.append(
            Summary(
                len(members),
                tuple(documents.spelling[word] for word in top),
                tuple(documents.ids[i] for i in nearest),
                dict(fillers.most_common()),
            )
        )
    return summaries


def centroids_of(documents: Documents, at: Round) -> Stack:
    """The centroids that K-Means fitted or, for any other round, the means of its clusters."""
    if at.model and at.model.priors is None:
        return Stack(at.model.profiles)
    return cluster_means(documents.vectors(at.features), at.assignments, at.k)


def model_of(documents: Documents, at: Round) -> FittedModel:
    """A round's model. One that was edited, or read from a file, has none and is fitted here."""
    if at.model:
        return at.model
    if at.posteriors is None:
        return FittedModel(centroids_of(documents, at))
    return next(resume_em_nb(documents.corpus, at.features, at)).model


def most_typical(members: Sequence[int], vectors: Sequence[Vector], centroid: Vector) -> list[int]:
    """The members, from the one that points most nearly the centroid's way."""
    centre = Stack([centroid])
    return sorted(members, key=lambda i: -round(centre.dots(vectors[i])[0], 12))
