"""idcifs oracle"""

from argparse import REMAINDER, ArgumentParser, Namespace
from textwrap import fill, indent

from idcifs_ref.cli.console import complain, print_json, status, working
from idcifs_ref.cli.options import CORPUS_HELP, add_reading_options, documents_from
from idcifs_ref.errors import InputError
from idcifs_ref.oracle import catalogue, check, vectors, write_requests, write_vectors
from idcifs_ref.oracle.compare import title
from idcifs_ref.oracle.judge import PRECISIONS
from idcifs_ref.oracle.report import JUNIT
from idcifs_ref.oracle.selection import REQUESTS
from idcifs_ref.output.files import require_writable, write_text
from idcifs_ref.output.text import counted, printable


def configure(parser: ArgumentParser) -> None:
    """Add the command's arguments."""
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    _configure_check(actions.add_parser("check", help="find where a candidate first goes wrong"))
    action = actions.add_parser("vectors", help="write the test vectors, a JSON file an operation")
    action.add_argument(
        "folder", metavar="DIR", nargs="?", default="oracle-vectors", help="(default: %(default)s)"
    )
    action = actions.add_parser("mistakes", help="list the known mistakes, and what catches each")
    action.add_argument("--json", action="store_true", help="print the list as JSON")


def run(options: Namespace) -> int:
    """Carry out the chosen action."""
    return {"check": _check, "vectors": _vectors, "mistakes": _mistakes}[options.action](options)


def _configure_check(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] -- COMMAND..."
    add = parser.add_argument
    add("command", metavar="COMMAND", nargs=REMAINDER, help="starts the candidate")
    add(
        "--timeout", metavar="S", type=float, help="seconds a reply (default: 20, or more if large)"
    )
    add("--save", metavar="DIR", help="where failed cases go (default: a temporary folder)")
    add("--json", action="store_true", help="print the report as JSON")
    add("--junit", metavar="FILE", help="also write each case's result as JUnit XML")
    add = parser.add_argument_group("batch mode, instead of a COMMAND").add_argument
    add("--requests", metavar="FILE", help="only write the requests, one a line")
    add("--replies", metavar="FILE", help="judge their replies; choose the same cases again")
    add = parser.add_argument_group("what passes").add_argument
    add("--require", metavar="OPS", action="append", default=[], help="a skip fails: OP,OP or all")
    add("--allow-inconclusive", action="store_true", help="pass despite inconclusive cases")
    add("--precision", choices=PRECISIONS, default="float64", help="(default: float64)")
    add("--tolerance", metavar="X", type=float, help="instead of the precision's 1e-9 or 1e-4")
    add("--strict", action="store_true", help="ties must be broken as the reference breaks them")
    add = parser.add_argument_group("cases").add_argument
    add("--quick", action="store_true", help="leave out the boundary cases")
    add("--op", metavar="OPS", action="append", default=[], help="only these operations: OP,OP")
    add("--case", metavar="ID", action="append", default=[], help="only these ids; * is anything")
    add("--replay", metavar="FILE", help="instead of the vectors and the boundary cases")
    add("--random", metavar="N", type=int, default=0, help="add N random cases")
    add("--seed", type=int, default=0, help="of all the generated cases (default: 0)")
    add("--corpus", metavar="CORPUS", help=f"add cases on {CORPUS_HELP}")
    add("-k", type=int, help="the corpus's clusters (default: as many as its labels, or 3)")
    add_reading_options(parser)


def _check(options: Namespace) -> int:
    command = options.command[1:] if options.command[:1] == ["--"] else options.command
    if options.requests and (command or options.replies or options.junit):
        raise InputError("--requests only writes a file: judge its replies in a second run")
    if output := options.requests or options.junit:
        inputs = options.corpus, options.replay, options.replies
        require_writable(output, inputs, REQUESTS if options.requests else JUNIT)
    given = vars(options)
    selection = {name: given[name] for name in ("quick", "replay", "random", "seed", "k")}
    selection |= {"operations": options.op, "cases": options.case}
    rules = "replies precision tolerance strict require allow_inconclusive timeout save"
    with working("Making the cases"):
        if options.corpus is not None:
            selection["corpus"] = documents_from(options.corpus, options)
        if options.requests:
            n = write_requests(options.requests, **selection)
            complain(f"wrote {counted(n, 'request')} to {options.requests}")
            return 0
        report = check(
            command, progress=status, **{n: given[n] for n in rules.split()}, **selection
        )
    if options.junit:
        write_text(options.junit, report.to_junit())
    if options.json:
        print_json(report.to_dict())
    else:
        print(report)
    return 0 if report else 1


def _vectors(options: Namespace) -> int:
    files = counted(len(write_vectors(options.folder)), "file")
    print(f"Wrote {counted(len(vectors()), 'vector')} in {files} to {printable(options.folder)}")
    return 0


def _mistakes(options: Namespace) -> int:
    cases = vectors()
    with working("Putting every vector to every mistake"):
        caught = [(mistake, mistake.caught_by(cases)) for mistake in catalogue().values()]
    if options.json:
        names = ("name", "summary", "place", "reading")
        print_json([{n: getattr(m, n) for n in names} | {"caught_by": ids} for m, ids in caught])
        return 0
    for mistake, ids in caught:
        kind = ", a defensible reading" if mistake.reading else ""
        print(f"{mistake.name} ({title(mistake.place)}{kind})\n  {mistake.summary}")
        print(indent(fill(f"Caught by {', '.join(ids)}", 96, break_on_hyphens=False), "  "))
    return 0
