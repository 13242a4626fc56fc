"""The catalogue of mistakes in mistakes.toml: loading them, catching them, recognising them."""

import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from idcifs_ref.oracle.cases import Case
from idcifs_ref.oracle.compare import Json, difference, title
from idcifs_ref.oracle.copies import Copy, source
from idcifs_ref.oracle.judge import Judge
from idcifs_ref.oracle.operations import divergence
from idcifs_ref.oracle.reference import Implementation, reference


@dataclass(frozen=True)
class Mistake:
    """A few lines' change to the reference, and the place in the paper where it first shows."""

    name: str
    summary: str
    place: str
    function: str  # as module.name: the first one whose result is wrong
    old: str
    new: str
    reading: bool = False  # whether the paper can be read this way too

    @property
    def module(self) -> str:
        """The module that is changed."""
        return self.function.partition(".")[0]

    @property
    def verdict(self) -> str:
        """What to tell someone whose output matches."""
        kind = "another defensible reading of the paper" if self.reading else "a known mistake"
        return f"This matches {kind}, {self.name} ({title(self.place)}): {self.summary}"

    @property
    def applies(self) -> bool:
        """Whether the module still has the text that the mistake replaces, exactly once."""
        return source(self.module).count(self.old) == 1

    def patch(self, text: str) -> str:
        """The module's text with the mistake in it."""
        if text.count(self.old) != 1:
            raise LookupError(f"{self.name}: {self.module}.py must hold {self.old!r} exactly once")
        return text.replace(self.old, self.new)

    def copy(self) -> Copy:
        """The paper's modules with this mistake."""
        return Copy({self.module: self.patch(source(self.module))})

    @cached_property
    def _implementation(self) -> Implementation:
        return Implementation(self.copy())

    def answer(self, request: Json) -> Json:
        """What a candidate with this mistake replies."""
        implementation = self._implementation  # a patch that no longer applies must not be hushed
        try:
            return implementation.answer(request)
        except (ArithmeticError, LookupError, ValueError) as error:
            return {"error": repr(error)}

    def caught_by(self, cases: Iterable[Case]) -> list[str]:
        """The ids of the cases that a candidate with this mistake fails."""
        return [
            case.id
            for case in cases
            if (reply := self.answer(case.request)) != case.reply
            and divergence(Judge(), case.request, reply)
        ]


@cache
def entries() -> dict[str, Mistake]:
    """Every entry of mistakes.toml, by name."""
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {name: Mistake(name, **entry) for name, entry in table.items()}


@cache
def catalogue() -> dict[str, Mistake]:
    """The mistakes by name. An edit of the paper's modules loses only those whose text it hits."""
    return {name: mistake for name, mistake in entries().items() if mistake.applies}


def recognise(
    request: Json, reply: Json, passed: Sequence[tuple[Json, Json]], tolerance: float
) -> list[Mistake]:
    """The mistakes that give this wrong reply, and would not have spoilt the `passed` ones."""
    right = reference().answer(request)
    if "scores" in reply and not _alike(right, {"scores": reply["scores"]}, tolerance):
        reply = {"scores": reply["scores"]}  # they say it all, and the ranking may have ties
    if _alike(right, reply, tolerance):
        return []
    matches = [m for m in catalogue().values() if _alike(m.answer(request), reply, tolerance)]
    for other, good in passed if matches else ():
        if _alike(reference().answer(other), good, tolerance):
            matches = [m for m in matches if _alike(m.answer(other), good, tolerance)]
    return matches


def _alike(full: Json, reply: Json, tolerance: float) -> bool:
    """Whether two replies agree on the fields that both have."""
    names = [name for name in full if reply.get(name) is not None]
    return bool(names) and all(_same(name, full[name], reply[name], tolerance) for name in names)


def _same(name: str, full: Any, got: Any, tolerance: float) -> bool:
    if name in ("accepted", "rejected") and isinstance(got, list):
        return set(full) == set(map(str, got))
    if name in ("rounds", "steps") and isinstance(got, list) and len(got) == len(full):
        pairs = zip(full, got, strict=True)
        return all(isinstance(b, dict) and _alike(a, b, tolerance) for a, b in pairs)
    return difference(full, got, tolerance) is None
