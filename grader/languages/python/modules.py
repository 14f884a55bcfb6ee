"""Runs the top level of an answer's files in a runner, one statement at a time."""

import __future__

import ast
import linecache
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import NamedTuple

from grader.languages.python.rules import LEARNER_MARK, LEARNER_MODULE
from grader.languages.python.script import (
    IMPORTS,
    PythonSource,
    SkippedStatement,
    bound_by,
    is_main_block,
    module_name,
    only_defines,
)
from grader.model.message import tr
from grader.runner import limits
from grader.runner.errors import describe_error, printable
from grader.runner.protocol import Error


class _CompiledStatement(NamedTuple):
    number: int  # from 1, through all the files
    node: ast.stmt
    code: CodeType


class AnswerModules:
    """The answer's module and its helpers. It is also the finder and loader that imports those."""

    def __init__(
        self, filename: str, source: PythonSource, locator: ast.NodeTransformer | None = None
    ) -> None:
        self._locator = locator
        self.is_answering = False  # a statement that works out a variable is running
        self._filename = filename
        self._source = source
        self._broken = list(source.broken)
        self._statements: dict[str, list[_CompiledStatement]] = {}
        self._on_statement: Callable[[int], object] = lambda _: None
        self._running = 0
        self.skipped: list[SkippedStatement] = []
        self._paths = {module_name(file.name): file.name for file in source.helpers}
        self._packages = {
            name[:at] for name in self._paths for at, letter in enumerate(name) if letter == "."
        }
        self._packages |= {n for n, path in self._paths.items() if path.endswith("/__init__.py")}
        self.helper_names = self._packages | self._paths.keys()
        lines = source.code.split("\n")
        self._compile(LEARNER_MODULE, source.without_helpers(source.code))
        for name, start, stop in source.helpers:
            text = "\n".join(lines[start - 1 : stop - 1])
            self._compile(module_name(name), "\n" * (start - 1) + text)
        shown = [f"{line}\n" for line in source.text.split("\n")]
        linecache.cache[filename] = (len(source.text), None, shown, filename)

    def imported_names(self) -> Iterator[str]:
        """What the files import, apart from each other."""
        for statements in self._statements.values():
            names = _imported_names(ast.Module([statement.node for statement in statements], []))
            yield from (n for n in names if n.partition(".")[0] not in self.helper_names)

    def load(self, path: str, on_statement: Callable[[int], object]) -> ModuleType:
        """Afresh. `on_statement` hears the number of each one that may be slow, and 0 after it."""
        self.skipped = list(self._broken)
        for name in self.helper_names:
            sys.modules.pop(name, None)
        if self.helper_names and self not in sys.meta_path:
            sys.meta_path.insert(0, self)
        module = sys.modules[LEARNER_MODULE] = ModuleType(LEARNER_MODULE)
        module.__file__ = path
        self._on_statement = on_statement
        try:
            self.exec_module(module)
        finally:
            self._on_statement = lambda _: None
        return module

    def why_undefined(self, name: str) -> Error | None:
        """The first error in the chain of skipped statements that should have defined the name."""
        found = None
        for names, error in reversed(self.skipped):
            if name in names or ("*" in names and not found):
                found, name = error, error.undefined
        return found

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in self.helper_names:
            return None
        return ModuleSpec(name, self, is_package=name in self._packages)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        module = ModuleType(spec.name)
        module.__file__ = self._paths.get(spec.name)
        return module

    def exec_module(self, module: ModuleType) -> None:
        names = vars(module)
        names[LEARNER_MARK] = True
        if "display" in self._source.code:  # a builtin in Jupyter
            names["display"] = print
        for statement in self._statements.get(module.__name__, ()):
            if error := self._run(statement, names):
                self.skipped.append(SkippedStatement(bound_by(statement.node), error))

    def _run(self, statement: _CompiledStatement, names: dict[str, object]) -> Error | None:
        node, outer = statement.node, self._running
        may_be_slow = not (isinstance(node, IMPORTS) or only_defines(node) or is_main_block(node))
        if may_be_slow:
            if why := self._why_stopped(statement.number):
                return Error("raised", why, frames=[(node.lineno, "", 1)])
            self._announce(statement.number)
        was_answering = self.is_answering
        self.is_answering |= node.lineno in self._source.own_lines
        try:
            exec(statement.code, names)
        except (Exception, SystemExit) as error:
            if isinstance(error, SystemExit) and self._is_own_exit(error):
                raise
            return describe_error(error, [self._filename])
        finally:
            self.is_answering = was_answering
            if may_be_slow:
                self._announce(outer)
        return None

    def _announce(self, number: int) -> None:
        self._running = number
        self._on_statement(number)

    def _why_stopped(self, number: int) -> str:
        stopped = self._source.stopped
        if error := stopped.get(number):
            if error.cause == "timeout":
                return tr("it ran out of time ({limit})", limit=error.message)
            return tr("it went past the limit on memory or output")
        if len(stopped) >= limits.STOPPED_STATEMENTS and number > max(stopped):
            return tr("too many statements before it went past a limit")
        return ""

    def _is_own_exit(self, error: SystemExit) -> bool:
        """Unlike the one that ends `unittest.main()`, or argparse when it has no arguments."""
        if self._source.own_lines and not self.is_answering:  # it is another question's
            return False
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        return LEARNER_MARK in frame.f_globals or frame.f_globals["__name__"] == "_sitebuiltins"

    def _top_level(self, name: str, body: list[ast.stmt]) -> Iterable[ast.stmt]:
        return body

    def _compile(self, name: str, text: str) -> None:
        first = sum(map(len, self._statements.values())) + 1
        statements = self._statements[name] = []
        flags = 0
        for node in self._top_level(name, ast.parse(text, self._filename).body):
            if self._locator:
                self._locator.visit(node)
            if "from ." in text and "." not in name and name not in self._packages:
                node = _AbsoluteImports().visit(node)
            try:
                part = ast.Module([node], [])
                code = compile(part, self._filename, "exec", flags, dont_inherit=True)
            except SyntaxError as error:
                frames = [(error.lineno or 1, "", 1)]
                why = Error("syntax", printable(error.msg), [type(error).__name__], frames)
                self._broken.append(SkippedStatement(bound_by(node), why))
            else:
                flags |= code.co_flags & __future__.annotations.compiler_flag
                statements.append(_CompiledStatement(first + len(statements), node, code))


class _AbsoluteImports(ast.NodeTransformer):
    """In the answer's own folder, `from .utils import f` means `from utils import f`."""

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.stmt:
        if node.level != 1:
            return node
        new = ast.ImportFrom(node.module, node.names, 0) if node.module else ast.Import(node.names)
        return ast.copy_location(new, node)


def _imported_names(node: ast.AST) -> Iterator[str]:
    """What the source imports, leaving out blocks that do not run when it is graded."""
    for child in ast.iter_child_nodes(node):
        match child:
            case ast.Import():
                yield from (alias.name for alias in child.names)
            case ast.ImportFrom(module=str(module), level=0):
                yield module
                if hasattr(sys.modules.get(module), "__path__"):
                    absent = (
                        a.name for a in child.names if a.name not in vars(sys.modules[module])
                    )
                    yield from (f"{module}.{name}" for name in absent)
            case ast.If(test=ast.Compare(left=ast.Name("__name__")) | ast.Name("TYPE_CHECKING")):
                pass
            case ast.stmt() | ast.excepthandler():
                yield from _imported_names(child)
