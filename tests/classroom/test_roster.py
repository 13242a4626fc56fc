"""Course systems' exports, and the tables that they import."""

from pathlib import Path

import pytest

from idcifs_ref.classroom.roster import Student, read_roster
from idcifs_ref.errors import InputError

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Notes,Quiz (7),Week 2 (8),Current Score
,,,,,,,Manual Posting,
    Points Possible,,,,,,10.00,"1,000.00",(read only)
"Lee, Ann",101,s1,alee,A,,9,,90
"Ng, Bo",102,s2,bng,A,,8,,80
"Ng, Bo",103,s3,bng2,B,,7,,70
"Student, Test",999,,0a1b,A,,,,
"""
WORKSHEET = """\
\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum Grade",\
"Last modified (grade)","Feedback comments"
"Participant 101","Ann Lee",ann@example.org,Submitted,,"50,00","Monday, 5 May 2025, 9:00 AM","- ok"
"Participant 102","Bo Ng",bo@example.org,"No submission",,"50,00",,
"""
PARTICIPANTS = "First name;Last name;Email address;Groups\nZoë;van Dam;z@example.org;\nBo;Ng;b@x;\n"


def roster(text):
    Path("roster.csv").write_text(text, encoding="utf-8")
    return read_roster("roster.csv")


@pytest.mark.parametrize(
    "text",
    [
        'Student,ID,Section\nPoints Possible,,\n"Lee, Ann",1,A\n"Ng, Bo",2,A\n',
        "Class list\n\n Name ;Email\r\nLee, Ann;a@x\r\n\r\nNg,  Bo;b@x\r\n",
        "Lee, Ann\nNg, Bo\n",
        '"Lee, Ann"\n"Ng, Bo"\n',
    ],
)
def test_headings_and_totals_are_not_students(text):
    assert roster(text).names == ["Lee, Ann", "Ng, Bo"]


def test_a_table_without_a_column_of_names_is_refused():
    with pytest.raises(InputError, match="no column called Student"):
        roster("Kennung,Vollständiger Name,Bewertung\nTeilnehmer/in1,Ann Lee,\n")


def test_canvas_gets_its_own_columns_and_only_one_more():
    table = roster(CANVAS).for_import({"Lee, Ann": 7, "Ng, Bo (bng2)": 0}, 14, "New")
    assert table == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "New"],
        ["Points Possible", "", "", "", "", 14],
        ["Lee, Ann", "101", "s1", "alee", "A", 7],
        ["Ng, Bo", "103", "s3", "bng2", "B", 0],
    ]


def test_an_assignment_that_canvas_has_keeps_its_id_and_its_maximum():
    table = roster(CANVAS).for_import({"Lee, Ann": 7}, 14, "week 2")
    assert [row[-1] for row in table[:3]] == ["Week 2 (8)", 1000, 500]


def test_canvas_with_names_in_two_columns():
    table = roster("LastName,FirstName,ID,Section\nPoints Possible,,,\nLee,Ann,1,A\n")
    assert table.for_import({"Ann Lee": 3}, 4, "New")[1:] == [
        ["Points Possible", "", "", "", 4],
        ["Lee", "Ann", "1", "A", 3],
    ]


def test_moodles_worksheet_is_filled_in_within_its_maximum():
    assert roster(WORKSHEET).for_import({"Ann Lee": 7}, 14, "unused") == [
        ["Identifier", "Full name", "Email address", "Last modified (grade)", "Grade"],
        ["Participant 101", "Ann Lee", "ann@example.org", "Monday, 5 May 2025, 9:00 AM", 25],
    ]


def test_a_worksheet_whose_grade_is_not_in_points_is_refused():
    with pytest.raises(InputError, match="maximum in points"):
        roster(WORKSHEET.replace("Maximum Grade", "Scale")).for_import({}, 14, "unused")


def test_canvass_columns_are_put_back_in_its_order():
    table = roster("Section,Notes,ID,Student\nA,,1,Ann Lee\n").for_import({"Ann Lee": 3}, 4, "New")
    assert table[::2] == [["Student", "ID", "Section", "New"], ["Ann Lee", "1", "A", 3]]


def test_any_other_roster_gets_percentages():
    table = roster(PARTICIPANTS).for_import({"Bo Ng": 7}, 14, "New")
    assert table == [
        ["First name", "Last name", "Email address", "New"],
        ["Bo", "Ng", "b@x", 50],
    ]


@pytest.mark.parametrize(
    ("text", "student", "name"),
    [
        (CANVAS, Student("ngbo", "103"), "Ng, Bo (bng2)"),
        (CANVAS, Student("leeann", "555"), None),  # a namesake who has left
        (CANVAS, Student("Ann Lee"), "Lee, Ann"),
        (CANVAS, Student("bng"), "Ng, Bo (bng)"),
        (CANVAS, Student("Bo Ng"), None),
        (WORKSHEET, Student("Participant", "102"), "Bo Ng"),
        ("Identifier,Grade\nParticipant 7,\n", Student("Participant", "7"), "Participant 7"),
        (PARTICIPANTS, Student("Zoe\u0308 van Dam", "7"), "Zoë van Dam"),
        (PARTICIPANTS, Student("vandamzoe", "7"), "Zoë van Dam"),
        ("Name,ID\nAnn Lee,1\nBo Ng,2\n", Student("ngbo", "1"), "Bo Ng"),  # not Canvas's ids
    ],
)
def test_a_student_is_matched_to_one_row_or_to_none(text, student, name):
    found = roster(text).find(student)
    assert (found and found.name) == name
