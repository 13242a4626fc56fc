"""The consensus: of many runs, the one that agrees best with the user and the words. It is ours."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random

from idcifs_ref.chi_square import rank_by_chi_square
from idcifs_ref.consensus.em import Fit, balanced_counts, leave_one_out_em
from idcifs_ref.consensus.numbering import numbered_like, renumbered
from idcifs_ref.constraints.em import dealt, without_lone_words
from idcifs_ref.constraints.links import NO_CONSTRAINTS, Constraints
from idcifs_ref.constraints.placement import place_by_posteriors
from idcifs_ref.corpus import Corpus
from idcifs_ref.em_nb import feature_weights
from idcifs_ref.feedback import feature_set
from idcifs_ref.methods import Method, require_features
from idcifs_ref.trace import MAX_ITERATIONS, Feedback, Round, unweighted

RUNS = 10
PASSES = 6  # over the documents, in each run
NO_FEEDBACK = Feedback()


@dataclass(frozen=True)
class Consensus:
    """A clustering, and the runs that it was chosen from."""

    round: Round
    runs: Sequence[Fit]  # best first


@dataclass(frozen=True)
class Committee:
    """What stays the same from one consensus to the next. `corpus` has no lone words."""

    corpus: Corpus
    k: int
    seed: int = 0
    m: int = Method.m
    g: float = Method.g
    constraints: Constraints = NO_CONSTRAINTS

    def decide(self, feedback: Feedback = NO_FEEDBACK, after: Round | None = None) -> Consensus:
        """Make short runs from random starts, and let the best of them run to its end.

        The clusters are numbered like those of the round that this one comes `after`.
        An accepted word counts in both steps of EM, not only in Eq. 10's, so its weight is √g.
        """
        corpus, k, random = self.corpus, self.k, Random(self.seed)
        number = after.number + 1 if after else 0
        words = feature_set(corpus.vocabulary, feedback, len(corpus.vocabulary))
        features = feature_weights(words, set(feedback.accepted), sqrt(self.g))
        require_features(Round(number, k, (), features))
        vectors = balanced_counts(corpus, features)
        starts = [dealt(len(corpus), k, random) for _ in range(RUNS)]
        runs = [leave_one_out_em(vectors, features, start, k, PASSES) for start in starts]
        runs.sort(key=lambda run: (self.objections(run, feedback), -run.likelihood))
        best = renumbered(runs[0].assignments)
        if after:
            best = numbered_like(Round(number, k, best, features), after)
        last = leave_one_out_em(vectors, features, best, k, MAX_ITERATIONS)
        assignments = place_by_posteriors(last.posteriors, self.constraints)
        done = Round(number, k, assignments, features, feedback, last.posteriors, last.passes)
        return Consensus(done, runs)

    def objections(self, run: Fit, feedback: Feedback) -> int:
        """How many of the user's replies would be different if this run were what they wanted."""
        broken = self.constraints.broken_by(run.assignments)
        if not feedback.accepted and not feedback.rejected:
            return broken
        ideal = set(rank_by_chi_square(self.corpus, run.assignments, self.k)[: self.m])
        return broken + len(set(feedback.accepted) - ideal) + len(set(feedback.rejected) & ideal)


def consensus_round(corpus: Corpus, k: int, seed: int = 0, m: int = Method.m) -> Round:
    """The consensus as round 0 of Algorithm 5, with its m best words as the features."""
    assignments = Committee(without_lone_words(corpus), k, seed).decide().round.assignments
    return Round(0, k, assignments, unweighted(rank_by_chi_square(corpus, assignments, k)[:m]))
