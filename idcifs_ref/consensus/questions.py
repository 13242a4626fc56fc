"""What the consensus asks a user about documents: where the doubtful ones belong."""

from dataclasses import replace
from functools import partial

from idcifs_ref.consensus.clusterer import LeaveOneOut
from idcifs_ref.constraints.links import Constraints
from idcifs_ref.constraints.simulation import Judge
from idcifs_ref.corpus import Corpus
from idcifs_ref.trace import Round, by_cluster, finish


def with_pairs(
    corpus: Corpus, clusterer: LeaveOneOut, at: Round, judge: Judge, pairs: int
) -> tuple[Round, Constraints]:
    """The round that follows so many replies about pairs of documents, and the replies."""
    given = ask_about_pairs(at, judge, pairs)
    run = partial(replace(clusterer, constraints=given), corpus, at.features, at)
    new = finish(run, at.number + 1, at.k, at.features)
    return replace(new, feedback=replace(at.feedback, shown=())), given


def ask_about_pairs(at: Round, judge: Judge, pairs: int) -> Constraints:
    """Ask whether the most doubtful documents belong with the surest one of their clusters.

    A document that doesn't is set beside the surest one of its next best cluster, and so on.
    """
    assert at.posteriors is not None
    posteriors, given = at.posteriors, Constraints()
    surest = {
        j: max(members, key=lambda i: posteriors[i][j])
        for j, members in enumerate(by_cluster(range(len(posteriors)), at.assignments, at.k))
        if members
    }
    for i in sorted(range(len(posteriors)), key=lambda i: max(posteriors[i])):
        if i in surest.values():
            continue
        for j in sorted(surest, key=posteriors[i].__getitem__, reverse=True)[:-1]:
            if len(given) == pairs:
                return given
            reply = judge(i, surest[j])
            given += reply
            if reply.must:
                break
    return given
