"""The lab as a reader uses it: in a real browser, with the real Pyodide served on loopback."""

import re

import pytest

from walkthrough.builder.lab import PYODIDE
from walkthrough.builder.source import excerpt

pytestmark = pytest.mark.slow
SIX = """The oven bakes bread in the morning.
Fresh bread needs a hot oven.
She bakes a cake in the evening.
The train leaves the station in the morning.
An evening train waits at the station.
We missed the hot, slow train."""
WANTED = ["bread", "train", "oven", "station", "bakes"]
CHI_SQUARE = "chi_square.py:table_chi_square"
EDITOR = f'[data-reference="{CHI_SQUARE}"]'
FETCHED = {
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
}


@pytest.fixture
def pyodide(serve, pyodide_folder):
    with serve(pyodide_folder) as server:
        yield server


def settled(page):
    page.wait_for_selector('#lab[aria-busy="false"]')


def start(page):
    page.click('[data-action="start"]')
    settled(page)
    assert page.evaluate("lab.dataset.state") == "live", page.inner_text("#status")
    return page


def clusters(page):
    """Each document's cluster, as the page lists them."""
    boxes = page.evaluate("""[...document.querySelectorAll(".cluster")].map(
        (box) => [...box.querySelectorAll("b")].map((id) => id.textContent))""")
    found = {int(name[1:]): j for j, names in enumerate(boxes) for name in names}
    return [found[i] for i in sorted(found)]


def features(page):
    return re.findall("[a-z]+", page.inner_text("#clusters figure div"))


def run_code(page, code):
    page.fill(f"{EDITOR} textarea", code)
    page.click(f"{EDITOR} .run")


@pytest.fixture(params=["laptop", "phone", "Firefox"])
def any_page(request, pyodide, repository):
    """The page as a double click opens it, in Chromium at two sizes, and in Firefox."""
    address = f"{(repository / 'walkthrough/side-by-side.html').as_uri()}?pyodide={pyodide.address}"
    if request.param != "Firefox":
        return request.getfixturevalue("visit")(address=address, screen=request.param)
    page = request.getfixturevalue("firefox")
    page.goto(address)
    return page


def test_a_reader_pastes_six_sentences_is_the_user_and_breaks_chi_square(
    any_page, pyodide, idcifs, tmp_path
):
    (tmp_path / "six.txt").write_text(SIX, "utf-8")
    (tmp_path / "accept.txt").write_text("\n".join(WANTED), "utf-8")
    command = [
        "cluster",
        tmp_path / "six.txt",
        "-k",
        2,
        "-m",
        6,
        "--start-documents",
        "1,2",
        "--json",
    ]
    alone = idcifs(*command).json
    steered = idcifs(*command, "-f", 9, "-g", 3, "--accept", tmp_path / "accept.txt").json
    assert alone["assignments"] != steered["assignments"] == [0, 0, 0, 1, 1, 1]

    page = any_page
    assert pyodide.asked == []
    start(page).fill("#documents", SIX)
    for name, value in {"m": "6", "f": "9", "g": "3", "start": "d1, d2"}.items():
        page.fill(f'#lab [name="{name}"]', value)
    settled(page)
    assert (clusters(page), features(page)) == (alone["assignments"], alone["features"])

    unanswered = '#questions .question:not(:has([aria-pressed="true"]))'
    while word := page.evaluate(f"document.querySelector({unanswered!r})?.ariaLabel"):
        reply = "accept" if word in WANTED else "reject"
        page.click(f'#questions [aria-label="{word}"] [data-reply="{reply}"]')
        settled(page)
    assert (clusters(page), features(page)) == (steered["assignments"], steered["features"])
    assert "Words shown {shown}, accepted {accepted}".format(
        **steered["effort"]
    ) in page.inner_text("#questions")

    page.click(f'[data-target="{CHI_SQUARE}"]')
    run_code(page, excerpt(CHI_SQUARE).replace("Fraction(n * ", "Fraction(-n * "))
    settled(page)
    verdict = page.inner_text(f"{EDITOR} .verdict")
    assert "first departs from the paper's at Eq. 5, in the χ² scores in round 1" in verdict
    assert "in another cluster" in verdict
    assert clusters(page) != steered["assignments"]
    page.click(f'{EDITOR} [data-action="reveal"]')
    page.wait_for_selector('#alg5-line8[aria-current="step"]')
    assert "oven" in page.inner_text("#alg5 .view")

    page.click(f"{EDITOR} .restore")
    settled(page)
    assert (clusters(page), page.inner_text("#verdict")) == (steered["assignments"], "")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert set(pyodide.asked) == {f"GET /{name}" for name in FETCHED}


def test_errors_endless_loops_mistakes_the_reset_and_a_reload(visit, pyodide_folder):
    """One long visit, since Python is slow to load. Its pinned address is answered from here."""

    def from_the_folder(route):
        file = pyodide_folder / route.request.url.removeprefix(PYODIDE)
        route.fulfill(path=file, headers={"Access-Control-Allow-Origin": "*"})

    page = visit("#eq5")
    page.context.route(f"{PYODIDE}*", from_the_folder)
    page.click(f"{EDITOR} .edit")  # Running an edit starts the lab.
    covers = "box => box.scrollHeight <= box.clientHeight + 1"  # Its copy has every line.
    assert page.locator(f"{EDITOR} textarea").evaluate(covers)
    run_code(page, "def table_chi_square(a, b, c, d):\n    print('<b>', a)\n    return a / 0")
    settled(page)
    assert page.inner_text(f"{EDITOR} .faulty").strip() == "return a / 0"
    assert page.inner_text(f"{EDITOR} .error").startswith("Line 3 of table_chi_square: ZeroDiv")
    assert page.inner_text(f"{EDITOR} .printed").startswith("<b> ")

    run_code(page, "@lru_cache\ndef table_chi_square(*n):\n    return table_chi_square(*n)")
    settled(page)
    assert page.inner_text(f"{EDITOR} .error").startswith("Line 3 of table_chi_square: Recursion")

    page.fill("#documents", SIX)
    settled(page)
    endless = "def table_chi_square(a, b, c, d):\n    while True: pass"
    run_code(page, endless)
    assert page.inner_text(f"{EDITOR} .verdict") == "Running…"
    page.click("#notice >> text=Stop")
    settled(page)
    assert page.inner_text(f"{EDITOR} .verdict").startswith("Stopped.")
    assert page.input_value(f"{EDITOR} textarea") == endless

    page.click('[data-action="reset"]')
    settled(page)
    assert (clusters(page), page.locator(".editor").count()) == ([0, 0, 0, 0, 1, 1, 1, 1], 0)
    page.select_option('[name="mistake"]', "g-added")
    settled(page)
    assert "departs from the paper's at Eq. 11" in page.inner_text("#verdict")

    page.click("text=Three topics")
    settled(page)
    assert set(clusters(page)) == {0, 1, 2}
    page.click("#undo")
    settled(page)
    assert len(clusters(page)) == 8

    # The reader answers in Algorithm 4's stepper, and the run follows.
    page.locator("#alg4 .slider").scroll_into_view_if_needed()
    page.wait_for_selector("#alg4 option >> text=with f = 2", state="attached")
    page.fill("#alg4 .slider", "3")
    page.click('#alg4 [data-word="rain"][data-reply="accept"]')
    settled(page)
    assert "rain" in features(page)

    page.reload()
    assert "rain" in features(start(page))
    fetched = {url for url in page.requested if url.startswith("http")}
    assert fetched == {PYODIDE + name for name in FETCHED}


def test_with_no_network_it_says_what_is_missing_and_the_recorded_runs_still_step(
    visit, serve, tmp_path
):
    with serve(tmp_path) as empty:
        page = visit(f"?pyodide={empty.address}")
        page.click('[data-action="start"]')
        settled(page)
    assert f"Pyodide could not be loaded from {empty.address}" in page.inner_text("#status")
    assert page.is_disabled("#documents")
    page.click("#alg1 .next")
    assert page.inner_text("#alg1 .count") == "2 / 13"


def test_a_link_cannot_name_a_pyodide_on_another_site(visit):
    page = visit("?pyodide=https://elsewhere.invalid/")
    page.click('[data-action="start"]')
    settled(page)
    assert "on this computer or on this site" in page.inner_text("#status")
    assert not [url for url in page.requested if url.startswith("http")]
