"""What a person has said about documents and clusters, and what happens if they contradict it.

A statement stands until it is withdrawn. No later step overrides one: the step is refused, and
the refusal quotes the statements that are in its way.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from idcifs_ref.constraints.links import Constraints
from idcifs_ref.constraints.placement import MAX_CANNOT_LINKS, require_consistent
from idcifs_ref.errors import InputError
from idcifs_ref.steering.state import Snapshot, State

# The first four kinds are the fields of `Constraints`.
WORDING = {
    "must": "{document} belongs with {other}",
    "cannot": "{document} belongs apart from {other}",
    "inside": "{document} belongs in {cluster}",
    "outside": "{document} does not belong in {cluster}",
    "kept": "{cluster} is to be kept as it is",
}
LINKS, PLACEMENTS = ("must", "cannot"), ("inside", "outside")


class Statement(NamedTuple):
    """A link between two documents, a document's place, or that a cluster is kept."""

    kind: str
    documents: tuple[int, ...]
    clusters: tuple[int, ...] = ()

    def in_words(self, state: State) -> str:
        """The statement as a clause, with the ids and names that the person knows."""
        ids = (state.documents[i][0] for i in self.documents)
        cluster = "".join(state.label(state.current.numbers[j]) for j in self.clusters)
        return WORDING[self.kind].format(
            document=next(ids, ""), other=next(ids, ""), cluster=cluster
        )


class Contradiction(InputError):
    """A refused step. `earlier` has the statements in its way, by their numbers for `withdraw`."""

    def __init__(self, state: State, obstacles: Sequence[Statement], reason: str = "") -> None:
        numbered = enumerate(standing(state.current), start=1)
        self.earlier = {n: each.in_words(state) for n, each in numbered if each in obstacles}
        self.reason = f"{reason}that goes against what you said earlier"
        quoted = (f"{words} (to forget that: withdraw {n})" for n, words in self.earlier.items())
        super().__init__(f"{self.reason}: {'; '.join(quoted)}")


def standing(snapshot: Snapshot) -> list[Statement]:
    """All the statements that a snapshot obeys."""
    pairs = vars(snapshot.constraints)
    return [
        *(Statement(kind, pair) for kind in LINKS for pair in pairs[kind]),
        *(Statement(kind, (i,), (j,)) for kind in PLACEMENTS for i, j in pairs[kind]),
        *(Statement("kept", (), (j,)) for j in snapshot.kept),
    ]


def stating(snapshot: Snapshot, statements: Iterable[Statement]) -> Snapshot:
    """The snapshot with these statements in place of its own. No document has moved yet."""
    numbers: dict[str, list[tuple[int, ...]]] = {kind: [] for kind in WORDING}
    for each in dict.fromkeys(statements):
        numbers[each.kind].append(each.documents + each.clusters)
    pairs = (tuple((a, b) for a, b in numbers[kind]) for kind in LINKS + PLACEMENTS)
    kept = tuple(j for (j,) in numbers["kept"])
    return replace(snapshot, constraints=Constraints(*pairs), kept=kept)


def with_kept(snapshot: Snapshot, documents: Iterable[int]) -> Constraints:
    """The constraints, and that none of these documents enters or leaves a kept cluster."""
    placed, kept = [(i, snapshot.round.assignments[i]) for i in documents], snapshot.kept
    return snapshot.constraints + Constraints(
        inside=tuple((i, own) for i, own in placed if own in kept),
        outside=tuple((i, j) for i, own in placed if own not in kept for j in kept),
    )


def require_compatible(state: State, earlier: Sequence[Statement], new: Statement) -> None:
    """Refuse a statement that no clustering meets together with the earlier ones.

    Each of those is left out in turn, and stays out if the contradiction remains. So the refusal
    quotes only statements that play a part in it.
    """
    k, ids = state.current.round.k, [name for name, _ in state.documents]

    def possible(statements: Iterable[Statement], clusters: int = k) -> bool:
        trial = stating(state.current, [*statements, new])
        try:
            require_consistent(with_kept(trial, trial.constraints.leader), clusters, ids)
        except InputError:
            return False
        return True

    if new.kind == "cannot" and len(state.current.constraints.cannot) >= MAX_CANNOT_LINKS:
        raise InputError(f"a run holds at most {MAX_CANNOT_LINKS:,} pairs that belong apart")
    if possible(earlier):
        return
    if k == 1:
        raise InputError("there is only one cluster: split it first")
    needed = list(earlier)
    for statement in earlier:
        if not possible(rest := [each for each in needed if each != statement]):
            needed = rest
    too_few = f"with only {k} clusters, " if possible(needed, k + 1) else ""
    raise Contradiction(state, needed, too_few)
