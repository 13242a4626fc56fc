"""The students' package, `paper`: the real modules, with the bodies of some functions taken out."""

import ast
import re
import sys
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from warnings import catch_warnings

from idcifs_ref.classroom.course import VERSION, Assignment, Task, modules_of, read_table, tasks_of
from idcifs_ref.classroom.harness import PACKAGE
from idcifs_ref.oracle.copies import source

LINE_TAG = re.compile(r"( *).*(# Alg\. \d, lines? [\d-]+)")
STAMP = f"# From a handout of version {VERSION}."
OMITTED = read_table("handout.toml")["omitted"]
LONG_ENOUGH = 60  # nodes of a syntax tree. People write shorter functions alike without copying.


def package(assignments: Sequence[Assignment], *, solved: bool = False) -> dict[str, str]:
    """The text of each module of the package, by name."""
    tasks = [] if solved else tasks_of(assignments)
    modules = {"__init__": '"""Hu, Milios and Blustein (2010), for you to complete."""\n'}
    for module in modules_of(assignments):
        text, names = source(module), [task.name for task in tasks if task.module == module]
        for pattern in (each for name in names for each in OMITTED.get(f"{module}.{name}", ())):
            text = re.sub(pattern, "", text)
        modules[module] = f"{STAMP}\n{renamed(stubbed(text, names))}"
    return modules


def renamed(text: str) -> str:
    """Source that imports from the students' package instead of from the reference."""
    return re.sub(
        r"\bidcifs_ref(\.oracle|\.classroom)?\b", lambda m: "checks" if m[1] else PACKAGE, text
    )


def stubbed(text: str, names: Collection[str]) -> str:
    """A module in which these functions keep only their signature, docstring and line tags."""
    lines = text.splitlines()
    for node in reversed(ast.parse(text).body):
        if isinstance(node, ast.FunctionDef) and node.name in names:
            start, end = node.body[0].end_lineno, node.end_lineno or 0
            while end < len(lines) and lines[end].startswith("    #"):
                end += 1
            tags = [tag[1] + tag[2] for line in lines[start:end] if (tag := LINE_TAG.match(line))]
            lines[start:end] = [*tags, f'    raise NotImplementedError("{node.name}")']
    return _without_unused_imports("\n".join(lines) + "\n")


def upgraded(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The files of an older handout, with what today's modules need of it if they must stand in."""
    shared = {f"{module}.py": renamed(source(module)).encode() for module in ("trace", "ties")}
    return {name: data + b"\n" + shared.get(name, b"") for name, data in files.items()}


def is_copied(task: Task, module: bytes) -> bool:
    """Whether a function that is not short is the reference's, apart from names and comments."""
    reference = _shape(source(task.module), task.name)
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        return len(reference) >= LONG_ENOUGH and _shape(module, task.name) == reference
    return False


def _shape(module: str | bytes, name: str) -> list[object]:
    """The statements of a function's last definition, with its variables numbered."""
    shape: list[object] = []
    for function in _parsed(module).body:
        if isinstance(function, ast.FunctionDef) and function.name == name:
            body = function.body[bool(ast.get_docstring(function)) :]
            shape, numbers = [], {each.arg: n for n, each in enumerate(function.args.args)}
            for node in ast.walk(ast.Module(body, [])):
                number = isinstance(node, ast.Name) and numbers.setdefault(node.id, len(numbers))
                value = node.value if isinstance(node, ast.Constant) else getattr(node, "attr", "")
                shape.append((type(node), number, value))
    return shape


@lru_cache(maxsize=32)
def _parsed(module: str | bytes) -> ast.Module:
    with catch_warnings(action="ignore"):  # such as one about an escape in a student's string
        return ast.parse(module)


def _without_unused_imports(text: str) -> str:
    """Drop the standard library's names that only the bodies used. The paper's own are hints."""
    tree, lines = ast.parse(text), text.splitlines(keepends=True)
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    for node in reversed(tree.body):
        if isinstance(node, ast.ImportFrom) and node.module in sys.stdlib_module_names:
            node.names = [each for each in node.names if each.name in used]
            kept = [f"{ast.unparse(node)}\n"] if node.names else []
            lines[node.lineno - 1 : node.end_lineno] = kept
    return "".join(lines)
