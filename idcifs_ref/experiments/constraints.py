"""The slides' two experiments: constraints against labels, and users who want different things."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from random import Random
from typing import NamedTuple

from idcifs_ref.api.clustering import prepared
from idcifs_ref.api.intervals import require_runs
from idcifs_ref.constraints.em import annealed_em, plain_em, unforced, without_lone_words
from idcifs_ref.constraints.simulation import criticised
from idcifs_ref.corpora.documents import Documents
from idcifs_ref.corpus import Corpus
from idcifs_ref.em_nb import Model, e_step, m_step
from idcifs_ref.errors import InputError, require_count
from idcifs_ref.experiments.constraints_report import (
    BAYES,
    MOST,
    TEN,
    Findings,
    Trial,
    weights_only,
)
from idcifs_ref.experiments.parallel import OnProgress, completed
from idcifs_ref.metrics import Labels, accuracy
from idcifs_ref.ties import argmax
from idcifs_ref.trace import Assignments, by_cluster

FEW_RUNS = 10
WHOLE = 300  # A corpus with more documents is sampled, anew for each run.
PER_CLASS = 25
MAX_CLASSES = 20
METHODS = {"plain EM": plain_em, "annealed EM": annealed_em}

Users = Mapping[str, Labels]  # each simulated user's name, and the labels that they have in mind


class Task(NamedTuple):
    """One user's part of one run."""

    corpus: Corpus
    users: Users
    user: str
    seed: int


def reproduce_constraints(
    documents: Documents,
    users: Users | None = None,
    runs: int = FEW_RUNS,
    sample_seed: int = 0,
    *,
    executor: Executor | None = None,
    on_progress: OnProgress | None = None,
) -> Findings:
    """Let each user criticise each method, `runs` times. By default the labels are the one user."""
    require_runs(runs)
    require_count("the sample seed", sample_seed, least=0)
    users = users or {"label": documents.labels or ()}
    for name, labels in users.items():
        _require_labels(name, labels, len(documents))
    tasks, random = [], Random(sample_seed)
    for _ in range(runs):
        positions, seed = _sample(next(iter(users.values())), random), random.getrandbits(32)
        drawn = {name: [labels[i] for i in positions] for name, labels in users.items()}
        part = documents.subset(positions) if len(documents) > WHOLE else documents
        corpus = without_lone_words(prepared(part, 2).corpus)
        tasks += [Task(corpus, drawn, name, seed) for name in users]
    done = dict(completed(trial, tasks, executor, on_progress))
    in_order = [done[i] for i in range(len(tasks))]
    trials = {name: in_order[n :: len(users)] for n, name in enumerate(users)}
    return Findings(len(tasks[0].corpus), runs, trials)


def _require_labels(name: str, labels: Labels, n: int) -> None:
    if len(labels) != n:
        raise InputError(
            "the simulated user needs a label for every document: "
            "a folder for each class, or a label column (--label-column)"
        )
    if not 2 <= (k := len(set(labels))) <= MAX_CLASSES:
        raise InputError(f"{name!r} must have from 2 to {MAX_CLASSES} classes, not {k:,}")


def _numbered(labels: Labels) -> tuple[list[int], int]:
    """The labels as numbers from 0, and how many there are."""
    classes = list(dict.fromkeys(labels))
    return list(map(classes.index, labels)), len(classes)


def _sample(labels: Labels, random: Random) -> Sequence[int]:
    everything = range(len(labels))
    if len(labels) <= WHOLE:
        return everything
    classes = by_cluster(everything, *_numbered(labels))
    return sorted(i for each in classes for i in random.sample(each, min(PER_CLASS, len(each))))


def trial(task: Task) -> Trial:
    """Every method's accuracy after each number of constraints, from one start."""
    corpus, labels = task.corpus, task.users[task.user]
    clusterings: dict[str, list[Assignments]] = {}
    for name, em in METHODS.items():
        steps = criticised(corpus, len(set(labels)), labels, MOST, task.seed, em)
        rounds = [current for current, _ in steps]
        rounds += rounds[-1:] * (MOST + 1 - len(rounds))  # The user had no more complaints.
        clusterings[weights_only(name)] = list(map(unforced, rounds))
        clusterings[name] = [each.assignments for each in rounds]
    clusterings[BAYES] = list(naive_bayes(corpus, labels, Random(task.seed)))
    steered = clusterings[weights_only("annealed EM")][TEN]
    return Trial(
        {name: [accuracy(each, labels) for each in found] for name, found in clusterings.items()},
        {name: accuracy(steered, theirs) for name, theirs in task.users.items()},
    )


def naive_bayes(corpus: Corpus, labels: Labels, random: Random) -> Iterator[Assignments]:
    """Every document's class by Eq. 2-4, after learning from 0, 1, 2, ... labelled documents."""
    truth, k = _numbered(labels)
    order = random.sample(range(len(corpus)), len(corpus))
    yield (0,) * len(corpus)
    for n in range(1, MOST + 1):
        known = [corpus.counts[i] for i in order[:n]]
        columns = ([float(truth[i] == j) for i in order[:n]] for j in range(k))
        model = Model([m_step(known, corpus.vocabulary, column) for column in columns])
        yield tuple(argmax(e_step(counts, model)) for counts in corpus.counts)
