"""The three kinds of candidate: a program, a dict of Python functions, and a file of replies."""

import json
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import IO, Any

from idcifs_ref.oracle.compare import Json, shown
from idcifs_ref.oracle.operations import OPERATIONS, VERSION
from idcifs_ref.oracle.process import Process
from idcifs_ref.oracle.replies import MAX_ON_DISK, Fault, Line

TIMEOUT = 20.0
SECONDS_PER_BYTE = 1e-4  # that are added to the default timeout


class Program(Process):
    """A program that answers on its stdout. With `patient`, a large request gets more time."""

    stderr_lines = 80  # enough for a sanitizer's report
    max_reply = MAX_ON_DISK
    patient = False

    def operations(self) -> list[str]:
        """Shake hands, and learn what it offers."""
        match self.ask({"op": "hello", "version": VERSION}):
            case {"version": version, "operations": list(names)} if version == VERSION:
                if unknown := [name for name in names if name not in list(OPERATIONS)]:
                    raise Fault(
                        f"named {shown(unknown)}; the operations are {', '.join(OPERATIONS)}"
                    )
                return names
            case reply:
                raise Fault(
                    f'replied {shown(reply)}, not {{"version": {VERSION}, "operations": [...]}}'
                )

    def _patience(self, size: int) -> float:
        return self.timeout + (int(size * SECONDS_PER_BYTE) if self.patient else 0)


@dataclass
class Functions:
    """For each operation, a function that takes the request's fields and returns the reply."""

    functions: Mapping[str, Callable[..., Json]]

    def operations(self) -> list[str]:
        """What it offers."""
        return list(self.functions)

    def ask(self, request: Json) -> Json:
        """Both ways go through JSON, so that a function can change neither a case nor its reply."""
        fields = json.loads(json.dumps(request))
        try:
            result = self.functions[fields.pop("op")](**fields)
            reply = json.loads(json.dumps(result, default=_plain))
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # PyO3 does not make a panic an Exception
            return {"error": "".join(traceback.format_exception(error, limit=-3))}
        return reply if isinstance(reply, dict) else {"error": f"{shown(reply)} is not a dict"}

    def finish(self) -> None:
        """A function has no end to check."""


def _plain(value: Any) -> Any:
    """An array or scalar of NumPy, PyTorch or the like, or a set of words."""
    return value.tolist() if hasattr(value, "tolist") else list(value)


@dataclass
class ReplyFile:
    """A line for each request that `write_requests` wrote. Blank lines do not count."""

    file: IO[bytes]
    ADVICE = "Judge replies with the options that wrote their requests."

    def operations(self) -> list[str]:
        """It was given every chosen request."""
        return list(OPERATIONS)

    def ask(self, _request: Json) -> Json:
        """The next reply."""
        if not (line := self._next()).text:
            raise Fault(f"wrote fewer replies than there are requests. {self.ADVICE}")
        return line.reply()

    def finish(self) -> None:
        """Require that no reply is left over."""
        if self._next().text:
            raise Fault(f"wrote more replies than there are requests. {self.ADVICE}")

    def _next(self) -> Line:
        while (line := Line(self.file)).text.isspace():
            pass
        return line


Candidate = Program | Functions | ReplyFile
