"""What are a user's answers worth? `python experiment.py [label|setting]` compares the methods.

The documents in vehicles.jsonl are model-written and model-labelled. They can be divided by `label`
(aviation or automobile) or by `setting` (real or simulated). Change the numbers, and try again.
The experiment on your personal sheet uses `read_sample` and `runs_on`.
"""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import mean, stdev
from typing import Any

from idcifs_ref.chi_square import chi_square_scores
from idcifs_ref.corpus import Corpus
from idcifs_ref.dcifs import dcifs
from idcifs_ref.em_nb import resume_em_nb
from idcifs_ref.feedback import effort_efficiency, ideal_features, simulated_user, total_shown
from idcifs_ref.idcifs import idcifs
from idcifs_ref.kmeans import Seed, resume_kmeans
from idcifs_ref.metrics import nmi
from idcifs_ref.ties import ranked
from idcifs_ref.tokenizer import term_counts
from idcifs_ref.trace import Round

M, F, WEIGHTS = 600, 100, (1, 2, 5, 10)
STARTS = [Seed(k=2, s=s) for s in range(12)]


def read_records(name: str) -> list[Any]:
    """The documents of a file beside this one."""
    return list(map(json.loads, Path(__file__).with_name(name).read_bytes().splitlines()))


def read_sample(lines: Sequence[int]) -> list[tuple[str, str]]:
    """The text and the label on these lines of corpus.jsonl, counting from 0."""
    records = read_records("corpus.jsonl")
    return [(records[i]["text"], records[i]["label"]) for i in lines]


def steady_ranking(corpus: Corpus, assignments: Sequence[int], k: int) -> list[str]:
    """The ranking by χ², rounded so that the last digits of a float never break a tie."""
    scores = chi_square_scores(corpus, assignments, k)
    return ranked({word: round(float(score), 9) for word, score in scores.items()})


def runs_on(
    sample: Sequence[tuple[str, str]], starts: Sequence[str], algorithm: str, m: int, f: int, g: int
) -> list[list[Round]]:
    """IDCIFS with a simulated user, from each start: a digit for each document's first cluster."""
    corpus = Corpus([term_counts(text) for text, _ in sample])
    classes = sorted({label for _, label in sample})
    k, truth = len(classes), [classes.index(label) for _, label in sample]
    user = simulated_user(steady_ranking(corpus, truth, k)[:m])
    clusterer = resume_kmeans if algorithm == "kmeans" else resume_em_nb
    firsts = [Round(0, k, tuple(map(int, start)), {}) for start in starts]
    return [
        list(idcifs(corpus, clusterer, x, user, m, f, g, ranker=steady_ranking)) for x in firsts
    ]


def efficiency(run: Sequence[Round]) -> float:
    """Eq. 9 for a whole run."""
    return effort_efficiency(len(run[-1].feedback.accepted), total_shown(run))


def report(name: str, runs: Sequence[Sequence[Round]], labels: Sequence[str]) -> None:
    """Print one row: the mean and spread of NMI over the seeds, and the user's mean effort."""
    scores = [nmi(run[-1].assignments, labels) for run in runs]
    shown, effort = mean(map(total_shown, runs)), mean(map(efficiency, runs))
    print(f"{name:15}{mean(scores):6.2f}{stdev(scores):7.2f}{shown:7.0f}{effort:9.2f}")


def main(column: str = "label") -> None:
    """Run DCIFS, and IDCIFS with each weight, for a user who wants the classes in `column`."""
    records = read_records("vehicles.jsonl")
    corpus = Corpus([term_counts(record["text"]) for record in records])
    labels = [record[column] for record in records]
    user = simulated_user(ideal_features(corpus, labels, M))
    print(f"{'method':15}   NMI  stdev  shown  eff-eff")
    report("DCIFS", [list(dcifs(corpus, resume_kmeans, start, M)) for start in STARTS], labels)
    for g in WEIGHTS:
        runs = [list(idcifs(corpus, resume_kmeans, start, user, M, F, g)) for start in STARTS]
        report(f"IDCIFS, g = {g}", runs, labels)


if __name__ == "__main__":
    main(*sys.argv[1:])
