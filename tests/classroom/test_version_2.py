"""A handout of format 2, its course file, and a full solution for each sheet, frozen as released.

The grader makes each sheet again, so these fail if a change would alter a sheet that is handed out.
"""

from pathlib import Path
from zipfile import ZipFile

import pytest

from idcifs_ref.classroom.grading import grade

FROZEN = Path(__file__).with_name("version-2")


@pytest.mark.slow
@pytest.mark.parametrize("solution", ["reference-solution", "student-solution"])
def test_a_solution_is_graded_as_it_was(solution, tmp_path):
    for name in ("handout", solution):
        with ZipFile(FROZEN / f"{name}.zip") as archive:
            archive.extractall(tmp_path / "work")
    marks = grade(tmp_path / "work", course=FROZEN / "handout.course.toml").to_dict()
    assert (marks["score"], marks["max_score"]) == (225, 225)
