"""One round of Algorithm 5, with a person's answers in place of the simulated user's."""

from collections.abc import Sequence
from dataclasses import replace

from idcifs_ref.constraints.placement import honouring
from idcifs_ref.corpus import Corpus
from idcifs_ref.feedback import Reply
from idcifs_ref.idcifs import idcifs
from idcifs_ref.methods import ALGORITHMS, require_features
from idcifs_ref.steering.state import Snapshot, State
from idcifs_ref.steering.statements import with_kept
from idcifs_ref.trace import Feedback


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
    clusterer = honouring(ALGORITHMS[state.algorithm], with_kept(current, range(len(corpus))))

    def person(word: str) -> Reply:
        return controls.answers.get(word, Reply.DONT_KNOW)

    f = controls.f + len(left)  # An answer that was taken back puts its word in the queue again.
    rounds = idcifs(corpus, clusterer, start, person, state.m, f, controls.accepted)
    _, new = next(rounds), next(rounds)
    require_features(new)
    answers = {word: person(word) for word in new.feedback.accepted + new.feedback.rejected}
    return replace(
        current,
        round=replace(new, feedback=replace(new.feedback, shown=tuple(shown))),
        controls=replace(controls, answers=answers),
    )
