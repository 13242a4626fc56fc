"""Put cases to a candidate, and follow up the first failure of each operation."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from random import Random
from time import perf_counter
from typing import NamedTuple

from idcifs_ref.oracle.cases import SMALL, Case, Recipe
from idcifs_ref.oracle.compare import Json
from idcifs_ref.oracle.judge import PRECISIONS, Judge
from idcifs_ref.oracle.mistakes import recognise
from idcifs_ref.oracle.operations import OPERATIONS, divergence
from idcifs_ref.oracle.replies import Fault
from idcifs_ref.oracle.report import REST_SKIPPED, Failure, Report, Result
from idcifs_ref.oracle.shrink import shrink

MAX_RETRIES = 100  # of a case, with its unreported near-ties broken in other ways
RETRY_BUDGET = 60_000  # assignments of documents, over all the retries of a case


class Trial(NamedTuple):
    """One case put to a candidate. `failure` has something to tell unless the case passed."""

    outcome: str
    failure: Failure
    reply: Json


@dataclass
class Examiner:
    """Asks a candidate, which is any function from a request to a reply."""

    ask: Callable[[Json], Json]
    operations: Collection[str] = tuple(OPERATIONS)
    tolerance: float = PRECISIONS["float64"]
    strict: bool = False
    required: Collection[str] = ()  # operations for which a skip fails
    error_per_term: float = 0.0  # of a sum; the tolerance grows to allow for a case's longest
    progress: Callable[[str], object] = lambda message: None
    can_shrink: bool = True  # a file of replies has none for a smaller case
    alive: bool = True
    _report: Report = field(default_factory=Report)
    _failed: dict[str, Trial] = field(default_factory=dict)
    _passed: list[tuple[Json, Json]] = field(default_factory=list)
    _now: str = ""  # for the progress line

    def examine(self, cases: Iterable[Case | Recipe]) -> Report:
        """Try every case. After a crash or a hang, the rest count as skipped."""
        report, cases = self._report, list(cases)
        for number, case in enumerate(cases, 1):
            self._now, began = f"Case {number:,} of {len(cases):,}: {case.id}", perf_counter()
            outcome, message = self._outcome(case)
            report.results.append(
                Result(case.id, case.op, outcome, message, perf_counter() - began)
            )
        firsts = [self._failed[key] for key in (*OPERATIONS, "fault") if key in self._failed]
        report.failures = list(map(self._followed_up, firsts))
        return report

    def _outcome(self, case: Case | Recipe) -> tuple[str, str]:
        if not self.alive:
            return "skipped", "The candidate could not be asked any more."
        if case.op not in self.operations and case.op not in self.required:
            return "skipped", "The candidate lacks the operation."
        self.progress(self._now)
        made = case.made()
        try:
            trial = self.trial(made)
        except Fault as fault:
            self.alive = False
            trial = Trial("failed", Failure(made, fault=f"{fault}{REST_SKIPPED}"), {})
        if trial.outcome == "failed":
            self._failed.setdefault(case.op if self.alive else "fault", trial)
        elif trial.outcome == "inconclusive":
            self._report.inconclusive.append(trial.failure)
        elif trial.outcome == "passed" and case.id.startswith(f"{case.op}/"):  # it is a vector
            self._passed.append((made.request, trial.reply))
        return trial.outcome, "" if trial.outcome == "passed" else str(trial.failure)

    def trial(self, case: Case) -> Trial:
        """Ask, and judge the reply."""
        reply = self.ask(case.request) if case.op in self.operations else {"skip": "it lacks it"}
        if (reason := reply.get("skip")) and case.op in self.required:
            return Trial(
                "failed", Failure(case, fault=f"skipped a required operation: {reason}"), {}
            )
        if reason:
            return Trial("skipped", Failure(case, fault=f"declined: {reason}"), {})
        if error := reply.get("error"):
            return Trial("failed", Failure(case, fault=f"replied with an error: {error}"), {})
        tolerance = max(self.tolerance, self.error_per_term * _longest_sum(case.request))
        judge = Judge(tolerance, self.strict, on_turn=self._show_turn)
        found = divergence(judge, case.request, reply)
        self._report.adopted += judge.adopted
        self._report.unreported |= judge.unreported
        if not found or (judge.guessed and _other_ties_explain(case, reply, judge)):
            return Trial("passed", Failure(case), reply)
        return Trial("inconclusive" if found.decided_by else "failed", Failure(case, found), reply)

    def _show_turn(self, where: Mapping[str, int | str]) -> None:
        self.progress(", ".join([self._now, *(f"{unit} {n}" for unit, n in where.items())]))

    def _followed_up(self, trial: Trial) -> Failure:
        case = trial.failure.case
        if (
            case.id.startswith("random/")
            and trial.failure.divergence
            and self.alive
            and self.can_shrink
        ):
            trial = self._shrunk(trial)
        if not trial.failure.divergence or case.id.startswith("boundary/") or case.size > SMALL:
            return trial.failure
        passed = [pair for pair in self._passed if pair[0]["op"] == case.op]
        matches = recognise(trial.failure.case.request, trial.reply, passed, self.tolerance)
        return replace(trial.failure, matches=tuple(matches))

    def _shrunk(self, trial: Trial) -> Trial:
        """The smallest case found that fails at the same place."""
        failing, case = [trial], trial.failure.case

        def fails(request: Json) -> bool:
            new = self.trial(Case(case.id, "A random case, shrunk.", request))
            if new.outcome == "failed" and new.failure.place == trial.failure.place:
                failing.append(new)
            return failing[-1] is new

        try:
            shrink(case.request, fails)
        except Fault as fault:
            self.alive = False
            self._report.fault = f"While a failed case was being shrunk, the candidate {fault}"
        return failing[-1]


def _longest_sum(request: Json) -> int:
    """About how many terms it has: one for each document, or for each word of one."""
    rows = request.get("documents") or request.get("vectors") or []
    return max(map(len, [rows, *rows, request.get("features", ()), request.get("clusters", ())]))


def _other_ties_explain(case: Case, reply: Json, first: Judge) -> bool:
    """Whether the reply is right for some other way of breaking the near-ties that it hides."""
    retries = min(MAX_RETRIES, RETRY_BUDGET // (first.assigned + case.size // 50))
    judges = (Judge(first.tolerance, first.strict, rounding=Random(n)) for n in range(retries))
    return any(not divergence(judge, case.request, reply) for judge in judges)
