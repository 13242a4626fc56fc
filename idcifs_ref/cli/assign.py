"""idcifs assign"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from idcifs_ref.cli.console import print_json, working
from idcifs_ref.cli.options import CORPUS_HELP, add_reading_options, documents_from
from idcifs_ref.errors import InputError
from idcifs_ref.output.files import CLUSTERS, require_writable, write_text
from idcifs_ref.steering import assign
from idcifs_ref.steering.saving import RunFile


def configure(parser: ArgumentParser) -> None:
    """Add the command's arguments."""
    add = parser.add_argument
    add("saved_run", metavar="SAVED_RUN", help="a file that idcifs steer saved")
    add("corpus", metavar="CORPUS", help=f"the new documents: {CORPUS_HELP}")
    add("--out", metavar="FILE.csv", help="write each document's cluster to this file")
    add("--json", action="store_true", help="print the result as JSON")
    add_reading_options(parser)


def run(options: Namespace) -> int:
    """Place the documents, and show where they went."""
    if options.stop_words or options.extra_stop_words:
        raise InputError("a saved run has its own stop list, so other stop words do not apply")
    if options.out:
        require_writable(options.out, [options.saved_run, options.corpus], CLUSTERS)
        if source := RunFile(options.saved_run).read().source:
            require_writable(options.out, [source.place(Path(options.saved_run))], CLUSTERS)
    with working("Placing the documents"):
        result = assign(options.saved_run, documents_from(options.corpus, options))
    if options.out:
        write_text(options.out, result.to_csv())
    if options.json:
        print_json(result.to_dict())
    else:
        print(result)
    return 0
