"""Walks a test's statements, so that the judge alone decides which assertions are reached."""

import ast
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from grader.languages.python.imported.console import ERROR, KEPT
from grader.languages.python.imported.testing import syntax
from grader.languages.python.imported.testing.expressions import ExpressionEvaluator
from grader.languages.python.imported.testing.remote import AnswerRaised, KeptValue, RemoteConsole
from grader.languages.python.imported.testing.scopes import Helper, Scope
from grader.languages.python.script import bound_by
from grader.model.message import tr

_LATEST_ERROR = f"{KEPT}[{ERROR!r}]"


class _Jump(BaseException):
    """`return`, `break` or `continue`."""

    def __init__(self, node: ast.stmt, value: Any = None) -> None:
        self.node = node
        self.value = value


class Step(NamedTuple):
    """A statement of a test, and the names around it."""

    node: ast.stmt
    scope: Scope


class StatementWalker:
    """Runs one test's code. A failed assertion is raised here, in the judge."""

    def __init__(self, console: RemoteConsole, objects: bool) -> None:
        self._console = console
        self._handling: list[Exception] = []
        self._depth = 0
        self.expressions = ExpressionEvaluator(console, self._call, objects)
        self.echo: Callable[[Any], None] = lambda _: None  # hears what a prompt would show
        self.current: Step | None = None  # the one that failed, once one has

    def run(self, body: Sequence[ast.stmt], scope: Scope) -> None:
        for node in body:
            self.current, self.expressions.compared = Step(node, scope), []
            self._run(node, scope)

    def run_in_runner(self, body: Sequence[ast.stmt], scope: Scope) -> None:
        """Assertions and all."""
        for node in body:
            self.current = Step(node, scope)
            if isinstance(node, ast.Expr):
                self.echo(self.expressions.remote(node.value, scope))
            else:
                self._run_whole(node, scope)

    def run_body(self, function: ast.FunctionDef, scope: Scope) -> Any:
        """Gives what it returns."""
        self._depth += 1
        try:
            self.run(function.body, scope)
        except _Jump as jump:
            return jump.value
        finally:
            self._depth -= 1
        return None

    def _run_whole(self, node: ast.stmt, scope: Scope) -> None:
        scope.share(syntax.free_names(node))
        scope.give_up(bound_by(node) | (syntax.free_names(node) if _deletes(node) else set()))
        self._console.ask("execute", scope.number, ast.unparse(node))

    def _run(self, node: ast.stmt, scope: Scope) -> None:
        expressions = self.expressions
        match node:
            case ast.Pass():
                pass
            case ast.Expr(value):
                found = expressions.value(value, scope)
                if not self._depth:
                    self.echo(found)
            case ast.Assert(claim, said):
                if not self._is_true(claim, scope):
                    compared = expressions.compared
                    words = [expressions.data(expressions.value(said, scope))] if said else []
                    self.current, expressions.compared = Step(node, scope), compared
                    raise AssertionError(*words)
            case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
                expressions.assign(target, expressions.input_or_value(value, scope), scope)
            case ast.AugAssign() if scope.is_known(node):
                scope.execute(node)
            case ast.FunctionDef(name) if syntax.can_be_walked(node) and _has_fixed_defaults(node):
                scope.hold(name, Helper(node, scope))
            case ast.If(condition, body, otherwise):
                self.run(body if self._is_true(condition, scope) else otherwise, scope)
            case ast.For() | ast.While() if _needs_no_answer(node, scope):
                scope.execute(node)
            case ast.For() | ast.While():
                self._loop(node, scope)
            case ast.Try():
                self._try(node, scope)
            case ast.With(items, body):
                self._with(items, body, scope)
            case ast.Return(returned):
                raise _Jump(node, returned and expressions.value(returned, scope))
            case ast.Break() | ast.Continue():
                raise _Jump(node)
            case ast.Raise(None) if self._handling:
                raise self._handling[-1]
            case ast.Raise() if scope.is_known(node):
                scope.execute(node)
            case _:
                self._run_whole(node, scope)
                scope.imports |= syntax.imports_in([node])
                if isinstance(node, ast.Raise):  # whatever the runner says
                    raise AssertionError

    def _is_true(self, node: ast.expr, scope: Scope) -> bool:
        return self.expressions.truth(self.expressions.value(node, scope))

    def _loop(self, node: ast.For | ast.While, scope: Scope) -> None:
        if isinstance(node, ast.For):
            rounds = self.expressions.items(node.iter, scope)
        else:
            rounds = iter(lambda: self._is_true(node.test, scope), False)
        for item in rounds:
            if isinstance(node, ast.For):
                self.expressions.assign(node.target, item, scope)
            try:
                self.run(node.body, scope)
            except _Jump as jump:
                if isinstance(jump.node, ast.Break):
                    return
                if isinstance(jump.node, ast.Return):
                    raise
        self.run(node.orelse, scope)

    def _try(self, node: ast.Try, scope: Scope) -> None:
        try:
            try:
                self.run(node.body, scope)
            except Exception as error:
                self._handle(error, node.handlers, scope)
            else:
                self.run(node.orelse, scope)
        except (Exception, _Jump):
            failed = self.current, self.expressions.compared
            self.run(node.finalbody, scope)
            self.current, self.expressions.compared = failed
            raise
        self.run(node.finalbody, scope)

    def _handle(self, error: Exception, handlers: list[ast.ExceptHandler], scope: Scope) -> None:
        handler = next((h for h in handlers if self._catches(h.type, error, scope)), None)
        if handler is None:
            raise error
        if handler.name:
            self.expressions.assign(
                ast.Name(handler.name, ast.Store()), self._as_value(error), scope
            )
        self._handling.append(error)
        try:
            self.run(handler.body, scope)
        finally:
            self._handling.pop()

    def _catches(self, wanted: ast.expr | None, error: Exception, scope: Scope) -> bool:
        if wanted is None:
            return True
        kinds = self.expressions.value(wanted, scope)
        if isinstance(kinds, KeptValue):
            raised = self.expressions.kept(self._as_value(error))
            return self.expressions.truth(
                self._console.evaluate(0, f"isinstance({raised}, {kinds})")
            )
        if not isinstance(error, AnswerRaised):
            return isinstance(error, kinds)
        return any(
            k.__name__ in error.kinds for k in (kinds if isinstance(kinds, tuple) else [kinds])
        )

    def _as_value(self, error: Exception) -> Any:
        return (
            self._console.evaluate(0, _LATEST_ERROR) if isinstance(error, AnswerRaised) else error
        )

    def _with(self, items: list[ast.withitem], body: list[ast.stmt], scope: Scope) -> None:
        if not items:
            return self.run(body, scope)
        item, statement = items[0], self.current
        manager = self.expressions.remote(item.context_expr, scope)
        entered = self._console.evaluate(0, f"{manager}.__enter__()")
        if item.optional_vars:
            self.expressions.assign(item.optional_vars, entered, scope)
        try:
            self._with(items[1:], body, scope)
        except Exception as error:
            raised = self.expressions.kept(self._as_value(error))
            leaving = f"{manager}.__exit__({raised}.__class__, {raised}, {raised}.__traceback__)"
            is_ours = isinstance(error, AssertionError)  # which no object of theirs may swallow
            if not self.expressions.truth(self._console.evaluate(0, leaving)) or is_ours:
                raise
            return None
        except _Jump:
            self._console.evaluate(0, f"{manager}.__exit__(None, None, None)")
            raise
        if syntax.expects_exception(item.context_expr):
            self.current = statement
            raise AssertionError(tr("It should have raised an exception."))
        self._console.evaluate(0, f"{manager}.__exit__(None, None, None)")
        return None

    def _call(self, helper: Helper, call: ast.Call, scope: Scope) -> Any:
        declared, expressions = helper.node.args, self.expressions
        names = [parameter.arg for parameter in declared.args]
        given = dict(zip(names, call.args, strict=False))
        given |= {str(keyword.arg): keyword.value for keyword in call.keywords}
        given = dict(zip(names[::-1], declared.defaults[::-1], strict=False)) | given
        if given.keys() != set(names) or len(call.args) > len(names):
            return expressions.remote(call, scope)  # for Python's own error
        values = {name: expressions.value(node, scope) for name, node in given.items()}
        inner, caller = helper.scope.inner(scope.number + 1), self.current
        for name, value in values.items():
            expressions.assign(ast.Name(name, ast.Store()), value, inner)
        returned = self.run_body(helper.node, inner)
        self.current = caller
        return returned


def _needs_no_answer(loop: ast.For | ast.While, scope: Scope) -> bool:
    own = bound_by(loop.target) if isinstance(loop, ast.For) else set()
    leaves = any(isinstance(part, ast.Return | ast.Expr) for part in ast.walk(loop))
    return not leaves and scope.is_known(loop, frozenset(own))


def _deletes(node: ast.stmt) -> bool:
    return isinstance(node, ast.Delete) and all(isinstance(t, ast.Name) for t in node.targets)


def _has_fixed_defaults(function: ast.FunctionDef) -> bool:
    return not any(map(syntax.free_names, function.args.defaults))
