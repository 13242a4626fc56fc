"""Cases and their files. The vectors and a saved failure have the same format."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from math import inf
from pathlib import Path
from typing import Any, NamedTuple

from idcifs_ref.corpora.named import samples_folder
from idcifs_ref.corpora.text_files import read_bytes
from idcifs_ref.errors import InputError
from idcifs_ref.oracle.compare import Json
from idcifs_ref.oracle.judge import Judge
from idcifs_ref.oracle.operations import OPERATIONS, VERSION, divergence, flaw
from idcifs_ref.oracle.reference import reference
from idcifs_ref.output.files import AnyPath, write_text
from idcifs_ref.ties import TIE

FORMAT = "idcifs-oracle"
WIDTH = 100
SMALL = 20_000  # characters of a request that is cheap to answer many times


@dataclass(frozen=True)
class Case:
    """A request, with an id and a sentence on what it is after."""

    id: str
    about: str
    request: Json

    @property
    def op(self) -> str:
        """The name of the operation."""
        return str(self.request["op"])

    @cached_property
    def size(self) -> int:
        """The characters of the request."""
        return len(json.dumps(self.request))

    @cached_property
    def reply(self) -> Json:
        """The reference's reply."""
        return reference().answer(self.request)

    @property
    def margin(self) -> float:
        """How close the reference's closest decision is: 0 for a tie, infinite if it has none."""
        judge = Judge(weighs_all=True)
        divergence(judge, self.request, self.reply)
        return 0.0 if judge.margin <= TIE else judge.margin

    def made(self) -> "Case":
        """Itself, so that a case can stand wherever a recipe can."""
        return self


class Recipe(NamedTuple):
    """A case that is made only when its turn comes. `fields` may give more than it needs."""

    id: str
    about: str
    op: str
    fields: Callable[[], Json]

    def made(self) -> Case:
        """The case."""
        fields, names = self.fields(), OPERATIONS[self.op].fields.split()
        return Case(self.id, self.about, {"op": self.op} | {name: fields[name] for name in names})


def vectors() -> list[Case]:
    """The fixed cases, in the order of the operations."""
    folder = samples_folder() / "oracle"
    return [case for op in OPERATIONS for case in read_cases(folder / f"{op}.json")]


def write_vectors(folder: AnyPath) -> list[Path]:
    """Write a file of vectors for each operation, with replies and margins worked out afresh."""
    cases, paths = vectors(), [Path(folder, f"{op}.json") for op in OPERATIONS]
    for path in filter(Path.exists, paths):
        if not all(case in cases for case in read_cases(path)):
            raise InputError(f"{path} holds other cases, which writing to it would destroy")
    Path(folder).mkdir(parents=True, exist_ok=True)
    for path in paths:
        write_cases(path, (case for case in cases if case.op == path.stem))
    return paths


def read_cases(path: AnyPath) -> list[Case]:
    """The cases of a file. Their stored replies play no part in a check."""
    data = read_bytes(path)
    try:
        content = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not JSON: {error}") from None
    match content:
        case {"format": "idcifs-oracle", "version": version} if version != VERSION:
            raise InputError(f"{path} has format version {version!r}; this release reads {VERSION}")
        case {"format": "idcifs-oracle", "version": _, "cases": [_, *_] as entries}:
            return [_case(entry, f"{path}, case {n}") for n, entry in enumerate(entries, 1)]
    raise InputError(f'{path} is not a file of cases: it needs "format", "version" and "cases"')


def write_cases(path: AnyPath, cases: Iterable[Case]) -> None:
    """Write cases with the reference's replies, for use without Python. A large one has none."""
    content = {"format": FORMAT, "version": VERSION, "cases": list(map(_entry, cases))}
    write_text(path, _laid_out(content) + "\n")


def _case(entry: Any, name: str) -> Case:
    match entry:
        case {"id": str(case_id), "about": str(about), "request": request}:
            if problem := flaw(request):
                raise InputError(f"{name}: {problem}")
            return Case(case_id, about, request)
    raise InputError(f'{name} needs an "id", an "about" and a "request"')


def _entry(case: Case) -> Json:
    if case.size > SMALL:
        return {"id": case.id, "about": case.about, "request": case.request}
    closest, reply = case.margin, json.loads(json.dumps(case.reply), parse_float=_rounded)
    for each in reply.get("rounds", ()):  # the steps' numbers have vectors of their own
        each["steps"] = [{"assignments": step["assignments"]} for step in each["steps"]]
        each.pop("vectors", None)
        del each["initial"]
    return {
        "id": case.id,
        "about": case.about,
        "margin": None if closest == inf else float(f"{closest:.2g}"),
        "request": case.request,
        "reply": reply,
    }


def _rounded(text: str) -> float:
    """Twelve digits are within the float64 tolerance, and hide the last bits, which vary."""
    value = float(f"{float(text):.12g}") if abs(float(text)) > 1e-15 else 0.0
    return int(value) if value.is_integer() else value


def _laid_out(value: Any, indent: str = "", taken: int = 0) -> str:
    """JSON with whatever fits on one line, as does any list or object of plain values."""
    line, inner = json.dumps(value), indent + " "
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    if len(indent) + taken + len(line) < WIDTH or not any(
        isinstance(x, dict | list) for x in items
    ):
        return line
    if isinstance(value, list):
        parts = [_laid_out(item, inner) for item in value]
    else:
        parts = [f"{json.dumps(k)}: {_laid_out(v, inner, len(k) + 4)}" for k, v in value.items()]
    return f"{line[0]}\n{inner}" + f",\n{inner}".join(parts) + f"\n{indent}{line[-1]}"
