import csv
import json
import shutil
from pathlib import Path
from random import Random

import pytest

from idcifs_ref import Documents, InputError, InputWarning, read_corpus
from idcifs_ref.consensus.classes import ScaledModel
from idcifs_ref.steering import Source, assign, page_data, resume, steer
from idcifs_ref.steering.exports import EXPORTS, export

EXAMPLES = Path(__file__).with_name("version-1")
VERSION_2 = EXAMPLES.with_name("version-2")
TEXTS = "apple pear\napple plum\ntrain rail\ntrain ticket\n"


@pytest.fixture
def project(tmp_path):
    """A run in a folder with its corpus."""
    (folder := tmp_path / "project").mkdir()
    (corpus := folder / "texts.txt").write_text(TEXTS)
    return steer(read_corpus(corpus), 2, save=folder / "run.json", source=Source(str(corpus)))


def rows(text):
    return list(csv.DictReader(text.splitlines()))


@pytest.mark.parametrize("name", ["kmeans.json", "emnb.json"])
def test_runs_in_format_version_1_still_open(tmp_path, name):
    """The files were written by the first release. Never write them again."""
    session = resume(shutil.copytree(EXAMPLES, tmp_path / "old") / name)
    assert session.assignments == (0, 0, 0, 1, 1, 1)
    assert session.state.controls.accepted == {"appl": 5, "train": 8}
    assert session.statements_about(0) == [
        "1 belongs apart from 4",
        "1 belongs in cluster 0 (fruit)",
    ]
    found = assign(session.path, ["a ripe pear", "a rail ticket"])
    assert [row[:3] for row in found.rows()[1:]] == [("1", 0, "fruit"), ("2", 1, "")]
    assert min(found.confidence) > 0.6
    session.recluster()
    session.roll_back(0)
    assert resume(session.path).state == session.state


def test_a_version_1_run_from_the_consensus_goes_on_by_leave_one_out_em(tmp_path):
    session = resume(shutil.copytree(EXAMPLES, tmp_path / "old") / "consensus.json")
    assert session.assignments == (0, 0, 0, 1, 1, 1) and session.state.name(1) == "travel"
    session.give("travel", "rail")
    session.recluster()
    assert isinstance(session.state.current.round.model, ScaledModel)


def test_a_version_1_run_assigns_without_its_documents(tmp_path):
    with pytest.warns(InputWarning, match="no confidences"):
        found = assign(shutil.copy(EXAMPLES / "kmeans.json", tmp_path), ["pears", "tickets"])
    assert (found.assignments, found.confidence) == ((0, 1), (None, None))


@pytest.mark.parametrize("name", ["kmeans.json", "consensus.json"])
def test_runs_in_format_version_2_still_open(tmp_path, name):
    """The files were written by the second release. Never write them again."""
    folder = shutil.copytree(VERSION_2, tmp_path / "old")
    session = resume(folder / name)
    assert session.assignments == (0, 0, 0, 1, 1, 1)
    assert session.state.controls.given_to(1) == ["train"] * session.state.consensus
    assert session.undo() == "Undone: name cluster 0 'fruit'"
    session.recluster()
    assert assign(VERSION_2 / name, ["a ripe pear"]).rows()[1][:3] == ("1", 0, "fruit")


def test_a_run_means_the_same_with_its_keys_sorted_and_indented(start):
    session = start(Documents(TEXTS.splitlines(), "dcba"), 2)
    session.path.write_text(json.dumps(json.loads(session.path.read_text()), indent=1, sort_keys=1))
    assert resume(session.path, session.documents).state == session.state


def test_a_run_resumes_in_the_middle_of_a_round(small):
    small.answer("accept", "apple")
    small.answer("dont-know", "cat")
    again = resume(small.path, small.documents)
    assert (again.state, again.offered) == (small.state, small.offered)


def test_a_run_finds_its_corpus_if_either_or_both_have_moved(project, tmp_path):
    assert resume(shutil.copy(project.path, tmp_path)).assignments == project.assignments
    moved = project.path.parent.rename(tmp_path / "moved")
    assert resume(moved / "run.json").assignments == project.assignments
    corpus = (moved / "texts.txt").rename(tmp_path / "elsewhere.txt")
    with pytest.raises(InputError, match="no longer at"):
        resume(moved / "run.json")
    resume(moved / "run.json", corpus).recluster()
    assert resume(moved / "run.json").state.at == 1


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        (TEXTS.replace("plum", "fig"), r"\(changed: 2\)"),
        (TEXTS + "bus\n", r"\(new: 5\)"),
        (TEXTS.replace("train ticket", ""), r"\(missing: 4\)"),
    ],
)
def test_a_changed_corpus_is_noticed(project, texts, cause):
    project.path.with_name("texts.txt").write_text(texts)
    with pytest.raises(InputError, match=cause):
        resume(project.path)


def test_the_same_documents_in_another_order_are_no_change(small):
    assert resume(small.path, small.documents.subset(range(11, -1, -1))).offered == small.offered


def test_a_new_run_never_replaces_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("steer-run.json").write_text("mine")
    with pytest.raises(InputError, match="exists"):
        steer(["cat", "dog"], 2, save="steer-run.json")
    names = [steer(["cat", "dog"], 2).path.name for _ in range(2)]
    assert names == ["steer-run-2.json", "steer-run-3.json"]
    assert Path("steer-run.json").read_text() == "mine"


def test_a_run_is_not_saved_among_its_own_documents(tmp_path, monkeypatch):
    (folder := tmp_path / "notes").mkdir()
    for word in ("cat", "dog"):
        (folder / word).write_text(word)
    monkeypatch.chdir(folder)
    session = steer(read_corpus("."), 2, source=Source("."))
    assert session.path == tmp_path / "steer-notes.json"
    assert len(resume(session.path).documents) == 2


def test_of_two_programs_on_one_run_the_later_is_stopped(project):
    other = resume(project.path)
    other.answer("accept", "apple")
    with pytest.raises(InputError, match="another program"):
        project.answer("reject", "apple")
    assert resume(project.path).state == other.state


def test_a_failed_write_leaves_the_last_step_whole(project, monkeypatch):
    def full(_):
        raise OSError("No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(OSError, match="No space"):
        project.recluster()
    assert resume(project.path).state == project.state
    assert len(list(project.path.parent.iterdir())) == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a saved run"),
        ('{"format": "idcifs-run", "vers', "not a saved run"),
        ('{"text": "a corpus"}', "not a saved run"),
        ('{"format": "idcifs-run", "version": 3}', "version 3"),
        ('{"format": "idcifs-run", "version": 1}', "damaged: run.documents is missing"),
    ],
)
def test_other_files_are_refused(tmp_path, text, cause):
    (tmp_path / "other.json").write_text(text)
    with pytest.raises(InputError, match=cause):
        resume(tmp_path / "other.json")


def mutate(data, random):
    """Replace, repeat or remove one value, at any depth."""
    key = random.choice(list(data) if isinstance(data, dict) else range(len(data)))
    if isinstance(data[key], dict | list) and data[key] and random.random() < 0.9:
        mutate(data[key], random)
    elif random.random() < 0.2:
        del data[key]
    else:
        odd = [None, -1, 0, 1, 99, 0.5, 1e300, float("nan"), "", "\0", True, [], {}, [data[key]]]
        data[key] = random.choice(odd)


@pytest.mark.filterwarnings("ignore::idcifs_ref.InputWarning")
@pytest.mark.parametrize("trials", [60, pytest.param(1500, marks=pytest.mark.slow)])
def test_a_damaged_run_works_or_is_refused_in_a_line(tmp_path, trials):
    random, refused = Random(trials), 0
    path = shutil.copytree(EXAMPLES, tmp_path / "old") / "damaged.json"
    files = sorted([*EXAMPLES.glob("*.json"), *VERSION_2.glob("*.json")])
    for _ in range(trials):
        data = json.loads(random.choice(files).read_text("utf-8"))
        mutate(random.choice([data, data["snapshots"]]), random)
        path.write_text(json.dumps(data))
        try:
            assign(path, ["apple train"])
            session = resume(path)
            for number in range(len(session.state.snapshots)):
                for look in (page_data.screen, page_data.others, *EXPORTS.values()):
                    look(session)
                if session.state.checkpoints:
                    session.undo()
                session.recluster()
                session.roll_back(number)
        except InputError:
            refused += 1
    assert trials / 2 < refused < trials


def test_the_exports_hold_the_clusters_the_words_and_the_log(small):
    small.rename(0, "=fruit")
    small.set_g(3, "apples")
    small.answer("reject", "dog")
    small.recluster()
    found = {file.name: rows(file.read_text()) for file in export(small).iterdir()}
    assert found["assignments.csv"][0] == {
        "id": "a0",
        "cluster": "0",
        "name": "'=fruit",
        "confidence": str(small.confidence[0]),
    }
    assert [list(row.values()) for row in found["words.csv"][:2]] == [
        ["apple", "appl", "accept", "3.0", "0"],
        ["dog", "dog", "reject", "0", "2"],
    ]
    assert [(row["action"], row["subject"]) for row in found["log.csv"][2:]] == [
        ("g", "apple"),
        ("reject", "dog"),
        ("round", "round 1"),
    ]
    assert all(row["time"].endswith("+00:00") for row in found["log.csv"])


def test_an_export_never_replaces_a_file(small):
    first = export(small)
    assert export(small) != first
    for place, cause in ((first, "exists"), (small.path, "is a file")):
        with pytest.raises(InputError, match=cause):
            export(small, place)
