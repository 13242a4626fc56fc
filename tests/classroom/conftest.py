import os
import subprocess
import sys
from itertools import count

import pytest

from idcifs_ref.classroom.course import chosen
from idcifs_ref.classroom.stubs import package, renamed
from idcifs_ref.oracle import catalogue
from idcifs_ref.oracle.copies import source
from tests.classroom.solutions import appended


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def submit(tmp_path):
    """Write a student's package: solved or blank, perhaps with a mistake or with code appended."""
    numbers = count()

    def write(folder=None, only=None, *, solved=True, mistake=None, **more):
        folder = tmp_path / (folder or f"student-{next(numbers)}")
        modules = package(chosen(only), solved=solved)
        if mistake:
            module = catalogue()[mistake].module
            modules[module] = renamed(catalogue()[mistake].patch(source(module)))
        (folder / "paper").mkdir(parents=True, exist_ok=True)
        for module, text in modules.items():
            (folder / "paper" / f"{module}.py").write_text(text + more.get(module, ""), "utf-8")
        return folder

    return write


@pytest.fixture(scope="session")
def other_solution():
    """For each module, the code to append to its stubs."""
    return appended("other")


@pytest.fixture(scope="session")
def public_tests():
    """Run a handout's tests where the reference cannot be imported."""

    def run(folder, python=sys.executable):
        start = "import sys, pytest; sys.modules['idcifs_ref'] = None; pytest.main(['-q'])"
        environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        done = subprocess.run(
            [python, "-Bc", start], cwd=folder, capture_output=True, env=environment
        )
        return done.stdout.decode()

    return run
