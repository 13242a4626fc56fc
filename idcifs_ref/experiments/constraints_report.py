"""What the experiments on constraints found: as text, as JSON and as a chart."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import isfinite
from statistics import fmean, stdev
from typing import NamedTuple

from idcifs_ref.api.intervals import interval
from idcifs_ref.output.chart import Panel, Series, line_chart
from idcifs_ref.output.page import COLOURS
from idcifs_ref.output.text import counted, one_line, table

MOST = 20  # constraints, or labels
TEN = 10  # the number after which the slides give their result
SHOWN = (0, 1, 2, 5, 10, 15, 20)
BAYES = "naive Bayes, as many labels"
LEGEND = """\
Means over the runs. "Weights only" is EM's own answer, as in the slides. The
other rows then move the documents that still break a constraint."""
KEY = (
    "Cannot-link: a simulated user says that two documents belong apart.",
    "Plain EM: clustering by expectation-maximisation, as in the slides. Annealed: kept unsure "
    "at first. Weights only: before any document is moved to obey a link.",
    "Naive Bayes: a classifier, trained on labelled documents instead.",
)


def weights_only(method: str) -> str:
    """The name of a method's result before the constraints are enforced."""
    return f"{method}, weights only"


class Trial(NamedTuple):
    """One user in one run."""

    accuracy: Mapping[str, Sequence[float]]  # for each method, after 0, 1, 2, ... constraints
    steered: Mapping[str, float]  # annealed EM's weights after ten, judged by each user's labels


class Spread(NamedTuple):
    """A mean over the runs. With one run there is no more to say."""

    mean: float
    stdev: float | None
    margin: float | None  # of the mean's 95% interval


def spread(values: Sequence[float]) -> Spread:
    """The mean, and how far to trust it."""
    mean, margin = interval(values)
    return Spread(mean, stdev(values), margin) if isfinite(margin) else Spread(mean, None, None)


@dataclass(frozen=True, repr=False)
class Findings:
    """Print it to read the tables."""

    documents: int  # in each run
    runs: int
    trials: Mapping[str, Sequence[Trial]]  # for each user

    def curves(self, user: str) -> dict[str, list[float]]:
        """Each method's mean accuracy after 0, 1, 2, ... constraints."""
        trials = self.trials[user]
        return {
            method: list(map(fmean, zip(*(each.accuracy[method] for each in trials), strict=True)))
            for method in trials[0].accuracy
        }

    def gains(self, user: str) -> dict[str, Spread]:
        """What ten constraints add to each kind of EM, from the same start on the same sample."""
        trials = [each.accuracy for each in self.trials[user]]
        return {
            method: spread([each[method][TEN] - each[method][0] for each in trials])
            for method in trials[0]
            if method != BAYES
        }

    def steering(self, user: str) -> dict[str, float]:
        """The mean accuracy, by every user's labels, of the clusters that this user steered."""
        trials = self.trials[user]
        return {judge: fmean(each.steered[judge] for each in trials) for judge in self.trials}

    def to_dict(self) -> dict[str, object]:
        """What `idcifs reproduce constraints --json` prints."""
        users = [
            {
                "user": user,
                "accuracy": self.curves(user),
                "gain_from_ten": {name: gain._asdict() for name, gain in self.gains(user).items()},
                "steered": self.steering(user),
            }
            for user in self.trials
        ]
        counts = list(range(MOST + 1))
        return {
            "documents": self.documents,
            "runs": self.runs,
            "constraints": counts,
            "users": users,
        }

    def to_svg(self) -> str:
        """Accuracy against the number of constraints, with a panel for each user."""
        curves = {user: self.curves(user) for user in self.trials}
        return accuracy_chart(curves, self.runs, self.documents)

    def __repr__(self) -> str:
        parts = [f"{counted(self.runs, 'run')} on {counted(self.documents, 'document')}\n{LEGEND}"]
        for user in self.trials:
            parts += [f"The user who sorts by {one_line(repr(user))}", *self._tables(user)]
        if len(self.trials) > 1:
            rows = [[user, *_cells(self.steering(user).values())] for user in self.trials]
            parts.append("Annealed EM, weights only, after ten constraints")
            parts.append(table([["steered by \\ accuracy by", *self.trials], *rows]))
        return "\n\n".join(parts)

    def _tables(self, user: str) -> list[str]:
        curves = [
            [name, *_cells(each[n] for n in SHOWN)] for name, each in self.curves(user).items()
        ]
        gains = [[name, *_cells(gain)] for name, gain in self.gains(user).items()]
        return [
            table([["accuracy after constraints", *SHOWN], *curves]),
            table([["gain from ten constraints", "mean", "stdev", "95% margin"], *gains]),
        ]


def accuracy_chart(
    curves: Mapping[str, Mapping[str, Sequence[float]]], runs: int, documents: int
) -> str:
    """A panel for each user's curves. The two results of one kind of EM share a colour."""
    panels = []
    for user, methods in curves.items():
        series = [
            Series(name, list(enumerate(curve)), COLOURS[n // 2], n // 2, name.endswith("only"))
            for n, (name, curve) in enumerate(methods.items())
        ]
        name = f"The user who sorts by {user!r}"
        panels.append(Panel(name, "cannot-links, or labels", "accuracy", series, y_span=(0, 1)))
    title = f"Accuracy as feedback grows: {counted(runs, 'run')} on {documents:,} documents"
    return line_chart(title, panels, len(panels), (420, 280), KEY)


def _cells(values: Iterable[float | None]) -> list[str]:
    return ["-" if value is None else f"{value:z.2f}" for value in values]
