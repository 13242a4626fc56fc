import json
import os
import shutil
import subprocess
import sys

import pytest

from idcifs_ref.cli import cluster as command
from idcifs_ref.methods import ALGORITHMS, FEATURE_SETS


@pytest.fixture
def corpus(tmp_path):
    path = tmp_path / "corpus.jsonl"
    rows = [
        ("=1+1", "\x1b[2Jpilots χ"),
        ("\x1b]0;b", "pilot"),
        ("c", "tyres"),
        ("d", "we've tyres"),
    ]
    path.write_text("\n".join(json.dumps({"id": name, "text": text}) for name, text in rows))
    return path


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("features", FEATURE_SETS)
def test_all_of_table_1(idcifs, algorithm, features):
    options = "--algorithm", algorithm, "--features", features
    result = idcifs("cluster", "vehicles", "-k", 2, "-m", 50, "--json", *options).json
    assert len(result["documents"]) == len(result["assignments"]) == 128
    assert [c["size"] for c in result["clusters"]] == list(map(result["assignments"].count, (0, 1)))
    assert (len(result["features"]) == 50) == (features != "basic")
    assert (result["rounds"] > 0) == (features in ("iterative", "interactive"))
    assert ("effort" in result) == (features == "interactive")
    assert result["metrics"]["accuracy"] > 0.9 or features != "ideal"


def test_users_text_stays_text_on_the_screen_and_in_the_csv(idcifs, corpus, tmp_path):
    out = tmp_path / "out.csv"
    shown = idcifs("cluster", corpus, "-k", 2, "--start-documents", "=1+1, c", "--out", out).out
    assert "\x1b" not in shown and "\\x1b[2Jpilots" in shown
    assert out.read_text().startswith("id,cluster,confidence\n'=1+1,0,0.")


def test_a_stop_list_replaces_ours_however_it_was_saved(idcifs, corpus, tmp_path):
    (tmp_path / "stop").write_bytes("\ufeffJPILOTS\r\n# tyres\r\nwe\u2019ve\r\n".encode())
    result = idcifs("cluster", corpus, "-k", 2, "--stop-words", tmp_path / "stop", "--json").json
    assert sorted(result["features"]) == ["pilot", "tyre"]


@pytest.mark.skipif(sys.platform == "win32", reason="a pipe has no name there")
def test_a_piped_stop_list_is_utf_8_whatever_the_corpus_is(idcifs, tmp_path):
    (corpus := tmp_path / "menu.txt").write_text("caf\u00e9 tea\nsoup", "latin-1")
    source, sink = os.pipe()
    with open(sink, "w", encoding="utf-8") as pipe:
        pipe.write("caf\u00e9")
    options = ["--encoding", "latin-1", "--stop-words", f"/dev/fd/{source}", "--json"]
    with open(source):
        assert idcifs("cluster", corpus, "-k", 2, *options).json["features"] == ["soup", "tea"]


def test_an_input_is_never_overwritten(idcifs, corpus):
    before = corpus.read_bytes()
    assert "also an input" in idcifs("cluster", corpus, "-k", 2, "--out", corpus).refusal
    assert corpus.read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "required: COMMAND"),
        ("clutser", "invalid choice"),
        ("cluster vehicles", "required: -k"),
        ("cluster vehicles -k two", "'two' is not a whole number"),
        ("cluster missing.csv -k 2", "'missing.csv' is no file"),
        ("cluster vehicles -k 2 --stop-words missing.txt", "idcifs: missing.txt: "),
        ("cluster vehicles -k 2 --out missing/out.csv", "there is no folder missing"),
        ("cluster vehicles -k 2 --label-column topic", "no column 'topic'"),
        ("cluster README.md -k 2 --encoding rot13", "not a known text encoding"),
    ],
)
def test_bad_usage_is_one_line(idcifs, arguments, message, repository, monkeypatch):
    monkeypatch.chdir(repository)
    assert message in idcifs(*arguments.split()).refusal


def test_ctrl_c_is_one_line(idcifs, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(command, "documents_from", interrupt)
    assert idcifs("cluster", "vehicles", "-k", 2) == (130, "", "idcifs: interrupted\n")


@pytest.fixture
def process(repository):
    def run(*arguments, python=sys.executable, stdout=subprocess.PIPE, **environment):
        return subprocess.run(
            [python, "-m", "idcifs_ref", "cluster", *map(str, arguments)],
            cwd=repository,
            env=os.environ | environment,
            stdout=stdout,
            stderr=subprocess.PIPE,
        )

    return run


def test_a_closed_pipe_is_silent(process, corpus):
    reader, writer = os.pipe()
    os.close(reader)
    assert process(corpus, "-k", 2, stdout=writer).stderr == b""
    os.close(writer)


def test_a_terminal_that_knows_only_ascii(process, corpus):
    assert b"pilots \\u03c7" in process(corpus, "-k", 2, PYTHONIOENCODING="ascii").stdout


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("features", ["basic", "iterative", "interactive"])
def test_every_python_and_hash_seed_gives_the_same_result(process, algorithm, features):
    found = filter(None, (shutil.which(f"python3.{minor}") for minor in range(11, 16)))
    working = [p for p in found if subprocess.run([p, "-V"], capture_output=True).returncode == 0]
    arguments = "vehicles", "-k", 4, "--algorithm", algorithm, "--features", features, "--json"
    results = [
        json.loads(process(*arguments, python=python, PYTHONHASHSEED=str(hash_seed)).stdout)
        for hash_seed, python in enumerate([sys.executable, sys.executable, *working])
    ]
    assert all(result == results[0] for result in results)
