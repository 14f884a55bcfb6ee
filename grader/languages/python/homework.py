"""Loads an answer to an imported homework in a folder like the one that it was written in."""

import os
import re
import sys
import tempfile
import warnings
import weakref
from collections.abc import Callable, Iterator, Mapping
from contextlib import chdir, contextmanager, nullcontext, redirect_stdout
from io import StringIO
from pathlib import Path, PurePosixPath
from types import ModuleType
from typing import Any

from grader.bank import Exercise
from grader.bank.copying import write_files
from grader.bank.homework import given_files, withheld_files
from grader.languages.python.executor import Executor
from grader.runner import system
from grader.runner.protocol import AskJudge, Call, Reply
from grader.runner.randomness import seed_randomness


def files_for(exercise: Exercise, code: str) -> dict[str, bytes]:
    """The helpers that students were not given are there only for code that names one."""
    withheld = withheld_files(exercise)
    words = {part for name in withheld for part in PurePosixPath(name).with_suffix("").parts}
    is_named = not words.isdisjoint(re.findall(r"\w+", code))
    return given_files(exercise) | (withheld if is_named else {})


def lay_out(root: Path, files: Mapping[str, bytes], module: str) -> list[str]:
    """Gives the folders to import from."""
    write_files(root, files)
    (root / module).parent.mkdir(parents=True, exist_ok=True)
    return [str(root / folder) for folder in PurePosixPath(module).parents]


class HomeworkReference:
    """The reference as a program. Its modules are in `sys.modules` only while it runs."""

    def __init__(self, exercise: Exercise, swapped: Mapping[str, Any], ask: AskJudge) -> None:
        self._exercise = exercise
        self._swapped = swapped
        self._root = Path(tempfile.mkdtemp(prefix="dsdrill-")).resolve()
        weakref.finalize(self, system.remove_folder, self._root)
        self._path = self._root / (module := str(exercise.entry.module))
        files = given_files(exercise) | withheld_files(exercise)
        self._import_from = lay_out(self._root, files, module)
        modules = (PurePosixPath(name).with_suffix("") for name in files if name.endswith(".py"))
        self._names = {self._path.stem, *(part for path in modules for part in path.parts)}
        self._modules: dict[str, ModuleType] = {}
        os.environ["MPLBACKEND"] = "Agg"
        seed_randomness(0)  # as a runner does
        with self._in_place(), chdir(self._root), redirect_stdout(StringIO()):
            filenames = {str(exercise.solution_path), str(exercise.suite_path)}
            self._executor = Executor(self._load(), filenames, ask)
        self._executor.serve_tests(self._root, self._load, shares_process=True)

    def load(self) -> Reply:
        return self._executor.load()

    def call(self, call: Call, after_their_code: Callable[[], None] = lambda: None) -> Reply:
        with self._in_place(), nullcontext() if call.is_remote else chdir(self._root):
            return self._executor.call(call)

    def _load(self) -> ModuleType:
        module = sys.modules[self._path.stem] = ModuleType(self._path.stem)
        module.__file__ = str(self._path)
        with warnings.catch_warnings(action="ignore"):
            filename = str(self._exercise.solution_path)
            exec(
                compile(self._exercise.solution, filename, "exec", dont_inherit=True), vars(module)
            )
        vars(module).update(self._swapped)
        return module

    @contextmanager
    def _in_place(self) -> Iterator[None]:
        others, path = self._take_modules(), sys.path
        sys.modules.update(self._modules)
        sys.path = [*self._import_from, *path]
        try:
            yield
        finally:
            sys.path, self._modules = path, self._take_modules()
            sys.modules.update(others)

    def _take_modules(self) -> dict[str, ModuleType]:
        names = [name for name in self._names if name in sys.modules]
        packages = tuple(f"{name}." for name in names if "__path__" in vars(sys.modules[name]))
        names += (
            [name for name in list(sys.modules) if name.startswith(packages)] if packages else []
        )
        return {name: sys.modules.pop(name) for name in names}
