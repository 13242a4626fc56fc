"""idcifs data"""

from argparse import ArgumentParser, Namespace

from idcifs_ref.cli.console import complain, print_json, show_progress
from idcifs_ref.corpora.download import download, inventory
from idcifs_ref.corpora.named import DATASETS
from idcifs_ref.corpora.sources import SOURCES, data_folder, sources_named
from idcifs_ref.errors import InputError
from idcifs_ref.output.text import printable, table

STATES = {
    "missing": "missing",
    "official": "present, with the official SHA-256",
    "different": "present, but not with the official SHA-256; used as it is",
}


def configure(parser: ArgumentParser) -> None:
    """Add the command's arguments."""
    actions = parser.add_subparsers(dest="action", metavar="list|get", required=True)
    listing = actions.add_parser("list", help="show which archives are there, and whose they are")
    listing.add_argument("--json", action="store_true", help="print the archives as JSON")
    actions.add_parser("get", help="download the archives that are missing").add_argument(
        "names",
        metavar="NAME",
        nargs="*",
        help=f"only these archives or datasets: {', '.join([*SOURCES, *DATASETS])}",
    )


def run(options: Namespace) -> int:
    """List or download."""
    if options.action == "get":
        return _get(options.names or list(SOURCES))
    if options.json:
        print_json(inventory())
    else:
        print(printable(_listing()))
    return 0


def _get(names: list[str]) -> int:
    """One server being down does not keep us from the others."""
    status = 0
    for source in sources_named(names):
        try:
            with show_progress(f"Downloading {source.path.name}") as progress:
                fetched = download(source, progress)
        except InputError as error:
            complain(str(error))
            status = 2
        else:
            print(printable(f"{source.path}: {'downloaded' if fetched else 'already there'}"))
    return status


def _listing() -> str:
    archives = [
        "{name}: {contents}\n  {credit}\n  {url}\n  ".format(**each) + STATES[each["state"]]
        for each in inventory()
    ]
    rows = [["dataset", "state", "100 documents from each of"]]
    for name, labels in DATASETS.items():
        ready = all(source.path.is_file() for source in sources_named([name]))
        rows.append([name, "ready" if ready else "needs 'idcifs data get'", ", ".join(labels)])
    return "\n\n".join(
        [f"In {data_folder()} (IDCIFS_DATA chooses the folder)", *archives, table(rows, 3)]
    )
