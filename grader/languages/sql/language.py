"""SQL, as the judge sees it. DuckDB is slow to import, so it waits until a method needs it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any

from msgspec.structs import replace

from grader.bank import Bank, Exercise
from grader.languages.analysis import Analyzer
from grader.languages.cases import Case
from grader.languages.comparators import Comparator
from grader.languages.compare import Tolerance
from grader.languages.debugger import Debugger
from grader.languages.explainer import Explainer
from grader.languages.interface import Language
from grader.languages.source import Source, unreadable
from grader.languages.sql import dialects, notebook
from grader.languages.sql.comparator import SameRows, in_both_orders
from grader.languages.sql.rows import is_date_text
from grader.languages.sql.statements import only_the_answer
from grader.languages.sql.text import code_of, line_of
from grader.model.debugging import TablePreview
from grader.model.errors import DsdrillError
from grader.model.message import Text, joined, message, tr
from grader.model.results import Failure, Table
from grader.model.submission import Submission
from grader.runner import codec
from grader.runner.protocol import AskJudge, Call, Preload, Program, Reset, Subject, no_callbacks


class Sql(Language):
    """An answer is a query or a change, which is run on one small database after another."""

    line_comment = "--"
    cell_magic = "sql"
    packages = ("duckdb", "sqlglot")
    has_functions = False

    read_cells = staticmethod(notebook.read_cells)
    is_answered_in = staticmethod(notebook.is_answered_in)

    def analyzer(self, exercise: Exercise) -> Analyzer:
        from grader.languages.sql.analyzer import SqlAnalyzer

        return SqlAnalyzer(exercise)

    def read(self, exercise: Exercise, submission: Submission) -> Source | Failure:
        source = super().read(exercise, submission)
        if isinstance(source, Failure):
            return source
        dialect = dialects.named_in(source.text) or submission.dialect
        if why := dialects.unknown_dialect(dialect):
            return unreadable(why)
        text, left_out = only_the_answer(source.text, is_change=bool(exercise.entry.changes))
        notes = list(source.notes)
        if left_out:
            place = source.place(exercise.filename, line_of(text, left_out[0]))
            notes.append(_note_on_statements(len(left_out), place))
        return replace(
            source, text=dialects.naming(dialect, text) if dialect else text, notes=notes
        )

    def libraries(self, exercise: Exercise, text: str, nested: bool = False) -> list[str]:
        names = ["grader.languages.sql.program", "grader.languages.sql.database:connection"]
        return [*names, "grader.languages.sql.translation"] if _is_translated(text) else names

    def program(self, exercise: Exercise, source: Source) -> Callable[[AskJudge], Program]:
        from grader.languages.sql.examples import example_inserts
        from grader.languages.sql.program import SqlProgram

        example = example_inserts(exercise)
        return partial(
            SqlProgram,
            source.text,
            exercise.schema,
            example=example,
            text_may_be_dates=_is_translated(source.text) and not _wants_text(exercise, example),
        )

    def runner_reset(self) -> Reset:
        from grader.languages.sql.program import close_database

        return Reset(close_database)

    def reference(self, exercise: Exercise, swapped: Mapping[str, Any], ask: AskJudge) -> Program:
        from grader.languages.sql.program import SqlProgram

        query = swapped[exercise.name]() if swapped else exercise.solution
        program = SqlProgram(query, exercise.schema, text_may_be_dates=True)
        program.load()
        return program

    dialect_titles = dialects.TITLES

    def dialect_named_in(self, text: str) -> str:
        return dialects.named_in(text)

    def naming_dialect(self, exercise: Exercise, text: str, dialect: str) -> str:
        if why := dialects.unknown_dialect(dialect):
            raise DsdrillError(str(why))
        text = dialects.naming_none(text)
        own = exercise.without_statement(text)
        return f"{text.removesuffix(own)}-- dialect: {dialect}\n{own}" if dialect else text

    def tables(self, exercise: Exercise, database: str | None = None) -> list[TablePreview]:
        from grader.languages.sql.previews import previews

        return previews(exercise, database)

    def reread(self, source: Source, dialect: str) -> Source | None:
        if dialect != dialects.AUTOMATIC:
            return None
        return replace(source, text=dialects.naming(dialect, source.text))

    def note_on_dialect(self, source: Source, dialect: str) -> Text:
        if dialect == dialects.NATIVE:
            return ""
        title = dialects.TITLES[dialect]
        if dialects.named_in(source.text) != dialects.AUTOMATIC:
            return message("The query was read as {title}.", title=title)
        return message(
            "The query does not look like DuckDB's SQL, so it was read as {title}. "
            "To choose for yourself, add a line such as: -- dialect: {dialect}",
            title=title,
            dialect=dialect,
        )

    def other_readings(
        self, source: Source, dialect: str, failure: Failure
    ) -> Iterator[tuple[Source, Text]]:
        if dialects.named_in(source.text) not in ("", dialects.AUTOMATIC):
            return
        for other, meanings in dialects.differences(source.text, dialect, failure):
            cause = message(
                "Your query is right in {title}, but it was read as {read_as}. "
                "If you meant {title}, add the line `-- dialect: {dialect}`.",
                title=dialects.TITLES[other],
                read_as=dialects.TITLES[dialect],
                dialect=other,
            )
            reread = replace(source, text=dialects.naming(other, source.text))
            yield reread, joined(cause, *meanings)

    def preload(self, exercise: Exercise, cases: Sequence[Case]) -> Preload:
        from grader.languages.sql import combined, database, warmup
        from grader.languages.sql.examples import example_inserts

        schema = exercise.schema
        databases = [example_inserts(exercise), *(str(case.args[0]) for case in cases)]
        database.preload(schema, databases)  # here too, for the known mistakes
        distinct = (str(case.args[0]) for case in cases if not case.is_reordered)
        tables = None if schema.changes else combined.combine(schema, distinct)
        return Preload(
            partial(warmup.warm_up, schema, databases, tables),
            partial(combined.load, schema, tables) if tables else None,
        )

    def comparison(
        self,
        cases: Iterable[Any],
        random: Callable[[], Random],
        tolerance: Tolerance,
        **options: Any,
    ) -> tuple[Iterable[Any], Comparator]:
        return in_both_orders(cases, random), SameRows(tolerance=tolerance, **options)

    def samples(self, exercise: Exercise, random: Random) -> Any:
        if not exercise.database_path:
            return super().samples(exercise, random)
        from grader.languages.sql.sampling.samples import Samples

        return Samples(exercise, random)

    def released_stub(self, exercise: Exercise) -> str:
        if not exercise.database_path:
            return exercise.stub
        from grader.languages.sql.sampling.examples import released_stub

        return released_stub(exercise)

    def released_files(self, exercise: Exercise) -> dict[str, bytes]:
        if not exercise.database_path:
            return {}
        from grader.languages.sql.sampling.examples import examples_file

        return examples_file(exercise)

    def examples(
        self, exercise: Exercise, subject: Subject, explainer: Explainer
    ) -> Iterator[Failure | None]:
        from grader.languages.sql.examples import run_examples

        return run_examples(exercise, subject, explainer)

    def explainer(self, exercise: Exercise, source: Source) -> Explainer:
        from grader.languages.sql.explainer import SqlExplainer

        return SqlExplainer(exercise, source)

    def debugger(self, exercise: Exercise, source: Source) -> Debugger:
        from grader.languages.sql.debugger import SqlDebugger

        return SqlDebugger(exercise, source)

    def try_out(self, bank: Bank, exercise: Exercise | None, text: str) -> Iterator[Table]:
        from grader.languages.sql.sample_database import QueryError, SampleDatabase

        if not code_of(text).strip():
            raise DsdrillError(tr("This cell has no query yet."))
        try:
            yield from SampleDatabase(bank, exercise).run(text)
        except QueryError as error:
            raise DsdrillError(str(error)) from None

    def lint(self, exercise: Exercise) -> Iterator[str]:
        from grader.languages.sql.lint import lint

        return lint(exercise)

    def lint_loaded(self, exercise: Exercise, cases: Sequence[Case]) -> Iterator[str]:
        from grader.languages.sql.lint import lint_loaded

        return lint_loaded(exercise, cases)


def _is_translated(text: str) -> bool:
    return dialects.named_in(text) not in ("", dialects.NATIVE)


def _wants_text(exercise: Exercise, example: str) -> bool:
    """Whether the reference itself gives dates as text, so that an answer's must stay text."""
    if not exercise.solution_path.exists():
        return False
    reference = LANGUAGE.reference(exercise, {}, no_callbacks)
    reply = reference.call(Call(exercise.name, Case([example]).packed))
    rows = [] if reply.error else codec.decode(reply.value)[1]
    return any(is_date_text(cell) for row in rows for cell in row)


def _note_on_statements(count: int, place: str) -> Text:
    if count == 1:
        return message("The statement at {place} is not the answer, and was not run.", place=place)
    return message(
        "{n} statements are not the answer, and were not run. The first is at {place}.",
        n=count,
        place=place,
    )


LANGUAGE = Sql()
