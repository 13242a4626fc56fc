"""The slides' critiques. Each makes a new snapshot from an old one, outside Algorithm 5.

A snapshot always meets its constraints. A critique moves as few documents as that takes, and the
rounds that follow, which obey the constraints too, carry the change to the other documents.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, pairwise

from idcifs_ref.api.summary import centroids_of
from idcifs_ref.consensus.clusterer import first_consensus
from idcifs_ref.consensus.numbering import numbered_like
from idcifs_ref.constraints.links import Constraints
from idcifs_ref.constraints.placement import place
from idcifs_ref.corpora.documents import Documents, require_clusterable
from idcifs_ref.corpus import Corpus
from idcifs_ref.errors import InputError
from idcifs_ref.feedback import Reply
from idcifs_ref.meta.pairing import agreement
from idcifs_ref.meta.variety import candidates
from idcifs_ref.meta.views import SAME_VIEW
from idcifs_ref.steering.rounds import on_best_words
from idcifs_ref.steering.state import Snapshot, State
from idcifs_ref.steering.statements import Contradiction, Statement, standing, stating, with_kept
from idcifs_ref.trace import Round, by_cluster

COST_OF_MOVING = 3  # more than any squared distance between unit vectors, which is at most 2
TRIES = 9  # at a different clustering


def constrained(documents: Documents, old: Snapshot) -> Snapshot:
    """The snapshot, with the fewest documents moved that make it meet its own statements."""
    at, constraints = old.round, with_kept(old, old.constraints.leader)
    if not constraints.broken_by(at.assignments):
        return old
    vectors, centroids = documents.vectors(at.features), centroids_of(documents, at)
    costs = [
        [d + COST_OF_MOVING * (j != own) for j, d in enumerate(centroids.squared_distances(x))]
        for x, own in zip(vectors, at.assignments, strict=True)
    ]
    return _reassigned(old, place(costs, constraints, documents.ids), old.numbers)


def merged(state: State, stays: int, goes: int) -> Snapshot:
    """One cluster joins another, with its words, and with its name if the other has none."""
    old = state.draft
    if stays == goes:
        raise InputError("a cluster cannot be merged with itself")
    remaining = [j for j in range(old.round.k) if j != goes]
    index = {j: new for new, j in enumerate(remaining)} | {goes: remaining.index(stays)}
    if obstacles := [each for each in standing(old) if _separates(each, old, {stays, goes})]:
        raise Contradiction(state, obstacles)
    assignments = [index[j] for j in old.round.assignments]
    new = _reassigned(old, assignments, [old.numbers[j] for j in remaining])
    first, second = old.numbers[stays], old.numbers[goes]
    if state.name(second) and not state.name(first):
        new = replace(new, name_keys={**old.name_keys, str(first): old.name_key(second)})
    number = {old.numbers[j]: new.numbers[index[j]] for j in index}
    topics = {w: tuple(number[n] for n in given) for w, given in old.controls.topics.items()}
    renumbered = (s._replace(clusters=tuple(index[j] for j in s.clusters)) for s in standing(old))
    return stating(replace(new, controls=replace(old.controls, topics=topics)), renumbered)


def _separates(statement: Statement, snapshot: Snapshot, pair: set[int]) -> bool:
    """Whether a statement forbids making one cluster of these two."""
    clusters = {*statement.clusters, *(snapshot.round.assignments[i] for i in statement.documents)}
    return clusters <= pair and statement.kind in ("cannot", "outside", "kept")


def split(documents: Documents, state: State, j: int, number: int) -> Snapshot:
    """Cluster j's documents are clustered in two. The smaller half gets the new number."""
    old = state.draft
    if j in old.kept:
        raise Contradiction(state, [Statement("kept", (), (j,))])
    assignments, k = list(old.round.assignments), old.round.k
    members = [i for i, own in enumerate(assignments) if own == j]
    try:
        halves = first_consensus(_part(documents, old, members, 2), 2, state.seed).assignments
    except InputError:
        halves = ()
    if len(set(halves)) < 2:
        raise InputError(f"cluster {old.numbers[j]} has too few distinct documents to be split")
    for i in min(by_cluster(members, halves, 2), key=len):
        assignments[i] = k
    new = _on_new_features(
        documents, _reassigned(old, assignments, [*old.numbers, number]), state.m
    )
    barred = Constraints(outside=tuple((i, k) for i, own in old.constraints.outside if own == j))
    return constrained(documents, replace(new, constraints=old.constraints + barred))


def different(documents: Documents, state: State) -> Snapshot:
    """A clustering unlike this one, and unlike those that were turned down before it.

    Kept clusters, pairs and rejected words stand. Accepted words and moved documents would pull
    the old clustering back, so they are set aside. So are the names of the clusters that go.
    """
    old = state.draft
    line = [old, *state.lineage(old)]
    turned_down = [old, *(b for a, b in pairwise(line) if a.action == "different")]
    free = [j for j in range(old.round.k) if j not in old.kept]
    if len(free) < 2:
        raise InputError("a different clustering needs two clusters that are not kept")
    assignments = list(old.round.assignments)
    members = [i for i, j in enumerate(assignments) if j in free]
    current = Round(0, len(free), tuple(free.index(assignments[i]) for i in members), {})
    unlike = [tuple(each.round.assignments[i] for i in members) for each in turned_down]
    corpus = _part(documents, old, members, current.k)
    made = candidates(corpus, current.k, state.seed + len(state.snapshots), ["contrary"], unlike)
    tries = [replace(current, assignments=each.assignments) for each in islice(made, TRIES)]
    fresh = [each for each in tries if agreement(each, current) <= SAME_VIEW]
    if not fresh:
        raise InputError("found no clustering that differs much from this one")
    most_typical = max(fresh, key=lambda each: sum(agreement(each, other) for other in fresh))
    for i, j in zip(members, numbered_like(most_typical, current), strict=True):
        assignments[i] = free[j]
    new = _on_new_features(
        documents, _without_accepted_words(_reassigned(old, assignments, old.numbers)), state.m
    )
    unnamed = {str(old.numbers[j]): f"{old.numbers[j]}@{len(state.snapshots)}" for j in free}
    new = replace(new, name_keys={**old.name_keys, **unnamed})
    lasting = (each for each in standing(old) if set(each.clusters).isdisjoint(free))
    return constrained(documents, stating(new, lasting))


def _part(documents: Documents, old: Snapshot, members: Sequence[int], k: int) -> Corpus:
    """These documents without the rejected words, to be divided into k clusters."""
    counts, rejected = documents.corpus.counts, set(old.controls.having(Reply.REJECT))
    part = Corpus([{w: n for w, n in counts[i].items() if w not in rejected} for i in members])
    require_clusterable(part, k)
    return part


def _reassigned(old: Snapshot, assignments: Sequence[int], numbers: Sequence[int]) -> Snapshot:
    """The posteriors and the model no longer hold, so the next round starts from the clusters."""
    at = old.round
    new = Round(at.number, len(numbers), tuple(assignments), at.features, at.feedback)
    return replace(old, round=new, numbers=tuple(numbers))


def _on_new_features(documents: Documents, old: Snapshot, m: int) -> Snapshot:
    return replace(old, round=on_best_words(documents.corpus, old.round, m, old.controls.accepted))


def _without_accepted_words(old: Snapshot) -> Snapshot:
    rejected = old.controls.having(Reply.REJECT)
    feedback = replace(old.round.feedback, accepted=(), rejected=tuple(rejected))
    controls = replace(
        old.controls, answers=dict.fromkeys(rejected, Reply.REJECT), weights={}, topics={}
    )
    return replace(old, round=replace(old.round, feedback=feedback), controls=controls)
