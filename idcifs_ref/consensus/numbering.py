"""A cluster's number means nothing, so two clusterings are numbered alike to compare them."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from idcifs_ref.trace import Assignments, Round


def overlaps(first: Round, second: Round) -> list[list[int]]:
    """How many documents each cluster of the first shares with each cluster of the second."""
    both = Counter(zip(first.assignments, second.assignments, strict=True))
    return [[both[a, b] for b in range(second.k)] for a in range(first.k)]


def numbered_like(clustering: Round, model: Round) -> Assignments:
    """Swap the clusters' numbers for as long as that makes more documents agree with the model.

    >>> numbered_like(Round(0, 2, (0, 0, 1, 1), {}), Round(0, 2, (1, 1, 1, 0), {}))
    (1, 1, 0, 0)
    """
    shared = overlaps(clustering, model)
    number, improved = list(range(model.k)), True
    while improved:
        improved = False
        for a, b in combinations(range(model.k), 2):
            i, j = number[a], number[b]
            if shared[a][j] + shared[b][i] > shared[a][i] + shared[b][j]:
                number[a], number[b], improved = j, i, True
    return tuple(number[a] for a in clustering.assignments)


def renumbered(assignments: Sequence[int]) -> Assignments:
    """The same clusters, numbered in order of their first documents."""
    number = {j: new for new, j in enumerate(dict.fromkeys(assignments))}
    return tuple(number[j] for j in assignments)
