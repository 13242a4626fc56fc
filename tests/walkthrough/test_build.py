import shutil
import subprocess
import sys

import pytest

from idcifs_ref import InputError
from walkthrough.builder.code_html import formula
from walkthrough.builder.pages import expanded
from walkthrough.builder.paper import PARTS, Part, Row
from walkthrough.builder.source import excerpt


def build(clone, *arguments):
    command = [sys.executable, "-B", clone / "walkthrough" / "build.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True, cwd=clone.parent)


@pytest.fixture
def clone(repository, tmp_path):
    for folder in ("idcifs_ref", "walkthrough", "data_samples", "tests"):
        skipped = shutil.ignore_patterns("__pycache__")
        shutil.copytree(repository / folder, tmp_path / folder, ignore=skipped)
    return tmp_path


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new), "utf-8")


def test_no_page_is_stale(repository):
    outcome = build(repository, "--check")
    assert (outcome.returncode, outcome.stdout, outcome.stderr) == (0, "", "")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "old", "new", "page"),
    [
        ("tfidf.py", "log(n / df[word])", "log(1 + n / df[word])", "02-tfidf.md"),
        ("sparse.py", "value / len(vectors)", "value / (len(vectors) + 0.01)", "03-kmeans.md"),
        ("kmeans.py", "distances(x)[0] for", "distances(x)[0] / 2 for", "side-by-side.html"),
        ("em_nb.py", "/ len(memberships)", "/ 2", "04-em-nb.md"),
        ("em_nb.py", "(1 + expected", "(2 + expected", "04-em-nb.md"),
        ("em_nb.py", "log(p) if p else -inf", "0.0", "side-by-side.html"),
        ("chi_square.py", "n * (a * d", "(n - 1) * (a * d", "05-chi-square.md"),
        ("metrics.py", "max(n, dominating", "min(n, dominating", "09-measures.md"),
        ("metrics.py", "entropy(classes)) / 2", "entropy(classes))", "09-measures.md"),
        ("metrics.py", "a / (a + b + c)", "a / (a + b)", "09-measures.md"),
        ("feedback.py", "accepted / shown", "shown / accepted", "08-idcifs.md"),
        ("em_nb.py", "weighted_counts(plain, features)", "plain", "08-idcifs.md"),
        ("em_nb.py", "accepted else 1.0", "accepted else 0.9", "08-idcifs.md"),
    ],
)
def test_a_changed_formula_fails_the_check(clone, file, old, new, page):
    edit(clone / "idcifs_ref" / file, old, new)
    outcome = build(clone, "--check", clone / "walkthrough" / page)
    assert outcome.returncode == 1
    assert f"{page} is stale" in outcome.stdout


@pytest.mark.slow
def test_the_check_writes_nothing_and_the_build_mends(clone):
    page = clone / "walkthrough" / "05-chi-square.md"
    right = page.read_text("utf-8")
    edit(page, "| 4.800 |", "| 4.900 |")
    assert build(clone, "--check").returncode == 1
    assert "4.900" in page.read_text("utf-8")
    assert build(clone).returncode == 0
    assert page.read_text("utf-8") == right


@pytest.mark.slow
def test_moving_code_down_a_file_makes_only_the_labs_sources_stale(clone):
    edit(clone / "idcifs_ref" / "kmeans.py", "\ndef kmeans(", "\n# A remark.\n\n\ndef kmeans(")
    stale = [line for line in build(clone, "--check").stdout.splitlines() if "is stale" in line]
    assert stale == [f"{clone / 'walkthrough' / 'lab' / 'sources.js'} is stale:"]


@pytest.mark.slow
def test_the_index_cannot_name_a_test_that_is_gone(clone):
    edit(clone / "tests" / "test_metrics.py", "test_equation_8_by_hand", "test_renamed")
    outcome = build(clone, "--check")
    assert outcome.returncode == 2
    assert "defines no 'test_equation_8_by_hand'" in outcome.stderr


def test_a_block_is_replaced_and_the_prose_is_kept():
    page = "Before\n<!-- code: ties.py:TIE -->\nold\n\nlines\n<!-- end -->\nAfter\n"
    fresh = expanded(page)
    assert fresh.startswith("Before\n<!-- code: ties.py:TIE -->\n```python\n# idcifs_ref/ties.py\n")
    assert fresh.endswith("```\n<!-- end -->\nAfter\n")
    assert "old" not in fresh
    assert expanded(fresh) == fresh


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        ("<!-- table: counts -->\nProse\n<!-- table: vectors -->\n<!-- end -->", "no <!-- end -->"),
        ("<!-- tabel: counts -->\n<!-- end -->", "nothing is called 'tabel'"),
        ("<!-- formula: eq12 -->\n<!-- end -->", "nothing is called 'eq12'"),
        ("<!-- code: kmeans.py:kmedians -->\n<!-- end -->", "defines no 'kmedians'"),
        ("<!-- run: idcifs cluster pencil -k 0 -->\n<!-- end -->", "exited with 2"),
    ],
)
def test_a_faulty_block_is_named(page, cause):
    with pytest.raises(InputError, match=cause):
        expanded(page)


def test_an_excerpt_keeps_the_docstring_and_drops_its_examples():
    signature, docstring, body = excerpt("sparse.py:reweighted").splitlines()
    assert signature.startswith("def reweighted(")
    assert docstring.count('"""') == 2
    assert body.startswith("    return ")


def test_a_line_without_code_follows_the_line_before_it():
    numbered = [row.numbers for row in PARTS["alg2"].rows() if row.numbers]
    assert numbered == [(1,), (2,), (3,), (4,), (5,), (6, 7), (8,), (9,), (10,), (11,)]
    assert Row((4,), "") in PARTS["alg2"].rows()


def test_pseudocode_that_disagrees_with_the_tags_is_refused():
    short = Part("alg1", "K-Means", "", "", "", ["kmeans.py:kmeans"], "", lines="one\ntwo\n")
    with pytest.raises(InputError, match="don't match"):
        short.rows()


def test_no_latex_is_left_in_a_formula():
    assert formula(r"\sum_{i} x_{i} - \mu^{2}") == "∑<sub>i</sub> x<sub>i</sub> − μ<sup>2</sup>"
    for part in PARTS.values():
        assert not set(formula(part.formula)) & set("\\{}_^"), part.title
