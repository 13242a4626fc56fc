"""The chapters' pictures: each is drawn by the build, shown somewhere, and legible."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from walkthrough.builder.pages import WHOLE_PAGES

FOLDER = Path(__file__).resolve().parents[2] / "walkthrough"
DRAWN = sorted(page for page in WHOLE_PAGES if page.suffix == ".svg")


def shown(page):
    targets = re.findall(r"!\[[^\]]+\]\((\S+\.svg)\)", page.read_text("utf-8"))
    return {(page.parent / target).resolve() for target in targets}


def labels(name):
    picture = ElementTree.parse(FOLDER / name)
    return [each.text for each in picture.findall(".//{*}text")]


def hints(name):
    return [each.text for each in ElementTree.parse(FOLDER / name).findall(".//{*}path/{*}title")]


def test_every_chapter_has_a_picture():
    assert [page.name for page in FOLDER.glob("[0-9][0-9]-*.md") if not shown(page)] == []


def test_every_picture_is_drawn_by_the_build_and_shown_on_some_page():
    assert (
        set().union(*map(shown, FOLDER.rglob("*.md"))) == set(DRAWN) == set(FOLDER.rglob("*.svg"))
    )


def test_the_boxes_of_chapter_5_are_those_of_its_arithmetic():
    assert labels("images/observed.svg")[3:] == ["has car", "0", "3", "lacks it", "4", "1"]
    assert labels("images/expected.svg")[3:] == ["has car", "1.5", "1.5", "lacks it", "2.5", "2.5"]


def test_the_turning_vector_is_the_papers_example():
    assert "g = 2: (0.80, 0.60)" in labels("images/turning-vector.svg")


def test_the_chart_of_the_tables_has_the_papers_cells_as_the_papers():
    papers = [hint for hint in hints("results/tables.svg") if "K-Means, the paper's" in hint]
    assert len(papers) == 4 * 5
    assert [float(hint.split()[-1]) for hint in papers[:5]] == [0.41, 0.60, 0.67, 0.71, 0.68]


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_picture_is_legible(browser, misplaced_labels, scheme):
    page = browser.new_page(color_scheme=scheme)
    for picture in DRAWN:
        page.goto(picture.as_uri())
        ink, paper = (
            page.locator(each).first.evaluate("shape => getComputedStyle(shape).fill")
            for each in ("text", ".paper")
        )
        lightness = [min(map(int, re.findall(r"\d+", colour))) for colour in (ink, paper)]
        dark, light = lightness if scheme == "light" else reversed(lightness)
        assert dark < 60 and light > 200, picture.name
        assert misplaced_labels(page) == [], picture.name
    page.close()
