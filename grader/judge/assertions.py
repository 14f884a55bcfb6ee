"""Makes a suite's plain `assert a == b` say what both values were. It never quotes the source."""

import ast
import re
from contextlib import suppress
from importlib.util import decode_source
from pathlib import Path
from types import CodeType
from typing import Any

from grader.languages.display import brief
from grader.model.message import tr
from grader.runner import codec

# Parsing costs time that cached bytecode saves, so only a suite with such a line is parsed.
_MAY_LACK_A_MESSAGE = re.compile(rb'\bassert\b(?!.*, (?:\(|f?"[^"\n]*")\r?$)', re.MULTILINE)
_OPERATORS: dict[type, str] = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Is: "is",
    ast.IsNot: "is not",
    ast.In: "in",
    ast.NotIn: "not in",
}
_EQUALITY_CHECKS = {"isclose", "allclose", "array_equal"}
_WIDTH = 120


class FailedComparison:
    """The message of a plain assert: the two values, and how they should have compared."""

    def __init__(self, left: Any, operator: str, right: Any) -> None:
        self._sides = left, right
        self._operator = operator

    def __str__(self) -> str:
        left, right = (brief(side, _WIDTH) for side in self._sides)
        return tr(
            "The test needs {left} {operator} {right}, which is false.",
            left=left,
            operator=self._operator,
            right=right,
        )

    def equated(self) -> tuple[bytes, ...]:
        """The values that had to equal something, encoded as a reply would hold them."""
        encoded = []
        for side in self._sides if self._operator in ("==", "≈", "is") else ():
            with suppress(Exception):  # it is not data, so no call returned it
                encoded.append(codec.encode(side))
        return tuple(encoded)


def rewritten(path: Path) -> CodeType | None:
    """The suite's code, if it may have an assert with no message."""
    if not _MAY_LACK_A_MESSAGE.search(data := path.read_bytes()):
        return None
    tree = ast.parse(decode_source(data), str(path))
    for node in ast.walk(tree):
        if isinstance(node, ast.Assert) and node.msg is None:
            _add_message(node)
    return compile(tree, str(path), "exec", dont_inherit=True)


def _add_message(node: ast.Assert) -> None:
    match node.test:
        case ast.Compare(
            ast.Call(ast.Name("abs"), [ast.BinOp(left, ast.Sub(), right) as gap]),
            [ast.Lt() | ast.LtE()],
        ):
            gap.left, gap.right, operator = *_kept(left, right), "≈"
        case ast.Compare(left, [relation], [right]) as test:
            test.left, test.comparators[0] = _kept(left, right)
            operator = _OPERATORS[type(relation)]
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name), [left, right, *_]) as call if (
            name in _EQUALITY_CHECKS and ast.Starred not in (type(left), type(right))
        ):
            call.args[:2], operator = _kept(left, right), "≈"
        case _:
            return
    sides = [ast.Name(name, ast.Load()) for name in ("@left", "@right")]
    describe = ast.Name(FailedComparison.__name__, ast.Load())
    node.msg = ast.Call(describe, [sides[0], ast.Constant(operator), sides[1]], [])
    ast.fix_missing_locations(node)


def _kept(left: ast.expr, right: ast.expr) -> tuple[ast.expr, ast.expr]:
    """Each is still evaluated once, and kept under a name that no suite can use."""
    return (
        ast.NamedExpr(ast.Name("@left", ast.Store()), left),
        ast.NamedExpr(ast.Name("@right", ast.Store()), right),
    )
