"""What commands print: results on stdout, and progress and complaints on stderr."""

import json
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from time import monotonic

from idcifs_ref.output.text import one_line

ERASE_LINE = "\r\x1b[K"
OBEY_ANSI_CODES = 4  # Windows' ENABLE_VIRTUAL_TERMINAL_PROCESSING


def prepare_streams() -> None:
    """Make it safe to print: to a stream that is closed, lacks a character, or is on Windows."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if sys.platform == "win32":
        import ctypes

        kernel, flags = ctypes.windll.kernel32, ctypes.c_ulong()
        for handle in map(kernel.GetStdHandle, (-11, -12)):  # stdout and stderr
            if kernel.GetConsoleMode(handle, ctypes.byref(flags)):
                kernel.SetConsoleMode(handle, flags.value | OBEY_ANSI_CODES)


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
