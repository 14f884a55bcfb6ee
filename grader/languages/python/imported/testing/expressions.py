"""Evaluates a test's expressions: the comparisons in the judge, and their operands wherever."""

import ast
import copy
import unittest
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from itertools import zip_longest
from math import prod
from typing import Any

from grader.languages.python.imported.stand_ins import nose_tools
from grader.languages.python.imported.testing import syntax
from grader.languages.python.imported.testing.remote import KeptValue, Opaque, RemoteConsole
from grader.languages.python.imported.testing.scopes import Helper, Scope, can_be_sent, is_immutable
from grader.languages.python.script import bound_by
from grader.model.message import tr

CallHelper = Callable[[Helper, ast.Call, Scope], Any]
_MOST_BROADCAST = 4_000_000


class ExpressionEvaluator:
    """Each result is either a value in the judge, or a `KeptValue`."""

    def __init__(self, console: RemoteConsole, call_helper: CallHelper, objects: bool) -> None:
        """With `objects`, the runner may compare an expected value with what is not data."""
        self._console = console
        self._call_helper = call_helper
        self._objects = objects
        self.compared: list[tuple[str, Any]] = []  # the latest operands that the answer gave

    def value(self, node: ast.expr, scope: Scope) -> Any:
        if scope.is_known(node) and not bound_by(node):
            known = scope.evaluate(node)
            return known if can_be_sent(known) else self.remote(node, scope)
        match node:
            case ast.BoolOp(operator, [*first, last]):
                for part in first:
                    found = self.value(part, scope)
                    if self.truth(found) is isinstance(operator, ast.Or):
                        return found
                return self.value(last, scope)
            case ast.UnaryOp(ast.Not(), operand):
                return not self.truth(self.value(operand, scope))
            case ast.Call(called) if helper := scope.helper(called):
                if syntax.can_be_walked(helper.node) and not syntax.is_unpacking(node):
                    return self._call_helper(helper, node, scope)
            case ast.Call(
                ast.Name("all" | "any" as name), [ast.GeneratorExp() | ast.ListComp() as loop], []
            ) if len(loop.generators) == 1 and self._holds_expected(loop.elt, scope):
                truths = self._truths(loop.elt, loop.generators[0], scope)
                return (all if name == "all" else any)(
                    list(truths) if isinstance(loop, ast.ListComp) else truths
                )
            case _ if syntax.is_comparison(node, scope.imports):
                return self._in_parts(node, scope)
        if self._holds_comparison(node, scope):
            return self._in_parts(node, scope)
        return self.remote(node, scope)

    def input_or_value(self, node: ast.expr, scope: Scope) -> Any:
        """A number that the test draws at random comes back, to work the expected value out."""
        value = self.value(node, scope)
        if isinstance(node, ast.Call) and isinstance(value, KeptValue):
            is_draw = "random" in syntax.full_name(node.func, scope.imports).split(".")
            if is_draw and type(drawn := self.data(value)) in (int, float):
                return drawn
        return value

    def remote(self, node: ast.expr, scope: Scope) -> KeptValue:
        kept: list[KeptValue] = []
        node = self._with_known_items(node, scope, kept)
        scope.share(syntax.free_names(node))
        scope.give_up(bound_by(node))
        return self._console.evaluate(scope.number, ast.unparse(node))

    def kept(self, value: Any) -> KeptValue:
        return value if isinstance(value, KeptValue) else self._console.send(value)

    def data(self, value: Any) -> Any:
        return self._console.fetch(value) if isinstance(value, KeptValue) else value

    def truth(self, value: Any) -> bool:
        if not isinstance(value, KeptValue):
            return bool(value)
        return self.data(self._console.evaluate(0, f"True if {value} else False")) is True

    def items(self, node: ast.expr, scope: Scope) -> Iterator[Any]:
        match node:
            case _ if scope.is_known(node) and can_be_sent(known := list(scope.evaluate(node))):
                yield from known
            case ast.List(parts) | ast.Tuple(parts) if not _has_star(parts):
                yield from [self._structure(part, scope) for part in parts]
            case ast.Call(ast.Name("zip"), parts, []) if not _has_star(parts):
                yield from map(Parts, zip(*(self.items(p, scope) for p in parts), strict=False))
            case _:
                whole = self.remote(node, scope)
                rest = self._console.evaluate(0, f"([item] for item in {whole})")
                while self.truth(box := self._console.evaluate(0, f"[*zip([0], {rest})]")):
                    yield self._console.evaluate(0, f"{box}[0][1][0]")

    def assign(self, target: ast.expr, value: Any, scope: Scope) -> None:
        if isinstance(value, Parts):
            targets = target.elts if isinstance(target, ast.Tuple | ast.List) else []
            if len(targets) == len(value) and not _has_star(targets):
                for one, part in zip(targets, value, strict=True):
                    self.assign(one, part, scope)
                return
            value = self._joined(value)
        if not isinstance(value, KeptValue) and scope.is_known(target):
            scope.execute(ast.Assign([target], ast.Name("_value", ast.Load())), _value=value)
            return
        scope.share(syntax.free_names(target))
        kept = self.kept(value)
        self._console.ask("execute", scope.number, f"{ast.unparse(target)} = {kept}")
        scope.give_up(bound_by(target))

    def _structure(self, node: ast.expr, scope: Scope) -> Any:
        """In `(f(2), 4)`, the 4 need not go to the runner."""
        if isinstance(node, ast.Tuple) and not _has_star(node.elts) and not scope.is_known(node):
            return Parts(self._structure(part, scope) for part in node.elts)
        return self.value(node, scope)

    def _joined(self, value: Any) -> KeptValue:
        if not isinstance(value, Parts):
            return self.kept(value)
        parts = [self._joined(part) for part in value]
        return self._console.evaluate(0, f"({''.join(f'{part}, ' for part in parts)})")

    def _truths(self, claim: ast.expr, loop: ast.comprehension, scope: Scope) -> Iterator[bool]:
        for item in self.items(loop.iter, scope):
            inner = scope.inner(scope.number + 1)
            self.assign(loop.target, item, inner)
            if all(self.truth(self.value(condition, inner)) for condition in loop.ifs):
                yield self.truth(self.value(claim, inner))

    def _holds_comparison(self, node: ast.expr, scope: Scope) -> bool:
        """As `(a == b).all()` does."""
        return syntax.is_reduction(node) and any(
            syntax.is_comparison(part, scope.imports) or self._holds_comparison(part, scope)
            for part in self._operands(node, scope)
        )

    def _holds_expected(self, node: ast.expr, scope: Scope) -> bool:
        """Also as `abs(a - 3.14)` does, on one side of a comparison."""
        if syntax.is_comparison(node, scope.imports):
            return True
        if not (isinstance(node, ast.BinOp | ast.UnaryOp) or syntax.is_reduction(node)):
            return False
        operands = self._operands(node, scope)
        is_difference = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub)
        if is_difference and any(map(scope.is_known, operands)):
            return True
        return any(self._holds_expected(part, scope) for part in operands)

    def _operands(self, node: ast.expr, scope: Scope) -> list[ast.expr]:
        if not isinstance(node, ast.Call):
            return [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
        operands = [*node.args, *(keyword.value for keyword in node.keywords)]
        is_function = syntax.full_name(node.func, scope.imports) or syntax.unittest_assertion(node)
        if isinstance(node.func, ast.Attribute) and not is_function:
            return [node.func.value, *operands]
        return operands

    def _in_parts(self, node: ast.expr, scope: Scope) -> Any:
        """Gets each operand as data, and applies the operation itself in the judge."""
        function = self._function(node, scope)
        if function is None:
            return self.remote(node, scope)
        values: dict[ast.expr, Any] = {}
        data: dict[ast.expr, Any] = {}
        for part in self._operands(node, scope):
            is_split = self._holds_expected(part, scope) and not scope.is_known(part)
            values[part] = (self._in_parts if is_split else self.value)(part, scope)
        for part, value in values.items():
            data[part] = self.data(value)
        if theirs := [part for part in values if isinstance(values[part], KeptValue)]:
            self.compared = [(ast.unparse(part), data[part]) for part in theirs]
        if self._needs_runner(node, data):
            kept = {part: self.kept(value) for part, value in values.items()}
            return self.remote(_replaced(node, {p: str(k) for p, k in kept.items()}), scope)
        _refuse_vast_broadcast(data.values())
        names = {part: f"_{at}" for at, part in enumerate(values)}
        given = {names[part]: value for part, value in data.items()}
        if function and isinstance(node, ast.Call):
            names[node.func], given["_function"] = "_function", function
        return scope.evaluate(_replaced(node, names), **given)

    def _function(self, node: ast.expr, scope: Scope) -> Any:
        """The judge's own, if it goes by another name here. None if only the runner has it."""
        if not isinstance(node, ast.Call):
            return False
        name = syntax.full_name(node.func, scope.imports)
        if name.startswith("nose.tools."):
            return nose_tools().get(name.removeprefix("nose.tools."))
        if method := syntax.unittest_assertion(node):
            return getattr(unittest.TestCase(), method, None)
        is_method = isinstance(node.func, ast.Attribute) and not name
        return False if is_method or scope.is_known(node.func) else None

    def _needs_runner(self, node: ast.expr, data: dict[ast.expr, Any]) -> bool:
        opaque = [part for part, value in data.items() if isinstance(value, Opaque)]
        match node:
            case ast.Compare(_, [ast.In() | ast.NotIn()], [container]) if container in opaque:
                return True
        return bool(opaque) and (self._objects or len(opaque) == len(data))

    def _with_known_items(self, node: ast.expr, scope: Scope, kept: list[KeptValue]) -> ast.expr:
        """`f(case[0])` sends one item, and not all of `case`."""
        texts: dict[ast.expr, str] = {}
        for part in node.args if isinstance(node, ast.Call) else ():
            if isinstance(part, ast.Subscript) and scope.is_known(part):
                with suppress(LookupError):
                    if is_immutable(item := scope.evaluate(part)):
                        kept.append(self._console.send(item))
                        texts[part] = str(kept[-1])
        return _replaced(node, texts) if texts else node


class Parts(tuple[Any, ...]):
    """A tuple whose items may lie on either side."""


def _refuse_vast_broadcast(operands: Collection[Any]) -> None:
    """A column of n rows against a row of n items would fill the judge's memory."""
    found = [getattr(one, "shape", None) for one in operands]
    shapes = [shape[::-1] for shape in found if isinstance(shape, tuple)]
    shapes += [(len(one),) for one in operands if shapes and isinstance(one, list | tuple | range)]
    size = prod(map(max, zip_longest(*shapes, fillvalue=1)))
    if size > _MOST_BROADCAST and size > max(map(prod, shapes)):
        shown = ", ".join(str(shape[::-1]) for shape in shapes)
        raise AssertionError(tr("The shapes differ: {shapes}.", shapes=shown))


def _has_star(nodes: list[ast.expr]) -> bool:
    return any(isinstance(node, ast.Starred) for node in nodes)


def _replaced(node: ast.expr, texts: dict[ast.expr, str]) -> ast.expr:
    """A copy, with other code in the place of some of its parts."""
    memo = {id(part): ast.parse(text, mode="eval").body for part, text in texts.items()}
    return copy.deepcopy(node, memo)
