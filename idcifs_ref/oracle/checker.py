"""Put cases to a candidate, and follow up the first failure of each operation."""

import json
import shlex
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from idcifs_ref.corpora.documents import Documents
from idcifs_ref.corpora.read import read_corpus
from idcifs_ref.errors import InputError, require_count, require_one_of
from idcifs_ref.oracle.cases import Case, read_cases, vectors, write_cases
from idcifs_ref.oracle.compare import Json, shown
from idcifs_ref.oracle.generate import corpus_cases, random_cases
from idcifs_ref.oracle.judge import PRECISIONS, Judge
from idcifs_ref.oracle.mistakes import recognise
from idcifs_ref.oracle.operations import OPERATIONS, VERSION, divergence
from idcifs_ref.oracle.process import Fault, Process, require_timeout
from idcifs_ref.oracle.report import Failure, Report
from idcifs_ref.oracle.shrink import shrink
from idcifs_ref.output.files import AnyPath, unused

SMALL = 20_000  # characters of a request that is cheap to put to every catalogued mistake
TIMEOUT = 20.0


def check(
    command: str | Sequence[AnyPath],
    *,
    precision: str = "float64",
    tolerance: float | None = None,
    strict: bool = False,
    corpus: Documents | AnyPath | None = None,
    k: int | None = None,
    random: int = 0,
    seed: int = 0,
    replay: AnyPath | None = None,
    timeout: float = TIMEOUT,
    save: AnyPath | None = None,
) -> Report:
    """Run a candidate on the vectors, or the `replay` file, then `random` cases and a `corpus`.

    Failed cases are written to the folder `save`, or else to a new temporary one.
    """
    require_one_of("precision", precision, PRECISIONS)
    require_count("the number of random cases", random, least=0)
    require_timeout(timeout)
    tolerance = PRECISIONS[precision] if tolerance is None else tolerance
    if not 0 < tolerance <= 0.01:
        raise InputError(f"the tolerance must be above 0 and at most 0.01, not {tolerance}")
    if save and Path(save).is_file():
        raise InputError(f"{save} is a file; name a folder for the failed cases")
    if corpus is None and k is not None:
        raise InputError("K is the number of clusters of a corpus, but no corpus is given")
    if corpus is not None and not isinstance(corpus, Documents):
        corpus = read_corpus(corpus)
    fixed = vectors() if replay is None else read_cases(replay)
    own = [] if corpus is None else corpus_cases(corpus, k, seed)
    with Process(_arguments(command), timeout) as process:
        try:
            operations = _handshake(process)
        except Fault as fault:
            return Report(fault=str(fault))
        examiner = Examiner(process.ask, operations, tolerance, strict)
        report = examiner.examine(chain(fixed, random_cases(random, seed, operations), own))
    if report.failures:
        folder = Path(save or mkdtemp(prefix="idcifs-oracle-"))
        report.failures = [_saved(_with_id(each, corpus), folder) for each in report.failures]
    return report


class Trial(NamedTuple):
    """One case put to a candidate. `failure` has something to tell only if the case failed."""

    outcome: str
    failure: Failure
    reply: Json
    judge: Judge


@dataclass
class Examiner:
    """Asks a candidate, which is any function from a request to a reply."""

    ask: Callable[[Json], Json]
    operations: Collection[str] = tuple(OPERATIONS)
    tolerance: float = PRECISIONS["float64"]
    strict: bool = False
    _report: Report = field(default_factory=Report)
    _alive: bool = True
    _failed: dict[str, Trial] = field(default_factory=dict)
    _passed: list[tuple[Json, Json]] = field(default_factory=list)

    def examine(self, cases: Iterable[Case]) -> Report:
        """Try every case. After a crash or a hang, the rest count as skipped."""
        for case in cases:
            wanted = self._alive and case.op in self.operations
            self._report.counts[case.op, self._try(case) if wanted else "skipped"] += 1
        self._report.failures = list(map(self._followed_up, self._failed.values()))
        return self._report

    def _try(self, case: Case) -> str:
        try:
            trial = self._trial(case)
        except Fault as fault:
            self._alive = False
            what = f"{fault}\nThe cases after this one were skipped."
            self._failed["fault"] = Trial("failed", Failure(case, fault=what), {}, Judge())
            return "failed"
        self._report.adopted += trial.judge.adopted
        self._report.unreported |= trial.judge.unreported
        if trial.outcome == "failed":
            self._failed.setdefault(case.op, trial)
        elif trial.outcome == "passed" and not case.id.startswith(("random/", "corpus/")):
            self._passed.append((case.request, trial.reply))
        return trial.outcome

    def _trial(self, case: Case) -> Trial:
        reply, judge = self.ask(case.request), Judge(self.tolerance, self.strict)
        if reply.get("skip"):
            return Trial("skipped", Failure(case), reply, judge)
        if error := reply.get("error"):
            what = f"replied with an error: {shown(error, 400)}"
            return Trial("failed", Failure(case, fault=what), reply, judge)
        found = divergence(judge, case.request, reply)
        outcome = "passed" if not found else "inconclusive" if judge.doubt else "failed"
        return Trial(outcome, Failure(case, found), reply, judge)

    def _followed_up(self, trial: Trial) -> Failure:
        if trial.failure.case.id.startswith("random/") and self._alive:
            trial = self._shrunk(trial)
        request = trial.failure.case.request
        if not trial.failure.divergence or len(json.dumps(request)) > SMALL:
            return trial.failure
        passed = [pair for pair in self._passed if pair[0]["op"] == request["op"]]
        matches = recognise(request, trial.reply, passed, self.tolerance)
        return replace(trial.failure, matches=tuple(matches))

    def _shrunk(self, trial: Trial) -> Trial:
        """The smallest case found that fails at the same place."""
        failing, case = [trial], trial.failure.case

        def fails(request: Json) -> bool:
            new = self._trial(Case(case.id, "A random case, shrunk.", request))
            if new.outcome == "failed" and new.failure.place == trial.failure.place:
                failing.append(new)
            return failing[-1] is new

        try:
            shrink(case.request, fails)
        except Fault:
            self._alive = False
        return failing[-1]


def _arguments(command: str | Sequence[AnyPath]) -> Sequence[AnyPath]:
    arguments = shlex.split(command) if isinstance(command, str) else command
    if not arguments:
        raise InputError("name the command that starts the candidate")
    return arguments


def _handshake(process: Process) -> list[str]:
    match process.ask({"op": "hello", "version": VERSION}):
        case {"version": version, "operations": list(operations)} if version == VERSION:
            if unknown := [name for name in operations if name not in list(OPERATIONS)]:
                raise Fault(f"named {shown(unknown)}; the operations are {', '.join(OPERATIONS)}")
            return operations
        case reply:
            raise Fault(
                f'replied {shown(reply)}, not {{"version": {VERSION}, "operations": [...]}}'
            )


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
