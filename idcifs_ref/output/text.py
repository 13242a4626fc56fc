"""Plain text that is safe to show in a terminal."""

import re
import shlex
import sys
from collections.abc import Iterable, Sequence

from idcifs_ref.errors import InputError

# Control characters, the marks that reverse the direction of text, and halves of surrogate pairs.
UNSAFE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    r"""Spell out what a terminal would obey. Newlines and tabs stay.

    >>> print(printable("\x1b[2Jgone"))
    \x1b[2Jgone
    """
    return UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)


def one_line(text: str, width: int | None = None) -> str:
    """Printable text on one line, cut to `width` characters."""
    line = printable(" ".join(text.split()))
    return line if width is None or len(line) <= width else line[: max(0, width - 3)] + "..."


def counted(n: int, noun: str) -> str:
    """A number with its noun.

    >>> counted(1, "round"), counted(1200, "word")
    ('1 round', '1,200 words')
    """
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def short_list(names: Iterable[object], limit: int = 5) -> str:
    """A short list for a message.

    >>> short_list("abcd", limit=2)
    'a, b and 2 more'
    """
    every = list(map(str, names))
    more = f" and {len(every) - limit:,} more" if len(every) > limit else ""
    return ", ".join(every[:limit]) + more


def shell_quote(argument: str) -> str:
    """An argument as it must be typed on this system. Windows knows only double quotes."""
    if sys.platform != "win32":
        return shlex.quote(argument)
    return argument if re.fullmatch(r"[\w.:/\\-]+", argument) else f'"{argument}"'


def shell_split(command: str) -> list[str]:
    """The arguments of a command. On Windows a backslash is part of a path, and escapes nothing."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if sys.platform == "win32":
        lexer.escape = ""
    try:
        return list(lexer)
    except ValueError as error:
        raise InputError(f"cannot read the command {command}: {str(error).lower()}") from None


def table(rows: Sequence[Sequence[object]], left: int = 1) -> str:
    """Aligned columns: the first `left` of them to the left, and the rest to the right."""
    cells = [[one_line(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(width) if i < left else cell.rjust(width)
            for i, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in cells
    )
