import csv
import json
import os
import signal
import subprocess
import sys
import time
from itertools import product
from statistics import fmean

import pytest

from idcifs_ref import cluster, read_corpus
from idcifs_ref.methods import ALGORITHMS, FEATURE_SETS

TOY = ("--dataset", "pencil", "--runs", 2, "--jobs", 1)


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch, repository):
    """An empty working folder, and a cache of the test's own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("PYTHONPATH", str(repository))


def test_json_has_every_cell_and_a_run_is_what_cluster_gives_for_its_seed(idcifs):
    cells = idcifs("reproduce", "tables", *TOY, "--json").json
    assert " ".join(cells[0]) == "algorithm dataset measure features paper mean stdev"
    means = {(c["algorithm"], c["measure"], c["features"]): c["mean"] for c in cells}
    assert list(means) == list(product(ALGORITHMS, ("nmi", "accuracy", "jaccard"), FEATURE_SETS))
    assert {cell["paper"] for cell in cells} == {None}
    documents = read_corpus("pencil")
    runs = [cluster(documents, len(set(documents.labels)), seed=seed) for seed in range(2)]
    assert means["kmeans", "nmi", "iterative"] == fmean(run.metrics["nmi"] for run in runs)


def test_every_form_has_the_same_numbers_and_a_second_call_says_what_it_reused(idcifs):
    first = idcifs("reproduce", "tables", *TOY, "--json")
    again = idcifs("reproduce", "tables", *TOY, "--csv")
    assert first.err == "" and "reused 28 finished runs" in again.err
    rows = list(csv.DictReader(again.out.splitlines()))
    assert [float(row["mean"]) for row in rows] == [cell["mean"] for cell in first.json]
    start = "{mean:.2f} ±{stdev:.2f}".format(**first.json[0])
    assert f"| pencil | NMI | {start} |" in idcifs("reproduce", "tables", *TOY, "--markdown").out
    text = idcifs("reproduce", "tables", *TOY, "--fresh")
    assert f"pencil NMI {start}" in " ".join(text.out.split()) and text.err == ""


def test_another_stop_list_reuses_nothing(idcifs, tmp_path):
    (tmp_path / "stop.txt").write_text("zebra\n")
    idcifs("reproduce", "tables", *TOY)
    assert idcifs("reproduce", "tables", *TOY, "--stop-words", "stop.txt")[::2] == (0, "")


def test_a_corpus_named_like_one_of_the_papers_is_not_scored_against_it(idcifs, tmp_path):
    for label, words in (("a", "red ripe"), ("b", "fast slow")):
        (tmp_path / "news-diff" / label).mkdir(parents=True)
        for word in words.split():
            (tmp_path / "news-diff" / label / word).write_text(f"{word} {label * 4}")
    cells = idcifs("reproduce", "tables", "--dataset", "news-diff", *TOY[2:], "--json").json
    assert {(cell["dataset"], cell["paper"]) for cell in cells} == {("news-diff", None)}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "EXPERIMENT"),
        (["tabels"], "invalid choice"),
        (["tables"], "idcifs data get"),
        (["tables", "--dataset", "D-H-I"], "never published"),
        (["tables", "--dataset", "lines.txt"], "has no labels"),
        (["tables", "--dataset", "same.csv"], "the same label"),
        (["tables", "--dataset", "nowhere"], "news-diff"),
        (["tables", "--runs", 0], "at least 1, not 0"),
        (["tables", "--runs", 10**9], "at most 10,000"),
        (["tables", "--jobs", 0], "at least 1, not 0"),
        (["tables", "--jobs", 10**6], "at most 256"),
        (["tables", "--json", "--csv"], "not allowed with"),
        (["figures", "--report", "lines.txt"], ".html"),
        (["figures", "--report", "no/such.html"], "no folder"),
        (["figures", "--report", "same.html"], "same.csv exists"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(idcifs, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.setenv("IDCIFS_DATA", str(tmp_path))
    files = {"lines.txt": "cats\ndogs\n", "same.csv": "text,label\ncats,a\ndogs,a\n"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert cause in idcifs("reproduce", *arguments).refusal
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


def test_figures_write_a_report_with_its_numbers_beside_it(idcifs, tmp_path):
    points = idcifs("reproduce", "figures", *TOY, "--json").json
    assert not list(tmp_path.glob("*.*"))
    for _ in range(2):  # The second time replaces the first time's files.
        assert "idcifs-figures.html" in idcifs("reproduce", "figures", *TOY).out
    assert "<svg" in (tmp_path / "idcifs-figures.html").read_text("utf-8")
    rows = csv.DictReader((tmp_path / "idcifs-figures.csv").read_text("utf-8").splitlines())
    assert [float(row["mean"]) for row in rows] == [point["mean"] for point in points]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_a_stopped_grid_leaves_no_worker_and_resumes(idcifs, tmp_path, name):
    stop = signal.Signals[name]
    arguments = ["reproduce", "tables", "--dataset", "vehicles", "--jobs", "2", "--json"]
    command = [sys.executable, "-m", "idcifs_ref", *arguments, "--runs", "5000"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, start_new_session=True, **pipes) as process:
        while process.poll() is None and not any(
            p.stat().st_size for p in tmp_path.rglob("*.runs")
        ):
            time.sleep(0.02)
        (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
        out, err = process.communicate(timeout=60)  # A worker that lived on would hold the pipes.
    if stop == signal.SIGINT:
        assert (process.returncode, out, err) == (130, "", "idcifs: interrupted\n")
    resumed = idcifs(*arguments, "--runs", 8)
    assert "reused" in resumed.err
    assert resumed.json == idcifs(*arguments, "--runs", 8, "--fresh").json


@pytest.mark.slow
def test_the_wheel_scores_a_named_dataset_against_the_paper(installed, data_file, monkeypatch):
    for name in ("cisi", "cran", "med"):
        data_file(f"{name}.tar.gz")
    monkeypatch.delenv("PYTHONPATH")
    arguments = [
        "reproduce",
        "tables",
        "--dataset",
        "3-classic",
        "--sample-seed",
        "1",
        "2",
        "--runs",
        "1",
        "--json",
    ]
    first, *_ = json.loads(subprocess.check_output([installed / "idcifs", *arguments]))
    assert (first["dataset"], first["paper"]) == ("3-Classic", 0.5779) and first["stdev"] > 0
