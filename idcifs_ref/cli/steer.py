"""idcifs steer"""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from threading import Thread

from idcifs_ref.cli.console import working
from idcifs_ref.cli.meta import VIEW_HELP, add_meta_options, meta_from
from idcifs_ref.cli.options import (
    CORPUS_HELP,
    add_method_options,
    add_reading_options,
    add_topics_option,
    documents_from,
    topics_from,
)
from idcifs_ref.errors import InputError
from idcifs_ref.output.text import one_line, shell_quote
from idcifs_ref.steering import Session, Source, resume, steer
from idcifs_ref.steering.exports import export
from idcifs_ref.steering.starting import place_for
from idcifs_ref.steering.terminal import converse

WITH_RESUME = ("resume", "corpus", "browser", "port", "export")  # The run fixes the other options.


def configure(parser: ArgumentParser) -> None:
    """Add the command's arguments."""
    add = parser.add_argument
    add("corpus", metavar="CORPUS", nargs="?", help=CORPUS_HELP)
    add("-k", type=int, help="the number of clusters to start with")
    add("--save", metavar="FILE", help="a new file for the run (default: steer-CORPUS.json)")
    add("--resume", metavar="FILE", help="go on with a saved run; give the CORPUS if it has moved")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--browser", action="store_true", help="steer in the browser, not in the terminal")
    add("--export", metavar="FOLDER", help="only write the clusters, words and log there, as CSV")
    parser.add_argument("--port", type=int, default=0, help="for --browser (default: any free one)")
    add = parser.add_argument_group("beyond the paper").add_mutually_exclusive_group().add_argument
    add("--consensus", action="store_true", help="use our leave-one-out EM in every round")
    add("--view", metavar="V", help=f"start from what idcifs meta offers: {VIEW_HELP}")
    add_topics_option(parser.add_argument)
    add_meta_options(parser)
    add_method_options(parser)
    add_reading_options(parser)


def run(options: Namespace) -> int:
    """Start or resume a run, and hand it to the person."""
    with working("Reading the documents"):
        session = _resumed(options) if options.resume else _started(options)
    if options.export:
        print(one_line(f"Exported to {export(session, options.export)}"))
        return 0
    here = session.path.parent == Path.cwd()
    file = one_line(shell_quote(str(session.path.name if here else session.path)))
    print(f"{len(session.documents):,} documents. Every step is saved in {file}\n")
    try:
        if options.browser:
            _serve(session, options.port)
        else:
            converse(session, working)
    finally:
        print(f"\nSaved. To go on: idcifs steer --resume {file}")
    return 0


def _started(options: Namespace) -> Session:
    if options.corpus is None or options.k is None:
        raise InputError("give a CORPUS and -k K to start a run, or --resume FILE to go on")
    columns = options.text_column and tuple(options.text_column), options.label_column
    source = Source(options.corpus, options.encoding, *columns, id_column=options.id_column)
    place_for(options.save, source)  # A file in the way is refused before the work.
    topics = topics_from(options)
    documents = documents_from(options.corpus, options)
    view = None if options.view is None else meta_from(documents, options).choose(options.view)
    settings = ("save", "algorithm", "m", "f", "g", "seed", "start_documents", "consensus")
    given = {name: getattr(options, name) for name in settings}
    return steer(documents, options.k, source=source, view=view, topics=topics, **given)


def _resumed(options: Namespace) -> Session:
    configure(plain := ArgumentParser())
    for name, default in vars(plain.parse_args([])).items():
        if name not in WITH_RESUME and getattr(options, name) != default:
            flag = f"-{name}" if len(name) == 1 else f"--{name.replace('_', '-')}"
            raise InputError(f"a saved run keeps its own settings: leave out {flag}")
    return resume(options.resume, options.corpus)


def _serve(session: Session, port: int) -> None:
    import webbrowser  # These two are slow to import, and the terminal needs neither.

    from idcifs_ref.steering.server import Server

    with Server(session, port) as server:
        print(f"Open {server.url}\nPress Ctrl-C here to stop.", flush=True)
        Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()
