"""The README's commands work as written: in a bare clone, and installed outside one."""

import re
import shlex
import shutil
import subprocess
import sys
import venv

import pytest


def commands(repository, start):
    """The README's shell lines that begin so."""
    blocks = re.findall(r"```sh\n(.*?)```", (repository / "README.md").read_text("utf-8"), re.S)
    lines = [line for line in "".join(blocks).splitlines() if line.startswith(start)]
    assert lines
    return [shlex.split(line, comments=True) for line in lines]


def output(command, folder):
    done = subprocess.run(command, cwd=folder, input="", capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_first_two_commands_find_the_two_clusterings_with_nothing_installed(repository):
    alone, steered = (
        output([sys.executable, "-S", *arguments], repository)
        for _, *arguments in commands(repository, "python3 -m idcifs_ref")
    )
    assert "simulated" in alone and "aviation" in steered
    for result in (alone, steered):
        assert float(re.search(r"accuracy ([\d.]+\d)", result)[1]) > 0.9


def test_the_other_commands_run(repository, idcifs, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("builtins.input", lambda _: "quit")
    for _, *arguments in commands(repository, "idcifs "):
        assert idcifs(*arguments).status == 0
    written = {path.name for path in tmp_path.iterdir()}
    assert written == {"clusters.csv", "views.html", "steer-vehicles.json"}


@pytest.mark.slow
def test_every_command_works_when_installed_from_a_git_url(repository, tmp_path, monkeypatch):
    if not (shutil.which("git") and (repository / ".git").exists()):
        pytest.skip("this is not a git checkout")
    monkeypatch.delenv("PYTHONPATH", raising=False)
    venv.create(tmp_path / "env")
    python, idcifs = (tmp_path / "env" / "bin" / name for name in ("python", "idcifs"))
    url = f"git+{repository.as_uri()}"
    output([sys.executable, "-m", "pip", "--python", python, "install", "-q", url], tmp_path)
    others = [
        "assign steer-vehicles.json pencil",
        "data list",
        "reproduce tables --dataset pencil --runs 1 --fresh",
        "reproduce figures --dataset pencil --runs 1 --fresh",
        "reproduce constraints --dataset pencil --runs 1",
        "oracle vectors",
        f"oracle check --quick -- {shlex.quote(str(python))} -m idcifs_ref.oracle",
        "assignment handout course --only 1 --solved",
        "assignment grade course",
        "assignment pencil",
    ]
    for arguments in [line[1:] for line in commands(repository, "idcifs ")]:
        assert output([idcifs, *arguments], tmp_path)
    for line in others:
        assert output([idcifs, *shlex.split(line)], tmp_path)
