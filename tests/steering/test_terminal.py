import csv
import os
import re
import select
import signal
import subprocess
from io import StringIO
from random import Random

import pytest

from idcifs_ref import Documents
from idcifs_ref.steering import resume
from idcifs_ref.steering.terminal import COMMANDS, converse


@pytest.fixture
def typing(monkeypatch, capsys):
    def run(session, *lines):
        monkeypatch.setattr("sys.stdin", StringIO("".join(f"{line}\n" for line in lines)))
        converse(session)
        return capsys.readouterr()

    return run


def test_the_last_answer_of_a_round_clusters_again(small, typing):
    first, second, _ = small.asked
    out, _ = typing(small, "Y", " n \r", "")
    feedback = small.state.current.round.feedback
    assert (feedback.accepted, feedback.rejected) == ((first,), (second,))
    assert "[1/3] apple -> cluster 0: 4 in it, 0 outside" in out and "Converged" in out


def test_going_back_a_word_changes_its_answer(small, typing):
    typing(small, "y", "b", "n", "quit", "y")
    assert small.state.controls.answers == {"appl": "reject"}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("histroy", "did you mean history"),
        ("move a0", "the form is: move DOC CLUSTER"),
        ("f many", "'many' is not a whole number"),
        ("g apple 3", "g N [WORD...]"),
        ("read a9", "no document has the id"),
    ],
)
def test_a_mistyped_line_gets_a_message_and_the_same_word_again(small, typing, line, message):
    out, err = typing(small, line)
    assert message in err and out.count("[1/3] apple") == 2 and len(small.state.log) == 1


def test_every_screen_fits_80_columns_and_obeys_no_document(start, vehicles, typing):
    ids = ["\x1b[2J " + "long/" * 11, *vehicles.ids[1:30]]
    texts = [f"\x1b]0;title\x07 {'w' * 90} {text}" for text in vehicles.texts[:30]]
    session = start(Documents(texts, ids), 2)
    lines = ["name 0 " + "n" * 60, "y", "next", "split 1", "keep 0", "help", "clusters", "words"]
    lines += ["answers", "moved", "list 0", "list 1", "list 2", "history", "compare 0", "read d002"]
    out, err = typing(session, *lines, f'eject "{ids[0]}"', f'read "{ids[0]}"')
    assert not err and "\x1b" not in out and "\x07" not in out
    assert [line for line in out.splitlines() if len(line) > 80 and " > " not in line] == []


def test_undo_says_what_it_undid_and_asks_about_the_word_again(small, typing):
    out, _ = typing(small, "next", "n", "undo")
    assert "Undone: reject apple\n\n[1/3] apple" in out and small.state.at == 1


def test_a_contradiction_says_how_to_forget_the_earlier_statement(small, typing):
    _, err = typing(small, "keep 0", "split 0", "withdraw 1", "split 0")
    assert "cluster 0 is to be kept as it is (to forget that: withdraw 1)" in " ".join(err.split())
    assert small.state.current.round.k == 4


def test_the_history_keeps_the_ends_of_long_ids(start, typing):
    ids = ["folder/" * 12 + name for name in ("one", "two", "six")]
    session = start(Documents(["cat", "cat dog", "dog"], ids), 2)
    out, _ = typing(session, f"eject {ids[1]}", "history")
    assert out.count("/two out of cluster") == 2


def test_the_doubtful_are_listed_with_their_confidence_until_they_are_placed(start, typing):
    session = start(["cat pet"] * 4 + ["bus van"] * 4 + ["cat bus"], 2, start_documents=[1, 5])
    out, _ = typing(session, "doubtful 1", "move 9 0", "doubtful 1")
    (doubt, first), (sure, second) = re.findall(r"(\d+)% in \d \[(\d)\]", out)
    assert first == "9" != second and int(doubt) < 60 < int(sure)


def test_the_reader_marks_the_accepted_words(small, typing):
    assert "*apple* plum *pear*" in typing(small, "add apples pear", "read a1").out


def test_no_line_ends_the_conversation(small, typing, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    random, names = Random(0), [name for name in COMMANDS if name != "quit"]
    pieces = ["a0", "b1", "0", "1", "-1", "9" * 5000, "nan", "apple", '"', '""', "\0", "é", "²"]
    lines = [
        " ".join([random.choice(names), *random.choices(pieces, k=random.randrange(3))])
        for _ in range(400)
    ]
    assert typing(small, *lines).out.count(" > ") == 401


class Terminal:
    """`idcifs steer` on a pseudo-terminal."""

    def __init__(self, arguments):
        self.ours, theirs = pytest.importorskip("pty").openpty()
        self.process = subprocess.Popen(**arguments, stdin=theirs, stdout=theirs, stderr=theirs)
        os.close(theirs)
        self.first = self.until(" > $")

    def until(self, pattern):
        seen = b""
        while not re.search(pattern.encode(), seen):
            assert select.select([self.ours], [], [], 60)[0], seen
            seen += os.read(self.ours, 4096)
        return seen.decode()

    def type(self, *lines):
        for line in lines:
            os.write(self.ours, f"{line}\n".encode())
            screen = self.until(" > $")
        return screen

    def stop(self, how):
        self.process.send_signal(how)
        return self.process.wait(60)


@pytest.mark.slow
def test_a_full_run_through_a_pseudo_terminal(launch, tmp_path):
    terminal = Terminal(launch("vehicles", "-k", 2))
    assert "[1/100] \x1b[1m" in terminal.first
    assert "round 1" in terminal.type("y", "n", "f 4", "g 7", "", "y")
    assert "round 2" in terminal.type("g 20 runway wing road tyres", "next")
    assert "Round 2: f 4, g 7; 2 accepted, 1 rejected" in terminal.type("rollback 1")
    terminal.type("y")
    assert terminal.stop(signal.SIGKILL) == -signal.SIGKILL

    terminal = Terminal(launch("--resume", "steer-vehicles.json", NO_COLOR="1"))
    assert "[2/4]" in terminal.first and not re.search("\x1b\\[[0-9;]*m", terminal.first)
    assert "assignments.csv" in terminal.type("export out")
    assert terminal.stop(signal.SIGINT) == 130

    saved = resume(tmp_path / "steer-vehicles.json")
    exported = csv.DictReader((tmp_path / "out/assignments.csv").read_text().splitlines())
    assert [int(row["cluster"]) for row in exported] == saved.snapshot(1).assignments
    assert len(saved.state.snapshots) == 3 and len(saved.state.controls.accepted) == 3


@pytest.mark.slow
@pytest.mark.parametrize("steps", [1, 7, 30])
def test_a_run_that_is_killed_while_it_works_still_opens(launch, tmp_path, steps):
    arguments = launch("vehicles", "-k", 2, "-f", 5, PYTHONUNBUFFERED="1")
    with subprocess.Popen(**arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b"y\n" * 1000)
        process.stdin.flush()
        prompts = (line for line in process.stdout if b" > " in line)
        for _ in range(steps + 1):
            next(prompts)
        process.kill()
    assert len(resume(tmp_path / "steer-vehicles.json").state.controls.accepted) >= steps


def test_the_word_on_show_is_given_to_a_cluster_and_then_taken_by_another(start, small, typing):
    session = start(small.documents, 3, consensus=True, f=2)
    first, second = session.offered
    out, err = typing(session, "give 2", "give 2", f"give 0 {first.word}")
    assert session.state.controls.topics == {first.stem: (0,), second.stem: (2,)}
    assert "round 1" in out and "Taken from cluster 2" in out and not err
