from itertools import product
from math import log2
from random import Random
from statistics import fmean

import pytest
from pytest import approx

from idcifs_ref import Documents, cluster, read_corpus
from idcifs_ref.consensus.committee import Committee, Consensus, consensus_round
from idcifs_ref.consensus.em import ClassCounts, Fit, balanced_counts, leave_one_out_em
from idcifs_ref.consensus.numbering import renumbered
from idcifs_ref.consensus.questions import disputed_words, with_pairs
from idcifs_ref.constraints.em import dealt
from idcifs_ref.constraints.links import Constraints
from idcifs_ref.constraints.simulation import simulated_judge
from idcifs_ref.corpora.datasets import read_dataset
from idcifs_ref.corpora.named import DATASETS
from idcifs_ref.corpus import Corpus
from idcifs_ref.meta.pairing import merge
from idcifs_ref.metrics import nmi
from idcifs_ref.trace import Feedback, Round, unweighted

SQUARE = Corpus([{a: 1, b: 1, "the": 1} for a, b in product(("wing", "road"), ("game", "rain"))])
BY_VEHICLE, BY_SETTING = (0, 0, 1, 1), (0, 1, 0, 1)


def fit(assignments):
    return Fit((), assignments, 0.0, 1)


def test_counts_are_weighted_then_scaled_to_one_length_and_a_mean_total_of_ten():
    corpus = Corpus([{"a": 3, "b": 2}, {"a": 50, "c": 1}])
    first, second = balanced_counts(corpus, {"a": 1.0, "b": 2.0})
    assert (first, second) == (approx({"a": 5, "b": 20 / 3}), approx({"a": 25 / 3}))  # 20 / 2.4


def test_a_document_is_judged_by_its_class_without_it():
    vectors = [{"wing": 2.0}, {"wing": 1.0, "road": 3.0}]
    one = ClassCounts(vectors, [0.5, 1.0], {"wing": 1.0, "road": 1.0})
    assert one.log_likelihood(vectors[0], 2.0, 0.5) == approx(2 * log2(2 / 6))
    one.add(vectors[1], 4.0, -1.0)
    assert one.log_likelihood(vectors[0], 2.0, 0.5) == approx(2 * log2(1 / 2))


@pytest.mark.parametrize("seed", range(3))
def test_a_pass_is_the_same_as_fitting_the_classes_anew_for_each_document(seed, random_corpus):
    np = pytest.importorskip("numpy")
    corpus, start = random_corpus(Random(seed)), dealt(24, 3, Random(seed))
    features = unweighted(corpus.vocabulary)
    vectors = balanced_counts(corpus, features)
    x, q = np.array([[v.get(w, 0) for w in features] for v in vectors]), np.eye(3)[list(start)]
    for i in range(24):
        q[i] = 0
        counts = q.T @ x + 0.2 * x.sum() / 3 / len(features)
        likelihoods = ((counts / counts.sum(1, keepdims=True)) ** x[i]).prod(1)
        q[i] = likelihoods / likelihoods.sum()
    assert np.array(leave_one_out_em(vectors, features, start, 3, 1).posteriors) == approx(q)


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


def test_the_words_that_the_runs_dispute_come_before_those_they_agree_on():
    corpus = Corpus([{"sure": 1}, {"sure": 1}, {"x": 1, "odd": 1}, {"x": 1, "y": 1}, {"y": 1}])
    runs = [fit((0, 0, 1, 1, 1)), fit((1, 1, 0, 0, 0))]
    agreed = Consensus(Round(0, 2, runs[0].assignments, {}), runs)
    assert disputed_words(corpus, agreed) == ["sure", "x", "y", "odd"]  # by χ²: 5, 2.2, 2.2, 0.8
    split = Consensus(Round(0, 2, BY_VEHICLE, {}), [fit(BY_VEHICLE), fit(BY_SETTING)])
    assert disputed_words(SQUARE, split) == ["road", "wing", "game", "rain", "the"]


def test_a_run_is_objected_to_for_each_reply_and_constraint_that_it_goes_against():
    committee = Committee(SQUARE, 2, m=2, constraints=Constraints(must=((0, 1),)))
    replies = Feedback(accepted=("wing",), rejected=("game", "the"))
    assert committee.objections(fit(BY_VEHICLE), replies) == 0
    assert committee.objections(fit(BY_SETTING), replies) == 3


@pytest.mark.parametrize(("word", "wanted"), [("wing", BY_VEHICLE), ("game", BY_SETTING)])
def test_one_accepted_word_chooses_between_two_good_clusterings(word, wanted):
    found = Committee(Corpus(SQUARE.counts * 3), 2, g=4).decide(Feedback((word,), ("the",))).round
    assert found.assignments == wanted * 3
    assert found.features == unweighted(["wing", "road", "game", "rain"]) | {word: 2}


def test_a_later_consensus_keeps_the_clusters_numbers():
    before = Round(3, 2, (1, 1, 0, 0) * 3, {})
    after = Committee(Corpus(SQUARE.counts * 3), 2).decide(Feedback(("wing",)), before).round
    assert (after.number, after.assignments) == (4, before.assignments)


def test_the_most_doubtful_document_is_asked_about_until_its_cluster_is_known():
    posteriors = (*((1, 0, 0), (0, 1, 0), (0, 0, 1)), (0.8, 0.2, 0), (0.4, 0.35, 0.25))
    at = Round(0, 3, (0, 1, 2, 0, 0), {}, posteriors=posteriors)
    found, said = with_pairs(at, simulated_judge("abcac"), 9)
    assert said == Constraints(must=((3, 0),), cannot=((4, 0), (4, 1)))
    assert found.assignments == (0, 1, 2, 0, 2)
    assert with_pairs(at, simulated_judge("abcac"), 1)[0].assignments == (0, 1, 2, 0, 1)


def test_as_a_start_for_algorithm_5_it_is_round_0_on_its_m_best_words():
    corpus = Corpus([{"wing": 2, "the": 1}, {"road": 2, "the": 1}] * 3)
    assert consensus_round(corpus, 2, m=2) == Round(0, 2, (0, 1) * 3, {"road": 1, "wing": 1})


@pytest.mark.slow
def test_the_papers_datasets_are_clustered_as_well_as_the_chapter_says(data_file):
    for name in ("20news-18828", "cisi", "cran", "med"):
        data_file(f"{name}.tar.gz")
    before, after = [], []
    for name, seed in product(DATASETS, (1, 2)):
        documents = read_dataset(name, seed)
        first, last = cluster(documents, 3, consensus=True, answers=100).run.rounds
        before.append(nmi(first.assignments, documents.labels))
        after.append(nmi(last.assignments, documents.labels))
    assert fmean(before) > 0.61 and fmean(after) > 0.65


@pytest.mark.slow
def test_ten_pairs_sort_125_bbc_articles(data_file):
    bbc, scores = read_corpus(data_file("bbc.tar.gz"), encoding="latin-1"), []
    for random in map(Random, range(4)):
        topics = [[i for i, x in enumerate(bbc.labels) if x == t] for t in sorted({*bbc.labels})]
        sample = bbc.subset([i for topic in topics for i in random.sample(topic, 25)])
        scores.append(cluster(sample, 5, consensus=True, pairs=10).metrics["accuracy"])
    assert fmean(scores) > 0.9


def test_labels_reach_the_consensus_only_through_replies():
    labelled = read_corpus("vehicles").subset(range(40))
    told = cluster(labelled, 2, consensus=True, answers=10, m=30)
    accepted = {labelled.spelling[word] for word in told.run.final.feedback.accepted}

    def user(word):
        return "accept" if word in accepted else "reject"

    blind = cluster(Documents(labelled.texts), 2, consensus=True, answers=10, m=30, user=user)
    assert blind.run == told.run
