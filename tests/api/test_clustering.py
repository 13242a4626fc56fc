import pytest

from idcifs_ref import Documents, InputError, InputWarning, cluster, read_corpus
from idcifs_ref.metrics import accuracy

TEXTS = ["The pilots landed", "A pilot is landing", "Drivers braked", "The driver is braking"]


def test_a_result_reads_well_and_shows_real_words():
    result = cluster(Documents(TEXTS, labels="aacc"), 2, start_documents=[1, 3])
    assert repr(result) == (
        "4 documents in 2 clusters, by DCIFS over K-Means\n"
        "4 features; converged after 1 round\n\n"
        "Cluster 0: 2 documents\n  landed, pilots\n"
        "  [1] The pilots landed\n  [2] A pilot is landing\n\n"
        "Cluster 1: 2 documents\n  braked, drivers\n"
        "  [3] Drivers braked\n  [4] The driver is braking\n\n"
        "NMI 1.000, accuracy 1.000, Jaccard 1.000\n"
        "label \\ cluster  0  1\n"
        "a                2  0\n"
        "c                0  2"
    )


@pytest.mark.parametrize(
    ("texts", "k", "options", "message"),
    [
        (["the", "", "飞机"], 2, {}, "no document has a usable word"),
        (["cat", "cat"], 2, {}, "every idf is 0"),
        (["cat", "cat", "dog", "dog"], 3, {}, "K is 3, but only 2 of the 4 documents are distinct"),
        (["cat", "dog"], 3, {}, "K is 3, but the number of documents is only 2"),
        (TEXTS, 0, {}, "K must be .* at least 1, not 0"),
        (TEXTS, 2.5, {}, "K must be a whole number"),
        (TEXTS, 2, {"m": 0}, "m must be .* at least 1, not 0"),
        (TEXTS, 2, {"f": -1}, "f must be .* at least 1, not -1"),
        (TEXTS, 2, {"g": 0.5}, "g must be between 1 and .*, not 0.5"),
        (TEXTS, 2, {"g": float("nan")}, "g must be"),
        (TEXTS, 2, {"algorithm": "em"}, "one of kmeans, emnb"),
        (TEXTS, 2, {"features": "ideal"}, "needs labels"),
        (TEXTS, 2, {"features": "basic", "accept": ["pilot"]}, "takes no accepted words"),
        (TEXTS, 2, {"accept": ["zebra"]}, "no accepted word is in the documents: zebra"),
        (TEXTS, 2, {"user": lambda word: "reject"}, "every feature was rejected"),
        (TEXTS, 2, {"user": lambda word: True}, "one of accept, reject, dont-know, not True"),
        (TEXTS, 2, {"start_documents": [1]}, "K is 2, but the number of start documents is 1"),
        (TEXTS, 2, {"start_documents": [1, 9]}, "no document has the id 9"),
        ("one bare string", 2, {}, "must be a list of strings"),
        (["cat", None], 2, {}, r"texts\[1\] must be a string"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_cause(texts, k, options, message):
    with pytest.raises(InputError, match=message):
        cluster(texts, k, **options)


@pytest.mark.parametrize("algorithm", ["kmeans", "emnb"])
def test_documents_with_no_usable_word_keep_their_row(algorithm):
    with pytest.warns(InputWarning, match="3 documents with no usable word.*5, 6, 7"):
        result = cluster([*TEXTS, "", "the", "飞机"], 2, algorithm=algorithm)
    assert len(result.assignments) == 7
    assert accuracy(result.assignments[:4], "aacc") == 1


def test_an_empty_cluster_is_reported():
    with pytest.warns(InputWarning, match="1 cluster ended empty: 2"):
        result = cluster(TEXTS, 3, features="basic", start_documents=[1, 3, 4])
    assert "Cluster 2: empty" in repr(result)


def test_one_cluster_still_has_top_words():
    assert len(cluster(TEXTS, 1).clusters[0].top_words) == 4


def test_an_unknown_accepted_word_is_named_and_changes_nothing():
    with pytest.warns(InputWarning, match="zebra"):
        result = cluster(TEXTS, 2, accept=["Pilots", "zebra", "brake"])
    assert result.run == cluster(TEXTS, 2, accept=["pilot", "braking"]).run


def test_a_user_is_asked_in_real_words_and_only_within_the_budget():
    asked = []
    result = cluster(TEXTS, 2, user=lambda word: asked.append(word) or "accept", answers=3)
    assert asked == ["braked", "drivers", "landed"]
    assert result.effort == {"shown": 3, "accepted": 3, "efficiency": 1}


@pytest.mark.parametrize(
    ("column", "words"),
    [
        ("label", "aircraft pilot runway landing wing flaps car tyres brakes steering driver road"),
        ("setting", "simulator software screen graphics game online mechanic oil repair insurance"),
    ],
)
def test_the_accepted_words_decide_which_clustering_is_found(column, words):
    documents = read_corpus("vehicles", label_column=column)
    results = [cluster(documents, 2, seed=seed, accept=words.split()) for seed in range(5)]
    assert sum(result.metrics["accuracy"] for result in results) / 5 > 0.85


def test_a_summary_leaves_out_shared_words_and_begins_with_the_most_typical_document():
    texts = ["wing tea tea tea flap", "wing tea tea tea", "wing wing tea tea tea"]
    texts += [text.replace("wing", "road").replace("flap", "kerb") for text in texts] + ["road"]
    result = cluster(texts, 2, features="basic", start_documents=[2, 5])
    assert result.assignments == (0, 0, 0, 1, 1, 1, 1)
    assert "tea" not in result.clusters[1].top_words
    assert result.clusters[0].typical_documents[-1] == "1"  # Its flap takes it furthest away.
