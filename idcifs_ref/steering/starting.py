"""Starting a run, and taking a saved one up again."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from os import PathLike, fspath
from pathlib import Path

from idcifs_ref.api.clustering import prepared, require_distinct, start_of
from idcifs_ref.api.result import Result
from idcifs_ref.consensus.clusterer import LeaveOneOut, first_consensus
from idcifs_ref.consensus.topics import NamedTopics, stems_of_topics
from idcifs_ref.corpora.documents import Documents
from idcifs_ref.dcifs import initial_clustering
from idcifs_ref.errors import InputError, warn
from idcifs_ref.feedback import Reply
from idcifs_ref.methods import Method
from idcifs_ref.output.files import AnyPath, unused
from idcifs_ref.output.text import one_line, short_list
from idcifs_ref.steering.classifier import word_model_of
from idcifs_ref.steering.rounds import on_best_words
from idcifs_ref.steering.saving import RunFile, require_new
from idcifs_ref.steering.session import Session, require_usable_name
from idcifs_ref.steering.source import Source, as_counted_by_run, digests, unchanged
from idcifs_ref.steering.state import CONSENSUS, Controls, Entry, Snapshot, State, now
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
    topics: NamedTopics | None = None,
    view: Result | None = None,
) -> Session:
    """Make the first clustering, and save it in a new file: `save`, or else steer-NAME.json.

    That clustering is the paper's, or a `view`: any result for the same documents, such as
    `meta_cluster(...).choose(2)`. With `consensus`, it and every round are leave-one-out EM's, and
    `topics` may give clusters names and words. With the `source` that the documents were read
    from, `resume` needs only the file.
    """
    Method(algorithm, "interactive", m, f, g)
    if consensus + (view is not None) + (start_documents is not None) > 1:
        raise InputError("choose one start: the consensus, a view or start documents")
    if topics is not None and not consensus:
        raise InputError("the paper's methods take no topics: add --consensus")
    if consensus and algorithm != "kmeans":
        warn(f"the consensus is leave-one-out EM, so the algorithm {algorithm} is not used")
    path = place_for(save, source)
    documents = prepared(documents, k)
    start, corpus = start_of(documents, k, seed, start_documents), documents.corpus
    named = {} if topics is None else stems_of_topics(topics, documents, k)
    names, words = list(map(one_line, named)), list(named.values())
    for j, name in enumerate(names):
        require_usable_name(name, names[:j])
    given = {w: tuple(j for j, own in enumerate(words) if w in own) for w in chain(*words)}
    controls = Controls(int(f), float(g), dict.fromkeys(given, Reply.ACCEPT), {}, given)
    if view is not None:
        if view.documents.corpus != corpus or view.run.final.k != k:
            raise InputError(f"the view must divide the same documents into {k} clusters")
        first, origin = replace(view.run.final, number=0, feedback=Feedback()), view.method
    elif consensus:
        require_distinct(corpus, k)
        first = replace(
            first_consensus(corpus, k, seed, LeaveOneOut(words)), feedback=Feedback((*given,))
        )
        first, origin = on_best_words(corpus, first, m, controls.accepted), "the consensus"
    else:
        first, origin = initial_clustering(corpus, start, m), "the first K-Means"
    state = State(
        source=source and source.seen_from(path),
        documents=digests(documents),
        stop_words=tuple(sorted(documents.stop_words)),
        algorithm=CONSENSUS if consensus else algorithm,
        m=int(m),
        seed=int(seed),
        snapshots=(Snapshot(first, tuple(range(k)), controls, description=origin),),
        at=0,
        controls=controls,
        names={str(j): name for j, name in enumerate(names)},
        classifier=None,
        word_model=None,
        log=(Entry(now(), 0, "start", origin, "0"),),
    ).refitted(documents)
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
    if state.word_model is None:  # Version 1 had none, and took the consensus only as a start.
        by_consensus = state.snapshots[0].description == "the consensus"
        state = replace(
            state,
            algorithm=CONSENSUS if by_consensus else state.algorithm,
            word_model=word_model_of(documents.corpus, state.current.round),
        )
    return Session(documents, state, file)


def _words(state: State) -> set[str]:
    words: set[str] = set()
    for each in (*state.snapshots, state.draft):
        words.update(each.round.features, each.controls.answers, each.round.feedback.shown)
    words.update(*(each.controls.answers for each in state.checkpoints))
    return words
