from random import Random
from xml.etree import ElementTree

import pytest
from pytest import approx

from idcifs_ref import Documents, InputError
from idcifs_ref.experiments import constraints as experiment
from idcifs_ref.experiments.constraints import naive_bayes, reproduce_constraints
from idcifs_ref.experiments.constraints_report import Findings, Trial

ROWS = [(f"{a} {a} {b}", a, b) for a in ("wing", "road") for b in ("game", "rain")] * 5


@pytest.fixture
def table(tmp_path):
    file = tmp_path / "two-way.csv"
    file.write_text("\n".join(map(",".join, [("text", "label", "<b>"), *ROWS])))
    return file


def test_gains_are_paired_within_runs():
    trials = [Trial({"EM": [a] * 10 + [b] * 11}, {"u": b}) for a, b in [(0.5, 0.6), (0.2, 0.5)]]
    findings = Findings(8, 2, {"u": trials})
    assert findings.curves("u")["EM"][9:11] == approx([0.35, 0.55])
    assert findings.gains("u")["EM"] == approx((0.2, 0.1 * 2**0.5, 0.1 * 12.706), abs=1e-4)


def test_naive_bayes_is_scikit_learns_on_the_labelled_documents(random_corpus):
    bayes = pytest.importorskip("sklearn.naive_bayes")
    corpus, labels = random_corpus(Random(1)), [0, 1, 2] * 8
    rows = [[counts.get(word, 0) for word in corpus.vocabulary] for counts in corpus.counts]
    known = Random(2).sample(range(24), 24)[:10]
    model = bayes.MultinomialNB().fit([rows[i] for i in known], [labels[i] for i in known])
    assert list(naive_bayes(corpus, labels, Random(2)))[10] == tuple(model.predict(rows))


def test_two_users_steer_a_table_of_their_own_to_their_own_splits(idcifs, table, tmp_path):
    chart = tmp_path / "chart.svg"
    arguments = ["--dataset", table, "--second-user", "<b>", "--runs", 1, "--jobs", 1]
    found = idcifs("reproduce", "constraints", *arguments, "--json", "--chart", chart).json
    assert [user["accuracy"]["annealed EM"][20] for user in found["users"]] == [1, 1]
    assert found["users"][0]["steered"] == {"label": 1, "<b>": 0.5}
    assert found["users"][0]["gain_from_ten"]["plain EM"]["stdev"] is None
    shown = " ".join(each.text for each in ElementTree.parse(chart).findall(".//{*}text"))
    assert all(each in shown for each in ("sorts by '<b>'", "1 run on", "Weights only: before"))
    assert "steered by" in idcifs("reproduce", "constraints", *arguments).out


def test_a_chart_is_not_written_under_another_formats_name(idcifs, tmp_path):
    assert "SVG" in idcifs("reproduce", "constraints", "--chart", tmp_path / "c.png").refusal
    assert not list(tmp_path.iterdir())


def test_a_large_corpus_is_sampled_class_by_class(monkeypatch):
    monkeypatch.setattr(experiment, "PER_CLASS", 2)
    labels = ["wing"] * 299 + ["road"] * 3 + ["tea"]
    assert reproduce_constraints(Documents(labels, labels=labels), runs=1).documents == 5


@pytest.mark.parametrize(
    ("labels", "message"), [(None, "needs a label for every"), ("aa", "2 to 20 classes, not 1")]
)
def test_a_corpus_without_classes_is_refused(labels, message):
    with pytest.raises(InputError, match=message):
        reproduce_constraints(Documents(["wing", "road"], labels=labels))


@pytest.mark.slow
def test_the_two_users_steer_the_sample_to_different_splits(idcifs):
    first, second = idcifs("reproduce", "constraints", "--json").json["users"]
    assert first["steered"]["label"] > 0.8 > first["steered"]["setting"]  # the slides' figure
    assert second["steered"]["setting"] > 0.8 > second["steered"]["label"]
