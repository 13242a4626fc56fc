from math import log
from random import Random

import pytest
from pytest import approx

from idcifs_ref import read_corpus
from idcifs_ref.constraints.em import (
    annealed_em,
    best_of_starts,
    cluster_with,
    plain_em,
    unforced,
    without_lone_words,
)
from idcifs_ref.constraints.links import Constraints
from idcifs_ref.constraints.simulation import criticised, mistakes
from idcifs_ref.corpus import Corpus
from idcifs_ref.em_nb import certain

TWO = Corpus([{"wing": 2}, {"road": 2}])
START = certain([0, 1], 2)


def test_plain_em_has_the_weight_as_an_exponent_in_the_e_step_alone():
    step = next(plain_em(TWO, {"wing": 1.5, "road": 0.5}, START))
    assert step.word_probabilities[0] == {"wing": 3 / 4, "road": 1 / 4}
    assert step.posteriors[0][0] == approx(27 / 28)  # odds of 3 to the power 1.5 · 2
    assert step.posteriors[1][1] == approx(3 / 4)  # and to the power 0.5 · 2


def test_annealed_em_counts_any_document_as_three_words_at_first_and_24_at_last():
    corpus = Corpus([{"wing": 1}, {"road": 3}])
    first, *_, last = annealed_em(corpus, {"wing": 1.0, "road": 1.0}, START)
    assert first.word_probabilities[0] == {"wing": 3 / 4, "road": 1 / 4}  # 2 words a class
    assert [first.posteriors[0][0], first.posteriors[1][1]] == approx([27 / 28] * 2)
    assert log(last.posteriors[0][0] / last.posteriors[0][1]) == approx(24 * log(3), rel=1e-4)


def test_annealing_leaves_no_cluster_empty_when_k_is_more_than_the_subjects():
    corpus = without_lone_words(read_corpus("vehicles").corpus)
    assert len(set(cluster_with(corpus, 8, Constraints(), 0, annealed_em).assignments)) == 8


@pytest.mark.parametrize("seed", range(10))
def test_the_critic_finds_only_true_mistakes_and_finds_one_if_there_is_any(seed):
    random = Random(seed)
    clusters, labels = random.choices(range(4), k=7), random.choices("ab", k=7)
    found = list(mistakes(clusters, labels, random))
    assert all(clusters[a] == clusters[b] and labels[a] != labels[b] for a, b in found)
    assert bool(found) == (len({*zip(clusters, labels, strict=True)}) > len({*clusters}))


@pytest.mark.parametrize(("pairs", "counts"), [(3, [0, 1, 2, 3]), (31, [*range(0, 31, 2), 31])])
def test_constraints_come_one_a_round_unless_there_are_many(pairs, counts, random_corpus):
    random = Random(0)
    corpus, labels = random_corpus(random, documents=60), random.choices("abc", k=60)
    steps = list(criticised(corpus, 3, labels, pairs, 0, plain_em))
    assert [len(said) for _, said in steps] == counts
    assert not any(said.broken_by(found.assignments) for found, said in steps)


def test_the_critic_stops_when_nothing_is_wrong():
    (first, _), (last, given) = criticised(TWO, 2, "ab", 5, 0, plain_em)
    assert not given and last.assignments == first.assignments


def test_a_cannot_link_raises_the_weights_that_em_is_given():
    corpus = Corpus([{"wing": 2, "tea": 1}, {"road": 2, "tea": 1}])
    weights = cluster_with(corpus, 2, Constraints(cannot=((0, 1),)), 0, plain_em).features
    assert weights["wing"] > 1 > weights["tea"]


def test_of_several_starts_one_is_taken_that_meets_the_links_unforced():
    kinds = [(a, b) for a in ("air", "car") for b in ("real", "toy")] * 3
    corpus, link = (
        Corpus([{a: 1, b: 1} for a, b in kinds]),
        Constraints(cannot=((0, 3),), must=((0, 1),)),
    )
    found = [best_of_starts(corpus, 2, link, seed) for seed in range(6)]
    assert not any(link.broken_by(unforced(each)) for each in found)
