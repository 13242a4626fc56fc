"""What commands print: results on stdout, and progress and complaints on stderr."""

import json
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from idcifs_ref.output.text import one_line

ERASE_LINE = "\r\x1b[K"


def print_json(value: object) -> None:
    """One JSON value, in ASCII, so that it survives any terminal."""
    print(json.dumps(value, allow_nan=False))


def status(message: str = "") -> None:
    """Replace the progress line. Only a terminal has one."""
    if sys.stderr.isatty():
        width = shutil.get_terminal_size().columns - 1
        print(ERASE_LINE + one_line(message, width), end="", file=sys.stderr, flush=True)


@contextmanager
def working(message: str) -> Iterator[None]:
    """Show a progress line, which `status` may update, and erase it at the end."""
    status(message)
    try:
        yield
    finally:
        status()


def complain(message: str) -> None:
    """One line on stderr."""
    status()
    print(f"idcifs: {one_line(message)}", file=sys.stderr)


@contextmanager
def show_progress(title: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with the work done and the work in all."""
    began = monotonic()
    with working(title):
        yield lambda done, total: status(progress_line(title, done, total, monotonic() - began))


def progress_line(title: str, done: int, total: int, seconds: float) -> str:
    """The estimate supposes that the pace so far goes on.

    >>> progress_line("Running", 10, 40, seconds=60)
    'Running: 25%, about 3 min left'
    """
    left = seconds * (total - done) / done
    amount = f"{left:.0f} s" if left < 100 else f"{left / 60:.0f} min"
    return f"{title}: {100 * done // total}%, about {amount} left"
