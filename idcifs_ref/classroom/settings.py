"""Course files: what a teacher sets, and the record of it that grading reads again."""

import json
import re
import secrets
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from difflib import get_close_matches
from hashlib import sha256
from itertools import accumulate, pairwise
from os.path import abspath
from pathlib import Path
from typing import Any
from unicodedata import normalize

from idcifs_ref.classroom.course import VERSION, Assignment, Course, chosen, course
from idcifs_ref.classroom.roster import student_names
from idcifs_ref.corpora.read import read_corpus
from idcifs_ref.corpora.text_files import read_text
from idcifs_ref.errors import InputError, warn
from idcifs_ref.output.files import AnyPath, unused, write_text
from idcifs_ref.output.text import short_list

SUFFIX = ".course.toml"
SPARE_SHEETS = 3  # for students who join late
RECORDED = {"id": str, "sheets": list, "documents": list}  # in the file beside a handout alone
KEYS = {"assignments": list, "points": dict, "corpus": str, "seed": int} | RECORDED
KINDS = {"questions", *(kind for each in course() for kind in each.personal)}
Only = Iterable[str | int] | str | None
Settings = dict[str, Any]


def new_course(
    file: AnyPath | None = None,
    only: Only = None,
    seed: int | None = None,
    students: int | Iterable[str] | None = None,
) -> Course:
    """A course file's settings, or the defaults, and a secret seed unless one is given."""
    settings = _read(file) if file else {}
    if (only, seed, students) != (None, None, None):
        settings.pop("id", None)
    if students is not None or "sheets" not in settings:
        settings["sheets"] = _sheets(30 if students is None else students)
    settings["seed"] = settings.get("seed", secrets.randbits(63)) if seed is None else seed
    made = _course(settings, only)
    return replace(made, id=made.id or sha256(course_text(made).encode()).hexdigest()[:12])


def course_text(made: Course) -> str:
    """A course file that says everything about a course, its secrets included."""
    names = [each.name for each in made.assignments]
    points = {name: 0.0 for each in chosen(names) for name in _points(each)}
    points |= {name: n for each in made.assignments for name, n in _points(each).items()}
    settings = {"id": made.id, "seed": made.seed, "assignments": names, "sheets": made.sheets}
    settings["documents"] = made.documents
    lines = ["# Grading needs this file. Keep it from the students: the seed gives their answers."]
    lines += [f"{key} = {_toml(value)}" for key, value in settings.items()]
    lines += ["\n[points]", *(f'"{name}" = {n}' for name, n in points.items())]
    return "\n".join(lines) + "\n"


def keep_course(made: Course, handout: AnyPath, source: AnyPath | None) -> Path:
    """Write the course file beside its handout, unless the handout was made from that very file."""
    if source and _read(source).get("id") == made.id:
        return Path(source)
    folder = Path(abspath(handout))
    path = unused(folder.parent, folder.name, SUFFIX)  # An earlier handout may need its own still.
    write_text(path, course_text(made))
    return path


def course_to_grade(
    manifest: Mapping[str, Any], file: AnyPath | None, only: Only, folders: Iterable[Path]
) -> Course:
    """The course of the handout with this manifest, whose course file is `file` or in `folders`.

    `file` and `only` may choose other points and assignments, but not other sheets. Without the
    handout's course file, as for a handout of version 1, there are only the functions to grade.
    """
    given, wanted = _read(file) if file else {}, manifest.get("id")
    nearby = (_read(path) for folder in folders for path in folder.glob(f"*{SUFFIX}"))
    records = [] if manifest.get("version") == 1 else [given] if "id" in given else nearby
    found = {
        each["id"]: each for each in records if each.get("id") and wanted in (None, each["id"])
    }
    if len(found) > 1 or (manifest.get("version") == VERSION and not found):
        raise InputError(
            f"name with --course the *{SUFFIX} file that was written beside this handout"
            + (f": the one with id = {_toml(wanted)}" if wanted else "")
        )
    record: Settings = next(iter(found.values()), {"assignments": manifest.get("assignments")})
    settings = given | record | {key: given[key] for key in given.keys() & {"assignments"}}
    settings["points"] = [*record.get("points", ()), *given.get("points", ())]
    if not found:
        if not manifest and "id" not in given:
            warn(f"found no handout's *{SUFFIX} file, so only the functions are graded")
        settings["points"] += [(kind, 0) for kind in KINDS]
    return replace(_course(settings, only), version=VERSION if found else 1)


def _course(settings: Settings, only: Only) -> Course:
    """A task that is given no points is not set."""
    assignments = []
    for each in chosen(settings.get("assignments") if only is None else only):
        points = _points(each)
        for key, value in settings.get("points", ()):
            name = f"{each.name}.{key}" if key in KINDS else key
            if name in points:
                points[name] = round(value, 2)
            elif name == each.name:
                automatic = {k: n for k, n in points.items() if not k.endswith(".questions")}
                points |= _scaled(automatic, value)
        per_question = points[f"{each.name}.questions"]
        each = replace(
            each,
            tasks=[replace(t, points=points[t.function]) for t in each.tasks if points[t.function]],
            personal={kind: n for kind in each.personal if (n := points[f"{each.name}.{kind}"])},
            questions=[replace(q, points=per_question) for q in each.questions if per_question],
        )
        assignments += [each] if each.points else []
    if not assignments:
        raise InputError("the course gives no points for any task")
    documents = [(text, label) for text, label in settings.get("documents", ())]
    seed, sheets = settings.get("seed", 0), settings.get("sheets", ())
    return Course(assignments, seed, sheets, documents, settings.get("id", ""))


def _scaled(points: Mapping[str, float], total: float) -> dict[str, float]:
    """In hundredths that add up to the total, since it is the running sums that are rounded."""
    before = sum(points.values()) or 1
    ends = [round(n * total / before, 2) for n in accumulate(points.values(), initial=0)]
    return dict(zip(points, (round(end - start, 2) for start, end in pairwise(ends)), strict=True))


def _points(assignment: Assignment) -> dict[str, float]:
    """The points for each function, for each personal task, and for one question."""
    others = {**assignment.personal, "questions": sum(q.points for q in assignment.questions[:1])}
    functions = {task.function: task.points for task in assignment.tasks}
    return functions | {f"{assignment.name}.{kind}": n for kind, n in others.items()}


def _read(file: AnyPath) -> Settings:
    """A course file's settings, with its corpus read, and its points in the order to apply."""
    try:
        settings = tomllib.loads(read_text(file))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{file} is not valid TOML: {error}") from None
    for key, value in settings.items():
        if not isinstance(value, KEYS.get(key, ())) or (key in RECORDED and "id" not in settings):
            raise InputError(
                f"{file}: cannot use {key!r}. A course file sets assignments (a list), corpus "
                "(a path in quotes), seed (a whole number) and then [points]"
            )
    known = [name for each in course() for name in (each.name, *_points(each))]
    pairs: list[tuple[str, Any]] = []
    for key, value in settings.get("points", {}).items():  # TOML nests a key that has a dot in it
        inner = value if isinstance(value, dict) else {"": value}
        pairs += [(f"{key}.{name}".rstrip("."), points) for name, points in inner.items()]
    for key, value in pairs:
        if key not in known and key not in KINDS:
            near = short_list(get_close_matches(key, known, cutoff=0))
            raise InputError(f"{file}: there is no task {key!r}; the nearest are {near}")
        if type(value) not in (int, float) or not 0 <= value <= 1_000:
            raise InputError(f"{file}: the points for {key} must be a number from 0 to 1,000")
    settings["points"] = sorted(pairs, key=lambda pair: (pair[0] not in KINDS, "." not in pair[0]))
    if "corpus" in settings:
        corpus = read_corpus(Path(file).parent / settings["corpus"])
        if not corpus.labels or len(set(corpus.labels)) < 2:
            raise InputError(f"{file}: the corpus needs labels, of at least two classes")
        settings["documents"] = list(zip(corpus.texts, corpus.labels, strict=True))
    return settings


def _sheets(students: int | Iterable[str]) -> list[str]:
    """Numbered sheets, or the students' names as a file may be called, and a few spare ones."""
    names = student_names(students)
    if isinstance(students, int):
        return [f"sheet-{number:02}" for number in range(1, len(names) + 1)]
    safe = [" ".join(re.findall(r"[^\W_]+", normalize("NFC", name)))[:60] for name in names]
    return [*student_names(safe), *(f"spare-{n}" for n in range(1, SPARE_SHEETS + 1))]


def _toml(value: object) -> str:
    """JSON's strings, numbers and lists are also TOML's, but for one control character."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
