"""The reader's version of the paper's modules: a catalogued mistake, and then their own edits."""

import ast
import sys
from collections.abc import Mapping
from textwrap import indent
from traceback import walk_tb
from types import ModuleType

from idcifs_ref.errors import InputError
from idcifs_ref.oracle.copies import Copy, source

Fault = dict[str, str | int]  # a message and, if an edit is to blame, its reference and line


def find_definition(tree: ast.AST, name: str) -> ast.stmt | None:
    """A function, a class, `Class.method` or a module's constant."""
    first, _, rest = name.partition(".")
    for node in getattr(tree, "body", ()):
        match node:
            case (
                ast.FunctionDef(name=found)
                | ast.ClassDef(name=found)
                | ast.Assign(targets=[ast.Name(id=found)])
                | ast.AnnAssign(target=ast.Name(id=found))
            ) if found == first:
                return find_definition(node, rest) if rest else node
    return None


def lines_of(node: ast.stmt) -> slice:
    """Where a definition is among its module's lines, with its decorators."""
    first = min(each.lineno for each in [node, *getattr(node, "decorator_list", ())])
    return slice(first - 1, node.end_lineno)


class Version:
    """The modules by name. `edits` gives a new text for each `FILE:NAME` that it names."""

    def __init__(self, edits: Mapping[str, str], mistake: Mapping[str, str] | None = None) -> None:
        self.edits, self.mistake = edits, mistake
        self._copy: Copy | None = None
        self._origins: dict[str, list[tuple[str, int] | None]] = {}  # of each line of a module

    def __getitem__(self, module: str) -> ModuleType:
        if self._copy is None:
            self._copy = Copy(self._texts())
        return self._copy[module]

    def _texts(self) -> dict[str, str]:
        texts, self._origins = {}, {}
        if mistake := self.mistake:
            module = mistake["module"]
            texts[module] = source(module).replace(mistake["old"], mistake["new"])
        for reference, new in self.edits.items():
            compile(new, reference, "exec")  # so that a SyntaxError counts the edit's own lines
            module, _, name = reference.partition(".py:")
            if not find_definition(ast.parse(new), own_name := name.rpartition(".")[2]):
                raise InputError(f"your code must still define {own_name}, which the rest uses")
            text = texts.get(module) or source(module)
            node = find_definition(ast.parse(text), name)
            assert node, reference
            lines, written = text.split("\n"), indent(new, " " * node.col_offset).split("\n")
            origins = self._origins.setdefault(module, [None] * len(lines))
            lines[lines_of(node)] = written
            origins[lines_of(node)] = [(reference, n + 1) for n in range(len(written))]
            texts[module] = "\n".join(lines)
        return texts

    def fault(self, error: BaseException) -> Fault:
        """What to tell the reader. The last line of theirs that ran takes the blame."""
        if isinstance(error, SyntaxError) and error.filename in self.edits:
            places = [(str(error.filename), error.lineno or 1)]
            what = f"{type(error).__name__}: {error.msg}"
        else:
            places, what = self._edited_lines(error), f"{type(error).__name__}: {error}"
        if isinstance(error, InputError):
            return {"message": f"This cannot run: {error}."}
        if not places:
            return {"message": self._elsewhere(what)}
        reference, line = places[-1]
        message = f"Line {line} of {reference.partition(':')[2]}: {what}"
        return {"message": message, "reference": reference, "line": line}

    def _elsewhere(self, what: str) -> str:
        """An error in code that the reader did not write, which theirs gave a wrong value."""
        message = f"The changed code makes the run fail. {what}"
        if not self.edits:
            return message if self.mistake else what
        names = " or ".join(reference.partition(":")[2] for reference in self.edits)
        advice = "Is a return missing?" if "NoneType" in what else "Is it of the original's type?"
        return f"{message}. Look at what {names} gives back. {advice}"

    def _edited_lines(self, error: BaseException) -> list[tuple[str, int]]:
        found = []
        for frame, line in walk_tb(error.__traceback__):
            name = frame.f_globals.get("__name__", "")
            is_a_copy = name in sys.modules and frame.f_globals is not vars(sys.modules[name])
            origins = self._origins.get(name.removeprefix("idcifs_ref."), [])
            if is_a_copy and line <= len(origins) and (origin := origins[line - 1]):
                found.append(origin)
        return found
