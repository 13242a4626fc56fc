"""Documents as people know them, with ids, texts and labels, and the way to their term counts."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from idcifs_ref.corpus import Corpus
from idcifs_ref.errors import InputError, require_count, require_strings
from idcifs_ref.output.text import short_list
from idcifs_ref.porter import stem
from idcifs_ref.sparse import Vector
from idcifs_ref.stop_words import STOP_WORDS
from idcifs_ref.tfidf import document_vectors
from idcifs_ref.tokenizer import content_words, count_stems, stop_list, words
from idcifs_ref.trace import Features


class Documents:
    """Texts, with an id each (1, 2, ... by default), maybe a label each, and a stop list.

    >>> documents = Documents(["Landing gear", "The landing, landed"])
    >>> documents.corpus.counts
    [{'land': 1, 'gear': 1}, {'land': 2}]
    >>> documents.spelling["land"]
    'landing'
    """

    def __init__(
        self,
        texts: Iterable[str],
        ids: Iterable[object] | None = None,
        labels: Iterable[object] | None = None,
        stop_words: Iterable[str] | None = None,
    ) -> None:
        self.texts = require_strings("texts", texts)
        self.ids = tuple(map(str, range(1, len(self.texts) + 1) if ids is None else ids))
        self.labels = None if labels is None else tuple(map(str, labels))
        self.stop_words = (
            STOP_WORDS
            if stop_words is None
            else stop_list(require_strings("stop_words", stop_words))
        )
        self._last_vectors: tuple[Features | None, Sequence[Vector]] = None, ()
        for name, values in (("ids", self.ids), ("labels", self.labels)):
            if values is not None and len(values) != len(self.texts):
                raise InputError(f"there are {len(self.texts)} texts but {len(values)} {name}")
        if repeated := [name for name, n in Counter(self.ids).items() if n > 1]:
            raise InputError(f"more than one document has the id {short_list(repeated)}")

    def __len__(self) -> int:
        return len(self.texts)

    def __repr__(self) -> str:
        labelled = f" labelled {short_list(sorted(set(self.labels)))}" if self.labels else ""
        return f"<{len(self)} documents{labelled}>"

    @property
    def corpus(self) -> Corpus:
        """The term counts, which is all that the algorithms see."""
        return self._analysis[0]

    @property
    def spelling(self) -> Mapping[str, str]:
        """For each stem, the word that it most often came from."""
        return self._analysis[1]

    @cached_property
    def _analysis(self) -> tuple[Corpus, Mapping[str, str]]:
        counts = []
        seen: Counter[str] = Counter()
        for text in self.texts:
            kept = content_words(text, self.stop_words)
            seen.update(kept)
            counts.append(count_stems(kept))
        commonest_first = sorted(seen, key=seen.__getitem__, reverse=True)
        return Corpus(counts), {stem(word): word for word in reversed(commonest_first)}

    @cached_property
    def _positions(self) -> Mapping[str, int]:
        return {name: i for i, name in enumerate(self.ids)}

    def index(self, document_id: object) -> int:
        """Where the document with this id is."""
        try:
            return self._positions[str(document_id)]
        except KeyError:
            raise InputError(
                f"no document has the id {document_id!r}; the ids are {short_list(self.ids, 3)}"
            ) from None

    def stems(self, entry: str) -> list[str]:
        """The stems of this corpus that a person means by `entry`: words, or stems as printed."""
        known = self.corpus.document_frequency
        meant = (stem(word) if stem(word) in known else word for word in words(entry))
        return [word for word in meant if word in known]

    def vectors(self, features: Features) -> Sequence[Vector]:
        """Their vectors on these features. The last are kept, for all who describe a round."""
        known, vectors = self._last_vectors
        if known != features:
            vectors = document_vectors(self.corpus, features)
            self._last_vectors = dict(features), vectors
        return vectors

    def subset(self, positions: Sequence[int]) -> "Documents":
        """The documents at these positions, in this order."""
        return Documents(
            [self.texts[i] for i in positions],
            [self.ids[i] for i in positions],
            [self.labels[i] for i in positions] if self.labels else None,
            self.stop_words,
        )


def classes_in(documents: Documents, name: str) -> int:
    """The number of different labels, which an experiment takes as K. It must be two or more."""
    if not isinstance(documents, Documents) or documents.labels is None:
        raise InputError(
            f"{name} has no labels, and the experiments need them: "
            "a folder for each class, or a label column (--label-column)"
        )
    if (k := len(set(documents.labels))) == 1:
        raise InputError(f"every document of {name} has the same label; two classes are the least")
    return k


def require_clusterable(corpus: Corpus, k: int) -> None:
    """Refuse a corpus that cannot be divided into K clusters."""
    require_count("K", k)
    if k > len(corpus):
        raise InputError(f"K is {k}, but the number of documents is only {len(corpus)}")
    if not corpus.vocabulary:
        raise InputError("no document has a usable word: English letters, and not a stop word")
    if min(corpus.document_frequency.values()) == len(corpus):
        raise InputError("every word is in every document, so every idf is 0: nothing differs")
