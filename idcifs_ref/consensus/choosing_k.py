"""How many clusters: the K after which one more no longer helps to predict the documents."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import fsum
from operator import add
from random import Random

from idcifs_ref.consensus.classes import Classes, ScaledCorpus, log_of_sum
from idcifs_ref.consensus.committee import Committee
from idcifs_ref.corpus import Corpus
from idcifs_ref.output.text import table
from idcifs_ref.trace import Table, unweighted

TRIES = 2  # short runs for each K
NOISE = 0.01  # bits a word, by which runs with the same K differ
KNEE = 2.0  # The last cluster gained at least so many times as much as later ones do.


@dataclass(frozen=True)
class ChoiceOfK:
    """`scores` are the bits a word that each K saves over one cluster, and one more K each side."""

    candidates: range
    scores: Mapping[int, float]

    def bend(self, k: int) -> float:
        """What the k-th cluster gained, over the most that later ones gain on average."""
        later = [(score - self.scores[k]) / (n - k) for n, score in self.scores.items() if n > k]
        return (self.scores[k] - self.scores.get(k - 1, 0.0)) / (NOISE + max(0.0, *later))

    @property
    def k(self) -> int:
        """The K at the sharpest bend."""
        return max(self.candidates, key=self.bend)

    @property
    def is_knee(self) -> bool:
        """Whether that bend is sharp enough to go by."""
        return self.bend(self.k) >= KNEE

    def __str__(self) -> str:
        rows = [[k, f"{self.scores[k]:.3f}"] for k in self.candidates]
        verdict = (
            f"The knee is at K = {self.k}: more clusters gain much less."
            if self.is_knee
            else f"There is no knee, so no K here stands out. The nearest to one is K = {self.k}."
        )
        return f"{table([['K', 'held-out score (bits a word)'], *rows])}\n{verdict}"


def choose_k(corpus: Corpus, candidates: range, seed: int = 0) -> ChoiceOfK:
    """Score each K by the best of a few short runs."""
    counted, random = ScaledCorpus(corpus, unweighted(corpus.vocabulary)), Random(seed)
    one_cluster, scores = held_out_score(counted, ((1.0,),) * len(corpus)), {}
    for k in range(max(1, candidates[0] - 1), candidates[-1] + 2):
        committee = Committee(counted, k, random)
        explored = [committee.run(committee.deal(k), exploring=True) for _ in range(TRIES)]
        ends = [committee.run(each.posteriors, exploring=False) for each in explored]
        scores[k] = max(held_out_score(counted, end.posteriors) for end in ends) - one_cluster
    return ChoiceOfK(candidates, scores)


def held_out_score(corpus: ScaledCorpus, posteriors: Table) -> float:
    """log₂ P(document | the classes without it), over all the documents, for each word."""
    classes, found = Classes(corpus, posteriors), []
    for i, own in enumerate(classes.memberships):
        priors = classes.log_priors(own)
        joint = list(map(add, priors, classes.log_likelihoods(i)))
        found.append(log_of_sum(joint) - log_of_sum(priors))
    return fsum(found) / (fsum(corpus.word_totals.values()) or 1.0)
