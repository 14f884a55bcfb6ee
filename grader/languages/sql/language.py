"""SQL, as the judge sees it. DuckDB is slow to import, so it waits until a method needs it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any

from grader.bank import Exercise
from grader.languages.analysis import Analyzer
from grader.languages.cases import Case
from grader.languages.comparators import Comparator
from grader.languages.compare import Tolerance
from grader.languages.explainer import Explainer
from grader.languages.interface import Language
from grader.languages.source import Source
from grader.languages.sql import notebook
from grader.languages.sql.comparator import SameRows, in_both_orders
from grader.model.results import Failure
from grader.runner.protocol import AskJudge, Program, Subject


class Sql(Language):
    """An answer is a query or a change, which is run on one small database after another."""

    line_comment = "--"
    has_functions = False

    read_cells = staticmethod(notebook.read_cells)
    is_answered_in = staticmethod(notebook.is_answered_in)

    def analyzer(self, exercise: Exercise) -> Analyzer:
        from grader.languages.sql.analyzer import SqlAnalyzer

        return SqlAnalyzer(exercise)

    def libraries(self, exercise: Exercise, text: str, nested: bool = False) -> list[str]:
        return ["grader.languages.sql.program", "grader.languages.sql.database:connection"]

    def program(self, exercise: Exercise, source: Source) -> Callable[[AskJudge], Program]:
        from grader.languages.sql.program import SqlProgram

        return partial(SqlProgram, source.text, exercise.schema)

    def reference(self, exercise: Exercise, swapped: Mapping[str, Any], ask: AskJudge) -> Program:
        query = swapped[exercise.name]() if swapped else exercise.solution
        program = self.program(exercise, Source(query))(ask)
        program.load()
        return program

    def preload(self, exercise: Exercise, cases: Sequence[Case]) -> Callable[[], None]:
        from grader.languages.sql import database, warmup

        databases = [str(case.args[0]) for case in cases]
        database.preload(exercise.schema, databases)  # here too, for the known mistakes
        return partial(warmup.warm_up, exercise.schema, databases)

    def comparison(
        self,
        cases: Iterable[Any],
        random: Callable[[], Random],
        tolerance: Tolerance,
        **options: Any,
    ) -> tuple[Iterable[Any], Comparator]:
        return in_both_orders(cases, random), SameRows(tolerance=tolerance, **options)

    def examples(
        self, exercise: Exercise, subject: Subject, explainer: Explainer
    ) -> Iterator[Failure | None]:
        from grader.languages.sql.examples import run_examples

        return run_examples(exercise, subject, explainer)

    def explainer(self, exercise: Exercise, source: Source) -> Explainer:
        from grader.languages.sql.explainer import SqlExplainer

        return SqlExplainer(exercise, source)

    def lint(self, exercise: Exercise) -> Iterator[str]:
        from grader.languages.sql.lint import lint

        return lint(exercise)

    def lint_loaded(self, exercise: Exercise, cases: Sequence[Case]) -> Iterator[str]:
        from grader.languages.sql.lint import lint_loaded

        return lint_loaded(exercise, cases)


LANGUAGE = Sql()
