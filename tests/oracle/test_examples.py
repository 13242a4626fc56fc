"""The worked examples pass, and the NumPy one is caught when it is broken."""

import shutil
import sys

import pytest

from idcifs_ref.corpora.datasets import read_dataset
from idcifs_ref.oracle import check

pytestmark = pytest.mark.slow
PRECISIONS = ("float64", "float32")

# Bugs that are not in the catalogue: the code to replace, its replacement, and the place.
FRESH_BUGS = {
    "df counts occurrences": (
        "(counts > 0).sum(axis=0, dtype=FLOAT)",
        "np.minimum(counts.sum(axis=0), len(counts))",
        "tfidf",
    ),
    "epsilon in the norm": (
        "np.linalg.norm(x, axis=1, keepdims=True))",
        "np.linalg.norm(x, axis=1, keepdims=True) + 1e-8)",
        "tfidf",
    ),
    "two of the four cells": ("for holders in (has, 1 - has):", "for holders in (has,):", "eq5"),
    "centroids taken to have length 1": (
        " + (centroids**2).sum(axis=1)",
        " + 1",
        "alg1-line4",
    ),
    "stop when under 5% move": (
        "objects(centroids)}\n        )\n        if np.array_equal(labels, previous):",
        "objects(centroids)})\n        if np.mean(labels != previous) < 0.05:",
        "alg1-line8",
    ),
    "g multiplies the added 1": (
        "1 + posteriors.T @ counts * weights",
        "(1 + posteriors.T @ counts) * weights",
        "eq10",
    ),
    "counts wrap at 256": ("= list(row.values())", "= [n % 256 for n in row.values()]", "eq3"),
    "g is cut to a whole number": (
        'FLOAT(request.get("g", 1))',
        'FLOAT(int(request.get("g", 1)))',
        "eq11",
    ),
    "posteriors of the round's first step": ('["steps"][-1]', '["steps"][0]', "alg3-line5"),
    "five rounds at most": ("for t in range(31):", "for t in range(6):", "alg3-line8"),
    "ten EM iterations at most": ("(100):\n        priors", "(10):\n        priors", "alg2-line11"),
    "a floor under the priors": ("np.log(priors)", "np.log(priors + 1e-10)", "eq4"),
    "tiny cells are left out": ("** 2, expected)", "** 2, expected) * (expected >= 0.1)", "eq5"),
}


@pytest.fixture
def numpy_example(repository):
    pytest.importorskip("numpy")
    pytest.importorskip("scipy")
    return repository / "walkthrough" / "examples" / "numpy_candidate.py"


def assert_clean(report, passed):
    assert report, report
    assert report.total("passed") >= passed
    assert (report.total("inconclusive"), report.unreported) == (0, set())


@pytest.mark.parametrize("precision", PRECISIONS)
def test_numpy_passes_the_vectors_and_a_thousand_random_cases(numpy_example, precision):
    report = check([sys.executable, numpy_example, precision], precision=precision, random=1000)
    assert_clean(report, passed=1340)
    assert report.adopted  # it does break ties its own way


@pytest.mark.parametrize("precision", PRECISIONS)
def test_numpy_passes_on_three_hundred_real_messages(numpy_example, data_file, precision):
    data_file("20news-18828.tar.gz")
    command, messages = [sys.executable, numpy_example, precision], read_dataset("news-diff")
    assert len(messages) == 300
    assert_clean(check(command, precision=precision, corpus=messages, quick=True), passed=85)


def test_float32_does_not_pass_for_float64(numpy_example, tmp_path):
    assert not check([sys.executable, numpy_example, "float32"], quick=True, save=tmp_path)


@pytest.mark.parametrize("bug", FRESH_BUGS)
def test_the_vectors_catch_a_fresh_bug(numpy_example, tmp_path, bug):
    old, new, place = FRESH_BUGS[bug]
    text = numpy_example.read_text(encoding="utf-8")
    assert text.count(old) == 1
    (tmp_path / "bug.py").write_text(text.replace(old, new), encoding="utf-8")
    report = check([sys.executable, tmp_path / "bug.py"], quick=True, save=tmp_path)
    assert report.failures[0].place == place


def test_javascript_passes_its_four_operations(repository):
    if not shutil.which("node"):
        pytest.skip("Node is not installed")
    report = check(["node", repository / "walkthrough/examples/candidate.mjs"], random=1000)
    assert report, report
    assert {op for op, outcome in +report.counts if outcome == "passed"} == {
        "words",
        "mean_tfidf",
        "kmeans",
        "jaccard",
    }
