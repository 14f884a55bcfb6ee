"""Runs a learner's own SQL on sample data, in a DuckDB that is shut in as the grader's is."""

import threading
from collections.abc import Iterator

import duckdb

from grader.bank import Bank, Exercise
from grader.bank.databases import inserts
from grader.bank.examples import examples, listed_tables
from grader.languages.explainer import out_of_memory
from grader.languages.sql import dialects
from grader.languages.sql.database import connection, open_schema
from grader.languages.sql.program import QUERY_TYPES
from grader.languages.sql.rows import sql_cell
from grader.model.message import tr
from grader.model.results import Table
from grader.runner import limits

ROWS_SHOWN = 100


class QueryError(Exception):
    """DuckDB's message, and any advice on it."""


class SampleDatabase:
    """The tables that `dsdrill sql` offers."""

    def __init__(self, bank: Bank, exercise: Exercise | None) -> None:
        """An exercise's first example, or else the samples of all the bank's schemas."""
        self.tables: dict[str, list[str]] = {}
        self._cursor = connection().cursor()
        exercises = [exercise] if exercise else [e for e in bank.exercises if e.has_schema]
        schemas = {each.schema.name: open_schema(each.schema) for each in exercises}
        for name, schema in schemas.items():
            if exercise:
                self.tables = listed_tables(exercise.statement)
                for example in examples(exercise.statement)[:1]:
                    schema.cursor.execute(inserts(example.database))
            else:
                self.tables |= schema.columns
                for sample in bank.root.glob(f"sql/schemas/{name}.sample.sql"):
                    schema.cursor.execute(sample.read_text(encoding="utf-8-sig"))
        self._cursor.execute(f"SET search_path = '{','.join(schemas)}'")

    def run(self, sql: str) -> Iterator[Table]:
        """The result of each statement that has one."""
        timer = threading.Timer(limits.PROMPT_SECONDS, self._cursor.interrupt)
        timer.start()
        try:
            for statement in self._cursor.extract_statements(sql):
                result = self._cursor.execute(statement)
                columns = [column[0] for column in result.description or ()]
                rows = result.fetchmany(limits.RESULT_ROWS + 1)
                if len(rows) > limits.RESULT_ROWS:
                    raise QueryError(
                        tr("Stopped at the limit of {n:,} rows.", n=limits.RESULT_ROWS)
                    )
                if rows or statement.type.name in QUERY_TYPES:
                    shown = [list(map(sql_cell, row)) for row in rows[:ROWS_SHOWN]]
                    yield Table(columns, shown, len(rows) - len(shown))
        except duckdb.OutOfMemoryException:  # its own advice is to change locked settings
            raise QueryError(out_of_memory()) from None
        except duckdb.Error as error:
            if timer.finished.is_set() or isinstance(error, duckdb.InterruptException):
                raise QueryError(
                    tr("Stopped at the limit of {n:g} s.", n=limits.PROMPT_SECONDS)
                ) from None
            raise QueryError(f"{error}\n{dialects.advice(sql, str(error))}".strip()) from None
        except RuntimeError as error:  # how DuckDB passes on Ctrl-C
            raise KeyboardInterrupt from error
        finally:
            timer.cancel()
