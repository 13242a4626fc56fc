"""`idcifs oracle` and `check`, with real processes, of which some behave badly."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

from idcifs_ref.oracle import catalogue, check, replies, vectors

REFERENCE = [sys.executable, "-m", "idcifs_ref.oracle"]
RIGHT = 'print(json.dumps({"value": request["f_accepted"] / (request["f_total"] or 1)}))'


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch, repository):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setenv("PYTHONPATH", str(repository))


def test_skips_are_counted_and_are_not_passes(idcifs, candidate):
    arguments = "--quick", "--json", "--random", 3, "--", *candidate(RIGHT)
    report = idcifs("oracle", "check", *arguments).json
    assert (report["ok"], report["passed"], report["skipped"]) == (True, 5, len(vectors()) - 2)
    outcomes = {each["case"]: each["outcome"] for each in report["cases"]}
    assert (outcomes["efficiency/plain"], outcomes["nmi/renamed"]) == ("passed", "skipped")


def test_a_candidate_that_shows_nothing_fails(idcifs, candidate):
    for body, operations in (("pass", ()), ("""print('{"skip": "later"}')""", ("nmi",))):
        status, out, _ = idcifs("oracle", "check", "--quick", "--", *candidate(body, operations))
        assert status == 1
        assert "No case passed" in out


def test_a_failure_is_saved_and_can_be_replayed(idcifs, candidate):
    status, out, _ = idcifs(
        "oracle", "check", "--save", "bad", *candidate("""print('{"value": 0}')""")
    )
    assert status == 1
    for part in ("efficiency/plain", "Eq. 9", "reference  0.35", "candidate  0", "#eq9"):
        assert part in out
    replay = out.partition("--replay ")[2].split()[0]
    assert (
        check(candidate("""print('{"value": 0}')"""), replay=replay, save="bad").total("failed")
        == 1
    )
    assert check(candidate(RIGHT), replay=replay)
    assert sorted(os.listdir("bad")) == ["efficiency-2.json", "efficiency.json"]


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("sys.exit(3)", "exited with status 3"),
        ("os.kill(os.getpid(), 9)", "status 9" if os.name == "nt" else "killed by signal 9"),
        ("print('loading \\x1b[2J')", "not a JSON object"),
        ("print([1])", "not a JSON object"),
        ("os.write(1, b'\\xff\\xfe\\xfd\\n')", "not a JSON object"),
        ("print('[' * 100_000)", "not a JSON object"),
        ("""print('{"value": 0.35,,}')""", "at offset 15"),
        ("while True: os.write(1, b'x' * 65536)", "more than 1 MiB"),
        ("""print('{"error": "no GPU"}')""", "no GPU"),
        ("""print('{"value": ' + '9' * 5000 + '}')""", "candidate  inf"),
    ],
)
def test_bad_behaviour_gets_a_clear_report(candidate, monkeypatch, body, complaint):
    monkeypatch.setattr(replies, "CHUNK", 2**19)
    monkeypatch.setattr(replies, "MAX_IN_MEMORY", 2**20)
    report = check(candidate(body), operations="efficiency")
    assert not report
    assert complaint in str(report)
    assert "\x1b" not in str(report)


@pytest.mark.parametrize("number", ["nan", "-nan(ind)", "inf", "+Inf", "-Infinity"])
def test_a_number_that_is_not_finite_fails_its_case_and_the_run_goes_on(candidate, number):
    body = (
        f"""print('{{"value": %s, "note": "nan"}}' % ("{number}" if request["f_total"] else 0))"""
    )
    report = check(candidate(body), cases="efficiency/*")
    assert [each.outcome for each in report.results] == ["failed", "passed"]
    assert report.failures[0].place == "eq9"


def test_a_complaint_at_exit_fails_and_is_shown_from_its_first_line(candidate):
    body = f"""\
        import atexit
        atexit.register(os._exit, 23)
        atexit.register(os.write, 2, b"LeakSanitizer: 8 bytes\\n" + b"a frame\\n" * 30)
        {RIGHT}"""
    report = check(candidate(body), cases="efficiency/plain")
    assert (bool(report), report.total("passed")) == (False, 1)
    assert "status 23" in str(report)
    assert "LeakSanitizer: 8 bytes" in str(report)
    assert 'failures="1"' in report.to_junit()


@pytest.mark.slow
def test_a_candidate_that_never_exits_fails(candidate):
    body = f"import atexit\natexit.register(time.sleep, 60)\n{RIGHT}"
    assert "did not exit" in str(check(candidate(body), operations="efficiency", timeout=3))


def test_a_flood_on_stderr_does_no_harm(candidate):
    assert check(candidate(f"sys.stderr.write('x' * 1_000_000)\n{RIGHT}"))


@pytest.mark.slow
@pytest.mark.parametrize("then", ["time.sleep(60)", RIGHT])
def test_no_process_is_left_behind(candidate, tmp_path, then):
    body = f"""\
        if not os.path.exists("beat") and not os.fork():
            for _ in range(1000):
                print(file=open("beat", "a"), flush=True)
                time.sleep(0.01)
            os._exit(0)
        time.sleep(0.2)
        {then}"""
    report = check(candidate(body), timeout=2)
    assert ("no reply within 2 seconds" in str(report)) == (then != RIGHT)
    time.sleep(0.1)
    beats = (tmp_path / "beat").stat().st_size
    time.sleep(0.3)
    assert (tmp_path / "beat").stat().st_size == beats > 0


@pytest.mark.parametrize(
    ("hello", "complaint"),
    [
        ({"version": 2, "operations": []}, 'not {"version": 1'),
        ({"version": 1, "operations": ["k-means"]}, "k-means"),
        ("usage: solver FILE", "not a JSON object"),
    ],
)
def test_a_bad_handshake_is_explained(hello, complaint):
    report = check([sys.executable, "-Sc", f"print({json.dumps(hello)!r})"])
    assert not report
    assert complaint in str(report)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("check", "name the command"),
        ("check -- no-such-program", "cannot run no-such-program"),
        ("check --random -1 -- x", "at least 0"),
        ("check --timeout nan -- x", "timeout"),
        ("check --tolerance 0.5 -- x", "tolerance"),
        ("check -k 2 -- x", "no corpus"),
        ("check --corpus pencil -k 9 -- x", "K is 9"),
        ("check --op k-means -- x", "k-means"),
        ("check --case nothing* -- x", "no case has an id like 'nothing*'"),
        ("check --op nmi --require kmeans -- x", "kmeans is required"),
        ("check --replies missing.jsonl", "missing.jsonl"),
        ("check --replies replies.jsonl -- x", "or else a file of replies"),
        ("check --requests requests.jsonl -- x", "only writes a file"),
        ("check --replay missing.json -- x", "missing.json"),
        ("", "ACTION"),
    ],
)
def test_bad_usage_is_refused(idcifs, arguments, complaint):
    assert complaint in idcifs("oracle", *arguments.split()).refusal


def test_a_corpus_past_the_limit_is_refused(idcifs, tmp_path):
    (tmp_path / "big.txt").write_text("wing\n" * 50_001)
    assert "50,000" in idcifs("oracle", "check", "--corpus", "big.txt", "--", "x").refusal


def test_a_failure_on_a_corpus_names_the_document(candidate, tmp_path):
    (tmp_path / "own.csv").write_text("id,text\nalpha,wing pilot\nbeta,road tyre\n")
    body = """\
        mine = len(request["documents"]) == 2
        print(json.dumps({"vectors": [{}, {}]} if mine else {"skip": "not mine"}))"""
    (failure,) = check(candidate(body, ["tfidf"]), corpus="own.csv", cases="corpus/*").failures
    assert (failure.case.id, failure.divergence.where["id"]) == ("corpus/tfidf", "alpha")


@pytest.mark.slow
def test_the_reference_passes_everything_in_strict_mode():
    report = check(REFERENCE, strict=True, quick=True, random=500, corpus="vehicles")
    assert report.total("passed") == len(vectors()) + 500 + 18, report


@pytest.mark.slow
def test_a_catalogued_mistake_can_be_run_as_a_candidate(idcifs):
    status, out, _ = idcifs("oracle", "check", "--quick", "--json", "--", *REFERENCE, "hard-em")
    first = json.loads(out)["failures"][0]
    assert (status, first["place"], first["mistakes"]) == (1, "eq2", ["hard-em"])


@pytest.mark.slow
def test_the_list_of_mistakes_says_what_catches_each(idcifs):
    caught = {
        each["name"]: each["caught_by"] for each in idcifs("oracle", "mistakes", "--json").json
    }
    assert list(caught) == list(catalogue())
    assert all(caught.values())
    assert "em_nb/weighted" in caught["g-in-the-e-step"]
    assert "em_nb/plain" not in caught["g-in-the-e-step"]
    assert "hard-em (Eq. 2)" in idcifs("oracle", "mistakes").out


@pytest.mark.slow
def test_it_works_from_an_installed_wheel(installed, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH")
    oracle = [installed / "idcifs", "oracle"]
    subprocess.run([*oracle, "vectors"], check=True)
    assert (tmp_path / "oracle-vectors" / "idcifs.json").is_file()
    candidate = [
        "check",
        "--op",
        "efficiency,objective",
        "--",
        installed / "python",
        "-m",
        "idcifs_ref.oracle",
    ]
    assert subprocess.run([*oracle, *candidate]).returncode == 0
    wrong = subprocess.run([*oracle, *candidate, "objective-not-squared"], capture_output=True)
    assert wrong.returncode == 1
    link = urlsplit(wrong.stdout.decode().partition("  see ")[2].split()[0])
    page = Path(url2pathname(link.path))
    assert page.is_relative_to(installed.parent.resolve())
    assert f'id="{link.fragment}"' in page.read_text("utf-8")


def test_the_one_line_report_has_the_cause_of_a_traceback(candidate):
    for broken in (candidate("json.loads('')"), {"efficiency": lambda **_: json.loads("")}):
        assert "JSONDecodeError: Expecting value" in repr(check(broken, operations="efficiency"))
