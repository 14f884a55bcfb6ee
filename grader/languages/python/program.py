"""A learner's Python answer, as the runner holds it."""

import builtins
import importlib
import os
import random
import re
import sys
import threading
import traceback
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from msgspec.structs import replace

from grader.languages.python import data_files, guards
from grader.languages.python.executor import Executor
from grader.languages.python.modules import AnswerModules
from grader.languages.python.rules import Rules
from grader.languages.python.script import PythonSource
from grader.languages.python.tracing import tracing_new_threads
from grader.model.message import tr
from grader.runner.errors import CallFailed, collapse
from grader.runner.protocol import AskJudge, Call, Callback, Error, Reply
from grader.runner.randomness import seed_numpy, seed_randomness

_SKIPS_NAMED = 30


class _Breach(BaseException):
    pass


class PythonFile(NamedTuple):
    """A learner's source, with the rules that it has to keep and the data that it may read."""

    filename: str
    source: PythonSource
    banned: tuple[str, ...] = ()
    allowed: tuple[str, ...] | None = None
    private_folders: tuple[str, ...] = ()
    to_write: tuple[str, ...] = ()
    data: Mapping[str, bytes] = {}  # by their paths in a workspace
    folder: str = ""  # the answer's own, in a workspace
    module: str = ""  # for an imported homework, the answer's path in its folder
    beside: Mapping[str, bytes] = {}  # and that folder's other files
    has_own_paths: bool = False  # it looks for those files where the learner's machine has them


class PythonProgram:
    """A learner's module, loaded under the exercise's rules."""

    _executor_of: Callable[[ModuleType, Collection[str], AskJudge], Executor] = Executor

    def __init__(self, file: PythonFile, ask: AskJudge) -> None:
        self._filename = self._path = file.filename
        self._to_write = file.to_write
        self._ask = ask
        self._breach: Error | None = None
        self._in_call = False
        self._numpy_is_seeded = False
        locator = None
        if file.data:
            os.chdir(folder := data_files.lay_out(Path.cwd(), file.data, file.folder))
            self._path = str(folder / file.filename)
            locator = data_files.DataLocator(file.data, folder)
            locator.redirect_open()
            if "google.colab" in file.source.code:
                locator.stand_in_for_colab()
        self._root = Path.cwd().resolve() if file.module else None
        if self._root:
            from grader.languages.python.homework import lay_out

            sys.path += lay_out(self._root, file.beside, file.module)
            self._path = str(self._root / file.module)
            if file.has_own_paths and not locator:
                locator = data_files.GivenFileLocator(file.beside, self._root)
                locator.redirect_open()
        self._modules: AnswerModules = file.source.modules(file.filename, locator)
        guards.guard_folders(
            file.private_folders,
            partial(
                self._stop, tr("it opened one of the grader's solutions, suites or data files")
            ),
        )
        # Imported apart from the learner's code, so that slow libraries cost them no time.
        for name in self._modules.imported_names():
            with suppress(Exception, _Breach):
                importlib.import_module(name)
        self._torch_code = ""
        if "torch" in (file.allowed or ()) and "torch" in sys.modules:
            from grader.languages.python.tensors import use_one_float_type

            use_one_float_type()
            self._torch_code = file.source.code
        self._rules = Rules(
            file.banned, file.allowed, self._on_banned_call, self._modules.helper_names
        )
        self._after_import(re.findall(r"\w+", file.source.code))
        guards.after_imports(self._after_import)
        guards.guard_processes()
        self._restore_builtins = partial(vars(builtins).update, dict(vars(builtins)))
        self._named = [error for _, error in file.source.broken]  # in the source's own notes

    def load(self) -> Reply:
        self._executor = self._new_executor(lambda number: self._ask(Callback(number, "", b"")))
        errors = [error for _, error in self._modules.skipped if error not in self._named]
        errors.sort(key=lambda error: "ImportError" not in error.types)  # never cut off
        return Reply(skipped=errors[:_SKIPS_NAMED])

    def call(self, call: Call) -> Reply:
        executor = self._new_executor() if call.alone else self._executor
        if call.watch.is_traced and threading.active_count() > 1:
            # A thread that is running cannot be traced, so the file has to start it again.
            with tracing_new_threads():
                executor = self._new_executor()
        was_in_call, self._in_call = self._in_call, True
        reply = executor.call(call, self._restore_builtins)
        self._in_call = was_in_call
        if self._breach:
            return Reply(error=self._breach)
        if reply.error and reply.error.undefined:
            reply.error = self._traced_to_a_skip(reply.error)
        return reply

    def _traced_to_a_skip(self, error: Error) -> Error:
        origin = self._modules.why_undefined(error.undefined)
        if origin and origin.cause == "syntax":
            return origin
        if error.cause == "not_started":  # a variable, which a later statement failed to assign
            return origin if origin and origin.cause == "raised" else error
        return replace(error, origin=origin)

    def _new_executor(self, on_statement: Callable[[int], object] = lambda _: None) -> Executor:
        seed_randomness(0)
        try:
            module = self._modules.load(self._path, on_statement)
        finally:
            self._restore_builtins()
            if self._breach:
                raise CallFailed(self._breach)
        if self._to_write and vars(module).keys().isdisjoint(self._to_write):
            causes = [*map(self._modules.why_undefined, self._to_write), *self._named]
            if (cause := next(filter(None, causes), None)) and cause.cause == "syntax":
                raise CallFailed(cause)
        if self._torch_code:
            from grader.languages.python.tensors import adapt_to_arrays

            adapt_to_arrays(module, self._to_write, self._torch_code)
        executor = self._executor_of(module, [self._filename], self._ask)
        if self._root:
            again = partial(self._modules.load, self._path, lambda _: None)
            executor.serve_tests(self._root, again, shares_process=False)
        return executor

    def _after_import(self, packages: Iterable[str]) -> None:
        if not self._numpy_is_seeded and "numpy.random" in sys.modules:
            self._numpy_is_seeded = True
            # Where `default_rng()` gets its entropy when it is given no seed.
            vars(sys.modules["numpy.random.bit_generator"])["randbits"] = random.getrandbits
            seed_numpy()
        self._rules.arm(packages)

    def _on_banned_call(self, name: str) -> None:
        # At the top level, the learner is checking their own work against the library's.
        if self._in_call or self._modules.is_answering:
            self._stop(tr("it called {name}", name=name))

    def _stop(self, what_it_did: str) -> None:
        frames = [
            (line or 0, frame.f_code.co_name)
            for frame, line in traceback.walk_stack(None)
            if frame.f_code.co_filename == self._filename
        ]
        self._breach = self._breach or Error("rule", what_it_did, frames=collapse(frames[:1]))
        raise _Breach
