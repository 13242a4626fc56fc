"""idcifs assignment"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from idcifs_ref.classroom.course import course
from idcifs_ref.classroom.exercises import KINDS
from idcifs_ref.classroom.gradebook import IMPORT, require_grades_folder
from idcifs_ref.classroom.gradescope import write_autograder
from idcifs_ref.classroom.grading import grade
from idcifs_ref.classroom.handout import write_handout
from idcifs_ref.classroom.marker import MEMORY, TIMEOUT
from idcifs_ref.classroom.marks import total
from idcifs_ref.classroom.pencil import write_pencil
from idcifs_ref.classroom.roster import read_roster
from idcifs_ref.cli.console import print_json, status, working
from idcifs_ref.output.text import counted, printable, table


def configure(parser: ArgumentParser) -> None:
    """Add the command's arguments."""
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    handout = actions.add_parser("handout", help="write briefs, stubs and public tests")
    grading = actions.add_parser("grade", help="grade one submission, or a class")
    gradescope = actions.add_parser("gradescope", help="write Gradescope's autograder.zip")
    pencil = actions.add_parser("pencil", help="write pencil exercises, and their key")

    add = handout.add_argument
    add("folder", metavar="DIR", help="a new folder")
    add("--seed", type=int, help="makes the personal sheets (default: a new secret)")
    add("--solved", action="store_true", help="fill in the answers, for the teacher")

    add = grading.add_argument
    add("folder", metavar="DIR", help="a submission, or a class's folder or download")
    add("--roster", metavar="FILE", help=f"Canvas's or Moodle's export, to make {IMPORT} from")
    add("--column", metavar="NAME", help="the assignment's name in Canvas (default: a new one)")
    add("--student", metavar="NAME", help="take all of DIR for this student's work")
    add("--seed", type=int, help="chooses the fresh cases (default: the handout's)")
    add("--memory", metavar="MIB", type=int, default=MEMORY, help="a student (default: 1024)")
    add("--unconfined", action="store_true", help="let students' code use files and the network")
    add("--out", metavar="DIR", help="for the gradebook and reports (default: a new grades/)")
    add("--json", action="store_true", help="print the grades as JSON")

    add = gradescope.add_argument
    add("file", metavar="FILE", nargs="?", default="autograder.zip", help="(default: %(default)s)")
    add("--show-cases", action="store_true", help="show students the cases that they fail")

    add = pencil.add_argument
    folder = "pencil-exercises"
    add("folder", metavar="DIR", nargs="?", default=folder, help=f"(default: {folder})")
    add("--only", metavar="A,B", help=f"some of {', '.join(KINDS)}")
    add("--seed", type=int, default=0, help="chooses the numbers (default: 0)")

    names = ", ".join(f"{each.number} {each.name}" for each in course())
    for add in (handout.add_argument, grading.add_argument, gradescope.add_argument):
        add("--only", metavar="A,B", help=f"some of the assignments, by name or number: {names}")
        add("--course", metavar="FILE", help="sets assignments, points and the corpus")
    for add in (grading.add_argument, gradescope.add_argument):
        add("--timeout", metavar="S", type=float, default=TIMEOUT, help="a function (default: 10)")
    for add in (handout.add_argument, grading.add_argument, pencil.add_argument):
        add("--encoding", metavar="E", default="utf-8", help="of tables (default: utf-8)")
    for action in (handout, pencil):
        add = action.add_mutually_exclusive_group().add_argument
        add("--students", metavar="N", type=int, help="numbered sheets (default: 30)")
        add("--roster", metavar="FILE", help="a sheet for each name in this export or list")


def run(options: Namespace) -> int:
    """Carry out the chosen action."""
    actions = {"handout": _handout, "grade": _grade, "gradescope": _gradescope, "pencil": _pencil}
    actions[options.action](options)
    return 0


def _students(options: Namespace) -> list[str] | int | None:
    students: int | None = options.students
    return read_roster(options.roster, options.encoding).names if options.roster else students


def _handout(options: Namespace) -> None:
    with working("Recording the public tests"):
        made, record = write_handout(
            options.folder,
            options.only,
            solved=options.solved,
            course=options.course,
            seed=options.seed,
            students=_students(options),
        )
    rows = []
    for a in made.assignments:
        points = total([a.points]), total(q.points for q in a.questions)
        rows.append((f"{a.number} {a.name}", a.title, f"{a.hours:.1f}", *points))
    print(table([("assignment", "", "hours", "points", "questions"), *rows], left=2))
    print(f"\nWrote {counted(len(rows), 'assignment')} to {printable(options.folder)}")
    print(f"Keep {printable(str(record))}, and keep it secret: grading needs it")


def _grade(options: Namespace) -> None:
    if options.out:
        require_grades_folder(Path(options.out))
    shared = ("course", "roster", "student", "encoding", "seed", "timeout", "memory")
    with working("Making fresh cases"):
        book = grade(
            options.folder,
            options.only,
            confined=not options.unconfined,
            on_student=lambda student: status(f"Grading {student}"),
            **{name: getattr(options, name) for name in shared},
        )
    folder = book.write(options.out, options.column)
    if options.json:
        print_json(book.to_dict() | {"folder": str(folder)})
    else:
        print(f"{book}\n\nWrote the gradebook, reports and results to {printable(str(folder))}")
        if book.roster:
            print(f"Import {printable(str(folder / IMPORT))} into your course system")


def _gradescope(options: Namespace) -> None:
    made = write_autograder(
        options.file,
        options.only,
        course=options.course,
        show_cases=options.show_cases,
        timeout=options.timeout,
    )
    points = total(each.points for each in made.assignments)
    print(f"Wrote {printable(options.file)}. On Gradescope, give the autograder {points} points")


def _pencil(options: Namespace) -> None:
    students = _students(options)
    exercises, key, grid = write_pencil(
        options.folder, 30 if students is None else students, options.seed, options.only
    )
    print(printable(f"Wrote {exercises} to print and hand out, and {key} and {grid} to keep"))
