"""A clustering reduced to what places a new document, so that the corpus is no longer needed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from idcifs_ref.api.summary import model_of
from idcifs_ref.corpora.documents import Documents
from idcifs_ref.corpus import Counts
from idcifs_ref.em_nb import Model, e_step, weighted_counts
from idcifs_ref.kmeans import assign
from idcifs_ref.sparse import Stack, Vector, reweighted
from idcifs_ref.tfidf import inverse_document_frequencies, unit_vector
from idcifs_ref.ties import argmax
from idcifs_ref.trace import Round, unweighted


@dataclass(frozen=True)
class Classifier:
    """The centroids of K-Means or, if there are priors, the classes of EM-NB."""

    clusters: tuple[int, ...]  # those that are not empty
    scale: Vector  # what each feature's count is multiplied by: idf · g_s, or 1 under EM-NB
    profiles: tuple[Vector, ...]  # each cluster's centroid μ_j, or its P(w|c_j)
    priors: tuple[float, ...] | None = None

    def place(self, documents: Iterable[Counts]) -> Iterator[int]:
        """Each document's cluster, by one assignment step or one E step."""
        if self.priors is None:
            centroids = Stack(self.profiles)
            vectors = (unit_vector(counts, self.scale) for counts in documents)
            return (self.clusters[assign(centroids.squared_distances(x))] for x in vectors)
        model = Model(list(zip(self.priors, self.profiles, strict=True)))
        selected = weighted_counts(documents, self.scale)
        return (self.clusters[argmax(e_step(counts, model))] for counts in selected)


def classifier_of(documents: Documents, at: Round) -> Classifier:
    """A round's model, without its empty clusters."""
    model, occupied = model_of(documents, at), tuple(sorted(set(at.assignments)))
    profiles = tuple(model.profiles[j] for j in occupied)
    if model.priors is None:
        idf = inverse_document_frequencies(documents.corpus, at.features)
        return Classifier(occupied, reweighted(idf, at.features), profiles)
    priors = tuple(model.priors[j] for j in occupied)
    return Classifier(occupied, unweighted(at.features), profiles, priors)
