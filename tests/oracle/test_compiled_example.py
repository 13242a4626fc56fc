"""The C example passes at each of its stages, and is caught when a stage is done wrong."""

import shutil
import subprocess

import pytest

from idcifs_ref.oracle import check

pytestmark = pytest.mark.slow
SANITIZED = ["-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
SLIPS = {
    "the centroids' lengths are dropped": ("+= mu[AT(w, j)] * mu[AT(w, j)]", "= 1", "alg1"),
    "a word must beat the best so far": ("&ranking[m - 1]", "&ranking[0]", "alg3"),
}


@pytest.fixture
def build(repository, tmp_path):
    if not shutil.which("cc"):
        pytest.skip("there is no C compiler")
    folder = repository / "walkthrough" / "examples" / "c"

    def compiled(*flags, old="", new=""):
        source = (folder / "dcifs.c").read_text("utf-8")
        assert old in source
        (tmp_path / "dcifs.c").write_text(source.replace(old, new), "utf-8")
        strict = ["-Wall", "-Wextra", "-Werror", f"-I{folder}"]
        subprocess.run(["cc", *strict, *flags, "dcifs.c", "-lm"], cwd=tmp_path, check=True)
        return [tmp_path / "a.out"]

    return compiled


@pytest.mark.parametrize("stage", [1, 2, 3, 4])
def test_each_stage_passes(build, stage):
    report = check(build("-O3", f"-DSTAGE={stage}"), quick=stage == 4)  # 4 is checked in full below
    assert report, report


def test_the_last_stage_passes_random_cases_under_the_sanitizers(build):
    report = check(build(*SANITIZED), random=1000)
    assert report, report
    assert report.total("passed") > 400


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_in_a_stage_is_caught(build, slip, tmp_path):
    old, new, place = SLIPS[slip]
    report = check(build("-O3", old=old, new=new), quick=True, save=tmp_path)
    assert report.failures[0].place.startswith(place)
