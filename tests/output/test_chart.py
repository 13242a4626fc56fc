from random import Random
from xml.etree import ElementTree

import pytest

from idcifs_ref.output.axes import linear_axis, logarithmic_axis
from idcifs_ref.output.chart import Panel, Series, flowing_chart, line_chart


def test_any_values_fit_between_a_few_distinct_ticks():
    random = Random(0)
    for _ in range(300):
        scale = 10.0 ** random.randint(-4, 5)
        values = [random.uniform(-scale, scale) for _ in range(random.randint(1, 3))]
        axis = linear_axis(values)
        assert all(-0.05 <= axis.share(value) <= 1.05 for value in values)
        assert 2 <= len(set(axis.ticks.values())) == len(axis.ticks) <= 8


@pytest.mark.parametrize("values", [[0], [1, 1], [0.3, 0.1 + 0.2]])
def test_a_constant_still_has_an_axis(values):
    assert 0 <= linear_axis(values).share(values[0]) <= 1


def test_a_log_axis_gives_equal_ratios_equal_room():
    assert logarithmic_axis([1, 100]).share(10) == pytest.approx(0.5)


def test_points_and_error_bars_land_where_the_axes_say():
    series = Series("up", [(0, 0), (10, 0.75)], margins=[0, 0.25])
    svg = line_chart("", [Panel("Title", "x", "y", [series])], size=(272, 176))  # plots 200 × 100
    assert 'd="M56.0 128.0L256.0 53.0"' in svg
    assert 'd="M256.0 78.0L256.0 28.0"' in svg


def test_words_stay_text_and_the_legend_names_a_series_once():
    name = '<b a="1">&\x1b'
    panel = Panel(name, "across", "up", [Series(name + "!", [(1, 2)])])
    chart = ElementTree.fromstring(line_chart("", [panel, panel], columns=2))
    labels = [each.text for each in chart.findall(".//{*}text")]
    counts = [labels.count(each) for each in ('<b a="1">&\\x1b!', "across", "up")]
    assert counts == [1, 2, 2]


def words_in(svg):
    return [each.text for each in ElementTree.fromstring(svg).findall(".//{*}text")]


def test_a_chart_shows_its_title_and_notes_and_says_when_an_axis_is_logarithmic():
    series = [Series("line", [(1, 1), (100, 2)])]
    panels = [Panel("", "f", "y", series, log_x=True), Panel("", "g", "y", series)]
    words = words_in(line_chart("The title", panels, notes=["A note."]))
    assert {"The title", "f (log scale)", "g", "A note."} <= set(words)


def test_long_names_are_shown_whole():
    names = [f"{'folder/' * 20}{end}" for end in "ab"]
    panels = [Panel(name, "x", "y", [Series(name, [(1, 1)])]) for name in names]
    shown = "".join(words_in(line_chart("", panels)))
    assert [shown.count(name) for name in names] == [2, 2]  # in the legend, and over the panel
    shown = "".join(ElementTree.fromstring(f"<p>{flowing_chart(panels, 2)}</p>")[0].itertext())
    assert all(name in shown for name in names)
