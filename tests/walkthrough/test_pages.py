"""Every Markdown page: its examples run, its links lead somewhere, and its numbers are checked."""

import doctest
import re
from pathlib import Path
from urllib.parse import unquote

import pytest

from idcifs_ref.oracle.mistakes import catalogue, entries

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "walkthrough"
PAGES = sorted(FOLDER.rglob("*.md"))
PENCIL_CHAPTERS = sorted(FOLDER.glob("0*.md"))
FENCED = re.compile(r"^ *```.*?^ *```$", re.DOTALL | re.MULTILINE)
GENERATED = re.compile(r"^<!-- \w+: .*?^<!-- end -->$", re.DOTALL | re.MULTILINE)


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


def prose(page):
    return FENCED.sub("", page.read_text("utf-8"))


def links(page):
    """Each relative link, as a file and an anchor."""
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    for target in re.findall(r"\]\(([^)\s]+)", text):
        if not re.match(r"\w+:", target):
            file, _, anchor = unquote(target).partition("#")
            yield (page.parent / file).resolve() if file else page, anchor


def anchors(file):
    if file.suffix != ".md":
        return set(re.findall(r'\bid="(.+?)"', file.read_text("utf-8")))
    headings = re.findall(r"^#+ (.+)$", prose(file), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each([page for page in [ROOT / "README.md", *PAGES] if ">>> " in page.read_text("utf-8")])
def test_the_examples_run(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    text = re.sub(r"(?m)^ *```.*$", "", page.read_text("utf-8"))
    if "catalogue()" in text and catalogue() != entries():
        pytest.skip("a patch of the catalogue no longer applies, and oracle/test_mistakes.py fails")
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    report = []
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS, verbose=False)
    outcome = runner.run(examples, out=report.append)
    assert outcome.attempted
    assert not outcome.failed, "".join(report)


@each([ROOT / "README.md", ROOT / "data_samples" / "README.md", *PAGES])
def test_every_link_leads_somewhere(page):
    found = set(links(page))
    assert [file for file, _ in found if not file.exists()] == []
    known = {file: anchors(file) for file in {file for file, anchor in found if anchor}}
    assert [(file, anchor) for file, anchor in found if anchor and anchor not in known[file]] == []


def test_the_contents_list_every_page():
    listed = {file for file, _ in links(FOLDER / "README.md")}
    assert set(PAGES) - listed == {FOLDER / "README.md"}


def test_the_index_reaches_every_line_and_equation():
    lengths = {1: 8, 2: 11, 3: 8, 4: 15, 5: 12}  # of the paper's five listings
    wanted = {f"alg{a}-line{n + 1}" for a, length in lengths.items() for n in range(length)}
    wanted |= {f"eq{n}" for n in range(1, 12)}
    wanted |= {"words", "stems", "tfidf", "mean-tfidf", "feature-set"}  # the oracle cites these
    assert wanted <= {anchor for _, anchor in links(FOLDER / "index.md")}


@each(PENCIL_CHAPTERS)
def test_a_number_in_the_prose_is_one_that_the_program_printed(page):
    so_far = "".join(p.read_text("utf-8") for p in PENCIL_CHAPTERS if p <= page)
    checked = " ".join(GENERATED.findall(so_far) + FENCED.findall(so_far))
    decimals = re.compile(r"\b\d\.\d{3}\b")
    quoted = decimals.findall(GENERATED.sub("", prose(page)))
    assert set(quoted) <= set(decimals.findall(checked))
