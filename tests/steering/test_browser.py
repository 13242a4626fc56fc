import csv
import json
import subprocess
from random import Random
from threading import Event

import pytest

from idcifs_ref import Documents
from idcifs_ref.steering import resume, steer

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def expect():
    expecting = pytest.importorskip("playwright.sync_api").expect
    expecting.set_options(timeout=30_000)  # The machine may be busy.
    return expecting


@pytest.fixture
def serve(launch):
    """Start `idcifs steer --browser`. Gives the process and its address."""
    processes = []

    def run(*arguments):
        process = subprocess.Popen(**launch(*arguments, "--browser"), stdout=subprocess.PIPE)
        processes.append(process)
        return process, next(x for x in process.stdout if x.startswith(b"Open")).decode().split()[1]

    yield run
    for process in processes:
        process.kill()
        process.communicate()


@pytest.fixture
def tab(browser):
    """Open a page. The test fails if its script does."""
    context, errors = browser.new_context(viewport={"width": 1440, "height": 900}), []

    def visit(address):
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(address)
        page.wait_for_selector("#reader .text")
        return page

    yield visit
    context.close()
    assert not errors


@pytest.fixture
def page(tab, serving, small):
    """The page of the run on fruit, trains and pets."""
    return tab(serving(small).url)


def enter(page, selector, text):
    page.locator(selector).first.fill(text)
    page.keyboard.press("Enter")


def click(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def read(page, name):
    enter(page, "#search input", name)
    page.locator("#reader b", has_text=name).wait_for()


def settled(page):
    """Wait until every command has been answered, and the page has been redrawn."""
    page.locator("#saved", has_text="Every step is saved").wait_for()
    page.locator("#working:empty").wait_for(state="attached")


def step(page):
    return page.locator("#history [aria-current=true]")


def test_a_full_run_in_the_browser(serve, tab, expect, tmp_path):
    process, address = serve("vehicles", "-k", 2)
    page = tab(address)
    expect(page.locator("#words li")).to_have_count(100)
    page.keyboard.type("yn y")
    enter(page, "#f", "10")
    expect(page.locator("#words li")).to_have_count(10)
    enter(page, "#g", "7")
    page.keyboard.press("c")
    expect(step(page)).to_contain_text("2 accepted, f 10, g 7")
    enter(page, "#add input", "runway, road")
    expect(page.locator("#tab-others")).to_have_text("Others: 5")
    page.click("#tab-others")
    enter(page, "[aria-label='g for runway']", "30")
    page.click("#next")
    expect(step(page)).to_contain_text("round 2")
    page.locator("#history button").nth(1).click()
    expect(page.locator("#differences")).to_contain_text("no answer → accepted, g 30")
    click(page, "Roll back to 1")
    expect(step(page)).to_contain_text("round 1")
    page.click("#tab-offered")
    word = page.locator("#words .word").first.inner_text()
    page.keyboard.type("y")
    expect(page.locator("#tab-offered")).to_have_text("Round 2: 1 of 10")
    page.keyboard.type("ko")
    expect(page.locator("#reader mark", has_text=word).first).to_be_visible()
    process.kill()

    page = tab(serve("--resume", "steer-vehicles.json")[1])
    expect(page.locator("#tab-offered")).to_have_text("Round 2: 1 of 10")
    page.click("#export summary")
    with page.expect_download() as download:
        page.get_by_text("Assignments (CSV)").click()
    exported = csv.DictReader(download.value.path().read_text().splitlines())
    saved = resume(tmp_path / "steer-vehicles.json")
    assert [int(row["cluster"]) for row in exported] == saved.snapshot(1).assignments


def test_a_hundred_keys_in_a_rush_are_a_hundred_answers(serve, tab, expect, tmp_path):
    page = tab(serve("vehicles", "-k", 2)[1])
    words = page.locator("#words .word").all_inner_texts()
    page.keyboard.type("yn" * 50 + "c", delay=8)
    expect(step(page)).to_contain_text("round 1")
    saved = resume(tmp_path / "steer-vehicles.json")
    assert [saved.documents.spelling[w] for w in saved.state.controls.accepted] == words[::2]


def test_every_critique_can_be_made_with_the_mouse(serve, tab, expect):
    page = tab(serve("vehicles", "-k", 2)[1])

    page.click("#different")
    expect(step(page)).to_contain_text("a different clustering")
    page.locator(".name").first.fill("First")
    page.get_by_role("button", name="Split", exact=True).first.click(delay=200)
    expect(step(page)).to_contain_text("cluster 2 split from 0")
    expect(page.locator(".name").first).to_have_value("First")
    read(page, "d001")
    click(page, "Doesn't belong here")
    expect(page.locator("#reader")).to_contain_text("does not belong in")
    click(page, "Forget")
    expect(page.locator("#reader")).not_to_contain_text("does not belong in")
    page.get_by_label("Move to").select_option(index=1)
    click(page, "Move")
    expect(step(page)).to_contain_text("d001 to cluster")
    click(page, "Pair with…")
    read(page, "d002")
    click(page, "Together")
    expect(page.locator("#reader")).to_contain_text("d001 belongs with d002")
    click(page, "Keep")
    expect(step(page)).to_contain_text("cluster 0 kept")
    click(page, "Kept")
    page.get_by_label("Merge with").first.select_option("2")
    click(page, "Merge")
    expect(page.locator("article")).to_have_count(2)
    page.click("#undo")
    expect(page.locator("article")).to_have_count(3)
    page.reload()
    page.wait_for_load_state("networkidle")
    name, _, x, y = page.evaluate("fetch('map').then((response) => response.json())")[9]
    box = page.locator("#map").bounding_box()
    place = {"x": 18 + x * (box["width"] - 36), "y": 18 + y * (box["height"] - 36)}
    page.click("#map", position=place)
    expect(page.locator("#reader b")).to_have_text(name)


def test_a_tab_that_is_out_of_date_is_refused_and_catches_up(serve, tab, expect, tmp_path):
    _, address = serve("vehicles", "-k", 2)
    first, second = tab(address), tab(address)
    second.route("**/revision?", lambda route: route.fulfill(body="1"))
    first.keyboard.press("c")
    expect(step(first)).to_contain_text("round 1")
    second.keyboard.press("y")
    expect(second.locator("#notice")).to_contain_text("Another tab")
    expect(step(second)).to_contain_text("round 1")
    assert not resume(tmp_path / "steer-vehicles.json").state.controls.answers
    second.keyboard.press("y")
    expect(first.locator("#tab-offered")).to_have_text("Round 2: 1 of 100")


def test_markup_in_a_document_stays_text(serve, tab, expect, tmp_path):
    texts = ["<img src=x> constructor cat", "<img src=x> cat", "<script>dog</script>", "dog bone"]
    lines = [json.dumps({"id": f"<i>&q={i}#", "text": text}) for i, text in enumerate(texts)]
    (tmp_path / "odd.jsonl").write_text("\n".join(lines))
    page = tab(serve("odd.jsonl", "-k", 2)[1])
    enter(page, "#search input", "<i>&q=2#")
    expect(page.locator("#reader .text")).to_have_text(texts[2])
    expect(page.locator("main img, main script, main i")).to_have_count(0)
    expect(page.locator("#tab-offered")).to_contain_text(": 0 of")


def test_words_are_given_to_clusters_by_key_button_and_box(start, small, serving, tab, expect):
    session = start(small.documents, 3, consensus=True, topics={"Pets": "hamster"})
    page = tab(serving(session).url)
    expect(page.locator("#method")).to_contain_text("leave-one-out EM")
    expect(page.locator(".name").first).to_have_value("Pets")
    first, second, third = session.offered[:3]
    page.keyboard.type("g2")
    page.locator("#words .give").nth(2).click()
    enter(page, "[aria-label='Give words to cluster 1']", "tickets")
    click(page, "hamster ✕")
    expect(page.locator("#last-step")).to_contain_text("leave hamster")
    given = {first.stem: (first.cluster,), second.stem: (2,), third.stem: (third.cluster,)}
    assert session.state.controls.topics == given | {"ticket": (1,)}


def test_the_doubtful_come_first_with_their_confidence(page, small, expect):
    expect(page.locator("#method")).to_contain_text("the paper's")
    expect(page.locator(".give, .topic")).to_have_count(0)
    small.move("a0", 1)
    small.forget("a0")
    expect(step(page)).to_contain_text("forgot all about a0")
    click(page, "Doubtful")
    expect(page.locator("#reader .link").first).to_have_text("a0")
    expect(page.locator("#reader .confidence").first).to_have_text(f"{small.confidence[0]:.0%}")
    click(page, "a0")
    click(page, "Belongs here")
    expect(step(page)).to_contain_text("a0 to cluster 1")
    click(page, "← List")
    expect(page.locator("#reader .link")).to_have_count(11)


# What is saved


def ticks(page):
    return page.locator("#words .accept[aria-pressed=true]")


def test_after_a_kill_nothing_looks_saved_and_the_tab_says_how_to_go_on(serve, tab, expect):
    process, address = serve("pencil", "-k", 2)
    page = tab(address)
    page.keyboard.press("y")
    expect(ticks(page)).to_have_count(1)
    settled(page)
    process.kill()
    process.wait()
    page.keyboard.type("yy")
    enter(page, ".name", "Lost")
    expect(page.locator("#notice")).to_contain_text("Not saved")
    expect(page.locator("#saved")).to_contain_text("nothing is being saved")
    expect(page.locator(".name").first).to_have_value("")
    expect(ticks(page)).to_have_count(1)
    expect(page.locator("#resume")).to_contain_text("steer-pencil.json --browser")

    serve("--resume", "steer-pencil.json", "--port", address.split(":")[2].split("/")[0])
    with page.expect_response(lambda response: response.status == 403):
        page.keyboard.press("y")
    expect(page.locator("#stopped")).to_contain_text("use the new address")
    expect(page.locator("#stopped")).to_be_visible()
    expect(ticks(page)).to_have_count(1)


def test_an_answer_is_not_ticked_while_it_waits_nor_if_the_disk_is_full(page, expect, monkeypatch):
    def full(_):
        go_on.wait(60)
        raise OSError("No space left on device")

    go_on = Event()
    monkeypatch.setattr("os.fsync", full)
    page.keyboard.press("y")
    expect(page.locator("#saved")).to_have_text("Saving…")
    expect(ticks(page)).to_have_count(0)
    go_on.set()
    expect(page.locator("#notice")).to_contain_text("Not saved: No space")
    expect(page.locator("#words .pending")).to_have_count(0)
    expect(page.locator("#words li").first).to_have_attribute("aria-current", "true")
    expect(ticks(page)).to_have_count(0)


# What was said earlier


def test_a_kept_cluster_is_split_only_once_keeping_it_is_forgotten(page, expect):
    click(page, "Keep")
    click(page, "Split")
    expect(page.locator("#notice")).to_contain_text("cluster 0 is to be kept as it is")
    expect(page.locator("article")).to_have_count(3)
    click(page, "Forget that, and go on")
    expect(page.locator("article")).to_have_count(4)
    expect(page.locator("#notice")).to_be_hidden()


def test_a_merge_does_not_erase_that_a_document_does_not_belong(page, small, expect):
    read(page, "a0")
    click(page, "Doesn't belong here")
    expect(step(page)).to_contain_text("a0 out of")
    page.get_by_label("Merge with").first.select_option(str(small.assignments[0]))
    click(page, "Merge")
    expect(page.locator("#notice")).to_contain_text("“a0 does not belong in cluster 0”")


def test_a_contradiction_offers_to_forget_each_statement(small, serving, tab, expect):
    small.together("a0", "a1")
    small.together("a1", "a2")
    page = tab(serving(small).url)
    read(page, "a0")
    click(page, "Pair with…")
    read(page, "a2")
    click(page, "Apart")
    expect(page.locator("#notice p")).to_contain_text(["a0 belongs with a1", "a1 belongs with a2"])
    page.locator("#notice p button").last.click()
    expect(step(page)).to_contain_text("a0 apart from a2")
    assert small.statements_about(1) == ["a0 belongs with a1"]


def test_different_says_what_it_leaves_behind(start, vehicles, serving, tab, expect):
    page = tab(serving(start(vehicles.subset(range(40)), 2)).url)
    enter(page, ".name", "Repairs")
    page.keyboard.type("yy")
    page.click("#different")
    expect(page.locator("#notice")).to_contain_text("2 accepted words, 1 cluster name")
    expect(page.locator(".name").first).to_have_value("")
    page.click("#undo")
    expect(page.locator(".name").first).to_have_value("Repairs")
    expect(ticks(page)).to_have_count(2)


# The keyboard and the mouse


def test_a_redraw_keeps_what_is_being_typed_and_its_selection(page, small, expect):
    first, second, third = page.locator(".name").all()
    first.fill("Fruit")
    second.click()
    page.keyboard.type("Trains and rails", delay=20)
    page.keyboard.press("Shift+Home")
    small.rename(2, "Pets")
    expect(third).to_have_value("Pets")
    expect(second).to_have_value("Trains and rails")
    page.keyboard.type("Railways\n")
    expect(page.locator("#last-step")).to_contain_text("cluster 1")
    assert list(map(small.state.name, range(3))) == ["Fruit", "Railways", "Pets"]


def test_tab_goes_on_from_a_name_and_typing_there_answers_nothing(page, small, expect):
    page.locator(".name").nth(1).fill("Trains")
    page.keyboard.press("Tab")
    expect(page.locator("#last-step")).to_contain_text("Trains")
    expect(page.locator("article").nth(1).locator(".chips button").first).to_be_focused()
    page.keyboard.type("ync")
    settled(page)
    assert small.state.log[-1].action == "name"


@pytest.mark.parametrize(
    ("menu", "done"), [("Merge with", "2 into 0"), ("Move to", "to cluster 2")]
)
def test_arrows_in_a_menu_choose_and_only_its_button_acts(page, small, expect, menu, done):
    page.get_by_label(menu).first.focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    settled(page)
    assert small.state.at == 0
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(step(page)).to_contain_text(done)


def test_undo_takes_back_one_thing_at_a_time_and_says_which(page, expect):
    page.keyboard.type("cn")
    enter(page, ".name", "Fruit")
    page.locator("#history button").first.click()
    click(page, "Roll back to 0")
    expect(step(page)).to_contain_text("first K-Means")
    for undone in ("roll back to snapshot 0", "name cluster 0 'Fruit'", "reject apple"):
        page.click("#undo")
        expect(page.locator("#notice")).to_contain_text(f"Undone: {undone}")
        expect(step(page)).to_contain_text("round 1")
    expect(page.locator("#words [aria-current=true] .word")).to_have_text("apple")
    expect(page.locator("#last-step")).to_have_text("Last: round 1")


def test_a_second_tab_moves_past_the_words_that_the_first_answered(page, tab, small, expect):
    second = tab(page.url)
    page.keyboard.press("y")
    expect(ticks(second)).to_have_count(1)
    second.keyboard.press("n")
    expect(second.locator("#tab-offered")).to_contain_text("2 of 3")
    assert list(small.state.controls.answers.values()) == ["accept", "reject"]


def test_a_double_click_is_one_round_even_if_the_first_is_over_by_then(page, small, expect):
    page.click("#next")
    expect(step(page)).to_contain_text("round 1")
    settled(page)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    settled(page)
    assert small.state.at == 1


def test_emptying_a_words_g_clears_it(page, small, expect):
    page.keyboard.press("y")
    for typed, done in (("9", "set the g of apple to 9"), ("", "clear the g of apple")):
        enter(page, "[aria-label='g for apple']", typed)
        expect(page.locator("#last-step")).to_have_text(f"Last: {done}")
    expect(page.get_by_label("g for apple")).to_have_value("")
    assert small.state.controls.weights == {}


# A large run, and a small screen


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """3,000 documents with long ids, in ten named clusters. One has over a thousand."""
    random, letters = Random(0), "bcdfghjklm"
    topics = [max(0, i % 15 - 5) for i in range(3000)]
    texts = [" ".join(f"{letters[t]}x{x}" for x in random.sample(letters, 6)) for t in topics]
    ids = [f"{'a-long-folder/' * 6}{i:04}.txt" for i in range(3000)]
    file = tmp_path_factory.mktemp("large") / "run.json"
    session = steer(Documents(texts, ids), 10, save=file, start_documents=ids[5:15])
    for number, letter in enumerate(letters):
        session.rename(number, f"All about {letter}")
    session.eject(ids[0])
    return session


def is_clipped(locator):
    return locator.evaluate("(node) => node.scrollWidth > node.clientWidth")


def test_a_long_list_can_be_seen_to_its_end_and_from_its_end(large, serving, tab, expect):
    page = tab(serving(large).url)
    members, links = large.scene.members(0), page.locator("#reader .link")
    click(page, "Browse")
    for shown in range(200, len(members), 200):
        expect(links).to_have_count(shown)
        page.locator("#reader > button").click()
    expect(links).to_have_count(len(members))
    click(page, "Doubtful first")
    expect(links.first).to_have_text(large.documents.ids[members[-1]])
    assert len(members) > 1000 and not is_clipped(links.first)


def test_ten_clusters_have_ten_colours_and_compare_shows_all_their_names(
    large, serving, tab, expect
):
    page = tab(serving(large).url)
    colours = "(badges) => badges.map((each) => getComputedStyle(each).backgroundColor)"
    assert len(set(page.locator("article .title .badge").evaluate_all(colours))) == 10
    page.locator("#history button").first.click()
    names = page.locator("#overlap th", has_text="All about")
    expect(names).to_have_count(20)
    assert not is_clipped(page.locator("#overlap"))
    assert not is_clipped(step(page).locator("b"))


def test_the_first_load_and_a_slow_step_show_that_they_are_at_work(small, serving, tab, expect):
    server = serving(small)
    page = tab(server.url)
    for action, label in (
        (page.reload, "Loading…"),
        (lambda: page.click("#next"), "Re-clustering…"),
    ):
        with server.lock:
            action()
            expect(page.locator("#working")).to_be_visible()
            expect(page.locator("#working")).to_contain_text(label)
        expect(page.locator("#working")).to_be_hidden()
    expect(step(page)).to_contain_text("round 1")


@pytest.mark.parametrize("width", [800, 400])
def test_on_a_small_screen_the_reader_and_the_export_menu_are_in_view(page, expect, width):
    page.set_viewport_size({"width": width, "height": 600})
    page.click("#export summary")
    expect(page.locator("#export div")).to_be_in_viewport(ratio=1)
    page.keyboard.press("o")
    expect(page.locator("#reader-panel")).to_be_in_viewport(ratio=1)
    click(page, "Close")
    expect(page.locator("#reader-panel")).not_to_be_in_viewport()


# The boxes


def test_part_of_an_id_is_found(page, expect):
    enter(page, "#search input", "2")
    expect(page.locator("#reader .link")).to_have_text(["a2", "b2", "c2"])


@pytest.mark.parametrize("box", ["#add input", "#search input"])
def test_an_unknown_word_stays_to_be_corrected_and_its_error_then_goes(page, expect, box):
    enter(page, box, "apple zebra pear")
    expect(page.locator("#notice")).to_contain_text("'zebra'")
    expect(page.locator(box)).to_have_value("apple zebra pear")
    expect(page.locator(box)).to_be_focused()
    enter(page, box, "apple pear")
    expect(page.locator(box)).to_have_value("")
    expect(page.locator("#notice")).not_to_contain_text("zebra")
