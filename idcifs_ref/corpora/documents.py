"""Documents as people know them, with ids, texts and labels, and the way to their term counts."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from unicodedata import normalize

from idcifs_ref.corpus import Corpus
from idcifs_ref.errors import InputError, require_count, require_strings, warn
from idcifs_ref.output.files import inert
from idcifs_ref.output.text import counted, short_list
from idcifs_ref.porter import stem
from idcifs_ref.sparse import Vector
from idcifs_ref.stop_words import STOP_WORDS
from idcifs_ref.tfidf import document_vectors
from idcifs_ref.tokenizer import SPELLINGS, content_words, count_stems, stop_list, words
from idcifs_ref.trace import Features

FILLER_WORDS = 2  # at most, besides stop words
NOT_LATIN = re.compile(r"[^\W\d_\0-\u036f\u1e00-\u1eff]")  # a letter of another script
ADDRESS = re.compile(r"(https?://|www\.|@)[!-~]+")


class Documents:
    """Texts, with an id each, maybe a label each, and a stop list.

    The ids are 1, 2, ... by default, or the index of a pandas Series. `rows` are the texts' places
    in the table that they came from.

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
        rows: Iterable[int] | None = None,
    ) -> None:
        if isinstance(texts, Mapping) or hasattr(texts, "columns"):
            raise InputError(
                f"the documents must be a list of strings, not a {type(texts).__name__}: pass "
                'one column, such as table["text"], or Documents(texts.values(), ids=texts.keys())'
            )
        if ids is None and isinstance(index := getattr(texts, "index", None), Iterable):
            ids = tuple(index)
            if len(set(ids)) < len(ids):
                warn("the index of the Series repeats, so its documents are numbered instead")
                ids = None
        if hasattr(texts, "isna") and texts.isna().any():
            raise InputError('some of the texts are missing: use .fillna("") to keep their rows')
        self.rows = None if rows is None else tuple(rows)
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
        for text in self._texts_to_count():
            kept = content_words(text, self.stop_words)
            seen.update(kept)
            counts.append(count_stems(kept))
        commonest_first = sorted(seen, key=seen.__getitem__, reverse=True)
        return Corpus(counts), {stem(word): word for word in reversed(commonest_first)}

    def _texts_to_count(self) -> Iterable[str]:
        """Text in another script would be clustered by its few Latin names and addresses."""
        pairs = zip(self.ids, self.texts, strict=True)
        foreign = {name: text for name, text in pairs if _is_in_another_script(text)}
        if 2 * len(foreign) > sum(1 for text in self.texts if any(map(str.isalpha, text))):
            raise InputError(
                f"the documents are not in English: {len(foreign):,} of {len(self):,} are in "
                "another script, and only English letters make words"
            )
        if with_words := [name for name, text in foreign.items() if words(text)]:
            warn(
                f"{counted(len(with_words), 'document')} in another script, of which only the "
                f"Latin words count: {short_list(with_words)}"
            )
        return self.texts

    @cached_property
    def fillers(self) -> Mapping[int, str]:
        """The documents that are only a short text, such as "N/A", which many others repeat."""
        alike: dict[tuple[str, ...], list[int]] = {}
        for i, counts in enumerate(self.corpus.counts):
            if len(counts) <= FILLER_WORDS and (spelled := words(self.texts[i])):
                alike.setdefault(tuple(spelled), []).append(i)
        groups = [group for group in alike.values() if len(group) >= max(5, len(self) / 50)]
        found = {i: self.texts[group[0]].strip() for group in groups for i in group}
        # If there is little else, such texts are what is to be clustered.
        return found if len(found) < 0.8 * len(self) else {}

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
        if words(entry) and re.search(r"[\d+#&]", entry):
            raise InputError(f"{entry!r} is not a word: words are letters only, as in the paper")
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
        return type(self)(
            [self.texts[i] for i in positions],
            [self.ids[i] for i in positions],
            [self.labels[i] for i in positions] if self.labels else None,
            self.stop_words,
            [self.rows[i] for i in positions] if self.rows else None,
        )

    def sheet(
        self, confidence: Iterable[float | None], **columns: Iterable[object]
    ) -> list[tuple[object, ...]]:
        """A header, and a row for each document: its id, these columns, any label, its confidence.

        A document with no usable word has blanks, since its cluster means nothing. `row` is added
        where the ids alone would not lead back to the rows of the table that was read.

        >>> Documents(["Wings", "the"]).sheet([0.9, 0.5], cluster=[0, 0])
        [('id', 'cluster', 'confidence'), ('1', 0, 0.9), ('2', '', '')]
        """

        def blanked(values: Iterable[object]) -> list[object]:
            pairs = zip(values, self.corpus.counts, strict=True)
            return [value if counts else "" for value, counts in pairs]

        table: dict[str, Sequence[object]] = {"id": self.ids}
        table |= {name: blanked(values) for name, values in columns.items()}
        if self.labels:
            table["label"] = self.labels
        table["confidence"] = blanked(confidence)
        if self.rows:
            numbered = all(name == str(n) for n, name in enumerate(self.ids, start=1))
            rows_were_skipped = self.rows[-1] > len(self) + 1
            if (numbered and rows_were_skipped) or any(inert(name) != name for name in self.ids):
                table["row"] = self.rows
        return [tuple(table), *zip(*table.values(), strict=True)]


def as_in_version_1(text: str) -> str:
    """Text whose words are those of the first saved runs, and of the oracle's protocol.

    >>> words("Acme™ Straße"), words(as_in_version_1("Acme™ Straße"))
    (['acme', 'strasse'], ['acmetm', 'stra', 'e'])
    """
    letters = "".join(SPELLINGS) + "ẞÆŒØŁĐÐÞǿǾǽǼǣǢ"
    return re.sub(f"[{letters}]", " ", text.replace("™", "TM").replace("℠", "SM"))


def _is_in_another_script(text: str) -> bool:
    """Whether over a third of the letters are, leaving out web and mail addresses."""
    foreign = 0 if text.isascii() else len(NOT_LATIN.findall(normalize("NFKC", text)))
    return foreign > 0 and 2 * foreign > sum(map(len, words(ADDRESS.sub("", text))))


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
