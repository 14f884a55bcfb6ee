"""Changes the databases that a query fails on, to find out what it is about them."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache, partial
from typing import Any, NamedTuple

import duckdb

from grader.bank.databases import Database, identifier, inserts, reversed_rows
from grader.languages.causes.evidence import Evidence, Finding, Observation
from grader.languages.sql import constraints
from grader.languages.sql.database import Constraint, OpenSchema
from grader.model.message import Text, message

_CONFIRMATIONS = 4
_MOST_ROWS = 400  # a sample of real data may be too large to change many times
_MOST_EXPERIMENTS = 24
Change = Callable[[Database], Database]


class Experiment(NamedTuple):
    """A change that takes one feature out of a database, and leaves alone one that lacks it."""

    id: str
    change: Change
    outcome: Text
    hint: Text
    control: Change | None = None  # a like change that keeps the feature, and so the failure


class DatabaseExperiments:
    """Finds a feature that all failing databases have, and without which the query is right."""

    def __init__(
        self, evidence: Evidence, schema: OpenSchema, names: Collection[str], statement: str
    ) -> None:
        """`names` are the listed tables and columns, and the words of the query."""
        self._evidence = evidence
        self._schema = schema
        self._names = names
        self._literals = set(re.findall(r"'(\w+)'", statement))
        self._failing = [call.case.args[0].database for call in evidence.wrong]
        self._known = [*self._failing, *(call.case.args[0].database for call in evidence.right)]

    def find(self, smallest: Database) -> Finding | None:
        if not _is_small(smallest):
            return None
        tries = 0
        failing = [smallest, *filter(_is_small, self._failing)]
        for experiment in self._experiments():
            change = experiment.change
            if any(change(database) == database for database in failing):
                continue
            if (tries := tries + 1) > _MOST_EXPERIMENTS:
                break
            if self._fixes(experiment, smallest):
                observed = message(
                    "Your answer is right {once}, on the failing databases that we tried.",
                    once=experiment.outcome,
                )
                return Finding(experiment.id, observed, experiment.hint)
        return None

    def _fixes(self, experiment: Experiment, smallest: Database) -> bool:
        # Nearly any change cures the smallest database, so larger ones must confirm it.
        others = [call.case.args[0].database for call in self._evidence.sample(_CONFIRMATIONS)]
        cured, sizes = [], []
        for database in (smallest, *filter(_is_small, others)):
            if again := self._run(changed := experiment.change(database)):
                is_small = database is smallest and not again.fault
                backwards = self._run(reversed_rows(changed)) if is_small else None
                if again.fault or (backwards and backwards.fault):
                    return False
                cured.append(again)
                sizes.append(_size(changed))
        kept = experiment.control and self._run(experiment.control(smallest))
        if kept and not kept.fault:
            return False
        has_rows = experiment.id == "when_null" or any(call.expected[1] for call in cured)
        # With fewer rows than any failure has, a query is right whatever was taken out.
        return len(cured) > 1 and has_rows and max(sizes) >= _size(smallest)

    def _run(self, database: Database) -> Observation | None:
        if not self._is_valid(database):
            return None
        return self._evidence.probe(self._evidence.wrong[0], [inserts(database)])

    def _is_valid(self, database: Database) -> bool:
        """Fills the tables just once, for all CHECK constraints and for the columns' types."""
        rules = self._schema.constraints
        keys = [rule for rule in rules if rule.kind != "CHECK"]
        if constraints.violation(database, self._schema._replace(constraints=keys)):
            return False
        checks = [
            f"SELECT 1 FROM {identifier(rule.table)} WHERE NOT {rule.expression}"
            for rule in rules
            if rule.kind == "CHECK" and database.get(rule.table)
        ]
        query = " UNION ALL ".join(["SELECT 1 WHERE false", *checks])
        return _finds_nothing(self._schema.cursor, f"{inserts(database)} {query}")

    def _experiments(self) -> Iterator[Experiment]:
        tables = [table for table in self._schema.columns if table in self._names]
        columns = [(t, c) for t in tables for c in self._schema.columns[t] if c in self._names]
        links = [r for r in self._schema.constraints if r.parent and r.table in tables]
        keys = {(r.table, c) for r in links for c in r.columns} | {(t, "id") for t in tables}
        plain = [place for place in columns if place not in keys]
        for table, column in columns:
            yield Experiment(
                "when_null",
                partial(self._filled, table, column),
                message("once each NULL in {name} is filled in", name=f"{table}.{column}"),
                message(
                    "A comparison with NULL is never true, also in NOT IN, and aggregates skip "
                    "NULL. What does the statement ask for there?"
                ),
            )
        for table in tables:
            yield Experiment(
                "when_empty",
                partial(self._with_a_row, table),
                message("once the empty table {name} has a row", name=table),
                message("What should it give when there is nothing to join or to add up?"),
            )
        for rule in links:
            if rule.parent in tables and rule.parent != rule.table:
                yield Experiment(
                    "when_unmatched",
                    partial(self._with_children, rule),
                    message(
                        "once every row of {parent} has a match in {child}",
                        parent=rule.parent or "",
                        child=rule.table,
                    ),
                    message("What do your joins and counts do with a row that has no match?"),
                )
        for table in tables:
            yield Experiment(
                "when_duplicates",
                partial(
                    self._one_row_each, table, [c for c in self._schema.columns[table] if c != "id"]
                ),
                message("once no two rows of {name} are equal apart from their id", name=table),
                message("Should such rows count as one, or as several?"),
            )
        for table, column in plain:
            yield from self._on_values(table, column)
        for table, column in plain:
            yield from self._on_rows(table, column)
        for table, column in columns:
            if (table, column) in keys and column != "id":
                yield Experiment(
                    "when_several_matches",
                    partial(self._one_row_each, table, [column]),
                    message("once no two rows share a value of {name}", name=f"{table}.{column}"),
                    message("How should several rows for the same one be combined or counted?"),
                )

    def _on_values(self, table: str, column: str) -> Iterator[Experiment]:
        name, each = f"{table}.{column}", partial(partial, _with_values, table, column)
        yield Experiment(
            "when_ties",
            each(_untied),
            message("once the equal values in {name} are made different", name=name),
            message("What does the statement say about ties, and about equal values?"),
            each(lambda values: [_moved(value, 1) for value in values]),
        )
        limits = {int(word) for word in self._names if word.isdecimal()} - {0, 1}
        yield Experiment(
            "when_at_limit",
            each(lambda values: [v + 2 if _is_amount(v) and v in limits else v for v in values]),
            message("once no value in {name} equals a number in your code", name=name),
            message("Should the comparison include its limit?"),
        )
        yield Experiment(
            "when_zero",
            each(lambda values: [v + 1 if _is_amount(v) and v == 0 else v for v in values]),
            message("once each 0 in {name} is made 1", name=name),
            message("Is 0 a divisor, or on the wrong side of a comparison?"),
        )
        yield Experiment(
            "when_negative",
            each(lambda values: [abs(v) if _is_amount(v) else v for v in values]),
            message("once the negative values in {name} are made positive", name=name),
            message("Does a step assume that they are positive?"),
        )
        yield Experiment(
            "when_time_of_day",
            each(lambda values: list(map(_at_midnight, values))),
            message("once every time in {name} is moved to midnight", name=name),
            message("Is a timestamp compared or grouped where a date is meant?"),
        )

    def _on_rows(self, table: str, column: str) -> Iterator[Experiment]:
        name = f"{table}.{column}"
        values = {row.get(column) for row in self._examples(table)}
        if len(mentioned := values & self._literals) == 1:  # as a filter's value is
            (wanted,) = mentioned
            yield Experiment(
                "when_other_values",
                partial(self._keeping, table, lambda row, _: row.get(column) == wanted),
                message(
                    "once only the rows where {name} is '{value}' are kept", name=name, value=wanted
                ),
                message("Is that condition missing somewhere?"),
            )
        is_rare = len(self._evidence.wrong) <= len(self._evidence.right)
        if not (is_rare and any(isinstance(_as_moment(value), dt.date) for value in values)):
            return
        rules = (rule for rule in self._schema.constraints if rule.parent and rule.table == table)
        for rule in rules:
            yield Experiment(
                "when_same_day",
                partial(self._one_row_a_day, table, rule.columns[0], column),
                message(
                    "once each {key} has at most one row a day in {name}",
                    key=rule.columns[0],
                    name=table,
                ),
                message("Should several rows on one day count once?"),
            )
        for length, outcome in (
            (len("2000"), message("once the dates in {name} all lie in one year", name=name)),
            (len("2000-01"), message("once the dates in {name} all lie in one month", name=name)),
        ):
            yield Experiment(
                "when_dates_span",
                partial(self._keeping, table, partial(_starts_alike, column, length)),
                outcome,
                message("What happens where one month or year ends and the next begins?"),
            )

    def _keeping(
        self, table: str, is_kept: Callable[[Any, Any], bool], database: Database
    ) -> Database:
        """`is_kept` is given a row, and the table's first row."""
        rows = database.get(table, ())
        return self._with_rows(table, [row for row in rows if is_kept(row, rows[0])], database)

    def _examples(self, table: str) -> Iterator[Any]:
        return (row for database in self._known for row in database.get(table, ()))

    def _filled(self, table: str, column: str, database: Database) -> Database:
        values = [row.get(column) for row in database.get(table, ())]
        if None not in values:
            return database
        rules = (r for r in self._schema.constraints if r.parent and r.table == table)
        if rule := next((r for r in rules if r.columns == [column]), None):
            database, filler = self._with_new_parent(rule, database)
        else:
            seen = (row.get(column) for row in self._examples(table))
            filler = next((value for value in seen if value), None)
        return _with_values(
            table, column, lambda cells: [filler if v is None else v for v in cells], database
        )

    def _with_new_parent(self, rule: Constraint, database: Database) -> tuple[Database, Any]:
        """A parent that nothing refers to yet, so that filling a NULL makes no other match."""
        parent, key = rule.parent or "", rule.parent_columns[0]
        rows = database.get(parent, ())
        if parent == rule.table and rows:
            return database, rows[0].get(key)
        row = self._new_row(parent, database)
        return {**database, parent: [*rows, row]}, row.get(key)

    def _new_row(self, table: str, database: Database) -> dict[str, Any]:
        row = dict(next(self._examples(table), {}))
        rows = database.get(table, ())
        for rule in self._schema.constraints:
            if rule.table != table:
                continue
            column = rule.columns[0] if rule.columns else ""
            if rule.parent:
                parents = database.get(rule.parent, ())
                row[column] = parents[0].get(rule.parent_columns[0]) if parents else None
            elif rule.kind in ("PRIMARY KEY", "UNIQUE") and len(rule.columns) == 1:
                taken = [other[column] for other in rows if other.get(column) is not None]
                row[column] = _moved(max(taken), 1) if taken else row.get(column)
        return row

    def _with_a_row(self, table: str, database: Database) -> Database:
        if database.get(table):
            return database
        return {**database, table: [self._new_row(table, database)]}

    def _with_children(self, rule: Constraint, database: Database) -> Database:
        column, key = rule.columns[0], rule.parent_columns[0]
        matched = {row.get(column) for row in database.get(rule.table, ())}
        for parent in database.get(rule.parent or "", ()):
            if parent.get(key) not in matched:
                child = {**self._new_row(rule.table, database), column: parent.get(key)}
                database = {**database, rule.table: [*database.get(rule.table, ()), child]}
        return database

    def _one_row_each(self, table: str, columns: Sequence[str], database: Database) -> Database:
        rows = database.get(table, ())
        kept = {tuple(row.get(column) for column in columns): row for row in rows}
        return self._with_rows(table, list(kept.values()), database)

    def _one_row_a_day(self, table: str, key: str, time: str, database: Database) -> Database:
        rows = database.get(table, ())
        kept = {(row.get(key), str(row.get(time))[: len("2000-01-01")]): row for row in rows}
        return self._with_rows(table, list(kept.values()), database)

    def _with_rows(self, table: str, kept: list[Any], database: Database) -> Database:
        if len(kept) == len(database.get(table, ())):
            return database
        smaller = {**database, table: kept}
        return constraints.without_orphans(smaller, self._schema.constraints, self._names)


@lru_cache(maxsize=1000)  # a class's wrong answers lead to the same few databases
def _finds_nothing(cursor: duckdb.DuckDBPyConnection, statements: str) -> bool:
    cursor.execute("BEGIN")
    try:
        return not cursor.execute(statements).fetchall()
    except duckdb.Error:
        return False
    finally:
        cursor.execute("ROLLBACK")


def _is_small(database: Database) -> bool:
    return constraints.size(database) <= _MOST_ROWS


def _with_values(
    table: str, column: str, change: Callable[[list[Any]], list[Any]], database: Database
) -> Database:
    rows = database.get(table, ())
    values = [row.get(column) for row in rows]
    if (changed := change(values)) == values:
        return database
    pairs = zip(rows, changed, strict=True)
    return {**database, table: [{**row, column: value} for row, value in pairs]}


def _starts_alike(column: str, length: int, row: Any, first: Any) -> bool:
    return str(row.get(column))[:length] == str(first.get(column))[:length]


def _is_amount(value: object) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def _as_moment(value: Any) -> Any:
    """A suite may write a date or a timestamp as text."""
    if isinstance(value, str) and value[4:5] == "-":
        with suppress(ValueError):
            return (dt.datetime if len(value) > 10 else dt.date).fromisoformat(value)
    return value


def _at_midnight(value: Any) -> Any:
    moment = _as_moment(value)
    if isinstance(moment, dt.datetime) and moment.time() != dt.time():
        return dt.datetime.combine(moment.date(), dt.time())
    return value


def _moved(value: Any, steps: int) -> Any:
    """A value that is a little larger."""
    moment = _as_moment(value)
    if isinstance(moment, dt.date):
        unit = dt.timedelta(seconds=1) if isinstance(moment, dt.datetime) else dt.timedelta(days=1)
        later = moment + steps * unit
        return str(later) if isinstance(value, str) else later
    if isinstance(value, str):
        return value + "x" * steps
    return value + steps if _is_amount(value) else value


def _untied(values: list[Any]) -> list[Any]:
    taken, untied = set(values), []
    seen: Counter[Any] = Counter()
    for value in values:
        seen[value] += 1
        moved = (_moved(value, steps) for steps in range(1, len(values) + 1))
        new = next((one for one in moved if one not in taken), value) if seen[value] > 1 else value
        taken.add(new)
        untied.append(new)
    return untied


def _size(database: Database) -> int:
    return sum(map(len, database.values()))
