"""personal.toml, read as the student meant it. Handouts hold this file too, to warn of slips."""

import ast
import re
import tomllib
from collections.abc import Collection, Iterator
from typing import Any

PERSONAL = "personal.toml"
STRAIGHT_QUOTES = str.maketrans("“”‘’−", "\"\"''-")
UNQUOTED = re.compile(r"(?m)^( *\w+ *=) *([^\s\"'#][^\n#']*?) *(#.*)?$")
SHEET = re.compile(r"(?mi)^ *sheet *=([^#\n]*)")
NUMBER = re.compile(r"(-?\d*\.?\d+(?:e-?\d+)?)(?: */ *([1-9]\d*\.?\d*))?")


def typed_text(data: bytes) -> str:
    """The text of a file that a student saved. Nobody can be asked for its encoding."""
    encoding = "utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"
    return re.sub("\r\n?", "\n", data.decode(encoding, "replace"))


def sheet_in(data: bytes) -> str:
    """Read without a TOML parser, so that a slip further down does not hide whose sheet it is."""
    line = SHEET.search(typed_text(data).translate(STRAIGHT_QUOTES))
    return line[1].strip(" \t\"'") if line else ""


def read_answers(data: bytes, blanks: Collection[str]) -> dict[str, str]:
    """The text in each of these blanks that is filled in, or a ValueError if some would be lost.

    >>> read_answers(b"[KMeans.find_the_bug]\\nvalue = [.5, 1/2]", ["kmeans.find-the-bug.value"])
    {'kmeans.find-the-bug.value': '[.5, 1/2]'}
    """
    text = typed_text(data).translate(STRAIGHT_QUOTES)
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError:  # TOML has no fractions, and no words without quotes
        table = tomllib.loads(UNQUOTED.sub(r"\1 '\2'", text))
    names = {_letters(name): name for name in ("sheet", *blanks)}
    answers = {}
    for name, answer in _filled_in(table):
        if _letters(name) not in names:
            raise ValueError(f"no task asks for {name[:80]!r}")
        answers[names[_letters(name)]] = answer
    return answers


def numbers_in(answer: str) -> list[float]:
    """Whatever stands around them. Where semicolons part them, a comma is a decimal point.

    >>> numbers_in("row 4"), numbers_in("(3/2, .25)"), numbers_in("0,5; 1")
    ([4.0], [1.5, 0.25], [0.5, 1.0])
    """
    found = NUMBER.findall(answer.replace(",", ".") if ";" in answer else answer)
    return [float(top) / float(bottom or 1) for top, bottom in found]


def examples_in(answer: str) -> list[str]:
    """Each starts a line with a function's name, and may go on over more lines."""
    answer = re.sub(r"(?m)^\s*(#.*|>>> |assert |\d+[.)] (?=[a-z]))", "", answer)
    examples = (each.strip().rstrip(",;") for each in re.split(r"\n\s*(?=[a-z])", answer))
    return [re.sub(r"\)\s*[=≈](?!=)", ") ==", each) for each in examples if each]


def parsed(example: str) -> tuple[str, ast.Call, ast.expr]:
    """The function's name, the call and the answer."""
    try:
        tree = ast.parse(f"({example}\n)", mode="eval").body
    except SyntaxError as error:
        raise ValueError(f"it is not valid Python: {error.msg}") from None
    match tree:
        case ast.Compare(ast.Call(ast.Name(name)) as call, [ast.Eq()], [answer]):
            return name, call, answer
    raise ValueError("it must be a call, ==, and the answer")


def slips(data: bytes, blanks: Collection[str]) -> Iterator[str]:
    """What the grader would be unable to read. It says nothing of whether an answer is right."""
    try:
        answers = read_answers(data, blanks)
    except ValueError as error:
        yield f"The grader cannot read {PERSONAL}: {error}"
        return
    if answers and "sheet" not in answers:
        yield f"Put your sheet's name at the top of {PERSONAL}."
    for name, answer in answers.items():
        for n, example in enumerate(examples_in(answer) if name.endswith(".examples") else (), 1):
            try:
                parsed(example)
            except ValueError as error:
                yield f"The grader cannot read example {n} of {name}: {error}"


def _filled_in(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _filled_in(value, f"{prefix}{key}.")
        elif text := "\n".join(map(str, value if isinstance(value, list) else [value])).strip():
            yield prefix + key, text


def _letters(name: str) -> str:
    return re.sub("[^a-z]", "", name.lower())
