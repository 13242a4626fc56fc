"""Putting new documents into a saved clustering. The saved run is all that it takes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from idcifs_ref.api.result import Result
from idcifs_ref.consensus.classes import ScaledModel
from idcifs_ref.corpora.documents import Documents
from idcifs_ref.corpus import Counts
from idcifs_ref.errors import InputError, warn
from idcifs_ref.output.files import AnyPath, csv_text
from idcifs_ref.output.text import counted, short_list, table
from idcifs_ref.steering.classifier import Classifier, WordModel, classifier_of, word_model_of
from idcifs_ref.steering.saving import VERSION, RunFile
from idcifs_ref.steering.scene import Scene
from idcifs_ref.steering.source import as_counted_by_run, digests
from idcifs_ref.steering.starting import resume
from idcifs_ref.steering.state import State
from idcifs_ref.ties import argmax

Place = tuple[int | None, float | None]  # a document's cluster j, and the confidence in it
NOWHERE: Place = None, None


@dataclass(frozen=True, repr=False)
class Assigned:
    """Documents, and their clusters by the numbers that the person knows."""

    documents: Documents
    assignments: tuple[int | None, ...]  # None for a document that fits no cluster
    confidence: tuple[float | None, ...]
    names: Mapping[int, str]  # of every cluster; empty if it was given none

    def rows(self) -> list[tuple[object, ...]]:
        """A header, and each document's id, cluster, cluster's name, any label and confidence."""
        names = ["" if number is None else self.names[number] for number in self.assignments]
        return self.documents.sheet(
            cluster=self.assignments, name=names, confidence=self.confidence
        )

    def to_csv(self) -> str:
        """What `idcifs assign --out` writes."""
        return csv_text(self.rows())

    def to_dict(self) -> dict[str, object]:
        """What `idcifs assign --json` prints."""
        return {
            "documents": list(self.documents.ids),
            "assignments": list(self.assignments),
            "confidence": list(self.confidence),
            "clusters": [
                {"number": number, "name": name, "size": self.assignments.count(number)}
                for number, name in self.names.items()
            ],
        }

    def __repr__(self) -> str:
        rows: list[Sequence[object]] = [("id", "cluster", "name", "confidence")]
        for name, number, p in zip(
            self.documents.ids, self.assignments, self.confidence, strict=True
        ):
            cells = ("none", "") if number is None else (number, self.names[number])
            rows.append((name, *cells, "" if p is None else f"{p:.2f}"))
        named = any(self.names.values())
        return table([row if named else (*row[:2], row[3]) for row in rows], left=2 + named)


def assign(saved_run: AnyPath | Result, documents: Documents | Iterable[str]) -> Assigned:
    """Give each document one of the clusters of a saved run or a result, or none if it fits none.

    A document that the run holds, with the same id and text, keeps its cluster and confidence.
    """
    if isinstance(saved_run, Result):
        old, at = saved_run.documents, saved_run.run.final
        classifier = None if isinstance(at.model, ScaledModel) else classifier_of(old, at)
        model: WordModel | None = word_model_of(old.corpus, at)
        new, known = as_counted_by_run(documents, old.stop_words, VERSION), digests(old)
        names = dict(enumerate(saved_run.names or [""] * at.k))
        confidence: Sequence[float | None] = saved_run.confidence
    else:
        state = _with_word_model(saved_run)
        at, classifier, model = state.current.round, state.classifier, state.word_model
        new = as_counted_by_run(documents, state.stop_words, state.begun_in_version)
        known, names = state.documents, state.cluster_names
        confidence = _own_confidence(state, new)
    held = {key: (j, p) for key, j, p in zip(known, at.assignments, confidence, strict=True)}
    counts, numbers = new.corpus.counts, list(names)
    placed = zip(digests(new), counts, _placed(counts, classifier, model), strict=True)
    places = [held.get(key, place) if words else NOWHERE for key, words, place in placed]
    assignments = tuple(None if j is None else numbers[j] for j, _ in places)
    if unfit := [name for name, j in zip(new.ids, assignments, strict=True) if j is None]:
        warn(f"no cluster fits {counted(len(unfit), 'document')}: {short_list(unfit)}")
    return Assigned(new, assignments, tuple(p for _, p in places), names)


def _placed(
    documents: Sequence[Counts], classifier: Classifier | None, model: WordModel | None
) -> Iterator[Place]:
    """Each document's place, as a new one. The paper's classifier, if any, picks the cluster."""
    posteriors = model.posteriors(documents) if model else [()] * len(documents)
    nearest = classifier.place(documents) if classifier else map(argmax, posteriors)
    for counts, row, j in zip(documents, posteriors, nearest, strict=True):
        if classifier and classifier.scale.keys().isdisjoint(counts):
            fits = False
        else:
            fits = model is None or model.fit(counts, j) > model.threshold
        yield (j, round(row[j], 3) if row else None) if fits else NOWHERE


def _own_confidence(state: State, given: Documents) -> Sequence[float | None]:
    """The confidence of the run's own documents, which takes all of them to find.

    The saved classes would not do: they were fitted to these documents, and are sure of them all.
    """
    if not set(state.documents) <= set(digests(given)):
        return [None] * len(state.documents)
    own = given.subset([given.index(name) for name, _ in state.documents])
    return Scene(own, state).confidence


def _with_word_model(saved_run: AnyPath) -> State:
    """A saved run. One of format version 1 gets its word model from its documents, if it can."""
    state = RunFile(saved_run).read()
    try:
        return state if state.word_model else resume(saved_run).state
    except InputError:
        warn(
            f"{saved_run} has format version 1, and its documents are not at hand: there are no "
            "confidences, and any document that has one of its features is given a cluster"
        )
        return state
