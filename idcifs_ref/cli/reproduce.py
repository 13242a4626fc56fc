"""idcifs reproduce"""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from idcifs_ref.api.intervals import RUNS, require_runs
from idcifs_ref.cli.console import complain, print_json, show_progress, working
from idcifs_ref.cli.options import add_reading_options, documents_from, stop_words_from
from idcifs_ref.corpora.datasets import read_dataset
from idcifs_ref.corpora.documents import Documents
from idcifs_ref.corpora.named import DATASETS, is_dataset
from idcifs_ref.corpora.sources import cache_folder
from idcifs_ref.errors import InputError
from idcifs_ref.experiments.constraints import FEW_RUNS, Users, reproduce_constraints
from idcifs_ref.experiments.figures import FULL, QUICK, Point, reproduce_figures
from idcifs_ref.experiments.journal import Journal
from idcifs_ref.experiments.parallel import process_pool
from idcifs_ref.experiments.report import to_html
from idcifs_ref.experiments.samples import load_samples
from idcifs_ref.experiments.tables import reproduce_tables
from idcifs_ref.output.files import CHART, REPORT, csv_kind, require_writable, write_text
from idcifs_ref.output.text import counted, printable

REPORT_NAME = "idcifs-figures.html"
SAMPLE, SAMPLE_COLUMNS = "vehicles", ("label", "setting")
T = TypeVar("T")


def configure(parser: ArgumentParser) -> None:
    """Add a command for each experiment."""
    experiments = parser.add_subparsers(metavar="EXPERIMENT", required=True)
    for name, add_options, action, summary in [
        ("tables", _tables_options, _tables, "Tables 2 and 3, ours beside the paper's"),
        ("figures", _figures_options, _figures, "Figures 1-17, as an HTML report and CSV"),
        ("constraints", _constraints_options, _constraints, "the slides' pairwise feedback"),
    ]:
        command = experiments.add_parser(name, help=summary, description=summary)
        command.set_defaults(action=action)
        add_options(command)
        add = command.add_argument
        add("--jobs", metavar="N", type=int, help="processes to use (default: one for each core)")
        add_reading_options(command)


def run(options: Namespace) -> int:
    """Run the chosen experiment."""
    options.action(options)
    return 0


def _tables_options(parser: ArgumentParser) -> None:
    _experiment_options(parser, RUNS, f"(default: {RUNS})")
    add = parser.add_argument_group("output").add_mutually_exclusive_group().add_argument
    add("--json", action="store_true", help="print the cells as JSON")
    add("--csv", action="store_true", help="print the cells as CSV")
    add("--markdown", action="store_true", help="print the tables as Markdown")


def _tables(options: Namespace) -> None:
    """Run, and print the tables."""
    tables = _conduct(reproduce_tables, options)
    if options.json:
        print_json(tables.to_list())
    elif options.csv:
        print(tables.to_csv(), end="")
    else:
        print(tables.to_markdown() if options.markdown else tables)


def _figures_options(parser: ArgumentParser) -> None:
    _experiment_options(parser, None, f"(default: {QUICK.runs}, or {FULL.runs} with --full)")
    parser.add_argument("--full", action="store_true", help="every g from 1 to 10, more f and m")
    add = parser.add_argument_group("output").add_argument
    add("--report", metavar="FILE.html", help=f"the CSV goes beside it (default: {REPORT_NAME})")
    add("--json", action="store_true", help="print the points; write files only with --report")


def _figures(options: Namespace) -> None:
    """Run, and write the report and its numbers."""
    files = _report_files(options) if options.report or not options.json else None
    figures = _conduct(reproduce_figures, options, sweep=FULL if options.full else QUICK)
    if files:
        write_text(files[0], to_html(figures))
        write_text(files[1], figures.to_csv())
    if options.json:
        print_json(figures.to_list())
    elif files:
        print(printable("Wrote the charts to {} and their numbers to {}".format(*files)))


def _report_files(options: Namespace) -> tuple[Path, Path]:
    """The report, and the CSV beside it."""
    report = Path(options.report or REPORT_NAME)
    if report.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"--report must end in .html, and {report} does not")
    numbers = report.with_suffix(".csv")
    for path, kind in (report, REPORT), (numbers, csv_kind("a report's numbers", Point._fields)):
        require_writable(path, [*(options.dataset or ()), options.stop_words], kind)
    return report, numbers


def _constraints_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--dataset", metavar="CORPUS", default=SAMPLE, help=f"with labels (default: {SAMPLE})")
    add("--second-user", metavar="C", help="a column with other labels, for a second user")
    add("--runs", metavar="N", type=int, default=FEW_RUNS, help=f"(default: {FEW_RUNS})")
    add(
        "--sample-seed", metavar="N", type=int, default=0, help="of samples and starts (default: 0)"
    )
    add = parser.add_argument_group("output").add_argument
    add("--chart", metavar="FILE.svg", help="draw the accuracies in this file")
    add("--json", action="store_true", help="print the results as JSON")


def _constraints(options: Namespace) -> None:
    """Run the experiments, and print what they found."""
    if options.chart:
        if Path(options.chart).suffix.lower() not in (".svg", ""):  # A pipe has no suffix.
            raise InputError(f"--chart draws SVG, so it must end in .svg; {options.chart} does not")
        require_writable(options.chart, [options.dataset, options.stop_words], CHART)
    with working("Reading the documents"):
        documents, users = _read(options)
    with process_pool(options.jobs) as pool, show_progress("Running") as progress:
        findings = reproduce_constraints(
            documents, users, options.runs, options.sample_seed, executor=pool, on_progress=progress
        )
    if options.chart:
        write_text(options.chart, findings.to_svg())
    if options.json:
        print_json(findings.to_dict())
    else:
        print(findings)


def _read(options: Namespace) -> tuple[Documents, Users]:
    """The corpus, and a user for each column of labels. The sample has two of its own."""
    if is_dataset(options.dataset):
        stop_words = stop_words_from(options)
        documents = read_dataset(options.dataset, options.sample_seed, stop_words)
    else:
        documents = documents_from(options.dataset, options)
    users = {options.label_column or "label": documents.labels or ()}
    usual = SAMPLE_COLUMNS if options.dataset == SAMPLE else ()
    for column in [options.second_user] if options.second_user else usual:
        reading = Namespace(**vars(options) | {"label_column": column})
        users[column] = documents_from(options.dataset, reading).labels or ()
    return documents, users


def _experiment_options(parser: ArgumentParser, runs: int | None, runs_help: str) -> None:
    """The data, the number of runs, and how they are run."""
    add = parser.add_argument
    add(
        "--dataset",
        metavar="NAME",
        nargs="+",
        action="extend",
        help=f"{', '.join(DATASETS)} (default: all four), or any CORPUS with labels",
    )
    add("--runs", metavar="N", type=int, default=runs, help=f"on each sample {runs_help}")
    add(
        "--sample-seed",
        metavar="N",
        type=int,
        nargs="+",
        action="extend",
        help="draws the named datasets; several are averaged (default: 0)",
    )
    add("--fresh", action="store_true", help="neither reuse nor keep finished runs")


def _conduct(experiment: Callable[..., T], options: Namespace, **more: object) -> T:
    """Read the data, and run an experiment with workers, progress and the journal."""
    if options.runs is not None:
        require_runs(options.runs)  # before the time that reading takes
    journal = None if options.fresh else Journal(cache_folder() / "runs")
    with process_pool(options.jobs) as pool:
        with working("Reading the documents"):
            samples = load_samples(
                options.dataset or DATASETS,
                options.sample_seed or [0],
                stop_words=stop_words_from(options),
                encoding=options.encoding,
                text_column=options.text_column,
                label_column=options.label_column,
                id_column=options.id_column,
            )
        with show_progress("Running") as progress:
            result = experiment(
                samples, options.runs, executor=pool, journal=journal, on_progress=progress, **more
            )
    if journal and journal.reused:
        reused = counted(journal.reused, "finished run")
        complain(f"reused {reused} from {journal.folder}; --fresh runs everything again")
    return result
