"""Loads the reference in the judge, in a folder that has the exercise's data."""

import ast
import copy
import importlib
import inspect
import io
import os
import warnings
import weakref
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, chdir, contextmanager, redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any

from grader.bank import Exercise
from grader.languages.python import data_files
from grader.languages.python.executor import Executor, load_module
from grader.model.message import tr
from grader.runner import system
from grader.runner.protocol import AskJudge, Call, Program, Reply
from grader.runner.randomness import seed_randomness

_FOLDERS: weakref.WeakKeyDictionary[Exercise, Path] = weakref.WeakKeyDictionary()
# A top level may take seconds, so the variants that only swap a variable share one run of it.
_LOADED: weakref.WeakKeyDictionary[Exercise, ModuleType] = weakref.WeakKeyDictionary()


class _InFolder(Executor):
    place: Callable[[], AbstractContextManager[object]]

    def call(self, call: Call, after_their_code: Callable[[], None] = lambda: None) -> Reply:
        with self.place():
            return super().call(call, after_their_code)


def load_reference(exercise: Exercise, swapped: Mapping[str, Any], ask: AskJudge) -> Program:
    with _in_its_folder(exercise):
        if swapped and set(swapped) <= set(exercise.variables) and exercise in _LOADED:
            module = ModuleType(__name__)
            vars(module).update(vars(_LOADED[exercise]))
        else:
            module = _load(exercise)
        if not swapped and exercise.variables:
            _LOADED[exercise] = module
        for name, code in swapped.items():
            if name not in vars(module):
                raise ValueError(tr("the reference has no {name} to replace", name=name))
            setattr(module, name, _value_of(code, module) if name in exercise.variables else code)
    program = _InFolder(module, {str(exercise.solution_path), str(exercise.suite_path)}, ask)
    program.place = lambda: _in_its_folder(exercise)
    return program


def _load(exercise: Exercise) -> ModuleType:
    filename = str(exercise.solution_path)
    if not (exercise.runs_whole or exercise in _FOLDERS):
        return load_module(exercise.solution, filename)
    tree = ast.parse(exercise.solution, filename)
    if exercise in _FOLDERS:
        data_files.DataLocator(exercise.entry.data, _FOLDERS[exercise]).visit(tree)
    os.environ["MPLBACKEND"] = "Agg"
    if any(name in exercise.solution for name in ("numpy", "pandas", "sklearn")):
        importlib.import_module("numpy.random")  # or it could not be seeded
    seed_randomness(0)  # as a runner does
    with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
        if exercise.entry.imported_from:
            from grader.languages.python.imported import modules, reading

            locator = data_files.DataLocator(exercise.entry.data, _FOLDERS[exercise])
            source = reading.read_script(exercise, exercise.solution)
            return modules.run_here(source, filename, locator)
        return load_module(tree, filename, display=print)


def _value_of(code: Callable[..., Any], module: ModuleType) -> Any:
    """A variant of a variable is a function of copies of the reference's variables."""
    names = inspect.signature(code).parameters
    return code(*(copy.deepcopy(getattr(module, name)) for name in names))


@contextmanager
def _in_its_folder(exercise: Exercise) -> Iterator[None]:
    with ExitStack() as stack:
        needs_one = exercise.entry.imported_from or data_files.is_read(exercise, exercise.solution)
        if exercise not in _FOLDERS and needs_one:
            from grader.bank.copying import declared_data

            root = system.folder_for(exercise)
            folder = exercise.relative_path.parent.as_posix()
            _FOLDERS[exercise] = data_files.lay_out(root, declared_data(exercise), folder)
        if exercise in _FOLDERS:
            stack.enter_context(chdir(_FOLDERS[exercise]))
        yield
