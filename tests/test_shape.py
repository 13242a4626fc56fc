"""The promises about the source itself: line tags, imports, and a paper that stands alone."""

import ast
import inspect
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import idcifs_ref
from idcifs_ref.dcifs import dcifs
from idcifs_ref.em_nb import em_nb
from idcifs_ref.feedback import select_features
from idcifs_ref.idcifs import idcifs
from idcifs_ref.kmeans import kmeans

PACKAGE = Path(idcifs_ref.__file__).parent
PAPER = sorted(path for path in PACKAGE.glob("*.py") if not path.name.startswith("__"))


@pytest.mark.parametrize(
    ("number", "function", "length", "idle"),  # The idle lines are "end"s and one comment.
    [
        (1, kmeans, 8, {6}),
        (2, em_nb, 11, {4, 8, 10}),
        (3, dcifs, 8, set()),
        (4, select_features, 15, {4, 14, 15}),
        (5, idcifs, 12, set()),
    ],
)
def test_every_line_that_does_something_is_tagged_in_order(number, function, length, idle):
    tags = re.findall(rf"# Alg\. {number}, lines? (\d+)(?:-(\d+))?", inspect.getsource(function))
    tagged = [n for first, last in tags for n in range(int(first), int(last or first) + 1)]
    assert tagged == [n for n in range(1, length + 1) if n not in idle]


def nodes(path):
    return ast.walk(ast.parse(path.read_text("utf-8")))


def imports(path):
    for node in nodes(path):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def test_nothing_outside_the_standard_library_is_imported():
    used = {name.partition(".")[0] for path in PACKAGE.rglob("*.py") for name in imports(path)}
    assert used - sys.stdlib_module_names == {"idcifs_ref"}


def test_the_papers_modules_import_no_folder():
    ours = {name for path in PAPER for name in imports(path) if name.startswith("idcifs_ref")}
    assert ours <= {f"idcifs_ref.{path.stem}" for path in PAPER}


def test_the_papers_modules_neither_print_nor_open_files():
    names = {node.id for path in PAPER for node in nodes(path) if isinstance(node, ast.Name)}
    assert not names & {"print", "open", "input"}


def test_the_loose_modules_alone_are_the_whole_paper(tmp_path):
    (tmp_path / "idcifs_ref").mkdir()
    for path in [*PAPER, PACKAGE / "__init__.py"]:
        shutil.copy(path, tmp_path / "idcifs_ref")
    program = (
        "from idcifs_ref.methods import *; from idcifs_ref.tokenizer import term_counts;"
        "corpus = Corpus([term_counts(text) for text in ('cats', 'dogs', 'a cat')]);"
        "print(run_to_end(rounds_of(Method(), corpus, [0, 1])).final.assignments)"
    )
    output = subprocess.check_output([sys.executable, "-SEc", program], cwd=tmp_path, text=True)
    assert output == "(0, 1, 0)\n"


LAYERS = "output corpora constraints consensus api meta experiments steering oracle classroom cli"


def test_each_folder_imports_only_those_above_it():
    layers = LAYERS.split()
    assert {path.parent.name for path in PACKAGE.glob("*/*.py")} == set(layers)
    upward = [
        f"{folder}/{path.name} imports {name}"
        for n, folder in enumerate(layers)
        for path in (PACKAGE / folder).rglob("*.py")
        for name in imports(path)
        if name.startswith("idcifs_ref.") and name.split(".")[1] in layers[n + 1 :]
    ]
    assert upward == []


@pytest.mark.parametrize("function", [kmeans, em_nb, dcifs, select_features, idcifs])
def test_no_statement_of_an_algorithm_assigns_what_is_never_read(function):
    """Each value must be read before the same name is assigned again."""
    tree = ast.parse(inspect.getsource(function))
    unread = set()
    for statement in sorted(
        (node for node in ast.walk(tree) if isinstance(node, ast.stmt)), key=lambda s: s.lineno
    )[1:]:
        head = getattr(statement, "iter", None) or getattr(statement, "test", statement)
        names = [node for node in ast.walk(head) if isinstance(node, ast.Name)]
        unread -= {name.id for name in names if isinstance(name.ctx, ast.Load)}
        stored = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        assert not unread & stored
        unread |= stored
