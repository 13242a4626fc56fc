"""Personal tasks: a key earns everything, and nobody else's answers earn much."""

import json
import re
import subprocess
import sys
import tomllib
from dataclasses import replace
from random import Random

import pytest

from idcifs_ref.classroom.answer_file import slips
from idcifs_ref.classroom.catch_the_bug import CatchTheBug
from idcifs_ref.classroom.course import Course, chosen, course, tasks_of
from idcifs_ref.classroom.find_the_bug import FindTheBug
from idcifs_ref.classroom.handout import handout_files, write_files
from idcifs_ref.classroom.personal import TEXTS, blanks, key_files, personal_files, personal_marks
from tests.classroom.solutions import STYLES, solution

KMEANS = Course(chosen("kmeans"), seed=8191, sheets=["ann", "bob"])
WORDS = ["acorn", "birch", "cedar", "fern", "kelp", "plum"]


def marked(made, sheet, text):
    return list(personal_marks(made, sheet, {"personal.toml": text.encode()}))


def score(made, sheet, text):
    return sum(mark.score for mark in marked(made, sheet, text))


def catch(*examples):
    task = CatchTheBug(Random(0), TEXTS["catch-the-bug"]["kmeans"], WORDS)
    return task.mark({"examples": "\n".join(examples)})


def test_a_copy_of_every_function_and_written_answer_earns_under_half():
    functions = sum(task.points for task in tasks_of(course()))
    questions = sum(question.points for each in course() for question in each.questions)
    assert functions + questions < sum(sum(each.personal.values()) for each in course())


def test_a_key_earns_everything_on_its_own_sheet_and_seed_only():
    key = key_files(KMEANS)["key/ann.toml"]
    assert score(KMEANS, "ann", key) == 22
    assert score(KMEANS, "ann", "\ufeff" + key.replace("\n", "\r\n")) == 22
    assert score(KMEANS, "bob", key) <= 3  # the row may be the same by chance
    assert score(replace(KMEANS, seed=1), "ann", key) <= 3


def test_a_blank_file_earns_nothing_and_an_unusable_one_calls_for_attention():
    blank, key = personal_files(KMEANS)["personal.toml"], key_files(KMEANS)["key/ann.toml"]
    for text in ("", blank):
        assert {(m.score, m.attention) for m in marked(KMEANS, "", text)} == {(0, "")}
    assert all("line 1" in mark.attention for mark in marked(KMEANS, "ann", "[kmeans\n"))
    for text in ("kmeans = 3", "[kmean.find-the-bug]\nrow = 1", key.replace("value", "valeu")):
        assert all("no task asks for" in mark.attention for mark in marked(KMEANS, "ann", text))
    assert all("sheets" in mark.attention for mark in marked(KMEANS, "nobody", key))


@pytest.mark.parametrize(
    ("pattern", "typed"),
    [
        ("-the-bug", "_the_bug"),
        (r"\[kmeans", "[KMeans"),
        ("row =", "Row ="),
        (r"row = (\d+)", r'row = "row \1"'),
        (r"row = (\d+)", r"row = \1.  # I think"),
        (r"value = \[(.*)\]", r"value = (\1)"),
        (r"value = \[(.*)\]", r"value = “\1”"),
        (r"value = \[(.*?),", r"value = [\1/1,"),
        (r"value = \[(.*?),", "value = [\n  \\1,"),
        ('"ann"', "ann"),
        (" == ", " = "),
        (" == ", "\n    == "),
        (r"\], \[", "],  # and then\n  ["),
        (r"(?m)^(update|objective)", r"1. \1"),
        (r"(?m)^(update|objective)", r"assert \1"),
        (r"'(\w+)'", r"‘\1’"),
    ],
)
def test_right_answers_earn_their_points_however_they_are_typed(pattern, typed):
    text, changes = re.subn(pattern, typed, key_files(KMEANS)["key/ann.toml"])
    assert changes and score(KMEANS, "ann", text) == 22
    assert not list(slips(text.encode("utf-16"), blanks()))


def test_a_student_is_warned_of_what_cannot_be_read():
    text = b"[kmeans.catch-the-bug]\nexamples = '''\nupdate([) == 1\nupdate()\nupdate() == 1'''"
    sheet, first, second = slips(text, blanks())
    assert "sheet's name" in sheet and "example 1" in first and "example 2" in second
    assert not list(slips(personal_files(KMEANS)["personal.toml"].encode(), blanks()))


def test_each_example_worked_by_hand_earns_the_faults_that_it_exposes():
    distance = "objective([{'acorn': 3, 'birch': 4}], [0], [{}]) == 25"
    mean = "update([{'acorn': 1}, {'birch': 2}], [0, 0], [{}]) == [{'acorn': 1/2, 'birch': 1}]"
    empty = "update([{'acorn': 1}], [0], [{}, {'fern': 2}]) == [{'acorn': 1}, {'fern': 2}]"
    assert [catch(x).share for x in (distance, mean, empty)] == [1 / 4, 2 / 4, 1 / 4]
    assert catch(distance, "# a comment", "", "nonsense (", mean, empty).share == 1
    assert "origin" in catch(mean).feedback and "origin" not in catch(mean).summary
    assert catch(*[empty] * 10, distance).share == 1 / 4


@pytest.mark.parametrize(
    ("example", "reason"),
    [
        ("objective([{'acorn': 3, 'birch': 4}], [0], [{}]) == 5", "gives 25"),
        ("objective([{'wing': 3, 'road': 4}], [0], [{}]) == 25", "your words"),
        ("objective([{'acorn': 3, 'birch': 4}], [7], [{}]) == 25", "IndexError"),
        ("objective([{'acorn': 3, 'birch': 4}], [0], [{}]) == 1/0", "zero"),
        ("objective([{'acorn': 3, 'birch': 4}], [0], [{}]) == objective()", "plain value"),
        ("objective([{'acorn': len('abc'), 'birch': 4}], [0], [{}]) == 25", "plain value"),
        ("objective([{'acorn': 9**9, 'birch': 4}], [0], [{}]) == 25", "plain value"),
        ("objective([{'acorn': 30000, 'birch': 0}], [0], [{}]) == 9", "above"),
        (f"objective([{{'acorn': 3, 'birch': 4}}], {[0] * 9}, [{{}}]) == 25", "entries"),
        ("assign([1, 2]) == 0", "a call of"),
    ],
)
def test_an_example_that_breaks_a_rule_exposes_nothing(example, reason):
    assert catch(example).share == 0
    assert reason in catch(example).feedback


def test_the_first_wrong_row_of_kmeans_is_the_one_that_arithmetic_finds():
    for seed in range(12):
        task = FindTheBug(Random(seed), TEXTS["find-the-bug"]["kmeans"], WORDS)
        lines = task.fields["corpus"].splitlines()[2:]
        points = [list(map(int, re.findall(r"\d+", line)))[1:] for line in lines]
        means = [points[int(i)] for i in re.findall(r"\d+", task.fields["setting"])[-2:]]
        rows = []
        for _ in range(2):
            table = [[sum((x[w] - m[w]) ** 2 for w in range(3)) for m in means] for x in points]
            own = [row.index(min(row)) for row in table]
            groups = [[x for x, c in zip(points, own, strict=True) if c == j] for j in (0, 1)]
            means = [[sum(x[w] for x in group) / len(group) for w in range(3)] for group in groups]
            rows += [*table, own, *means]
        seen = map(json.loads, re.findall(r"\[.*\]", task.fields["trace"]))
        row = next(n for n, x in enumerate(seen) if x != pytest.approx(rows[n], abs=1e-3))
        value = [round(x, 3) for x in rows[row]]
        assert task.mark({"row": row + 1, "value": value}).share == 1
        assert task.mark({"row": f"{row + 1}", "value": f"{value}"}).share == 1
        assert task.mark({"row": row + 1, "value": [x + 0.1 for x in value]}).share == 0.25
        assert task.mark({"row": row + 2, "value": value}).share == 0


@pytest.mark.slow
def test_every_fault_of_every_task_can_be_found():
    for settings in (
        each for each in TEXTS["find-the-bug"].values() if "faults" in each and type(each) is dict
    ):
        for fault in settings["faults"]:
            for seed in range(4):
                task = FindTheBug(Random(seed), settings | {"faults": [fault]}, WORDS)
                assert task.mark(task.key()[0]).share == 1
    for name in (each.name for each in course() if "catch-the-bug" in each.personal):
        for seed in range(12):
            task = CatchTheBug(Random(seed), TEXTS["catch-the-bug"][name], WORDS)
            assert task.mark(task.key()[0]).share == 1


FIGURES = """
from statistics import mean, stdev
from paper.metrics import nmi
labels = [label for _, label in sample]
a, b = ([nmi(run[-1].assignments, labels) for run in runs] for runs in (first, second))
shares = [len(r[-1].feedback.accepted) / sum(len(x.feedback.shown) for x in r) for r in second]
print(f"first_nmi = {mean(a)}\\nsecond_nmi = {mean(b)}\\nefficiency = {mean(shares)}")
print(f"stdev = {stdev(y - x for x, y in zip(a, b))}")
"""


@pytest.mark.slow
def test_any_right_solution_finds_the_experiments_figures(tmp_path):
    made = Course([replace(course()[-1], personal={"experiment": 4})], 7, ["a", "b", "c", "d"])
    write_files(tmp_path, files := handout_files(made))
    assert not any(name.startswith("key") for name in files)
    for style, sheet in zip(STYLES, made.sheets, strict=True):
        write_files(tmp_path / "paper", {f"{m}.py": text for m, text in solution(style).items()})
        script = re.search(r"(?s)```python(.*?)```", files[f"personal/{sheet}.md"])[1] + FIGURES
        command = [sys.executable, "-BSc", script]
        figures = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout
        assert score(made, sheet, f"[idcifs.experiment]\n{figures.decode()}") == 4
    stdev = tomllib.loads(figures.decode())["stdev"]
    assert score(made, sheet, f"[idcifs.experiment]\nstdev = {stdev}\nfirst_nmi = 'x'") == 1
    assert score(made, "a", f"[idcifs.experiment]\n{figures.decode()}") == 0
