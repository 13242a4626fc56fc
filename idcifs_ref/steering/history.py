"""Snapshots beside each other (guideline 2): the history, what moved, and how any two differ."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from operator import ne

from idcifs_ref.consensus.numbering import overlaps
from idcifs_ref.corpora.documents import Documents
from idcifs_ref.feedback import Reply
from idcifs_ref.methods import ending
from idcifs_ref.metrics import jaccard
from idcifs_ref.steering.state import Controls, Snapshot, State

REASONS = 3  # words for each move
PROGRESS = {
    "converged": "Converged: this round moved nothing. You may stop here, or go on.",
    "cycle": "The rounds have come back to earlier clusters. You may stop here, or go on.",
}


@dataclass(frozen=True)
class Move:
    """A document that is in different clusters in two snapshots."""

    document: str
    before: int
    after: int
    words: tuple[str, ...]  # that drew it there


@dataclass(frozen=True)
class Line:
    """One snapshot in the history."""

    snapshot: int
    parent: int | None
    description: str
    moved: int
    accepted: int
    f: int
    g: float


@dataclass(frozen=True)
class Comparison:
    """How two snapshots differ."""

    rows: tuple[int, ...]  # the first one's clusters
    columns: tuple[int, ...]  # the second one's
    shared: list[list[int]]  # the documents in each pair of them
    jaccard: float  # Eq. 8
    moves: list[Move]
    controls: list[tuple[str, str, str]]  # f, g or a word; in the first; in the second


def moves(
    documents: Documents, before: Snapshot, after: Snapshot, reasons: Mapping[int, Sequence[str]]
) -> list[Move]:
    """The documents whose cluster has another number, with the stems in `reasons` as words."""
    spell = documents.spelling.__getitem__
    return [
        Move(documents.ids[i], old, new, tuple(map(spell, reasons.get(i, ())[:REASONS])))
        for i, (old, new) in enumerate(zip(before.assignments, after.assignments, strict=True))
        if old != new
    ]


def progress(state: State, snapshot: Snapshot) -> str:
    """Whether a round met Algorithm 5's line 12, or came back to an earlier round."""
    rounds = [snapshot.round]
    for later, earlier in pairwise([snapshot, *state.lineage(snapshot)]):
        if later.action != "round":
            break
        rounds.insert(0, earlier.round)
    return ending(rounds) or ""


def history(state: State) -> list[Line]:
    """Every snapshot, oldest first."""
    lines = []
    for number, each in enumerate(state.snapshots):
        before, controls = state.snapshots[each.parent or 0], each.controls
        moved, accepted = sum(map(ne, before.assignments, each.assignments)), len(controls.accepted)
        lines.append(
            Line(number, each.parent, each.description, moved, accepted, controls.f, controls.g)
        )
    return lines


def compare(documents: Documents, first: Snapshot, second: Snapshot) -> Comparison:
    """One snapshot displayed in another, with the documents and the answers that differ."""
    a, b = (_settings(documents, each.controls) for each in (first, second))
    differing = [name for name in {**a, **b} if a.get(name) != b.get(name)]
    return Comparison(
        first.numbers,
        second.numbers,
        overlaps(first.round, second.round),
        jaccard(first.assignments, second.assignments),
        moves(documents, first, second, {}),
        [(name, a.get(name, "no answer"), b.get(name, "no answer")) for name in differing],
    )


def _settings(documents: Documents, controls: Controls) -> dict[str, str]:
    answers = dict.fromkeys(controls.having(Reply.ACCEPT), "accepted")
    answers |= {
        stem: f"accepted, g {g:g}" for stem, g in controls.weights.items() if stem in answers
    }
    answers |= dict.fromkeys(controls.having(Reply.REJECT), "rejected")
    spelled = {documents.spelling[stem]: answer for stem, answer in answers.items()}
    return {"(f)": str(controls.f), "(g)": f"{controls.g:g}", **spelled}
