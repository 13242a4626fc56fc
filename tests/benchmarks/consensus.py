"""The figures of walkthrough/14-consensus.md, as mean NMI on each shape of corpus in shapes.py.

Usage: python tests/benchmarks/consensus.py [--samples N] [--first SEED] [--keep FILE] TABLE...

The tables are `rivals`, `feedback`, `confidence` and `parts`. They need the data in IDCIFS_DATA.
`rivals` also needs what rivals.py lists, and a file to keep embeddings in, named by EMBEDDINGS.
Scores that are in the file given to --keep are not measured again.
"""

import json
import sys
import warnings
from argparse import ArgumentParser
from collections import Counter, defaultdict
from itertools import product
from pathlib import Path
from random import Random
from statistics import fmean
from unittest.mock import patch

sys.path.insert(0, str(Path(__file__).parents[2]))

from shapes import FIRST_FRESH, SHAPES, sample

from idcifs_ref import cluster
from idcifs_ref.api.intervals import interval
from idcifs_ref.chi_square import chi_square, presence
from idcifs_ref.consensus import classes, committee
from idcifs_ref.consensus.clusterer import LeaveOneOut
from idcifs_ref.experiments.layout import markdown
from idcifs_ref.feedback import Reply, ideal_features
from idcifs_ref.methods import Method, rounds_of, run_to_end
from idcifs_ref.metrics import nmi


def five_words_each(documents, seed):
    """For each label, five of the twenty words that χ² finds most typical of it."""
    corpus, names, random = documents.corpus, sorted(set(documents.labels)), Random(seed)
    truth, n, topics = list(map(names.index, documents.labels)), len(corpus), {}
    rows = dict(zip(corpus.vocabulary, presence(corpus, truth, len(names)), strict=True))
    for j, name in enumerate(names):
        size = truth.count(j)
        scores = {
            word: chi_square((row[j], sum(row) - row[j]), (size, n - size))
            for word, row in rows.items()
            if row[j] * n > sum(row) * size
        }
        best = sorted(scores, key=scores.get, reverse=True)[:20]
        topics[name] = [documents.spelling[word] for word in random.sample(best, 5)]
    return topics


def placing_twenty(documents, named, topics):
    """The user places the five least confident documents and clusters again, four times."""
    placed, result = [], named
    for _ in range(4):
        others = (i for i in range(len(documents)) if i not in placed)
        placed += sorted(others, key=result.confidence.__getitem__)[:5]
        links = [("must", documents.ids[i], documents.labels[i]) for i in placed]
        result = cluster(documents, len(topics), consensus=True, topics=topics, constraints=links)
    return result.assignments


def answering(documents, first, answers, user):
    """Algorithm 5 from the consensus, as `cluster` runs it."""
    method = Method(LeaveOneOut(), "interactive", m=len(documents.corpus.vocabulary))
    rounds = rounds_of(method, documents.corpus, first, user=user, answers=answers)
    return run_to_end(rounds).final.assignments


def erring_user(documents, share, seed):
    """The paper's simulated user, but for this share of the words."""
    ideal = set(ideal_features(documents.corpus, documents.labels, Method.m))

    def user(word):
        wrong = Random(f"{word} {seed}").random() < share
        return Reply.ACCEPT if (word in ideal) != wrong else Reply.REJECT

    return user


def feedback(documents, k, seed):
    """The consensus with each kind of feedback, and how well its confidence tells."""
    result = cluster(documents, k, seed=seed, consensus=True)
    topics = five_words_each(documents, seed)
    named, first = cluster(documents, k, consensus=True, topics=topics), result.run.final
    yield "consensus", result.assignments
    yield "five words a topic", named.assignments
    yield "and 20 documents placed", placing_twenty(documents, named, topics)
    yield "the first ten words accepted", answering(documents, first, 10, lambda _: Reply.ACCEPT)
    for n in (10, 100):
        for name, share in ((f"{n} answers", 0), (f"{n} answers, one in ten wrong", 0.1)):
            yield name, answering(documents, first, n, erring_user(documents, share, seed))
    yield from sureness("consensus", result)


def sureness(name, result):
    """Whether confident documents more often have the commonest label of their cluster."""
    pairs = list(zip(result.assignments, result.documents.labels, strict=True))
    commonest = {j: label for (j, label), _ in reversed(Counter(pairs).most_common())}
    right = [commonest[j] == label for j, label in pairs]
    ordered = [right[i] for i in sorted(range(len(right)), key=result.confidence.__getitem__)]
    fifth = len(ordered) // 5
    yield f"{name}: mean confidence", fmean(result.confidence)
    yield f"{name}: right", fmean(right)
    yield f"{name}: right, of the least confident fifth", fmean(ordered[:fifth])
    yield f"{name}: right, of the most confident fifth", fmean(ordered[-fifth:])


def confidence(documents, k, seed):
    """The same for the paper's two algorithms."""
    for algorithm in ("kmeans", "emnb"):
        result = cluster(documents, k, seed=seed, algorithm=algorithm)
        yield algorithm, result.assignments
        yield from sureness(algorithm, result)


def rivals(documents, k, seed):
    """Other people's methods."""
    import rivals

    yield "LSA + K-Means", rivals.lsa(documents, k, seed)
    yield "sib-clustering", rivals.sib(documents, k, seed)
    yield "all-MiniLM-L6-v2 + K-Means", rivals.embeddings(documents, k, seed)


def parts(documents, k, seed):
    """The consensus with more and more taken away."""
    left_out = classes.Classes.log_likelihoods

    def left_in(self, i):
        own, self.memberships[i] = self.memberships[i], [0.0] * self.k
        found, self.memberships[i] = left_out(self, i), own
        return found

    def found():
        return cluster(documents, k, seed=seed, consensus=True).assignments

    with patch.object(committee, "SPARE", (0,)):
        yield "no spare clusters", found()
        with patch.object(committee, "RUNS", 1):
            yield "and one run", found()
            with patch.object(classes.Classes, "log_likelihoods", left_in):
                yield "and no document left out", found()


def measured(table, task, seed):
    """Each row's score on one sample."""
    documents = sample(task, seed)
    rows = table(documents, len(set(documents.labels)), seed)
    return {name: x if isinstance(x, float) else nmi(x, documents.labels) for name, x in rows}


def main():
    tables = {each.__name__: each for each in (rivals, feedback, confidence, parts)}
    parser = ArgumentParser()
    parser.add_argument("tables", nargs="+", choices=tables)
    parser.add_argument("--samples", type=int, default=3)
    parser.add_argument("--first", type=int, default=FIRST_FRESH)
    parser.add_argument("--keep", type=Path)
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    kept = json.loads(options.keep.read_text()) if options.keep and options.keep.exists() else {}
    tasks = [(shape, task) for shape in SHAPES for task in SHAPES[shape]]
    scores = defaultdict(lambda: defaultdict(lambda: defaultdict(list)))  # by row, seed and shape
    for seed in range(options.first, options.first + options.samples):
        for (shape, task), table in product(tasks, options.tables):
            if (key := f"{table}/{task}/{seed}") not in kept:
                kept[key] = measured(tables[table], task, seed)
                if options.keep:
                    options.keep.write_text(json.dumps(kept))
            for row, score in kept[key].items():
                scores[row][seed][shape].append(score)
    rows = [["", *SHAPES, "mean"]]
    for row, seeds in scores.items():
        means = [list(map(fmean, shapes.values())) for shapes in seeds.values()]
        cells = [f"{fmean(column):.3f}" for column in zip(*means, strict=True)]
        rows.append([row, *cells, "{:.3f} ± {:.3f}".format(*interval(list(map(fmean, means))))])
    print(markdown(rows))


if __name__ == "__main__":
    main()
