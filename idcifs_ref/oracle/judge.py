"""The rules for one reply: which numbers are near enough, and which choices are legitimate.

The checks walk through the paper with a `Judge`. Where the candidate reports a choice, the judge
vets it and hands it back, so that the walk goes on from the candidate's state. Where it reports
none, the judge hands back the reference's choice, and if that was a near-tie, notes a *doubt*: the
name of the field that would have told how the candidate chose.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import pairwise
from math import inf
from random import Random
from typing import Any, NoReturn

from idcifs_ref.oracle.compare import Json, difference, shown
from idcifs_ref.sparse import Vector
from idcifs_ref.ties import ranked
from idcifs_ref.trace import Assignments

PRECISIONS = {"float64": 1e-9, "float32": 1e-4}
FLOAT32_ERROR_PER_TERM = 3e-8  # A plain sum of n floats may be off by n times this share.
FEW = 50  # Among more words or documents, a candidate's ties cannot be guessed one by one.


@dataclass
class Divergence(Exception):
    """The first thing in a reply that the paper does not allow."""

    places: tuple[str, ...]  # anchors, from the outermost algorithm inwards
    where: Mapping[str, int | str]  # round, iteration, document, cluster, word, position
    subject: str
    expected: str
    got: str
    decided_by: tuple[str, ...] = ()  # if rounding could explain it: the fields that would tell


@dataclass
class Judge:
    """Judges one reply, and keeps count of what it saw on the way."""

    tolerance: float = PRECISIONS["float64"]
    strict: bool = False  # whether a tie must be broken as the reference breaks it
    margin: float = inf  # of the closest decision that was weighed, in the tolerance's units
    weighs_all: bool = False  # even the decisions that were reported, which takes time
    adopted: int = 0  # choices that were legitimate, but not the reference's
    assigned: int = 0  # documents, over all the iterations
    doubts: set[str] = field(default_factory=set)
    guessed: bool = False  # whether there has been a doubt, even one that was cleared since
    rounding: Random | None = None  # if given, it breaks the near-ties that were not reported
    on_turn: Callable[[Mapping[str, int | str]], object] = lambda where: None
    unreported: set[str] = field(default_factory=set)
    _places: tuple[str, ...] = ()
    _where: Mapping[str, int | str] = field(default_factory=dict)

    @contextmanager
    def at(self, *places: str, **where: int | str) -> Iterator[None]:
        """Go inside a line of the paper, a round or an iteration."""
        outside = self._places, self._where
        self._places, self._where = (*self._places, *places), {**self._where, **where}
        if where:
            self.on_turn(self._where)
        yield
        self._places, self._where = outside

    def fail(self, subject: str, expected: str, got: str, **where: int | str) -> NoReturn:
        """End the walk here."""
        doubts = self.doubts | (self.unreported & {"rounds"}) if self.doubts else ()
        everywhere = {**self._where, **where}
        raise Divergence(self._places, everywhere, subject, expected, got, tuple(sorted(doubts)))

    def refute(self, subject: str, expected: str, got: str, **where: int | str) -> NoReturn:
        """End the walk at something that is wrong however the near-ties were broken."""
        self.doubts.clear()
        self.fail(subject, expected, got, **where)

    def required(self, reply: Json, name: str) -> Any:
        """A field that the reply must have."""
        if (value := reply.get(name)) is None:
            self.refute(name, f'a field "{name}"', shown(reply))
        return value

    def optional(self, reply: Json, name: str) -> Any:
        """A field that the reply may have, or None. An empty reply is a part not reported."""
        if (value := reply.get(name)) is None and reply:
            self.unreported.add(name)
        return value

    def assignments(self, reply: Json, n: int, k: int) -> Assignments | None:
        """The clusters of n documents, or None for a part that was not reported."""
        if not reply:
            return None
        got = self.listed("assignments", self.required(reply, "assignments"), object, n)
        if set(map(type, got)) == {int} and min(got) >= 0 and max(got) < k:
            return tuple(got)
        for i, j in enumerate(got):
            if isinstance(j, bool) or j not in range(k):
                self.refute("assignments", f"a cluster from 0 to {k - 1}", shown(j), document=i)
        return tuple(map(int, got))

    def listed(self, name: str, got: Any, kind: type, length: int | None = None) -> list[Any]:
        """A list of words, objects or anything, perhaps of a certain length."""
        if (
            not isinstance(got, list | tuple)
            or length not in (None, len(got))
            or not all(isinstance(item, kind) for item in got)
        ):
            items = {"str": "words", "dict": "objects"}.get(kind.__name__, "items")
            self.refute(name, f"a list of {f'{length} ' if length else ''}{items}", shown(got))
        return list(got)

    def same(
        self, name: str, expected: Any, got: Any, *axes: str, scale: float = 1.0, **where: int
    ) -> None:
        """Compare values, if the candidate gave them. `axes` names the levels of nesting."""
        if got is not None and (found := difference(expected, got, self.tolerance, scale)):
            inside = dict(zip(axes, found.path, strict=False))
            self.fail(name, shown(found.expected), shown(found.got), **where, **inside)

    def weigh(self, gap: float, name: str, reported: bool) -> None:
        """Note a decision whose runner-up was `gap` behind. The field `name` would report it."""
        self.margin = min(self.margin, gap)
        if gap <= self.tolerance and not reported and not self.strict:
            self.doubt(name)

    def doubt(self, name: str) -> None:
        """Note that rounding may have decided something in a field that was not reported."""
        self.doubts.add(name)
        self.guessed = True

    def noise(self, n: int) -> list[float]:
        """n made-up rounding errors within the tolerance, or none if there is no `rounding`."""
        return [self.rounding.uniform(0, self.tolerance) for _ in range(n)] if self.rounding else []

    def allows(self, gap: float) -> bool:
        """Whether a choice that is `gap` behind the reference's is legitimate."""
        legitimate = gap <= self.tolerance and not self.strict
        self.adopted += legitimate
        return legitimate

    def clusters(
        self, costs: Sequence[Sequence[float]], sizes: Sequence[float], own: list[int], turn: Json
    ) -> Assignments:
        """Each document's cheapest cluster. Document i's gaps are shares of `sizes[i]`."""
        got = self.assignments(turn, len(costs), k := len(costs[0]))
        gaps = list(map(lead, costs, sizes)) if self.weighs_all or not got else [inf]
        self.weigh(min(gaps), "steps", reported=bool(got))
        self.assigned += len(costs) + FEW  # An iteration also has a cost of its own.
        if not got and (errors := self.noise(k)):
            for i in (i for i, gap in enumerate(gaps) if gap <= self.tolerance):
                errors = self.noise(k) if len(costs) <= FEW else errors
                own[i] = min(range(k), key=lambda j: costs[i][j] / sizes[i] + errors[j])
        for i, j in enumerate(got or ()):
            if j != own[i] and not self.allows(gap := (costs[i][j] - min(costs[i])) / sizes[i]):
                behind = f"cluster {j}, {self._behind(gap)}"
                self.fail("assignments", f"cluster {own[i]}", behind, document=i)
        return got or tuple(own)

    def best(self, name: str, scores: Vector, n: int, got: Any, *, ordered: bool) -> list[str]:
        """The n best words, as a list or as a set. Gaps are shares of the best score."""
        ranking, scale = ranked(scores), score_scale(scores)
        own = ranking[:n]
        in_order = ordered and got is not None and self.weighs_all
        for first, second in pairwise(ranking[0 if in_order or not n else n - 1 : n + 1]):
            self.weigh((scores[first] - scores[second]) / scale, name, got is not None)
        if got is None and len(ranking) <= FEW and (errors := self.noise(len(ranking))):
            return ranked({w: scores[w] + scale * errors[i] for i, w in enumerate(ranking)})[:n]
        if got is None:
            return own
        words = self.words(name, got, scores, len(own))
        pairs = list(zip(own, words, strict=True))
        if not ordered:  # set the best word that is missing against the worst that is there instead
            extra = sorted(set(words) - set(own), key=lambda word: (scores[word], word))
            pairs = list(
                zip(ranked({w: scores[w] for w in set(own) - set(words)}), extra, strict=True)
            )
        for mine, theirs in pairs:
            if mine != theirs and not self.allows(
                gap := abs(scores[mine] - scores[theirs]) / scale
            ):
                expected, instead = (
                    f"{shown(w)}, with score {shown(scores[w])}" for w in (mine, theirs)
                )
                tie = f", {self._behind(gap)}" if gap <= self.tolerance else ""
                self.fail(name, expected, instead + tie, word=theirs)
        return words

    def words(self, name: str, got: Any, among: Vector, length: int) -> list[str]:
        """So many different words, all from among the given ones."""
        seen: set[str] = set()
        for word in self.listed(name, got, str):
            if word in seen or word not in among:
                expected = "each word once" if word in seen else "a word of the documents"
                self.fail(name, expected, shown(word), word=word)
            seen.add(word)
        if len(seen) != length:
            self.fail(name, f"{length} to be chosen here", f"{len(seen)}: {shown(got)}")
        return list(got)

    def _behind(self, gap: float) -> str:
        if gap <= self.tolerance:
            return "a near-tie that only strict mode refuses"
        return f"which is behind by {gap:.3g}"


def lead(costs: Sequence[float], size: float) -> float:
    """How far the cheapest choice is ahead of the next, as a share of `size`."""
    first, second = sorted([*costs, inf])[:2]
    return (second - first) / size


def score_scale(scores: Vector) -> float:
    """What the tolerance of a ranking is a share of: its best score."""
    return max(scores.values(), default=0.0) or 1.0
