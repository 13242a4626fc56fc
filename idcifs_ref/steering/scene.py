"""What there is to see in a snapshot (guideline 3). Each part is worked out when first needed."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from idcifs_ref.api.explain import moving_words
from idcifs_ref.api.notes import notes
from idcifs_ref.api.summary import Summary, most_typical, summarize
from idcifs_ref.chi_square import rank_by_chi_square
from idcifs_ref.consensus.confidence import confidences, tempered
from idcifs_ref.corpora.documents import Documents
from idcifs_ref.feedback import unanswered
from idcifs_ref.kmeans import kmeans
from idcifs_ref.meta.mds import Point, fitted, mds
from idcifs_ref.sparse import Stack, mean
from idcifs_ref.steering.history import Move, moves, progress
from idcifs_ref.steering.passages import context, key_sentences
from idcifs_ref.steering.state import State
from idcifs_ref.steering.statements import with_kept
from idcifs_ref.trace import by_cluster

LANDMARKS_PER_CLUSTER, MAX_LANDMARKS = 3, 30


@dataclass(frozen=True)
class Offer:
    """A word, with what a person needs to judge it."""

    stem: str
    word: str
    cluster: int  # the number of the one that it points to: the largest share of it has the word
    inside: int  # how many documents of that cluster have the word
    outside: int  # and how many others
    document: str  # the id of the one that the context is from
    context: tuple[str, str, str]  # before, the word, after


@dataclass(frozen=True)
class ClusterSummary(Summary):
    """A cluster's summary, with its lasting number and whether it is kept."""

    number: int
    kept: bool


class Scene:
    """The snapshot on show."""

    def __init__(self, documents: Documents, state: State) -> None:
        self.documents, self.snapshot, self._state = documents, state.current, state
        self._round = at = state.current.round
        self._members = by_cluster(range(len(documents)), at.assignments, at.k)
        self._offers: dict[str, Offer] = {}

    @cached_property
    def queue(self) -> list[str]:
        """FL of Algorithm 4: the stems that no round has an answer for, best first."""
        at = self._round
        ranking = rank_by_chi_square(self.documents.corpus, at.assignments, at.k)
        return unanswered(ranking, at.feedback)

    def offer(self, stem: str) -> Offer:
        """Any stem of the corpus, ready to be shown."""
        if stem not in self._offers:
            counts, members = self.documents.corpus.counts, self._members
            holders = [[i for i in cluster if stem in counts[i]] for cluster in members]
            j = max(range(len(members)), key=lambda j: len(holders[j]) / (len(members[j]) or 1))
            word, texts = self.documents.spelling[stem], self.documents.texts
            densest = sorted(holders[j], key=lambda i: -counts[i][stem] / len(counts[i]))
            i = next((i for i in densest if word in texts[i]), densest[0])
            self._offers[stem] = Offer(
                stem,
                word,
                self.snapshot.numbers[j],
                len(holders[j]),
                sum(map(len, holders)) - len(holders[j]),
                self.documents.ids[i],
                context(texts[i], word),
            )
        return self._offers[stem]

    @cached_property
    def clusters(self) -> list[ClusterSummary]:
        """Each cluster's words and typical documents."""
        snapshot, summaries = self.snapshot, summarize(self.documents, self._round)
        return [
            ClusterSummary(**vars(each), number=snapshot.numbers[j], kept=j in snapshot.kept)
            for j, each in enumerate(summaries)
        ]

    def key_sentences(self, cluster: Summary) -> list[str]:
        """The sentences of its typical documents that say most about a cluster."""
        texts, index = self.documents.texts, self.documents.index
        typical = (texts[index(name)] for name in cluster.typical_documents)
        return key_sentences(typical, cluster.top_words)

    @cached_property
    def moves(self) -> list[Move]:
        """What the step that made this snapshot moved and, if it was a round, by which words."""
        if self.snapshot.parent is None:
            return []
        before = self._state.snapshots[self.snapshot.parent]
        by_words = self.snapshot.action == "round" and before.numbers == self.snapshot.numbers
        reasons = moving_words(self.documents, before.round, self._round) if by_words else {}
        return moves(self.documents, before, self.snapshot, reasons)

    @cached_property
    def progress(self) -> str:
        """After a round: "converged", "cycle" or nothing. The person may go on in any case."""
        return progress(self._state, self.snapshot)

    @cached_property
    def confidence(self) -> tuple[float, ...]:
        """For each document, the probability of its cluster, judged by the other documents."""
        at = self._round
        if self._state.consensus and at.posteriors:  # A resumed run has these, but no model.
            found = tuple(tempered(at.posteriors[i])[j] for i, j in enumerate(at.assignments))
        else:
            found = confidences(self.documents.corpus, at)
        return tuple(round(p, 3) for p in found)

    def members(self, j: int) -> list[int]:
        """A cluster's documents, the surest first. Of equally sure ones, the most typical."""
        members, vectors = self._members[j], self.documents.vectors(self._round.features)
        typical = most_typical(members, vectors, mean([vectors[i] for i in members]))
        return sorted(typical, key=lambda i: -self.confidence[i])

    @property
    def doubtful(self) -> list[int]:
        """The documents that have words and that the person has not placed, least sure first."""
        placed = dict(with_kept(self.snapshot, range(len(self.documents))).inside)
        free = (i for i, x in enumerate(self.documents.corpus.counts) if x and i not in placed)
        return sorted(free, key=self.confidence.__getitem__)

    @cached_property
    def notes(self) -> list[str]:
        """What is wrong with the clustering, if anything is."""
        at, consensus = self._round, self._state.consensus
        words = self.documents.corpus.document_frequency if consensus else at.features
        assignments = tuple(self.snapshot.assignments)
        return notes(
            self.documents, replace(at, assignments=assignments, features=words), consensus
        )

    @cached_property
    def points(self) -> list[Point]:
        """Each document's place in the unit square, by MDS on the weighted features.

        Two short documents share too few words to be landmarks, so a few parts of each cluster
        are. Every document is then placed by its own distances to them.
        """
        vectors = self.documents.vectors(self._round.features)
        parts = [
            cluster[part::LANDMARKS_PER_CLUSTER]
            for part in range(LANDMARKS_PER_CLUSTER)
            for cluster in self._members
        ]
        start = [mean([vectors[i] for i in part]) for part in parts if part][:MAX_LANDMARKS]
        *_, last = islice(kmeans(vectors, start), 2)
        landmarks = Stack(last.centroids)
        between, to_them = (list(map(landmarks.squared_distances, x)) for x in (landmarks, vectors))
        return fitted(mds(between, to_them))
