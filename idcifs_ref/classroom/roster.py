"""A class list, as a course system exports it, and the table of marks that the system imports."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple, TypeVar
from unicodedata import normalize

from idcifs_ref.corpora.tables import column_key, parse_table
from idcifs_ref.corpora.text_files import read_text
from idcifs_ref.errors import InputError, require_strings
from idcifs_ref.output.files import AnyPath
from idcifs_ref.output.text import one_line, short_list

MAX_STUDENTS = 500
NAME_COLUMNS = ("student", "full name", "name", "student name", "first name", "firstname")
SURNAME_COLUMNS = ("last name", "lastname", "surname")
ID_COLUMNS = ("email address", "email", "username", "sis login id", "id number", "id", "identifier")
CANVAS_COLUMNS = "student,lastname,firstname,id,sis user id,sis login id,section"  # in its order
NOT_STUDENTS = ("", "points possible", "student, test", "test student")  # rows that Canvas adds
Item = TypeVar("Item")


class Student(NamedTuple):
    """A name, and the id that a course system puts in the names of the student's files."""

    name: str
    id: str = ""


@dataclass(frozen=True)
class Roster:
    """Students, each with a name of their own, and their rows by column key."""

    rows: Mapping[Student, Mapping[str, str]]
    header: Sequence[str] = ()
    points_possible: Mapping[str, str] = field(default_factory=dict)  # Canvas's row of that name

    @property
    def names(self) -> list[str]:
        """In the roster's order."""
        return [student.name for student in self.rows]

    def find(self, student: Student) -> Student | None:
        """The row for a student of a download: by the system's id, or else by name or login."""
        if student.id and any(each.id for each in self.rows):
            return next((each for each in self.rows if each.id == student.id), None)
        aliases = {
            s: [s.name, *(row.get(key, "") for key in ID_COLUMNS)] for s, row in self.rows.items()
        }
        return only_match(student.name, aliases)

    def for_import(
        self, scores: Mapping[str, float], out_of: float, column: str
    ) -> list[Sequence[object]]:
        """The table to import, scaled to the system's own maximum.

        A student with no score has no row: in Canvas a blank erases a mark entered by hand.
        """
        keys = list(map(column_key, self.header))
        kept = [key for key in keys if key in (*NAME_COLUMNS, *SURNAME_COLUMNS, *ID_COLUMNS)]
        most, second_row = 100.0, []  # Moodle's gradebook gives a new item this maximum
        if "identifier" in keys:  # Moodle's grading worksheet
            kept, column = [*kept, "last modified (grade)"], "Grade"
            most = _maximum(next(iter(self.rows.values())).get("maximum grade", ""))
        elif _is_canvas(keys):
            kept = [key for key in CANVAS_COLUMNS.split(",") if key in keys]
            pattern = re.escape(column_key(column)) + r"( \(\d+\))?"
            column = next((h for h in self.header if re.fullmatch(pattern, column_key(h))), column)
            most = _maximum(self.points_possible.get(column_key(column)) or "0") or out_of
            second_row = [["Points Possible", *[""] * (len(kept) - 1), most]]
        names = dict(zip(keys, self.header, strict=True))
        heading = [*(names.get(key, key.capitalize()) for key in kept), column]
        table: list[Sequence[object]] = [heading, *second_row]
        for student, row in self.rows.items():
            if student.name in scores:
                score = round(scores[student.name] * most / out_of, 2)
                table.append([*(row.get(key, "") for key in kept), score])
        return table


def read_roster(path: AnyPath, encoding: str = "utf-8") -> Roster:
    """A table with a column of names, or a list with one name a line."""
    text, wanted = read_text(path, encoding), (*NAME_COLUMNS, "identifier")
    if set(wanted).isdisjoint(map(column_key, re.split(r'[,;\t"\n]', text))):
        if re.search("[;\t]|,.*[,@\\d]", text.strip()):
            raise InputError(f"{path} has no column called Student, Name, Full name or First name")
        header, cells = ["Name"], [[line.strip(' ",')] for line in text.splitlines()]
    else:
        header, table = parse_table(text, str(path), wanted)
        cells = [row.cells for row in table]
    keys = list(map(column_key, header))
    rows = [dict(zip(keys, map(one_line, row), strict=False)) for row in cells]
    points_possible = next((row for row in rows if _name(row).lower() == "points possible"), {})
    rows = [row for row in rows if _name(row).lower() not in NOT_STUDENTS]
    if not rows:
        raise InputError(f"{path} holds no names")
    names = told_apart([(_name(row), _first(row, ID_COLUMNS)) for row in rows])
    ids = [
        row.get("id", "") if _is_canvas(keys) else re.sub(r"\D", "", row.get("identifier", ""))
        for row in rows
    ]
    students = map(Student, student_names(names), ids)
    return Roster(dict(zip(students, rows, strict=True)), header, points_possible)


def student_names(students: int | Iterable[str]) -> Sequence[str]:
    """These names, if no two are the same, or those of so many numbered sheets."""
    names = None if isinstance(students, int) else require_strings("students", students)
    n = students if isinstance(students, int) else len(names or ())
    if not 1 <= n <= MAX_STUDENTS:
        raise InputError(f"the number of students must be from 1 to {MAX_STUDENTS}, not {n}")
    if repeated := [name for name, times in Counter(names).items() if times > 1]:
        raise InputError(f"more than one student is called {short_list(repeated)}")
    return names or [f"Sheet {number}" for number in range(1, n + 1)]


def told_apart(students: Sequence[tuple[str, str]]) -> list[str]:
    """Each name, followed by its id if another student has the same name."""
    times = Counter(name.casefold() for name, _ in students)
    return [
        f"{name} ({id})" if id and times[name.casefold()] > 1 else name for name, id in students
    ]


def only_match(name: str, aliases: Mapping[Item, Iterable[str]]) -> Item | None:
    """The one item that goes by this name, if only one does.

    >>> only_match("ngzoe", {1: ["Zoë Ng"], 2: ["Ng, Zo"]})
    1
    """
    spelt = spellings(name)
    found = [item for item in aliases if any(spelt & spellings(each) for each in aliases[item])]
    return found[0] if len(found) == 1 else None


@cache
def spellings(name: str) -> set[str]:
    """A name without accents, case or punctuation, and with its surname first or last."""
    unaccented = re.sub("[\u0300-\u036f]", "", normalize("NFKD", name))
    words = re.findall(r"[^\W_]+", unaccented.casefold())
    return {"".join(words[i:] + words[:i]) for i in range(len(words))}


def _name(row: Mapping[str, str]) -> str:
    """Marking in Moodle can be anonymous, and then there is only an identifier."""
    parts = f"{_first(row, NAME_COLUMNS[4:])} {_first(row, SURNAME_COLUMNS)}".strip()
    return _first(row, NAME_COLUMNS[:4]) or parts or row.get("identifier", "")


def _first(row: Mapping[str, str], keys: Iterable[str]) -> str:
    return next(filter(None, map(row.get, keys)), "")


def _is_canvas(keys: Sequence[str]) -> bool:
    return ("student" in keys or "lastname" in keys) and "id" in keys and "section" in keys


def _maximum(cell: str) -> float:
    """A maximum, as any language writes it. Both systems give it two decimals."""
    if not (match := re.fullmatch(r"(\d[\d.,\s]*?)(?:[.,](\d\d?))?", cell)):
        raise InputError(f"the roster must give the assignment's maximum in points, not {cell!r}")
    return float("".join(filter(str.isdigit, match[1])) + f".{match[2] or 0}")
