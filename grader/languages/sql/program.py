"""A SQL answer, run on one small database after another."""

import pickle
import re
import sqlite3
import threading
from collections import Counter
from collections.abc import Callable
from functools import cached_property
from typing import Any

import duckdb
from msgspec.structs import replace

from grader.bank.databases import identifier, identifiers
from grader.languages.sql import combined
from grader.languages.sql.database import open_schema, preloaded, reconnect
from grader.languages.sql.dialects import AUTOMATIC, NATIVE, named_in
from grader.languages.sql.order import QueryShape
from grader.languages.sql.reading import (
    Reading,
    SqlStatement,
    binds,
    first_that_runs,
    looks_foreign,
    read_as,
)
from grader.languages.sql.rows import with_dates
from grader.languages.sql.sqlite_query import SQLITE, SqliteQuery, described, is_query
from grader.languages.sql.statements import statements_of
from grader.languages.sql.text import Span, code_of, sorts_rows
from grader.model.message import tr
from grader.model.submission import Schema
from grader.runner import codec, limits
from grader.runner.errors import CallFailed
from grader.runner.protocol import AskJudge, Call, Error, Reply, no_callbacks

# DuckDB types a PIVOT as MULTI, but so it does a CREATE around one; and a SELECT may hold a write.
QUERY_TYPES = {"SELECT", "MULTI"}
_HIDDEN_WRITE = re.compile(
    r"(?:^|\b(?:AS|MATERIALIZED)\s*\()\s*(INSERT|UPDATE|DELETE|MERGE|CREATE|ALTER|COPY)\s", re.I
)
_CHANGE_TYPES = {"INSERT", "UPDATE", "DELETE", "MERGE_INTO"}
_UPSERT = re.compile(r"\b(ON\s+CONFLICT|OR\s+(REPLACE|IGNORE))\b", re.I)
_TRIAL_SECONDS = 0.25  # a query that runs this long has been accepted, and its tests will stop it


class SqlProgram:
    """A learner's query or change, with the tables that it runs on.

    One that names no dialect is first tried on `example`, the inserts of a database, if given.
    """

    _reading: Reading
    _on_sqlite: SqliteQuery | None = None

    def __init__(
        self,
        source: str,
        schema: Schema,
        ask: AskJudge = no_callbacks,
        example: str | None = None,
        text_may_be_dates: bool = False,
    ) -> None:
        self._source = source
        self._example = example
        self._text_may_be_dates = text_may_be_dates
        self._is_fixed: dict[tuple[str, ...], bool] = {}
        self._description: list[tuple[Any, ...]] = []  # of the last result's columns
        self._prefetched: dict[str, list[list[Any]]] = {}
        self._last = Reply()
        self._is_loaded = False
        self._changes = schema.changes
        self._schema = open_schema(schema)
        self._cursor = self._schema.cursor

    def load(self) -> Reply:
        if self._is_loaded:
            return Reply(dialect=self._reading.dialect)
        text, dialect = self._source, named_in(self._source)
        if not (spans := statements_of(text)):
            raise CallFailed(Error("not_started", tr("The file holds no SQL yet.")))
        if dialect == SQLITE and self._gives_to_sqlite(spans):
            self._is_loaded = True
            return Reply(dialect=SQLITE)
        if dialect == AUTOMATIC:
            reading = first_that_runs(text, spans, self._schema, self._try)
        else:
            reading = read_as(dialect or NATIVE, text, spans, self._schema)
        is_open = not dialect and self._example is not None
        if is_open and (
            reading.error or looks_foreign(text, spans, self._schema) or self._try(reading)
        ):
            return Reply(dialect=AUTOMATIC)  # which takes a runner that has the translator
        if not is_open:
            self._adopt(reading)
        self._is_loaded = True
        can_prefetch = self._schema.name in combined.runners and not self._changes
        return Reply(dialect=reading.dialect, can_prefetch=can_prefetch and not reading.error)

    def prefetch(self) -> Reply:
        """Run it on all the combined databases at once, if that is sure to give the same rows."""
        if not self._shape.can_be_combined(self._schema.types):
            return Reply()
        if self._description or not self._try(self._reading):
            self._prefetched = combined.runners[self._schema.name].rows(
                self._reading.statements[0].sql,
                [column[1] for column in self._description],
                self._shape.sort_keys(self._columns),
            )
        return Reply()

    @cached_property
    def _shape(self) -> QueryShape:
        return QueryShape(self._reading.statements[0].sql, self._schema.cursor)

    @property
    def _columns(self) -> list[str]:
        return [column[0] for column in self._description]

    def _gives_to_sqlite(self, spans: list[Span]) -> bool:
        """What this SQLite rejects is still translated, since a later version may accept it."""
        text, span = self._source, spans[0]
        if self._changes or len(spans) > 1 or not is_query(text, span):
            return False
        sql, rejection = text[slice(*span)], None
        try:
            self._on_sqlite = SqliteQuery(sql, self._schema.types)
        except sqlite3.Error as error:
            if binds(read_as(SQLITE, text, spans, self._schema), self._schema):
                return False
            rejection = described(error, text, span)
            if rejection.cause == "syntax":
                raise CallFailed(rejection) from None
        self._reading = Reading(text, SQLITE, [SqlStatement(sql, span)], rejection)
        self._sorts = sorts_rows(sql)
        return True

    def _adopt(self, reading: Reading) -> None:
        if reading.error and not reading.statements:
            raise CallFailed(reading.error)
        parse = self._schema.cursor.extract_statements
        parsed = [found for statement in reading.statements for found in parse(statement.sql)]
        for statement in parsed:
            self._admit(statement.type.name, code_of(statement.query))
        if len(parsed) > 1 and not self._changes:
            why = tr("The file holds {n} queries. Keep the one that is your answer.", n=len(parsed))
            raise _refused(why)
        self._reading, self._parsed, self._description = reading, parsed, []
        self._sorts = sorts_rows(reading.statements[0].sql)

    def _try(self, reading: Reading) -> Error | None:
        """The error with which DuckDB rejects it on the example."""
        self._adopt(reading)
        error = self._on_database(self._example or "", self._hurried_answer).error
        is_rejected = error and error.types and "InterruptException" not in error.types
        return error if is_rejected else None

    def _hurried_answer(self) -> Reply:
        timer = threading.Timer(_TRIAL_SECONDS, self._cursor.interrupt)
        timer.start()
        try:
            return self._answer()
        finally:
            timer.cancel()
            timer.join()

    def call(self, call: Call) -> Reply:
        """Fill the tables, run the answer and empty them again."""
        repeats = call.is_reordered and self._last.value and self._fixes(call.ordered_by)
        if not repeats:
            self._last = self._run(call)
        return replace(self._last)

    def _fixes(self, order: tuple[str, ...] | None) -> bool:
        """Whether its verdict is sure to follow from the data, however that is stored and read."""
        if order is None or self._changes or self._on_sqlite:
            return False
        if order not in self._is_fixed:
            self._is_fixed[order] = self._shape.fixes(self._columns, order)
        return self._is_fixed[order]

    def _run(self, call: Call) -> Reply:
        assert call.arguments is not None
        (inserts,), _ = pickle.loads(call.arguments)
        if inserts in self._prefetched and self._fixes(call.ordered_by):
            result = self._presented(self._columns, self._prefetched[inserts])
            return Reply(codec.encode(result), is_prefetched=True)
        return self._on_database(inserts, self._answer)

    def _on_database(self, inserts: str, answer: Callable[[], Reply]) -> Reply:
        if filled := preloaded.get(key := (self._schema.name, inserts)):
            self._cursor = filled
            reply = answer()
            if reply.error or self._changes:  # either spoils its transaction
                del preloaded[key]
            return reply
        self._cursor = self._schema.cursor
        self._cursor.execute(f"BEGIN; {inserts}")
        try:
            return answer()
        finally:
            self._cursor.execute("ROLLBACK")

    def _answer(self) -> Reply:
        try:
            result = self._change() if self._changes else self._query()
            return Reply(codec.encode(result))
        except CallFailed as failure:
            return Reply(error=failure.error)
        except codec.TooLarge:
            return Reply(error=Error("too_large"))

    def _admit(self, kind: str, code: str) -> None:
        first_word = "".join(re.findall(r"\w+", code)[:1]).upper()
        name = kind if first_word == "WITH" else first_word
        if self._changes:
            if kind not in _CHANGE_TYPES:
                why = tr(
                    "This asks for statements that change the rows of {table}, "
                    "so {name} is refused."
                )
                raise _refused(why.format(table=self._changes, name=name))
        elif (write := _HIDDEN_WRITE.search(code)) or kind not in QUERY_TYPES:
            name = write[1].upper() if write else name
            raise _refused(tr("This asks for a query, so {name} is refused.", name=name))

    def _query(self) -> list[Any]:
        if self._on_sqlite:
            columns, rows = self._sqlite_result(self._on_sqlite)
        elif self._reading.dialect == SQLITE and self._reading.error:
            raise CallFailed(self._reading.error)
        else:
            columns, rows = self._result(self._parsed[0], self._reading.statements[0])
        return self._presented(columns, rows)

    def _presented(self, columns: list[str], rows: list[list[Any]]) -> list[Any]:
        if self._text_may_be_dates and self._reading.dialect in ("mysql", "sqlite"):
            rows = with_dates(rows)
        # Unsorted rows may come in any order, so do not let a window or a grouping sort them.
        return [columns, rows if self._sorts else rows[1:] + rows[:1]]

    def _sqlite_result(self, query: SqliteQuery) -> tuple[list[str], list[list[Any]]]:
        try:
            columns, rows = query.result(self._cursor)
        except (duckdb.OutOfMemoryException, MemoryError):
            raise CallFailed(Error("memory")) from None
        except sqlite3.Error as error:
            span = self._reading.statements[0].span
            raise CallFailed(described(error, self._source, span)) from None
        if len(rows) > limits.RESULT_ROWS:
            raise codec.TooLarge
        return columns, rows

    def _change(self) -> list[Any]:
        """The table as the statements leave it."""
        others = [table for table in self._schema.columns if table != self._changes]
        before = [self._contents(table) for table in others]
        if any(_UPSERT.search(code_of(one.sql)) for one in self._reading.statements):
            self._restore_keys()
        for statement in self._reading.statements:
            self._result(statement.sql, statement)  # as text, or an error would not say where
        for table, rows in zip(others, before, strict=True):
            if self._contents(table) != rows:
                raise _refused(
                    tr("Only {one} may change, but {two} did.", one=self._changes, two=table)
                )
        return self._result(f"FROM {identifier(self._changes or '')}")

    def _restore_keys(self) -> None:
        """The tables are made without them, and an upsert needs them to find a conflict."""
        table = identifier(self._changes or "")
        for number, rule in enumerate(self._schema.constraints):
            if rule.table == self._changes and rule.kind in ("PRIMARY KEY", "UNIQUE"):
                columns = identifiers(rule.columns)
                self._result(f"CREATE UNIQUE INDEX key_{number} ON {table} ({columns})")

    def _contents(self, table: str) -> Counter[str]:
        return Counter(map(repr, self._result(f"FROM {identifier(table)}")[1]))

    def _result(self, sql: Any, statement: SqlStatement | None = None) -> list[Any]:
        try:
            result = self._cursor.execute(sql)
            self._description = result.description or []
            rows = result.fetchmany(limits.RESULT_ROWS + 1)
        except (duckdb.OutOfMemoryException, MemoryError):
            raise CallFailed(Error("memory")) from None
        except duckdb.Error as error:
            failed = statement or self._reading.statements[-1]
            raise CallFailed(self._reading.describe(error, failed)) from None
        if len(rows) > limits.RESULT_ROWS:
            raise codec.TooLarge
        return [self._columns, [list(row) for row in rows]]


def close_database() -> None:
    """An answer can change nothing in a runner but DuckDB's state, and the next gets its own."""
    combined.runners.clear()
    reconnect()


def _refused(why: str) -> CallFailed:
    return CallFailed(Error("refused", why))
