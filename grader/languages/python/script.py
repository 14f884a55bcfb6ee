"""A Python answer once it has been read: what the runner is to run, and what it cannot."""

import ast
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from grader.languages.source import Source
from grader.runner.protocol import Error

if TYPE_CHECKING:
    from grader.languages.python.modules import AnswerModules

FUNCTIONS = ast.FunctionDef | ast.AsyncFunctionDef
DEFINITIONS = FUNCTIONS | ast.ClassDef
IMPORTS = ast.Import | ast.ImportFrom
_COMPUTING = ast.Call | ast.comprehension | ast.Pow | ast.Mult | ast.LShift | ast.NamedExpr


class SkippedStatement(NamedTuple):
    """A top-level statement that did not finish, and the names that it would have defined."""

    names: set[str]
    error: Error


class PythonSource(Source, frozen=True):
    """A source whose `code` has the lines of its `text`, with those that are not run left blank."""

    code: str = ""
    broken: Sequence[SkippedStatement] = ()  # those with a syntax error
    own_lines: frozenset[int] = frozenset()  # of the statements that answer, in a whole top level

    def modules(self, filename: str, locator: ast.NodeTransformer | None) -> "AnswerModules":
        """What runs it."""
        from grader.languages.python.modules import AnswerModules

        return AnswerModules(filename, self, locator)

    @property
    def runnable(self) -> str:
        return self.code

    @property
    def own_text(self) -> str:
        if not self.own_lines:
            return self.text
        lines = enumerate(self.text.split("\n"), 1)
        return "\n".join(line if number in self.own_lines else "" for number, line in lines)


def only_defines(node: ast.stmt) -> bool:
    """Whether it does nothing but give names to functions and to values that are at hand."""
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            return not node.decorator_list and not _computes(node.args)
        case ast.ClassDef():
            return not (node.decorator_list or node.keywords) and all(map(only_defines, node.body))
        case ast.Assign(targets=[ast.Name()]) | ast.AnnAssign(target=ast.Name()):
            return not _computes(node)
        case ast.Pass() | ast.Expr(ast.Constant()):
            return True
    return False


def only_prints(node: ast.stmt) -> bool:
    match node:
        case ast.Expr(ast.Call(ast.Name("print"), args, [])):
            return all(isinstance(arg, ast.Constant) for arg in args)
    return False


def is_main_block(node: ast.AST) -> bool:
    """Whether it is `if __name__ == "__main__":`, which grading never enters."""
    match node:
        case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")])):
            return not node.orelse
    return False


def bound_by(statement: ast.AST) -> set[str]:
    """The global names that a top-level statement may bind."""
    names, pending = set(), [statement]
    for node in pending:
        if isinstance(node, DEFINITIONS):
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif not isinstance(node, ast.comprehension):
            pending += ast.iter_child_nodes(node)
    return names


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _computes(node: ast.AST) -> bool:
    return any(isinstance(part, _COMPUTING) for part in ast.walk(node))
