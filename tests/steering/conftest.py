import os
import sys
from contextlib import ExitStack
from itertools import count
from threading import Thread

import pytest

from idcifs_ref import Documents, read_corpus
from idcifs_ref.steering import steer
from idcifs_ref.steering.server import Server

FRUIT = ["apple pear", "apple plum pear", "apple plum", "pear plum apple apple"]
TRAINS = ["train rail", "train ticket rail", "ticket rail rail", "train ticket"]
PETS = ["cat dog", "cat hamster dog", "dog hamster", "cat cat hamster"]


@pytest.fixture(scope="session")
def vehicles():
    return read_corpus("vehicles")


@pytest.fixture
def start(tmp_path):
    """Start a run in a scratch file."""
    numbers = count()
    return lambda *given, **more: steer(*given, save=tmp_path / f"{next(numbers)}.json", **more)


@pytest.fixture
def small(start):
    """Fruit (a0-a3) in cluster 0, trains (b0-b3) in 1, and pets (c0-c3) in 2."""
    ids = [f"{group}{i}" for group in "abc" for i in range(4)]
    documents = Documents(FRUIT + TRAINS + PETS, ids)
    return start(documents, 3, f=3, start_documents=["a1", "b1", "c1"])


@pytest.fixture
def serving():
    """Serve a session from a thread, until the test ends."""
    with ExitStack() as stack:

        def run(session):
            server = stack.enter_context(Server(session))
            Thread(target=server.serve_forever, args=[0.005], daemon=True).start()
            stack.callback(server.shutdown)
            return server

        yield run


@pytest.fixture
def launch(repository, tmp_path):
    """The arguments of `subprocess.Popen` for `idcifs steer` in a scratch folder."""

    def arguments(*given, **variables):
        usual = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
        ours = {"PYTHONPATH": str(repository), "BROWSER": "true", "TERM": "xterm"}
        command = [sys.executable, "-m", "idcifs_ref", "steer", *map(str, given)]
        return {"args": command, "cwd": tmp_path, "env": usual | ours | variables}

    return arguments
