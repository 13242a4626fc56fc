"""From text to term counts (section 5.1): find the words, drop stop words, stem the rest."""

import unicodedata
from collections import Counter
from collections.abc import Container, Iterable

from idcifs_ref.porter import stem
from idcifs_ref.stop_words import STOP_WORDS

INSIDE_WORDS = {"Mn", "Mc", "Me", "Cf"}  # Unicode's accents, and invisibles like the soft hyphen
# The Latin letters that NFKD leaves whole, as English spells them.
SPELLINGS = dict(zip("ßæœøłđðþı", ["ss", "ae", "oe", "o", "l", "d", "d", "th", "i"], strict=True))


class _Letters(dict[int, str]):
    """A table for `str.translate` that fills itself in as characters turn up."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if character.isascii() and character.isalpha():
            self[code] = character.lower()
        elif character.lower() in SPELLINGS:
            self[code] = SPELLINGS[character.lower()]
        else:
            self[code] = "" if unicodedata.category(character) in INSIDE_WORDS else " "
        return self[code]


_LETTERS = _Letters()


def words(text: str) -> list[str]:
    """The runs of English letters, in lower case and without accents.

    >>> words("A naïve co-pilot's B52")
    ['a', 'naive', 'co', 'pilot', 's', 'b']
    """
    text = text.replace("™", " ").replace("℠", " ")  # NFKD would join them to a word, as letters.
    return unicodedata.normalize("NFKD", text).translate(_LETTERS).split()


def content_words(text: str, stop_words: Container[str] = STOP_WORDS) -> list[str]:
    """The words that are not stop words. They go first, or "this" would survive as "thi".

    >>> content_words("This is the fire system")
    ['fire', 'system']
    """
    return [word for word in words(text) if word not in stop_words]


def count_stems(kept: Iterable[str]) -> dict[str, int]:
    """N(w, d): how often each stem occurs among a document's words."""
    return dict(Counter(map(stem, kept)))


def term_counts(text: str, stop_words: Container[str] = STOP_WORDS) -> dict[str, int]:
    """The whole of the paper's preprocessing, for one document.

    >>> term_counts("The pilot landed, and the landing was smooth")
    {'pilot': 1, 'land': 2, 'smooth': 1}
    """
    return count_stems(content_words(text, stop_words))


def stop_list(entries: Iterable[str]) -> frozenset[str]:
    """Split a stop list's entries as text is split, so that they can match.

    >>> sorted(stop_list(["The", "won't"]))
    ['t', 'the', 'won']
    """
    return frozenset(word for entry in entries for word in words(entry))
