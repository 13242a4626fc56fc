"""Handouts: what they hold, what they leave out, and what their tests say."""

import ast
import re
import subprocess
import sys

import pytest

from idcifs_ref.classroom.course import chosen, course, modules_of, tasks_of
from idcifs_ref.classroom.handout import write_handout
from idcifs_ref.classroom.stubs import OMITTED, package
from idcifs_ref.oracle import catalogue
from idcifs_ref.oracle.copies import source
from tests.classroom.solutions import appended

TASKS = tasks_of(course())


def definition(text, name):
    return next(node for node in ast.parse(text).body if getattr(node, "name", "") == name)


def test_there_are_seven_assignments_and_a_hundred_points():
    assert (len(course()), sum(task.points for task in TASKS)) == (7, 100)


def test_a_stub_keeps_signature_and_docstring_and_nothing_else():
    modules = package(course())
    for task in TASKS:
        stub, real = (definition(t, task.name) for t in (modules[task.module], source(task.module)))
        assert ast.dump(stub.args) == ast.dump(real.args)
        assert ast.get_docstring(stub) == ast.get_docstring(real) or task.function in OMITTED
        assert [type(statement) for statement in stub.body] == [ast.Expr, ast.Raise]


def test_stubs_carry_nothing_that_only_the_reference_needs():
    for function, patterns in OMITTED.items():
        assert all(re.search(each, source(function.partition(".")[0])) for each in patterns)
    everything = "".join(package(course()).values())
    for name in ("intern", "filterfalse", "table_chi_square", "lru_cache", "scored once"):
        assert name not in everything


def test_stubs_keep_every_line_tag():
    modules, tag = package(course()), r"# Alg\. \d, lines? [\d-]+"
    for module in ("kmeans", "em_nb", "dcifs", "feedback", "idcifs"):
        assert re.findall(tag, modules[module]) == re.findall(tag, source(module)) != []


def test_no_selection_gives_away_a_later_assignment():
    for assignment in course():
        later = {task.module for task in tasks_of(course()[assignment.number :])}
        assert not later & set(modules_of([assignment]))


def test_a_selection_has_its_brief_and_only_the_modules_that_it_needs(idcifs, tmp_path):
    assert "Wrote 1 assignment" in idcifs("assignment", "handout", "week", "--only", "3").out
    (brief,) = (tmp_path / "week" / "briefs").iterdir()
    for part in ("3.5 hours", "Points: 36", "## Goals", "## Questions", "Algorithm 1, line 7"):
        assert part in brief.read_text(encoding="utf-8")
    package = {path.stem: path.read_bytes() for path in (tmp_path / "week" / "paper").iterdir()}
    assert [name for name, text in package.items() if b"NotImplemented" in text] == ["kmeans"]
    assert "tfidf" in package
    assert "em_nb" not in package


def test_a_folder_with_work_in_it_is_left_alone(idcifs, tmp_path):
    (tmp_path / "README.md").write_text("mine")
    assert "not an empty folder" in idcifs("assignment", "handout", tmp_path).refusal
    assert "no assignment 'nine'" in idcifs("assignment", "handout", "x", "--only", "nine").refusal
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.slow
def test_a_handout_holds_no_solution_and_fails_every_test(tmp_path, public_tests):
    write_handout("blank")
    everything = "".join(p.read_text(encoding="utf-8") for p in tmp_path.rglob("*") if p.is_file())
    licence = (tmp_path / "blank" / "LICENSE").read_text(encoding="utf-8")
    assert licence.startswith("MIT License")
    assert "idcifs_ref" not in everything.replace(licence, "")
    for task in TASKS:
        text = source(task.module)
        first, *_, last = definition(text, task.name).body
        body = "\n".join(text.splitlines()[first.end_lineno : last.end_lineno])
        assert body.strip() not in everything, task.function
    output = public_tests("blank")
    assert f"\n{len(TASKS)} failed in" in output
    assert "not the whole grade" in output


@pytest.mark.slow
@pytest.mark.parametrize("only", [None, 1, 3, 6])
def test_the_solved_handout_passes(public_tests, only):
    assignments = write_handout("key", only and [only], solved=True, students=1)[0].assignments
    output = public_tests("key")
    assert f"\n{len(tasks_of(assignments))} passed in" in output
    assert "not the whole grade" in output


@pytest.mark.slow
@pytest.mark.parametrize("style", ["other", "noisy"])
def test_a_differently_written_solution_passes(submit, public_tests, style):
    write_handout("work")
    assert f"\n{len(TASKS)} passed in" in public_tests(
        submit("work", solved=False, **appended(style))
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "phrase", "failures"),
    [
        ("def objective(*given):\n    while True: pass", "is a loop endless?", 1),
        ("def objective(*given):\n    import pytest", "only the standard library", 5),
        ("def (", "SyntaxError", 5),
        ("old = update\ndef update(*given): return list(old(*given))", "together with", 1),
    ],
)
def test_the_public_tests_warn_once_of_what_the_grader_would_find(
    submit, public_tests, code, phrase, failures
):
    write_handout("work", "kmeans")
    output = " ".join(public_tests(submit("work", "kmeans", kmeans=code)).split())
    assert output.count(phrase) == 1
    assert f" {failures} failed" in output


@pytest.mark.slow
def test_the_public_tests_warn_of_an_answer_that_the_grader_would_not_find(tmp_path, public_tests):
    write_handout("work", "kmeans", students=1)
    (tmp_path / "work" / "personal.toml").write_text("[kmeans.find-the-bug]\nrow = 1\nrwo = 2")
    assert "no task asks for 'kmeans.find-the-bug.rwo'" in public_tests("work")


@pytest.mark.slow
def test_the_last_task_can_be_done_first_on_recorded_helpers(submit, public_tests):
    write_handout("work")
    real = "from dataclasses import replace\nfrom functools import partial\n"
    real += ast.unparse(definition(source("idcifs"), "idcifs"))
    output = public_tests(submit("work", solved=False, idcifs=real))
    assert f"{len(TASKS) - 1} failed, 1 passed" in output


@pytest.mark.slow
@pytest.mark.parametrize("name", ["no-smoothing", "cold-restart"])
def test_a_failure_teaches_and_only_one_test_fails(submit, public_tests, name):
    write_handout("work")
    output = public_tests(submit("work", mistake=name))
    assert f"1 failed, {len(TASKS) - 1} passed" in output
    for part in ("the call", "your answer", "right answer", "in the paper"):
        assert part in output
    assert catalogue()[name].summary in " ".join(output.split())


@pytest.mark.slow
def test_the_experiment_prints_a_row_for_each_method():
    assert write_handout("key", "idcifs", solved=True, students=1)[0].assignments == chosen("7")
    command = [sys.executable, "-S", "key/experiment.py", "setting"]
    _, *rows = subprocess.run(command, capture_output=True, check=True).stdout.decode().splitlines()
    assert [row.split()[0] for row in rows] == ["DCIFS", *["IDCIFS,"] * 4]
    assert all(0 <= float(row.split()[-4]) <= 1 for row in rows)
