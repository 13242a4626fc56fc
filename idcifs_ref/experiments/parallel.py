"""Independent tasks on any `concurrent.futures.Executor`, and a pool that stops when told."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing import Pipe, Process, parent_process
from multiprocessing.connection import wait
from queue import SimpleQueue
from threading import Thread, current_thread, main_thread
from typing import Any, TypeVar

from idcifs_ref.errors import InputError, require_count

MAX_JOBS = 256
WORKER_DIED = "a worker died, perhaps out of memory: try fewer --jobs"
Task = TypeVar("Task")
Result = TypeVar("Result")
OnProgress = Callable[[int, int], object]  # is given the tasks done, and the tasks in all


def completed(
    work: Callable[[Task], Result],
    tasks: Sequence[Task],
    executor: Executor | None = None,
    on_progress: OnProgress | None = None,
) -> Iterator[tuple[int, Result]]:
    """Each task's index and result, as they finish. With no executor, this process does the work.

    >>> dict(completed(abs, [-5, 7]))
    {0: 5, 1: 7}
    """
    futures: dict[Future[Result], int] = {}
    finished: SimpleQueue[Future[Result]] = SimpleQueue()  # Ctrl-C can deadlock `as_completed`.
    results = ((futures[each], each.result()) for each in (finished.get() for _ in tasks))
    try:
        if executor:
            with _ctrl_c_put_off():
                for i, task in enumerate(tasks):
                    futures[future := executor.submit(work, task)] = i
                    future.add_done_callback(finished.put)
        for done, result in enumerate(results if executor else enumerate(map(work, tasks)), 1):
            yield result
            if on_progress:
                on_progress(done, len(tasks))
    finally:
        for future in futures:
            future.cancel()


@contextmanager
def _ctrl_c_put_off() -> Iterator[None]:
    """An interrupt inside an executor's own code can leave one of its locks held for ever."""
    if current_thread() is not main_thread():
        yield
        return
    pressed = []
    usual = signal.signal(signal.SIGINT, lambda *_: pressed.append(True))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
        if pressed:
            signal.raise_signal(signal.SIGINT)


@contextmanager
def process_pool(jobs: int | None = None) -> Iterator[Executor | None]:
    """So many processes, by default one for each core. One job needs no pool, and gets `None`.

    On Ctrl-C or an error the workers are ended at once, where a plain pool would wait for them.
    """
    jobs = min(cores(), MAX_JOBS) if jobs is None else jobs
    require_count("jobs", jobs)
    if jobs > MAX_JOBS:
        raise InputError(f"jobs must be at most {MAX_JOBS}, not {jobs}")
    if jobs == 1:
        yield None
        return
    pool = _Pool(jobs)
    try:
        yield pool
        pool.shutdown()
    finally:
        for worker in pool.workers:
            worker.terminate()
        pool.shutdown(cancel_futures=True)


class _Pool(ThreadPoolExecutor):
    """Threads that each pass a task to a process, and wait for its answer.

    Python 3.11's own pool of processes can hang when it loses one. Here a pipe simply ends.
    """

    def __init__(self, jobs: int) -> None:
        super().__init__(jobs)
        self.workers: list[Process] = []
        self._idle: SimpleQueue[Any] = SimpleQueue()
        pipes = []
        for _ in range(jobs):
            ours, theirs = Pipe()
            self.workers.append(Process(target=_serve, args=[theirs], daemon=True))
            with theirs:
                self.workers[-1].start()
            pipes.append(ours)
        # On Windows a pipe ends with its worker only if the worker lived to take hold of it.
        for pipe, worker in zip(pipes, self.workers, strict=True):
            if worker.sentinel in wait([pipe, worker.sentinel]):
                raise ChildProcessError(WORKER_DIED)
            pipe.recv()
            self._idle.put(pipe)

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        return super().submit(self._pass_on, partial(fn, *args, **kwargs))

    def _pass_on(self, task: Callable[[], object]) -> Any:
        pipe = self._idle.get()
        try:
            pipe.send(task)
            result, error = pipe.recv()
        except (EOFError, OSError):
            raise ChildProcessError(WORKER_DIED) from None
        finally:
            self._idle.put(pipe)
        if error:
            raise error
        return result


def cores() -> int:
    """The number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _serve(pipe: Any) -> None:
    """A worker. It leaves Ctrl-C to its parent, and does not outlive it."""

    def exit_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        pipe.send("ready")
        while True:
            try:
                reply: object = pipe.recv()(), None
            except Exception as error:
                reply = None, error
            pipe.send(reply)
