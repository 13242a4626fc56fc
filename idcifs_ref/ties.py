"""How ties are broken. The paper does not say, and on real documents they are common."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import lcm

TIE = 1e-12  # Two distances or posteriors this close are equal, so rounding never decides.


def argmin(values: Sequence[float]) -> int:
    """The index of the smallest value; of tied values, the first.

    >>> argmin([2.0, 1.0 + 1e-15, 1.0])
    1
    """
    good_enough = min(values) + TIE
    j = 0
    while values[j] > good_enough:
        j += 1
    return j


def argmax(values: Sequence[float]) -> int:
    """The index of the largest value; of tied values, the first."""
    good_enough = max(values) - TIE
    j = 0
    while values[j] < good_enough:
        j += 1
    return j


def ranked(scores: Mapping[str, float]) -> list[str]:
    """The words from the highest score to the lowest; tied words in alphabetical order.

    >>> ranked({"wing": 1.0, "road": 1.0, "pilot": 3.0})
    ['pilot', 'road', 'wing']
    """
    return sorted(sorted(scores), key=scores.__getitem__, reverse=True)


def exact_mean(scores: Sequence[Fraction | float]) -> float:
    """The mean, rounded only once, so that scores that are equal in theory are equal as floats.

    >>> exact_mean([Fraction(1, 10), Fraction(2, 10)]), (0.1 + 0.2) / 2
    (0.15, 0.15000000000000002)
    """
    ratios = [score.as_integer_ratio() for score in scores]
    common = lcm(*[bottom for _, bottom in ratios])
    return sum([top * (common // bottom) for top, bottom in ratios]) / (common * len(scores))
