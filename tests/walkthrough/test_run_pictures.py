import re
from itertools import combinations
from math import dist
from random import Random
from xml.etree import ElementTree

import pytest

from idcifs_ref.trace import Feedback
from walkthrough.builder.run_pictures import document_map, posterior_bars, word_bars


def keyed(svg):
    return {g.get("data-key"): g for g in ElementTree.fromstring(svg).findall("{*}g")}


def place(group):
    return tuple(map(float, re.match(r"translate\((.+?)\)", group[0].get("transform"))[1].split()))


def widths(group):
    return [float(rect.get("width")) for rect in group.findall("{*}rect")]


def labels(svg):
    return [each.text for each in ElementTree.fromstring(svg).findall(".//{*}text")]


@pytest.mark.parametrize("seed", range(5))
def test_a_map_has_one_scale_and_holds_every_document(seed):
    random = Random(seed)
    points = [(random.uniform(-9, 9), random.uniform(0, 10.0**seed)) for _ in range(5)]
    svg = document_map("", points, [0, 1, 2, 3, 9])
    drawn, frame = [place(each) for each in keyed(svg).values()], ElementTree.fromstring(svg)
    assert all(
        0 < x < int(frame.get("width")) and 0 < y < int(frame.get("height")) for x, y in drawn
    )
    true, seen = ([dist(*pair) for pair in combinations(each, 2)] for each in (points, drawn))
    assert seen == pytest.approx([d * max(seen) / max(true) for d in true], abs=0.3)


def test_documents_on_one_spot_share_a_label():
    svg = document_map("Map", [(0, 0), (0, 0), (1, 1)], None, "abc", centroids=[(1, 1)])
    assert labels(svg) == ["Map", "a b", "c μ0"]


def test_clusters_differ_in_shape_as_well_as_in_colour():
    a, b, c = (each[0] for each in keyed(document_map("", [(0, 0)] * 3, [0, 1, 0])).values())
    for quality in ("d", "fill"):
        assert a.get(quality) == c.get(quality) != b.get(quality)


def test_a_bar_is_shared_out_as_the_posteriors_are():
    svg = posterior_bars("", ["a", "b"], [(0.25, 0.75), (1.0, 0.0)], moved={1})
    (quarter, rest), (whole, nothing) = map(widths, keyed(svg).values())
    assert (rest, whole, nothing) == (3 * quarter, 4 * quarter, 0)
    assert labels(svg) == ["a", "75% in c1", "b", "100% in c0, moved"]


def test_a_word_has_a_bar_as_long_as_its_score_and_says_what_became_of_it():
    scores = {"rain": 8, "car": 4, "land": 2, "pilot": 0}
    svg = word_bars("", scores, ["car", "land"], Feedback(("car",), ("rain",)))
    lengths = [widths(each)[0] for each in keyed(svg).values()]
    assert [8 * length / lengths[0] for length in lengths] == [8, 4, 2, 0]
    assert labels(svg)[1::2] == ["8.00, rejected", "4.00, accepted", "2.00, chosen", "0.00"]


@pytest.mark.parametrize("scores", [{}, {"a": 0}, {"a": -1, "b": -2}, {"a": 1, "b": -2}])
def test_no_score_makes_a_bar_of_the_wrong_length(scores):
    lengths = [widths(each)[0] for each in keyed(word_bars("", scores)).values()]
    assert [length > 0 for length in lengths] == [score > 0 for score in scores.values()]
    assert all(length >= 0 for length in lengths)


def test_a_name_stays_text():
    name = '"><b>&'
    assert labels(document_map(name, [(0, 0)], [0], [name])) == [name, name]
    assert labels(posterior_bars(name, [name], [(1.0,)]))[:2] == [name, name]
    assert labels(word_bars(name, {name: 1}))[:2] == [name, name]
