"""A clustering reduced to what places a new document, so that the corpus is no longer needed."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from math import fsum, log

from idcifs_ref.api.summary import model_of
from idcifs_ref.consensus.classes import scaled
from idcifs_ref.consensus.confidence import held_out_model
from idcifs_ref.corpora.documents import Documents
from idcifs_ref.corpus import Corpus, Counts
from idcifs_ref.em_nb import Model, e_step, weighted_counts
from idcifs_ref.kmeans import assign
from idcifs_ref.sparse import Stack, Vector, reweighted, weighted_sum
from idcifs_ref.tfidf import inverse_document_frequencies, unit_vector
from idcifs_ref.ties import argmax
from idcifs_ref.trace import Round, by_cluster, unweighted

CALIBRATION = 100  # A document fits no cluster if only one in so many of the run's fits as badly.


@dataclass(frozen=True)
class Classifier:
    """The paper's model: the centroids of K-Means or, if there are priors, the classes of EM-NB."""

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


@dataclass(frozen=True)
class WordClass:
    """One cluster, on every word of the corpus."""

    size: int
    frequencies: Mapping[str, int]  # how many of its documents have each word
    prior: float
    probabilities: Vector  # P(w|c_j), where that is more than `floor`
    floor: float


@dataclass(frozen=True)
class WordModel:
    """Ours: the classes of leave-one-out EM, which say how sure and how good a placement is."""

    classes: tuple[WordClass, ...]
    weights: Vector  # these two scale a document's counts
    length: float
    threshold: float = 0.0  # A document fits a cluster if its `fit` is above this.

    def posteriors(self, documents: Iterable[Counts]) -> list[tuple[float, ...]]:
        """P(c_j|d) for each document."""
        words = self.weights
        model = Model(
            [(c.prior, {w: c.probabilities.get(w, c.floor) for w in words}) for c in self.classes]
        )
        return [e_step(scaled(counts, words, self.length), model) for counts in documents]

    def fit(self, counts: Counts, j: int, left_out: int = 0) -> float:
        """How much of a document is words that are common in cluster j and rare in the corpus.

        It is the mean, over its words, of idf² times the share of the cluster that has the word.
        The run's own documents are scored with `left_out` = 1, as if they were new.
        """
        own, idf = self.classes[j], self._idf
        terms = (
            n * idf[word] ** 2 * (own.frequencies[word] - left_out)
            for word, n in counts.items()
            if word in own.frequencies
        )
        return fsum(terms) / max(1, own.size - left_out) / max(1, sum(counts.values()))

    @cached_property
    def _idf(self) -> Vector:
        n = 1 + sum(each.size for each in self.classes)  # with the new document
        frequencies = weighted_sum([c.frequencies for c in self.classes], [1] * len(self.classes))
        return {word: log(n / frequency) for word, frequency in frequencies.items()}


def word_model_of(corpus: Corpus, at: Round) -> WordModel:
    """A round's clusters on every word, with a threshold that nearly all of its documents pass."""
    fitted, groups = held_out_model(corpus, at), by_cluster(corpus.counts, at.assignments, at.k)
    classes = map(_word_class, groups, fitted.priors or (), fitted.profiles)
    model = WordModel(tuple(classes), fitted.weights, fitted.length)
    fits = sorted(model.fit(x, j, 1) for j, members in enumerate(groups) for x in members if x)
    caution = min(1, len(fits) / CALIBRATION)  # Few documents do not show how low a fit can be.
    return replace(model, threshold=caution * fits[len(fits) // CALIBRATION])


def _word_class(members: Sequence[Counts], prior: float, profile: Vector) -> WordClass:
    floor = min(profile.values(), default=1.0)
    above = {word: p for word, p in profile.items() if p > floor * (1 + 1e-9)}
    return WordClass(len(members), dict(Counter(chain(*members))), prior, above, floor)
