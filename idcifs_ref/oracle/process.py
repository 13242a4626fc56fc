"""A child process that answers a line of JSON with a line of JSON, and is not trusted to."""

import json
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from subprocess import PIPE, Popen, TimeoutExpired
from threading import Thread
from typing import IO, Self

from idcifs_ref.errors import InputError
from idcifs_ref.oracle.compare import Json, shown
from idcifs_ref.output.files import AnyPath
from idcifs_ref.output.text import printable

MAX_REPLY = 256 * 2**20
MAX_TIMEOUT = 86_400
GRACE = 1.0  # seconds for a process to finish by itself


class Fault(Exception):
    """The process crashed, hung or broke the protocol. It cannot be asked anything more."""


def require_timeout(seconds: float) -> None:
    """Refuse a time limit that is not one."""
    if not 0 < seconds <= MAX_TIMEOUT:
        raise InputError(f"the timeout must be above 0 and at most {MAX_TIMEOUT:,} seconds")


def _whole(digits: str) -> float:
    """An integer too long to be a count or an index is a float, so that arithmetic accepts it."""
    return int(digits) if len(digits) < 16 else float(digits)


class Process:
    """Use it in a `with`: at the end, the process and its process group are gone."""

    def __init__(self, command: Sequence[AnyPath], timeout: float, cwd: AnyPath | None = None):
        try:
            self._child = Popen(
                command, stdin=PIPE, stdout=PIPE, stderr=PIPE, cwd=cwd, start_new_session=True
            )
        except OSError as error:
            raise InputError(f"cannot run {command[0]}: {error.strerror}") from None
        self._timeout, self._stderr, self._waiting = timeout, b"", False
        self._requests: SimpleQueue[bytes] = SimpleQueue()
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        # A pipe can block for ever, so threads own the pipes and this one only waits for a time.
        Thread(target=self._talk, args=(self._child.stdin, self._child.stdout), daemon=True).start()
        self._listener = Thread(target=self._listen, args=(self._child.stderr,), daemon=True)
        self._listener.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._requests.put(b"")
        if not self._waiting:
            self._exit_status()
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._child.pid, signal.SIGKILL)
        self._child.kill()
        self._child.wait()

    def ask(self, request: Json) -> Json:
        """Send a request and wait for the reply."""
        self._waiting = True
        self._requests.put(json.dumps(request).encode() + b"\n")
        try:
            line = self._replies.get(timeout=self._timeout)
        except Empty:
            raise self._fault(f"gave no reply within {self._timeout:g} seconds") from None
        if len(line) > MAX_REPLY:
            raise self._fault(f"wrote more than {MAX_REPLY >> 20} MiB without ending the line")
        if not line:
            raise self._fault(self._ending())
        with suppress(ValueError, RecursionError):
            if isinstance(reply := json.loads(line, parse_int=_whole), dict):
                self._waiting = False
                return reply
        text = shown(line[:200].decode(errors="replace").strip())
        raise self._fault(f"wrote a line to stdout that is not a JSON object: {text}")

    def _talk(self, stdin: IO[bytes], stdout: IO[bytes]) -> None:
        with stdout, suppress(OSError), stdin:
            while request := self._requests.get():
                with suppress(OSError):  # it has gone, but what it wrote may say why
                    stdin.write(request)
                    stdin.flush()
                self._replies.put(stdout.readline(MAX_REPLY + 1))

    def _listen(self, stderr: IO[bytes]) -> None:
        with stderr:
            while chunk := os.read(stderr.fileno(), 65_536):
                self._stderr = (self._stderr + chunk)[-1_000:]

    def _exit_status(self) -> int | None:
        with suppress(TimeoutExpired):
            self._child.wait(GRACE)
        return self._child.returncode

    def _ending(self) -> str:
        if (status := self._exit_status()) is None:
            return "closed its stdout"
        self._listener.join(GRACE)
        return f"exited with status {status}" if status >= 0 else f"was killed by signal {-status}"

    def _fault(self, what: str) -> Fault:
        last = printable(self._stderr.decode(errors="replace")).strip().splitlines()[-6:]
        return Fault("\n  ".join([f"{what}. Its stderr ends:", *last]) if last else what)
