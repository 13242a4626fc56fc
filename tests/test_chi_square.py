from fractions import Fraction
from itertools import product
from random import Random

import pytest
from pytest import approx

from idcifs_ref.chi_square import chi_square, chi_square_scores, rank_by_chi_square
from idcifs_ref.corpus import Corpus


def equation_5(present, sizes):
    """The formula as the paper prints it, in exact fractions, averaged over the clusters."""
    n, df, total = sum(sizes), sum(present), Fraction(0)
    for a, size in zip(present, sizes, strict=True):
        observed = {(1, 1): a, (1, 0): size - a, (0, 1): df - a, (0, 0): n - size - df + a}
        if 0 < size < n and 0 < df < n:
            for c, i in product((0, 1), repeat=2):
                expected = (
                    n * Fraction(size if c else n - size, n) * Fraction(df if i else n - df, n)
                )
                total += (observed[c, i] - expected) ** 2 / expected
    return total / len(sizes)


def test_equation_5_by_hand():
    # 3 of 4 documents against 1 of 6. Expected 1.6, 2.4, 2.4 and 3.6; each is off by 1.4.
    assert chi_square([3, 1], [4, 6]) == approx(1.4**2 * (1 / 1.6 + 1 / 2.4 + 1 / 2.4 + 1 / 3.6))


def test_the_closed_form_is_equation_5_to_the_last_bit():
    random = Random(5)
    for _ in range(300):
        sizes = [random.randint(0, 40) for _ in range(random.randint(1, 6))]
        present = [random.randint(0, size) for size in sizes]
        assert chi_square(present, sizes) == float(equation_5(present, sizes))


def test_one_cluster_or_a_word_in_every_document_scores_0():
    assert chi_square([2], [4]) == chi_square([2, 3], [2, 3]) == 0


def test_only_presence_counts():
    corpus = Corpus([{"a": 9, "all": 1}, {"a": 1, "all": 1}, {"all": 5}, {"all": 1}])
    assert chi_square_scores(corpus, [0, 0, 1, 1], 2) == {"a": 4, "all": 0}
    assert chi_square_scores(corpus, [0, 0, 0, 0], 1) == {"a": 0, "all": 0}


def test_words_that_mirror_each_other_tie_and_rank_alphabetically():
    corpus = Corpus([{"c": 1}] * 7 + [{"a": 1}] * 7 + [{"b": 1}] * 7)
    assert rank_by_chi_square(corpus, [0] * 7 + [1] * 7 + [2] * 7, 3) == ["a", "b", "c"]


@pytest.mark.slow
def test_against_scipy():
    stats = pytest.importorskip("scipy.stats")
    random = Random(6)
    for _ in range(50):
        sizes = [random.randint(2, 40) for _ in range(3)]
        present = [random.randint(1, size - 1) for size in sizes]
        n, df = sum(sizes), sum(present)
        theirs = [
            stats.chi2_contingency([[a, df - a], [size - a, n - size - df + a]], correction=False)[
                0
            ]
            for a, size in zip(present, sizes, strict=True)
        ]
        assert chi_square(present, sizes) == approx(sum(theirs) / 3)
