"""Students' packages for the tests and the benchmarks, as the text of each module."""

import ast
from pathlib import Path

from idcifs_ref.classroom.course import course, tasks_of
from idcifs_ref.classroom.stubs import package

STYLES = ("reference", "other", "beginner", "noisy")
LIBRARY = """
import itertools, math, re, unicodedata
from collections import defaultdict
from fractions import Fraction
"""
IMPORTS = {
    "porter": "from . import porter",
    "tokenizer": "from paper import porter",
    "tfidf": "import paper.sparse as sparse",
    "dcifs": "from . import trace, tfidf as weighting",
    **dict.fromkeys(["kmeans", "em_nb", "feedback", "idcifs"], "from . import trace"),
}


NOISE = """
def noisy(x, noise=__import__("random").Random(0)):
    return x if x == int(x) else x * (1 + noise.uniform(-1e-14, 1e-14))

exact = {0}
def {0}(*given, **named):
    x = exact(*given, **named)
    return {{w: noisy(x[w]) for w in x}} if isinstance(x, dict) else noisy(x)
"""
ROUNDED = {
    "tfidf": "mean_tfidf",
    "kmeans": "objective",
    "em_nb": "word_probabilities",
    "chi_square": "chi_square_scores",
}


def appended(style):
    """For each module, the code that completes its stubs in this style.

    The noisy style is the beginner's with other rounding errors, which break every tie at random.
    """
    if style == "noisy":
        code = appended("beginner")
        return code | {module: code[module] + NOISE.format(f) for module, f in ROUNDED.items()}
    text = Path(__file__).with_name(f"{style}_solution.py").read_text(encoding="utf-8")
    nodes = [node for node in ast.parse(text).body if isinstance(node, ast.FunctionDef)]
    functions = {node.name: ast.get_source_segment(text, node) for node in nodes}
    code = {}
    for task in tasks_of(course()):
        code.setdefault(task.module, LIBRARY + IMPORTS.get(task.module, ""))
        code[task.module] += f"\n\n{functions[task.name]}\n"
    return code


def solution(style="reference"):
    """A whole correct package."""
    if style == "reference":
        return package(course(), solved=True)
    code = appended(style)
    return {module: text + code.get(module, "") for module, text in package(course()).items()}
