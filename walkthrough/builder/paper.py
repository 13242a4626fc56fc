"""The parts of the paper, from paper.toml, and each algorithm's lines paired with its code."""

import re
import tomllib
from dataclasses import dataclass

from idcifs_ref.errors import InputError
from walkthrough.builder.source import asset, excerpt

TAG = re.compile(r"(.*?)(?: +# Alg\. \d, lines? (\d+)(?:-(\d+))?)?")
DOCSTRING = re.compile(r'\n +"""(.*?)"""', re.DOTALL)


@dataclass(frozen=True)
class Row:
    """Some lines of the pseudocode, by number, and their statement. Either side may be empty."""

    numbers: tuple[int, ...]
    statement: str = ""


@dataclass(frozen=True)
class Part:
    """An algorithm, an equation, or a step that the paper gives in prose."""

    anchor: str
    title: str
    section: str
    chapter: str
    says: str
    code: list[str]
    test: str
    formula: str = ""  # LaTeX
    lines: str = ""  # pseudocode

    def line(self, number: int) -> str:
        """The pseudocode's line, counting from 1."""
        return self.lines.splitlines()[number - 1]

    def rows(self) -> list[Row]:
        """An algorithm's code from top to bottom, with every numbered line in its place."""
        code = [_row(line) for line in DOCSTRING.sub("", excerpt(self.code[0])).splitlines()]
        tagged = {number for row in code for number in row.numbers}
        numbers = range(1, len(self.lines.splitlines()) + 1)
        rows = []
        for row in code:
            rows.append(row)
            while rows[-1].numbers and (n := rows[-1].numbers[-1] + 1) in set(numbers) - tagged:
                rows.append(Row((n,)))  # an "end", or a remark
        if [number for row in rows for number in row.numbers] != list(numbers):
            raise InputError(f"the tags in {self.code[0]} don't match the lines of {self.title}")
        return rows


def _row(line: str) -> Row:
    match = TAG.fullmatch(line)
    assert match
    statement, first, last = match.groups()
    return Row(tuple(range(int(first), int(last or first) + 1)) if first else (), statement)


EXPERIMENTS = tomllib.loads(asset("experiments.toml"))
SLIDES = tomllib.loads(asset("slides.toml"))
PARTS = {key: Part(key, **fields) for key, fields in tomllib.loads(asset("paper.toml")).items()}
ALGORITHMS = [part for part in PARTS.values() if part.lines]
EQUATIONS = [PARTS[f"eq{number}"] for number in range(1, 12)]
STEPS = [part for part in PARTS.values() if part not in ALGORITHMS + EQUATIONS]

# Which part explains a function, by the name that the code calls it by.
HOMES = {re.split("[:.]", name)[-1]: part for part in PARTS.values() for name in part.code}
HOMES["clusterer"] = PARTS["resume"]
