from itertools import islice, product
from math import inf, log2, sqrt
from random import Random

import pytest
from pytest import approx

from idcifs_ref.consensus.choosing_k import ChoiceOfK, choose_k
from idcifs_ref.consensus.classes import Classes, ScaledCorpus, scaled
from idcifs_ref.consensus.clusterer import LeaveOneOut, first_consensus
from idcifs_ref.consensus.committee import doubt, merged
from idcifs_ref.consensus.confidence import confidences, held_out_model
from idcifs_ref.consensus.em import Pass, leave_one_out_em
from idcifs_ref.consensus.numbering import renumbered
from idcifs_ref.consensus.questions import ask_about_pairs
from idcifs_ref.constraints.em import dealt
from idcifs_ref.constraints.links import Constraints
from idcifs_ref.constraints.simulation import simulated_judge
from idcifs_ref.corpus import Corpus
from idcifs_ref.em_nb import Model, certain, e_step, resume_em_nb
from idcifs_ref.meta.pairing import merge
from idcifs_ref.trace import Round, finish, unweighted

# Twelve documents that can be split in two equally good ways
SQUARE = Corpus([{a: 1, b: 1} for a, b in product(("wing", "road"), ("game", "rain"))] * 3)
BY_VEHICLE, BY_SETTING = (0, 0, 1, 1) * 3, (0, 1, 0, 1) * 3


def counted(corpus):
    return ScaledCorpus(corpus, unweighted(corpus.vocabulary))


def resumed(corpus, assignments, clusterer=None, **weights):
    features, before = unweighted(corpus.vocabulary) | weights, Round(0, 2, assignments, {})
    return finish((clusterer or LeaveOneOut())(corpus, features, before), 1, 2, features)


def planted(sizes, seed):
    """Each class has ten words of its own, and a third of a document is words that all share."""
    random, labels = Random(seed), [j for j, size in enumerate(sizes) for _ in range(size)]
    words = (
        [f"{j}.{n}" for n in random.sample(range(10), 6)] + random.sample("abcdefghij", 3)
        for j in labels
    )
    return Corpus([dict.fromkeys(each, 1) for each in words]), tuple(labels)


def test_words_are_weighted_and_documents_are_scaled_to_one_length():
    corpus = Corpus([{"a": 6, "b": 2, "lone": 9}, {"a": 50, "out": 1}, {"out": 1}])
    found = ScaledCorpus(corpus, {"a": 1.0, "b": 4.0, "lone": 1.0})
    assert found.weights == {"a": 0.5, "b": 2.0}
    # At length 1 they add up to 0.6 + 0.8 + 1. With one word each on average, that becomes 3 · 1.6.
    assert found.vectors == [approx({"a": 1.2, "b": 1.6}), approx({"a": 2.0}), {}]


def test_a_document_is_judged_by_its_class_without_it():
    corpus = counted(Corpus([{"wing": 1}, {"wing": 1}, {"road": 1}, {"road": 1}]))
    classes = Classes(corpus, certain([0, 1, 0, 0], 2))  # Each counts 1.6, and 0.32 is added.
    assert classes.log_likelihoods(0) == approx([1.6 * log2(1 / 12), 1.6 * log2(6 / 7)])
    classes.move(2, [0.04, 0.96])
    assert classes.log_likelihoods(0) == approx([1.6 * log2(1 / 7), 1.6 * log2(1 / 2)])


@pytest.mark.parametrize("seed", range(3))
def test_a_pass_is_the_same_as_fitting_the_classes_anew_for_each_document(seed, random_corpus):
    np = pytest.importorskip("numpy")
    corpus, start = counted(random_corpus(Random(seed))), certain(dealt(24, 3, Random(seed)), 3)
    words, expected = list(corpus.weights), []
    x, q = np.array([[v.get(w, 0) for w in words] for v in corpus.vectors]), np.array(start)
    added = np.full((3, len(words)), 0.2 * x.sum() / 3 / len(words))
    added[0, 0] += 0.5 * x[:, 0].sum()
    for i in range(24):
        q[i] = 0
        counts = q.T @ x + added
        joint = np.sqrt(1 + q.sum(0)) * ((counts / counts.sum(1, keepdims=True)) ** x[i]).prod(1)
        expected.append(joint / joint.sum())
        q[i] = expected[-1].round(1)
    first = next(leave_one_out_em(corpus, start, topics=[words[:1]]))
    assert np.array(first.posteriors) == approx(np.array(expected))


def test_it_lets_go_of_a_document_that_algorithm_2_holds_by_its_own_words():
    corpus = Corpus([{"wing": 1}] * 4 + [{"road": 1}] * 4 + [{"wing": 1, "tea": 9}])
    wrong, features = Round(0, 2, (0,) * 4 + (1,) * 5, {}), unweighted(corpus.vocabulary)
    assert finish(resume_em_nb(corpus, features, wrong), 1, 2, features).assignments[-1] == 1
    assert resumed(corpus, wrong.assignments).assignments == (0,) * 4 + (1,) * 4 + (0,)


def test_a_round_has_its_steps_and_a_model_that_places_new_documents():
    corpus, labels = planted([8, 8], 0)
    found = first_consensus(corpus, 2)
    assert (found.assignments, len(found.steps)) == (labels, found.iterations)
    assert found.steps[1].before == found.steps[0].posteriors
    for model in (found.model, held_out_model(corpus, Round(0, 2, labels, {}))):
        x = scaled({"1.0": 1, "1.1": 1, "new": 5}, model.weights, model.length)
        assert e_step(x, Model(list(zip(model.priors, model.profiles, strict=True))))[1] > 0.8


def test_accepted_words_turn_it_to_the_other_good_clustering():
    start = (1, *BY_VEHICLE[1:])  # a little nearer to one of the two ways to number that
    assert resumed(SQUARE, start).assignments == BY_VEHICLE
    assert renumbered(resumed(SQUARE, start, game=25.0, rain=25.0).assignments) == BY_SETTING


@pytest.mark.parametrize(
    ("topics", "wanted"),
    [
        ((["wing"], ["road"]), BY_VEHICLE),
        ((["game"], ["rain"]), BY_SETTING),
        ((["rain"],), tuple(1 - j for j in BY_SETTING)),
        (([], ["wing"]), tuple(1 - j for j in BY_VEHICLE)),
    ],
)
def test_topics_choose_the_clustering_and_its_numbers(topics, wanted):
    assert first_consensus(SQUARE, 2, 0, LeaveOneOut(topics)).assignments == wanted


def test_a_word_given_to_a_cluster_later_draws_its_documents_there():
    corpus = Corpus([{"wing": 1}] * 6 + [{"road": 1}] * 6 + [{"tea": 1}] * 2)
    start = (0,) * 6 + (1,) * 6 + (0, 1)
    for topics, wanted in (([["tea"]], 0), ([[], ["tea"]], 1)):
        assert resumed(corpus, start, LeaveOneOut(topics)).assignments[-2:] == (wanted, wanted)


@pytest.mark.parametrize(
    "given",
    [
        Constraints(inside=((12, 1),)),
        Constraints(outside=((12, 0),)),
        Constraints(must=((12, 6),)),
        Constraints(cannot=((12, 0),)),
    ],
)
def test_a_placed_document_takes_those_like_it_along(given):
    corpus = Corpus([{"wing": 1}] * 6 + [{"road": 1}] * 6 + [{"tea": 1}] * 2)
    start = (0,) * 6 + (1,) * 6 + (0, 0)
    assert resumed(corpus, start).assignments == start
    assert resumed(corpus, start, LeaveOneOut((), given)).assignments == (*start[:12], 1, 1)


@pytest.mark.parametrize(("other", "wanted"), [(1, BY_VEHICLE), (2, BY_SETTING)])
def test_links_choose_between_two_good_clusterings(other, wanted):
    given = Constraints(must=((0, other),), cannot=((0, 3 - other),))
    assert first_consensus(SQUARE, 2, 0, LeaveOneOut((), given)).assignments == wanted


@pytest.mark.parametrize("seed", range(3))
def test_small_classes_are_found_beside_a_large_one(seed):
    corpus, labels = planted([50, 8, 5], seed)
    assert first_consensus(corpus, 3, seed).assignments == labels


def test_two_topics_are_never_merged():
    posteriors = ((0.5, 0.5, 0.0), (0.1, 0.0, 0.9))
    assert merged(posteriors, 2) == ((1.0, 0.0), (0.1, 0.9))
    assert merged(posteriors, 2, named=[0, 1]) == ((0.5, 0.5), (1.0, 0.0))


def test_doubt_is_0_if_the_words_decide_and_1_if_they_tell_nothing():
    def of(*posteriors):
        return doubt(Pass((0.5, 0.5), (), posteriors, ()))

    assert (of((1.0, 0.0), (0.0, 1.0)), of((0.51, 0.49), (0.49, 0.51))) == approx((0, 1), abs=0.001)
    assert of((0.9, 0.1), (0.9, 0.1)) == inf  # One class has lost all its documents.


def test_the_most_doubtful_document_is_asked_about_until_its_cluster_is_known():
    posteriors = (*((1, 0, 0), (0, 1, 0), (0, 0, 1)), (0.8, 0.2, 0), (0.4, 0.35, 0.25))
    at, judge = Round(0, 3, (0, 1, 2, 0, 0), {}, posteriors=posteriors), simulated_judge("abcac")
    assert ask_about_pairs(at, judge, 9) == Constraints(must=((3, 0),), cannot=((4, 0), (4, 1)))
    assert ask_about_pairs(at, judge, 1) == Constraints(cannot=((4, 0),))


def test_confidence_is_low_for_a_misplaced_document_and_middling_for_a_mixed_one():
    corpus = Corpus([{"wing": 1}] * 5 + [{"road": 1}] * 6 + [{"wing": 1, "road": 1}])
    *ordinary, misplaced, mixed = confidences(corpus, Round(0, 2, (0,) * 5 + (1,) * 5 + (0, 1), {}))
    assert misplaced < 0.4 < mixed < 0.6 < min(ordinary)


@pytest.mark.parametrize("k", [2, 4])
def test_the_knee_is_at_the_number_of_classes(k):
    choice = choose_k(planted([8] * k, k)[0], range(2, 6))
    assert (choice.k, choice.is_knee) == (k, True)
    assert f"The knee is at K = {k}" in str(choice)


def test_there_is_no_knee_without_classes_or_while_the_score_still_climbs():
    assert "no knee" in str(choose_k(planted([30], 0)[0], range(2, 5)))
    assert not ChoiceOfK(range(2, 9), {k: sqrt(k) - 1 for k in range(1, 10)}).is_knee


@pytest.mark.parametrize("seed", range(8))
def test_any_small_corpus_gives_posteriors_and_meets_its_constraints(seed):
    random = Random(seed)
    corpus = Corpus([dict.fromkeys(random.sample("abcdefg", n % 3), 1) for n in range(2 + seed)])
    k, given = random.randint(2, len(corpus)), Constraints(cannot=((0, 1),))
    found = first_consensus(corpus, k, seed, LeaveOneOut([corpus.vocabulary[:1]], given))
    assert not given.broken_by(found.assignments) and len(set(found.assignments)) == k
    assert [sum(row) for row in found.posteriors] == approx([1] * len(corpus))
    assert next(islice(found.steps, found.iterations - 1, None)).posteriors == found.posteriors


@pytest.mark.parametrize("seed", range(10))
def test_merging_noisy_copies_under_any_numbering_gives_the_original(seed):
    random = Random(seed)
    truth, copies = dealt(30, 3, random), []
    for n in range(5):
        names = random.sample(range(3), 3)
        copies.append([names[(j + (i % 5 == n)) % 3] for i, j in enumerate(truth)])
    assert merge(copies, 3) == renumbered(truth)


def test_clusterings_with_other_numbers_of_clusters_can_be_merged():
    assert merge([[0, 1, 2, 2], [0, 0, 1, 2], [0, 0, 1, 1]], 2) == (0, 0, 1, 1)
