"""One round of Algorithm 5, with a person's answers in place of the simulated user's."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from idcifs_ref.chi_square import rank_by_chi_square
from idcifs_ref.consensus.em import LeaveOneOut
from idcifs_ref.constraints.placement import honouring
from idcifs_ref.corpus import Corpus
from idcifs_ref.em_nb import feature_weights
from idcifs_ref.feedback import Reply, feature_set
from idcifs_ref.idcifs import idcifs
from idcifs_ref.methods import ALGORITHMS, require_features
from idcifs_ref.steering.state import Snapshot, State
from idcifs_ref.steering.statements import with_kept
from idcifs_ref.trace import Clusterer, Feedback, Round


def next_round(corpus: Corpus, state: State, shown: Sequence[str]) -> Snapshot:
    """The round that follows the snapshot on show, in which the words in `shown` were offered.

    Algorithm 4 asks about those words, and gets the replies that the person has already given.
    Added words and changed answers have no line in it, so they edit the round it starts from.
    """
    current, controls, offered = state.current, state.controls, frozenset(shown)
    accepted, rejected, left = (
        tuple(word for word in controls.having(reply) if word not in offered) for reply in Reply
    )
    start = replace(current.round, feedback=Feedback(accepted, rejected))

    def person(word: str) -> Reply:
        return controls.answers.get(word, Reply.DONT_KNOW)

    m = len(corpus.vocabulary) if state.consensus else state.m
    f = controls.f + len(left)  # An answer that was taken back puts its word in the queue again.
    rounds = idcifs(corpus, _clusterer(state), start, person, m, f, controls.accepted)
    _, new = next(rounds), next(rounds)
    require_features(new)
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
        return LeaveOneOut(list(map(state.controls.given_to, state.current.numbers)), constraints)
    return honouring(ALGORITHMS[state.algorithm], constraints)


def on_best_words(corpus: Corpus, at: Round, m: int, accepted: Mapping[str, float]) -> Round:
    """A round that did not choose m features is summarised, drawn and saved on its m best words."""
    words = feature_set(rank_by_chi_square(corpus, at.assignments, at.k), at.feedback, m)
    return replace(at, features=feature_weights(words, accepted, accepted))
