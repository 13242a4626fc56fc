"""The personal experiment: a student's own sample and question, and figures to find for them."""

from collections.abc import Sequence
from operator import sub
from random import Random
from statistics import mean, stdev

from idcifs_ref.classroom.answer_file import numbers_in
from idcifs_ref.classroom.experiment import efficiency, runs_on
from idcifs_ref.classroom.verdicts import Verdict
from idcifs_ref.corpora.read import read_corpus
from idcifs_ref.corpus import Corpus
from idcifs_ref.dcifs import initial_clustering
from idcifs_ref.kmeans import Seed
from idcifs_ref.metrics import nmi
from idcifs_ref.oracle.compare import Json, difference
from idcifs_ref.tokenizer import term_counts

TOLERANCE = 0.001
CLASSES, PER_CLASS, STARTS = 3, 20, 5  # The first two are the most that a sample has.
Labelled = Sequence[tuple[str, str]]  # texts, each with its label


def corpus_or_default(documents: Labelled) -> Labelled:
    """The teacher's documents, or else the vehicles."""
    if documents:
        return documents
    vehicles = read_corpus("vehicles")
    return list(zip(vehicles.texts, vehicles.labels or (), strict=True))


class OwnExperiment:
    """Two settings of IDCIFS, to be compared on a sample from the same first clusterings."""

    def __init__(self, random: Random, settings: Json, documents: Labelled) -> None:
        documents, lines = corpus_or_default(documents), []
        labels = sorted({label for _, label in documents})
        k = min(CLASSES, len(labels))
        for wanted in random.sample(labels, k):
            members = [i for i, (_, label) in enumerate(documents) if label == wanted]
            lines += random.sample(members, min(PER_CLASS, (2 * len(members) + 2) // 3))
        self.sample = [documents[i] for i in sorted(lines)]
        corpus = Corpus([term_counts(text) for text, _ in self.sample])
        shared = {name: random.choice(values) for name, values in settings["shared"].items()}
        question = random.choice(settings["questions"])
        self.settings = [shared | question[side] for side in ("first", "second")]
        # The first clusterings are given: on real text, ties in the first K-Means are common.
        seeds = [Seed(k, random.randrange(10**6)) for _ in range(STARTS)]
        firsts = (initial_clustering(corpus, seed, shared["m"]) for seed in seeds)
        self.starts = ["".join(map(str, first.assignments)) for first in firsts]
        first, second = (", ".join(f"{k}={v!r}" for k, v in x.items()) for x in self.settings)
        self.fields = {
            "lines": sorted(lines),
            "starts": self.starts,
            "first": first,
            "second": second,
            "question": question["text"],
        }

    def mark(self, answers: Json) -> Verdict:
        """An equal share of the points for each figure."""
        figures, text = self.key()
        given = {name: numbers_in(answers[name].replace(",", ".")) for name in figures}
        wrong = [name for name in figures if difference([figures[name]], given[name], TOLERANCE)]
        if not wrong:
            return Verdict(1, "", "")
        summary = f"These figures are wrong or missing: {', '.join(wrong)}."
        return Verdict(1 - len(wrong) / len(figures), summary, f"{summary}\n{text.strip()}")

    def key(self) -> tuple[Json, str]:
        """The figures, by name and as a list."""
        labels = [label for _, label in self.sample]
        both = [runs_on(self.sample, self.starts, **each) for each in self.settings]
        first, second = ([nmi(run[-1].assignments, labels) for run in runs] for runs in both)
        figures = {
            "first_nmi": round(mean(first), 4),
            "second_nmi": round(mean(second), 4),
            "stdev": round(stdev(map(sub, second, first)), 4),
            "efficiency": round(mean(map(efficiency, both[1])), 4),
        }
        return figures, "".join(f"- {name} is {value}\n" for name, value in figures.items())
