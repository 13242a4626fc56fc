from dataclasses import replace
from itertools import product
from random import Random
from statistics import fmean

import pytest

from idcifs_ref.corpora.text_files import read_word_list
from idcifs_ref.corpus import Corpus
from idcifs_ref.experiments.grid import Grid
from idcifs_ref.experiments.samples import load_samples
from idcifs_ref.experiments.tables import Setting, Tables, paper_values, reproduce_tables
from idcifs_ref.experiments.trials import Outcome, Sample
from idcifs_ref.methods import ALGORITHMS, FEATURE_SETS

RIGHT, CROSSED = (0, 0, 1, 1), (0, 1, 0, 1)  # Against aabb: NMI 1 and 0, accuracy 1 and 0.5.


def made_up(clusters, comparable=True):
    """Tables of two runs, in which `clusters(seed, method)` is each result."""
    runs = product(range(2), Setting().all_methods())
    outcomes = {run: Outcome(clusters(*run), 1, "converged", 0, 0) for run in runs}
    return Tables(Grid({Sample("news-diff", None, "aabb", comparable): outcomes}, 2))


def test_a_cell_is_the_mean_and_the_spread_of_its_runs_beside_the_papers_value():
    cell = made_up(lambda seed, _: (RIGHT, CROSSED)[seed]).cell("emnb", "news-diff", "nmi", "basic")
    assert cell[4:] == pytest.approx((0.5267, 0.5, 0.5**0.5))
    assert str(cell) == "0.50 ±0.71 (0.53)"


def test_the_interactive_column_is_the_mean_over_three_values_of_f():
    tables = made_up(lambda _, method: CROSSED if method.f == 300 else RIGHT)
    cell = tables.cell("kmeans", "news-diff", "accuracy", "interactive")
    assert (cell.mean, cell.stdev) == pytest.approx((2.5 / 3, 0))


def test_jaccard_compares_with_the_ideal_run_of_the_same_seed_and_algorithm():
    tables = made_up(lambda seed, method: (RIGHT, CROSSED)[seed ^ (method.algorithm == "emnb")])
    assert {cell.mean for cell in tables.cells if cell.measure == "jaccard"} == {1}
    tables = made_up(lambda _, method: CROSSED if method.features == "ideal" else RIGHT)
    assert [cell.mean for cell in tables.cells[10:15]] == [0, 0, 0, 0, 1]


def test_only_the_papers_data_and_setting_are_scored_against_it():
    tables = made_up(lambda *_: RIGHT)
    assert tables.differences("nmi")[:2] == pytest.approx([1 - 0.4051, 1 - 0.5957])
    assert "10 cells each: NMI 0.350" in str(tables)  # The paper's ten add up to 6.5017.
    stand_in = made_up(lambda *_: RIGHT, comparable=False)
    assert {cell.paper for cell in stand_in.cells} == {None} and "paper" not in str(stand_in)
    assert not replace(tables, setting=Setting(f_values=(200,))).differences("nmi")


def test_the_papers_values_are_all_there():
    assert len(paper_values()) == 2 * 6 * 3 * 5
    assert paper_values()["emnb", "3-Classic", "jaccard", "interactive"] == 0.9069


def columns(cells, algorithm):
    """The mean NMI of each feature set."""
    own = [cell for cell in cells if (cell.algorithm, cell.measure) == (algorithm, "nmi")]
    return [fmean(c.mean for c in own if c.features == each) for each in FEATURE_SETS]


def test_the_main_effects_show_on_the_sample_corpus():
    """Its two labellings conflict, and only the user can tell which is wanted, so we take both."""
    samples = [load_samples("vehicles", label_column=each)[0] for each in ("label", "setting")]
    setting = Setting(m=60, f_values=(30, 60))  # scaled down to a vocabulary of 1,400 words
    cells = reproduce_tables(samples, 12, setting).cells
    for algorithm in ALGORITHMS:
        basic, tfidf, iterative, interactive, ideal = columns(cells, algorithm)
        assert basic + 0.1 < tfidf
        assert max(tfidf, iterative) < interactive - 0.05 < ideal


def test_dcifs_finds_the_telling_words_that_mean_tfidf_leaves_out():
    """A topic's words come once to a document, and meaningless ones in bursts that score higher."""
    random, labels = Random(0), "abc" * 30
    counts = [
        {f"{label}{n}": 1 for n in random.sample(range(12), 4)}
        | {f"noise{n}": 2 for n in random.sample(range(40), 2)}
        for label in labels
    ]
    sample = Sample("bursts", Corpus(counts), labels)
    cells = reproduce_tables([sample], 6, Setting(m=30, f_values=(10,))).cells
    for algorithm in ALGORITHMS:
        _, tfidf, iterative, *_ = columns(cells, algorithm)
        assert tfidf + 0.1 < iterative


@pytest.mark.slow
def test_a_reduced_real_reproduction_is_in_order_and_near_the_paper(data_file):
    for name in ("20news-18828", "cisi", "cran", "med"):
        data_file(f"{name}.tar.gz")
    stop_words = read_word_list(data_file("smart-stop-words.txt"))
    tables = reproduce_tables(load_samples(stop_words=stop_words), runs=6)
    for algorithm in ALGORITHMS:
        basic, tfidf, iterative, interactive, ideal = columns(tables.cells, algorithm)
        assert basic < tfidf < interactive and tfidf - 0.02 < iterative < interactive
        assert iterative < ideal
    _, tfidf, iterative, *_ = columns(tables.cells, "kmeans")
    assert tfidf + 0.03 < iterative  # The paper's gain is 0.05, and under EM-NB it has none.
    for measure in ("nmi", "accuracy"):  # One sample and six runs are rougher than the full tables.
        gaps = list(map(abs, tables.differences(measure)))
        assert len(gaps) == 40 and fmean(gaps) < 0.1
    cells = [cell for cell in tables.cells if cell.measure != "jaccard"]
    far = {(cell.dataset, cell.features) for cell in cells if abs(cell.mean - cell.paper) > 0.2}
    assert far <= {("news-diff", "basic")}  # the gap that walkthrough/results/gaps.md explains
