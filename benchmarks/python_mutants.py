"""Makes every small mechanical change to a Python reference: one change per mutant."""

import ast
import copy
from collections.abc import Iterator
from typing import Any

_OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}
_PAIRS = [("min", "max"), ("argmin", "argmax"), ("minimum", "maximum"), ("any", "all")]
_NAMES = dict(_PAIRS) | {second: first for first, second in _PAIRS} | {"mean": "sum"}
_DROPPABLE = ast.Assign | ast.AugAssign | ast.Expr | ast.If | ast.Raise | ast.Break | ast.Continue


def mutants(source: str) -> Iterator[tuple[str, str]]:
    """Each mutant's description and source. A description survives edits elsewhere."""
    tree = ast.parse(source)
    for parent, field, index, node, statement in list(_places(tree, tree)):
        before = _first_line(statement)
        for replacement in _replacements(node):
            _put(parent, field, index, replacement)
            after = _first_line(replacement if node is statement else statement)
            yield f"{before}  =>  {after}", ast.unparse(tree)
            _put(parent, field, index, node)


def _first_line(statement: ast.AST) -> str:
    return ast.unparse(statement).partition("\n")[0]


def _places(
    parent: ast.AST, statement: ast.AST
) -> Iterator[tuple[ast.AST, str, int | None, ast.AST, ast.AST]]:
    for field, value in ast.iter_fields(parent):
        if field in ("annotation", "returns", "decorator_list", "exc"):  # these decide no answer
            continue
        for index, node in enumerate(value) if isinstance(value, list) else [(None, value)]:
            if isinstance(node, ast.AST) and not _is_only_for_readers(node, parent):
                within = node if isinstance(node, ast.stmt) else statement
                yield parent, field, index, node, within
                yield from _places(node, within)


def _is_only_for_readers(node: ast.AST, parent: ast.AST) -> bool:
    """A docstring, or a type alias such as `Tree = dict[str, Any] | int`."""
    match node:
        case ast.Expr(value=ast.Constant()):
            return True
        case ast.Assign(targets=[ast.Name(name)]) if isinstance(parent, ast.Module):
            return name[0].isupper() and not name.isupper()
    return False


def _put(parent: ast.AST, field: str, index: int | None, node: ast.AST) -> None:
    if index is None:
        setattr(parent, field, node)
    else:
        getattr(parent, field)[index] = node


def _replacements(node: ast.AST) -> Iterator[ast.AST]:
    yield from (operator() for operator in _OPERATORS.get(type(node), ()))
    if isinstance(node, _DROPPABLE):
        yield ast.Pass()
    match node:
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from (ast.Constant(value + 1), _number(value - 1))
        case ast.Constant(float(value)):
            yield ast.Constant(2 * value or 1.0)
        case ast.UnaryOp(ast.Not() | ast.USub() | ast.Invert(), operand):
            yield operand
        case ast.Name(name) if name in _NAMES and isinstance(node.ctx, ast.Load):
            yield _changed(node, id=_NAMES[name])
        case ast.Attribute(attr=name) if name in _NAMES and isinstance(node.ctx, ast.Load):
            yield _changed(node, attr=_NAMES[name])
        case ast.Slice(lower, upper):
            yield from (_changed(node, lower=None) for _ in [lower] if lower)
            yield from (_changed(node, upper=None) for _ in [upper] if upper)


def _number(value: int) -> ast.expr:
    return ast.Constant(value) if value >= 0 else ast.UnaryOp(ast.USub(), ast.Constant(-value))


def _changed(node: ast.AST, **fields: Any) -> ast.AST:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed
