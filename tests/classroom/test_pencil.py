"""Pencil exercises: each key is worked out again here, from the table that the student sees."""

import html
import re
from fractions import Fraction
from math import log, log2, prod

import pytest

from idcifs_ref.classroom.pencil import sheets, write_pencil

NUMBER = r"\d+(?:[./]\d+)?"
SHEETS = sheets(40, seed=3)


def each(number):
    return [(sheet[number].given[1:], sheet[number].key) for sheet in SHEETS.values()]


def test_no_two_students_share_an_exercise():
    assert len({str(exercise.given) for sheet in SHEETS.values() for exercise in sheet}) == 200


def test_the_seed_decides_and_a_late_student_changes_no_other_sheet():
    assert sheets(["Ann", "Bo"])["Ann"] == sheets(["Ann"])["Ann"] != sheets(["Ann"], seed=1)["Ann"]


def test_the_tfidf_key():
    for given, key in each(0):
        scores = {}
        for w, row in enumerate(key[0][1:], start=1):
            tf = [Fraction(counts[w], sum(counts[1:])) for counts in given]
            scores[row[0]] = sum(tf) / 4 * log(4 / sum(map(bool, tf)))
            assert row[1:5] == tf
            assert float(row[-1].split()[-1]) == pytest.approx(scores[row[0]], abs=5.01e-4)
        assert len({round(score, 3) for score in scores.values()}) == 3
        assert ", ".join(sorted(scores, key=scores.get, reverse=True)) in key[1]


def test_the_chi_square_key():
    for ((_, size_a, *in_a), (_, size_b, *in_b)), key in each(1):
        scores = []
        for a, b, table in zip(in_a, in_b, key[:2], strict=True):
            c, d = size_a - a, size_b - b
            scores.append(
                Fraction(
                    (a + b + c + d) * (a * d - b * c) ** 2, (a + b) * (c + d) * size_a * size_b
                )
            )
            assert sum(table[3][1:5]) == table[3][5] == scores[-1]
        assert scores[0] != scores[1]
        assert key[2].endswith("wing." if scores[0] > scores[1] else "road.")


def test_the_kmeans_key():
    for given, (table, sentence) in each(2):
        points, j, clusters = [row[1:] for row in given], 0, {"A": [], "B": []}
        for (x, y), row in zip(points, table[1:], strict=True):
            a, b = ((x - u) ** 2 + (y - v) ** 2 for u, v in points[:2])
            assert a != b
            assert row[1:] == [a, b, "A" if a < b else "B"]
            clusters[row[3]].append((x, y))
        for members in clusters.values():
            u, v = (Fraction(sum(axis), len(members)) for axis in zip(*members, strict=True))
            j += sum((x - u) ** 2 + (y - v) ** 2 for x, y in members)
            assert f"({u}, {v})" in sentence
        assert sentence.endswith(f" to {j}.")


def test_the_em_key():
    for given, key in each(3):
        joint = []
        for name, row in zip("AB", key[1][1:], strict=True):
            members = [counts[1:4] for counts in given if counts[4] == name]
            top = [1 + sum(column) for column in zip(*members, strict=True)]
            prior, words = Fraction(len(members), 4), [Fraction(n, sum(top)) for n in top]
            assert row[1:] == [prior, *words]
            joint.append(prior * prod(map(pow, words, given[0][1:4])))
        assert joint[0] != joint[1]
        assert key[3].startswith(f"P(A|d1) = {joint[0] / sum(joint)} ")
        assert key[3].endswith("A." if joint[0] > joint[1] else "B.")


def test_the_nmi_key():
    def h(sizes):
        return -sum(size / sum(sizes) * log2(size / sum(sizes)) for size in sizes if size)

    for given, key in each(4):
        table = [row[1:] for row in given]
        cells = [n for row in table for n in row]
        both = h(list(map(sum, table))) + h(list(map(sum, zip(*table, strict=True))))
        assert key[0].endswith(f"= {Fraction(sum(map(max, table)), sum(cells))}.")
        assert float(key[-1].split()[-1][:-1]) == pytest.approx(
            2 - 2 * h(cells) / both, abs=5.01e-4
        )


def test_names_stay_text_and_only_the_key_has_answers(idcifs, tmp_path):
    (tmp_path / "roster.txt").write_bytes("\ufeffZoë  Ng\r\n\r\n<script>\r\n".encode())
    assert idcifs("assignment", "pencil", "out", "--roster", "roster.txt").status == 0
    exercises, key = (
        (tmp_path / "out" / f"{n}.html").read_text("utf-8") for n in ("exercises", "key")
    )
    for page in (exercises, key):
        assert page.count("<article>") == 2
        assert ": Zoë Ng<" in page
        assert "<script>" not in page
    assert ("The ranking is" in exercises, "The ranking is" in key) == (False, True)


def test_only_some_exercises_keep_their_numbers():
    assert sheets(["Ann"], only="NMI, kmeans")["Ann"] == sheets(["Ann"])["Ann"][2::2]


def test_the_grid_has_the_keys_final_answers(tmp_path):
    grid = write_pencil(tmp_path / "out", 40, seed=3)[2].read_text("utf-8")
    for row, sheet in zip(grid.split("<tr>")[2:], SHEETS.values(), strict=True):
        cells = re.findall("<td>(.*?)</td>", html.unescape(row))[1:]
        tfidf, chi, kmeans, em, nmi = (exercise.key for exercise in sheet)
        assert cells[0].split("; ")[0].replace(" >", ",") in tfidf[1]
        assert re.findall(NUMBER, cells[0]) == re.findall(NUMBER, tfidf[2].split("scaled")[1])
        assert cells[1] == f"{chi[0][3][5]}, {chi[1][3][5]}; {chi[2][-5:-1]}"
        assert cells[2].startswith("".join(line[3] for line in kmeans[0][1:]))
        assert re.findall(NUMBER, cells[2]) == re.findall(NUMBER, kmeans[1])
        assert cells[3] == em[3][10:-1].replace(", so d1 goes to", ";")
        assert cells[4] == f"{nmi[0].split()[-1][:-1]}; NMI {nmi[-1].split()[-1][:-1]}"


def test_a_course_systems_export_is_a_roster(idcifs, tmp_path):
    text = 'Student,ID,Section\nPoints Possible,,\n"Lee, Ann",1,A\n"Ng, Bo",2,A\n'
    (tmp_path / "roster.csv").write_text(text)
    assert idcifs("assignment", "pencil", "out", "--roster", "roster.csv").status == 0
    page = (tmp_path / "out" / "exercises.html").read_text("utf-8")
    assert re.findall("<h1>.*?: (.*?)<", page) == ["Lee, Ann", "Ng, Bo"]


def test_bad_input_is_refused(idcifs, tmp_path):
    (tmp_path / "twins.txt").write_text("Sam\nSam\n")
    for arguments, complaint in {
        "--students 0": "from 1 to 500",
        "--students 501": "from 1 to 500",
        "--roster twins.txt": "called Sam",
        "--only words": "choose from tfidf",
        ".": "not an empty folder",
    }.items():
        assert complaint in idcifs("assignment", "pencil", *arguments.split()).refusal


@pytest.mark.slow
def test_the_largest_class_can_be_served():
    assert len(sheets(500)) == 500


@pytest.mark.slow
def test_each_student_has_one_printed_page(browser, tmp_path):
    exercises, _, _ = write_pencil(tmp_path / "out", 3)
    page = browser.new_page()
    page.goto(exercises.as_uri())
    for paper in ("A4", "Letter"):
        pdf = page.pdf(
            format=paper, margin=dict.fromkeys(("top", "bottom", "left", "right"), "1cm")
        )
        assert pdf.count(b"/Type /Page\n") == 3
    page.close()


@pytest.mark.slow
def test_the_grid_for_forty_students_is_one_printed_page(browser, tmp_path):
    page = browser.new_page()
    page.goto(
        write_pencil(tmp_path / "out", [f"A Rather Long Name {n}" for n in range(40)])[2].as_uri()
    )
    for paper in ("A4", "Letter"):
        assert page.pdf(format=paper, landscape=True).count(b"/Type /Page\n") == 1
    page.close()
