"""Mutants: copies of a module's source, each with one small change inside one function.

The changes are the usual ones of mutation testing, and know nothing of the paper. Some mutants
behave just as the original does, and some never end: telling which is left to the caller.
"""

import ast
from copy import copy
from typing import NamedTuple

OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.Gt],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.Lt],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
PAIRS = "min/max argmin/argmax any/all log/log2 accepted/rejected ACCEPT/REJECT startswith/endswith"
OPPOSITES = {a: b for pair in PAIRS.split() for a, b in (pair.split("/"), pair.split("/")[::-1])}


class Mutant(NamedTuple):
    function: str  # the top-level function or class that was changed
    line: int
    change: str  # "old -> new"
    text: str  # the whole module, without its comments


def mutants(text, only=None):
    """Every mutant of a module's top-level functions and classes, or of `only` those named."""
    tree = ast.parse(text)
    seen = {ast.unparse(tree)}
    for definition in tree.body:
        if not isinstance(definition, ast.FunctionDef | ast.ClassDef):
            continue
        if only is not None and definition.name not in only:
            continue
        for node, put in _places(definition):
            for new in _replacements(node):
                put(new)
                mutated = ast.unparse(ast.fix_missing_locations(tree))
                put(node)
                if mutated not in seen:
                    seen.add(mutated)
                    change = f"{_first_line(node)} -> {_first_line(new)}"
                    yield Mutant(definition.name, node.lineno, change, mutated)


def _first_line(node):
    return ast.unparse(node).splitlines()[0]


def _places(parent):
    """Each node that runs, with a function that puts another in its place."""
    for field, value in ast.iter_fields(parent):
        if field in ("annotation", "returns", "decorator_list", "bases"):
            continue
        for i, node in enumerate(value if isinstance(value, list) else [value]):
            if not isinstance(node, ast.AST) or isinstance(node, ast.Raise) or _is_docstring(node):
                continue
            if isinstance(value, list):
                yield node, lambda new, i=i, items=value: items.__setitem__(i, new)
            else:
                yield node, lambda new, field=field: setattr(parent, field, new)
            yield from _places(node)


def _is_docstring(node):
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _with(node, **fields):
    new = copy(node)
    vars(new).update(fields)
    return new


def _replacements(node):
    if isinstance(node, ast.BinOp | ast.BoolOp | ast.AugAssign):
        yield from (_with(node, op=op()) for op in OPERATORS.get(type(node.op), ()))
    if isinstance(node, ast.If | ast.IfExp | ast.While):
        yield from (_with(node, test=ast.Constant(always)) for always in (True, False))
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr | ast.Return | ast.Break):
        yield ast.Pass()
    if isinstance(node, ast.For):
        yield _with(node, iter=ast.parse(f"list({ast.unparse(node.iter)})[1:]").body[0].value)
    if isinstance(node, ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp):
        yield _with(node, generators=[_with(each, ifs=[]) for each in node.generators])
    match node:
        case ast.Compare(ops=[op]):
            yield from (_with(node, ops=[other()]) for other in OPERATORS.get(type(op), ()))
        case ast.BinOp(left, _, right):
            yield from (left, right)
        case ast.BoolOp(values=operands):
            yield from operands
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value) | float(value)):
            yield from (ast.Constant(value + step) for step in (1, -1))
        case ast.Constant(str(value)):
            yield from map(ast.Constant, [value[1:], value[:-1]] if value else ["x"])
        case ast.Subscript(slice=ast.Slice(), ctx=ast.Load()):
            yield node.value
        case ast.Name(name, ast.Load()) if name in OPPOSITES:
            yield _with(node, id=OPPOSITES[name])
        case ast.Attribute(attr=name, ctx=ast.Load()) if name in OPPOSITES:
            yield _with(node, attr=OPPOSITES[name])
        case ast.Call(args=[argument], keywords=[]) if not isinstance(argument, ast.Starred):
            yield argument
        case ast.Call(args=[first, second, *rest]):
            yield _with(node, args=[second, first, *rest])
