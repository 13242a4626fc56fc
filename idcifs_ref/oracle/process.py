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
from idcifs_ref.oracle.compare import Json
from idcifs_ref.oracle.replies import MAX_IN_MEMORY, Line
from idcifs_ref.oracle.replies import Fault as Fault
from idcifs_ref.output.files import AnyPath
from idcifs_ref.output.text import printable

MAX_TIMEOUT = 86_400
GRACE = 1.0  # seconds for a process to finish by itself


def require_timeout(seconds: float) -> None:
    """Refuse a time limit that is not one."""
    if not 0 < seconds <= MAX_TIMEOUT:
        raise InputError(f"the timeout must be above 0 and at most {MAX_TIMEOUT:,} seconds")


class Process:
    """Use it in a `with`: at the end, the process and its process group are gone."""

    stderr_lines = 6  # how many a fault quotes
    max_reply = MAX_IN_MEMORY

    def __init__(self, command: Sequence[AnyPath], timeout: float, cwd: AnyPath | None = None):
        try:
            self._child = Popen(
                command, stdin=PIPE, stdout=PIPE, stderr=PIPE, cwd=cwd, start_new_session=True
            )
        except OSError as error:
            raise InputError(f"cannot run {command[0]}: {error.strerror}") from None
        self.timeout, self._stderr, self._waiting = timeout, b"", False
        self._requests: SimpleQueue[bytes] = SimpleQueue()
        self._replies: SimpleQueue[Line | OSError] = SimpleQueue()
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
        self._waiting, message = True, json.dumps(request).encode() + b"\n"
        self._requests.put(message)
        seconds = self._patience(len(message))
        try:
            line = self._replies.get(timeout=seconds)
        except Empty:
            raise self._fault(f"gave no reply within {seconds:g} seconds") from None
        if isinstance(line, OSError):  # such as a full disk
            raise line
        if not line.text:
            raise self._fault(self._ending())
        try:
            reply = line.reply()
        except Fault as fault:
            raise self._fault(str(fault)) from None
        self._waiting = False
        return reply

    def finish(self) -> None:
        """Close its stdin and require a clean exit. Sanitizers report leaks and races only now."""
        self._requests.put(b"")
        if self._exit_status(self.timeout) is None:
            raise self._fault(f"did not exit within {self.timeout:g} seconds of the end of stdin")
        if self._child.returncode:
            raise self._fault(self._ending())

    def _patience(self, size: int) -> float:
        """Seconds to wait for the reply to a request of so many bytes."""
        return self.timeout

    def _talk(self, stdin: IO[bytes], stdout: IO[bytes]) -> None:
        with stdout:
            with suppress(OSError), stdin:
                while request := self._requests.get():
                    with suppress(OSError):  # it has gone, but what it wrote may say why
                        stdin.write(request)
                        stdin.flush()
                    try:
                        self._replies.put(Line(stdout, self.max_reply))
                    except OSError as error:
                        self._replies.put(error)
            while stdout.read(65_536):  # so that a parting word neither blocks it nor kills it
                pass

    def _listen(self, stderr: IO[bytes]) -> None:
        with stderr:
            while chunk := os.read(stderr.fileno(), 65_536):
                self._stderr = (self._stderr + chunk)[-160 * self.stderr_lines :]

    def _exit_status(self, seconds: float = GRACE) -> int | None:
        with suppress(TimeoutExpired):
            self._child.wait(seconds)
        return self._child.returncode

    def _ending(self) -> str:
        if (status := self._exit_status()) is None:
            return "closed its stdout"
        self._listener.join(GRACE)
        return f"exited with status {status}" if status >= 0 else f"was killed by signal {-status}"

    def _fault(self, what: str) -> Fault:
        lines = self._stderr.decode(errors="replace").strip().splitlines()
        last = list(map(printable, lines[-self.stderr_lines :]))
        return Fault("\n  ".join([f"{what}. Its stderr ends:", *last]) if last else what)
