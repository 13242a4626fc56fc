"""Each kind of feedback must change the result for the better. Every test fails without it."""

from random import Random
from statistics import fmean

import pytest

from idcifs_ref import Documents, cluster, read_corpus
from idcifs_ref.corpora.datasets import read_dataset
from idcifs_ref.metrics import accuracy, nmi

pytestmark = pytest.mark.slow
TOPICS = {
    "business": "shares firm market economy growth",
    "entertainment": "film music star award actor",
    "politics": "labour election party minister tory",
    "sport": "match coach win injury cup",
    "tech": "technology users software computer digital",
}


@pytest.fixture(scope="module")
def vehicles():
    return read_corpus("vehicles")


@pytest.fixture
def bbc(data_file):
    everything = read_corpus(data_file("bbc.tar.gz"), encoding="latin-1")
    topics = [[i for i, x in enumerate(everything.labels) if x == name] for name in TOPICS]

    def draw(sizes, seed):
        random, pairs = Random(seed), zip(topics, sizes, strict=True)
        return everything.subset([i for topic, n in pairs for i in random.sample(topic, n)])

    return draw


def test_twenty_answers_turn_the_clustering_round(vehicles):
    result = cluster(vehicles, 2, consensus=True, answers=20, m=100)
    assert accuracy(result.run.rounds[0].assignments, vehicles.labels) < 0.6
    assert result.metrics["accuracy"] > 0.9


def test_accepting_words_that_the_clusters_ignore_turns_it_too(vehicles):
    words = ["engine", "wing", "pilot", "road", "tyre", "driver"]
    asked = {"accept": words, "otherwise": "dont-know", "f": 600}
    assert cluster(vehicles, 2, consensus=True, **asked).metrics["accuracy"] > 0.9


def test_ten_links_mostly_turn_it_as_well(vehicles):
    ids, labels, turned = vehicles.ids, vehicles.labels, 0
    for random in map(Random, range(4)):
        pairs = [random.sample(range(len(ids)), 2) for _ in range(10)]
        links = [("must" if labels[a] == labels[b] else "cannot", ids[a], ids[b]) for a, b in pairs]
        turned += cluster(vehicles, 2, consensus=True, constraints=links).metrics["accuracy"] > 0.9
    assert turned >= 2


def test_a_hundred_answers_improve_on_a_good_start(data_file):
    data_file("20news-18828.tar.gz")
    before, after = [], []
    for seed in (1, 2):
        documents = read_dataset("news-similar", seed)
        first, *_, last = cluster(documents, 3, consensus=True, answers=100).run.rounds
        before.append(nmi(first.assignments, documents.labels))
        after.append(nmi(last.assignments, documents.labels))
    assert 0.15 < fmean(before) < fmean(after) - 0.01


def test_ten_accepted_words_do_no_harm_and_ten_pairs_help(bbc):
    for sample in (bbc([25] * 5, seed) for seed in range(2)):
        result = cluster(sample, 5, consensus=True, user=lambda _: "accept", answers=10, pairs=10)
        first, *_, words, pairs = (
            accuracy(r.assignments, sample.labels) for r in result.run.rounds
        )
        assert len(result.run.final.feedback.accepted) == 10 and first - 0.02 < words < pairs


def test_spare_clusters_help_to_find_small_classes(bbc, monkeypatch):
    samples = [bbc([10, 0, 25, 120, 0], seed) for seed in range(3)]

    def score():
        return fmean(cluster(each, 3, consensus=True).metrics["nmi"] for each in samples)

    with_spare = score()
    monkeypatch.setattr("idcifs_ref.consensus.committee.SPARE", (0,))
    assert with_spare > score() + 0.05


@pytest.mark.filterwarnings("ignore:words of")
def test_topics_help_with_short_texts_and_confidence_tells_the_right_from_the_wrong(bbc):
    whole = bbc([60] * 5, 0)
    short = Documents([" ".join(text.split()[:15]) for text in whole.texts], labels=whole.labels)
    alone, named = (cluster(short, 5, consensus=True, topics=each) for each in (None, TOPICS))
    assert named.metrics["nmi"] > alone.metrics["nmi"] + 0.03
    right = [named.names[j] == x for j, x in zip(named.assignments, short.labels, strict=True)]
    ordered = [right[i] for i in sorted(range(300), key=named.confidence.__getitem__)]
    assert fmean(ordered[-60:]) > fmean(ordered[:60]) + 0.3


def test_labels_reach_the_consensus_only_through_replies(vehicles):
    labelled = vehicles.subset(range(40))
    told = cluster(labelled, 2, consensus=True, answers=10, m=30)
    accepted = {labelled.spelling[word] for word in told.run.final.feedback.accepted}

    def user(word):
        return "accept" if word in accepted else "reject"

    assert (
        cluster(Documents(labelled.texts), 2, consensus=True, answers=10, user=user).run == told.run
    )
