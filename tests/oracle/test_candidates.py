"""Batch mode, Python functions, choosing cases, long replies, and reports for other programs."""

import json
import sys
from array import array
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import pytest

from idcifs_ref import InputError
from idcifs_ref.oracle import check, replies, write_requests
from idcifs_ref.oracle.judge import Judge
from idcifs_ref.oracle.operations import divergence
from idcifs_ref.oracle.reference import reference


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))


def efficiency(f_accepted, f_total):
    return {"value": f_accepted / (f_total or 1)}


def answered(path):
    return [
        json.dumps(reference().answer(json.loads(line))) for line in path.read_bytes().splitlines()
    ]


def test_a_file_of_requests_is_answered_by_a_file_of_replies(idcifs):
    chosen = "oracle", "check", "--quick", "--op", "nmi,kmeans", "--random", 4
    assert idcifs(*chosen, "--requests", "in.jsonl").status == 0
    lines = answered(Path("in.jsonl"))
    Path("out.jsonl").write_bytes(("\ufeff" + "\r\n".join(lines) + "\r\n\r\n").encode())
    assert idcifs(*chosen, "--replies", "out.jsonl", "--json").json["passed"] == 11 + 5 + 4
    for wrong, complaint in (
        (lines[:-1], "fewer replies"),
        (lines + lines[:1], "more replies"),
        ([*lines[:-1], '{"value": nan}'], "Eq. 7"),
    ):
        Path("out.jsonl").write_text("\n".join(wrong), "utf-8")
        status, out, _ = idcifs(*chosen, "--replies", "out.jsonl")
        assert (status, complaint in out) == (1, True)


def test_requests_replace_only_requests():
    for _ in range(2):
        assert write_requests("in.jsonl", operations=["efficiency"]) == 3
    Path("notes.txt").write_text("mine", "utf-8")
    with pytest.raises(InputError, match="exists"):
        write_requests("notes.txt", quick=True)


def test_functions_may_return_arrays_and_change_their_arguments():
    def kmeans(vectors, centroids):
        reply = reference().answer({"op": "kmeans", "vectors": vectors, "centroids": centroids})
        vectors.clear()
        return {"assignments": array("b", reply["assignments"])}

    assert check({"kmeans": kmeans}, quick=True).total("passed") == 11


@pytest.mark.parametrize(
    ("function", "complaint"),
    [
        (lambda f_accepted, f_total: {"value": f_accepted / f_total}, "ZeroDivisionError"),
        (lambda f_accepted, f_total: 0.35, "0.35 is not a dict"),
        (lambda **_: sys.exit("a panic"), "a panic"),
        (lambda request: {}, "unexpected keyword argument"),
    ],
)
def test_a_function_that_goes_wrong_fails_its_case(function, complaint):
    report = check({"efficiency": function}, operations="efficiency")
    assert not report
    assert complaint in str(report)


def test_a_function_needs_the_name_of_an_operation():
    with pytest.raises(InputError, match="k_means"):
        check({"k_means": efficiency})


def test_cases_are_chosen_by_operation_and_by_id():
    def ids(**chosen):
        return [each.case for each in check({"efficiency": efficiency}, **chosen).results]

    fixed = ["efficiency/plain", "efficiency/nothing-shown"]
    assert ids(operations="efficiency") == [*fixed, "boundary/efficiency/large-effort"]
    assert ids(operations=["efficiency"], quick=True, random=1) == [*fixed, "random/0/0"]
    assert ids(cases=["*/nothing-shown", "nmi/renamed"]) == ["nmi/renamed", fixed[1]]


def test_a_skip_of_a_required_operation_fails():
    functions = {"efficiency": efficiency, "nmi": lambda **_: {"skip": "not yet"}}
    assert check(functions, quick=True, require="efficiency")
    for require, complaint in (("nmi", "not yet"), (["jaccard"], "lacks"), ("all", "lacks")):
        report = check(functions, quick=True, require=require)
        assert not report
        assert complaint in str(report.failures[0])


def test_junit_has_a_test_for_each_case(idcifs, candidate):
    body = """print('{"error": "<b>\\\\\\\\u001b"}' if request["f_total"] else '{"value": 0}')"""
    chosen = "--case", "efficiency/*", "--case", "nmi/renamed"
    for _ in range(2):
        assert idcifs("oracle", "check", *chosen, "--junit", "r.xml", *candidate(body)).status == 1
    suite = ElementTree.parse("r.xml").find("testsuite")
    assert [suite.get(name) for name in ("tests", "failures", "skipped")] == ["3", "1", "1"]
    assert "<b>" in suite.find("testcase[@name='efficiency/plain']/failure").text


def test_a_failed_assertion_shows_the_diagnosis():
    report = check({"efficiency": lambda **_: {"value": 0}}, quick=True)
    with pytest.raises(
        AssertionError, match="efficiency/plain.*Eq. 9.*reference 0.35.*candidate 0"
    ):
        assert report, report


def test_progress_names_the_case_and_the_round(cases):
    seen = []
    functions = {"dcifs": lambda **_: cases["dcifs/kmeans"].reply}
    check(functions, cases="dcifs/kmeans", progress=seen.append)
    assert "Case 1 of 1: dcifs/kmeans, round 1, iteration 1" in seen


@pytest.mark.parametrize("name", ["idcifs/kmeans", "idcifs/emnb", "stems/step-2", "tfidf/plain"])
def test_a_long_reply_is_judged_from_disk(cases, monkeypatch, name):
    monkeypatch.setattr(replies, "CHUNK", 97)
    monkeypatch.setattr(replies, "LONG_LIST", 30)
    text = json.dumps(cases[name].reply).encode()
    line, judge = replies.Line(BytesIO(text + b"\n{}\n")), Judge()
    assert len(line.text) < len(text) / 3
    assert not divergence(judge, cases[name].request, line.reply())
    assert not judge.unreported
    spoilt = text.replace(b"0.", b"1.").replace(b'at"', b'"')
    assert divergence(Judge(), cases[name].request, replies.Line(BytesIO(spoilt)).reply())
