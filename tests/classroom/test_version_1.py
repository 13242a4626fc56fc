"""A handout of format 1 and two full solutions to it, frozen as they were released."""

from pathlib import Path
from zipfile import ZipFile

import pytest

from idcifs_ref.classroom.grading import grade

FROZEN = Path(__file__).with_name("version-1")
pytestmark = pytest.mark.slow


def unpacked(folder, *archives):
    for name in archives:
        with ZipFile(FROZEN / f"{name}.zip") as archive:
            archive.extractall(folder)
    return folder


@pytest.mark.parametrize(
    ("solution", "score"), [("handout", 0), ("reference-solution", 100), ("student-solution", 100)]
)
def test_a_solution_is_graded_as_it_was(solution, score, tmp_path):
    marks = grade(unpacked(tmp_path / "work", "handout", solution)).to_dict()
    assert (marks["score"], marks["max_score"]) == (score, 100)


def test_the_students_solution_passes_the_public_tests_that_came_with_it(public_tests, tmp_path):
    output = public_tests(unpacked(tmp_path / "work", "handout", "student-solution"))
    assert "44 passed" in output and "failed" not in output
