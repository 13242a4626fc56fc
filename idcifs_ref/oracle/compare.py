"""Where two JSON values first differ. It imports nothing of the paper, so a handout can hold it."""

import json
from math import dist
from typing import Any, NamedTuple

Json = dict[str, Any]


class Difference(NamedTuple):
    """The indices and keys that lead to a value, and what each side has there."""

    path: tuple[int | str, ...]
    expected: Any
    got: Any


def is_number(value: object) -> bool:
    """Whether JSON would call this a number. Python's True is not one."""
    return isinstance(value, int | float) and not isinstance(value, bool)


def difference(expected: Any, got: Any, tolerance: float, scale: float = 1.0) -> Difference | None:
    """The first difference, if any. A number that an object leaves out is 0.

    Numbers may be apart by `tolerance` times the larger of `scale` and the expected value.

    >>> difference([{"wing": 0.5}], [{"wing": 0.5001, "road": 0}], 0.001)
    >>> difference([{"wing": 0.5}], [{"road": 0}], 0.001)
    Difference(path=(0, 'wing'), expected=0.5, got=0)
    """
    parts: Any
    if expected == got or _rows_are_close(expected, got, tolerance * scale):
        return None
    if is_number(expected) and is_number(got):
        room = tolerance * max(scale, abs(expected))
        return None if expected - room <= got <= expected + room else Difference((), expected, got)
    if isinstance(expected, dict) and isinstance(got, dict):
        parts = ((key, expected.get(key, 0), got.get(key, 0)) for key in expected | got)
    elif isinstance(expected, list | tuple) and isinstance(got, list | tuple):
        parts = zip(range(max(len(expected), len(got))), [*expected, None], [*got, None])  # noqa: B905
    else:
        return Difference((), expected, got)
    for key, mine, theirs in parts:
        if found := difference(mine, theirs, tolerance, scale):
            return found._replace(path=(key, *found.path))
    return (
        None
        if isinstance(got, dict) or len(expected) == len(got)
        else Difference((), expected, got)
    )


def _rows_are_close(expected: Any, got: Any, room: float) -> bool:
    """Whether a row or table of numbers is within `room` row by row, which is quick to find out."""
    try:
        if isinstance(expected, dict) and isinstance(got, dict) and len(expected) == len(got):
            return dist(expected.values(), [got[key] for key in expected]) <= room
        if not (isinstance(expected, list | tuple) and isinstance(got, list)):
            return False
        if isinstance(expected[0], list | tuple) and len(expected) == len(got):
            return all(gap <= room for gap in map(dist, expected, got))
        return dist(expected, got) <= room
    except (TypeError, ValueError, OverflowError, LookupError):
        return False


def shown(value: Any, width: int = 200) -> str:
    """A value for a message: short, on one line, and in ASCII.

    >>> shown(2.0), shown(1 / 3), shown(["wing"]), shown(None)
    ('2', '0.333333333333', '["wing"]', 'nothing')
    """
    if value is None:
        return "nothing"
    text = f"{value:.12g}" if isinstance(value, float) else json.dumps(value)
    return text if len(text) <= width else text[: width - 3] + "..."


def title(place: str) -> str:
    """A place in the paper, from its anchor in the side-by-side page.

    >>> title("alg4-line7"), title("eq5"), title("stems")
    ('Algorithm 4, line 7', 'Eq. 5', 'stems (section 5.1)')
    """
    unnumbered = {
        "words": "words (section 5.1)",
        "stems": "stems (section 5.1)",
        "tfidf": "TF-IDF vectors (section 3.2.1)",
        "mean-tfidf": "mean-TFIDF (section 3.2.1)",
        "feature-set": "the feature set (section 4.2)",
    }
    numbered = place.replace("alg", "Algorithm ").replace("-line", ", line ").replace("eq", "Eq. ")
    return unnumbered.get(place, numbered)
