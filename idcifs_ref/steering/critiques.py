"""The slides' critiques. Each makes a new snapshot from an old one, outside Algorithm 5.

A snapshot always meets its constraints. A critique moves as few documents as that takes, and the
rounds that follow, which obey the constraints too, carry the change to the other documents.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, pairwise

from idcifs_ref.api.summary import centroids_of
from idcifs_ref.chi_square import rank_by_chi_square
from idcifs_ref.consensus.committee import consensus_round
from idcifs_ref.consensus.numbering import numbered_like
from idcifs_ref.constraints.links import Constraints, Pair
from idcifs_ref.constraints.placement import place, require_consistent
from idcifs_ref.corpora.documents import Documents, require_clusterable
from idcifs_ref.corpus import Corpus
from idcifs_ref.em_nb import feature_weights
from idcifs_ref.errors import InputError
from idcifs_ref.feedback import Reply, feature_set
from idcifs_ref.meta.pairing import agreement
from idcifs_ref.meta.variety import candidates
from idcifs_ref.meta.views import SAME_VIEW
from idcifs_ref.steering.state import Snapshot, State
from idcifs_ref.trace import Round, by_cluster

# Squared distances between unit vectors are at most 2, so each cost outweighs the one before.
COST_OF_MOVING, COST_OF_DISTURBING_KEPT = 3, 100
TRIES = 9  # at a different clustering


def constrained(documents: Documents, old: Snapshot, constraints: Constraints) -> Snapshot:
    """The snapshot under these constraints. Contradictory ones are refused by name."""
    at = old.round
    require_consistent(constraints, at.k, documents.ids)
    if not constraints.broken_by(at.assignments):
        return replace(old, constraints=constraints)
    vectors, centroids = documents.vectors(at.features), centroids_of(documents, at)

    def toll(own: int, j: int) -> int:
        disturbs = own in old.kept or j in old.kept
        return 0 if j == own else COST_OF_DISTURBING_KEPT if disturbs else COST_OF_MOVING

    costs = [
        [distance + toll(own, j) for j, distance in enumerate(centroids.squared_distances(x))]
        for x, own in zip(vectors, at.assignments, strict=True)
    ]
    new = _reassigned(old, place(costs, constraints, documents.ids), old.numbers)
    return replace(new, constraints=constraints)


def moving(said: Constraints, i: int, j: int) -> Constraints:
    """Document i belongs in cluster j, wherever it was said to belong before."""
    inside = tuple(pair for pair in said.inside if pair[0] != i)
    return replace(said, inside=(*inside, (i, j)), outside=_without(said.outside, (i, j)))


def ejecting(said: Constraints, i: int, j: int) -> Constraints:
    """Document i does not belong in cluster j."""
    return replace(said, inside=_without(said.inside, (i, j)), outside=(*said.outside, (i, j)))


def forgetting(said: Constraints, i: int) -> Constraints:
    """Nothing is said about document i any more."""
    must, cannot = (tuple(p for p in pairs if i not in p) for pairs in (said.must, said.cannot))
    inside, outside = (tuple(p for p in each if p[0] != i) for each in (said.inside, said.outside))
    return Constraints(must, cannot, inside, outside)


def merged(documents: Documents, old: Snapshot, stays: int, goes: int) -> Snapshot:
    """One cluster joins another, and its number is not used again."""
    if stays == goes:
        raise InputError("a cluster cannot be merged with itself")
    remaining = [j for j in range(old.round.k) if j != goes]
    now = {j: new for new, j in enumerate(remaining)} | {goes: remaining.index(stays)}
    assignments, said = [now[j] for j in old.round.assignments], old.constraints
    for a, b in said.cannot:
        if assignments[a] == assignments[b]:
            raise InputError(
                f"the merge would join {documents.ids[a]} and {documents.ids[b]}, "
                "which belong apart: forget one of them first"
            )
    inside = tuple((i, now[j]) for i, j in said.inside)
    outside = tuple((i, now[j]) for i, j in said.outside if assignments[i] != now[j])
    return replace(
        _reassigned(old, assignments, [old.numbers[j] for j in remaining]),
        constraints=replace(said, inside=inside, outside=outside),
        kept=tuple(now[j] for j in old.kept if j != goes),
    )


def split(documents: Documents, state: State, j: int, number: int) -> Snapshot:
    """Cluster j's documents are clustered in two. The smaller half gets the new number."""
    old = state.draft
    assignments, k = list(old.round.assignments), old.round.k
    members = [i for i, own in enumerate(assignments) if own == j]
    try:
        halves = consensus_round(_part(documents, members, 2), 2, state.seed, state.m).assignments
    except InputError:
        halves = ()
    if len(set(halves)) < 2:
        raise InputError(f"cluster {old.numbers[j]} has too few distinct documents to be split")
    for i in min(by_cluster(members, halves, 2), key=len):
        assignments[i] = k
    new = _refeatured(documents, _reassigned(old, assignments, [*old.numbers, number]), state.m)
    barred = Constraints(outside=tuple((i, k) for i, own in old.constraints.outside if own == j))
    return constrained(documents, new, old.constraints + barred)


def different(documents: Documents, state: State) -> Snapshot:
    """A clustering unlike this one, and unlike those that were turned down before it.

    Kept clusters, pairs and rejected words stand. Accepted words and moved documents would pull
    the old clustering back, so they are set aside.
    """
    old = state.draft
    line = [old, *state.lineage(old)]
    refused = [old, *(b for a, b in pairwise(line) if a.action == "different")]
    free = [j for j in range(old.round.k) if j not in old.kept]
    if len(free) < 2:
        raise InputError("a different clustering needs two clusters that are not kept")
    assignments = list(old.round.assignments)
    members = [i for i, j in enumerate(assignments) if j in free]
    now = Round(0, len(free), tuple(free.index(assignments[i]) for i in members), {})
    unlike = [tuple(each.round.assignments[i] for i in members) for each in refused]
    corpus = _part(documents, members, now.k)
    made = candidates(corpus, now.k, state.seed + len(state.snapshots), ["contrary"], unlike)
    tries = [replace(now, assignments=each.assignments) for each in islice(made, TRIES)]
    fresh = [each for each in tries if agreement(each, now) <= SAME_VIEW]
    if not fresh:
        raise InputError("found no clustering that differs much from this one")
    commonest = max(fresh, key=lambda each: sum(agreement(each, other) for other in fresh))
    for i, j in zip(members, numbered_like(commonest, now), strict=True):
        assignments[i] = free[j]
    new = _refeatured(documents, _unaccepted(_reassigned(old, assignments, old.numbers)), state.m)
    return constrained(documents, new, Constraints(old.constraints.must, old.constraints.cannot))


def _without(pairs: Sequence[Pair], unwanted: Pair) -> tuple[Pair, ...]:
    return tuple(pair for pair in pairs if pair != unwanted)


def _part(documents: Documents, members: Sequence[int], k: int) -> Corpus:
    part = Corpus([documents.corpus.counts[i] for i in members])
    require_clusterable(part, k)
    return part


def _reassigned(old: Snapshot, assignments: Sequence[int], numbers: Sequence[int]) -> Snapshot:
    """The posteriors and the model no longer hold, so the next round starts from the clusters."""
    at = old.round
    new = Round(at.number, len(numbers), tuple(assignments), at.features, at.feedback)
    return replace(old, round=new, numbers=tuple(numbers))


def _refeatured(documents: Documents, old: Snapshot, m: int) -> Snapshot:
    """New clusters are summarised and drawn on the words that tell them apart."""
    at = old.round
    words = feature_set(rank_by_chi_square(documents.corpus, at.assignments, at.k), at.feedback, m)
    weights = old.controls.accepted
    return replace(old, round=replace(at, features=feature_weights(words, weights, weights)))


def _unaccepted(old: Snapshot) -> Snapshot:
    rejected = old.controls.having(Reply.REJECT)
    feedback = replace(old.round.feedback, accepted=(), rejected=tuple(rejected))
    controls = replace(old.controls, answers=dict.fromkeys(rejected, Reply.REJECT), weights={})
    return replace(old, round=replace(old.round, feedback=feedback), controls=controls)
