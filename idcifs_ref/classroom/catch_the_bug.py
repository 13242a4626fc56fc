"""Catch the bug: a student's worked examples are marked by the faulty programs that they expose."""

import ast
from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Any

from idcifs_ref.classroom.answer_file import examples_in, parsed
from idcifs_ref.classroom.harness import essence, outcome, plain
from idcifs_ref.classroom.verdicts import Verdict
from idcifs_ref.oracle.compare import Json, difference, shown
from idcifs_ref.oracle.copies import Copy
from idcifs_ref.oracle.mistakes import catalogue

TOLERANCE = 0.001
MAX_EXAMPLES, MAX_LENGTH, MAX_ENTRIES, MAX_NUMBER = 10, 1_000, 8, 5_000
CONSTRUCTORS = ("Corpus", "Feedback", "Model")


class CatchTheBug:
    """Two functions, the faulty versions of them, and the words that the examples must use."""

    def __init__(self, random: Random, settings: Json, words: Sequence[str]) -> None:
        drawn = sorted(random.sample(sorted(settings), min(2, len(settings))))
        self.random, self.words = random, words
        self.functions = {function: settings[function] for function in drawn}
        self.faults = [(name, fault) for name in drawn for fault in settings[name]["faults"]]
        shapes = "\n".join(settings[function]["shape"] for function in drawn)
        self.fields = {"shapes": shapes, "words": ", ".join(words), "faults": len(self.faults)}

    def mark(self, answers: Json) -> Verdict:
        """The share of the faulty programs that the right examples expose."""
        examples = examples_in(answers["examples"])
        exposed, remarks = set(), []
        for n, example in enumerate(examples[: MAX_EXAMPLES + 1], start=1):
            try:
                if n > MAX_EXAMPLES:
                    raise ValueError(f"only the first {MAX_EXAMPLES} are read")
                exposed |= self._exposed_by(example)
            except (ValueError, SyntaxError, TypeError, ArithmeticError, MemoryError) as error:
                remarks.append(f"Example {n} does not count: {error}")
        count = f"Your examples expose {len(exposed)} of {len(self.faults)} faulty programs."
        summary = f"{count} Examples that do not count: {len(remarks)}."
        remarks += [f"Missed in {_about(fault)}" for fault in self.faults if fault not in exposed]
        return Verdict(len(exposed) / len(self.faults), summary, "\n".join([count, *remarks]))

    def key(self) -> tuple[Json, str]:
        """Examples that expose every fault, found by trial, and what each of them exposes."""
        examples, text, left = "", "", list(self.faults)
        while left:
            function = left[0][0]
            call = self.functions[function]["call"].format_map(_arguments(self.random, self.words))
            example = f"{call} == {_rounded(_outcome(None, function, call)['value'])}"
            exposed = self._exposed_by(example)
            if new := [fault for fault in left if fault in exposed]:
                left = [fault for fault in left if fault not in new]
                examples += f"{example}\n"
                bullets = "".join(f"- {_about(fault)}\n" for fault in new)
                text += f"`{example}` exposes:\n\n{bullets}\n"
        return {"examples": examples}, text

    def _exposed_by(self, example: str) -> set[tuple[str, str]]:
        """Raises an error, with the reason, if the example breaks a rule or is wrong."""
        if len(example) > MAX_LENGTH:
            raise ValueError(f"it has more than {MAX_LENGTH:,} characters")
        names = {function.partition(".")[2]: function for function in self.functions}
        name, left, right = parsed(example)
        if name not in names:
            raise ValueError(f"it must be a call of {' or '.join(names)}")
        _require_data([*left.args, *left.keywords], CONSTRUCTORS)
        _require_data([right], ())
        function, call = names[name], ast.unparse(left)
        if sum(word in call.lower() for word in self.words) < 2:
            raise ValueError("the call must use at least two of your words")
        answer = essence(name, plain(eval(ast.unparse(right))))
        truth = _outcome(None, function, call)
        if not _agrees(answer, truth):
            right_answer = truth.get("error") or shown(truth["value"], 80)
            raise ValueError(f"the reference gives {right_answer}")
        own = (fault for fault in self.faults if fault[0] == function)
        return {fault for fault in own if not _agrees(answer, _outcome(fault[1], function, call))}


def _require_data(roots: Sequence[ast.AST], constructors: Sequence[str]) -> None:
    """An example is evaluated by the grader itself, so it may hold only small, plain values."""
    for node in (node for root in roots for node in ast.walk(root)):
        match node:
            case ast.Constant(int(number) | float(number)) if number > MAX_NUMBER:
                raise ValueError(f"it has a number above {MAX_NUMBER:,}")
            case ast.List(items) | ast.Tuple(items) | ast.Set(items) | ast.Dict(values=items):
                if len(items) > MAX_ENTRIES:
                    raise ValueError(f"it has a list or a dict of more than {MAX_ENTRIES} entries")
            case ast.Name(name) if name in constructors:
                pass
            case ast.Constant() | ast.Call() | ast.keyword() | ast.Load():
                pass
            case ast.BinOp(op=ast.Div()) | ast.Div() | ast.UnaryOp(op=ast.USub()) | ast.USub():
                pass
            case _:
                raise ValueError(f"{shown(ast.unparse(node), 40)} is not a plain value")


@cache
def _program(fault: str | None) -> Copy:
    return catalogue()[fault].copy() if fault else Copy({})


def _outcome(fault: str | None, function: str, call: str) -> Json:
    return outcome(function, call, _program(fault).__getitem__)


def _agrees(answer: Any, found: Json) -> bool:
    return "value" in found and not difference(found["value"], answer, TOLERANCE)


def _about(fault: tuple[str, str]) -> str:
    return f"{fault[0]}: {catalogue()[fault[1]].summary}"


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {word: _rounded(x) for word, x in value.items()}
    if isinstance(value, list):
        return list(map(_rounded, value))
    return round(value, 4) if isinstance(value, float) else value


def _arguments(random: Random, words: Sequence[str]) -> Json:
    """Small random values for the blanks of a `call` in sheets.toml."""
    a, b, c = random.sample(words, 3)
    rest = [random.sample([a, b, c], random.randint(0, 2)) for _ in range(3)]
    oddities = "B52 café x was as crying snowing falling".split()  # noqa: SIM905
    return {
        "a": a,
        "b": b,
        "c": c,
        "n": random.choice((1, 2, 3, 4_000)),
        "counts": [{word: random.randint(1, 3) for word in held} for held in [[a, b, c], *rest]],
        "clusters": random.choices((0, 1), k=4),
        "labels": [a, b, *random.choices((a, b, c), k=2)],
        "text": " ".join([a, b, *random.sample(oddities, 4)]),
    }
