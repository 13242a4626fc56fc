"""What is legitimate, what is not, and where a divergence is placed."""

import json
import re
from random import Random

import pytest

from idcifs_ref.oracle.boundary import boundary_cases
from idcifs_ref.oracle.examiner import Examiner
from idcifs_ref.oracle.generate import random_cases
from idcifs_ref.oracle.judge import PRECISIONS, Judge
from idcifs_ref.oracle.operations import divergence, flaw
from idcifs_ref.oracle.reference import reference


@pytest.fixture
def judged(cases):
    return lambda name, reply, **rules: divergence(Judge(**rules), cases[name].request, reply)


def steps(*assignments):
    return {"assignments": assignments[-1], "steps": [{"assignments": a} for a in assignments]}


def test_the_reference_passes_random_cases_in_strict_mode():
    cases = list(random_cases(96, seed=5))
    assert not any(flaw(case.request) for case in cases)
    assert Examiner(reference().answer, strict=True).examine(cases).total("passed") == 96


def test_a_tie_broken_the_other_way_is_adopted_and_checking_goes_on(judged):
    reply = steps([0, 1, 1], [0, 1, 1])
    reply["steps"][0]["centroids"] = [{"wing": 1}, {"road": 0.5, "rain": 0.5}]
    assert not judged("kmeans/tie", reply)
    reply["steps"][0]["centroids"] = [{"wing": 0.5, "rain": 0.5}, {"road": 1}]  # the reference's
    assert judged("kmeans/tie", reply).places == ("alg1-line7",)


def test_strict_mode_refuses_that_tie(judged):
    found = judged("kmeans/tie", steps([0, 1, 1], [0, 1, 1]), strict=True)
    assert (found.places, found.where) == (("alg1-line5",), {"iteration": 1, "document": 2})
    assert "only strict mode" in found.got


def test_a_near_tie_is_a_tie_only_in_float32(judged):
    reply = steps([1, 0, 0], [1, 0, 0])
    assert judged("kmeans/near-tie", reply)
    assert not judged("kmeans/near-tie", reply, tolerance=PRECISIONS["float32"])


def test_the_rest_of_algorithm_4_follows_from_the_word_that_was_shown(judged):
    name = "select_features/tie-at-the-cut"
    reply = {"shown": ["wing"], "accepted": ["wing"], "rejected": [], "features": {"wing": 5}}
    assert not judged(name, reply)
    assert judged(name, reply, strict=True).places == ("alg4-line3",)
    assert judged(name, reply | {"accepted": []}).places == ("alg4-line9",)
    assert judged(name, reply | {"rejected": ["road"]}).places == ("alg4-line11",)
    assert judged(name, reply | {"shown": ["rain"]}).where == {"word": "rain"}


def test_a_ranking_must_follow_its_scores_but_ties_may_come_in_any_order(judged, reply_to):
    reply = reply_to("chi_square/ties")
    assert not judged("chi_square/ties", reply | {"ranking": ["wing", "road", "rain"]})
    for wrong in (["rain", "road", "wing"], ["road", "wing"], ["road", "road", "rain"]):
        assert judged("chi_square/ties", reply | {"ranking": wrong}).subject == "ranking"


def test_zeros_may_be_written_out_and_whole_numbers_may_be_floats(judged, reply_to):
    reply = reply_to("tfidf/empty-documents")
    reply["vectors"][1] = {"wing": 0, "road": -0.0}
    assert not judged("tfidf/empty-documents", reply)
    assert not judged("kmeans/one-cluster", steps([0.0] * 3, [0.0] * 3))


def test_kmeans_need_not_report_the_iteration_that_changes_nothing(judged, reply_to):
    reply = reply_to("kmeans/slow")
    every = reply["steps"]
    assert not judged("kmeans/slow", reply | {"steps": every[:-1]})
    for wrong in (every[:-2], every + every[-1:]):
        assert judged("kmeans/slow", reply | {"steps": wrong}).places == ("alg1-line8",)


def test_em_may_stop_or_go_on_when_its_start_has_a_tie():
    request = {
        "op": "em_nb",
        "documents": [{"wing": 3}, {"road": 3}, {"road": 2}],
        "features": {"wing": 1, "road": 1},
        "posteriors": [[1, 0], [0, 1], [0.5, 0.5]],
    }
    for times, legitimate in ((1, True), (2, True), (3, False)):
        reply = steps(*[[0, 1, 1]] * times)
        assert (divergence(Judge(), request, reply) is None) == legitimate


def test_a_run_may_stop_in_a_cycle_or_run_on_but_not_stop_before_it(judged, reply_to):
    rounds = reply_to("dcifs/cycle")["rounds"]
    clusters = [each["assignments"] for each in rounds]
    repeat = next(t for t in range(31) if clusters[t] in clusters[:t])
    for last in (repeat, repeat + 1, 30):
        final = {"assignments": clusters[last]}
        assert not judged("dcifs/cycle", final | {"rounds": rounds[: last + 1]})
        assert not judged("dcifs/cycle", final)
    early = {"assignments": clusters[repeat - 1], "rounds": rounds[:repeat]}
    assert judged("dcifs/cycle", early).places == ("alg3-line8",)


def test_a_divergence_has_its_lines_round_iteration_and_both_values(judged, reply_to):
    reply = reply_to("idcifs/emnb")
    priors = reply["rounds"][2]["steps"][0]["priors"]
    right, priors[1] = priors[1], 0.125
    found = judged("idcifs/emnb", reply)
    assert found.places == ("alg5-line10", "alg2-line3", "eq2")
    assert found.where == {"round": 2, "iteration": 1, "cluster": 1}
    assert (float(found.expected), found.got) == (pytest.approx(right), "0.125")


def test_the_result_must_be_that_of_the_last_round(judged, reply_to):
    reply = reply_to("dcifs/kmeans")
    reply["assignments"] = reply["rounds"][0]["assignments"]
    assert judged("dcifs/kmeans", reply).places == ("alg3-line7",)


def test_a_loop_must_stop_at_its_cap():
    (case,) = [each.made() for each in boundary_cases(0) if each.id == "boundary/kmeans/kmeans-cap"]
    every = [step["assignments"] for step in case.reply["steps"]]
    assert not divergence(Judge(), case.request, steps(*every))
    one_more = [int(i == 1 or i > 220) for i in range(len(every[0]))]
    assert divergence(Judge(), case.request, steps(*every, one_more)).expected == "stop at the cap"


def test_a_reply_with_any_one_value_spoilt_is_caught_and_crashes_nothing(cases):
    random = Random(1)
    tokens = ["-3", "NaN", "1e999", '"zzz"', "[[]]", '{"zzz": 9}', "77.5"]
    for case in random.choices([c for c in cases.values() if c.op != "words"], k=250):
        reply = json.loads(json.dumps(case.reply))
        for name in ("shown", "accepted", "rejected"):  # these mean nothing in round 0
            reply.get("rounds", [{}])[0].pop(name, None)
        text = json.dumps(reply)
        old = random.choice(list(re.finditer(r'(?<=[ \[])([\d.e-]+|"\w+"(?!:)|\[[^][]*\])', text)))
        spoilt = json.loads(text[: old.start()] + random.choice(tokens) + text[old.end() :])
        assert divergence(Judge(), case.request, spoilt), (case.id, old)


def test_an_empty_reply_fails_every_vector(cases):
    assert Examiner(lambda _: {}).examine(cases.values()).total("failed") == len(cases)
