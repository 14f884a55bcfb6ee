"""A learner's Python file, as the runner holds it."""

import __future__

import ast
import builtins
import importlib
import linecache
import random
import re
import sys
import threading
import traceback
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from types import ModuleType
from typing import NamedTuple

from grader.languages.python import guards
from grader.languages.python.executor import Executor
from grader.languages.python.rules import LEARNER_MODULE, Rules
from grader.languages.python.tracing import tracing_new_threads
from grader.model.message import tr
from grader.runner.errors import CallFailed, collapse, describe_error, printable
from grader.runner.protocol import AskJudge, Call, Error, Reply
from grader.runner.randomness import seed_numpy, seed_randomness

_SKIPS_NAMED = 10


class _Breach(BaseException):
    pass


class PythonFile(NamedTuple):
    """A learner's source, with the rules that it has to keep."""

    filename: str
    source: str
    banned: tuple[str, ...] = ()
    allowed: tuple[str, ...] | None = None
    private_folders: tuple[str, ...] = ()
    is_notebook: bool = False  # then a statement that raises is skipped


class PythonProgram:
    """A learner's module, loaded under the exercise's rules."""

    def __init__(self, file: PythonFile, ask: AskJudge) -> None:
        self._filename = file.filename
        self._ask = ask
        self._breach: Error | None = None
        self._in_call = False
        self._numpy_is_seeded = False
        self._is_notebook = file.is_notebook
        self._skipped: list[Error] = []
        tree = self._compile(file.source)
        guards.guard_folders(
            file.private_folders,
            partial(
                self._stop, tr("it opened one of the grader's solutions, suites or data files")
            ),
        )
        # Imported apart from the learner's code, so that slow libraries cost them no time.
        for name in _imported_names(tree):
            with suppress(Exception, _Breach):
                importlib.import_module(name)
        self._rules = Rules(file.banned, file.allowed, self._on_banned_call)
        self._after_import(re.findall(r"\w+", file.source))
        guards.after_imports(self._after_import)
        guards.guard_processes()
        self._restore_builtins = partial(vars(builtins).update, dict(vars(builtins)))

    def load(self) -> Reply:
        self._executor = self._new_executor()
        return Reply(skipped=self._skipped[:_SKIPS_NAMED])

    def call(self, call: Call) -> Reply:
        executor = self._new_executor() if call.alone else self._executor
        if call.watch.is_traced and threading.active_count() > 1:
            # A thread that is running cannot be traced, so the file has to start it again.
            with tracing_new_threads():
                executor = self._new_executor()
        self._in_call = True
        reply = executor.call(call, self._restore_builtins)
        self._in_call = False
        return Reply(error=self._breach) if self._breach else reply

    def _compile(self, source: str) -> ast.Module:
        try:
            tree = ast.parse(source, self._filename)
            parts = [ast.Module([node], []) for node in tree.body] if self._is_notebook else [tree]
            self._codes, flags = [], 0
            for part in parts:
                self._codes.append(compile(part, self._filename, "exec", flags, dont_inherit=True))
                flags |= self._codes[-1].co_flags & __future__.annotations.compiler_flag
        except SyntaxError as error:
            frames = [(error.lineno or 1, "", 1)]
            types = [type(error).__name__]
            raise CallFailed(Error("syntax", printable(error.msg), types, frames)) from None
        lines = [f"{line}\n" for line in source.split("\n")]
        linecache.cache[self._filename] = (len(source), None, lines, self._filename)
        return tree

    def _new_executor(self) -> Executor:
        module = sys.modules[LEARNER_MODULE] = ModuleType(LEARNER_MODULE)
        module.__file__ = self._filename
        seed_randomness(0)
        try:
            for code in self._codes:
                try:
                    exec(code, vars(module))
                except Exception as error:
                    if not self._is_notebook:
                        raise
                    self._skipped.append(describe_error(error, [self._filename]))
        finally:
            self._restore_builtins()
            if self._breach:
                raise CallFailed(self._breach)
        return Executor(module, [self._filename], self._ask)

    def _after_import(self, packages: Iterable[str]) -> None:
        if not self._numpy_is_seeded and "numpy.random" in sys.modules:
            self._numpy_is_seeded = True
            # Where `default_rng()` gets its entropy when it is given no seed.
            vars(sys.modules["numpy.random.bit_generator"])["randbits"] = random.getrandbits
            seed_numpy()
        self._rules.arm(packages)

    def _on_banned_call(self, name: str) -> None:
        # At the top level, the learner is checking their own work against the library's.
        if self._in_call:
            self._stop(tr("it called {name}", name=name))

    def _stop(self, what_it_did: str) -> None:
        frames = [
            (line or 0, frame.f_code.co_name)
            for frame, line in traceback.walk_stack(None)
            if frame.f_code.co_filename == self._filename
        ]
        self._breach = self._breach or Error("rule", what_it_did, frames=collapse(frames[:1]))
        raise _Breach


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
