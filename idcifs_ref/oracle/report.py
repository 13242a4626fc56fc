"""What a check found, as values, as text, as JSON and as JUnit XML."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from idcifs_ref.corpora.named import samples_folder
from idcifs_ref.oracle.cases import Case
from idcifs_ref.oracle.compare import Json, title
from idcifs_ref.oracle.judge import Divergence
from idcifs_ref.oracle.mistakes import Mistake
from idcifs_ref.oracle.operations import OPERATIONS
from idcifs_ref.output.files import Kind
from idcifs_ref.output.text import counted, one_line, printable, table

JUNIT = Kind("a JUnit report", '<testsuites><testsuite name="idcifs oracle"')
OUTCOMES = ("passed", "failed", "inconclusive", "skipped")
REST_SKIPPED = "\nThe cases after this one were skipped."
PAGE = samples_folder().parent / "walkthrough" / "side-by-side.html"  # The wheel holds it too.


class Result(NamedTuple):
    """How one case went. The seconds are the candidate's and the oracle's together."""

    case: str
    op: str
    outcome: str
    message: str
    seconds: float


@dataclass(frozen=True)
class Failure:
    """A case that did not pass: where it diverged, or what the candidate did instead."""

    case: Case
    divergence: Divergence | None = None
    fault: str = ""
    matches: tuple[Mistake, ...] = ()
    replay: Path | None = None

    @property
    def place(self) -> str | None:
        """The anchor of the innermost line or equation at which the case diverged."""
        return self.divergence.places[-1] if self.divergence else None

    def __str__(self) -> str:
        lines = [f"{one_line(self.case.id)}: {one_line(self.case.about)}"]
        if found := self.divergence:
            where = [f"{axis} {one_line(str(value), 80)}" for axis, value in found.where.items()]
            lines += [
                f"at         {' > '.join(map(title, found.places))}",
                f"in         {', '.join([found.subject, *where])}",
                f"reference  {found.expected}",
                f"candidate  {found.got}",
                f"see        {PAGE.resolve().as_uri()}#{self.place}",
            ]
            lines += (
                [f"to decide  report {', '.join(found.decided_by)}"] if found.decided_by else []
            )
        else:
            lines += f"The candidate {self.fault}"[:20_000].splitlines()
        lines += [f"replay     --replay {self.replay}"] if self.replay else []
        return printable("\n  ".join(lines + [mistake.verdict for mistake in self.matches]))

    def to_dict(self) -> Json:
        """The failure as JSON."""
        found = self.divergence
        return {
            "case": self.case.id,
            "op": self.case.op,
            **({"place": self.place, **vars(found)} if found else {"fault": self.fault}),
            "mistakes": [mistake.name for mistake in self.matches if not mistake.reading],
            "readings": [mistake.name for mistake in self.matches if mistake.reading],
            "replay": self.replay and str(self.replay),
        }


@dataclass(repr=False)
class Report:
    """The result of a check. It is true if it is a pass, so `assert report, str(report)` works."""

    results: list[Result] = field(default_factory=list)  # one for each case
    failures: list[Failure] = field(default_factory=list)  # the first of each operation
    inconclusive: list[Failure] = field(default_factory=list)  # all of them
    fault: str = ""  # what went wrong outside any case
    adopted: int = 0
    unreported: set[str] = field(default_factory=set)
    allow_inconclusive: bool = False

    @property
    def counts(self) -> Counter[tuple[str, str]]:
        """The cases by operation and outcome."""
        return Counter((each.op, each.outcome) for each in self.results)

    def total(self, outcome: str) -> int:
        """How many cases passed, failed, were inconclusive or were skipped."""
        return sum(each.outcome == outcome for each in self.results)

    def __bool__(self) -> bool:
        return self._verdict().startswith("PASS")

    def __str__(self) -> str:
        rows = [(op, *counts.values()) for op, counts in self._by_operation().items()]
        parts = [table([("operation", *OUTCOMES), *rows])] if rows else []
        found = map(str, self.failures + self.inconclusive)
        return "\n\n".join([*parts, *found, "\n".join([*self._notes(), self._verdict()])])

    def __repr__(self) -> str:
        """The gist, within the 240 characters that pytest prints of `assert report, report`."""
        if not (found := self.failures or self.inconclusive):
            return one_line(f"{self._verdict()}. {self._complaint()}", 230)
        details = "; ".join(str(found[0]).splitlines()[1:5])
        if fault := found[0].fault.removesuffix(REST_SKIPPED):
            first, *rest = fault.splitlines()  # A traceback has its cause at the end.
            details = " ... ".join([f"The candidate {first}", *rest[-1:]])
        return one_line(f"{self._verdict().partition(':')[0]} {found[0].case.id}: {details}", 230)

    def to_dict(self) -> Json:
        """The report as JSON."""
        return {
            "ok": bool(self),
            **{outcome: self.total(outcome) for outcome in OUTCOMES},
            "operations": self._by_operation(),
            "cases": [each._asdict() for each in self.results],
            "failures": [failure.to_dict() for failure in self.failures],
            "undecided": [failure.to_dict() for failure in self.inconclusive],
            "near_ties": self.adopted,
            "unreported": sorted(self.unreported),
            "notes": self._notes(),
        }

    def to_junit(self) -> str:
        """JUnit XML, with a test for each case, and one more for a complaint about the whole."""
        tags = {"failed": "failure", "skipped": "skipped"}
        tags["inconclusive"] = "skipped" if self.allow_inconclusive else "failure"
        fuller = {each.case.id: str(each) for each in self.failures + self.inconclusive}
        whole = [Result("whole-run", "protocol", "failed", self._complaint(), 0)]
        suite = Element("testsuite", name="idcifs oracle", errors="0")
        for case, op, outcome, message, seconds in self.results + whole * bool(self._complaint()):
            name, text = one_line(case), fuller.get(case, message)
            test = SubElement(suite, "testcase", classname=op, name=name, time=f"{seconds:.3f}")
            if outcome in tags:
                SubElement(test, tags[outcome], message=one_line(text, 400)).text = text
        for name, path in (("tests", "*"), ("failures", "*/failure"), ("skipped", "*/skipped")):
            suite.set(name, str(len(suite.findall(path))))
        return f"<testsuites>{tostring(suite, encoding='unicode')}</testsuites>\n"

    def _verdict(self) -> str:
        word = "INCONCLUSIVE" if self.inconclusive and not self.allow_inconclusive else "PASS"
        totals = ", ".join(f"{self.total(outcome):,} {outcome}" for outcome in OUTCOMES)
        return f"{'FAIL' if self.failures or self._complaint() else word}: {totals}"

    def _complaint(self) -> str:
        """What is wrong with the run as a whole."""
        if self.fault or self.failures or self.total("passed"):
            return printable(self.fault)
        return "No case passed, and a candidate that shows nothing does not pass."

    def _by_operation(self) -> dict[str, dict[str, int]]:
        counts = self.counts
        rows = {op: {outcome: counts[op, outcome] for outcome in OUTCOMES} for op in OPERATIONS}
        return {op: row for op, row in rows.items() if any(row.values())}

    def _notes(self) -> list[str]:
        notes = [self._complaint()] if self._complaint() else []
        if self.adopted:
            notes.append(f"Followed the candidate through {counted(self.adopted, 'near-tie')}.")
        if self.unreported:
            names = ", ".join(sorted(self.unreported))
            notes.append(f"Not reported, so a fault in them shows only later, if at all: {names}.")
        if self.inconclusive:
            notes.append(
                "Inconclusive: the result differs, but rounding in a part that was not reported "
                "could explain it. That is no pass without --allow-inconclusive."
            )
        return notes
