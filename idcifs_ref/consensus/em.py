"""Leave-one-out EM: EM-NB in which no document is evidence for itself.

On a few hundred documents, Algorithm 2 recognises each document by the counts that it gave to its
own class, and so keeps it there. Here a document is taken out of the classes before it is judged.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from operator import add, ne

from idcifs_ref.consensus.classes import Classes, ScaledCorpus, ScaledModel, Topics, shares
from idcifs_ref.constraints.links import NO_CONSTRAINTS, Constraints
from idcifs_ref.constraints.placement import place_by_posteriors
from idcifs_ref.ties import argmax
from idcifs_ref.trace import MAX_ITERATIONS, Assignments, EMStep, Table

SETTLED = 0.005  # A pass that moves no more than this share of the documents is the last.
PLACED = 2.0  # A document that the user placed counts as so many.
SOFTNESS = 0.6  # A run that explores raises the likelihoods to this power, and has equal priors.


@dataclass(frozen=True)
class Pass(EMStep):
    """One pass over the documents. Each posterior was found without its own document."""

    fitted: ScaledModel = field(default=ScaledModel(()), compare=False, repr=False)

    @property
    def model(self) -> ScaledModel:
        """The classes after the pass, with every document in them."""
        return self.fitted


def leave_one_out_em(
    corpus: ScaledCorpus,
    start: Table,
    topics: Topics = (),
    constraints: Constraints = NO_CONSTRAINTS,
    *,
    exploring: bool = False,
) -> Iterator[Pass]:
    """Judge each document by all the others, and update the classes before the next is judged."""
    classes = Classes(corpus, start, topics)
    posteriors, previous = start, None
    placed: Mapping[int, int] = {}
    for _ in range(MAX_ITERATIONS):
        rows = []
        for i in range(len(start)):
            rows.append(posterior(classes, i, exploring=exploring))  # the E step for one document
            if i not in placed:
                classes.move(i, rows[-1])  # and the M step
        before, posteriors = posteriors, tuple(rows)
        assignments = place_by_posteriors(posteriors, constraints)
        placed = placed_by_user(posteriors, assignments, constraints)
        for i, j in placed.items():
            classes.move(i, [PLACED * (j == other) for other in range(classes.k)])
        model, assignments = classes.model(), refilled(assignments, posteriors, constraints)
        yield Pass(model.priors or (), model.profiles, posteriors, assignments, before, model)
        if previous and sum(map(ne, assignments, previous)) <= SETTLED * len(start):
            return
        previous = assignments


def posterior(classes: Classes, i: int, *, exploring: bool = False) -> tuple[float, ...]:
    """Eq. 4 for document i, from the classes without it."""
    likelihoods = classes.log_likelihoods(i)
    if exploring:
        return shares([SOFTNESS * value for value in likelihoods])
    return shares(list(map(add, classes.log_priors(classes.memberships[i]), likelihoods)))


def placed_by_user(
    posteriors: Table, assignments: Assignments, constraints: Constraints
) -> dict[int, int]:
    """The cluster of each document that is linked, or placed, or kept out of its likeliest one."""
    named = {i for pair in constraints.must + constraints.cannot for i in pair}
    named.update(i for i, _ in constraints.inside)
    overruled = {i for i, _ in constraints.outside if argmax(posteriors[i]) != assignments[i]}
    return {i: assignments[i] for i in sorted(named | overruled)}


def refilled(assignments: Assignments, posteriors: Table, constraints: Constraints) -> Assignments:
    """Give each empty cluster its likeliest free document.

    A document that is alone in its class finds the class empty without it, and always leaves.

    >>> refilled((0, 0, 0), ((0.9, 0.1), (0.6, 0.4), (0.8, 0.2)), NO_CONSTRAINTS)
    (0, 1, 0)
    """
    found, sizes = list(assignments), Counter(assignments)
    for j in sorted(set(range(len(posteriors[0]))) - set(sizes)):
        if free := [
            i for i, own in enumerate(found) if sizes[own] > 1 and i not in constraints.leader
        ]:
            i = free[argmax([posteriors[i][j] for i in free])]
            sizes[found[i]] -= 1
            found[i] = j
    return tuple(found)
