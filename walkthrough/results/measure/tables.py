"""The measurements of tables.md."""

from itertools import product
from statistics import correlation, fmean

from idcifs_ref.api.intervals import RUNS
from idcifs_ref.corpora.read import read_corpus
from idcifs_ref.corpora.sources import data_folder
from idcifs_ref.experiments.layout import markdown, named
from idcifs_ref.experiments.samples import load_samples, sample_of
from idcifs_ref.experiments.tables import Tables
from idcifs_ref.metrics import MEASURES
from walkthrough.results.measure.study import TABLE_RUNS, Study

SAMPLES = 3
STAND_INS = ("arxiv-se-both-pl", "arxiv-se-db-ai")


def agreement(study: Study) -> str:
    """How far each measure's 40 cells are from the paper's, with each stop list."""
    rows = [["stop list", "measure", "mean absolute", "mean signed", "largest", "correlation"]]
    lists = {
        "SMART": smart_tables(study),
        "built-in": _built_in(study),
        "SMART, 8 samples × 6 runs": study.tables(study.samples(), TABLE_RUNS),
    }
    for (name, tables), measure in product(lists.items(), MEASURES):
        gaps = tables.differences(measure)
        ours = [cell.mean for cell in tables.cells if cell.measure == measure]
        papers = [mean - gap for mean, gap in zip(ours, gaps, strict=True)]
        sizes = f"{fmean(map(abs, gaps)):.3f}", f"{fmean(gaps):+.3f}", f"{max(gaps, key=abs):+.2f}"
        rows.append([name, named(measure), *sizes, f"{correlation(ours, papers):.2f}"])
    return markdown(rows, 2)


def smart_list(study: Study) -> str:
    """Every cell, with the SMART stop list."""
    return smart_tables(study).to_markdown()


def built_in_list(study: Study) -> str:
    """Every cell, with the package's own stop list."""
    return _built_in(study).to_markdown()


def stand_ins(study: Study) -> str:
    """The same grid on the two sets of arXiv abstracts."""
    samples = [
        sample_of(name, read_corpus(data_folder() / f"{name}.jsonl", stop_words=study.stop_words))
        for name in STAND_INS
    ]
    return study.tables(samples, RUNS).to_markdown()


def smart_tables(study: Study) -> Tables:
    """The headline tables."""
    return study.tables(study.samples(SAMPLES), RUNS)


def _built_in(study: Study) -> Tables:
    return study.tables(load_samples(sample_seeds=range(SAMPLES)), RUNS)
