"""A SQL answer, run on one small database after another."""

import pickle
import re
from collections import Counter
from typing import Any

import duckdb
from msgspec.structs import replace

from grader.languages.sql.database import open_schema, preloaded
from grader.languages.sql.order import QueryShape
from grader.languages.sql.text import code_of, sorts_rows
from grader.model.message import tr
from grader.model.results import Cause
from grader.model.submission import Schema
from grader.runner import codec, limits
from grader.runner.errors import CallFailed, printable
from grader.runner.protocol import AskJudge, Call, Error, Reply, no_callbacks

# DuckDB types a PIVOT as MULTI, but so it does a CREATE around one; and a SELECT may hold a write.
QUERY_TYPES = {"SELECT", "MULTI"}
_HIDDEN_WRITE = re.compile(
    r"(?:^|\b(?:AS|MATERIALIZED)\s*\()\s*(INSERT|UPDATE|DELETE|MERGE|CREATE|ALTER|COPY)\s", re.I
)
_CHANGE_TYPES = {"INSERT", "UPDATE", "DELETE", "MERGE_INTO"}


class SqlProgram:
    """A learner's query or change, with the tables that it runs on."""

    def __init__(self, source: str, schema: Schema, ask: AskJudge = no_callbacks) -> None:
        self._source = source
        self._sorts = sorts_rows(source)
        self._is_fixed: dict[tuple[str, ...], bool] = {}
        self._last = Reply()
        self._statements: list[Any] = []
        self._changes = schema.changes
        self._schema = open_schema(schema)
        self._cursor = self._schema.cursor

    def load(self) -> Reply:
        if self._statements:
            return Reply()
        try:
            self._statements = self._cursor.extract_statements(self._source)
        except duckdb.Error as error:
            raise CallFailed(self._describe(error, self._source)) from None
        if not self._statements:
            raise CallFailed(Error("not_started", tr("The file holds no SQL yet.")))
        for statement in self._statements:
            self._admit(statement.type.name, code_of(statement.query))
        if len(self._statements) > 1 and not self._changes:
            count = len(self._statements)
            raise _refused(
                tr("The file holds {n} queries. Keep the one that is your answer.", n=count)
            )
        return Reply()

    def call(self, call: Call) -> Reply:
        """Fill the tables, run the answer and empty them again."""
        if call.reordered is None or not self._repeats(call.reordered):
            self._last = self._run(call)
        return replace(self._last)

    def _repeats(self, order: tuple[str, ...]) -> bool:
        """Whether the last reply is sure to get the verdict that the other order would."""
        if self._changes or self._last.error:
            return False
        if order not in self._is_fixed:
            shape = QueryShape(self._source, self._schema.cursor)
            self._is_fixed[order] = shape.fixes(codec.decode(self._last.value)[0], order)
        return self._is_fixed[order]

    def _run(self, call: Call) -> Reply:
        assert call.arguments is not None
        (inserts,), _ = pickle.loads(call.arguments)
        if filled := preloaded.get(key := (self._schema.name, inserts)):
            self._cursor = filled
            reply = self._answer()
            if reply.error or self._changes:  # either spoils its transaction
                del preloaded[key]
            return reply
        self._cursor = self._schema.cursor
        self._cursor.execute(f"BEGIN; {inserts}")
        try:
            return self._answer()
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
        columns, rows = self._result(self._statements[0])
        # Unsorted rows may come in any order, so do not let a window or a grouping sort them.
        return [columns, rows if self._sorts else rows[1:] + rows[:1]]

    def _change(self) -> list[Any]:
        """The table as the statements leave it."""
        others = [table for table in self._schema.columns if table != self._changes]
        before = [self._contents(table) for table in others]
        for statement in self._statements:
            self._result(statement.query)  # as text, or an error would not say where
        for table, rows in zip(others, before, strict=True):
            if self._contents(table) != rows:
                raise _refused(
                    tr("Only {one} may change, but {two} did.", one=self._changes, two=table)
                )
        return self._result(f"FROM {self._changes}")

    def _contents(self, table: str) -> Counter[str]:
        return Counter(map(repr, self._result(f"FROM {table}")[1]))

    def _result(self, statement: Any) -> list[Any]:
        try:
            result = self._cursor.execute(statement)
            columns = [column[0] for column in result.description or ()]
            rows = result.fetchmany(limits.RESULT_ROWS + 1)
        except (duckdb.OutOfMemoryException, MemoryError):
            raise CallFailed(Error("memory")) from None
        except duckdb.Error as error:
            raise CallFailed(
                self._describe(error, getattr(statement, "query", statement))
            ) from None
        if len(rows) > limits.RESULT_ROWS:
            raise codec.TooLarge
        return [columns, [list(row) for row in rows]]

    def _describe(self, error: duckdb.Error, statement: str) -> Error:
        message, *place = re.split(r"\s*\nLINE (\d+):", str(error), maxsplit=1)
        # DuckDB counts lines from the start of the statement.
        lines_before = self._source.count("\n", 0, max(self._source.find(statement), 0))
        frames = [(lines_before + int(place[0]), "", 1)] if place else []
        cause: Cause = "syntax" if isinstance(error, duckdb.ParserException) else "raised"
        # Neither a list of overloads nor advice to change a locked setting helps here.
        message = re.split(r'\s+(?:Candidate functions:|Use "SET )', message)[0]
        return Error(cause, printable(message), ["Error", type(error).__name__], frames)


def _refused(why: str) -> CallFailed:
    return CallFailed(Error("refused", why))
