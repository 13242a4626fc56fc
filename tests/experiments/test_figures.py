import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from idcifs_ref.experiments import report
from idcifs_ref.experiments.figures import FULL, Sweep, reproduce_figures
from idcifs_ref.experiments.samples import load_samples
from idcifs_ref.methods import ALGORITHMS, Method

TINY = Sweep(m_values=(25, 2000), f_values=(2, 8), g_values=(1, 3, 5), runs=1)


@pytest.fixture(scope="module")
def figures(sample):
    names = ("news-diff", "news-related", "news-similar", "3-Classic")
    samples = [replace(sample, name=name, comparable=True) for name in names]
    return reproduce_figures([*samples, replace(sample, name="<script>&")], sweep=TINY)


def test_the_full_sweep_has_the_papers_weights_and_runs():
    assert (FULL.g_values, FULL.runs) == ((1, 2, 3, 4, 5, 6, 7, 8, 9, 10), 36)


def test_every_figure_of_public_data_is_drawn_once(figures):
    drawn = [figure.name for section in report.SECTIONS.values() for figure in section(figures)]
    assert drawn.count("In the style of Figure 9") == 1
    numbers = re.findall(r"\d+", " ".join(name for name in drawn if name.startswith("Figure")))
    assert sorted(map(int, numbers)) == [n for n in range(1, 18) if n not in (12, 13)]


@pytest.mark.parametrize(
    ("name", "comparable", "numbers"),
    [
        ("3-Classic", True, [1, 2, 7, 8, 14, 17]),
        ("news-diff", True, [1, 2, 3, 4, 5, 6, 7, 8, 9, 15, 16]),
        ("news-diff", False, []),
    ],
)
def test_a_figure_has_the_papers_number_only_on_that_figures_data(
    sample, name, comparable, numbers
):
    least = Sweep(m_values=(25,), f_values=(2,), g_values=(5,), runs=1)
    figures = reproduce_figures([replace(sample, name=name, comparable=comparable)], sweep=least)
    claimed = " ".join(re.findall(r"<b>(Figure.*?)</b>", report.to_html(figures)))
    assert sorted(map(int, re.findall(r"\d+", claimed))) == numbers


def test_no_axis_is_stretched_round_a_small_difference(figures):
    drawn = [figure for section in report.SECTIONS.values() for figure in section(figures)]
    axes = [panel.axes()[1] for figure in drawn for panel in figure.panels]
    assert all(axis.low == 0 and axis.high >= 0.2 for axis in axes)


def test_a_panel_shows_the_runs_of_its_own_method(figures):
    _, figure_4 = report.user_effort(figures)
    panel = figure_4.panels[3]
    assert (panel.title, panel.x_label, panel.y_label) == ("news-diff", "f_total", "NMI")
    assert [series.name for series in panel.series] == ["g = 1", "g = 5"]
    (sample,) = figures.grid.datasets["news-diff"]
    methods = [Method("emnb", "interactive", f=f, g=5) for f in (2, 8)]
    runs = [[figures.grid.values(sample, m, x)[0] for x in ("shown", "nmi")] for m in methods]
    assert panel.series[1].points == sorted(map(tuple, runs))


def test_the_page_stands_alone_and_a_name_stays_text(figures):
    html = report.to_html(figures)
    assert not re.search(r'<script|src=|url\(|href="[^#]', html)
    charts = [ElementTree.fromstring(svg) for svg in re.findall(r"<svg.*?</svg>", html, re.DOTALL)]
    assert html.count("<figure>") == 14
    assert any("<script>&" in chart.itertext() for chart in charts)


def test_the_csv_has_a_row_for_each_measure_of_each_method(figures):
    header, first, *rest = figures.to_csv().splitlines()
    assert header == "dataset,algorithm,features,m,f,g,measure,mean,stdev"
    assert first.startswith("news-diff,kmeans,ideal,25,,,nmi,")
    assert 1 + len(rest) == 5 * 2 * (2 * 2 + 2 * 3 * 4)


@pytest.mark.slow
def test_on_real_messages_a_larger_f_costs_more_effort_and_is_less_efficient(data_file):
    data_file("20news-18828.tar.gz")
    sweep = Sweep(m_values=(), f_values=(20, 300), g_values=(5,), runs=4)
    figures = reproduce_figures(load_samples("news-diff"), sweep=sweep)
    for algorithm in ALGORITHMS:
        few, many = (
            {x: figures.point("news-diff", method, x).mean for x in ("shown", "efficiency")}
            for method in sweep.by_effort(algorithm, 5)
        )
        assert few["shown"] < many["shown"] and few["efficiency"] > many["efficiency"]


@pytest.mark.slow
@pytest.mark.parametrize("width", [360, 1280])
def test_every_label_is_full_size_and_clear_of_the_others(
    figures, browser, misplaced_labels, width
):
    page = browser.new_page(viewport={"width": width, "height": 800})
    page.set_content(report.to_html(figures))
    sizes = page.eval_on_selector_all("svg", "all => all.map(svg => svg.getScreenCTM().a)")
    assert min(sizes) == pytest.approx(1)
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert page.locator("svg text").count() > 1000 and misplaced_labels(page) == []
    page.close()
