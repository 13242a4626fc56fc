"""The boundary cases are valid, repeatable, and reach what they say that they reach."""

from collections import Counter
from itertools import pairwise
from operator import ne
from zlib import crc32

import pytest

from idcifs_ref.oracle import check
from idcifs_ref.oracle.boundary import boundary_cases
from idcifs_ref.oracle.cases import read_cases
from idcifs_ref.oracle.judge import Judge
from idcifs_ref.oracle.operations import OPERATIONS, flaw

RECIPES = {each.id.removeprefix("boundary/"): each for each in boundary_cases(0)}


def moves(name, turns):
    """How many documents move from each turn to the next."""
    clusters = [turn["assignments"] for turn in RECIPES[name].made().reply[turns]]
    return [sum(map(ne, before, after)) for before, after in pairwise(clusters)]


def test_every_operation_has_some():
    assert {each.op for each in RECIPES.values()} == set(OPERATIONS)
    assert len(RECIPES) == len(boundary_cases(0))


def test_the_seed_decides():
    def request(seed):
        return next(c for c in boundary_cases(seed) if c.id.endswith("labels-65")).made().request

    assert request(1) == request(1) != request(2)


def test_kmeans_reaches_its_cap_with_a_move_in_every_iteration():
    assert moves("kmeans/kmeans-cap", "steps") == [1] * 99


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "turns", "expected"),
    [
        ("em_nb/em-cap", "steps", [1] * 99),
        ("dcifs/kmeans/rounds-cap", "rounds", [1] * 30),
        ("idcifs/kmeans/rounds-cap", "rounds", [1] * 30),
        ("kmeans/one-in-12000", "steps", [1, 1, 1, 1, 0]),
        ("kmeans/moves-256", "steps", [256, 256, 256, 0]),
        ("em_nb/one-in-4000", "steps", [1, 1, 1, 1, 0]),
        ("dcifs/kmeans/one-a-round", "rounds", [1, 1, 1, 0]),
    ],
)
def test_the_slow_loops_move_as_they_say(name, turns, expected):
    assert moves(name, turns) == expected


def test_the_hashes_are_equal():
    def fnv1a(word):
        value = 2166136261
        for byte in word:
            value = (value ^ byte) * 16777619 % 2**32
        return value

    words = [word.encode() for word in RECIPES["stems/equal-hashes"].made().request["words"]]
    for digest in (fnv1a, crc32):
        assert max(Counter(map(digest, words)).values()) == 2


@pytest.mark.slow
def test_every_request_is_valid_and_no_loop_hides_a_tie():
    tied = set()
    for name, recipe in RECIPES.items():
        request, judge = recipe.made().request, Judge()
        assert not flaw(request), name
        if recipe.op in ("kmeans", "em_nb", "dcifs", "idcifs"):
            OPERATIONS[recipe.op].check(judge, request, {})
            tied |= {name.rpartition("/")[2]} if judge.margin <= judge.tolerance else set()
    assert tied == {"rounds-cap", "one-a-round"}  # among the fillers, which move no document


def test_a_large_failure_is_saved_without_a_reply_and_can_be_replayed(tmp_path):
    report = check({"nmi": lambda **_: {"value": 2}}, cases="*/nmi/labels-300", save=tmp_path)
    (case,) = read_cases(report.failures[0].replay)
    assert case.request == RECIPES["nmi/labels-300"].made().request
    assert '"reply"' not in report.failures[0].replay.read_text("utf-8")
