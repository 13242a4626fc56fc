"""Leave-one-out EM as Algorithm 5 uses it: its first clustering, and its underlying algorithm."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from idcifs_ref.chi_square import rank_by_chi_square
from idcifs_ref.consensus.classes import ScaledCorpus, Topics
from idcifs_ref.consensus.committee import Committee
from idcifs_ref.consensus.em import Pass, leave_one_out_em
from idcifs_ref.consensus.numbering import numbered_like
from idcifs_ref.constraints.links import NO_CONSTRAINTS, Constraints
from idcifs_ref.corpus import Corpus
from idcifs_ref.em_nb import certain
from idcifs_ref.methods import Method
from idcifs_ref.ties import argmax
from idcifs_ref.trace import Features, Round, finish, unweighted

# A clustering's telling words are its best by χ²: so many, or a tenth of a small vocabulary, and
# one more for each earlier answer.
TELLING = 100
OBJECTIONS = 3  # Fewer answers than this never overturn a clustering.


@dataclass(frozen=True)
class LeaveOneOut:
    """Leave-one-out EM as an underlying algorithm, with what the user has said about the clusters.

    It does best on every word that was not rejected, so give Algorithm 5 an m to match.
    """

    topics: Topics = ()
    constraints: Constraints = NO_CONSTRAINTS

    def __call__(self, corpus: Corpus, features: Features, previous: Round) -> Iterator[Pass]:
        """Go on from the old clusters or, if the answers are against them, from a new consensus."""
        k = previous.k
        start = previous.posteriors or certain(previous.assignments, k)
        anchored = any(self.topics) or self.constraints.inside or self.constraints.outside
        if not anchored and (against := objections(corpus, features, previous)):
            # If the user asks for other words, g has its full weight, so that they can lead.
            power = 1 if against.isdisjoint(features) else 2
            stressed = {word: g**power for word, g in features.items()}
            counted, random = ScaledCorpus(corpus, stressed), Random(previous.number)
            found = Committee(counted, k, random, (), self.constraints).decide()
            anew = replace(previous, assignments=tuple(map(argmax, found)))
            start = certain(numbered_like(anew, previous), k)
        counted = self.scaled(corpus, features)
        return leave_one_out_em(counted, start, self.topics[:k], self.constraints)

    def scaled(self, corpus: Corpus, features: Features) -> ScaledCorpus:
        """The documents on these features and the topics' words, which count as accepted."""
        given = [word for words in self.topics for word in words]
        weights = {word: max(features.get(word, 1.0), Method.g) for word in given}
        return ScaledCorpus(corpus, {**features, **weights})

    def __str__(self) -> str:
        return "leave-one-out EM"


def first_consensus(
    corpus: Corpus, k: int, seed: int = 0, clusterer: LeaveOneOut | None = None
) -> Round:
    """Round 0, on every word. The clusterer's topic j is cluster j."""
    given, features = clusterer or LeaveOneOut(), unweighted(corpus.vocabulary)
    counted = given.scaled(corpus, features)
    start = Committee(counted, k, Random(seed), given.topics, given.constraints).decide()
    run = partial(leave_one_out_em, counted, start, given.topics, given.constraints)
    return finish(run, 0, k, features)


def objections(corpus: Corpus, features: Features, previous: Round) -> set[str]:
    """The new answers that go against the clusters, if they outnumber those that confirm them.

    Accepting one of the clusters' telling words confirms them. Rejecting one goes against them,
    and so does accepting any other word.
    """
    accepted = {word for word, g in features.items() if g > previous.features.get(word, 1.0)}
    rejected = previous.features.keys() - features.keys()
    if len(accepted) + len(rejected) < OBJECTIONS:
        return set()
    answered = len(corpus.vocabulary) - sum(g == 1 for g in previous.features.values())
    ranking = rank_by_chi_square(corpus, previous.assignments, previous.k)
    telling = set(ranking[: min(TELLING, len(ranking) // 10) + answered])
    against = (rejected & telling) | (accepted - telling)
    return against if len(against) >= max(OBJECTIONS, len(accepted & telling) + 1) else set()
