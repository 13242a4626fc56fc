"""Course files: what a teacher sets reaches the handout, and grading finds the same again."""

import json
from pathlib import Path

import pytest

from idcifs_ref.classroom.settings import course_to_grade, keep_course, new_course
from idcifs_ref.errors import InputError

TEACHERS = """
assignments = ["vectors", 3]
corpus = "data/own.csv"
[points]
questions = 2
vectors.questions = 0
kmeans.update = 7.5
"kmeans.objective" = 0
"""


def course_file(text):
    Path("data").mkdir(exist_ok=True)
    Path("data/own.csv").write_text('text,label\n"wing\n""é\x7f😀",air\ncar,road\n', "utf-8")
    Path("mine.toml").write_text(text, "utf-8")
    return "mine.toml"


def points(made):
    return {task.function: task.points for each in made.assignments for task in each.tasks}


def again(made, file=None):
    return course_to_grade(json.loads(made.manifest()), file, None, [Path()])


def test_a_course_file_sets_points_tasks_and_the_corpus():
    made = new_course(course_file(TEACHERS))
    vectors, kmeans = made.assignments
    assert [task.points for task in kmeans.tasks] == [1, 7.5, 6, 2]
    assert (vectors.questions, [each.points for each in kmeans.questions]) == ([], [2, 2, 2])
    assert made.documents == [('wing\n"é\x7f😀', "air"), ("car", "road")]


def test_an_assignments_own_points_scale_its_tasks():
    (kmeans,) = new_course(course_file("[points]\nkmeans = 50"), "kmeans").assignments
    assert kmeans.points == pytest.approx(50)
    assert kmeans.tasks[1].points == pytest.approx(50 * 3 / 36, abs=0.011)
    assert all(
        n == round(n, 2) for n in [*kmeans.personal.values(), *(t.points for t in kmeans.tasks)]
    )


def test_grading_finds_the_handouts_own_course_among_others():
    made = new_course(course_file(TEACHERS), students=["Ng, Zoë", "a/b"])
    for each in (new_course(), made, new_course()):
        keep_course(each, "week", None)
    Path("data/own.csv").write_text("text,label\nchanged,since\n")
    assert (again(made), points(again(made))) == (made, points(made))
    assert made.sheets[:3] == ["Ng Zoë", "a b", "spare-1"]
    reweighted = again(made, course_file("seed = 1\npoints.kmeans.assign = 4"))
    assert (reweighted.seed, points(reweighted)) == (made.seed, points(made) | {"kmeans.assign": 4})


def test_a_handout_is_never_graded_with_another_handouts_seed():
    made, other = new_course(), new_course()
    assert made.seed != other.seed and str(made.seed) not in made.manifest()
    for file in (None, keep_course(other, "other", None)):
        with pytest.raises(InputError, match=made.id):
            again(made, file)


def test_a_key_made_from_the_course_file_has_the_same_sheets():
    made = new_course(students=4)
    assert new_course(keep_course(made, "week", None)) == made


def test_a_handout_of_version_1_keeps_its_total_beside_a_new_one():
    keep_course(new_course(), "new", None)
    made = course_to_grade({"version": 1, "assignments": ["kmeans"]}, None, None, [Path()])
    assert [(each.points, each.questions) for each in made.assignments] == [(14, [])]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("seed = ", "not valid TOML"),
        ("seed = 'x'", "cannot use 'seed'"),
        ("weights = 1", "cannot use 'weights'"),
        ("assignments = ['x']", "no assignment 'x'"),
        ("points.kmeans.updat = 1", "nearest are kmeans.update"),
        ("points.kmeans.update = -1", "from 0 to"),
        ("points.kmeans.update = nan", "from 0 to"),
        ("assignments = [3]\npoints.kmeans = 0", "no points"),
        ("corpus = 'mine.toml'", "needs labels"),
        ("documents = [1]", "cannot use 'documents'"),
    ],
)
def test_a_slip_in_a_course_file_is_named(idcifs, text, complaint):
    assert (
        complaint in idcifs("assignment", "handout", "out", "--course", course_file(text)).refusal
    )
    assert not Path("out").exists()
