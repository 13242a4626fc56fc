"""The lab's Python, asked as the page asks it, but with no browser."""

import json
import re
import runpy
import shlex
import subprocess
import sys
from dataclasses import asdict
from html import unescape
from random import Random

import pytest

from idcifs_ref.oracle import catalogue
from walkthrough.builder.code_html import helpers, prose
from walkthrough.builder.lab import FIRST, examples, sources
from walkthrough.builder.paper import PARTS
from walkthrough.builder.source import excerpt
from walkthrough.lab.outcome import command_line
from walkthrough.lab.server import Server

CHI_SQUARE = "chi_square.py:table_chi_square"
WORDS = [
    "apple",
    "pear",
    "plum",
    "train",
    "tram",
    "bus",
    "river",
    "lake",
    "sea",
    "violin",
    "drum",
    "flute",
]


class Page:
    """Sends a setup, which is the first but for the changes, and then asks for frames."""

    def __init__(self, **changes):
        self.server = Server()
        found = catalogue()[changes["mistake"]] if changes.get("mistake") else None
        patch = found and {"module": found.module, "old": found.old, "new": found.new}
        self.reply = self.ask(setup=asdict(FIRST) | changes, mistake=patch)

    def ask(self, **request):
        return json.loads(self.server.answer(json.dumps(request)))

    def text(self, part):
        return words_of(self.reply[part])

    def frames(self, algorithm, run=0):
        count = self.ask(algorithm=algorithm, run=run, position=0)["count"]
        return [self.ask(algorithm=algorithm, run=run, position=n) for n in range(count)]


def words_of(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


def marked(frame):
    return re.findall("(?:class=changed>|<mark>)([^<]*)", "".join(frame["view"]))


def edited(reference, old, new):
    assert old in excerpt(reference)
    return {reference: excerpt(reference).replace(old, new)}


def random_setup(random):
    labelled = random.random() < 0.5
    lines = [
        f"[topic {i % 3}] " * labelled + " ".join(random.choices(WORDS[i % 3 * 3 :][:6], k=4))
        for i in range(random.randint(6, 12))
    ]
    replies = random.choice(
        [["accept", "reject"], ["accept", "dont-know"], ["accept", "reject", "dont-know"]]
    )
    return {
        "documents": "\n".join(lines),
        **{name: str(random.randint(2, most)) for name, most in (("k", 3), ("f", 4), ("g", 4))},
        "m": str(random.randint(5, 8)),
        "seed": str(random.randrange(100)),
        "start": "",
        "algorithm": random.choice(["kmeans", "emnb"]),
        "user": random.choice(["you", "you", "nobody", "labels"]),
        "answers": {stem: random.choice(replies) for stem in ["appl", *WORDS[1:]]},
    }


@pytest.mark.filterwarnings("ignore:.*ended empty")
def test_the_command_that_the_lab_shows_gives_the_labs_run(idcifs, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    programs = set()
    for seed in range(16):
        runs = Page(**random_setup(Random(seed))).server.runs
        line, files = command_line(runs)
        for name, text in files.items():
            (tmp_path / name).write_text(text, "utf-8")
        program, *arguments = shlex.split(line)
        programs.add(program)
        if program == "python":
            printed = runpy.run_path(*arguments)["result"].to_dict()
        else:
            printed = idcifs(*arguments, "--json").json
        final = runs.chosen.final
        assert printed["assignments"] == list(final.assignments)
        assert (printed["features"], printed["rounds"]) == (list(final.features), final.number)
        assert printed.get("metrics", {}) == runs.measures
    assert programs == {"idcifs", "python"}


def test_the_first_run_is_chapter_8s():
    page = Page()
    assert "after 2 rounds. NMI 1.000" in page.text("headline")
    assert page.text("clusters").endswith("car × 2, brake × 2, land × 2, pilot")
    assert "shown 4, accepted 3, effort efficiency 0.75" in page.text("questions")


def test_the_answers_choose_between_the_two_ways_of_the_example():
    def members(*accepted):
        answers = dict.fromkeys(accepted, "accept")
        page = Page(**asdict(examples()["Two ways"]) | {"answers": answers})
        found = page.server.runs.chosen.final.assignments
        return [i + 1 for i, j in enumerate(found) if j == found[0]]

    assert members("tomato", "bean") == [1, 2, 3, 4, 5, 6]
    assert members("garden", "soup") == [1, 2, 3, 7, 8, 9]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"documents": " \n"}, "paste some documents"),
        ({"documents": "cats and dogs"}, "two or more"),
        ({"documents": "the\nof"}, "no document has a usable word"),
        ({"documents": "cat\n" * 101}, "takes 100 documents"),
        ({"documents": "cat " * 25_001}, "100,000 characters"),
        ({"documents": "кошка cat\nсобака dog", "user": "nobody"}, "not in English"),
        ({"k": ""}, "K needs a number"),
        ({"k": "9"}, "the number of documents is only 8"),
        ({"k": "9", "documents": "\n".join(WORDS)}, "at most 8 clusters"),
        ({"m": "1.5"}, "m must be a whole number"),
        ({"g": "0"}, "g must be between"),
        ({"start": "d1"}, "K = 2 start documents"),
        ({"start": "d1 d9"}, "the id 'd9'"),
        ({"start": "", "seed": "-1"}, "seed must be a whole number"),
    ],
)
def test_bad_input_is_named_and_leaves_nothing_to_step_through(changes, cause):
    page = Page(**changes)
    assert cause in page.reply["error"]["message"]
    assert "no run" in page.ask(algorithm="alg1", run=0, position=0)["error"]["message"]


def test_what_plays_no_role_is_named():
    notes = Page(documents="[a] cats\nкошка\ndogs\nfish, fish and eels", start="", m="2").text(
        "headline"
    )
    assert "No usable English word in d2" in notes
    assert "None of the features is in d4" in notes
    assert "only if every line begins with one" in notes
    assert "simulated user needs a label" in notes


def test_the_readers_text_stays_text():
    page = Page(documents='[<i>] <img src="x"> cats\n[b] </script> dogs', start="")
    html = "".join(page.reply.values())
    assert "&lt;img" in html
    assert not re.search("<img|<i>|</script", html)


def test_a_broken_chi_square_is_found_at_equation_5_and_its_step_shows_it():
    page = Page(edits=edited(CHI_SQUARE, "n * (a * d - b * c) ** 2", "n * (a * d + b * c)"))
    # rain is in all of cluster 0 and none of cluster 1: 8 · 16 / 4⁴, where the paper has 8.
    assert "at Eq. 5 , in the χ² scores in round 1" in page.text("verdict")
    assert "rain 8 0.500" in page.text("verdict")
    (moment,) = re.findall('data-moment="(.*?)"', page.reply["verdict"])
    frame = page.ask(algorithm="alg5", run=1, position=0, moment=moment)
    assert "rain 4 of 4 0 of 4 0.500" in words_of(frame["view"][1])


def test_clusters_that_are_only_numbered_otherwise_are_the_same_clusters():
    page = Page(edits=edited("kmeans.py:start_kmeans", "in documents]", "in documents[::-1]]"))
    assert "Algorithm 1, line 1" in page.text("verdict")
    assert "the paper's all the same" in page.text("verdict")


def test_a_formula_written_another_way_is_no_departure():
    page = Page(
        edits=edited(
            "tfidf.py:inverse_document_frequencies", "log(n / df[word])", "log(n) - log(df[word])"
        )
    )
    assert "still the paper's" in page.text("verdict")


def test_an_edit_and_a_mistake_work_together_and_are_gone_in_the_next_run():
    edits = edited(
        "sparse.py:Stack.squared_distances", "values, distances", "print('ran'); values, distances"
    )
    page = Page(edits=edits, mistake="centroid-over-holders")
    assert page.reply["printed"].startswith("ran\nran\n")
    assert "Algorithm 1, line 7" in page.text("verdict")
    assert page.ask(setup=asdict(FIRST)) == Page().reply


@pytest.mark.parametrize(
    ("body", "line", "what"),
    [
        ("x = 1\n    return (", 3, "SyntaxError"),
        ("x = 1\n  return x", 3, "IndentationError"),
        ("x = 0\n\n    return 1 / x", 4, "ZeroDivisionError"),
        ("return Fraction(a, 0)", 2, "ZeroDivisionError"),
        ("return table_chi_square(a, b, c, d)", 2, "RecursionError"),
        ("raise SystemExit", 2, "SystemExit"),
    ],
)
def test_an_error_is_given_its_line_of_the_edit(body, line, what):
    edits = edited("chi_square.py:presence", '"""For', '"""\n\n\nFor')  # It moves the lines.
    edits[CHI_SQUARE] = f"def table_chi_square(a, b, c, d):\n    {body}"
    for order in (edits, dict(reversed(edits.items()))):
        error = Page(edits=order).reply["error"]
        assert (error["reference"], error["line"]) == (CHI_SQUARE, line)
        assert error["message"].startswith(f"Line {line} of table_chi_square: {what}")


def test_a_wrong_value_that_fails_elsewhere_is_still_reported():
    error = Page(edits={CHI_SQUARE: "def table_chi_square(*counts): return None"}).reply["error"]
    assert error["message"].startswith("The changed code makes the run fail.")
    assert error["message"].endswith("what table_chi_square gives back. Is a return missing?")


def test_chi_square_may_be_written_with_floats_and_whole_numbers():
    old = "Fraction(n * (a * d - b * c) ** 2, margins) if margins else Fraction(0)"
    page = Page(
        edits=edited(CHI_SQUARE, old, "n * (a * d - b * c) ** 2 / margins if margins else 0")
    )
    assert "still the paper's" in page.text("verdict")
    assert "rain 8 4" in Page(edits=edited(CHI_SQUARE, old, "a + b")).text("verdict")


@pytest.mark.parametrize("code", ["", "def mine(a, b, c, d): return 1"])
def test_an_edit_that_loses_the_functions_name_is_told_so(code):
    error = Page(edits={CHI_SQUARE: code}).reply["error"]
    assert "must still define table_chi_square" in error["message"]


def test_a_reader_is_told_why_the_questions_end():
    assert "moved no document, so the run ends" in Page(user="you").text("questions")


def test_endless_printing_is_cut_short():
    page = Page(edits=edited(CHI_SQUARE, "    n = a", "    print('x' * 10_000)\n    n = a"))
    assert page.reply["printed"] == "x" * 2_000


@pytest.mark.slow
def test_every_definition_on_the_page_runs_unchanged_as_an_edit(repository):
    html = (repository / "walkthrough" / "side-by-side.html").read_text("utf-8")
    references = re.findall('data-reference="([^"]+)"', html)
    assert len(references) == len(set(references)) > 50
    for algorithm in ("kmeans", "emnb"):
        page = Page(edits={name: excerpt(name) for name in references}, algorithm=algorithm)
        assert "still the paper's" in page.text("verdict")


@pytest.mark.slow
def test_no_mistake_breaks_the_lab_and_each_departure_has_its_step():
    departing = set()
    setups = [{"algorithm": "emnb"}, {"user": "nobody"}]
    for name in catalogue():
        for setup in setups:
            page = Page(**setup | {"mistake": name})
            if "error" in page.reply:  # The mistake itself raised it, as it would anywhere.
                assert re.search(
                    "ZeroDivisionError|ValueError: (math|expected)", page.reply["error"]["message"]
                ), name
                continue
            if "departs" in page.reply["verdict"]:
                departing.add(name)
            for algorithm, moment in re.findall(
                'algorithm="(.*?)" data-moment="(.*?)"', page.reply["verdict"]
            ):
                assert "view" in page.ask(algorithm=algorithm, run=0, position=0, moment=moment), (
                    name
                )
    assert len(departing) > len(catalogue()) / 2


@pytest.mark.parametrize(
    ("mistake", "algorithm", "place"),
    [
        ("idf-smoothed", "kmeans", "tfidf"),
        ("mean-over-holders", "kmeans", "mean-tfidf"),
        ("farthest-centroid", "kmeans", "alg1-line5"),
        ("kmeans-stops-on-sizes", "kmeans", None),
        ("smoothing-only-on-top", "emnb", "eq10"),
        ("words-counted-once", "emnb", "eq4"),
        ("rejected-words-kept", "kmeans", "feature-set"),
        ("g-added", "kmeans", "eq11"),
        ("goes-on-while-answers-come", "kmeans", None),
    ],
)
def test_a_mistake_departs_at_its_own_place(mistake, algorithm, place):
    verdict = Page(mistake=mistake, algorithm=algorithm).reply["verdict"]
    assert re.findall('href="#(.*?)"', verdict) == ([place] if place else [])


def test_algorithm_5_ranks_on_line_8():
    rankings = [f for f in Page().frames("alg5") if "χ² on the clusters" in f["view"][0]]
    assert len(rankings) == 4
    assert {tuple(frame["lines"]) for frame in rankings} == {(8,)}


@pytest.mark.parametrize("run", [0, 1], ids=["K-Means", "EM-NB"])
def test_the_step_at_which_d2_and_d5_change_cluster_marks_them(run):
    frames = Page().frames("alg5", run)
    assert marked(next(f for f in frames if "Moved: d2, d5." in f["says"])) == ["0", "1"]
    assert marked(next(f for f in frames if f["lines"] == [11]))[:2] == ["d2", "d5"]


@pytest.mark.parametrize("algorithm", ["alg1", "alg3", "alg5"])
def test_distances_stand_only_beside_the_centroids_that_they_were_measured_from(algorithm):
    views = ["".join(frame["view"]) for frame in Page().frames(algorithm)]
    with_distances = [view for view in views if "Squared distances" in view]
    assert with_distances
    for view in with_distances:
        first, second = re.findall(r"centroids (as iteration \d begins|after)", view)
        assert first == second


def test_the_functions_that_the_code_calls_are_shown_too():
    shown = {name for part in PARTS.values() for name in part.code}
    assert {"trace.py:finish", "sparse.py:reweighted", "sparse.py:length"} <= {*helpers(), *shown}
    assert not shown & set(helpers())


def test_a_docstrings_symbols_are_set_and_its_code_is_not():
    assert prose("`em_nb` has y^c, μ_j") == "<code>em_nb</code> has y<sup>c</sup>, μ<sub>j</sub>"


def test_the_page_carries_the_modules_that_the_lab_loads_and_no_others(tmp_path):
    carried = json.loads(sources().partition(" = ")[2].rstrip(";\n"))
    for name, lines in carried.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("\n".join(lines), "utf-8")
    program = """if True:
        import sys
        from walkthrough.lab.server import Server
        assert "NMI 1.000" in Server().answer(input())
        print(*sys.modules)"""
    request = json.dumps({"setup": asdict(FIRST)})
    command = [sys.executable, "-BES", "-c", program]
    loaded = subprocess.check_output(command, input=request, text=True, cwd=tmp_path).split()
    assert {name.removesuffix(".py").replace("/", ".") for name in carried} <= set(loaded)
