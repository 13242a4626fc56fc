"""The measurements of readings.md. Each other reading is put together from the public steps."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import permutations, product
from random import Random
from statistics import fmean

from idcifs_ref.api.intervals import RUNS
from idcifs_ref.corpus import Corpus
from idcifs_ref.dcifs import initial_clustering
from idcifs_ref.em_nb import certain, em_nb, resume_em_nb, weighted_counts
from idcifs_ref.experiments.layout import markdown, named
from idcifs_ref.experiments.parallel import completed
from idcifs_ref.experiments.trials import Outcome, Sample
from idcifs_ref.feedback import Reply, simulated_user
from idcifs_ref.idcifs import idcifs
from idcifs_ref.kmeans import Seed, choose_start, resume_kmeans
from idcifs_ref.methods import ALGORITHMS, Method, rounds_of, run_to_end
from idcifs_ref.metrics import accuracy, jaccard, nmi
from idcifs_ref.tfidf import document_vectors, rank_by_mean_tfidf
from idcifs_ref.trace import Clusterer, EMStep, Features, Round, finish, unweighted
from walkthrough.results.measure.study import SWEEP_RUNS, Study, paired, shown
from walkthrough.results.measure.tables import smart_tables

Reading = Callable[[Sample, Method, Round, int], Iterator[Round]]  # is given round 0 and the seed


def dont_know(sample: Sample, method: Method, first: Round, seed: int) -> Iterator[Round]:
    """The simulated user never rejects."""
    user = simulated_user(sample.ideal_ranking[: method.m], Reply.DONT_KNOW)
    return rounds_of(method, sample.corpus, first, user=user)


def random_partition(sample: Sample, method: Method, first: Round, seed: int) -> Iterator[Round]:
    """The first centroids are the means of random clusters."""
    drawn = tuple(Random(seed).choices(range(first.k), k=len(sample.corpus)))
    basic = method.features == "basic"
    features = unweighted(sample.corpus.vocabulary) if basic else first.features
    steps = resume_kmeans(sample.corpus, features, replace(first, assignments=drawn))
    return rounds_of(method, sample.corpus, finish(steps, 0, first.k, features))


def weighted_e_step(corpus: Corpus, features: Features, previous: Round) -> Iterator[EMStep]:
    """g multiplies the counts in Eq. 4 too."""
    counts = weighted_counts(corpus.counts, features)
    initial = previous.posteriors or certain(previous.assignments, previous.k)
    return em_nb(counts, counts, features, initial)


def hard_restart(corpus: Corpus, features: Features, previous: Round) -> Iterator[EMStep]:
    """Each round starts from the last one's clusters, not from its posteriors."""
    return resume_em_nb(corpus, features, replace(previous, posteriors=None))


def over(clusterer: Clusterer) -> Reading:
    """IDCIFS over another underlying algorithm."""

    def reading(sample: Sample, method: Method, first: Round, seed: int) -> Iterator[Round]:
        user = simulated_user(sample.ideal_ranking[: method.m])
        return idcifs(sample.corpus, clusterer, first, user, method.m, method.f, method.g)

    return reading


OTHER_READINGS: list[tuple[str, Method, Reading]] = [
    ("a random partition as the start", Method("kmeans", "basic"), random_partition),
    ("a random partition as the start", Method("kmeans", "iterative"), random_partition),
    ("don't know instead of reject", Method("kmeans", "interactive", f=200), dont_know),
    ("don't know instead of reject", Method("emnb", "interactive", f=200), dont_know),
    ("g in the E step too", Method("emnb", "interactive", f=200), over(weighted_e_step)),
    ("0/1 posteriors between rounds", Method("emnb", "interactive", f=200), over(hard_restart)),
]


def run_other_readings(sample: Sample, runs: int = SWEEP_RUNS) -> list[list[float]]:
    """For each other reading, the NMI of each run."""
    firsts = [initial_clustering(sample.corpus, Seed(sample.k, s), Method.m) for s in range(runs)]
    return [
        [
            nmi(run_to_end(reading(sample, method, first, seed)).final.assignments, sample.labels)
            for seed, first in enumerate(firsts)
        ]
        for _, method, reading in OTHER_READINGS
    ]


def other_readings(study: Study) -> str:
    """NMI under another reading, less NMI under ours."""
    samples = study.samples()
    grid = study.grid(samples, (method for _, method, _ in OTHER_READINGS), SWEEP_RUNS)
    other = {samples[i]: each for i, each in completed(run_other_readings, samples, study.executor)}
    rows = [["other reading less ours, NMI", "method", *grid.datasets]]
    for i, (name, method, _) in enumerate(OTHER_READINGS):
        differences = (
            paired((other[s][i] for s in group), (grid.values(s, method, "nmi") for s in group))
            for group in grid.datasets.values()
        )
        who = f"{named(method.algorithm)}, {named(method.features)}"
        rows.append([name, who, *map(shown, differences)])
    return markdown(rows, 2)


def one_to_one(clusters: Sequence[int], labels: Sequence[Hashable]) -> float:
    """Accuracy if no two clusters may take the same class."""
    n = Counter(zip(clusters, labels, strict=True))
    orders = permutations(dict.fromkeys(labels))
    return max(sum(n[pair] for pair in enumerate(order)) for order in orders) / len(labels)


def other_measures(study: Study) -> str:
    """How far the tables are from the paper's under each reading of accuracy and of Jaccard."""
    tables = smart_tables(study)

    def distance(name: str, measure: Callable[[Sequence[int], Sequence[str]], float]) -> str:
        gaps = []
        for cell in tables.cells:
            if cell.measure == name and cell.paper is not None and cell.features != "ideal":
                methods = tables.setting.methods(cell.algorithm, cell.features)
                runs = product(tables.grid.datasets[cell.dataset], methods, range(RUNS))
                outcomes = ((s, tables.grid.outcomes[s][seed, each]) for s, each, seed in runs)
                gaps.append(
                    fmean(measure(o.assignments, s.labels) for s, o in outcomes) - cell.paper
                )
        return f"{fmean(map(abs, gaps)):.3f}"

    cells = [
        cell for cell in tables.cells if cell.measure == "jaccard" and cell.features != "ideal"
    ]
    ours = fmean(abs(cell.mean - cell.paper) for cell in cells if cell.paper is not None)
    return markdown(
        [
            ["reading", "mean absolute difference from the paper"],
            ["accuracy as purity (ours)", distance("accuracy", accuracy)],
            ["accuracy with one cluster to a class", distance("accuracy", one_to_one)],
            ["Jaccard against the ideal-set run (ours)", f"{ours:.3f}"],
            ["Jaccard against the labels", distance("jaccard", jaccard)],
        ]
    )


def endings(study: Study) -> str:
    """How the runs of the tables ended."""
    tables = smart_tables(study)
    rows = [["method", "runs", "converged", "cycle", "cap", "mean rounds", "most rounds"]]
    for algorithm, features in product(ALGORITHMS, ("iterative", "interactive")):
        methods = tables.setting.methods(algorithm, features)
        runs = product(tables.grid.outcomes.values(), methods, range(RUNS))
        outcomes: list[Outcome] = [known[seed, method] for known, method, seed in runs]
        ended, rounds = Counter(o.stopped for o in outcomes), [o.rounds for o in outcomes]
        counts = (len(outcomes), ended["converged"], ended["cycle"], ended["cap"])
        method = str(Method(algorithm, features))
        rows.append([method, *map(str, counts), f"{fmean(rounds):.1f}", str(max(rounds))])
    return markdown(rows)


def ties(study: Study) -> str:
    """The documents that share no feature with any start document."""
    shares: dict[str, list[float]] = {}
    for sample in smart_tables(study).grid.outcomes:
        features = unweighted(rank_by_mean_tfidf(sample.corpus)[: Method.m])
        vectors = document_vectors(sample.corpus, features)
        for seed in range(RUNS):
            words = {w for i in choose_start(vectors, Seed(sample.k, seed)) for w in vectors[i]}
            shares.setdefault(sample.name, []).append(fmean(map(words.isdisjoint, vectors)))
    means = (f"{fmean(each):.1%}" for each in shares.values())
    return markdown([["", *shares], ["tied in the first iteration", *means]])
