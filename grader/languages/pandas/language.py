"""pandas, as the judge sees it: it is read and run as Python, and judged as a query is."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from types import ModuleType
from typing import TYPE_CHECKING, Any

from grader.bank import Exercise
from grader.bank.examples import examples, listed_tables
from grader.bank.layout import PANDAS
from grader.languages.analysis import Analyzer
from grader.languages.cases import Case
from grader.languages.debugger import Debugger
from grader.languages.explainer import Explainer
from grader.languages.notebooks import Cell, code_cells
from grader.languages.python import lint, notebook
from grader.languages.python.definitions import defined_in
from grader.languages.python.language import Python
from grader.languages.source import Source
from grader.languages.sql.language import LANGUAGE as SQL
from grader.model.message import tr
from grader.model.results import Failure
from grader.model.submission import Submission
from grader.runner.protocol import AskJudge, Preload, Program, Subject

if TYPE_CHECKING:
    from grader.languages.pandas.program import TableFunction

_ALLOWED = ("numpy", "pandas")
# sqlite3 is in the standard library, and would let a query pass for pandas.
_BANNED = ("sqlite3.*",)


class Pandas(Python):
    """An answer is a function from the tables, as DataFrames, to the result."""

    packages = ("duckdb", "pandas")

    comparison = SQL.comparison
    samples = SQL.samples
    tables = SQL.tables

    def read(self, exercise: Exercise, submission: Submission) -> Source | Failure:
        return super().read(exercise.in_language(PANDAS), submission)

    @staticmethod
    def answered_in(exercises: Sequence[Exercise], cells: Sequence[Cell]) -> list[Exercise]:
        found = notebook.answered_in([one.in_language(PANDAS) for one in exercises], cells)
        return [one.original for one in found]

    @staticmethod
    def is_answered_in(exercise: Exercise, cells: Sequence[Cell]) -> bool:
        """A released notebook's section for a query is no sign of pandas."""
        return any(exercise.name in defined_in(cell.body) for cell in code_cells(cells).values())

    def analyzer(self, exercise: Exercise) -> Analyzer:
        return super().analyzer(exercise.in_language(PANDAS))

    def libraries(self, exercise: Exercise, text: str, nested: bool = False) -> list[str]:
        names = super().libraries(exercise.in_language(PANDAS), text, nested)
        return [*names, f"{__package__}.program", "grader.languages.sql.database:connection"]

    def program(self, exercise: Exercise, source: Source) -> Callable[[AskJudge], Program]:
        from grader.languages.pandas.program import PandasProgram

        file = self.file_of(exercise, source)._replace(banned=_BANNED, allowed=_ALLOWED)
        return partial(PandasProgram, file, asked_by(exercise))

    def reference(self, exercise: Exercise, swapped: Mapping[str, Any], ask: AskJudge) -> Program:
        """The query's rows are the expected ones, whichever language answers."""
        if not swapped:
            return SQL.reference(exercise.original, {}, ask)
        from grader.languages.pandas.program import TableExecutor

        vars(module := ModuleType(__name__)).update(swapped)
        return TableExecutor(asked_by(exercise), module, [str(exercise.variants_path)], ask)

    def preload(self, exercise: Exercise, cases: Sequence[Case]) -> Preload:
        from grader.languages.pandas.warmup import warm_up

        return Preload(partial(warm_up, asked_by(exercise), [str(case.args[0]) for case in cases]))

    @staticmethod
    def examples(
        exercise: Exercise, subject: Subject, explainer: Explainer
    ) -> Iterator[Failure | None]:
        return SQL.examples(exercise, subject, explainer)

    def explainer(self, exercise: Exercise, source: Source) -> Explainer:
        from grader.languages.pandas.explainer import PandasExplainer

        return PandasExplainer(exercise.in_language(PANDAS), source)

    def debugger(self, exercise: Exercise, source: Source) -> Debugger:
        from grader.languages.pandas.debugger import PandasDebugger

        return PandasDebugger(exercise.in_language(PANDAS), source)

    @staticmethod
    def lint(exercise: Exercise) -> Iterator[str]:
        tables = listed_tables(exercise.statement)
        if not (tables and all(map(str.isidentifier, tables)) and examples(exercise.statement)):
            yield tr(
                "To be answered in pandas, it needs an example, and its statement must list its "
                "tables under names that parameters can have."
            )
        elif exercise.solution_path.is_file():
            yield from lint.lint(exercise)


def asked_by(exercise: Exercise) -> "TableFunction":
    from grader.languages.pandas.frames import columns_of
    from grader.languages.pandas.program import TableFunction

    statement = exercise.original.statement
    width = next((len(example.columns) for example in examples(statement)), 0)
    columns = columns_of(listed_tables(statement))
    return TableFunction(exercise.name, exercise.schema, columns, width)


LANGUAGE = Pandas()
