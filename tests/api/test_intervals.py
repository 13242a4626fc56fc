from math import inf
from random import Random

import pytest

from idcifs_ref.api.intervals import Interval, interval, student_t


@pytest.mark.parametrize(("df", "t"), [(1, 12.706), (2, 4.303), (7, 2.365), (120, 1.980)])
def test_t_is_as_in_the_printed_tables(df, t):
    assert student_t(df) == pytest.approx(t, abs=5e-4)


@pytest.mark.slow
def test_intervals_agree_with_scipy():
    stats, random = pytest.importorskip("scipy.stats"), Random(0)
    for n in range(2, 40):
        values = [random.gauss(1, 2) for _ in range(n)]
        mean, margin = interval(values)
        expected = stats.ttest_1samp(values, 0).confidence_interval()
        assert (mean - margin, mean + margin) == pytest.approx(tuple(expected))


def test_an_interval_has_a_sign_only_if_it_leaves_out_zero():
    assert [Interval(mean, 1).sign for mean in (-2, -1, 0.5, 1, 2)] == [-1, 0, 0, 0, 1]
    assert interval([3]) == (3, inf)
