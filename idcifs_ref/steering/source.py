"""Finding a run's documents again, and noticing if they have changed."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path

from idcifs_ref.corpora.documents import Documents, as_in_version_1
from idcifs_ref.corpora.read import read_as
from idcifs_ref.corpora.records import Reading
from idcifs_ref.errors import InputError
from idcifs_ref.output.text import short_list

Digests = tuple[tuple[str, str], ...]  # each id, with a short digest of its text


@dataclass(frozen=True)
class Source:
    """A CORPUS, and how to read it."""

    corpus: str
    encoding: str = "utf-8"
    text_column: str | tuple[str, ...] | None = None
    label_column: str | None = None
    relative: str | None = None  # to the saved run, in case the two are moved together
    id_column: str | None = None

    def seen_from(self, run: Path) -> "Source":
        """The same source, in a form that holds in any working folder."""
        if not os.path.exists(self.corpus):  # a name, not a path
            return self
        path = os.path.realpath(self.corpus)
        same_drive = Path(path).anchor == run.resolve().anchor
        relative = os.path.relpath(path, run.resolve().parent) if same_drive else None
        return replace(self, corpus=path, relative=relative)

    def place(self, run: Path) -> str:
        """Beside the saved run, if the documents are there, or else where they were."""
        beside = self.relative and str(run.resolve().parent / self.relative)
        return beside if beside and os.path.exists(beside) else self.corpus

    def read(self, run: Path, version: int) -> Documents:
        """The documents, as a run that was begun in this format version read them."""
        path = self.place(run)
        if os.path.isabs(path) and not os.path.exists(path):
            raise InputError(
                f"the documents are no longer at {path}: give their new place as the CORPUS"
            )
        reading = Reading.of(self.encoding, self.text_column, self.label_column, self.id_column)
        return read_as(path, reading._replace(version_1=version == 1), None)


class _Version1Documents(Documents):
    def _texts_to_count(self) -> Iterable[str]:
        return map(as_in_version_1, self.texts)


def as_counted_by_run(
    documents: Documents | Iterable[str], stop_words: Iterable[str], version: int
) -> Documents:
    """Any documents, with the stop list and the rule for words that a run was begun with."""
    given = documents if isinstance(documents, Documents) else Documents(documents)
    if version > 1:
        return Documents(given.texts, given.ids, given.labels, stop_words, given.rows)
    ids = given.ids if given is documents else None  # Version 1 took no ids from a Series.
    return _Version1Documents(given.texts, ids, given.labels, stop_words)


def digests(documents: Documents) -> Digests:
    """What a saved run knows its documents by."""
    texts = (text.encode("utf-8", "backslashreplace") for text in documents.texts)
    return tuple(zip(documents.ids, (sha256(x).hexdigest()[:16] for x in texts), strict=True))


def unchanged(documents: Documents, expected: Digests) -> Documents:
    """The documents in their saved order. If they are not the saved ones, say how they differ."""
    found, saved = dict(digests(documents)), dict(expected)
    changes = {
        "changed": [name for name in saved if found.get(name, saved[name]) != saved[name]],
        "missing": [name for name in saved if name not in found],
        "new": [name for name in found if name not in saved],
    }
    if listed := "; ".join(
        f"{how}: {short_list(names, 3)}" for how, names in changes.items() if names
    ):
        raise InputError(
            f"the corpus has changed since the run was saved ({listed}). Restore it, start a new "
            "run, or put it into the saved clusters with idcifs assign"
        )
    return documents.subset(list(map(documents.index, saved)))
