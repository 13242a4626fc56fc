"""Fixtures that the whole suite shares."""

import json
import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path
from typing import NamedTuple

import pytest

from idcifs_ref.cli.main import main
from idcifs_ref.corpus import Corpus
from idcifs_ref.oracle.mistakes import catalogue, entries

# A background job is born deaf to Ctrl-C, and so would be the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)
# The benchmarks are scripts. They import peers, and `resource`, which Windows lacks.
collect_ignore = ["benchmarks"]


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def refusal(self):
        """The one line with which bad input is refused."""
        assert (self.status, self.out) == (2, ""), self
        (line,) = [line for line in self.err.splitlines() if "warning: " not in line]
        return line


@pytest.fixture
def idcifs(capsys):
    """Run the command line in this process."""

    def run(*arguments):
        capsys.readouterr()
        return Outcome(main([str(argument) for argument in arguments]), *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def repository():
    return Path(__file__).parent.parent


@pytest.fixture(scope="session")
def data_file():
    """Find a file of other people's data under IDCIFS_DATA, or skip the test."""

    def find(name):
        folder = os.environ.get("IDCIFS_DATA")
        if not folder or not (Path(folder) / name).exists():
            pytest.skip(f"{name} is not in IDCIFS_DATA")
        return Path(folder) / name

    return find


@pytest.fixture(scope="session")
def random_corpus():
    """Make term counts on three loose topics from a `random.Random`."""

    def make(random, documents=24, words=30):
        vocabulary = [f"w{i:02}" for i in range(words)]
        counts = []
        for i in range(documents):
            weights = [3 if w % 3 == i % 3 else 1 for w in range(words)]
            drawn = random.choices(vocabulary, weights, k=random.randint(3, 14))
            counts.append({word: drawn.count(word) for word in drawn})
        return Corpus(counts)

    return make


@pytest.fixture(scope="session")
def installed(repository, tmp_path_factory):
    """The bin folder of a new environment that holds the wheel and pytest. For slow tests."""
    home = tmp_path_factory.mktemp("installed")
    venv.create(home)
    python = home / "bin" / "python"
    install = [sys.executable, "-m", "pip", "--python", python, "install", "-q", repository]
    subprocess.run([*install, "pytest"], check=True)
    return python.parent


@pytest.fixture(scope="session")
def browser():
    """Headless Chromium, driven by Playwright. For slow tests."""
    playwright = pytest.importorskip("playwright.sync_api")
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("Chromium is not installed")
    with playwright.sync_playwright() as driver:
        chromium = driver.chromium.launch(
            executable_path=program, args=["--disable-background-networking"]
        )
        yield chromium
        chromium.close()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """Skip a test that asks the catalogue for a mistake whose patch no longer applies.

    One test in oracle/test_mistakes.py fails for that, and names the patch.
    """
    try:
        return (yield)
    except KeyError as missing:
        if missing.args and missing.args[0] in entries().keys() - catalogue().keys():
            pytest.skip(f"the patch of {missing} no longer applies")
        raise


@pytest.fixture(scope="session")
def misplaced_labels():
    """Find the labels on a browser's page that leave their picture or cover one another."""
    script = """() => [...document.querySelectorAll("svg")].flatMap(svg => {
        const frame = svg.getBoundingClientRect();
        const labels = [...svg.querySelectorAll("text")];
        const boxes = labels.map(label => label.getBoundingClientRect());
        const meet = (a, b) =>
            a.left < b.right && b.left < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
        const inside = box => frame.left <= box.left && box.right <= frame.right
            && frame.top <= box.top && box.bottom <= frame.bottom;
        return labels.filter((label, i) => label.textContent && (!inside(boxes[i])
            || boxes.some((other, j) => j > i && meet(boxes[i], other)))).map(t => t.textContent);
    })"""
    return lambda page: page.evaluate(script)
