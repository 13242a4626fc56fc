"""One student's functions: any right answer earns everything, and any broken rule costs."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from zipfile import ZipFile

import pytest

from idcifs_ref.classroom.course import VERSION, Course, chosen, course, read_table, tasks_of
from idcifs_ref.classroom.marker import Marker
from idcifs_ref.classroom.recording import hidden_record
from idcifs_ref.classroom.stubs import is_copied, package, renamed
from idcifs_ref.classroom.submissions import Submission
from idcifs_ref.classroom.verdicts import judge
from idcifs_ref.oracle import catalogue
from idcifs_ref.oracle.copies import source
from tests.classroom.solutions import STYLES, solution

TASKS = {task.function: task for task in tasks_of(course())}
slow = pytest.mark.slow


@cache
def marker(only=None, version=VERSION, **options):
    assignments = [replace(each, personal={}) for each in chosen(only)]
    return Marker(Course(assignments, version=version), **options)


def marks(modules, only=None, **options):
    files = {f"{module}.py": text.encode() for module, text in modules.items()}
    return {mark.name: mark for mark in marker(only, **options).marks(Submission("ann", files))}


def lost(marks):
    """The share of its points that each faulty function keeps."""
    return {name: m.score / m.points for name, m in marks.items() if m.score < m.points}


def changed(module, old, new, style="reference"):
    modules = solution(style)
    assert modules[module].count(old) == 1
    return modules | {module: modules[module].replace(old, new)}


def with_code(module, code):
    return solution() | {module: solution()[module] + code}


def assignment_of(function):
    return next(each.name for each in course() if TASKS[function] in each.tasks)


def verdict(right, got):
    record = {"place": "eq1", "lines": {}, "requirements": {}}
    record["calls"] = [f"f({n}, {list(range(900))})" for n in range(len(right))]
    record["outcomes"] = [{"value": value} for value in right]
    return judge(record, lambda _: [{"value": value} for value in got], [], [], list)


def test_most_calls_right_earns_half_and_a_constant_earns_nothing():
    assert verdict([1, 2, 3], [1, 2, 3]).share == 1
    assert verdict([1, 2, 3], [1, 2, 0]).share == 0.5
    assert verdict([1, 2, 3], [1, 0, 0]).share == 0
    assert verdict([True, *[False] * 9], [False] * 10).share == 0


def test_feedback_is_short_and_the_summary_hides_the_case():
    found = verdict([[*range(900), 31337]], [[*range(900), 41414]])
    assert "[900] is 41414" in found.feedback and "[900] is 31337" in found.feedback
    assert len(found.feedback) < 800
    assert max(map(len, found.feedback.splitlines())) < 100
    assert not any(secret in found.summary for secret in ("f(0", "31337", "41414"))


def test_every_requirement_is_of_a_task():
    named = {
        f"{m}.{name}" for m, names in read_table("requirements.toml").items() for name in names
    }
    assert named <= set(TASKS)


def test_a_copy_is_noticed_under_other_names_and_other_work_is_not():
    text = solution()["kmeans"].replace("previous", "old").replace("# Alg.", "# step")
    assert is_copied(TASKS["kmeans.kmeans"], text.replace("Algorithm 1:", "").encode())
    assert not is_copied(TASKS["kmeans.assign"], text.encode())  # anyone would write that
    assert not is_copied(TASKS["kmeans.kmeans"], b"def (")
    for modules in map(solution, STYLES[1:]):
        assert not any(is_copied(t, modules[t.module].encode()) for t in TASKS.values())


@slow
@pytest.mark.parametrize(("style", "seed"), list(zip(STYLES, (None, 1, 2, 3), strict=True)))
def test_any_right_solution_earns_everything(style, seed):
    found = marks(solution(style), seed=seed)
    assert lost(found) == {}
    assert bool(found["kmeans.kmeans"].note) == (style == "reference")
    if style == "beginner":  # whose Eq. 3 relies on its own sum being a defaultdict
        assert "together" in found["em_nb.word_probabilities"].feedback


@slow
def test_stubs_and_guesses_earn_nothing():
    for body in ("raise NotImplementedError", "return 0", "return first"):
        modules = package(course())
        for task in tasks_of(chosen("words, vectors")):
            modules[task.module] += f"def {task.name}(first, *_): {body}\n"
        assert not any(mark.score for mark in marks(modules, "words, vectors").values())


@slow
def test_functions_that_crash_together_lose_marks_and_are_told_so():
    as_list = "_update = update\ndef update(*given): return list(_update(*given))"
    found = marks(with_code("kmeans", as_list), "kmeans")
    assert lost(found) == {"kmeans.kmeans": 0.5}
    assert "together with your own" in found["kmeans.kmeans"].summary
    assert "AttributeError" in found["kmeans.kmeans"].feedback


@slow
def test_a_faulty_helper_that_another_function_relies_on_costs_once():
    modules = changed(
        "sparse",
        "    return total\n",
        "    weights.clear()\n    vectors.clear() if not total else 0\n    return total\n",
        "beginner",
    )
    assert list(lost(marks(modules, "vectors, em-nb"))) == ["sparse.weighted_sum"]


ENDLESS = "iter(int, 1)"
BROKEN_RULES = [
    ("kmeans.kmeans", "range(MAX_ITERATIONS)", ENDLESS, "MAX_ITERATIONS"),
    ("em_nb.em_nb", "range(MAX_ITERATIONS)", ENDLESS, "MAX_ITERATIONS"),
    ("dcifs.dcifs", "range(MAX_ROUNDS)", ENDLESS, "MAX_ROUNDS"),
    ("idcifs.idcifs", "range(MAX_ROUNDS)", ENDLESS, "MAX_ROUNDS"),
    ("sparse.mean", "[1.0] * len(vectors)", "[len(vectors) / len(vectors)] * len(vectors)", "zero"),
    ("sparse.normalized", "size = length(x)", "size = length(x); x['?'] = 0", "was changed"),
    ("em_nb.feature_weights", "g[word] if isinstance(g, Mapping) else g", "g", "dict"),
    ("dcifs.initial_clustering", "isinstance(start, Round)", "False", "as it is"),
    ("kmeans.resume_kmeans", "previous.k)", "max(previous.assignments) + 1)", ""),
    ("em_nb.resume_em_nb", "previous.k)", "max(previous.assignments) + 1)", ""),
    ("feedback.select_features", "elif reply ==", "elif user(word) ==", "too often"),
    ("idcifs.idcifs", ", ranker=ranker", "", "ranker"),
    ("em_nb.em_nb", "argmax(posteriors[-1])", "0", "Algorithm 2, line 9"),
    ("dcifs.dcifs", "[:m]  #", "[1:m]  #", "Algorithm 3, line 4"),
    ("kmeans.kmeans", "yield KMeansStep", "if assignments != previous: yield KMeansStep", "line 8"),
]


@slow
@pytest.mark.parametrize(("function", "old", "new", "phrase"), BROKEN_RULES)
def test_a_broken_rule_of_the_brief_costs_marks_there_alone(function, old, new, phrase):
    found = marks(changed(TASKS[function].module, old, new), assignment_of(function))
    assert list(lost(found)) == [function]
    assert phrase in found[function].feedback


@slow
@pytest.mark.parametrize("name", list(catalogue())[::7])
def test_a_known_mistake_is_named_and_another_reading_never_gets_zero(name):
    mistake = catalogue()[name]
    if mistake.function not in TASKS:
        pytest.skip("the students are given this function")
    modules = solution() | {mistake.module: renamed(mistake.patch(source(mistake.module)))}
    found = marks(modules, assignment_of(mistake.function))
    assert list(lost(found)) == [mistake.function]
    assert name in found[mistake.function].summary
    assert found[mistake.function].score or not mistake.reading


@slow
def test_answers_learnt_by_heart_fail_on_fresh_cases():
    record = hidden_record(TASKS["metrics.nmi"], VERSION, seed=0)
    answers = {c: o["value"] for c, o in zip(record["calls"], record["outcomes"], strict=True)}
    modules = with_code(
        "metrics", f"def nmi(a, b): return {answers}.get(f'nmi({{a}}, {{b}})', 0.5)"
    )
    assert lost(marks(modules, "chi-square")) == {}
    assert list(lost(marks(modules, "chi-square", seed=1))) == ["metrics.nmi"]


@slow
def test_a_helper_that_holds_the_answer_is_not_supplied():
    modules = package(course())
    modules["em_nb"] += "def word_probabilities(*given): return m_step(*given)[1]"
    assert not any(mark.score for mark in marks(modules, "em-nb").values())


@slow
@pytest.mark.parametrize(
    ("code", "phrase"),
    [
        ("while True:\n        try: pass\n        except Exception: pass", "endless"),
        ("raise SystemExit(0)", "SystemExit"),
        ("import os; os._exit(7)", "status 7"),
        ("return assign(d)", "RecursionError"),
        ("return d[99]", "(kmeans.py, line "),
        ("import pytest", "No module named"),
        ("import idcifs_ref.kmeans", "idcifs_ref"),
        ("import socket; socket.socket()", "does not allow"),
        ("import subprocess, sys; subprocess.run([sys.executable, '-V'])", "does not allow"),
        (f"open({__file__!r}).close()", "does not allow"),
    ],
)
def test_an_accident_costs_only_its_own_function(code, phrase):
    modules = with_code("kmeans", f"def assign(d):\n    {code}\n    return argmin(d)")
    found = marks(modules, "kmeans", timeout=1)
    assert lost(found) == {"kmeans.assign": 0}
    assert phrase in " ".join(found["kmeans.assign"].feedback.split())
    assert phrase not in found["kmeans.assign"].summary


@slow
def test_files_elsewhere_are_safe_unless_the_teacher_lifts_the_limit(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine", encoding="utf-8")
    for call in ("write_text('')", "unlink()", "rename('here')"):
        modules = with_code("kmeans", f"import pathlib; pathlib.Path({str(notes)!r}).{call}")
        assert "does not allow" in marks(modules, "kmeans")["kmeans.assign"].feedback
    assert notes.read_text(encoding="utf-8") == "mine"
    assert lost(marks(modules, "kmeans", confined=False)) == {}
    own = "import decimal, logging, statistics; print('{}'); open('log.txt', 'w').close()"
    assert lost(marks(with_code("kmeans", own), "kmeans")) == {}


@slow
def test_an_import_error_is_reported_once_and_costs_only_its_module():
    found = marks(with_code("kmeans", "def ("), "kmeans, dcifs")
    assert set(lost(found)) == {task.function for task in tasks_of(chosen("kmeans"))}
    assert sum("SyntaxError" in mark.feedback for mark in found.values()) == 1


@slow
def test_a_broken_file_of_version_1_costs_only_its_module():
    with ZipFile(Path(__file__).with_name("version-1") / "student-solution.zip") as archive:
        names = [name for name in archive.namelist() if name.startswith("paper/") and "." in name]
        modules = {Path(name).stem: archive.read(name).decode() for name in names}
    found = marks(modules | {"chi_square": "def (", "dcifs": "def ("}, version=1)
    assert {name.partition(".")[0] for name in lost(found)} == {"chi_square", "dcifs"}


@slow
def test_work_on_todays_stubs_is_held_to_todays_rules_without_a_manifest():
    modules = changed("kmeans", "range(MAX_ITERATIONS)", ENDLESS)
    assert lost(marks(modules, "kmeans", version=1)) == {"kmeans.kmeans": 0.5}
