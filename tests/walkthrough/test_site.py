"""The static site and the chapters' notebooks."""

import json
import re
import subprocess
import sys
from doctest import ELLIPSIS, DocTestParser, OutputChecker
from pathlib import Path

import pytest

from walkthrough.builder.site.links import broken_links
from walkthrough.builder.site.notebooks import notebook

BOOK = Path(__file__).parents[2] / "walkthrough"
CHAPTERS = sorted(BOOK.glob("[0-9]*.md"))
AFRESH = """%reset -f
%config InteractiveShell.ast_node_interactivity = "last_expr"
%config PlainTextFormatter.pprint = False"""


def build(*arguments, python=()):
    command = [sys.executable, *python, BOOK / "build.py", "--site", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Built over an earlier site. The build fails on any warning, and on any broken link."""
    pytest.importorskip("myst_parser")
    folder = tmp_path_factory.mktemp("site")
    for name in (".idcifs-site", "gone.html"):
        (folder / name).touch()
    outcome = build(folder)
    assert (outcome.returncode, outcome.stderr) == (0, "")
    return folder


def test_a_link_to_a_missing_file_or_anchor_or_out_of_the_site_is_broken(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "outside.png").touch()
    good = '<a id="top" href="#top"><a href="a%20b.html#top"><a href="https://example.org/#x">'
    bad = '<a href="#foot"><a href="none.html"><img src="../outside.png">'
    (tmp_path / "site" / "a b.html").write_text(good + bad, "utf-8")
    found = [line.split(" links to ")[1] for line in broken_links(tmp_path / "site")]
    assert found == ["#foot", "../outside.png", "none.html"]


def test_a_notebook_stands_alone_and_shows_every_value(tmp_path):
    (tmp_path / "map.svg").write_text("<svg/>", "utf-8")
    (tmp_path / "1.md").write_text(
        "# One\n\nSee [two](2.md), `[x](y)`, ![a map](map.svg).\n\n<!-- formula: eq1 -->\n"
        "```math\nx^2\n```\n<!-- end -->\n<details><summary>Answers</summary>\n\n"
        "```pycon\n>>> x = [3]\n>>> x[0](1)\nTraceback (most recent call last):\nTypeError\n"
        ">>> x\n[3]\n>>> y = 1\n\n```\n\n</details>\n\n[Contents](README.md) · [2](2.md)\n",
        "utf-8",
    )
    prose, *code = json.loads(notebook(tmp_path / "1.md"))["cells"]
    assert prose["source"].endswith(
        "See two, `[x](y)`, ![a map](attachment:map.svg).\n\n$$\nx^2\n$$\n### Answers"
    )
    assert prose["attachments"] == {"map.svg": {"image/svg+xml": "PHN2Zy8+"}}
    assert [cell["source"] for cell in code] == ["x = [3]\nx[0](1)", "x", "y = 1"]
    assert code[0]["metadata"] == {"tags": ["raises-exception"]}


@pytest.mark.slow
def test_without_the_extra_the_command_says_what_to_install(tmp_path):
    outcome = build(tmp_path, python=["-S"])
    assert outcome.returncode == 2
    assert 'pip install ".[site]"' in outcome.stderr


@pytest.mark.slow
def test_a_folder_that_is_not_a_site_is_left_alone(site, tmp_path):
    (tmp_path / "thesis.txt").touch()
    outcome = build(tmp_path)
    assert (outcome.returncode, [file.name for file in tmp_path.iterdir()]) == (2, ["thesis.txt"])
    assert not (site / "gone.html").exists()


@pytest.mark.slow
def test_every_page_is_in_the_menu_and_every_formula_is_drawn(site):
    menu = (
        (site / "index.html")
        .read_text("utf-8")
        .partition("sidebar-tree")[2]
        .partition("</aside")[0]
    )
    for page in [*BOOK.rglob("*.md"), BOOK / "side-by-side.html"]:
        path = page.relative_to(BOOK.parent).with_suffix(".html").as_posix()
        assert f'href="{path}"' in menu
        formulas = page.read_text("utf-8").count("\n```math\n")
        assert (site / path).read_text("utf-8").count("<math ") == formulas, path


@pytest.mark.slow
def test_a_reader_searches_reads_and_goes_to_the_lab_and_back(site, visit, serve, pyodide_folder):
    (site / "pyodide").symlink_to(pyodide_folder)
    with serve(site) as server:
        page = visit(address=server.address)
        page.fill(".sidebar-search", "centroid")
        page.keyboard.press("Enter")
        page.click('#search-results a[href*="03-kmeans.html"]')
        assert page.locator("math").first.bounding_box()["height"] > 20
        with page.expect_download() as download:
            page.click(".notebook")
        assert download.value.suggested_filename == "03-kmeans.ipynb"
        page.click("text=step through it")
        page.wait_for_url("**/side-by-side.html#alg1")
        page.goto(page.url.replace("#alg1", "?pyodide=../pyodide"))
        page.click('[data-action="start"]')
        page.wait_for_selector('#lab[aria-busy="false"]')
        assert page.get_attribute("#lab", "data-state") == "live"
        page.click("#eq5 >> text=chapter 5")
        page.wait_for_url("**/05-chi-square.html")
    assert [url for url in page.requested if not url.startswith((server.address, "blob:"))] == []


@pytest.fixture(scope="module")
def kernel(repository):
    """One Jupyter kernel for all the notebooks, since each takes a second to start."""
    manager = pytest.importorskip("jupyter_client").AsyncKernelManager()
    run_sync = pytest.importorskip("nbclient.util").run_sync
    run_sync(manager.start_kernel)(cwd=repository)
    yield manager
    run_sync(manager.shutdown_kernel)(now=True)


@pytest.mark.slow
@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda chapter: chapter.stem)
def test_the_notebook_runs_and_gives_what_the_chapter_shows(site, kernel, chapter):
    import nbclient
    import nbformat

    book = nbformat.read(site / "walkthrough" / f"{chapter.stem}.ipynb", as_version=4)
    nbformat.validate(book)
    book.cells.insert(0, nbformat.v4.new_code_cell(AFRESH))
    client = nbclient.NotebookClient(book, km=kernel, timeout=600, startup_timeout=300)
    client.execute()
    client.kc.stop_channels()
    printed = [
        "".join(each.get("text") or f"{each.data['text/plain']}\n" for each in outputs)
        for cell in book.cells[1:]
        if (
            outputs := [
                x for x in cell.get("outputs", ()) if x.get("name") != "stderr" and "ename" not in x
            ]
        )
    ]
    text = re.sub(r"(?m)^ *```.*$", "", chapter.read_text("utf-8"))
    wanted = [x.want for x in DocTestParser().get_examples(text) if x.want and not x.exc_msg]
    for want, got in zip(wanted, printed, strict=True):
        assert OutputChecker().check_output(want, got, ELLIPSIS), (want, got)
