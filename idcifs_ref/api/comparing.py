"""`compare`: several methods on one labelled corpus, from the same seeds."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from operator import sub
from typing import Any

from idcifs_ref.api.clustering import cluster
from idcifs_ref.api.intervals import RUNS, Interval, interval, require_runs
from idcifs_ref.corpora.documents import Documents, classes_in
from idcifs_ref.errors import InputError, require_one_of
from idcifs_ref.metrics import MEASURES
from idcifs_ref.output.chart import Panel, Series, line_chart
from idcifs_ref.output.page import text
from idcifs_ref.output.svg import WIDTH, colour_of
from idcifs_ref.output.text import counted, table

# The options of `cluster`, or a function of (documents, k, seed) that gives a result or assignments
Contender = Mapping[str, Any] | Callable[[Documents, int, int], Any]


@dataclass(frozen=True, repr=False)
class Comparison:
    """Print it to read the table. The first method is the baseline."""

    measure: str
    scores: Mapping[str, Sequence[float]]  # of each method, from seeds 0, 1, 2, ...

    def mean(self, name: str) -> Interval:
        """A method's mean score, with its 95% interval."""
        return interval(self.scores[name])

    def difference(self, name: str, baseline: str | None = None) -> Interval:
        """A method's mean gain on the baseline, seed by seed, with its 95% interval."""
        theirs = self.scores[next(iter(self.scores)) if baseline is None else baseline]
        return interval(list(map(sub, self.scores[name], theirs)))

    def to_svg(self) -> str:
        """Each method's gain on the baseline, with its interval."""
        baseline, *others = self.scores
        means, margins = zip(*map(self.difference, others), strict=True)
        gains = [
            Series(f"{x + 1}. {name}", [(x, means[x])], colour_of(x), x, margins=[margins[x]])
            for x, name in enumerate(others)
        ]
        y_label, numbers = f"gain in {self.measure}", [str(x + 1) for x in range(len(others))]
        panel = Panel(f"Against {baseline}", "", y_label, gains, categories=numbers, y_span=[0])
        return line_chart("Mean gains, with 95% intervals", [panel], size=(WIDTH, 240))

    def _repr_html_(self) -> str:
        return f"<pre>{text(self)}</pre>{self.to_svg()}"

    def __repr__(self) -> str:
        baseline, rows = next(iter(self.scores)), [["method", f"mean {self.measure}", "gain"]]
        for name in self.scores:
            gain = "" if name == baseline else self.difference(name).as_difference()
            rows.append([name, "{:.3f} ±{:.3f}".format(*self.mean(name)), gain])
        seeds = counted(len(self.scores[baseline]), "seed")
        return f"{table(rows, left=3)}\n{seeds}, 95% intervals. ▲ or ▼: the interval leaves out 0."


def compare(
    documents: Documents,
    methods: Mapping[str, Contender],
    runs: int = RUNS,
    *,
    measure: str = "nmi",
    executor: Executor | None = None,
) -> Comparison:
    """Run each method from seeds 0 to `runs` − 1, with K the number of labels, and score it.

    A method is a dict of options for `cluster`. Or it is a function that is given the documents,
    K and a seed, and returns a `Result` or each document's cluster.
    """
    require_runs(runs, least=2)
    require_one_of("measure", measure, MEASURES)
    if getattr(documents, "labels", None) is None:
        raise InputError("the corpus has no labels to score by: use Documents(texts, labels=...)")
    k = classes_in(documents, "the corpus")
    if not isinstance(methods, Mapping) or len(methods) < 2:
        raise InputError("methods must be a dict of two or more, such as {'a': {}, 'b': {'m': 50}}")
    each = executor.map if executor else map
    scores = {
        name: list(each(partial(_score, documents, k, method, measure), range(runs)))
        for name, method in methods.items()
    }
    return Comparison(measure, scores)


def _score(documents: Documents, k: int, method: Contender, measure: str, seed: int) -> float:
    if callable(method):
        found = method(documents, k, seed)
    elif isinstance(method, Mapping) and not {"k", "seed"} & method.keys():
        found = cluster(documents, k, seed=seed, **method)
    else:
        raise InputError(
            f"a method is a function, or options other than k and seed; not {method!r}"
        )
    if found is None:
        raise InputError("a method returns a result or each document's cluster, and one gave None")
    assignments = found.assignments if hasattr(found, "assignments") else list(found)
    if len(assignments) != len(documents):
        raise InputError(f"a method clustered {len(assignments)} of {len(documents)} documents")
    return MEASURES[measure](assignments, documents.labels or ())
