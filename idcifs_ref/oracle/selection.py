"""Which cases a check runs, and writing their requests to a file."""

import json
from collections.abc import Collection, Iterable
from fnmatch import fnmatchcase
from typing import Any

from idcifs_ref.corpora.documents import Documents
from idcifs_ref.corpora.read import read_corpus
from idcifs_ref.errors import InputError, require_count, require_one_of
from idcifs_ref.oracle.boundary import boundary_cases
from idcifs_ref.oracle.cases import Case, Recipe, read_cases, vectors
from idcifs_ref.oracle.generate import corpus_cases, random_recipes
from idcifs_ref.oracle.operations import OPERATIONS
from idcifs_ref.output.files import AnyPath, Kind, replacing, require_writable

REQUESTS = Kind("a file of requests", r'\{"op": "')


class Selection:
    """The vectors and the boundary cases, or a `replay` file; then `random` cases and a `corpus`.

    `quick` leaves out the boundary cases. `operations` keeps only those operations, and `cases`
    only the ids that match one of its patterns, in which `*` stands for anything.
    """

    def __init__(
        self,
        *,
        quick: bool = False,
        replay: AnyPath | None = None,
        random: int = 0,
        seed: int = 0,
        corpus: Documents | AnyPath | None = None,
        k: int | None = None,
        operations: str | Iterable[str] = (),
        cases: str | Iterable[str] = (),
    ) -> None:
        require_count("the number of random cases", random, least=0)
        if corpus is None and k is not None:
            raise InputError("K is the number of clusters of a corpus, but no corpus is given")
        self.operations = named_operations(operations) or list(OPERATIONS)
        self.patterns = [cases] if isinstance(cases, str) else list(cases)
        self.random, self.seed = random, seed
        self.corpus = corpus if isinstance(corpus, Documents | None) else read_corpus(corpus)
        self.fixed = vectors() if replay is None else read_cases(replay)
        self.boundary = [] if quick or replay else boundary_cases(seed)
        self.own = [] if self.corpus is None else corpus_cases(self.corpus, k, seed)

    def cases(self, offered: Collection[str] = OPERATIONS) -> list[Case | Recipe]:
        """The cases in order. The random ones are shared among the operations that are offered."""
        drawn = random_recipes(self.random, self.seed, set(offered) & set(self.operations))
        every: list[Case | Recipe] = [*self.fixed, *self.boundary, *drawn, *self.own]
        chosen = [case for case in every if case.op in self.operations]
        for pattern in self.patterns:
            if not any(fnmatchcase(case.id, pattern) for case in chosen):
                raise InputError(f"no case has an id like {pattern!r}; try 'boundary/kmeans/*'")
        return [c for c in chosen if any(fnmatchcase(c.id, p) for p in self.patterns or "*")]


def named_operations(names: str | Iterable[str]) -> list[str]:
    """The operations in a list, or in a string with commas."""
    listed = (names if isinstance(names, str) else ",".join(names)).replace(",", " ").split()
    for name in listed:
        require_one_of("an operation", name, OPERATIONS)
    return listed


def write_requests(path: AnyPath, **selection: Any) -> int:
    """Write a line of JSON for each case that `Selection`'s keywords choose, and count them."""
    require_writable(path, kind=REQUESTS)
    cases = Selection(**selection).cases()
    with replacing(path) as file:
        for case in cases:
            file.write(json.dumps(case.made().request).encode() + b"\n")
    return len(cases)
