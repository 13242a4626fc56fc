import csv

import pytest

from idcifs_ref import Documents, InputError, InputWarning, cluster
from idcifs_ref.consensus.topics import read_topics

TEXTS = ["red cat", "red dog", "blue cat", "blue dog"] * 2
TOPICS = {"<i>dogs": "Dogs", "=cats": ["cat"]}


@pytest.mark.parametrize(
    "text",
    [
        "sea life: fish crab\nC#: code",
        "\ufeff# mine\r\n\r\n  sea  life :fish,\tcrab; # and more\r\nC#: code\r\n",
        '"sea life: fish, crab",,\n,,\nC#: code,,',
    ],
)
def test_a_file_is_read_as_people_type_it(text, tmp_path):
    (file := tmp_path / "topics.txt").write_bytes(text.encode())
    assert read_topics(file) == {"sea life": ["fish", "crab"], "C#": ["code"]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing", "has no line such as"),
        ("a: cat\ndog wolf", "line 2 is not a name, a colon and words"),
        ("a:", "line 1 is not"),
        (": cat", "line 1 is not"),
        ("a: cat b: dog", "line 1 is not"),
        ("a: cat\na: dog", "line 2: there is already a topic 'a'"),
    ],
)
def test_a_wrong_line_is_named(text, message, tmp_path):
    (file := tmp_path / "topics.txt").write_text(text, "utf-8")
    with pytest.raises(InputError, match=message):
        read_topics(file)


@pytest.mark.parametrize(
    ("k", "arguments", "message"),
    [
        (2, {"topics": TOPICS, "consensus": False}, "add --consensus"),
        (1, {"topics": TOPICS}, "2 topics, but K is only 1"),
        (range(1, 3), {"topics": TOPICS}, "2 topics, but K is only 1"),
        (2, {"topics": "topics.txt"}, "read_topics reads a file"),
        (2, {"topics": {"a": "wolf the"}}, "no word of the topic 'a' .*: wolf, the"),
        (2, {"topics": {"a": "cat", "b": "cats"}}, "have the same words"),
        (2, {"topics": TOPICS, "constraints": [("must", 1, name) for name in TOPICS]}, "no way"),
        (range(2, 4), {"consensus": False}, "to choose from a range, add --consensus"),
        (range(4, 2), {}, "has 2 to 30 values"),
        (range(2, 10**30), {}, "has 2 to 30 values"),
        (range(3), {}, "at least 1"),
    ],
)
def test_a_request_that_makes_no_sense_is_refused(k, arguments, message):
    with pytest.raises(InputError, match=message):
        cluster(TEXTS, k, **{"consensus": True} | arguments)


def test_clusters_carry_the_names_in_every_form():
    with pytest.warns(InputWarning, match="words of '=cats' that are in no document.*: lion"):
        result = cluster(TEXTS, 2, consensus=True, topics=TOPICS | {"=cats": "cat lion"})
    assert (result.names, result.assignments) == (tuple(TOPICS), (1, 0) * 4)
    assert "Cluster 1 (=cats): 4 documents" in str(result)
    assert "Cluster 0 (&lt;i&gt;dogs)" in result._repr_html_()
    assert [each["name"] for each in result.to_dict()["clusters"]] == list(TOPICS)
    assert result.to_csv().startswith("id,cluster,name,confidence\n1,1,'=cats,0.")


def test_a_document_is_placed_in_a_topic_or_kept_out_by_its_name():
    links = [("must", "1", "<i>dogs"), ("cannot", "2", "<i>dogs")]
    result = cluster(Documents(TEXTS * 3), 2, consensus=True, topics=TOPICS, constraints=links)
    assert result.assignments[:4] == (0, 1, 1, 0) and result.links == links


def test_the_command_takes_topics_links_to_them_and_a_range(idcifs, tmp_path):
    topics, links, out = (tmp_path / name for name in ("topics.txt", "links.txt", "out.csv"))
    topics.write_text("road trips: cars brakes\n", "utf-8")
    links.write_text('must d5 "road trips"\n', "utf-8")
    command = ["cluster", "pencil", "-k", "2-3", "--consensus", "--topics", topics]
    found = idcifs(*command, "--constraints", links, "--json", "--out", out).json
    rows = list(csv.DictReader(out.read_text("utf-8").splitlines()))
    assert [row["name"] for row in rows] == [""] * 4 + ["road trips"] * 4
    assert [float(row["confidence"]) for row in rows] == found["confidence"]
    assert found["choice_of_k"]["k"] == 2 and len(found["choice_of_k"]["scores"]) == 2
    assert idcifs(*command).out.startswith("K  held-out score")
    assert "is also an input" in idcifs(*command, "--out", topics).refusal
