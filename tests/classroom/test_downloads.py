"""Finding every student in a download, and the work among each one's files."""

import json
import tarfile
import zipfile
from io import BytesIO
from pathlib import Path
from random import Random

import pytest

from idcifs_ref.classroom.course import Course, chosen
from idcifs_ref.classroom.downloads import read_download
from idcifs_ref.classroom.personal import personal_files
from idcifs_ref.classroom.questions import answer_files, answers_in
from idcifs_ref.classroom.roster import Student
from idcifs_ref.classroom.stubs import package
from idcifs_ref.classroom.submissions import submission_of

COURSE = Course(chosen("kmeans"))
BLANK = package(COURSE.assignments)["kmeans"].encode()
DONE = package(COURSE.assignments, solved=True)["kmeans"].encode()
BEGUN = BLANK + b"def assign(distances): return 0\n"
WORK = {"paper/kmeans.py": DONE}


def zipped(files):
    with zipfile.ZipFile(data := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(files):
    with tarfile.open(fileobj=(data := BytesIO()), mode="w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, BytesIO(content))
    return data.getvalue()


def notebook(*cells):
    cells = [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "It's"}, *cells]}).encode()


def saved(files, folder="class"):
    for name, content in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_bytes(content)
    return folder


def code_of(source):
    download, single = read_download(source)
    found = {
        s: submission_of(s.name, f, COURSE).files.get("kmeans.py") for s, f in download.items()
    }
    return found, single


@pytest.mark.parametrize(
    "files",
    [
        {"Downloads/week 2/paper/kmeans.py": DONE},
        {"kmeans.py": DONE},
        {"work.zip": zipped(WORK)},
        {"WORK.ZIP": zipped({"inner.zip": zipped({"paper\\kmeans.py": DONE})})},
        {"work.tar.gz": tarred({"./paper/kmeans.py": DONE})},
        {"work.tar-1.gz": tarred(WORK)},
        {"work.zip": zipped({"../../kmeans.py": DONE})},
        {"kmeans.py": BLANK, "kmeans (1).py": DONE},
        {"kmeans.py": DONE, "kmeans-1.py": BEGUN},
        {"KMeans - Copy.py.txt": DONE},
        {"a/paper/kmeans.py": BLANK, "b/c/paper/kmeans.py": DONE, "z/paper/kmeans.py": BEGUN},
        {"handout.zip": zipped({"paper/kmeans.py": BLANK}), "kmeans.py": DONE},
        {"venv/paper/kmeans.py": DONE + b"x", "__MACOSX/kmeans.py": b"\0", "kmeans.py": DONE},
    ],
    ids=lambda files: ",".join(files),
)
def test_the_copy_that_was_worked_on_is_found(files):
    saved(files, "class/ann")
    saved(WORK, "class/bob")
    assert code_of("class") == ({Student("ann"): DONE, Student("bob"): DONE}, False)


def test_a_copy_that_does_not_parse_is_still_the_work():
    work = submission_of("", {"a/kmeans.py": BLANK, "b/kmeans.py": DONE + b"def ("}, COURSE)
    assert work.paths == {"kmeans.py": "b/kmeans.py"}


def test_helpers_come_from_the_folder_that_was_worked_in():
    files = {"a/kmeans.py": DONE, "a/Mine.py": b"1", "b/kmeans.py": BLANK, "b/Mine.py": b"2"}
    assert submission_of("", files, COURSE).files == {"kmeans.py": DONE, "Mine.py": b"1"}


def test_of_two_finished_copies_the_later_is_graded_and_the_other_named():
    files = {"kmeans (2).py": DONE + b"x = 2", "kmeans (10).py": DONE, "kmeans.py": DONE}
    work = submission_of("", files, COURSE)
    assert work.paths == {"kmeans.py": "kmeans (10).py"}
    assert work.rivals == {"kmeans.py": ["kmeans (2).py"]}


def test_the_answer_files_that_were_filled_in_are_found():
    blank = {
        "personal.toml": b'sheet = ""  # a long comment, and more',
        "answers.md": b"# Answers, and so on",
    }
    done = {"x/personal-1.toml": b"sheet = 'b'\r\n[", "x/answers (1).md": b"Question 3.1\nNo."}
    work = submission_of("", blank | done, COURSE)
    assert (work.sheet, list(work.answers.values())) == ("b", list(done.values()))


def test_a_notebook_gives_its_functions_and_not_its_experiments():
    cells = "%matplotlib inline\nimport math, json", "import matplotlib", "def assign(d): return 7"
    work = submission_of("", {"hw.ipynb": notebook(*cells, "plot(assign([]))")}, COURSE)
    added = work.files["kmeans.py"].removeprefix(BLANK).split()
    assert b" ".join(added) == b"import math, json def assign(d): return 7"


CANVAS = {
    "leeann_101_9001_work.zip": zipped(WORK),
    "ngbo_LATE_102_9002_kmeans-1.py": DONE,
    "ngbo_LATE_102_9003_sparse.py": b"",
    "ngbo_103_9004_hw_2_3_final.tar.gz": tarred(WORK),
    "raocy_104_text.html": b"<p>By email</p>",
    "anon_Xy3aB_9005_kmeans.py": DONE,
}
MOODLE = {
    "Ann Lee_101_assignsubmission_file_/work.zip": zipped(WORK),
    "Ann Lee_101_assignsubmission_onlinetext_/onlinetext.html": b"",
    "Bo Ng_102_assignsubmission_file/kmeans.py": DONE,
    "Bo Ng_103_assignsubmission_file_work.zip": zipped(WORK),
    "Cy Rao_104_assignsubmission_onlinetext/onlinetext.html": b"",
}
PLAIN = {"ann.zip": zipped(WORK), "bo/kmeans.py": DONE, "cy.tgz": tarred(WORK), "di.pdf": b"%PDF"}


@pytest.mark.parametrize(
    ("files", "students"),
    [
        (CANVAS, "leeann 101,ngbo 102,ngbo 103,raocy 104 -,anon Xy3aB"),
        (MOODLE, "Ann Lee 101,Bo Ng 102,Bo Ng 103,Cy Rao 104 -"),
        (PLAIN, "ann,bo,cy,di -"),
    ],
    ids=["canvas", "moodle", "plain"],
)
def test_a_download_gives_the_same_students_however_it_is_wrapped(files, students):
    wrapped = {f"week 2/{name}": content for name, content in files.items()}
    saved({"a.zip": zipped(files), "b.tar.gz": tarred(wrapped), "c/c.zip": zipped(files)}, ".")
    for source in (saved(files), saved(wrapped, "d"), "a.zip", "b.tar.gz", "c"):
        found, single = code_of(source)
        names = [" ".join(f"{s.name} {s.id} {'-' * (found[s] != DONE)}".split()) for s in found]
        assert (sorted(names), single) == (sorted(students.split(",")), False)


def test_a_renamed_answer_file_is_read():
    saved({"leeann_101_9001_personal-1.toml": b"sheet = 'x'", "leeann_101_9002_kmeans.py": DONE})
    assert submission_of("", read_download("class")[0]["leeann", "101"], COURSE).sheet == "x"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_answer_files_of_any_name_are_known_by_their_headings(encoding):
    made = Course(chosen("kmeans"), sheets=["b"])
    blank = {k: text.encode() for k, text in (personal_files(made) | answer_files(made)).items()}
    personal = "sheet = 'b'\n[kmeans.find-the-bug]\nrow = 1".encode(encoding)
    saved(blank | {"mine.toml": personal, "Ann Lee.txt": "Question 3.1\nNo.".encode(encoding)})
    work = submission_of("", read_download("class", "ann")[0]["ann", ""], made)
    assert work.paths == {"personal.toml": "mine.toml", "answers.md": "Ann Lee.txt"}
    assert (work.sheet, answers_in(work.answers["answers.md"])) == ("b", {"3.1": "No."})


def test_personal_answers_alone_are_a_students_work():
    assert read_download(saved({"personal.toml": b"", "briefs/3.md": b""}))[1]


def test_stray_files_do_not_make_a_class_one_student():
    strays = {"kmeans.py": BLANK, "fetch.py": b"", "roster.csv": b"", "handout/kmeans.py": BLANK}
    saved(PLAIN | strays | {"ed.py": DONE, "grades/gradebook.csv": b"", "fay.rar": b""})
    Path("class/gus").mkdir()
    with pytest.warns(UserWarning, match="fetch.py, handout/, kmeans.py"):
        assert [s.name for s in code_of("class")[0]] == [
            "ann",
            "bo",
            "cy",
            "di",
            "ed",
            "fay",
            "gus",
        ]


@pytest.mark.parametrize(
    "files",
    [
        WORK | {"tests/test_3_kmeans.py": b"", "briefs/3.md": b"", "report.pdf": b""},
        {"kmeans.py": DONE, "mine.py": b"", "run_2025_11_log.txt": b""},
        {"handout/paper/kmeans.py": BLANK, "mine/paper/kmeans.py": DONE},
        WORK | {"original.zip": zipped({"paper/kmeans.py": BLANK})},
    ],
)
def test_one_students_files_are_not_a_class(files):
    saved({"ann.zip": zipped(files)}, ".")
    assert code_of(saved(files, "ann")) == code_of("ann.zip") == ({Student("ann"): DONE}, True)


def test_a_damaged_archive_is_that_students_problem_alone():
    random, unreadable = Random(0), 0
    for name, data in [("bob.zip", zipped(WORK)), ("bob.tar.gz", tarred(WORK))] * 30:
        spoilt = bytearray(data)
        spoilt[random.choice((1, -1)) * random.randrange(120)] ^= random.randrange(1, 256)
        Path("class.zip").write_bytes(
            zipped({"ann/kmeans.py": DONE, "cy/kmeans.py": DONE, name: spoilt})
        )
        download = read_download("class.zip")[0]
        assert [student.name for student in download] == ["ann", "cy", "bob"]
        unreadable += any(isinstance(each, str) for each in download[Student("bob")].values())
    assert unreadable > 10


def test_archives_within_archives_come_to_an_end():
    data = zipped(WORK)
    for _ in range(6):
        data = zipped({"a.zip": data})
    (files,) = read_download(saved({"a.zip": data}), "ann")[0].values()
    assert "it is inside too many other archives" in files.values()
