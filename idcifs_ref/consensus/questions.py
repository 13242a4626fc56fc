"""What the consensus asks a user: words that its runs dispute, and documents that it doubts."""

from collections.abc import Iterator
from dataclasses import replace
from math import dist, fsum, sqrt

from idcifs_ref.chi_square import chi_square_scores, rank_by_chi_square
from idcifs_ref.consensus.committee import Committee, Consensus
from idcifs_ref.constraints.links import Constraints
from idcifs_ref.constraints.placement import place_by_posteriors
from idcifs_ref.constraints.simulation import Judge
from idcifs_ref.corpus import Corpus
from idcifs_ref.feedback import Reply, User
from idcifs_ref.trace import MAX_ROUNDS, Feedback, Round, by_cluster


def disputed_words(corpus: Corpus, consensus: Consensus) -> list[str]:
    """Every word, from the one whose √χ² varies most between the runs; if none does, by χ².

    A word that every run finds telling, or that none does, teaches little when it is answered.
    """
    at = consensus.round
    scores = [chi_square_scores(corpus, run.assignments, at.k) for run in consensus.runs]

    def spread(word: str) -> float:
        values = [sqrt(score[word]) for score in scores]
        return round(dist(values, [fsum(values) / len(values)] * len(values)), 9)

    return sorted(rank_by_chi_square(corpus, at.assignments, at.k), key=spread, reverse=True)


def with_words(committee: Committee, user: User, f: int, answers: int) -> Iterator[Round]:
    """The first consensus, and a new one after every f words, until the answers are spent.

    No word is shown twice. As in Algorithm 5, a round that moves no document is the last.
    """
    current = committee.decide()
    yield current.round
    replies: dict[str, Reply] = {}
    for _ in range(MAX_ROUNDS):
        room = min(f, answers - len(replies))
        if not room or len(replies) == len(committee.corpus.vocabulary):
            return
        unseen = [w for w in disputed_words(committee.corpus, current) if w not in replies]
        shown = tuple(unseen[:room])
        replies.update((word, user(word)) for word in shown)
        accepted, rejected = (
            tuple(word for word in replies if replies[word] == reply)
            for reply in (Reply.ACCEPT, Reply.REJECT)
        )
        previous = current.round
        current = committee.decide(Feedback(accepted, rejected, shown), after=previous)
        yield current.round
        if current.round.assignments == previous.assignments:
            return


def with_pairs(at: Round, judge: Judge, pairs: int) -> tuple[Round, Constraints]:
    """Ask whether the most doubtful documents belong with the surest one of their clusters.

    A document that doesn't is moved to its next best cluster, and is asked about there too.
    """
    assert at.posteriors is not None
    posteriors, given = at.posteriors, Constraints()
    surest = {
        j: max(members, key=lambda i: posteriors[i][j])
        for j, members in enumerate(by_cluster(range(len(posteriors)), at.assignments, at.k))
        if members
    }
    for i in sorted(range(len(posteriors)), key=lambda i: _lead(posteriors[i])):
        if i in surest.values():
            continue
        for j in sorted(surest, key=posteriors[i].__getitem__, reverse=True)[:-1]:
            if len(given) == pairs:
                break
            reply = judge(i, surest[j])
            given += reply
            if reply.must:
                break
    assignments = place_by_posteriors(posteriors, given)
    feedback = replace(at.feedback, shown=())
    return replace(at, number=at.number + 1, assignments=assignments, feedback=feedback), given


def _lead(posteriors: tuple[float, ...]) -> float:
    """How far the likeliest cluster is ahead of the next."""
    first, second, *_ = sorted([*posteriors, 0.0], reverse=True)
    return first - second
