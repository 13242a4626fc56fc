"""The measurements of gaps.md: what else the authors may have done to their data."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import product
from random import Random
from statistics import fmean

from idcifs_ref.api.intervals import interval
from idcifs_ref.corpora.datasets import PER_CLASS, draw, newsgroups
from idcifs_ref.corpora.named import DATASETS
from idcifs_ref.corpus import Corpus
from idcifs_ref.experiments.layout import markdown, named
from idcifs_ref.experiments.samples import sample_of
from idcifs_ref.experiments.tables import Setting, Tables, paper_values
from idcifs_ref.experiments.trials import Sample
from idcifs_ref.methods import ALGORITHMS, FEATURE_SETS, Method
from idcifs_ref.tfidf import document_vectors
from idcifs_ref.trace import unweighted
from walkthrough.results.measure.study import SAMPLES, SWEEP_RUNS, TABLE_RUNS, Study, shown

RARE = 3  # a word is rare if it is in fewer documents than this
NEWS = [name for name in DATASETS if name.startswith("news")]
Messages = Mapping[str, str]
Edition = Callable[[str, Messages, Random], Messages]  # changes a group before a sample is drawn


def without_rare_words(sample: Sample, least: int = RARE) -> Sample:
    """The sample without the words that are in fewer than `least` documents."""
    df = sample.corpus.document_frequency
    counts = [{w: n for w, n in each.items() if df[w] >= least} for each in sample.corpus.counts]
    return replace(sample, corpus=Corpus(counts))


def rare_words(study: Study) -> str:
    """The basic cells as rare words are dropped."""
    samples, methods = study.samples(), [Method(each, "basic") for each in ALGORITHMS]
    grids = [
        study.grid([without_rare_words(each, least) for each in samples], methods, TABLE_RUNS)
        for least in (1, 2, RARE)
    ]
    rows = [["basic NMI", "algorithm", "every word", "df ≥ 2", f"df ≥ {RARE}", "the paper"]]
    for dataset, method in product(grids[0].datasets, methods):
        means = ([fmean(g.values(s, method, "nmi")) for s in g.datasets[dataset]] for g in grids)
        ours = ("{:.2f} ±{:.2f}".format(*interval(each)) for each in means)
        paper = paper_values()[str(method.algorithm), dataset, "nmi", "basic"]
        rows.append([dataset, named(method.algorithm), *ours, f"{paper:.2f}"])
    return markdown(rows, 2)


def rare_share(study: Study) -> str:
    """How much of the vocabulary, and of a document's vector, the rare words are."""
    shares: dict[str, list[tuple[float, float]]] = {}
    for sample in study.samples():
        df = sample.corpus.document_frequency
        vectors = document_vectors(sample.corpus, unweighted(df))
        length = fmean(sum(x * x for w, x in v.items() if df[w] < RARE) for v in vectors)
        shares.setdefault(sample.name, []).append((fmean(n < RARE for n in df.values()), length))
    rows = [
        [name, *(f"{fmean(column):.0%}" for column in zip(*pairs, strict=True))]
        for name, pairs in shares.items()
    ]
    return markdown([["rare words' share of", "the vocabulary", "‖x‖²"], *rows])


def sample_luck(study: Study) -> str:
    """Each sample's distance from the paper."""
    tables = study.tables(study.samples(), TABLE_RUNS)
    rows = [["sample seed", *map(str, range(SAMPLES)), "mean"]]
    for dataset, samples in tables.grid.datasets.items():
        gaps = [
            fmean(_gap(tables, each, features) for features in FEATURE_SETS) for each in samples
        ]
        rows.append([dataset, *(f"{gap:+z.2f}" for gap in gaps), shown(interval(gaps))])
    return markdown(rows)


def consecutive(group: str, messages: Messages, random: Random) -> Messages:
    """A stretch of messages as they were posted, in which many belong to the same threads."""
    first = random.randint(0, len(messages) - PER_CLASS)
    return {name: messages[name] for name in sorted(messages, key=int)[first:][:PER_CLASS]}


EDITIONS: dict[str, Edition] = {
    "as we draw it": lambda group, messages, random: messages,
    "no headers": lambda group, messages, random: {
        name: text.partition("\n\n")[2] for name, text in messages.items()
    },
    "a Newsgroups line": lambda group, messages, random: {
        name: f"Newsgroups: {group}\n{text}" for name, text in messages.items()
    },
    "consecutive messages": consecutive,
}


def editions(study: Study) -> str:
    """The distance from the paper with other headers, another way of drawing, or no rare word."""
    rows = [["NMI less the paper's", "sample", *map(named, FEATURE_SETS), "all five"]]
    for dataset in NEWS:
        drawn = {
            name: [_sample(study, dataset, edition, seed) for seed in range(SAMPLES)]
            for name, edition in EDITIONS.items()
        }
        drawn["no rare words"] = list(map(without_rare_words, drawn["as we draw it"]))
        for name, samples in drawn.items():
            tables = study.tables(samples, SWEEP_RUNS, Setting(f_values=(200,)))
            gaps = [[_gap(tables, each, features) for features in FEATURE_SETS] for each in samples]
            columns = (f"{fmean(column):+z.2f}" for column in zip(*gaps, strict=True))
            rows.append([dataset, name, *columns, shown(interval(list(map(fmean, gaps))))])
    return markdown(rows, 2)


def _sample(study: Study, dataset: str, edition: Edition, seed: int) -> Sample:
    groups, random = newsgroups(DATASETS[dataset]), Random(seed)
    edited = {group: edition(group, messages, random) for group, messages in groups.items()}
    return sample_of(dataset, draw(edited, PER_CLASS, seed, study.stop_words))


def _gap(tables: Tables, sample: Sample, features: str) -> float:
    """Our NMI less the paper's, as a mean over both algorithms."""
    return fmean(
        fmean(tables.values(sample, algorithm, features, "nmi"))
        - paper_values()[algorithm, sample.name, "nmi", features]
        for algorithm in ALGORITHMS
    )
