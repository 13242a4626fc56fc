"""Grade submissions, one function at a time, each student in a process of their own."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from idcifs_ref.classroom.course import Assignment, Task, chosen, helpers_of, tasks_of
from idcifs_ref.classroom.harness import PACKAGE, explain
from idcifs_ref.classroom.marks import Grade, Gradebook, Mark
from idcifs_ref.classroom.recording import hidden_record, mistaken_outcomes
from idcifs_ref.classroom.stubs import package
from idcifs_ref.classroom.submissions import (
    Submission,
    assignments_set,
    is_single,
    read_submissions,
)
from idcifs_ref.errors import InputError
from idcifs_ref.oracle.compare import Json
from idcifs_ref.oracle.process import Fault, Process, require_timeout
from idcifs_ref.output.files import AnyPath

TIMEOUT = 10.0
MEMORY = 1024
START_WORKER = (
    "import sys; sys.path.insert(0, sys.argv.pop());"
    "from idcifs_ref.classroom.worker import serve; serve(int(sys.argv.pop()))"
)


def grade(
    folder: AnyPath,
    only: Iterable[str | int] | str | None = None,
    *,
    seed: int = 0,
    timeout: float = TIMEOUT,
    memory: int = MEMORY,
    on_student: Callable[[str], object] | None = None,
) -> Gradebook:
    """Grade one submission or a folder of them, on the assignments of their handout or `only`.

    Each function has `timeout` seconds for all its calls, and each student `memory` MiB.
    """
    require_timeout(timeout)
    if not 128 <= memory <= 2**20:
        raise InputError(f"the memory limit must be from 128 to 1,048,576 MiB, not {memory}")
    submissions = read_submissions(folder)
    assignments = assignments_set(submissions) if only is None else chosen(only)
    records = {task: hidden_record(task, seed) for task in tasks_of(assignments)}
    grades = []
    for submission in submissions:
        if on_student:
            on_student(submission.student)
        problems = _problems(submission, assignments, records, timeout, memory)
        grades.append(Grade(submission.student, [Mark(task, problems[task]) for task in records]))
    return Gradebook(assignments, grades, single=is_single(Path(folder)))


def _problems(
    submission: Submission,
    assignments: Sequence[Assignment],
    records: Mapping[Task, Json],
    timeout: float,
    memory: int,
) -> dict[Task, str | None]:
    """What is wrong with each function, if anything."""
    if submission.problem:
        return dict.fromkeys(records, submission.problem)
    with TemporaryDirectory(ignore_cleanup_errors=True) as home, ExitStack() as running:
        desk = Desk(Path(home), running, timeout, memory)
        broken = desk.lay_out(submission.files, package(assignments))
        return {task: broken.get(task.module) or desk.test(task, records[task]) for task in records}


@dataclass
class Desk:
    """A scratch copy of one student's package, and a worker that is replaced whenever it fails."""

    home: Path
    running: ExitStack
    timeout: float
    memory: int
    _worker: Process | None = None
    _modules: list[str] = field(default_factory=list)  # that are known to import

    def lay_out(self, files: Mapping[str, bytes], handout: Mapping[str, str]) -> dict[str, str]:
        """Copy the files. Put the handout's in place of any that do not import, and say why."""
        folder, broken = self.home / PACKAGE, {}
        folder.mkdir()
        blank = {f"{module}.py": text.encode() for module, text in handout.items()}
        for name, data in {**blank, **files}.items():
            (folder / name).write_bytes(data)
        for module in list(handout)[1:]:
            name = f"{module}.py"
            if error := self._ask({"import": module}).get("error"):
                broken[module] = f"{name} cannot be imported: {error}"
                (folder / name).write_bytes(blank[name])
            elif name not in files:
                broken[module] = f"{name} was not handed in."
            self._modules.append(module)
        return broken

    def test(self, task: Task, record: Json) -> str | None:
        """What is wrong with one function, if anything."""
        calls = record["calls"]
        reply = self._ask({"function": task.function, "calls": calls, "helpers": helpers_of(task)})
        match reply.get("outcomes"):
            case list(outcomes) if len(outcomes) == len(calls) and all(
                isinstance(each, dict) for each in outcomes
            ):
                return explain(record, outcomes, mistaken_outcomes(task, calls))
        return f"{task.name} could not be tested: {reply.get('error')}"

    def _ask(self, request: Json) -> Json:
        try:
            reply = (self._worker or self._start()).ask(request)
        except Fault as fault:
            reply = {"error": f"your program {fault}."}
        if "error" in reply:
            self.running.close()
            self._worker = None
        return reply

    def _start(self) -> Process:
        library = Path(__file__).parents[2]
        command = [sys.executable, "-IB", "-c", START_WORKER, str(self.memory), str(library)]
        self._worker = self.running.enter_context(Process(command, self.timeout, self.home))
        for module in self._modules:
            self._worker.ask({"import": module})
        return self._worker
