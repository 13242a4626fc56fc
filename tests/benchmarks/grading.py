"""How many changed solutions lose marks? Run `python -m tests.benchmarks.grading [SEED]`.

Each function of each of the tests' correct solutions is mutated. A mutant loses marks if it is
wrong, together with the rest of its solution, on the grader's calls for that function. Each one
that keeps its marks is listed, with whether the calls of 30 other seeds tell it from the original.
"""

import ast
import sys
from collections import Counter
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from idcifs_ref.classroom.course import VERSION, course, tasks_of
from idcifs_ref.classroom.harness import load_student, outcomes, student_modules, swapped
from idcifs_ref.classroom.recording import hidden_record
from idcifs_ref.classroom.verdicts import disagreement
from tests.benchmarks.mutants import mutants
from tests.classroom.solutions import STYLES, solution

SECONDS = 2


@cache
def cases(task, seeds):
    """Each call of these seeds, with its right outcome."""
    records = [hidden_record(task, VERSION, seed) for seed in seeds]
    return {c: o for each in records for c, o in zip(each["calls"], each["outcomes"], strict=True)}


def is_wrong(task, definition, expected):
    """Whether this text of a function, put into the imported solution, gets a call wrong."""
    defined = {}
    exec(definition, vars(load_student(task.module)), defined)
    with swapped(student_modules(), [task.function], lambda *_: defined[task.name]):
        return any(
            disagreement(right, outcomes(task.function, [call], SECONDS)[0])
            for call, right in expected.items()
        )


def measure(modules, seed):
    tally = Counter()
    for task in tasks_of(course()):
        nodes = ast.parse(modules[task.module]).body
        text = ast.unparse([node for node in nodes if getattr(node, "name", "") == task.name][-1])
        assert not is_wrong(task, text, cases(task, (seed,))), task.function
        for mutant in mutants(text):
            if is_wrong(task, mutant.text, cases(task, (seed,))):
                tally["lose marks"] += 1
                continue
            differs = is_wrong(task, mutant.text, cases(task, range(seed + 1, seed + 31)))
            kind = "keep them, though wrong on other calls" if differs else "keep them"
            tally[kind] += 1
            print(f"  {kind}: {task.function}: {mutant.change}", flush=True)
    return dict(tally)


def main(seed="0", *styles):
    for style in styles or STYLES[:3]:
        with TemporaryDirectory() as folder:
            Path(folder, "paper").mkdir()
            for module, text in (modules := solution(style)).items():
                Path(folder, "paper", f"{module}.py").write_text(text, encoding="utf-8")
            sys.path.insert(0, folder)
            print(style, measure(modules, int(seed)), flush=True)
            for name in [name for name in sys.modules if name.partition(".")[0] == "paper"]:
                del sys.modules[name]
            sys.path.remove(folder)


if __name__ == "__main__":
    main(*sys.argv[1:])
