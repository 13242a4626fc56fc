"""The committed vectors, and the reading of files of cases."""

import json
import re
from math import log
from pathlib import Path
from random import Random

import pytest

from idcifs_ref import InputError
from idcifs_ref.corpora.named import samples_folder
from idcifs_ref.oracle import vectors, write_vectors
from idcifs_ref.oracle.boundary import boundary_cases
from idcifs_ref.oracle.cases import Case, read_cases
from idcifs_ref.oracle.compare import difference
from idcifs_ref.oracle.judge import Judge
from idcifs_ref.oracle.operations import OPERATIONS, divergence, flaw

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def stored():
    files = (samples_folder() / "oracle").glob("*.json")
    return {case["id"]: case for file in files for case in json.loads(file.read_bytes())["cases"]}


def test_the_committed_vectors_are_current(stored, tmp_path):
    """If this fails on purpose, run: idcifs oracle vectors data_samples/oracle"""
    files = write_vectors(tmp_path)
    fresh = {case["id"]: case for file in files for case in json.loads(file.read_bytes())["cases"]}
    assert difference(stored, fresh, 1e-10) is None


def test_every_stored_reply_passes_in_strict_mode(stored):
    for case in stored.values():
        assert not divergence(Judge(strict=True), case["request"], case["reply"]), case["id"]


def test_no_id_has_changed_or_is_used_twice(stored):
    boundary = {case.id for case in boundary_cases(0)}
    assert len(stored) == len(vectors())
    assert set((HERE / "published_ids.txt").read_text().split()) <= set(stored) | boundary


def test_every_operation_has_vectors_that_say_what_they_are_after(stored):
    assert {case["request"]["op"] for case in stored.values()} == set(OPERATIONS)
    assert all(case["about"].endswith(".") for case in stored.values())


def test_stored_values_agree_with_hand_arithmetic(stored):
    assert stored["chi_square/two-by-two"]["reply"]["scores"] == pytest.approx(
        {"wing": 4, "rain": 4 / 3, "page": 0}
    )
    assert stored["mean_tfidf/ties"]["reply"]["scores"]["wing"] == pytest.approx(log(2) / 6)
    assert stored["em_nb/tie"]["reply"]["steps"][0]["posteriors"] == [[0.5, 0.5]] * 2
    assert stored["accuracy/one-cluster"]["reply"] == {"value": 0.6}
    assert stored["stems/one-vowel-left"]["reply"] == {"stems": ["o", "o", "a"]}


def test_the_margin_is_the_closest_decision(stored):
    assert stored["kmeans/near-tie"]["margin"] == 2e-6  # 0.500001² − 0.499999²
    assert stored["kmeans/tie"]["margin"] == 0
    assert stored["nmi/renamed"]["margin"] is None


def test_writing_vectors_destroys_no_other_cases(tmp_path):
    saved = (HERE / "replay-version-1.json").read_bytes()
    (tmp_path / "kmeans.json").write_bytes(saved)
    with pytest.raises(InputError, match="other cases"):
        write_vectors(tmp_path)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [saved]


def test_a_replay_file_of_version_1_opens():
    (case,) = read_cases(HERE / "replay-version-1.json")
    assert case.reply["assignments"] == [0, 1]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "not JSON"),
        ("[" * 100_000, "not JSON"),
        ("[]", "not a file of cases"),
        ('{"format": "idcifs-oracle", "version": 2}', "version 2"),
        ('{"format": "idcifs-oracle", "version": 1, "cases": [{}]}', "case 1 needs"),
    ],
    ids=range(5),
)
def test_a_bad_file_is_refused(tmp_path, text, complaint):
    (tmp_path / "bad.json").write_text(text)
    with pytest.raises(InputError, match=complaint):
        read_cases(tmp_path / "bad.json")


def test_a_mutated_request_is_refused_or_can_be_answered(cases):
    random, refused = Random(0), 0
    tokens = ["0", "1", "7", "-1", "0.5", "1e999", "null", "true", '"wing"', '"zzz"', "[]", "{}"]
    for case in random.choices(list(cases.values()), k=400):
        text = json.dumps(case.request)
        old = random.choice(list(re.finditer(r'(?<=[ \[])([\d.]+|"\w+"(?!:)|\[[^][]*\])', text)))
        request = json.loads(text[: old.start()] + random.choice(tokens) + text[old.end() :])
        if flaw(request):
            refused += 1
        else:
            mutant = Case(case.id, case.about, request)
            assert not divergence(Judge(strict=True), request, mutant.reply), request
    assert 200 < refused < 400
