"""The command on other people's computers: old Pythons, and streams that are closed."""

import ast
import subprocess
import sys

import pytest


def test_an_old_python_gets_one_line(repository):
    source = (repository / "idcifs_ref" / "__init__.py").read_text("utf-8")
    ast.parse(source, feature_version=(3, 7))
    program = "import sys; sys.version_info = (3, 10, 9); import idcifs_ref"
    done = subprocess.run([sys.executable, "-c", program], cwd=repository, capture_output=True)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 2 and b"Python 3.11 or later is needed" in line


@pytest.mark.parametrize("stream", ["stdin", "stdout", "stderr"])
def test_a_closed_stream_does_not_stop_the_work(idcifs, monkeypatch, tmp_path, stream):
    monkeypatch.setattr(sys, "stdin", None)
    monkeypatch.setattr(sys, stream, None)  # which is how Python starts after `>&-`
    assert idcifs("steer", "pencil", "-k", 2, "--save", tmp_path / "run.json").status == 0
    for name in {"stdin", stream}:
        getattr(sys, name).close()
    monkeypatch.undo()
    assert (tmp_path / "run.json").exists()
