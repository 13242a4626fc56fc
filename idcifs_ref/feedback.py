"""The user (sections 4.2 and 5.3.3): Algorithm 4, the simulated user, and the user's effort."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from enum import StrEnum
from itertools import count, filterfalse

from idcifs_ref.chi_square import rank_by_chi_square
from idcifs_ref.corpus import Corpus
from idcifs_ref.trace import Feedback, Ranker, Round


class Reply(StrEnum):
    """What a user can say about a word."""

    ACCEPT = "accept"
    REJECT = "reject"
    DONT_KNOW = "dont-know"


User = Callable[[str], Reply]


def select_features(
    corpus: Corpus,
    current: Round,
    user: User,
    m: int,
    f: int,
    *,
    ranker: Ranker = rank_by_chi_square,
) -> tuple[list[str], Feedback]:
    """Algorithm 4: ask about the f best words that have no answer yet. Gives FS^m and the answers.

    `current` holds y^c and the answers up to round t − 1. `ranking` is FL^all; `candidates` is FL.
    """
    # fmt: off
    accepted = list(current.feedback.accepted)                      # Alg. 4, line 1
    rejected = list(current.feedback.rejected)                      # Alg. 4, line 2
    ranking = ranker(corpus, current.assignments, current.k)        # Alg. 4, line 3
    candidates = unanswered(ranking, current.feedback)              # Alg. 4, line 5
    for word in candidates[:f]:                                     # Alg. 4, line 6
        reply = user(word)                                          # Alg. 4, line 7
        if reply == Reply.ACCEPT:                                   # Alg. 4, line 8
            accepted.append(word)                                   # Alg. 4, line 9
        elif reply == Reply.REJECT:                                 # Alg. 4, line 10
            rejected.append(word)                                   # Alg. 4, line 11
        else:                                                       # Alg. 4, line 12
            pass                                                    # Alg. 4, line 13
    # fmt: on
    feedback = Feedback(tuple(accepted), tuple(rejected), shown=tuple(candidates[:f]))
    return feature_set(ranking, feedback, m), feedback


def unanswered(ranking: Iterable[str], feedback: Feedback) -> list[str]:
    """The ranking without the accepted and the rejected. "Don't know" is no answer."""
    answered = {*feedback.accepted, *feedback.rejected}
    return list(filterfalse(answered.__contains__, ranking))


def feature_set(ranking: Iterable[str], feedback: Feedback, m: int) -> list[str]:
    """FS^m (section 4.2): every accepted word, no rejected one, and the best of the rest up to m.

    >>> feature_set(["a", "b", "c", "d"], Feedback(accepted=("d",), rejected=("a",)), m=2)
    ['d', 'b']
    """
    room = max(0, m - len(feedback.accepted))
    return [*feedback.accepted, *unanswered(ranking, feedback)[:room]]


def ideal_features(corpus: Corpus, labels: Sequence[Hashable], m: int) -> list[str]:
    """FS_ideal (section 5.3.1): the m best words by χ² on the true classes."""
    number = {label: j for j, label in enumerate(dict.fromkeys(labels))}
    return rank_by_chi_square(corpus, [number[label] for label in labels], len(number))[:m]


def simulated_user(ideal: Iterable[str], otherwise: Reply = Reply.REJECT) -> User:
    """The user of the paper's experiments, who accepts exactly the words of the ideal set."""
    wanted = frozenset(ideal)
    return lambda word: Reply.ACCEPT if word in wanted else otherwise


def with_budget(user: User, answers: int) -> User:
    """Not in the paper: a user who is asked so many times, after which the rounds go on alone."""
    asked = count()
    return lambda word: user(word) if next(asked) < answers else Reply.DONT_KNOW


def total_shown(rounds: Iterable[Round]) -> int:
    """f_total, which is f · r unless the words ran out."""
    return sum(len(each.feedback.shown) for each in rounds)


def effort_efficiency(accepted: int, shown: int) -> float:
    """Eq. 9: eff-eff = f_accepted / f_total, or 0 if nothing was shown."""
    return accepted / shown if shown else 0.0
