"""A SQL query, run on one small database after another in a DuckDB that is shut in."""

import pickle
import re
from functools import cache

import duckdb

from grader.runner import codec, limits
from grader.runner.executor import Failure, printable
from grader.runner.messages import Call, Cause, Error, Reply

_SETTINGS: dict[str, str | bool | int | float | list[str]] = {
    # No threads of its own, or the connection would not survive a fork.
    "threads": 1,
    "async_threads": 0,
    "memory_limit": f"{limits.MEMORY_BYTES}B",
    "temp_directory": "",
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "allow_persistent_secrets": False,
    "python_enable_replacements": False,
}
# DuckDB expands PIVOT into several statements.
_QUERY_TYPES = {"SELECT", "MULTI"}


@cache
def connection() -> duckdb.DuckDBPyConnection:
    database = duckdb.connect(config=_SETTINGS)
    database.execute(
        "SET GLOBAL TimeZone = 'UTC';"
        "SET enable_external_access = false;"
        "SET lock_configuration = true"
    )
    return database


@cache
def _open_schema(name: str, definition: str) -> duckdb.DuckDBPyConnection:
    """A cursor on the schema's empty tables. They lose their keys, which slow each insert."""
    cursor = connection().cursor()
    cursor.execute(f"CREATE OR REPLACE SCHEMA {name}; USE {name}; BEGIN; {definition}")
    tables = cursor.execute("SHOW TABLES").fetchall()
    columns = {table: cursor.table(table).description for (table,) in tables}
    cursor.execute("ROLLBACK")
    for table, description in columns.items():
        typed = ", ".join(f'"{column}" {kind}' for column, kind, *_ in description)
        cursor.execute(f"CREATE TABLE {table} ({typed})")
    return cursor


class SqlProgram:
    def __init__(self, source: str, schema: tuple[str, str]) -> None:
        self._source = source
        self._cursor = _open_schema(*schema)

    def load(self) -> None:
        try:
            statements = self._cursor.extract_statements(self._source)
        except duckdb.Error as error:
            raise Failure(_describe(error)) from None
        if not statements:
            raise Failure(Error("not_started", "The file holds no query yet."))
        for statement in statements:
            if statement.type.name not in _QUERY_TYPES:
                message = f"This exercise asks for a query, so {statement.type.name} is refused."
                raise Failure(Error("refused", message))
        if len(statements) > 1:
            message = f"The file holds {len(statements)} queries. Keep the one that is your answer."
            raise Failure(Error("refused", message))
        self._statement = statements[0]

    def call(self, call: Call) -> Reply:
        """Fill the tables, run the query and empty them again."""
        assert call.arguments is not None
        (inserts,), _ = pickle.loads(call.arguments)
        self._cursor.execute(f"BEGIN; {inserts}")
        try:
            result = self._cursor.execute(self._statement)
            columns = [column[0] for column in result.description or ()]
            rows = result.fetchmany(limits.RESULT_ROWS + 1)
            if len(rows) > limits.RESULT_ROWS:
                raise codec.TooLarge
            return Reply(codec.encode([columns, [list(row) for row in rows]]))
        except (duckdb.OutOfMemoryException, MemoryError):
            return Reply(error=Error("memory"))
        except duckdb.Error as error:
            return Reply(error=_describe(error))
        except codec.TooLarge:
            return Reply(error=Error("too_large"))
        finally:
            self._cursor.execute("ROLLBACK")


def _describe(error: duckdb.Error) -> Error:
    message, *place = re.split(r"\s*\nLINE (\d+):", str(error), maxsplit=1)
    frames = [(int(place[0]), "", 1)] if place else []
    cause: Cause = "syntax" if isinstance(error, duckdb.ParserException) else "raised"
    return Error(cause, printable(message), [], frames)
