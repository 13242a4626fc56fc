"""Hard constraints, which are ours: the cheapest clusters that break none of them.

A group of must-linked documents moves as one, so what is left is to colour the graph of
cannot-links with K colours. That is NP-hard, so the search has a limit.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import fsum, inf

from idcifs_ref.constraints.links import Constraints, Graph, components, graph, path
from idcifs_ref.corpus import Corpus
from idcifs_ref.em_nb import certain
from idcifs_ref.errors import InputError
from idcifs_ref.kmeans import update
from idcifs_ref.output.text import short_list
from idcifs_ref.ties import TIE, argmin
from idcifs_ref.trace import (
    MAX_ITERATIONS,
    Assignments,
    Clusterer,
    Features,
    KMeansStep,
    Round,
    Step,
    Table,
)

MAX_CANNOT_LINKS = 1_000
STEPS_TO_FIND = 20_000  # any placement of one connected set of groups
STEPS_TO_IMPROVE = 200  # on the best one so far

Costs = Sequence[Sequence[float]]  # of putting each document in each cluster
Options = list[tuple[float, int]]  # a group's (extra cost, cluster), cheapest first


def require_consistent(constraints: Constraints, k: int, ids: Sequence[str]) -> None:
    """Refuse constraints that no K clusters can meet, naming the documents at fault.

    >>> require_consistent(Constraints(must=((0, 1), (1, 2)), cannot=((0, 2),)), 2, "abc")
    Traceback (most recent call last):
    idcifs_ref.errors.InputError: a and c cannot be together, but must-links join them: a = b = c
    """
    if len(constraints.cannot) > MAX_CANNOT_LINKS:
        raise InputError(
            f"there are {len(constraints.cannot):,} cannot-links; the limit is {MAX_CANNOT_LINKS:,}"
        )
    for a, b in constraints.cannot:
        if a == b:
            raise InputError(f"{ids[a]} cannot be kept apart from itself")
        if constraints.leader[a] == constraints.leader[b]:
            chain = " = ".join(ids[i] for i in path(a, b, graph(constraints.must)))
            raise InputError(
                f"{ids[a]} and {ids[b]} cannot be together, but must-links join them: {chain}"
            )
    place([[0.0] * k] * len(ids), constraints, ids)


def place(costs: Costs, constraints: Constraints, ids: Sequence[str] = ()) -> Assignments:
    """Each document's cluster. A free document takes its cheapest; the others obey, cheaply.

    >>> place([[0, 5], [0, 1], [0, 2]], Constraints(cannot=((0, 1),)))
    (0, 1, 0)
    """
    assignments = list(map(argmin, costs))
    leader, options = constraints.leader, _options(costs, constraints)
    apart = graph((leader[a], leader[b]) for a, b in constraints.cannot)
    for leaders in components(options, apart):
        chosen, exhausted = _search({first: options[first] for first in leaders}, apart)
        if not chosen:
            names = [ids[i] if ids else i for first in leaders for i in constraints.groups[first]]
            verdict = "there is no way" if exhausted else "a limited search found no way"
            raise InputError(
                f"with K = {len(costs[0])}, {verdict} to meet all the constraints on "
                + short_list(names, 8)
            )
        for first, j in chosen.items():
            for i in constraints.groups[first]:
                assignments[i] = j
    return tuple(assignments)


def place_by_posteriors(posteriors: Table, constraints: Constraints) -> Assignments:
    """The placement in which most documents are expected to be in their right clusters."""
    return place([[-p for p in row] for row in posteriors], constraints)


def _options(costs: Costs, constraints: Constraints) -> dict[int, Options]:
    """For each group, the clusters that are open to it."""
    totals = {
        first: dict(enumerate(map(fsum, zip(*(costs[i] for i in group), strict=True))))
        for first, group in constraints.groups.items()
    }
    for i, j in constraints.outside:
        totals[constraints.leader[i]].pop(j, None)
    for i, j in constraints.inside:
        total = totals[constraints.leader[i]]
        totals[constraints.leader[i]] = {j: total[j]} if j in total else {}
    return {
        first: sorted((round(cost - min(total.values()), 12), j) for j, cost in total.items())
        for first, total in totals.items()
    }


def _search(options: Mapping[int, Options], apart: Graph) -> tuple[dict[int, int], bool]:
    """Branch and bound, the group with the fewest options first. Also, whether it saw them all."""
    best: dict[int, int] = {}
    least, steps_left = inf, STEPS_TO_FIND
    stack = [(0.0, dict(best), dict(options))]
    while stack and steps_left:
        steps_left -= 1
        cost, chosen, waiting = stack.pop()
        if cost > least - TIE:
            continue
        if not waiting:
            best, least, steps_left = chosen, cost, STEPS_TO_IMPROVE
            continue
        group = min(waiting, key=lambda each: len(waiting[each]))
        for extra, j in reversed(waiting.pop(group)):
            narrowed = {
                other: [option for option in waiting[other] if option[1] != j]
                for other in apart[group]
                if other in waiting
            }
            stack.append((cost + extra, chosen | {group: j}, waiting | narrowed))
    return best, not stack


def honouring(clusterer: Clusterer, constraints: Constraints) -> Clusterer:
    """An underlying algorithm for Algorithms 3 and 5 that obeys the constraints at every step.

    It takes one step of `clusterer`, moves the documents that break a constraint, and goes on
    from there, so a moved document pulls others after it. With no constraints it is `clusterer`.
    """

    def resume(corpus: Corpus, features: Features, previous: Round) -> Iterator[Step]:
        for _ in range(MAX_ITERATIONS):
            step = _obeying(next(iter(clusterer(corpus, features, previous))), constraints)
            yield step
            if step.assignments == previous.assignments:
                return
            previous = replace(previous, assignments=step.assignments, posteriors=step.posteriors)

    return resume if constraints else clusterer


def _obeying(step: Step, constraints: Constraints) -> Step:
    if isinstance(step, KMeansStep):
        placed = place(step.distances, constraints)
        return replace(
            step, assignments=placed, centroids=update(step.vectors, placed, step.before)
        )
    assignments = place_by_posteriors(step.posteriors, constraints)
    posteriors = list(step.posteriors)
    for i in constraints.leader:
        (posteriors[i],) = certain([assignments[i]], len(step.priors))
    return replace(step, assignments=assignments, posteriors=tuple(posteriors))
