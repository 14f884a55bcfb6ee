"""Python, as the judge sees it."""

import importlib.util
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any

from grader.bank import Exercise
from grader.languages.analysis import Analyzer
from grader.languages.cases import Case
from grader.languages.comparators import Comparator, SameValue
from grader.languages.compare import Tolerance
from grader.languages.explainer import Explainer
from grader.languages.interface import Language
from grader.languages.python import definitions, examples, lint, notebook, program, warmup
from grader.languages.python.executor import Executor, load_module
from grader.languages.python.explainer import PythonExplainer
from grader.languages.python.libraries import slow_libraries
from grader.languages.source import Source
from grader.model.message import tr
from grader.runner.protocol import AskJudge, Program

_PRIVATE_FOLDERS = ("solutions", "tests/hidden", "data")


class Python(Language):
    """An answer is a module, whose functions and classes the suite calls."""

    line_comment = "#"
    has_functions = True

    read_cells = staticmethod(notebook.read_cells)
    is_answered_in = staticmethod(notebook.is_answered_in)
    answered_in = staticmethod(notebook.answered_in)
    submit_cell = staticmethod(notebook.submit_cell)
    defined_in = staticmethod(definitions.defined_in)
    examples = staticmethod(examples.run_examples)
    lint_loaded = staticmethod(lint.lint_loaded)
    lint = staticmethod(lint.lint)

    def decode(self, data: bytes) -> str:
        return importlib.util.decode_source(data)

    def analyzer(self, exercise: Exercise) -> Analyzer:
        from grader.languages.python.analyzer import PythonAnalyzer

        return PythonAnalyzer(exercise)

    def libraries(self, exercise: Exercise, text: str, nested: bool = False) -> list[str]:
        return [*slow_libraries(f"{exercise.stub}\n{text}", nested), program.__name__]

    def program(self, exercise: Exercise, source: Source) -> Callable[[AskJudge], Program]:
        entry, is_notebook = exercise.entry, source.places is not None
        private = tuple(str(exercise.root / name) for name in _PRIVATE_FOLDERS)
        file = program.PythonFile(
            exercise.filename, source.text, entry.banned, entry.allowed, private, is_notebook
        )
        return partial(program.PythonProgram, file)

    def reference(self, exercise: Exercise, swapped: Mapping[str, Any], ask: AskJudge) -> Program:
        module = load_module(exercise.solution, str(exercise.solution_path))
        for name, code in swapped.items():
            if name not in vars(module):
                raise ValueError(tr("the reference has no {name} to replace", name=name))
            setattr(module, name, code)
        return Executor(module, {str(exercise.solution_path), str(exercise.suite_path)}, ask)

    def preload(self, exercise: Exercise, cases: Sequence[Case]) -> Callable[[], None]:
        return warmup.warm_up

    def comparison(
        self,
        cases: Iterable[Any],
        random: Callable[[], Random],
        tolerance: Tolerance,
        **options: Any,
    ) -> tuple[Iterable[Any], Comparator]:
        return cases, SameValue(tolerance=tolerance, **options)

    def explainer(self, exercise: Exercise, source: Source) -> Explainer:
        return PythonExplainer(exercise, source)


LANGUAGE = Python()
