"""`check`: start a candidate, examine it, see it end, and save the cases that it did not pass."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from idcifs_ref.corpora.documents import Documents
from idcifs_ref.errors import InputError, require_one_of
from idcifs_ref.oracle.candidates import TIMEOUT, Candidate, Functions, Program, ReplyFile
from idcifs_ref.oracle.cases import write_cases
from idcifs_ref.oracle.compare import Json
from idcifs_ref.oracle.examiner import Examiner
from idcifs_ref.oracle.judge import FLOAT32_ERROR_PER_TERM, PRECISIONS
from idcifs_ref.oracle.process import require_timeout
from idcifs_ref.oracle.replies import Fault
from idcifs_ref.oracle.report import Failure, Report
from idcifs_ref.oracle.selection import Selection, named_operations
from idcifs_ref.output.files import AnyPath, unused
from idcifs_ref.output.text import shell_split

Command = str | Sequence[AnyPath] | Mapping[str, Callable[..., Json]]


def check(
    command: Command = (),
    *,
    replies: AnyPath | None = None,
    precision: str = "float64",
    tolerance: float | None = None,
    strict: bool = False,
    require: str | Sequence[str] = (),
    allow_inconclusive: bool = False,
    timeout: float | None = None,
    save: AnyPath | None = None,
    progress: Callable[[str], object] = lambda message: None,
    **selection: Any,
) -> Report:
    """Check a program, a dict of functions by operation, or a file of `replies`.

    The other keywords are those of `Selection`. Failed and inconclusive cases are written to the
    folder `save`, or else to a new temporary one.
    """
    require_one_of("precision", precision, PRECISIONS)
    require_timeout(TIMEOUT if timeout is None else timeout)
    error_per_term = FLOAT32_ERROR_PER_TERM if (precision, tolerance) == ("float32", None) else 0
    tolerance = PRECISIONS[precision] if tolerance is None else tolerance
    if not 0 < tolerance <= 0.01:
        raise InputError(f"the tolerance must be above 0 and at most 0.01, not {tolerance}")
    if save and Path(save).is_file():
        raise InputError(f"{save} is a file; name a folder for the failed cases")
    chosen = Selection(**selection)
    tried = {case.op for case in chosen.cases()}
    required = tried if require in ("all", ["all"]) else set(named_operations(require))
    if untried := ", ".join(sorted(required - tried)):
        raise InputError(f"{untried} is required, but none of the chosen cases tries it")
    with _started(command, replies, timeout) as candidate:
        try:
            offered = candidate.operations()
        except Fault as fault:
            return Report(fault=f"In the handshake, the candidate {fault}")
        rules = tolerance, strict, required, error_per_term
        examiner = Examiner(candidate.ask, offered, *rules, progress, can_shrink=not replies)
        report = examiner.examine(chosen.cases({*offered, *required}))
        try:
            if examiner.alive:
                candidate.finish()
        except Fault as fault:
            report.fault = f"After the last case, the candidate {fault}"
    if report.failures or report.inconclusive:
        folder = Path(save or mkdtemp(prefix="idcifs-oracle-"))
        for found in (report.failures, report.inconclusive):
            found[:] = [_saved(_with_id(each, chosen.corpus), folder) for each in found]
    return replace(report, allow_inconclusive=allow_inconclusive)


@contextmanager
def _started(
    command: Command, replies: AnyPath | None, timeout: float | None
) -> Iterator[Candidate]:
    arguments = shell_split(command) if isinstance(command, str) else command
    if bool(arguments) == bool(replies):
        raise InputError("name the command that starts the candidate, or else a file of replies")
    if replies:
        with open(replies, "rb") as file:
            yield ReplyFile(file)
    elif isinstance(arguments, Mapping):
        named_operations(arguments)
        yield Functions(arguments)
    else:
        with Program(arguments, timeout or TIMEOUT) as program:
            program.patient = timeout is None
            yield program


def _with_id(failure: Failure, corpus: Documents | None) -> Failure:
    """In the user's own corpus, a document has a name."""
    found = failure.divergence
    if corpus and found and failure.case.id.startswith("corpus/"):
        position = found.where.get("document")
        if isinstance(position, int) and position < len(corpus):
            found = replace(found, where={**found.where, "id": corpus.ids[position]})
    return replace(failure, divergence=found)


def _saved(failure: Failure, folder: Path) -> Failure:
    folder.mkdir(parents=True, exist_ok=True)
    path = unused(folder, failure.case.op, ".json")
    write_cases(path, [failure.case])
    return replace(failure, replay=path)
