"""Read one reply: a line of JSON, which may hold C's `nan` and may be larger than memory."""

import json
import re
from contextlib import suppress
from functools import cached_property
from tempfile import TemporaryFile
from typing import IO, Any
from weakref import finalize

from idcifs_ref.oracle.compare import Json, shown

CHUNK = 2**24  # A longer reply keeps its long lists on disk until the check reaches them.
MAX_IN_MEMORY = 2**28
MAX_ON_DISK = 2**34
LONG_LIST = 10_000  # bytes
# A field's list of plain values, or of rows of them.
LIST = re.compile(rb":\s*(\[(?:[^][{}]++|[\[{][^][{}]*+[]}])*+\])")
# A string, which is left alone, or NaN or infinity as C, Go, Rust and Windows print them.
NOT_FINITE = re.compile(r'("(?:[^"\\]|\\.)*+"?)|[-+]?nan(?:\(\w*\))?|\+?(inf)(?:inity)?', re.I)


class Fault(Exception):
    """The candidate crashed, hung or broke the protocol. It cannot be asked anything more."""


class Line:
    """The next line of a stream. `text` is empty if the stream has ended."""

    def __init__(self, stream: IO[bytes], limit: int = MAX_ON_DISK) -> None:
        self._limit = limit
        self.on_disk: dict[str, tuple[int, int]] = {}  # by placeholder: position and size
        self.text = chunk = stream.readline(CHUNK)
        self._size = len(chunk)
        while len(chunk) == CHUNK and not chunk.endswith(b"\n") and not self._too_long():
            chunk = stream.readline(CHUNK)
            self.text, self._size = (
                LIST.sub(self._store, self.text + chunk),
                self._size + len(chunk),
            )

    def reply(self) -> Json:
        """The object that the line holds."""
        if self._too_long():
            raise Fault(f"wrote more than {self._size - 1 >> 20:,} MiB without ending the line")
        if not isinstance(reply := self._parse(self.text), dict):
            raise Fault(f"wrote a line that is not a JSON object: {shown(reply)}")
        return reply

    def load(self, placeholder: str) -> Any:
        """A list that was kept on disk."""
        position, size = self.on_disk[placeholder]
        self._file.seek(position)
        return self._parse(self._file.read(size))

    def _too_long(self) -> bool:
        return len(self.text) > MAX_IN_MEMORY or self._size > self._limit

    @cached_property
    def _file(self) -> IO[bytes]:
        file = TemporaryFile()  # noqa: SIM115
        finalize(self, file.close)
        return file

    def _store(self, match: re.Match[bytes]) -> bytes:
        if len(match[1]) < LONG_LIST:
            return match[0]
        placeholder = f"[long list {len(self.on_disk)}]"
        self.on_disk[placeholder] = self._file.tell(), self._file.write(match[1])
        return f':"{placeholder}"'.encode()

    def _parse(self, data: bytes) -> Any:
        hook = (lambda fields: StoredFields(fields, self)) if self.on_disk else None
        text = data.decode("utf-8-sig", "replace").rstrip()
        with suppress(ValueError, RecursionError):
            return json.loads(text, object_hook=hook)
        mended = NOT_FINITE.sub(lambda m: m[1] or ("Infinity" if m[2] else "NaN"), text)
        try:
            return json.loads(mended, object_hook=hook, parse_int=_int_or_float)
        except json.JSONDecodeError as error:
            near = shown(mended[max(0, error.pos - 60) : error.pos + 60])
            why = f"{error.msg.removesuffix(' at')} at offset {error.pos:,}, in {near}"
        except RecursionError:
            why = "it is nested too deeply"
        raise Fault(f"wrote a line that is not a JSON object: {why}")


class StoredFields(Json):
    """An object of a long reply. `get` reads a list from disk, and does not keep it."""

    def __init__(self, fields: Json, line: Line) -> None:
        super().__init__(fields)
        self._line = line

    def get(self, name: str, default: Any = None) -> Any:
        value = super().get(name, default)
        stored = isinstance(value, str) and value in self._line.on_disk
        return self._line.load(value) if stored else value


def _int_or_float(digits: str) -> float:
    """Python refuses to read an integer of thousands of digits, but not a float."""
    return int(digits) if len(digits) < 16 else float(digits)
