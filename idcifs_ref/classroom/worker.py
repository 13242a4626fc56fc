"""The process that a student's code runs in. It is given calls, and never the right answers."""

import json
import os
import sys
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from idcifs_ref.classroom.course import course, tasks_of
from idcifs_ref.classroom.harness import (
    import_error,
    load_student,
    outcomes,
    student_modules,
    swapped,
)
from idcifs_ref.oracle.compare import Json

# Python's audit events: the starts of those that are denied, and those that name files.
DENIED = tuple(
    """socket. subprocess. os.system os.exec os.fork os.posix_spawn os.spawn os.startfile os.kill
    _posixsubprocess. _winapi.CreateProcess ctypes.dlsym sqlite3.connect""".split()  # noqa: SIM905
)
READS = {"open", "os.listdir", "os.scandir"}
CHANGES = {
    f"os.{name}"
    for name in ("remove", "rename", "mkdir", "rmdir", "chmod", "truncate", "link", "symlink")
}


def serve(seconds: float, megabytes: int, confined: bool) -> None:
    """Answer the grader's requests about the package in the current folder."""
    correct = {
        task.function: getattr(import_module(f"idcifs_ref.{task.module}"), task.name)
        for task in tasks_of(course())
    }
    with open(os.dup(0), encoding="utf-8") as requests, open(os.dup(1), "w") as replies:
        _isolate(megabytes)
        if confined:
            libraries = [Path(folder).resolve() for folder in sys.path[1:]]
            sys.addaudithook(partial(_audit, Path.cwd().resolve(), libraries))
        for request in map(json.loads, requests):
            print(json.dumps(_answer(request, correct, seconds)), file=replies, flush=True)


def _isolate(megabytes: int) -> None:
    """Guard against accidents: stray input and output, a runaway list, importing the reference."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    with suppress(ImportError, ValueError):  # Windows has no such limit, and macOS may refuse it
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (megabytes * 2**20,) * 2)
    modules: dict[str, Any] = sys.modules
    modules |= {name: None for name in modules if name.partition(".")[0] == "idcifs_ref"}
    sys.path[0] = os.getcwd()


def _audit(home: Path, libraries: list[Path], event: str, arguments: tuple[Any, ...]) -> None:
    """Deny the network, new processes, and all files but its own and the standard library's."""
    if event.startswith(DENIED):
        raise PermissionError(f"the grader does not allow {event}")
    if event in READS or event in CHANGES:
        writes = event in CHANGES or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR))
        for name in arguments[: 1 if event in READS else 2]:
            if isinstance(name, str | bytes | os.PathLike) and name != os.devnull:
                path = Path(os.fsdecode(name)).resolve()
                own = writes or {"site-packages", "dist-packages"}.intersection(path.parts)
                if not any(map(path.is_relative_to, [home] if own else [home, *libraries])):
                    raise PermissionError(f"the grader does not allow {event} outside your folder")


def _answer(request: Json, correct: Json, seconds: float) -> Json:
    if "import" in request:
        return {"error": error} if (error := import_error(request["import"], seconds)) else {}
    if "dcifs.initial_clustering" in request["helpers"]:  # it must know a `Round` when it sees one
        correct["dcifs.initial_clustering"].__globals__["Round"] = load_student("trace").Round
    with swapped(student_modules(), request["helpers"], lambda function, _: correct[function]):
        return {"outcomes": outcomes(request["function"], request["calls"], seconds)}
