"""Putting new documents into a saved clustering. The saved run is all that it takes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from idcifs_ref.corpora.documents import Documents
from idcifs_ref.errors import warn
from idcifs_ref.output.files import AnyPath, csv_text
from idcifs_ref.output.text import counted, short_list, table
from idcifs_ref.steering.saving import RunFile
from idcifs_ref.steering.source import as_counted_by_run, digests
from idcifs_ref.steering.state import State


@dataclass(frozen=True, repr=False)
class Assigned:
    """Documents, and their clusters by the numbers that the person knows."""

    documents: Documents
    assignments: tuple[int, ...]
    names: Mapping[int, str]  # of every cluster; empty if it was given none

    def rows(self) -> list[tuple[object, ...]]:
        """A header, and each document's id, cluster, cluster's name and, if it has one, label."""
        names = [self.names[number] for number in self.assignments]
        return self.documents.sheet(cluster=self.assignments, name=names)

    def to_csv(self) -> str:
        """What `idcifs assign --out` writes."""
        return csv_text(self.rows())

    def to_dict(self) -> dict[str, object]:
        """What `idcifs assign --json` prints."""
        return {
            "documents": list(self.documents.ids),
            "assignments": list(self.assignments),
            "clusters": [
                {"number": number, "name": name, "size": self.assignments.count(number)}
                for number, name in self.names.items()
            ],
        }

    def __repr__(self) -> str:
        width = 3 if any(self.names.values()) else 2
        return table([row[:width] for row in self.rows()], left=width)


def assigned(state: State, documents: Documents, assignments: Iterable[int]) -> Assigned:
    """Clusters as the algorithms count them, under the run's numbers and names."""
    numbers = state.current.numbers
    names = {number: state.name(number) for number in numbers}
    return Assigned(documents, tuple(numbers[j] for j in assignments), names)


def assign(saved_run: AnyPath, documents: Documents | Iterable[str]) -> Assigned:
    """Give each document the nearest of the run's clusters. The run itself is not changed.

    A document that the run holds, with the same id and text, stays where the person left it.
    """
    state = RunFile(saved_run).read()
    new = as_counted_by_run(documents, state.stop_words, state.begun_in_version)
    counts, features = new.corpus.counts, state.classifier.scale.keys()
    held = dict(zip(state.documents, state.current.round.assignments, strict=True))
    placed = zip(digests(new), state.classifier.place(counts), strict=True)
    if blank := [name for name, x in zip(new.ids, counts, strict=True) if features.isdisjoint(x)]:
        warn(
            f"{counted(len(blank), 'document')} with none of the run's features, "
            f"whose cluster means nothing: {short_list(blank)}"
        )
    return assigned(state, new, (held.get(document, j) for document, j in placed))
