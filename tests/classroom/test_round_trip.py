"""From a course system's download to the table that it imports, and through Gradescope."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from idcifs_ref.classroom.gradescope import write_autograder
from idcifs_ref.classroom.handout import handout_files, write_handout
from idcifs_ref.classroom.settings import new_course
from tests.classroom.test_downloads import notebook, saved, tarred, zipped

pytestmark = pytest.mark.slow
NAMES = [
    f"{first} {last}"
    for first in ("Ann", "Bo", "Zoë")
    for last in ["Ng", "Lee", "Rao", "Diaz", "Kim", "Orr", "Poe", "Fox", "Yu", "O'Day"]
]
SEED = 81918191
CODE = "paper/kmeans.py"
COURSE = 'assignments = ["kmeans"]\n[points]\nkmeans.objective = 6\n'
WRONG = b"\ndef objective(*_): return -1.0\n"  # on every call, and nothing else needs it


class Work:
    """A handout for some students, and what each could hand in."""

    def __init__(self, names):
        Path("mine.toml").write_text(COURSE)
        self.course, _ = write_handout("week-2", course="mine.toml", seed=SEED, students=names)
        self.key = {k: text.encode() for k, text in handout_files(self.course, solved=True).items()}
        self.blank = {
            k: Path("week-2", k).read_bytes() for k in self.key if Path("week-2", k).exists()
        }
        self.total = self.course.assignments[0].points

    def done(self, number):
        sheet = self.course.sheets[number]
        return self.blank | {
            CODE: self.key[CODE],
            "personal.toml": self.key[f"key/{sheet}.toml"],
        }


def under(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def hand_ins(work):
    """For each of thirty students, their files and their mark, which is None if it is withheld."""
    blank, full, code = work.blank, work.total, work.key[CODE]
    unused = b"\nlimit = 0\n"
    bodies = re.sub(r"(?m)^from (paper|__future__).*", "", code.decode())

    def loose(done, files):
        return {"personal.toml": done["personal.toml"], **files}

    kinds = [
        lambda d: ({"work.zip": zipped(d)}, full),
        lambda d: ({"work (1).zip": zipped(under("Downloads/week-2", d))}, full),
        lambda d: ({"work.tar.gz": tarred(under("week-2", d))}, full),
        lambda d: ({"work.tgz": tarred({"work.zip": zipped(d)})}, full),
        lambda d: ({"w.zip": zipped({k.replace("/", "\\"): v for k, v in d.items()})}, full),
        lambda d: ({"w.zip": zipped(under("a", blank) | under("b/c", d))}, full),
        lambda d: ({"w.zip": zipped(under("z", blank) | under("b", d))}, full),
        lambda d: ({"week-2.zip": zipped(blank), "mine.zip": zipped(d)}, full),
        lambda d: (loose(d, {"week-2.zip": zipped(blank), "kmeans.py": code}), full),
        lambda d: (loose(d, {"kmeans.py": code}), full),
        lambda d: ({"kmeans-1.py": code, "personal-2.toml": d["personal.toml"]}, full),
        lambda d: (loose(d, {"kmeans.py": blank[CODE], "kmeans (1).py": code}), full),
        lambda d: (loose(d, {"kmeans.py": code + WRONG, "kmeans (1).py": code}), full),
        lambda d: (
            loose(d, {"kmeans.py.txt": b"\xef\xbb\xbf" + code.replace(b"\n", b"\r\n")}),
            full,
        ),
        lambda d: (loose(d, {"hw.ipynb": notebook("!pip list", bodies, "plot(x)")}), full),
        lambda d: (loose(d, {"my solution.py": code}), full),
        lambda d: (
            {"w.zip": zipped(d | {"__MACOSX/paper/._kmeans.py": b"\0"}), "r.pdf": b""},
            full,
        ),
        lambda d: ({"w.zip": zipped(d | {CODE: code + WRONG})}, full - 6),
        lambda d: ({"w.zip": zipped(under("a", blank) | d | {CODE: code + WRONG})}, full - 6),
        lambda d: ({"w.zip": zipped(d | {CODE: code + b"def ("})}, full - 18),
        lambda d: ({"w.zip": zipped(blank | {CODE: code})}, 18),
        lambda d: (
            {"w.zip": zipped(d | {"handout.json": b'{"version": 1, "assignments": [1]}'})},
            full,
        ),
        lambda d: ({"w.zip": zipped(blank)}, 0),
        lambda d: ({"w.zip": zipped(d)[:5000]}, None),
        lambda d: ({"w.rar": b"Rar!", "week-2.zip": zipped(blank)}, None),
        lambda d: ({"work.pdf": b"%PDF"}, None),
        lambda d: (loose(d, {"hw.ipynb": b'{"cells": [', "kmeans.py": blank[CODE]}), None),
        lambda d: (loose(d, {"kmeans.py": code + unused, "kmeans (1).py": code + WRONG}), None),
        lambda d: (loose(d, {"hw.ipynb": notebook(bodies, WRONG.decode())}), None),
        lambda d: ({}, None),
    ]
    return [kind(work.done(number)) for number, kind in enumerate(kinds)]


def table(path):
    return list(csv.reader(Path(path).read_text(encoding="utf-8").splitlines()))


def write_table(rows):
    with open("roster.csv", "w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(rows)


def test_a_class_of_thirty_goes_from_canvas_to_canvas(idcifs):
    names = [", ".join(reversed(name.split())) for name in NAMES]
    heading = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    rows = [[name, str(100 + n), "", f"u{n}", "A"] for n, name in enumerate(names)]
    write_table([[*heading, "Quiz (5)"], ["    Points Possible", *[""] * 4, "9.00"], *rows])
    work = Work(names)
    download = {"goneaway_77_1_w.zip": zipped(work.done(30))}
    for n, (files, _) in enumerate(expected := hand_ins(work)):
        prefix = re.sub(r"\W", "", names[n]).lower() + "_LATE" * (n % 4 == 0)
        for name, content in files.items():
            download[f"{prefix}_{100 + n}_{9000 + len(download)}_{name}"] = content
    Path("submissions.zip").write_bytes(zipped(download))

    outcome = idcifs("assignment", "grade", "submissions.zip", "--roster", "roster.csv")
    assert outcome.status == 0
    first, second, *imported = table("grades/import.csv")
    assert (first[:-1], second[0], float(second[-1])) == (heading, "Points Possible", work.total)
    marks = [mark for _, mark in expected]
    assert [(row[:-1], float(row[-1])) for row in imported] == [
        (row, mark) for row, mark in zip(rows, marks, strict=True) if mark is not None
    ]
    *enrolled, gone = table("grades/gradebook.csv")[1:]
    assert (gone[0], float(gone[2])) == ("goneaway (not on the roster)", work.total)
    for row, mark in zip(enrolled, marks, strict=True):
        assert row[-1].startswith("NO MARK") == (mark is None)
        assert mark or f"\n{row[0]}: " in outcome.out  # no 0 and no blank is silent
    assert "w.zip/b/c/paper/kmeans.py" in Path("grades", names[5], "report.txt").read_text("utf-8")


def test_a_class_of_thirty_goes_from_moodle_to_moodle(idcifs):
    heading = ["Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)"]
    rows = [[f"Participant {500 + n}", name, "", "100.00", "-"] for n, name in enumerate(NAMES)]
    write_table([heading, *rows])
    work, download = Work(NAMES), {}
    for n, (files, _) in enumerate(expected := hand_ins(work)):
        download |= under(f"{NAMES[n]}_{500 + n}_assignsubmission_file", files)
    Path("CS1-Week 2-17.zip").write_bytes(zipped(download))

    assert idcifs("assignment", "grade", "CS1-Week 2-17.zip", "--roster", "roster.csv").status == 0
    first, *imported = table("grades/import.csv")
    assert {"Identifier", "Grade", "Last modified (grade)"} <= set(first)  # or Moodle refuses it
    assert [(row[0], float(row[-1])) for row in imported] == [
        (row[0], round(100 * mark / work.total, 2))
        for row, (_, mark) in zip(rows, expected, strict=True)
        if mark is not None
    ]


def python_310():
    found = [shutil.which("python3.10", path=folder) for folder in os.get_exec_path()]
    found += Path.home().glob(".pyenv/versions/3.10*/bin/python3.10")
    for python in filter(None, found):
        if subprocess.run([python, "-V"], capture_output=True).returncode == 0:
            return python
    return pytest.skip("there is no Python 3.10")


@pytest.fixture
def gradescope(tmp_path):
    """Build an image whose python3 is 3.10, and give a function that submits to it.

    Its apt-get is a stand-in, which installs a bare environment of the Python that runs the tests.
    """
    if sys.platform != "linux":
        pytest.skip("Gradescope runs Linux")
    root, path = tmp_path / "autograder", tmp_path / "image" / "bin"
    subprocess.run([python_310(), "-m", "venv", "--without-pip", path.parent], check=True)
    for tool in ("bash", "cat", "dirname", "ln", "mkdir"):
        (path / tool).symlink_to(shutil.which(tool))
    (path / "apt-get").write_text(
        '#!/usr/bin/env bash\n[[ "$*" != "install -y "*" python3.11" ]] ||\n'
        f"ln -s {os.path.realpath(sys.executable)} {path}/python3.11\n"
    )
    (path / "apt-get").chmod(0o755)

    def limit_memory():
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (384 * 2**20,) * 2)  # each of two processes

    def run(*command):
        options = {"cwd": root, "env": {"PATH": str(path)}, "preexec_fn": limit_memory}
        return subprocess.run(command, capture_output=True, text=True, **options)

    def submit(name, files, setup=True):
        for folder in ("source", "submission", "results"):
            shutil.rmtree(root / folder, ignore_errors=True)
        with zipfile.ZipFile("autograder.zip") as archive:
            archive.extractall(root / "source")
            mode = archive.getinfo("run_autograder").external_attr >> 16
        Path(shutil.copy(root / "source" / "run_autograder", root)).chmod(mode)
        assert not setup or run("bash", "source/setup.sh").returncode == 0
        users = [{"email": "a@example.org", "id": 1, "name": name}]
        (root / "submission_metadata.json").write_text(json.dumps({"users": users}))
        saved(files, root / "submission")
        staff = run(root / "run_autograder").stdout
        return json.loads((root / "results" / "results.json").read_bytes()), staff

    return submit


def test_the_autograder_marks_whatever_is_handed_in_and_hides_its_secrets(idcifs, gradescope):
    work = Work(["Ng, Ann", "Lee, Bo"])
    assert f"{work.total} points" in idcifs("assignment", "gradescope").out
    assert "did not finish" in gradescope("Ann Ng", work.done(0), setup=False)[0]["output"]

    done = work.done(0)
    results, _ = gradescope("Ann Ng", under("a", work.blank) | {"mine.zip": zipped(done)})
    assert results["score"] == sum(test["max_score"] for test in results["tests"]) == work.total
    for files in ({}, {"w.rar": b"Rar!"}):
        results, _ = gradescope("Ann Ng", files)
        assert results["score"] == 0
        assert re.search("Nothing was handed in|only zip and tar", results["output"])

    borrowed, _ = gradescope("Bo Lee", done)  # Ann's answers, under Ann's sheet's name
    assert 18 <= borrowed["score"] < work.total - 5
    shown = {test["name"] for test in borrowed["tests"] if test["visibility"] == "visible"}
    assert shown == {task.function for task in work.course.assignments[0].tasks}

    telling = b"\ndef objective(*given): raise ValueError('LEAK', given)\n"
    greedy = b"def resume_kmeans(*_): return bytearray(2**29)\n"
    old = b'{"version": 1, "assignments": ["words"]}'
    faulty = done | {CODE: done[CODE] + telling + greedy, "handout.json": old}
    results, staff = gradescope("Ann Ng", faulty)
    assert results["score"] == work.total - 8
    assert "LEAK" in staff and "MemoryError" in staff
    for secret in ("LEAK", "objective([", "right answer", str(SEED)):
        assert secret not in json.dumps(results)
    assert "stdout_visibility" not in results

    write_autograder(show_cases=True)
    assert "LEAK" in json.dumps(gradescope("Ann Ng", faulty)[0])


def test_numbered_sheets_are_named_by_the_students_and_sharing_one_is_noted(idcifs):
    work = Work(2)
    for name, number in {"ann": 0, "bo": 1, "cy": 1}.items():
        saved({"work.zip": zipped(work.done(number))}, f"class/{name}")
    other = handout_files(new_course("mine.toml", seed=1, students=3), solved=True)
    other["personal.toml"] = other["key/sheet-03.toml"]
    saved({"work.zip": zipped(other)}, "class/di")
    *students, di = idcifs("assignment", "grade", "class", "--json").json["students"]
    assert "is not this handout's" in di["attention"]
    assert [each["score"] for each in students] == [work.total] * 3
    shared = [[note for note in each["notes"] if "sheet" in note] for each in students]
    assert shared == [[], *([f"The sheet sheet-02 was also used by {n}."] for n in ("cy", "bo"))]


def test_personal_answers_that_may_be_on_the_wrong_sheet_or_elsewhere_are_withheld(idcifs):
    work = Work(["Ann", "Bo", "Cy", "Di"])
    key = work.done(4)["personal.toml"]
    handed_in = {
        "Ann": work.done(0),
        "Bo": work.done(0),
        "Cy": work.blank | {CODE: work.key[CODE], "personal.pdf": b"%PDF"},
        "Di": work.done(3) | {"personal.toml": b"sheet = 'Di'", "mine.rar": b""},
        "Late": work.done(0),
        "Later": work.done(4) | {"personal.toml": key.replace(b"spare-1", b"Spare 1.md")},
    }
    saved({f"{name}.zip": zipped(files) for name, files in handed_in.items()})
    students = idcifs("assignment", "grade", "class", "--json").json["students"]
    assert [each["attention"] for each in students] == [
        "",
        "personal.toml names the sheet Ann, but was marked on Bo.",
        "Not read: Cy.zip/personal.pdf.",
        "Di.zip/mine.rar cannot be read: only zip and tar archives are read.",
        "personal.toml names the sheet Ann, which is another student's.",
        "",
    ]
    assert students[0]["score"] == students[-1]["score"] == work.total
