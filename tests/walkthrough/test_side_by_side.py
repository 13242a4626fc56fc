"""The side-by-side page, in a real browser."""

import pytest

pytestmark = pytest.mark.slow
ALGORITHMS = "alg1", "alg2", "alg3", "alg4", "alg5"
SCREENS = "laptop", "old projector", "phone"


def lit(page, algorithm):
    return page.locator(f"#{algorithm} [aria-current]").evaluate_all("ps => ps.map(p => p.id)")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


@pytest.mark.parametrize("scripts", [True, False])
def test_an_anchor_shows_its_line_beside_its_code(visit, scripts):
    page = visit("#alg4-line7", java_script_enabled=scripts)
    words, code = page.locator(":target"), page.locator(".row:has(:target) code")
    assert code.inner_text() == "reply = user(word)"
    left, right = words.bounding_box(), code.bounding_box()
    assert 0 <= left["y"] == right["y"] < 700
    assert left["x"] + left["width"] <= right["x"]


def test_it_fetches_nothing_and_every_link_has_its_target(visit):
    page = visit()
    ids = page.locator("[id]").evaluate_all("all => all.map(e => e.id)")
    assert len(ids) == len(set(ids))
    for link in page.locator("a").evaluate_all("all => all.map(a => a.getAttribute('href'))"):
        assert link[1:] in ids or link.startswith("../dist/site/"), link
    assert [url for url in page.requested if not url.startswith("file:")] == []


def test_the_keyboard_alone_steps_through_a_run(visit):
    page = visit("#alg1")
    press(page, "Tab", "Tab", "Tab", "Tab", "Enter")  # the heading, the chapter, Back, Next
    assert lit(page, "alg1") == ["alg1-line2", "alg1-line3", "alg1-line4"]
    press(page, "ArrowRight", "PageDown")
    assert lit(page, "alg1") == ["alg1-line7"]
    press(page, "End", "ArrowRight")
    assert page.inner_text("#alg1 .says") == "Nothing moved: stop."
    press(page, "Home", "ArrowLeft")
    assert lit(page, "alg1") == ["alg1-line1"]


def test_the_keys_work_after_a_click_in_a_table_and_not_after_one_outside(visit):
    page = visit()
    page.locator("#alg1 td").first.click()
    press(page, "ArrowRight")
    page.click("#alg1 > p >> nth=1")
    press(page, "ArrowRight")
    assert page.inner_text("#alg1 .count") == "2 / 13"


def test_the_slider_and_the_panel_agree_after_going_back_to_the_page(visit, repository):
    page = visit()
    page.select_option("#alg5 select", "over EM-NB")
    page.fill("#alg5 .slider", "5")
    page.goto((repository / "walkthrough" / "images" / "steer.png").as_uri())
    page.go_back()
    position = int(page.input_value("#alg5 .slider"))
    assert page.inner_text("#alg5 .count").startswith(f"{position + 1} /")
    assert (page.input_value("#alg5 select") == "over EM-NB") == (position == 5)


@pytest.mark.parametrize("screen", ["laptop", "phone"])
def test_next_stays_under_the_pointer(visit, screen):
    page = visit(screen=screen)
    for algorithm, edge in {"alg5": "start", "alg4": "center", "alg3": "end"}.items():
        button = page.locator(f"#{algorithm} .next")
        page.evaluate("scrollTo(0, 0)")  # The reader comes to it from above.
        button.evaluate("(button, block) => button.scrollIntoView({block})", edge)
        box = button.bounding_box()
        for _ in range(4):
            page.mouse.click(box["x"] + 9, box["y"] + 9)
        assert page.inner_text(f"#{algorithm} .count").startswith("5 /")
        assert button.bounding_box() == box


def test_what_changed_is_marked(visit):
    page = visit()
    page.fill("#alg1 .slider", "6")  # iteration 2, in which d5 alone changes sides
    assert lit(page, "alg1") == ["alg1-line5"]
    assert page.locator("#alg1 .changed").all_inner_texts() == ["0"]
    assert page.locator("#alg1 .changed").evaluate("cell => cell.cellIndex") == 5


def test_a_centroid_glides_to_its_new_place(visit):
    page = visit()
    page.fill("#alg1 .slider", "2")
    centroid = page.locator('#alg1 [data-key="centroid 1"] path').first
    page.clock.install()
    page.clock.pause_at(2**32)
    page.locator("#alg1 .next").dispatch_event("click")
    places = []
    for _ in range(3):
        places.append(float(centroid.get_attribute("transform").split("(")[1].split()[0]))
        page.clock.run_for(250)
    assert min(places[::2]) < places[1] < max(places[::2])


def test_play_goes_to_the_end_and_stops(visit):
    page = visit()
    page.clock.install()
    page.fill("#alg1 .slider", "9")
    page.click("#alg1 .play")
    page.clock.run_for(10_000)
    assert (page.inner_text("#alg1 .count"), page.inner_text("#alg1 .play")) == ("13 / 13", "Play")


def test_choosing_another_run_starts_it_again(visit):
    page = visit()
    page.fill("#alg5 .slider", "9")
    page.select_option("#alg5 select", "over EM-NB")
    assert lit(page, "alg5") == ["alg5-line1", "alg5-line2"]
    page.fill("#alg5 .slider", "6")
    assert "0.416" in page.inner_text("#alg5 .view")  # P(c0 | d5), as in chapter 8


EVERY_FRAME = """async section => {
  const find = (selector) => section.querySelector(selector), seen = [];
  const box = (selector) => find(selector).getBoundingClientRect();
  for (let run = 0; run < find("select").length; run++) {
    find("select").selectedIndex = run;
    await find("select").dispatchEvent(new Event("change"));
    find(".stepper").scrollIntoView();
    for (let n = 0; n <= find("input").max; n++, await find(".next").click()) {
      const lines = [...section.querySelectorAll("[aria-current]")];
      const line = lines.at(-1).getBoundingClientRect(), listing = box(".listing");
      const tables = [...section.querySelectorAll("figure > div")];
      seen.push({
        lines: lines.map((p) => p.id),
        lit: line.top > listing.top - 1 && line.bottom < Math.min(listing.bottom, innerHeight) + 1,
        picture: box(".picture").bottom <= innerHeight,
        whole: tables.every((e) => e.scrollWidth <= e.clientWidth),
      });
    }
  }
  return seen;
}"""


@pytest.mark.parametrize("screen", SCREENS)
def test_every_frame_shows_its_line_and_its_picture_together(visit, screen):
    page = visit(screen=screen)
    too_wide = "all => all.filter((e) => e.scrollWidth > e.clientWidth + 1).length"
    assert page.locator("html, pre, .listing").evaluate_all(too_wide) == 0
    for algorithm in ALGORITHMS:
        frames = page.locator(f"#{algorithm}").evaluate(EVERY_FRAME)
        assert [frame for frame in frames if not all(frame.values())] == []
        with_code = page.locator(f"#{algorithm} .row:has(code) p")
        reached = {line for frame in frames for line in frame["lines"]}
        assert set(with_code.evaluate_all("ps => ps.map(p => p.id)")) <= reached
