"""An output replaces an earlier output of its own kind, and nothing else."""

import subprocess
import sys
from pathlib import Path

import pytest

from idcifs_ref import read_corpus
from idcifs_ref.steering import Source, steer

META = "meta corpus.csv -k 2 --clusterings 4"
EXPERIMENT = "--dataset corpus.csv --runs 1 --jobs 1"
QUICK = [
    ("cluster corpus.csv -k 2 --out", "out.csv"),
    ("assign run.json pencil --out", "out.csv"),
    (f"{META} --view 1 --out", "out.csv"),
    (f"{META} --view 1 --weights", "out.csv"),
    (f"{META} --report", "out.html"),
]
SLOW = [
    (f"reproduce figures {EXPERIMENT} --fresh --report", "out.html"),
    ("reproduce constraints --runs 1 --jobs 1 --chart", "out.svg"),
]
CORPUS = "text,label\n" + "red apples,a\nripe apples,a\nfast trains,b\nslow trains,b\n" * 2
PRECIOUS = [
    CORPUS,
    "id,cluster,my notes\n1,0,check this\n",
    '<!doctype html>\n<html lang="en">\n<title>Mine</title>\n',
    '<svg xmlns="http://www.w3.org/2000/svg" width="9"/>',
]


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("corpus.csv").write_bytes(CORPUS.encode())
    steer(read_corpus("corpus.csv"), 2, save="run.json", source=Source("corpus.csv"))


@pytest.mark.parametrize(("command", "name"), QUICK + SLOW)
def test_no_corpus_saved_run_or_own_work_is_replaced(idcifs, command, name):
    for content in (*map(str.encode, PRECIOUS), Path("run.json").read_bytes()):
        Path(name).write_bytes(content)
        assert f"{name} exists and is not" in idcifs(*command.split(), name).refusal
        assert Path(name).read_bytes() == content


@pytest.mark.parametrize(
    ("command", "name"), QUICK + [pytest.param(*each, marks=pytest.mark.slow) for each in SLOW]
)
def test_an_earlier_output_is_replaced_unless_it_is_read_only(idcifs, command, name):
    Path(name).touch()
    assert idcifs(*command.split(), name).status == 0
    written = Path(name).read_bytes()
    Path(name).write_bytes(written + b"older")
    assert idcifs(*command.split(), name).status == 0
    assert Path(name).read_bytes() == written
    Path(name).chmod(0o444)
    assert "read-only" in idcifs(*command.split(), name).refusal


def test_one_kind_of_table_does_not_replace_another(idcifs):
    idcifs(*META.split(), "--view", 1, "--weights", "weights.csv")
    assert "exists" in idcifs("cluster", "pencil", "-k", 2, "--out", "weights.csv").refusal


def test_assign_adds_no_file_to_the_runs_own_folder_of_documents(idcifs):
    Path("notes").mkdir()
    for word in ("apples", "trains"):
        Path("notes", word).write_bytes(word.encode())
    steer(read_corpus("notes"), 2, save="notes.json", source=Source("notes"))
    assert "is inside" in idcifs("assign", "notes.json", "pencil", "--out", "notes/x").refusal


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
@pytest.mark.parametrize(
    ("ending", "beginning"),
    [
        ("/dev/stdout >> log", "earlier\nid,cluster"),
        ("/dev/stdout > log", "id,cluster"),
        ("/dev/fd/3 3>> log", "earlier\nid,cluster"),
        ("log >> log", "earlier\nid,cluster"),
    ],
)
def test_a_file_that_the_shell_opened_is_written_to_and_not_replaced(repository, ending, beginning):
    Path("log").write_bytes(b"earlier\n")
    command = f'PYTHONPATH="$1" "$0" -m idcifs_ref cluster corpus.csv -k 2 --out {ending}'
    subprocess.run(["sh", "-c", command, sys.executable, repository], check=True)
    log = Path("log").read_text("utf-8")
    assert log.startswith(beginning) and ("8 documents" in log or "3>>" in ending)
