"""How many mutants of the reference and of the examples does the oracle catch? Needs Unix.

    python -m tests.benchmarks.oracle_mutants [reference] [numpy] [javascript] [c]

Each mutant meets the vectors and the small boundary cases. One that passes then meets random cases,
which a plain check does not run. If one of those fails it, the large boundary cases decide between
"caught" and "missed"; to put them to every mutant would take hours. Any other mutant is "allowed"
if its replies differ from the original's (in a tie or an optional field), and otherwise "same".
"""

import io
import json
import re
import resource
import signal
import subprocess
import sys
import warnings
from collections import Counter
from contextlib import contextmanager
from functools import cache
from itertools import filterfalse
from pathlib import Path
from tempfile import TemporaryDirectory

from idcifs_ref.oracle.candidates import Program
from idcifs_ref.oracle.compare import difference
from idcifs_ref.oracle.copies import Copy, source
from idcifs_ref.oracle.examiner import Examiner
from idcifs_ref.oracle.generate import random_cases
from idcifs_ref.oracle.reference import Implementation
from idcifs_ref.oracle.selection import Selection
from tests.benchmarks.mutants import Mutant, mutants

EXAMPLES = Path(__file__).parents[2] / "walkthrough" / "examples"
SMALL = 12_000  # characters of a request
RANDOM_CASES = 60  # of each operation
SECONDS = 3  # of CPU for one reply, after which a mutant counts as hung
RUNS = "dcifs idcifs"
OPERATIONS = {  # that each module bears on
    "tokenizer": "words term_counts",
    "porter": "stems",
    "sparse": "tfidf kmeans objective em_nb dcifs",
    "ties": "mean_tfidf chi_square kmeans em_nb",
    "tfidf": "tfidf mean_tfidf dcifs",
    "chi_square": "chi_square",
    "kmeans": "kmeans objective dcifs",
    "em_nb": "em_nb select_features idcifs",
    "feedback": "select_features efficiency",
    "metrics": "accuracy nmi jaccard",
    "dcifs": "dcifs",
    "idcifs": "idcifs",
}
OUTSIDE_THE_PROTOCOL = """stop_list Seed choose_start ideal_features simulated_user with_budget
    total_shown""".split()  # noqa: SIM905
SWAPS = {  # for the languages that `mutants` cannot parse
    " + ": " - ", " - ": " + ", " * ": " / ", " / ": " * ", " < ": " <= ", " <= ": " < ",
    " > ": " >= ", " == ": " != ", " != ": " == ", " === ": " !== ", " += ": " = ", " -= ": " += ",
    " |= ": " = ", " && ": " || ", " || ": " && ", " = 0": " = 1", "Math.min": "Math.max",
    " 100": " 99", " 30": " 29", " 1)": " 2)", " 2)": " 1)",
}  # fmt: skip


def replaced(text, pattern, replacement):
    """A mutant for each match outside a comment."""
    code = re.sub(
        r'(?s:/\*.*?\*/|""".*?""")|//.*', lambda comment: re.sub(".", " ", comment[0]), text
    )
    for match in re.finditer(pattern, code):
        new, line = replacement(match[0]), text.count("\n", 0, match.start()) + 1
        before = text[: match.start()].rpartition("\n")[2].strip()[-30:]
        change = f"{before} [{match[0].strip()} -> {new.strip()}]"
        yield Mutant("", line, change, text[: match.start()] + new + text[match.end() :])


def swapped(text):
    return replaced(text, "|".join(map(re.escape, SWAPS)), SWAPS.get)


def of_reference():
    for module, operations in OPERATIONS.items():

        @contextmanager
        def start(text, module=module):
            yield Implementation(Copy({module: text})).answer

        text = source(module)
        changed = [m for m in mutants(text) if m.function not in OUTSIDE_THE_PROTOCOL]
        if module == "porter":  # its rules are outside any function
            changed += replaced(text, r'\b[a-z]+="[a-z]*",?', lambda rule: "")
            changed += replaced(text, r"(?<=> )[01]\b", lambda least: str(int(least) + 1))
        yield f"{module}.py", text, changed, operations, start


def of_numpy():
    @contextmanager
    def start(text):
        sys.stdin, sys.argv, names = io.StringIO(), [""], {}
        exec(text, names)

        def ask(request):
            reply = names["OPERATIONS"][request["op"]](request["op"], request)
            return json.loads(json.dumps(reply, default=lambda array: array.tolist()))

        yield ask

    text = (EXAMPLES / "numpy_candidate.py").read_text("utf-8")
    numeric = "tfidf mean_tfidf chi_square kmeans objective em_nb select_features"
    operations = f"efficiency accuracy nmi jaccard {numeric} {RUNS}"
    yield "numpy_candidate.py", text, list(mutants(text)), operations, start


def of_javascript():
    @contextmanager
    def start(text):
        with Program(["node", "--input-type=module", "-e", text], 4 * SECONDS) as program:
            yield program.ask

    text = (EXAMPLES / "candidate.mjs").read_text("utf-8")
    yield "candidate.mjs", text, list(swapped(text)), "words mean_tfidf kmeans jaccard", start


def of_c():
    @contextmanager
    def start(text):
        with TemporaryDirectory() as folder:
            build = ["cc", "-xc", f"-I{EXAMPLES / 'c'}", "-", "-lm"]
            subprocess.run(build, input=text.encode(), cwd=folder, capture_output=True)
            if not Path(folder, "a.out").exists():
                raise SyntaxError
            with Program([Path(folder, "a.out")], 4 * SECONDS) as program:
                yield program.ask

    text = (EXAMPLES / "c" / "dcifs.c").read_text("utf-8")
    other_stage = text[text.index("#if STAGE == 1") : text.index("#else")]
    text = text.replace(other_stage, "#if 0" + "\n" * other_stage.count("\n"))
    yield "dcifs.c", text, list(swapped(text)), "dcifs", start


@cache
def default_cases():
    return sorted((each.made() for each in Selection().cases()), key=lambda case: case.size)


def is_small(case):
    return case.size <= SMALL or case.id.endswith("every-suffix")


def verdict(ask, cases, originals):
    """Caught, allowed or same. A reply that equals the original's needs no judging."""
    differs = False
    for case, original in zip(cases, originals, strict=True):
        signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS)
        reply = ask(case.request)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        if reply != original:
            if Examiner(lambda _, reply=reply: reply).trial(case).outcome != "passed":
                return "caught"
            differs |= bool(difference(original, reply, 1e-9))
    return "allowed" if differs else "same"


def fails(start, text, cases):
    try:
        with start(text) as ask:
            return any(Examiner(ask).trial(case).outcome == "failed" for case in cases)
    except Exception:
        return True


def measure(name, text, changed, operations, start):
    every = [case for case in default_cases() if case.op in operations.split()]
    fixed, large = list(filter(is_small, every)), list(filterfalse(is_small, every))
    fresh = [case for op in operations.split() for case in random_cases(RANDOM_CASES, 1, [op])]
    with start(text) as ask:
        originals = [[ask(case.request) for case in cases] for cases in (fixed, fresh)]
    for mutant in changed:
        outcome = None
        try:
            with start(mutant.text) as ask:
                if (outcome := verdict(ask, fixed, originals[0])) != "caught":
                    then = verdict(ask, fresh, originals[1])
                    outcome = {"caught": "missed", "same": outcome}.get(then, then)
        except SyntaxError:
            continue
        except Exception:  # it crashed or hung
            outcome = "missed" if outcome else "caught"
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        if outcome == "missed" and fails(start, mutant.text, large):
            outcome = "caught"
        if outcome != "caught":
            print(f"{outcome:8}{name}:{mutant.line} {mutant.change}", flush=True)
        yield outcome


def hang(*_):
    raise TimeoutError


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    signal.signal(signal.SIGVTALRM, hang)
    resource.setrlimit(resource.RLIMIT_DATA, (2**32, 2**32))
    for target in sys.argv[1:] or ["reference", "numpy", "javascript", "c"]:
        outcomes = Counter(o for each in globals()[f"of_{target}"]() for o in measure(*each))
        print(f"{target}: {dict(outcomes)}", flush=True)
