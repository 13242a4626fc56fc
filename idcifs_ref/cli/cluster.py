"""idcifs cluster"""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable

from idcifs_ref.api.clustering import cluster
from idcifs_ref.cli.console import print_json, status, working
from idcifs_ref.cli.options import (
    CORPUS_HELP,
    add_method_options,
    add_reading_options,
    add_topics_option,
    documents_from,
    list_encoding,
    topics_from,
    word_list,
)
from idcifs_ref.corpora.documents import Documents
from idcifs_ref.errors import InputError
from idcifs_ref.methods import FEATURE_SETS
from idcifs_ref.output.files import CLUSTERS, require_writable, write_text
from idcifs_ref.trace import MAX_ROUNDS


def configure(parser: ArgumentParser) -> None:
    """Add the command's arguments."""
    add = parser.add_argument
    add("corpus", metavar="CORPUS", help=CORPUS_HELP)
    add("-k", type=_clusters, required=True, help="the number of clusters, or a range: 2-10")
    add("--features", choices=FEATURE_SETS, help="the feature set of Table 1 (default: iterative)")
    add_method_options(parser)
    parser.set_defaults(algorithm=None, m=None, f=None, g=None)  # so that an unused one is named
    add = parser.add_argument_group("the simulated user").add_argument
    add("--accept", metavar="FILE", help="the words to accept, instead of the labels' ideal set")
    add("--answers", metavar="N", type=int, help="show at most N words in all")
    add(
        "--otherwise",
        choices=("reject", "dont-know"),
        help="the reply to a word outside the ideal set (default: reject)",
    )
    add = parser.add_argument_group("beyond the paper").add_argument
    add("--consensus", action="store_true", help="leave-one-out EM: slower, and more accurate")
    add_topics_option(add)
    add("--constraints", metavar="FILE", help="lines such as 'must ID ID' and 'cannot ID ID'")
    add("--pairs", metavar="N", type=int, help="have the simulated user give N constraints")
    add_reading_options(parser)
    add = parser.add_argument_group("output").add_argument
    add("--explain", action="store_true", help="tell what changed in each round, and why")
    add("--out", metavar="FILE.csv", help="write each document's cluster to this file")
    add("--json", action="store_true", help="print the result as JSON")


def run(options: Namespace) -> int:
    """Cluster, and show the result."""
    if options.out:
        inputs = [options.corpus, options.stop_words, options.accept, options.constraints]
        require_writable(options.out, [*inputs, options.topics], CLUSTERS)
    if options.explain and options.json:
        raise InputError("--explain prints prose and --json prints only JSON: choose one")
    with working("Reading the documents and making the first clustering"):
        documents, topics = documents_from(options.corpus, options), topics_from(options)
        result = cluster(
            documents,
            options.k,
            algorithm=options.algorithm,
            features=options.features,
            m=options.m,
            f=options.f,
            g=options.g,
            seed=options.seed,
            start_documents=options.start_documents,
            accept=word_list(options.accept, options),
            otherwise=options.otherwise,
            answers=options.answers,
            consensus=options.consensus,
            topics=topics,
            constraints=_links(options, documents, topics or ()),
            pairs=options.pairs,
            on_round=lambda done: status(f"Round {done.number + 1} of at most {MAX_ROUNDS}"),
        )
    if options.out:
        write_text(options.out, result.to_csv())
    if options.explain:
        from idcifs_ref.api.explain import explain

        print(explain(result), end="\n\n")
    if options.json:
        print_json(result.to_dict())
    else:
        print(result)
    return 0


def _clusters(text: str) -> int | range:
    """One K, or all from the first to the last."""
    try:
        if ends := re.fullmatch(r"(\d+) ?[-\N{EN DASH}] ?(\d+)", text):
            return range(int(ends[1]), int(ends[2]) + 1)
        return int(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a whole number or a range such as 2-10") from None


def _links(
    options: Namespace, documents: Documents, topics: Iterable[str]
) -> list[tuple[str, object, object]] | None:
    """The constraints in a file, if one was named."""
    if options.constraints is None:
        return None
    from idcifs_ref.constraints.reading import read_constraints

    encoding = list_encoding(options.constraints, options)
    return read_constraints(options.constraints, documents, encoding, topics)
