"""The measurements of claims.md: differences between methods that start from the same seeds."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise, product
from statistics import fmean
from typing import NamedTuple

from idcifs_ref.api.intervals import Interval
from idcifs_ref.experiments.grid import Grid
from idcifs_ref.experiments.layout import markdown, named
from idcifs_ref.experiments.tables import Tables
from idcifs_ref.methods import ALGORITHMS, Method
from idcifs_ref.metrics import MEASURES
from walkthrough.results.measure.study import SWEEP_RUNS, TABLE_RUNS, Study, paired, shown

STEPS = (
    ("mean-tfidf", "basic"),
    ("iterative", "mean-tfidf"),
    ("interactive", "iterative"),
    ("interactive", "mean-tfidf"),
    ("ideal", "interactive"),
)


class Contrast(NamedTuple):
    """One method less another, in one measure."""

    name: str
    after: Method
    before: Method
    measure: str = "nmi"


def feature_sets(study: Study) -> str:
    """NMI from one feature set to the next."""
    tables = study.tables(study.samples(), TABLE_RUNS)
    rows = [["difference in NMI", "algorithm", *tables.grid.datasets]]
    for step, algorithm in product(STEPS, ALGORITHMS):
        differences = _steps(tables, step, algorithm, "nmi")
        rows.append([" − ".join(map(named, step)), named(algorithm), *map(shown, differences)])
    return markdown(rows, 2)


def all_measures(study: Study) -> str:
    """Of the eight pairs of an algorithm and a dataset, how many go up, stay unclear or go down."""
    tables = study.tables(study.samples(), TABLE_RUNS)
    rows = [["up / unclear / down", *map(named, MEASURES)]]
    for step in STEPS:
        rows.append([" − ".join(map(named, step))])
        for measure in MEASURES:
            signs = Counter(d.sign for a in ALGORITHMS for d in _steps(tables, step, a, measure))
            rows[-1].append(f"{signs[1]} / {signs[0]} / {signs[-1]}")
    return markdown(rows)


def difficulty(study: Study) -> str:
    """IDCIFS from one newsgroup dataset to the next."""
    tables = study.tables(study.samples(), TABLE_RUNS)
    datasets = tables.grid.datasets
    rows = [["difference in NMI", *map(named, ALGORITHMS)]]
    for pair in pairwise(name for name in datasets if name.startswith("news")):
        rows.append([" − ".join(pair)])
        for algorithm in ALGORITHMS:
            sides = (_runs(tables, name, algorithm, "interactive", "nmi") for name in pair)
            rows[-1].append(shown(paired(*sides)))
    return markdown(rows)


def size(study: Study) -> str:
    """Accuracy on the ideal set, from one size to another."""
    steps = ((100, 25), (200, 100), (400, 200), (600, 400), (2000, 400))
    contrasts = [
        Contrast(f"m = {m} − m = {n}", Method(a, "ideal", m), Method(a, "ideal", n), "accuracy")
        for (m, n), a in product(steps, ALGORITHMS)
    ]
    return _table(study, contrasts)


def best_size(study: Study) -> str:
    """The size with the best mean accuracy, and how far accuracy ranges from m = 200 up."""
    sizes = (25, 100, 200, 400, 600, 2000)
    grid = _grid(study, (Method(a, "ideal", m) for a, m in product(ALGORITHMS, sizes)))
    rows = [["best m (range of accuracy from m = 200 up)", *grid.datasets]]
    for algorithm in ALGORITHMS:
        rows.append([named(algorithm)])
        for samples in grid.datasets.values():
            methods = {m: Method(algorithm, "ideal", m) for m in sizes}
            means = {
                m: fmean(x for sample in samples for x in grid.values(sample, method, "accuracy"))
                for m, method in methods.items()
            }
            later = [mean for m, mean in means.items() if m >= 200]
            rows[-1].append(f"{max(means, key=means.__getitem__)} ({max(later) - min(later):.2f})")
    return markdown(rows)


def effort(study: Study) -> str:
    """IDCIFS from one f to another, at g = 5."""
    steps = (
        ("shown", 100, 20),
        ("shown", 300, 100),
        ("efficiency", 100, 20),
        ("efficiency", 300, 100),
        ("rounds", 100, 5),
        ("nmi", 100, 5),
        ("nmi", 300, 100),
    )
    contrasts = [
        Contrast(f"f = {f} − f = {less}", _idcifs(a, f), _idcifs(a, less), measure)
        for (measure, f, less), a in product(steps, ALGORITHMS)
    ]
    return _table(study, contrasts)


def weight(study: Study) -> str:
    """IDCIFS from one g to another."""
    steps = (
        ("nmi", 5, 10, 1),
        ("nmi", 20, 5, 1),
        ("nmi", 100, 5, 1),
        ("nmi", 300, 5, 1),
        ("nmi", 100, 10, 5),
        ("shown", 100, 5, 1),
    )
    contrasts = [
        Contrast(f"g = {g} − g = {less}, f = {f}", _idcifs(a, f, g), _idcifs(a, f, less), measure)
        for (measure, f, g, less), a in product(steps, ALGORITHMS)
    ]
    return _table(study, contrasts)


def algorithms(study: Study) -> str:
    """IDCIFS over K-Means less IDCIFS over EM-NB."""
    contrasts = [
        Contrast(f"f = {f}", _idcifs("kmeans", f), _idcifs("emnb", f)) for f in (5, 20, 100, 300)
    ]
    return _table(study, contrasts)


def _idcifs(algorithm: str, f: int, g: float = Method.g) -> Method:
    return Method(algorithm, "interactive", f=f, g=g)


def _runs(tables: Tables, dataset: str, *cell: str) -> list[list[float]]:
    return [tables.values(sample, *cell) for sample in tables.grid.datasets[dataset]]


def _steps(tables: Tables, step: tuple[str, str], algorithm: str, measure: str) -> list[Interval]:
    return [
        paired(*(_runs(tables, dataset, algorithm, features, measure) for features in step))
        for dataset in tables.grid.datasets
    ]


def _grid(study: Study, methods: Iterable[Method]) -> Grid:
    return study.grid(study.samples(), methods, SWEEP_RUNS)


def _table(study: Study, contrasts: list[Contrast]) -> str:
    grid = _grid(study, (method for each in contrasts for method in (each.after, each.before)))
    rows = [["difference in", "between", "algorithm", *grid.datasets]]
    for name, after, before, measure in contrasts:
        who = " − ".join(dict.fromkeys(named(each.algorithm) for each in (after, before)))
        rows.append([named(measure), name, who])
        for samples in grid.datasets.values():
            sides = ([grid.values(s, each, measure) for s in samples] for each in (after, before))
            rows[-1].append(shown(paired(*sides), {"shown": 0, "rounds": 1}.get(measure, 2)))
    return markdown(rows, 3)
