"""A saved run finds its documents again just as it first read them."""

import shutil
from pathlib import Path

import pytest

from idcifs_ref import InputWarning, read_corpus
from idcifs_ref.steering import resume


def test_a_run_remembers_its_columns_and_stop_words(idcifs, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.csv").write_bytes(b"key,title,body\nx,Comet,acme tail\ny,Bread,the oven")
    Path("stop.txt").write_bytes(b"Acme")
    reading = "--text-column title --text-column body --id-column key --extra-stop-words stop.txt"
    assert idcifs(*f"steer a.csv -k 2 {reading} --save run.json --export out".split()).status == 0
    Path("stop.txt").unlink()
    documents = resume("run.json").documents
    assert documents.ids == ("x", "y")
    assert documents.corpus.counts == [{"comet": 1, "tail": 1}, {"bread": 1, "oven": 1}]


@pytest.fixture
def old(tmp_path):
    """Runs that release 0.1.0 saved, on files that are read in another way now."""
    return shutil.copytree(Path(__file__).parent / "version-1" / "exports", tmp_path / "old")


def test_a_version_1_run_keeps_its_tags_and_its_broken_words(old):
    resume(old / "pages.json").answer("accept", "stra", "acmetm", "class")
    session = resume(old / "pages.json")  # which was saved again, in today's format
    assert len(session.documents) == 4
    assert set(session.state.controls.accepted) == {"stra", "acmetm", "class"}
    with pytest.warns(InputWarning, match="4.csv"):
        today = read_corpus(old / "pages").spelling
    assert {"strass", "acm"} <= today.keys() and "class" not in today


def test_a_version_1_run_keeps_a_surveys_second_heading(old):
    assert resume(old / "survey.json").documents.texts[0] == "Why?"
    assert read_corpus(old / "survey.csv", text_column="Q1").texts[0] == "comet orbit"
