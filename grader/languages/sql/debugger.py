"""Runs a query or a part of it on the example, and hands over the database that it fails on."""

import copy
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from grader.bank import Exercise
from grader.bank.databases import identifier, inserts
from grader.bank.examples import listed_tables
from grader.languages.cases import CallRecord
from grader.languages.debugger import Debugger, Start
from grader.languages.sql.constraints import with_keys
from grader.languages.sql.database import bare_tables, open_schema
from grader.languages.sql.examples import examples_of, run_on
from grader.languages.sql.explainer import SqlExplainer
from grader.languages.sql.rows import sql_cell
from grader.languages.sql.statements import statements_of
from grader.languages.sql.text import blanked, masked, with_caret
from grader.model.debugging import Replay, RunStep
from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.model.results import TRACEBACK, Drawing, Failure, Table
from grader.runner import codec
from grader.runner.protocol import Reply

_WITH = re.compile(r"\s*WITH\s+(RECURSIVE\s+)?", re.I)
_CTE = re.compile(r'\s*(\w+|"[^"]*"|`[^`]*`)\s*(\([^()]*\))?\s*AS\b[\w\s]*\(', re.I)
_ROWS_SHOWN = 100


class SqlDebugger(Debugger):
    """A call is the name of a CTE or a table, or a query that may use the answer's CTEs."""

    def run(self, call: str | None, start: Start, with_reference: bool) -> list[RunStep]:
        exercise, source = self._exercise, self._source
        if call is not None:
            exercise, source = _taking_queries(exercise), replace(source, text=self._part(call))
        steps = []
        constraints = open_schema(exercise.schema).constraints
        with start(exercise, source) as answer:
            for number, example in enumerate(examples_of(exercise), 1):
                outcome = run_on(answer, with_keys(example.database, constraints))
                step = RunStep(code=[call or tr("example {n}", n=number)])
                if outcome.reply.error:
                    step.failure = SqlExplainer(exercise, source).failed_call(outcome)
                    _point_into_call(step.failure, outcome.reply, source.text, call or "")
                else:
                    step.exhibits.append((tr("yours"), _table(outcome.reply)))
                if call is not None:
                    return [step]
                # `verify` proves that the reference gives the stated rows.
                label = tr("reference") if with_reference else tr("expected")
                step.exhibits.append((label, Table(example.columns, example.rows)))
                steps.append(step)
        return steps

    def replay(self, calls: Sequence[CallRecord], earlier: Sequence[CallRecord]) -> Replay:
        assert calls[-1].case
        return Replay(database=str(calls[-1].case.args[0]))

    def replay_example(self, number: int) -> Replay:
        constraints = open_schema(self._exercise.schema).constraints
        database = examples_of(self._exercise)[number].database
        return Replay(database=str(inserts(with_keys(database, constraints))))

    def replay_call(self, call: str) -> Replay:
        why = tr(
            "A query has no lines to step through. `dsdrill run {name} CALL` runs a part of it.",
            name=self._exercise.name,
        )
        raise DsdrillError(why)

    def script(self, replay: Replay, path: Path | None) -> str:
        query = _text(self._exercise.without_statement(self._source.text))
        if path and self._source.places is None:
            query = f'Path({path.resolve().as_posix()!r}).read_text(encoding="utf-8-sig")'
        lines = ["from pathlib import Path", "", "import duckdb", "", "db = duckdb.connect()"]
        lines.append(f"db.execute({_text(self._tables())})")
        if replay.database:
            lines.append(f"db.execute({_text(replay.database)})")
        lines.append(f"query = {query}")
        if changed := self._exercise.entry.changes:
            return "\n".join([*lines, "db.execute(query)", f"print(db.table({changed!r}))", ""])
        return "\n".join([*lines, "print(db.sql(query))", ""])

    def inputs(self, replay: Replay, names: dict[str, Any]) -> dict[str, Any]:
        import duckdb

        with duckdb.connect() as database:
            database.execute(f"{self._tables()}\n{replay.database}")
            return {
                name: database.sql(f"FROM {identifier(name)}").df()
                for name in listed_tables(self._exercise.statement)
            }

    def _tables(self) -> str:
        return bare_tables(open_schema(self._exercise.schema).types)

    def _part(self, call: str) -> str:
        """The answer up to the end of its CTEs, so that their lines keep their numbers."""
        text = self._source.text
        start = next(iter(statements_of(text)), (len(text), 0))[0]
        names, end = _ctes(text, start)
        if re.fullmatch(r"\w+", call := call.strip().removesuffix(";")):
            known = [*names, *open_schema(self._exercise.schema).columns]
            if call.casefold() not in map(str.casefold, known):
                why = tr(
                    "{name} is neither a CTE of your query nor a table. Name one of these, "
                    "or give a whole query: {names}.",
                    name=call,
                    names=", ".join([*names, *listed_tables(self._exercise.statement)]),
                )
                raise DsdrillError(why)
            call = f"SELECT * FROM {call}"
        if names and (own := _WITH.match(masked(call))):
            call = f",{blanked(own[0][1:])}{call[own.end() :]}"
        return f"{text[:end]}\n{call}"


def _ctes(text: str, start: int) -> tuple[list[str], int]:
    """The names in the WITH clause of the statement that starts here, and where the clause ends."""
    code, names, end = masked(text), [], start
    found = _WITH.match(code, start)
    while found and (cte := _CTE.match(code, found.end())):
        depth, end = 1, cte.end()
        while depth and end < len(code):
            depth += {"(": 1, ")": -1}.get(code[end], 0)
            end += 1
        names.append(text[slice(*cte.span(1))].strip('"`'))
        found = re.compile(r"\s*,").match(code, end)
    return names, end


def _point_into_call(failure: Failure, reply: Reply, text: str, call: str) -> None:
    """An error in the learner's own query is on no line of their file."""
    call, span = call.strip().removesuffix(";"), reply.error and reply.error.span
    if call and span and (start := span[0] - len(text) + len(call)) >= 0:
        place = Drawing(with_caret(call, (start, start + span[1] - span[0])))
        failure.exhibits = [(k, place if k == TRACEBACK else v) for k, v in failure.exhibits]
        failure.line = None


def _taking_queries(exercise: Exercise) -> Exercise:
    """An exercise that asks for changes would refuse a query."""
    if not exercise.entry.changes:
        return exercise
    other = copy.copy(exercise)
    other.entry = replace(exercise.entry, changes=None)
    other.schema = replace(exercise.schema, changes=None)
    other.solution = f"SELECT * FROM {identifier(exercise.entry.changes)}"
    return other


def _table(reply: Reply) -> Table:
    columns, rows = codec.decode(reply.value)
    shown = [list(map(sql_cell, row)) for row in rows[:_ROWS_SHOWN]]
    return Table(columns, shown, len(rows) - len(shown))


def _text(sql: str) -> str:
    escaped = sql.strip().replace("\\", "\\\\").replace('"""', '\\"\\"\\"')
    return f'"""\n{escaped}\n"""'
