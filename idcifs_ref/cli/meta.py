"""idcifs meta"""

from argparse import ArgumentParser, Namespace
from os.path import realpath

from idcifs_ref.api.result import Result
from idcifs_ref.cli.console import print_json, status, working
from idcifs_ref.cli.options import CORPUS_HELP, add_reading_options, documents_from
from idcifs_ref.corpora.documents import Documents
from idcifs_ref.errors import InputError
from idcifs_ref.meta.report import report
from idcifs_ref.meta.result import MetaResult, parse_choice
from idcifs_ref.meta.views import CLUSTERINGS, DISTANCES, VIEWS, meta_cluster
from idcifs_ref.meta.weights import cluster_by_weights, weights_csv, weights_of
from idcifs_ref.output.files import CLUSTERS, REPORT, csv_kind, require_writable, write_text
from idcifs_ref.output.text import shell_quote

WEIGHTS = csv_kind("a table of weights", ["stem", "word", "weight"])
VIEW_HELP = "a view's number, 1+2 for half way between two, or all for the consensus"


def configure(parser: ArgumentParser) -> None:
    """Add the command's arguments."""
    add = parser.add_argument
    add("corpus", metavar="CORPUS", help=CORPUS_HELP)
    add("-k", type=int, required=True, help="the number of clusters in each clustering")
    add("--seed", type=int, default=0, help="for every random choice (default: 0)")
    add("--report", metavar="FILE.html", help="write a page with the map and the dendrogram")
    add("--json", action="store_true", help="print the result as JSON")
    add_meta_options(parser)
    add = parser.add_argument_group("using one view").add_argument
    add("--view", metavar="V", help=f"show this clustering alone: {VIEW_HELP}")
    add("--weights", metavar="FILE.csv", help="write its feature weights")
    add("--apply", metavar="CORPUS", help="cluster these other documents with its weights")
    add("--out", metavar="FILE.csv", help="write each document's cluster to this file")
    add_reading_options(parser)


def add_meta_options(parser: ArgumentParser) -> None:
    """What decides the views. `idcifs steer --view` takes the same."""
    add = parser.add_argument_group("finding the views").add_argument
    for name, default, what in (("clusterings", CLUSTERINGS, "make"), ("views", VIEWS, "offer")):
        text = f"the most {name} to {what} (default: {default})"
        add(f"--{name}", metavar="N", type=int, default=default, help=text)
    add("--distance", choices=DISTANCES, default="overlap", help="(default: overlap)")


def meta_from(documents: Documents, options: Namespace) -> MetaResult:
    """The views that the options ask for."""
    if options.view is not None:
        parse_choice(options.view)  # A mistyped choice is refused before the work.
    return meta_cluster(
        documents,
        options.k,
        clusterings=options.clusterings,
        views=options.views,
        distance=options.distance,
        seed=options.seed,
        on_clustering=lambda n: status(f"Clustering {n} of {options.clusterings}"),
    )


def run(options: Namespace) -> int:
    """Find the views, and show them all or the chosen one."""
    named = (options.report, REPORT), (options.weights, WEIGHTS), (options.out, CLUSTERS)
    outputs = [(path, kind) for path, kind in named if path]
    for path, kind in outputs:
        require_writable(path, [options.corpus, options.apply, options.stop_words], kind)
    if len({realpath(path) for path, _ in outputs}) < len(outputs):
        raise InputError("--report, --weights and --out each need a file of their own")
    if options.view is None and (options.weights or options.apply or options.out):
        raise InputError("--weights, --apply and --out are about one view: choose it with --view")
    with working("Reading the documents"):
        others = documents_from(options.apply, options) if options.apply else None
        meta = meta_from(documents_from(options.corpus, options), options)
        shown = meta if options.view is None else _use(meta.choose(options.view), others, options)
    if options.report:
        write_text(options.report, report(meta, _arguments(options)))
    if options.json:
        print_json(shown.to_dict())
    else:
        print(shown)
    return 0


def _arguments(options: Namespace) -> str:
    """What to type, after `idcifs meta` or `idcifs steer`, to find the same views again."""
    parser = ArgumentParser()
    add_meta_options(parser)
    add_reading_options(parser)
    words = [options.corpus, "-k", options.k, "--seed", options.seed]
    for name, default in vars(parser.parse_args([])).items():
        if (given := getattr(options, name)) != default:
            for value in given if isinstance(given, list) else [given]:
                words += [f"--{name.replace('_', '-')}", value]
    return " ".join(shell_quote(str(word)) for word in words)


def _use(result: Result, others: Documents | None, options: Namespace) -> Result:
    weights = weights_of(result.documents.corpus, result.assignments)
    if options.weights:
        write_text(options.weights, weights_csv(result.documents, weights))
    if others:
        result = cluster_by_weights(others, options.k, weights, options.seed)
    if options.out:
        write_text(options.out, result.to_csv())
    return result
