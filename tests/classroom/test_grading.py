"""The `grade` command: what it writes, what it takes as set, and what it refuses."""

import json
import subprocess
import zipfile
from pathlib import Path

import pytest

from idcifs_ref.classroom.course import course, tasks_of

TASKS = tasks_of(course())
MANIFEST = '{"version": 1, "assignments": ["kmeans"]}'  # as handouts of version 1 have it


def test_one_submission_gets_a_report_a_gradebook_and_results(idcifs, submit, tmp_path):
    folder = submit("ann", "kmeans", kmeans="def objective(*_): return -1")
    (folder / "handout.json").write_text(MANIFEST)
    result = idcifs("assignment", "grade", "ann", "--json").json
    assert (result["score"], result["max_score"]) == (12, 14)
    out = tmp_path / "grades"
    assert (out / "gradebook.csv").read_text().splitlines()[1].startswith("ann,12,12,14")
    report = (out / "report.txt").read_text(encoding="utf-8")
    for part in ("Graded: paper/kmeans.py", "0/2  kmeans.objective", "objective([", "Eq. 1"):
        assert part in report
    results = json.loads((out / "results.json").read_bytes())
    assert results["score"] == sum(test["score"] for test in results["tests"]) == 12


@pytest.mark.slow
def test_one_student_cannot_change_what_was_set(idcifs, submit):
    claims = [MANIFEST.replace("kmeans", "vectors"), "{", MANIFEST, MANIFEST]
    for n, claim in enumerate(claims):
        (submit(f"class/{n}", "kmeans") / "handout.json").write_text(claim)
    for n in range(5):
        Path(f"class/0/handout ({n}).json").write_text(claims[0] + " " * n)
    assert idcifs("assignment", "grade", "class", "--json").json["assignments"] == ["kmeans"]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("missing", "not a folder"),
        ("empty", "no submission"),
        ("ann --timeout 0", "timeout"),
        ("ann --memory 1", "memory"),
        ("ann --roster roster.txt", "the roster has none of ann"),
        ("ann --out roster.txt", "is a file"),
    ],
)
def test_bad_usage_is_refused(idcifs, submit, arguments, complaint):
    submit("ann", "kmeans")
    Path("empty").mkdir()
    Path("roster.txt").write_text("Bo Ng")
    assert complaint in idcifs("assignment", "grade", *arguments.split()).refusal


@pytest.mark.slow
def test_it_all_works_from_an_installed_wheel(installed, submit, public_tests, tmp_path):
    def assignment(*arguments):
        command = [installed / "idcifs", "assignment", *arguments]
        return subprocess.run(command, check=True, capture_output=True).stdout

    assignment("handout", "class/blank", "--students", "1")
    assignment("handout", "class/key", "--solved", "--course", "class/blank.course.toml")
    submit("class/thief", solved=False, metrics="from idcifs_ref.metrics import *")
    assert f"{len(TASKS)} passed" in public_tests("class/key", installed / "python")
    students = json.loads(assignment("grade", "class", "--json"))["students"]
    assert [student["score"] for student in students] == [0, 225, 0]
    assignment("gradescope", "--course", "class/blank.course.toml")
    with zipfile.ZipFile("autograder.zip") as archive:
        assert {"setup.sh", "idcifs_ref/data_samples/vehicles.jsonl"} <= set(archive.namelist())
    assignment("pencil")
    assert (tmp_path / "pencil-exercises" / "key.html").is_file()
