"""A result, a round and a comparison draw themselves in a notebook."""

import re
from html import unescape

from idcifs_ref import Documents, cluster, read_corpus
from idcifs_ref.api.comparing import Comparison
from idcifs_ref.trace import Feedback, Round


def words_in(value):
    return " ".join(unescape(re.sub(r"<.*?>", " ", value._repr_html_())).split())


def test_a_result_shows_its_clusters_and_how_they_meet_the_labels():
    result = cluster(read_corpus("pencil"), 2, m=4, start_documents=["d1", "d5"])
    shown = words_in(result)
    assert "Cluster 0 : 5 documents" in shown and "d6 This car has no brakes!" in shown
    assert "accuracy 0.875" in shown and shown.endswith("all 0 1 air 4 4 0 road 4 1 3")
    assert re.findall(r";width:([\d.]+)%", result._repr_html_()) == ["62.5", "37.5"]


def test_a_result_without_labels_has_no_table():
    assert "<table" not in cluster(["cats", "dogs"], 2)._repr_html_()


def test_a_round_shows_its_sizes_its_weights_and_the_answers():
    at = Round(2, 3, (0, 2, 0), {"car": 5.0, "land": 1.0}, Feedback(("car",), ("rain",)))
    assert words_in(at) == (
        "Round 2 cluster 0 2 of 3 cluster 1 0 of 3 cluster 2 1 of 3 "
        "features car × 5, land accepted car rejected rain"
    )


def test_a_round_shows_only_its_first_words():
    at = Round(0, 1, (0,), {f"w{n}": 1.0 for n in range(600)})
    assert words_in(at).endswith("w18, w19 and 580 more")


def test_a_comparison_shows_its_table_and_its_chart():
    comparison = Comparison("nmi", {"old": [0.1, 0.3], "new": [0.4, 0.6]})
    assert "+0.300" in words_in(comparison) and comparison.to_svg() in comparison._repr_html_()


def test_users_text_stays_text():
    tag = "<script>"
    values = [
        cluster(Documents([f"{tag} cats", "dogs"], [tag, "b"], [tag, "b"]), 2),
        Round(0, 1, (0,), {tag: 1.0}, Feedback((tag,))),
        Comparison("nmi", {tag: [0, 1], f"{tag}!": [1, 1]}),
    ]
    for value in values:
        assert tag not in value._repr_html_() and tag in words_in(value)
