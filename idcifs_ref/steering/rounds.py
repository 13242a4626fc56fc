"""One round of Algorithm 5, with a person's answers in place of the simulated user's."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice
from statistics import fmean

from idcifs_ref.chi_square import rank_by_chi_square
from idcifs_ref.consensus.classes import Topics
from idcifs_ref.consensus.clusterer import LeaveOneOut
from idcifs_ref.constraints.placement import honouring
from idcifs_ref.corpus import Corpus
from idcifs_ref.em_nb import feature_weights
from idcifs_ref.feedback import Reply, feature_set
from idcifs_ref.idcifs import idcifs
from idcifs_ref.methods import ALGORITHMS, require_features
from idcifs_ref.steering.state import Snapshot, State
from idcifs_ref.steering.statements import with_kept
from idcifs_ref.trace import Clusterer, Feedback, Round, Table, by_cluster, unweighted

MARGIN = 0.15  # of agreement, by which a fresh start must win


def next_round(corpus: Corpus, state: State, shown: Sequence[str]) -> Snapshot:
    """The round that follows the snapshot on show, in which the words in `shown` were offered.

    Algorithm 4 asks about those words, and gets the replies that the person has already given.
    Added words and changed answers have no line in it, so they edit the round it starts from.

    EM seldom leaves its start. So if the clusters disagree with the words that were given to them,
    the round is also run from those words, and that is taken if it agrees clearly better.
    """
    current, controls, offered = state.current, state.controls, frozenset(shown)
    accepted, rejected, left = (
        tuple(word for word in controls.having(reply) if word not in offered) for reply in Reply
    )
    start = replace(current.round, feedback=Feedback(accepted, rejected))

    def person(word: str) -> Reply:
        return controls.answers.get(word, Reply.DONT_KNOW)

    m = len(corpus.vocabulary) if state.consensus else state.m
    if state.consensus:  # The snapshot lists only the best of the words that it was made on.
        every = feature_set(corpus.vocabulary, current.round.feedback, m)
        start = replace(start, features={**unweighted(every), **start.features})
    f = controls.f + len(left)  # An answer that was taken back puts its word in the queue again.

    def after(previous: Round) -> Round:
        rounds = idcifs(corpus, _clusterer(state), previous, person, m, f, controls.accepted)
        return next(islice(rounds, 1, None))

    new, topics = after(start), _topics(state)
    require_features(new)
    if controls.topics and (needed := _agreement(corpus, new, topics) + MARGIN) < 1:
        afresh = after(replace(start, posteriors=_start_from_words(corpus, start, topics)))
        new = afresh if _agreement(corpus, afresh, topics) > needed else new
    if state.consensus:
        new = on_best_words(corpus, new, state.m, controls.accepted)
    answers = {word: person(word) for word in new.feedback.accepted + new.feedback.rejected}
    return replace(
        current,
        round=replace(new, feedback=replace(new.feedback, shown=tuple(shown))),
        controls=replace(controls, answers=answers),
    )


def _clusterer(state: State) -> Clusterer:
    """The run's underlying algorithm, bound by all that the person has said."""
    constraints = with_kept(state.current, range(len(state.documents)))
    if state.consensus:
        return LeaveOneOut(_topics(state), constraints)
    return honouring(ALGORITHMS[state.algorithm], constraints)


def _topics(state: State) -> Topics:
    return list(map(state.controls.given_to, state.current.numbers))


def _agreement(corpus: Corpus, at: Round, topics: Topics) -> float:
    """The share of a given word's documents that are in the word's cluster, on average."""
    clusters, frequency = by_cluster(corpus.counts, at.assignments, at.k), corpus.document_frequency
    pairs = ((word, clusters[j]) for j, words in enumerate(topics) for word in words)
    return fmean(sum(word in x for x in members) / frequency[word] for word, members in pairs)


def _start_from_words(corpus: Corpus, at: Round, topics: Topics) -> Table:
    """Posteriors that put each document where its given words are.

    A document with none starts in no cluster, unless its own was given no words: then it stays.
    """
    rows = []
    for counts, own in zip(corpus.counts, at.assignments, strict=True):
        row = [sum(counts.get(word, 0) for word in words) for words in topics]
        if not any(row) and not topics[own]:
            row[own] = 1
        rows.append(tuple(n / (sum(row) or 1) for n in row))
    return tuple(rows)


def on_best_words(corpus: Corpus, at: Round, m: int, accepted: Mapping[str, float]) -> Round:
    """A round that did not choose m features is summarised, drawn and saved on its m best words."""
    words = feature_set(rank_by_chi_square(corpus, at.assignments, at.k), at.feedback, m)
    return replace(at, features=feature_weights(words, accepted, accepted))
