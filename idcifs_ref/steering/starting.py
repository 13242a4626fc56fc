"""Starting a run, and taking a saved one up again."""

import re
from collections.abc import Iterable
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path

from idcifs_ref.api.clustering import prepared, require_distinct, start_of
from idcifs_ref.api.result import Result
from idcifs_ref.consensus.committee import consensus_round
from idcifs_ref.corpora.documents import Documents
from idcifs_ref.dcifs import initial_clustering
from idcifs_ref.errors import InputError
from idcifs_ref.methods import Method
from idcifs_ref.output.files import AnyPath, unused
from idcifs_ref.output.text import short_list
from idcifs_ref.steering.classifier import classifier_of
from idcifs_ref.steering.saving import RunFile, require_new
from idcifs_ref.steering.session import Session
from idcifs_ref.steering.source import Source, as_counted_by_run, digests, unchanged
from idcifs_ref.steering.state import Controls, Entry, Snapshot, State, now
from idcifs_ref.trace import Feedback


def steer(
    documents: Documents | Iterable[str],
    k: int,
    *,
    save: AnyPath | None = None,
    source: Source | None = None,
    algorithm: str = "kmeans",
    m: int = Method.m,
    f: int = Method.f,
    g: float = Method.g,
    seed: int = 0,
    start_documents: Iterable[object] | None = None,
    consensus: bool = False,
    view: Result | None = None,
) -> Session:
    """Make the first clustering, and save it in a new file: `save`, or else steer-NAME.json.

    That clustering is the paper's, or the `consensus`, or a `view`: any result for the same
    documents, such as `meta_cluster(...).choose(2)`. With the `source` that the documents were
    read from, `resume` needs only the file.
    """
    Method(algorithm, "interactive", m, f, g)
    if consensus + (view is not None) + (start_documents is not None) > 1:
        raise InputError("choose one start: the consensus, a view or start documents")
    path = place_for(save, source)
    documents = prepared(documents, k)
    start, corpus = start_of(documents, k, seed, start_documents), documents.corpus
    if view is not None:
        if view.documents.corpus != corpus or view.run.final.k != k:
            raise InputError(f"the view must divide the same documents into {k} clusters")
        first, origin = replace(view.run.final, number=0, feedback=Feedback()), view.method
    elif consensus:
        require_distinct(corpus, k)
        first, origin = consensus_round(corpus, k, seed, m), "the consensus"
    else:
        first, origin = initial_clustering(corpus, start, m), "the first K-Means"
    controls = Controls(int(f), float(g), {}, {}, {})
    state = State(
        source=source and source.seen_from(path),
        documents=digests(documents),
        stop_words=tuple(sorted(documents.stop_words)),
        algorithm=algorithm,
        m=int(m),
        seed=int(seed),
        snapshots=(Snapshot(first, tuple(range(k)), controls, description=origin),),
        at=0,
        controls=controls,
        names={},
        classifier=classifier_of(documents, first),
        log=(Entry(now(), 0, "start", origin, "0"),),
    )
    file = RunFile(path if save else place_for(save, source))  # The name may have been taken since.
    file.write(state)
    return Session(documents, state, file)


def place_for(save: AnyPath | None, source: Source | None) -> Path:
    """Where a new run goes. It is never on top of a file, nor among a folder's documents."""
    corpus = Path(source.corpus).resolve() if source else None
    if save is None:
        name = re.sub(r"\W+", "-", corpus.name.partition(".")[0])[:60] if corpus else ""
        folder = corpus.parent if corpus and Path.cwd().is_relative_to(corpus) else Path()
        save = unused(folder, f"steer-{name or 'run'}", ".json")
    require_new(save, [corpus])
    return Path(save)


def resume(
    saved_run: AnyPath, corpus: AnyPath | Documents | Iterable[str] | None = None
) -> Session:
    """Go on from where a run stopped. Give the `corpus` if it has moved, or came from a program."""
    file = RunFile(saved_run)
    state = file.read()
    if isinstance(corpus, str | PathLike):
        moved = replace(state.source or Source(""), corpus=fspath(corpus), relative=None)
        state, corpus = replace(state, source=moved.seen_from(file.path)), None
    if corpus is None and state.source:
        corpus = state.source.read(file.path, state.begun_in_version)
    if corpus is None:
        raise InputError(f"{saved_run} does not say where its documents are: give the CORPUS too")
    documents = as_counted_by_run(corpus, state.stop_words, state.begun_in_version)
    documents = unchanged(documents, state.documents)
    if unknown := sorted(_words(state) - documents.spelling.keys()):
        raise InputError(f"{saved_run} is damaged: no document has the stem {short_list(unknown)}")
    return Session(documents, state, file)


def _words(state: State) -> set[str]:
    words: set[str] = set()
    for each in (*state.snapshots, state.draft):
        words.update(each.round.features, each.controls.answers, each.round.feedback.shown)
    words.update(*(each.controls.answers for each in state.checkpoints))
    return words
