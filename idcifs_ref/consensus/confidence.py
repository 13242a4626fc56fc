"""How sure a clustering is of each document, whichever method made it."""

from collections.abc import Sequence
from dataclasses import replace
from math import fsum

from idcifs_ref.consensus.classes import Classes, ScaledCorpus, ScaledModel
from idcifs_ref.consensus.em import posterior
from idcifs_ref.corpus import Corpus
from idcifs_ref.em_nb import certain
from idcifs_ref.feedback import unanswered
from idcifs_ref.trace import Round

# Naive Bayes is too sure, since it takes each word for fresh evidence. Raised to this power, its
# posteriors are close to the share of documents that really are in the right cluster.
POWER = 0.3


def confidences(corpus: Corpus, at: Round) -> tuple[float, ...]:
    """For each document, the probability of its cluster when only the other documents are fitted.

    Leave-one-out EM has found these already. Algorithm 2's posteriors would not do: they are
    nearly all 1, right or wrong.
    """
    posteriors = at.posteriors
    if posteriors is None or not isinstance(at.model, ScaledModel):
        classes = _classes_of(corpus, at)
        posteriors = tuple(posterior(classes, i) for i in range(len(corpus)))
    return tuple(tempered(row)[j] for row, j in zip(posteriors, at.assignments, strict=True))


def held_out_model(corpus: Corpus, at: Round) -> ScaledModel:
    """The model that gives a new document a confidence on the same scale."""
    model = at.model if isinstance(at.model, ScaledModel) else _classes_of(corpus, at).model()
    return replace(model, priors=tempered(model.priors or ()), length=POWER * model.length)


def tempered(probabilities: Sequence[float]) -> tuple[float, ...]:
    """The same order, with less certainty.

    >>> [round(p, 2) for p in tempered([0.99, 0.01])]
    [0.8, 0.2]
    """
    powers = [p**POWER for p in probabilities]
    total = fsum(powers)
    return tuple([power / total for power in powers])


def _classes_of(corpus: Corpus, at: Round) -> Classes:
    """The round's clusters as classes, on every word that was not rejected."""
    words = [*at.feedback.accepted, *unanswered(corpus.vocabulary, at.feedback)]
    features = {word: at.features[word] if word in at.feedback.accepted else 1.0 for word in words}
    return Classes(ScaledCorpus(corpus, features), certain(at.assignments, at.k))
