"""All that there is to a steered run. A saved run is these values as JSON, field for field."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from idcifs_ref.constraints.links import Constraints
from idcifs_ref.corpora.documents import Documents
from idcifs_ref.feedback import Reply
from idcifs_ref.steering.classifier import Classifier, WordModel, classifier_of, word_model_of
from idcifs_ref.steering.source import Digests, Source
from idcifs_ref.trace import Round

CONSENSUS = "consensus"
METHODS = {
    "kmeans": "the paper's IDCIFS over K-Means",
    "emnb": "the paper's IDCIFS over EM-NB",
    CONSENSUS: "the consensus: leave-one-out EM",
}


@dataclass(frozen=True)
class Controls:
    """What the person has set for the next round."""

    f: int
    g: float
    answers: Mapping[str, Reply]  # by stem. "Don't know" lasts until the end of the round.
    weights: Mapping[str, float]  # the accepted stems that have a g of their own
    topics: Mapping[str, tuple[int, ...]]  # the numbers of the clusters that a stem was given to

    def answering(self, stems: Iterable[str], reply: Reply) -> "Controls":
        """The controls after this answer. Only an accepted word keeps its g and its cluster."""
        answers = {**self.answers, **dict.fromkeys(stems, reply)}
        weights = {w: g for w, g in self.weights.items() if answers.get(w) == Reply.ACCEPT}
        topics = {w: n for w, n in self.topics.items() if answers.get(w) == Reply.ACCEPT}
        return replace(self, answers=answers, weights=weights, topics=topics)

    def having(self, reply: Reply) -> list[str]:
        """The stems with this answer."""
        return [word for word, given in self.answers.items() if given == reply]

    def given_to(self, number: int) -> list[str]:
        """The stems that were given to a cluster."""
        return [word for word, numbers in self.topics.items() if number in numbers]

    @property
    def accepted(self) -> dict[str, float]:
        """Each accepted stem, with its g."""
        return {word: self.weights.get(word, self.g) for word in self.having(Reply.ACCEPT)}


@dataclass(frozen=True)
class Snapshot:
    """A clustering that the person can come back to.

    The algorithms count clusters from 0 to K − 1, and so do `round`, `constraints` and `kept`.
    The person knows cluster j as `numbers[j]`, which no split or merge of others will change.
    """

    round: Round
    numbers: tuple[int, ...]
    controls: Controls
    constraints: Constraints = Constraints()
    kept: tuple[int, ...] = ()  # No document enters or leaves these in a round.
    parent: int | None = None  # the snapshot that this one was made from
    action: str = "start"
    description: str = ""
    name_keys: Mapping[str, str] = field(default_factory=dict)

    def name_key(self, number: int) -> str:
        """Where a cluster's name is filed: under its number, unless a critique changed that."""
        return self.name_keys.get(str(number), str(number))

    @property
    def assignments(self) -> list[int]:
        """Each document's cluster, by its lasting number."""
        return [self.numbers[j] for j in self.round.assignments]


@dataclass(frozen=True)
class Entry:
    """One line of the log."""

    time: str
    snapshot: int  # the one on show
    action: str
    subject: str
    value: str


@dataclass(frozen=True)
class Checkpoint:
    """How things stood before a step, so that it can be undone."""

    step: str  # in words
    at: int
    controls: Controls
    names: Mapping[str, str]


def now() -> str:
    """The time for an entry: ISO 8601, in UTC."""
    return datetime.now(UTC).isoformat(timespec="milliseconds")


@dataclass(frozen=True)
class State:
    """A whole run."""

    source: Source | None  # None for documents that came from a program
    documents: Digests
    stop_words: tuple[str, ...]
    algorithm: str  # one of METHODS
    m: int
    seed: int
    snapshots: tuple[Snapshot, ...]
    at: int  # the snapshot on show
    controls: Controls
    names: Mapping[str, str]  # by `Snapshot.name_key`
    classifier: Classifier | None  # of the snapshot on show, unless the consensus made it
    word_model: WordModel | None  # of the same. Version 1 has none.
    log: tuple[Entry, ...]
    checkpoints: tuple[Checkpoint, ...] = ()  # of the latest steps, oldest first
    begun_in_version: int = 2  # which decides how its documents are read

    @property
    def consensus(self) -> bool:
        """Whether the rounds are those of leave-one-out EM."""
        return self.algorithm == CONSENSUS

    @property
    def current(self) -> Snapshot:
        """The snapshot on show."""
        return self.snapshots[self.at]

    @property
    def draft(self) -> Snapshot:
        """The same, with the controls as they are now. The next snapshot is made from it."""
        return replace(self.current, controls=self.controls)

    def refitted(self, documents: Documents) -> "State":
        """The run with the models of the snapshot on show."""
        at = self.current.round
        classifier = None if self.consensus else classifier_of(documents, at)
        return replace(self, classifier=classifier, word_model=word_model_of(documents.corpus, at))

    def lineage(self, of: Snapshot) -> Iterator[Snapshot]:
        """A snapshot's ancestors, nearest first."""
        while of.parent is not None:
            yield (of := self.snapshots[of.parent])

    def name(self, number: int, snapshot: Snapshot | None = None) -> str:
        """What the person calls a cluster of the snapshot on show, or of another. Maybe nothing."""
        return self.names.get((snapshot or self.current).name_key(number), "")

    @property
    def cluster_names(self) -> dict[int, str]:
        """Each cluster on show, by number, with its name if it has one."""
        return {number: self.name(number) for number in self.current.numbers}

    def label(self, number: int) -> str:
        """A cluster in a sentence: "cluster 2", or "cluster 2 (sport)"."""
        return f"cluster {number}" + (f" ({name})" if (name := self.name(number)) else "")
