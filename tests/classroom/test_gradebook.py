"""The folder of grades: nothing stale, nothing lost, and nothing hidden shown to a student."""

import json
from pathlib import Path

import pytest

from idcifs_ref.classroom.course import Course, chosen
from idcifs_ref.classroom.gradebook import Gradebook
from idcifs_ref.classroom.marks import Grade, Mark
from idcifs_ref.classroom.questions import answer_files, answers_in
from idcifs_ref.errors import InputError

COURSE = Course(chosen("kmeans"))
MARKS = [Mark("kmeans.update", "kmeans", 1.5, 3, "HIDDEN CASE", "Wrong once.")]


def write(*grades, folder="out"):
    grades = [Grade(each, MARKS) if isinstance(each, str) else each for each in grades]
    Gradebook(COURSE, grades, single=False).write(folder)


def read(name):
    return Path("out", name).read_text(encoding="utf-8")


def test_regrading_leaves_no_stale_student_and_deletes_nothing_else():
    write("ann", "bob", "cy")
    Path("out/cy/my notes.txt").touch()
    write("ann", "di")
    left = sorted(path.relative_to("out").as_posix() for path in Path("out").glob("*/*"))
    assert left == [
        "ann/report.txt",
        "ann/results.json",
        "cy/my notes.txt",
        "di/report.txt",
        "di/results.json",
    ]
    assert not Path("out/bob").exists()


@pytest.mark.parametrize("name", ["gradebook.csv", "import.csv", "ann/report.txt"])
def test_a_file_of_the_teachers_own_is_not_replaced(name):
    Path("out/ann").mkdir(parents=True)
    Path("out", name).write_text("Student,ID\n")
    with pytest.raises(InputError, match=Path(name).name):
        write("ann")
    assert read(name) == "Student,ID\n"


def test_work_that_needs_attention_has_a_row_and_no_mark():
    write("ann", Grade("=bob", MARKS, attention="Torn."))
    assert read("gradebook.csv").splitlines() == [
        "student,kmeans,score,max_score,attention",
        "ann,1.5,1.5,3,",
        "'=bob,,,3,NO MARK. Torn.",
    ]


def test_every_student_gets_a_folder_of_their_own_inside_the_output():
    write("../ann", "Bo", "bo", "a/b", "a:b", "gradebook.csv", "..")
    assert len(list(Path("out").glob("*/report.txt"))) == len(list(Path().rglob("report.txt"))) == 7


def test_students_results_hold_no_hidden_case_and_no_note_to_the_teacher():
    write(Grade("ann", MARKS, notes=["COPIED"]))
    assert json.loads(read("results.json"))["tests"][0]["output"] == "Wrong once."
    assert "HIDDEN" in read("ann/report.txt") and "HIDDEN" not in read("ann/results.json")
    assert "COPIED" not in read("ann/report.txt") + read("ann/results.json")


def test_answers_go_from_the_answer_file_to_the_marking_guide():
    blank = answer_files(COURSE)["answers.md"]
    assert answers_in(blank.encode()) == {"3.1": "", "3.2": "", "3.3": ""}
    typed = blank.replace("cosine?\n", "cosine?\nNo: <b>\n\n> is longer\n").replace("\n", "\r\n")
    write(Grade("ann", MARKS, answers=answers_in(typed.encode("utf-8-sig"))))
    first, second, third = read("questions.html").split("<h2>")[1:]
    assert "ann" not in first + third
    for part in ("(1 point)", "counter-example", "<th>ann<td>No: &lt;b&gt;\n\n&gt; is longer"):
        assert part in second
    assert "counter-example" not in blank
