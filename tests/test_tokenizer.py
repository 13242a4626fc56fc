import unicodedata

import pytest

from idcifs_ref.stop_words import STOP_WORDS
from idcifs_ref.tokenizer import stop_list, term_counts, words


def test_a_word_is_a_run_of_english_letters():
    assert words("X11R5, e-mail: Bob_42@host") == ["x", "r", "e", "mail", "bob", "host"]


def test_other_scripts_separate_words_and_make_none():
    assert words("wing飞机road") == ["wing", "road"]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_an_accent_does_not_split_a_word(form):
    assert words(unicodedata.normalize(form, "naïve")) == ["naive"]


def test_ligatures_and_soft_hyphens_read_as_they_look():
    assert words("\ufb02y\u00ading") == ["flying"]


def test_a_trade_mark_sign_is_no_part_of_a_word():
    assert words("Acme™ Acme℠ Acme®") == ["acme"] * 3


def test_a_latin_letter_that_english_lacks_does_not_split_a_word():
    assert words("Straße Œuvre Søren Łódź") == ["strasse", "oeuvre", "soren", "lodz"]


def test_stop_words_go_before_stemming():
    assert term_counts("This is the fire system") == {"fire": 1, "system": 1}


@pytest.mark.parametrize("apostrophe", ["'", "\u2019"])
@pytest.mark.parametrize("stop_words", [STOP_WORDS, stop_list(["we've", "don't"])])
def test_contractions_leave_no_fragments(apostrophe, stop_words):
    text = "we've seen rockets, don't".replace("'", apostrophe)
    assert term_counts(text, stop_words) == {"seen": 1, "rocket": 1}


def test_every_stop_word_can_match():
    assert stop_list(STOP_WORDS) == STOP_WORDS
