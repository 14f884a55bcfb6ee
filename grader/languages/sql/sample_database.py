"""Runs a learner's own SQL on sample data, in a DuckDB that is shut in as the grader's is."""

import threading
from collections.abc import Iterator

import duckdb

from grader.bank import Bank, Exercise
from grader.bank.databases import inserts
from grader.bank.examples import examples, listed_tables
from grader.languages.display import sql_cell
from grader.languages.explainer import advice_on_sql, out_of_memory
from grader.languages.sql.database import connection, open_schema
from grader.languages.sql.program import QUERY_TYPES
from grader.model.errors import DsdrillError
from grader.model.results import Table
from grader.runner import limits

ROWS_SHOWN = 100


class QueryError(Exception):
    """DuckDB's message, and any advice on it."""


class SampleDatabase:
    def __init__(self, bank: Bank, exercise: Exercise | None) -> None:
        """An exercise's first example, or else the samples of all the bank's schemas."""
        if exercise is not None and exercise.sql_task is None:
            raise DsdrillError(f"{exercise.id} is a Python exercise, and has no database.")
        self.tables: dict[str, list[str]] = {}
        self._cursor = connection().cursor()
        exercises = [exercise] if exercise else bank.exercises
        tasks = {task.schema: task for e in exercises if (task := e.sql_task)}
        for name, task in tasks.items():
            schema = open_schema(name, task.definition)
            if exercise:
                self.tables = listed_tables(exercise.statement)
                for example in examples(exercise.statement)[:1]:
                    schema.cursor.execute(inserts(example.database))
            else:
                self.tables |= schema.columns
                for sample in bank.root.glob(f"sql/schemas/{name}.sample.sql"):
                    schema.cursor.execute(sample.read_text(encoding="utf-8-sig"))
        self._cursor.execute(f"SET search_path = '{','.join(tasks)}'")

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
                    raise QueryError(f"Stopped at the limit of {limits.RESULT_ROWS:,} rows.")
                if rows or statement.type.name in QUERY_TYPES:
                    shown = [list(map(sql_cell, row)) for row in rows[:ROWS_SHOWN]]
                    yield Table(columns, shown, len(rows) - len(shown))
        except duckdb.OutOfMemoryException:  # its own advice is to change locked settings
            raise QueryError(out_of_memory()) from None
        except duckdb.Error as error:
            if timer.finished.is_set() or isinstance(error, duckdb.InterruptException):
                raise QueryError(f"Stopped at the limit of {limits.PROMPT_SECONDS:g} s.") from None
            raise QueryError(f"{error}\n{advice_on_sql(sql, str(error))}".strip()) from None
        except RuntimeError as error:  # how DuckDB passes on Ctrl-C
            raise KeyboardInterrupt from error
        finally:
            timer.cancel()
