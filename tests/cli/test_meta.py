import csv
import re
from html import unescape

import pytest

from idcifs_ref.consensus.numbering import renumbered

PENCIL = ("meta", "pencil", "-k", 2, "--clusterings", 12)


def test_json_gives_each_views_assignments_and_each_clusterings_place(idcifs):
    found = idcifs(*PENCIL, "--json").json
    assert all(len(view["assignments"]) == len(found["documents"]) for view in found["views"])
    assert sum(view["members"] for view in found["views"]) == len(found["clusterings"]) == 12


def test_the_text_shows_each_later_view_against_the_first(idcifs, tmp_path):
    out = idcifs(*PENCIL, "--report", tmp_path / "views.html").out
    assert "View 1 stands for" in out and "view 2 \\ view 1" in out
    assert (tmp_path / "views.html").read_text("utf-8").count("<svg") == 2


def test_the_reports_command_for_a_view_writes_that_view(idcifs, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "stop.txt").write_text("rain\n")
    options = ("--seed", 3, "--stop-words", "stop.txt", "--report", "views.html", "--json")
    view = idcifs(*PENCIL, *options).json["views"][1]
    page = unescape((tmp_path / "views.html").read_text("utf-8"))
    command = re.search(r"idcifs (meta [^<]* --view 2 .*)", page)[1]
    assert "pencil -k 2 --seed 3 --clusterings 12 --stop-words stop.txt" in command
    assert idcifs(*command.split()).status == 0
    rows = csv.DictReader((tmp_path / "view-2.csv").read_text("utf-8").splitlines())
    assert [int(row["cluster"]) for row in rows] == view["assignments"]


def test_a_chosen_view_is_written_with_its_weights(idcifs, tmp_path):
    out, weights = tmp_path / "out.csv", tmp_path / "weights.csv"
    view = idcifs(*PENCIL, "--json").json["views"][1]
    assert idcifs(*PENCIL, "--view", 2, "--out", out, "--weights", weights).status == 0
    rows = csv.DictReader(out.read_text().splitlines())
    assert [int(row["cluster"]) for row in rows] == view["assignments"]
    assert next(csv.DictReader(weights.read_text().splitlines()))["weight"] == "1.0"


def test_each_view_divides_other_documents_its_own_way(idcifs, tmp_path):
    old, new = tmp_path / "old.txt", tmp_path / "new.txt"
    old.write_text("red cat\nred dog\nblue cat\nblue dog\n" * 3)
    new.write_text("red cats\nred dogs\nblue dogs\nblue cats\n")
    command = ("meta", old, "-k", 2, "--views", 6, "--apply", new, "--json", "--view")
    found = [idcifs(*command, view).json["assignments"] for view in (1, 2)]
    assert {renumbered(each) for each in found} == {(0, 0, 1, 1), (0, 1, 1, 0)}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--weights", "w.csv"], "choose it with --view"),
        (["--view", "7"], "there is no view 7"),
        (["--clusterings", "501"], "the limit is 500"),
        (["--views", "0"], "views must be"),
        (["--seed", "-1"], "seed"),
        (["--report", "nowhere/report.html"], "no folder"),
        (["--view", "1", "--out", "a.csv", "--weights", "./a.csv"], "a file of their own"),
    ],
)
def test_bad_requests_are_refused(idcifs, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    assert cause in idcifs(*PENCIL, *arguments).refusal
    assert not list(tmp_path.iterdir())
