"""Repeated runs: their means, with Student's confidence intervals."""

from collections.abc import Sequence
from math import cos, inf, pi, sin, sqrt, tan
from statistics import fmean, stdev
from typing import NamedTuple

from idcifs_ref.errors import InputError, require_count

RUNS = 36  # of each method on each dataset (section 5.3.1)
MAX_RUNS = 10_000
CONFIDENCE = 0.95


class Interval(NamedTuple):
    """A mean, give or take `margin`."""

    mean: float
    margin: float

    @property
    def sign(self) -> int:
        """1 if the whole interval is above 0, -1 if it is below, and 0 if it holds 0."""
        return (self.mean - self.margin > 0) - (self.mean + self.margin < 0)

    def as_difference(self, decimals: int = 3) -> str:
        """With its sign, and with a mark if the interval leaves out 0."""
        mark = {1: " ▲", -1: " ▼", 0: ""}[self.sign]
        return f"{self.mean:+z.{decimals}f} ±{self.margin:.{decimals}f}{mark}"


def require_runs(runs: int, least: int = 1) -> None:
    """Refuse a number of runs that is too few, or more than anyone could wait for."""
    require_count("runs", runs, least)
    if runs > MAX_RUNS:
        raise InputError(f"runs must be at most {MAX_RUNS:,}, not {runs:,}")


def interval(values: Sequence[float]) -> Interval:
    """The 95% interval for the mean of independent values. One value says nothing of the spread.

    >>> "{:.2f} ± {:.2f}".format(*interval([1, 2, 3]))
    '2.00 ± 2.48'
    """
    n = len(values)
    return Interval(fmean(values), student_t(n - 1) * stdev(values) / sqrt(n) if n > 1 else inf)


def student_t(df: int) -> float:
    """The t within ± which 95% of Student's distribution lies.

    With t = √df · tan θ the density is proportional to cos^(df − 1) θ, so we bisect on its area.
    """
    low, high = 0.0, pi / 2
    wanted = CONFIDENCE * _area(df - 1, high)
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if _area(df - 1, middle) < wanted else (low, middle)
    return sqrt(df) * tan(low)


def _area(power: int, theta: float) -> float:
    """The integral of cos^power from 0 to θ, by the reduction formula."""
    area = sin(theta) if power % 2 else theta
    for n in range(2 + power % 2, power + 1, 2):
        area = (cos(theta) ** (n - 1) * sin(theta) + (n - 1) * area) / n
    return area
