import subprocess
from io import StringIO
from pathlib import Path

import pytest

from idcifs_ref.steering import resume


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", StringIO("y\nname 0 first\nnext\n"))


def test_without_save_each_run_gets_a_file_of_its_own(idcifs):
    for name in ("steer-pencil.json", "steer-pencil-2.json"):
        assert f"idcifs steer --resume {name}" in idcifs("steer", "pencil", "-k", 2).out
    assert [resume(name).state.at for name in ("steer-pencil.json", "steer-pencil-2.json")] == [
        1,
        0,
    ]


def test_a_view_is_the_one_that_meta_showed(idcifs):
    common = ("pencil", "-k", 2, "--seed", 3, "--clusterings", 12)
    assert idcifs("steer", *common, "--view", 2, "--save", "run.json").status == 0
    view = idcifs("meta", *common, "--json").json["views"][1]
    assert resume("run.json").snapshot(0).assignments == view["assignments"]


def test_a_run_remembers_how_its_corpus_is_read(idcifs):
    Path("notes.csv").write_text("body\nthe café\nthe tea\nbus stop\n", "cp1252")
    Path("stop.txt").write_text("stop")
    reading = ("--encoding", "cp1252", "--text-column", "body", "--stop-words", "stop.txt")
    idcifs("steer", "notes.csv", "-k", 2, *reading)
    Path("stop.txt").unlink()
    assert idcifs("steer", "--resume", "steer-notes.json", "--export", "out").status == 0
    words = {line.split(",")[0] for line in Path("out/words.csv").read_text().splitlines()[1:]}
    assert words == {"the", "cafe", "tea", "bus"}


def test_assign_needs_nothing_but_the_saved_run(idcifs):
    Path("old.txt").write_text("apple pear\napple plum\ntrain rail\ntrain ticket\n")
    Path("new.txt").write_text("trains\napples\n")
    idcifs("steer", "old.txt", "-k", 2, "--start-documents", "1,3")
    Path("old.txt").unlink()
    found = idcifs("assign", "steer-old.json", "new.txt", "--json", "--out", "new.csv").json
    assert found["assignments"] == [1, 0]
    a, b = found["confidence"]
    assert Path("new.csv").read_text() == f"id,cluster,name,confidence\n1,1,,{a}\n2,0,first,{b}\n"
    assert "2   0        first" in idcifs("assign", "steer-old.json", "new.txt").out


def test_a_document_that_fits_no_cluster_is_given_none_in_every_output(idcifs):
    Path("new.txt").write_text("bake a cake\n")
    idcifs("steer", "pencil", "-k", 2)
    done = idcifs("assign", "steer-pencil.json", "new.txt", "--out", "new.csv")
    assert done.out.split()[-2:] == ["1", "none"] and "no cluster fits 1 document" in done.err
    assert Path("new.csv").read_text().endswith("\n1,,,\n")
    assert idcifs("assign", "steer-pencil.json", "new.txt", "--json").json["assignments"] == [None]


def test_the_screen_names_the_method_and_the_topics(idcifs):
    Path("topics.txt").write_text("Driving: cars\n")
    out = idcifs("steer", "pencil", "-k", 2, "--consensus", "--topics", "topics.txt").out
    assert "leave-one-out EM" in out and "cluster 0 (Driving)" in out and "given: car" in out
    assert "the paper's IDCIFS over K-Means" in idcifs("steer", "pencil", "-k", 2).out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("steer", "give a CORPUS and -k K"),
        ("steer pencil", "give a CORPUS and -k K"),
        ("steer pencil -k 2 -g 0", "g must be"),
        ("steer pencil -k 99", "K is 99"),
        ("steer pencil -k 2 --save mine.txt", "mine.txt exists"),
        ("steer pencil -k 2 --save nowhere/run.json", "no folder"),
        ("steer pencil -k 2 --consensus --start-documents d1,d2", "choose one start"),
        ("steer pencil -k 2 --consensus --topics mine.txt", "line 1"),
        ("steer --resume mine.txt", "not a saved run"),
        ("steer --resume absent.json", "absent.json"),
        ("steer --resume mine.txt -f 5", "leave out -f"),
        ("assign mine.txt pencil", "not a saved run"),
        ("assign mine.txt pencil --out mine.txt", "also an input"),
    ],
)
def test_bad_requests_are_refused_and_write_nothing(idcifs, arguments, cause):
    Path("mine.txt").write_text("mine")
    assert cause in idcifs(*arguments.split()).refusal
    assert [file.read_text() for file in Path().iterdir()] == ["mine"]


@pytest.mark.slow
def test_the_wheel_holds_the_page(installed, repository):
    code = "from idcifs_ref.steering.server import PAGE; print(*(f.name for f in PAGE.iterdir()))"
    found = subprocess.check_output([installed / "python", "-c", code], text=True).split()
    assert set(found) == {file.name for file in (repository / "idcifs_ref/steering/page").iterdir()}
