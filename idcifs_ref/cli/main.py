"""The `idcifs` command: choose a command, and turn what goes wrong into one line."""

import atexit
import errno
import gc
import os
import sys
import warnings
from argparse import ArgumentParser
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from idcifs_ref import __version__
from idcifs_ref.cli.console import complain, prepare_streams
from idcifs_ref.errors import InputError, InputWarning

COMMANDS = {
    "cluster": "cluster documents with any of the paper's ten methods",
    "steer": "guide a clustering yourself, in the terminal or the browser",
    "assign": "put new documents into a saved clustering",
    "meta": "find several different clusterings, and compare them",
    "data": "list or download the paper's public datasets",
    "reproduce": "rerun the paper's tables and figures",
    "oracle": "check another implementation against this one",
    "assignment": "make handouts and pencil exercises, and grade a class",
}


class Parser(ArgumentParser):
    """A parser whose complaints are one line, like all the others."""

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def dispatch(arguments: Sequence[str]) -> int:
    """Parse and run. Only the chosen command's module is imported, so that starting is quick."""
    parser = Parser(
        prog="idcifs",
        description="Interactive document clustering using iterative class-based feature "
        "selection (Hu, Milios and Blustein, 2010). Try: idcifs cluster vehicles -k 2",
    )
    parser.add_argument("--version", action="version", version=f"idcifs {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name in arguments[:1]:
            module = import_module(f"idcifs_ref.cli.{name}")
            module.configure(command)
    options = parser.parse_args(arguments)
    status: int = module.run(options)
    return status


def main(arguments: Sequence[str] | None = None) -> int:
    """Exit with 0 for success, 1 for a failed check, and 2 for bad input or usage."""
    gc.set_threshold(100_000)  # Vectors are many and hold no cycles, so looking for some is waste.
    atexit.register(gc.freeze)  # The same goes for the last look, as the process ends.
    prepare_streams()
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("default", InputWarning)
            warnings.showwarning = lambda message, *_, **__: complain(f"warning: {message}")
            try:
                return dispatch(sys.argv[1:] if arguments is None else arguments)
            finally:
                sys.stdout.flush()
    except KeyboardInterrupt:
        complain("interrupted")
        return 130
    except InputError as error:
        complain(str(error))
    except OSError as error:
        closed_on_windows = sys.platform == "win32" and error.errno == errno.EINVAL
        if isinstance(error, BrokenPipeError) or (closed_on_windows and not error.filename):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exit flushes again
            return 141
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except MemoryError:
        complain("out of memory: try fewer documents")
    return 2
