"""The result says when its clusters are not to be trusted, and its table leads back to the rows."""

import csv
import io
from itertools import product

import pytest

from idcifs_ref import InputWarning, cluster, read_corpus
from idcifs_ref.api.notes import is_degenerate
from idcifs_ref.trace import Round

NAMES = [f"z{a}{b}k" for a, b in product("bcdfghjk", repeat=2)]


@pytest.mark.parametrize(
    ("sizes", "expected"),
    [((88, 12), True), ((87, 13), False), ((81, 5, 5, 5, 4), True), ((200, 40, 15), False)]
    + [((100,), False), ((8, 1), False)],
)
def test_what_counts_as_degenerate(sizes, expected):
    assignments = tuple(j for j, size in enumerate(sizes) for _ in range(size))
    assert is_degenerate(Round(0, len(sizes), assignments, {})) == expected


def test_a_degenerate_clustering_says_so_and_why_and_what_to_try():
    result = cluster(NAMES[:40], 2, m=5, features="mean-tfidf")  # No two documents share a word.
    shown = " ".join(str(result).split())
    assert "degenerate: cluster" in shown and "holds 39 of the 40 documents" in shown
    assert "only 0 selected features" in shown and "Try --consensus" in shown
    assert "35 documents with no selected feature" in shown
    assert (result.to_dict()["degenerate"], result.to_dict()["featureless"]) == (True, 35)


def test_a_sound_clustering_has_no_notes():
    assert cluster(read_corpus("vehicles"), 2).notes == []


def test_a_filler_is_one_text_and_no_topic_and_a_blank_has_no_cluster():
    answers = [f"{topic} {name}" for topic in ("wifi", "parking") for name in NAMES[:6]]
    texts = [*answers, *["N/A", "n/a "] * 4, "", "the"]
    with pytest.warns(InputWarning) as caught:
        result = cluster(texts, 3, start_documents=[1, 7, 13])
    assert any("'N/A' 8 times" in str(each.message) for each in caught)
    assert '8 times the one text "N/A"' in str(result) and "8 times" in result._repr_html_()
    assert [each.top_words[:1] for each in result.clusters] == [("wifi",), ("parking",), ()]
    assert result.to_csv().splitlines()[-3:] == [f"20,2,{result.confidence[19]}", "21,,", "22,,"]


@pytest.mark.parametrize(
    "content",
    [
        'A title\n\ntext,stars\n"comet\ntail",1\n,\n\ncomet orbit,2\nbread,3\n',
        "text,id\ncomet tail,-a\ncomet orbit,@b\nbread,c\n",
    ],
)
def test_where_ids_do_not_lead_back_to_a_tables_rows_their_numbers_do(tmp_path, content):
    (path := tmp_path / "a.csv").write_bytes(content.encode())
    result = cluster(read_corpus(path), 2)
    spreadsheet = list(csv.reader(io.StringIO(content)))
    rows = [int(row["row"]) for row in csv.DictReader(io.StringIO(result.to_csv()))]
    assert tuple(spreadsheet[n - 1][0] for n in rows) == result.documents.texts
