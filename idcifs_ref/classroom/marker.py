"""The marks of one student. Their functions run in a process of their own, on a scratch copy."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from idcifs_ref.classroom.course import VERSION, Course, Task, helpers_of
from idcifs_ref.classroom.harness import PACKAGE
from idcifs_ref.classroom.marks import Mark
from idcifs_ref.classroom.personal import personal_marks
from idcifs_ref.classroom.recording import hidden_record, known_mistakes
from idcifs_ref.classroom.stubs import STAMP, is_copied, package, upgraded
from idcifs_ref.classroom.submissions import Submission
from idcifs_ref.classroom.verdicts import Verdict, judge
from idcifs_ref.errors import InputError
from idcifs_ref.oracle.compare import Json
from idcifs_ref.oracle.process import Fault, Process, require_timeout

TIMEOUT = 10.0
MEMORY = 1024
PATIENCE = 6  # times the timeout, by the clock, for code that waits or cannot be interrupted
COPIED = "It is the reference's function, apart from names and comments."


class Marker:
    """Marks the work of one course.

    A function has `timeout` seconds of processor time for all its calls, and a student `memory`
    MiB. If `confined`, their code is denied the network, new processes and other people's files.
    `seed` chooses the fresh cases, in place of the course's.
    """

    def __init__(
        self,
        course: Course,
        timeout: float = TIMEOUT,
        memory: int = MEMORY,
        confined: bool = True,
        seed: int | None = None,
    ) -> None:
        require_timeout(timeout)
        if not 128 <= memory <= 2**20:
            raise InputError(f"the memory limit must be from 128 to 1,048,576 MiB, not {memory}")
        self.course, self.limits = course, (float(timeout), int(memory), bool(confined))
        self._record = cache(partial(hidden_record, seed=course.seed if seed is None else seed))
        self._known = cache(lambda task, *calls: known_mistakes(task, calls))

    def marks(self, submission: Submission) -> list[Mark]:
        """A mark for each function and each personal task, by assignment."""
        marks = list(self._function_marks(submission.files))
        marks += personal_marks(self.course, submission.sheet, submission.answers)
        names = [assignment.name for assignment in self.course.assignments]
        return sorted(marks, key=lambda mark: names.index(mark.assignment))

    def _function_marks(self, files: Mapping[str, bytes]) -> Iterator[Mark]:
        right: set[str] = set()
        is_stamped = any(STAMP.encode() in data for data in files.values())
        version = VERSION if is_stamped else self.course.version  # which is 1 if nothing says
        files = files if version == VERSION else upgraded(files)
        with TemporaryDirectory(ignore_cleanup_errors=True) as home, ExitStack() as running:
            student = StudentPackage(Path(home), running, *self.limits)
            unusable = student.lay_out(files, package(self.course.assignments))
            for assignment in self.course.assignments:
                for task in assignment.tasks:
                    verdict = unusable.get(task.module) or self._judge(
                        task, version, student, right
                    )
                    if task.module in unusable:  # say why only once
                        unusable[task.module] = Verdict(0, "See above.", "See above.")
                    if verdict.share == 1:
                        right.add(task.function)
                    score = verdict.share * task.points
                    note = COPIED if is_copied(task, files.get(f"{task.module}.py", b"")) else ""
                    texts = verdict.feedback, verdict.summary, note
                    yield Mark(task.function, assignment.name, score, task.points, *texts)

    def _judge(
        self, task: Task, version: int, student: "StudentPackage", right: set[str]
    ) -> Verdict:
        record, earlier = self._record(task, version), helpers_of(task)
        attempt = partial(student.outcomes, task.function, record["calls"])
        unproven = [function for function in earlier if function not in right or version == 1]
        return judge(
            record, attempt, earlier, unproven, partial(self._known, task, *record["calls"])
        )


class StudentPackage:
    """A scratch copy of one student's package, and a worker that is replaced whenever it fails."""

    def __init__(self, home: Path, running: ExitStack, *limits: float) -> None:
        self._home, self._running, self._limits = home, running, limits
        self._worker: Process | None = None
        self._modules: list[str] = []  # that are known to import

    def lay_out(self, files: Mapping[str, bytes], handout: Mapping[str, str]) -> dict[str, Verdict]:
        """Copy the files. Put the handout's in place of any that do not import, and say why."""
        folder, unusable = self._home / PACKAGE, {}
        folder.mkdir()
        blank = {f"{module}.py": text.encode() for module, text in handout.items()}
        for name, data in {**blank, **files}.items():
            (folder / name).write_bytes(data)
        for module in list(handout)[1:]:
            name = f"{module}.py"
            if name not in files:
                unusable[module] = Verdict(0, *[f"{name} was not handed in."] * 2)
            elif error := self._ask({"import": module}).get("error"):
                summary = f"{name} cannot be imported"
                unusable[module] = Verdict(0, f"{summary}.", f"{summary}: {error}")
                (folder / name).write_bytes(blank[name])
            self._modules.append(module)
        return unusable

    def outcomes(self, function: str, calls: Sequence[str], helpers: Sequence[str]) -> list[Json]:
        """What a function gives while these helpers are replaced by correct ones."""
        reply = self._ask({"function": function, "calls": calls, "helpers": helpers})
        match reply.get("outcomes"):
            case list(found) if len(found) == len(calls) and all(type(x) is dict for x in found):
                return found
        return [{"error": reply.get("error")}] * len(calls)

    def _ask(self, request: Json) -> Json:
        try:
            reply = (self._worker or self._start()).ask(request)
        except Fault as fault:
            reply = {"error": f"your program {fault}."}
        if "error" in reply:
            self._running.close()
            self._worker = None
        return reply

    def _start(self) -> Process:
        script = (
            f"import sys; sys.path.insert(0, {str(Path(__file__).parents[2])!a});"
            f"from idcifs_ref.classroom.worker import serve; serve{self._limits}"
        )
        command = [sys.executable, "-ISB", "-c", script]  # -S leaves out installed packages
        self._worker = Process(command, PATIENCE * self._limits[0], self._home)
        self._running.enter_context(self._worker)
        for module in self._modules:
            self._worker.ask({"import": module})
        return self._worker
