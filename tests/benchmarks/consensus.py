"""The figures of walkthrough/14-consensus.md. Needs scikit-learn, and the data in IDCIFS_DATA.

Usage: python tests/benchmarks/consensus.py datasets|triples|bbc|parts [SAMPLES]
"""

import os
import sys
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import fmean
from unittest.mock import patch

sys.path.insert(0, str(Path(__file__).parents[2]))

from idcifs_ref import cluster, read_corpus
from idcifs_ref.api import other_methods as beyond
from idcifs_ref.api.intervals import interval
from idcifs_ref.chi_square import rank_by_chi_square
from idcifs_ref.consensus import committee as consensus
from idcifs_ref.consensus import em as consensus_em
from idcifs_ref.consensus import questions as consensus_questions
from idcifs_ref.constraints.em import without_lone_words
from idcifs_ref.corpora.datasets import draw, newsgroups, read_dataset
from idcifs_ref.corpora.named import DATASETS
from idcifs_ref.experiments.layout import markdown
from idcifs_ref.meta.pairing import merge
from idcifs_ref.metrics import accuracy, nmi
from idcifs_ref.sparse import reweighted

FIRST_SEED = 3000  # No sample from here on played a part in choosing the method.
GROUPS = """alt.atheism comp.graphics comp.os.ms-windows.misc comp.sys.ibm.pc.hardware
comp.sys.mac.hardware comp.windows.x misc.forsale rec.autos rec.motorcycles rec.sport.baseball
rec.sport.hockey sci.crypt sci.electronics sci.med sci.space soc.religion.christian
talk.politics.guns talk.politics.mideast talk.politics.misc talk.religion.misc""".split()  # noqa: SIM905


def lsa(documents, k, seed):
    """scikit-learn's usual recipe, on our term counts."""
    from sklearn.cluster import KMeans
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import Normalizer

    texts = [" ".join(f"{w} " * n for w, n in each.items()) for each in documents.corpus.counts]
    recipe = make_pipeline(
        TfidfVectorizer(max_df=0.5, min_df=5),
        TruncatedSVD(100, random_state=seed),
        Normalizer(),
        KMeans(k, n_init=10, random_state=seed),
    )
    return recipe.fit_predict(texts).tolist()


def compared(documents, seed, **feedback):
    """The two baselines, and the consensus before and after the feedback."""
    k = len(set(documents.labels))
    rounds = cluster(documents, k, seed=seed, consensus=True, **feedback).run.rounds
    yield "DCIFS", cluster(documents, k, seed=seed).assignments
    yield "LSA + K-Means", lsa(documents, k, seed)
    yield "consensus", rounds[0].assignments
    for name, n in feedback.items():
        yield f"consensus, {n} {name}", rounds[-1].assignments


def parts(documents, seed):
    """The consensus with one part taken out at a time."""
    judge = consensus_em.ClassCounts.log_likelihood

    def self_judged(self, x, size, _):
        return judge(self, x, size, 0.0)

    def best_words(corpus, found):
        return rank_by_chi_square(corpus, found.round.assignments, found.round.k)

    changes = {
        "a document is evidence for itself": (
            consensus_em.ClassCounts,
            {"log_likelihood": self_judged},
        ),
        "counts are not scaled to length 1": (consensus_em, {"unit_vector": reweighted}),
        "a document counts as 100 words": (consensus_em, {"WORDS": 100}),
        "lone words stay": (beyond, {"without_lone_words": lambda corpus: corpus}),
        "one run": (consensus, {"RUNS": 1}),
        "answers: on the best words by χ²": (consensus_questions, {"disputed_words": best_words}),
        "answers: they don't rank the runs": (consensus.Committee, {"objections": lambda *_: 0}),
        "answers: the weight is g": (consensus, {"sqrt": float}),
    }
    runs = consensus.Committee(without_lone_words(documents.corpus), 3, seed).decide().runs
    for n in (3, 10):
        yield f"the best {n} runs are merged", merge([run.assignments for run in runs[:n]], 3)
    for name, (owner, replacements) in changes.items():
        answers = 100 if name.startswith("answers") else 0
        with patch.multiple(owner, **replacements):
            yield (
                name,
                cluster(documents, 3, seed=seed, consensus=True, answers=answers).assignments,
            )


def samples(kind, seeds):
    """For each seed, the documents of each column of the table."""
    if kind == "bbc":
        bbc = read_corpus(Path(os.environ["IDCIFS_DATA"]) / "bbc.tar.gz", encoding="latin-1")
        topics = defaultdict(dict)
        for name, text, label in zip(bbc.ids, bbc.texts, bbc.labels, strict=True):
            topics[label][name] = text
        return [{"BBC": draw(topics, 25, seed)} for seed in seeds]
    if kind == "triples":
        news = newsgroups(GROUPS)
        triples = {seed: Random(seed).sample(GROUPS, 3) for seed in seeds}
        return [{kind: draw({g: news[g] for g in triples[seed]}, 100, seed)} for seed in seeds]
    return [{name: read_dataset(name, seed) for name in DATASETS} for seed in seeds]


def main(kind, count="10"):
    seeds = range(FIRST_SEED, FIRST_SEED + int(count))
    measure = accuracy if kind == "bbc" else nmi
    feedback = {"datasets": {"answers": 100}, "bbc": {"pairs": 10}}.get(kind, {})
    scores = defaultdict(lambda: defaultdict(list))
    for seed, columns in zip(seeds, samples(kind, seeds), strict=True):
        for column, each in columns.items():
            found = parts(each, seed) if kind == "parts" else compared(each, seed, **feedback)
            for method, assignments in found:
                scores[method][column].append(measure(assignments, each.labels))
    rows = [[measure.__name__, *columns, "mean"]]
    for method, row in scores.items():
        overall = interval(list(map(fmean, zip(*row.values(), strict=True))))
        cells = [f"{fmean(values):.3f}" for values in row.values()]
        rows.append([method, *cells, "{:.3f} ± {:.3f}".format(*overall)])
    print(markdown(rows))


if __name__ == "__main__":
    main(*sys.argv[1:])
