"""Python, as the judge sees it."""

import importlib.util
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from grader.bank import Exercise
from grader.bank.layout import PRIVATE_FOLDERS
from grader.languages.analysis import Analyzer
from grader.languages.cases import Case
from grader.languages.comparators import Comparator, SameValue
from grader.languages.compare import Tolerance
from grader.languages.debugger import Debugger
from grader.languages.explainer import Explainer
from grader.languages.interface import Language
from grader.languages.notebooks import cells_of, cells_within_limit, code_cells
from grader.languages.python import definitions, examples, lint, notebook, program, warmup
from grader.languages.python.data_files import has_own_paths, is_read, paths_of
from grader.languages.python.explainer import PythonExplainer
from grader.languages.python.helpers import imported_files
from grader.languages.python.libraries import slow_libraries
from grader.languages.python.program import PythonFile
from grader.languages.python.reading import read_file, with_helpers
from grader.languages.python.script import PythonSource
from grader.languages.source import Source, read_source, text_of
from grader.model.results import Failure
from grader.model.submission import Submission
from grader.runner.protocol import AskJudge, Preload, Program, Subject

if TYPE_CHECKING:
    from grader.languages.masters import Master

_FOR_IMPORTED = [f"{__package__}.imported.{name}" for name in ("console", "modules")]

_FOR_PLAIN_TESTS = ["grader.languages.python.homework", "grader.runner.remote.server"]


class Python(Language):
    """An answer is a module, whose functions and classes the suite calls."""

    line_comment = "#"
    has_functions = True

    read_cells = staticmethod(notebook.read_cells)
    is_answered_in = staticmethod(notebook.is_answered_in)
    answered_in = staticmethod(notebook.answered_in)
    submit_cell = staticmethod(notebook.submit_cell)
    defined_in = staticmethod(definitions.defined_in)
    assigned_in = staticmethod(definitions.assigned_in)
    examples = staticmethod(examples.run_examples)
    lint_loaded = staticmethod(lint.lint_loaded)
    lint = staticmethod(lint.lint)

    def read(self, exercise: Exercise, submission: Submission) -> Source | Failure:
        helpers = submission.helpers
        if exercise.entry.imported_from:  # the instructor's own copy of a module counts
            given = paths_of(exercise.entry.data)
            helpers = {name: data for name, data in helpers.items() if name not in given}
        if submission.is_notebook:
            if isinstance(cells := cells_within_limit(submission.data), Failure):
                return cells
            source = notebook.read_cells(exercise, cells, helpers)
        else:
            text = read_source(exercise.filename, submission.data, self.decode)
            source = text if isinstance(text, Failure) else read_file(exercise, text, helpers)
        return source if isinstance(source, Failure) else with_helpers(source, helpers)

    def helper_files(
        self, submission: Submission, read: Callable[[str], bytes | None]
    ) -> dict[str, bytes]:
        if not submission.is_notebook:
            return imported_files(text_of(submission.data, self.decode)[0], read)
        if isinstance(cells := cells_of(submission.data), Failure):
            return {}
        return imported_files("\n".join(cell.body for cell in code_cells(cells).values()), read)

    def decode(self, data: bytes) -> str:
        return importlib.util.decode_source(data)

    def analyzer(self, exercise: Exercise) -> Analyzer:
        from grader.languages.python.analyzer import PythonAnalyzer

        return PythonAnalyzer(exercise)

    def libraries(self, exercise: Exercise, text: str, nested: bool = False) -> list[str]:
        extra = _FOR_IMPORTED if exercise.entry.imported_from else []
        extra = _FOR_PLAIN_TESTS if exercise.entry.module else extra
        return [*slow_libraries(f"{exercise.stub}\n{text}", nested), program.__name__, *extra]

    def program(self, exercise: Exercise, source: Source) -> Callable[[AskJudge], Program]:
        return partial(program.PythonProgram, self.file_of(exercise, source))

    def file_of(self, exercise: Exercise, source: Source) -> PythonFile:
        if not isinstance(source, PythonSource):
            source = PythonSource(source.text, code=source.text)
        file = PythonFile(
            exercise.filename,
            source,
            exercise.entry.banned,
            exercise.entry.allowed,
            tuple(str(exercise.root / name) for name in PRIVATE_FOLDERS),
            () if exercise.entry.imported_from else tuple(exercise.to_write),
            _data_for(exercise, source.code),
            exercise.relative_path.parent.as_posix(),
        )
        if module := exercise.entry.module:
            from grader.languages.python.homework import files_for

            file = file._replace(module=module, beside=files_for(exercise, source.code))
            file = file._replace(has_own_paths=has_own_paths(exercise, source.code))
        return file

    def reference(self, exercise: Exercise, swapped: Mapping[str, Any], ask: AskJudge) -> Program:
        if exercise.entry.module:
            from grader.languages.python.homework import HomeworkReference

            return HomeworkReference(exercise, swapped, ask)
        from grader.languages.python.reference import load_reference

        return load_reference(exercise, swapped, ask)

    def preload(self, exercise: Exercise, cases: Sequence[Case]) -> Preload:
        return Preload(warmup.warm_up)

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

    def notebook_fixture(self, exercise: Exercise, subject: Subject) -> object:
        from grader.languages.python.imported.testing.fixture import NotebookFixture

        return NotebookFixture(exercise, subject)

    def read_master(self, path: Path) -> "Master":
        from grader.languages.python.imported.masters.reading import read_master

        return read_master(path)

    def debugger(self, exercise: Exercise, source: Source) -> Debugger:
        from grader.languages.python.debugger import PythonDebugger

        return PythonDebugger(exercise, source)


def _data_for(exercise: Exercise, code: str) -> dict[str, bytes]:
    """The files that learners are given, unless the code shows no sign of reading them."""
    if not is_read(exercise, code):
        return {}
    from grader.bank.copying import declared_data

    return declared_data(exercise)


LANGUAGE = Python()
