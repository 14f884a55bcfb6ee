"""The real data's rows by number, and the keys that tie them together."""

import re
import threading
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import duckdb

from grader.bank.databases import Database, identifier
from grader.bank.foreign_keys import ForeignKey, split_foreign_keys
from grader.languages.sql.constraints import without_orphans
from grader.languages.sql.database import connect_to, open_schema
from grader.model.errors import BankError
from grader.model.message import tr
from grader.model.submission import Schema

_TABLE_BITS = 40
_MOST_SECONDS = 120
_LONGEST_CHAIN = 30  # of references that are followed from one row
_MOST_PARTS = 50  # of a whole, such as the lines of an invoice
_NUMBER = re.compile(r"U?(TINY|SMALL|BIG|HUGE)?INT(EGER)?|DOUBLE|FLOAT|DECIMAL\(.*\)")
_PLAIN = re.compile(rf"{_NUMBER.pattern}|VARCHAR|BOOLEAN|DATE|TIME|TIMESTAMP")

Rows = set[int]
"""Each is a rowid plus its table's offset."""


class RealTables:
    """Reads a database's file, which is open only inside `opened`."""

    def __init__(self, path: Path, schema: Schema) -> None:
        self._path = path
        self.schema = open_schema(schema)
        self._names = list(self.schema.columns)
        self.offsets = {name: n << _TABLE_BITS for n, name in enumerate(self._names)}
        declared = [
            ForeignKey(rule.table, (*rule.columns,), rule.parent, (*rule.parent_columns,))
            for rule in self.schema.constraints
            if rule.parent
        ]
        self.keys = list(dict.fromkeys([*split_foreign_keys(schema.definition)[1], *declared]))

    @contextmanager
    def opened(self) -> Iterator[None]:
        with connect_to({"real data": self._path}) as self._cursor:
            self._cursor.execute('USE "real data"')
            yield

    def ask(self, query: str) -> list[Any] | None:
        """None if DuckDB refuses it."""
        timer = threading.Timer(_MOST_SECONDS, self._cursor.interrupt)
        timer.start()
        try:
            return self._cursor.execute(query).fetchall()
        except duckdb.InterruptException:  # going on without it would make the tests vary
            why = tr("the reference takes over {n} s on {file}", n=_MOST_SECONDS, file=self._path)
            raise BankError(why) from None
        except duckdb.Error:
            return None
        finally:
            timer.cancel()

    def _fetch(self, query: str) -> list[Any]:
        try:
            return self._cursor.execute(query).fetchall()
        except duckdb.Error as error:
            why = tr("{file} does not fit its schema: {why}", file=self._path, why=error)
            raise BankError(why) from None

    def may_be_null(self, table: str, column: str) -> bool:
        return not self._has_rule(table, column, "NOT NULL")

    def is_unique(self, table: str, column: str) -> bool:
        return self._has_rule(table, column, "PRIMARY KEY", "UNIQUE")

    def _has_rule(self, table: str, column: str, *kinds: str) -> bool:
        rules = self.schema.constraints
        return any((r.table, r.columns) == (table, [column]) and r.kind in kinds for r in rules)

    def any_rows(self, table: str, count: int) -> list[int]:
        return self._numbers(table, f"FROM {identifier(table)} c", count)

    def unmatched(self, key: ForeignKey, count: int) -> tuple[list[int], list[int]]:
        """Rows that have no parent, and parents that have no such row."""
        child, parent, on = identifier(key.table), identifier(key.parent), self._on
        return (
            self._numbers(key.table, f"FROM {child} c ANTI JOIN {parent} p ON {on(key)}", count),
            self._numbers(
                key.parent, f"FROM {parent} c ANTI JOIN {child} p ON {on(key, 'p', 'c')}", count
            ),
        )

    def _numbers(self, table: str, source: str, count: int) -> list[int]:
        found = self._fetch(f"SELECT c.rowid {source} ORDER BY hash(c.rowid) LIMIT {count}")
        return [row + self.offsets[table] for (row,) in found]

    def children(self, rows: Rows, tables: Collection[str], most: int) -> dict[int, list[int]]:
        """For each row, up to `most` that refer to it from each of these tables."""
        found: dict[int, list[int]] = defaultdict(list)
        for key in self.keys:
            if key.table in tables:
                for parent, children in self._linked(key, rows, True, most):
                    found[parent] += children
        return found

    def completed(self, samples: Sequence[tuple[Rows, bool]]) -> list[Rows]:
        """Each with the rows that it refers to and, where asked, all the parts of each whole."""
        done = [set(rows) for rows, _ in samples]
        fresh = [set(rows) for rows in done]
        for _ in range(_LONGEST_CHAIN):
            wanted: Rows = set().union(*fresh)
            parents: dict[int, list[int]] = defaultdict(list)
            parts: dict[int, list[int]] = defaultdict(list)
            for key in self.keys:
                for row, others in self._linked(key, wanted, False, 1):
                    parents[row] += others
            for key in self._part_keys:
                for row, others in self._linked(key, wanted, True, _MOST_PARTS):
                    parts[row] += others
            for number, (_, takes_parts) in enumerate(samples):
                links = (parents, parts) if takes_parts else (parents,)
                found = {new for row in fresh[number] for by in links for new in by.get(row, ())}
                fresh[number] = found - done[number]
                done[number] |= found
        return done

    @cached_property
    def _part_keys(self) -> list[ForeignKey]:
        """A right query may take an invoice's total or add up its lines, so all must be there."""
        found = []
        for table, columns in self.schema.columns.items():
            keys = [key for key in self.keys if key.table == table and key.parent != table]
            key = min(keys, key=lambda key: columns.index(key.columns[0]), default=None)
            if key and self._may_hold_a_total(key.parent):
                names = ", ".join(map(identifier, key.columns))
                sizes = f"SELECT count(*) AS n FROM {identifier(table)} GROUP BY {names}"
                if (self._fetch(f"SELECT max(n) FROM ({sizes})")[0][0] or 0) <= _MOST_PARTS:
                    found.append(key)
        return found

    def _may_hold_a_total(self, table: str) -> bool:
        in_keys = {name for key in self.keys if key.table == table for name in key.columns}
        return any(
            _NUMBER.fullmatch(kind) and name not in in_keys and not self.is_unique(table, name)
            for name, kind in self.schema.types[table].items()
        )

    def _linked(
        self, key: ForeignKey, rows: Rows, is_down: bool, most: int
    ) -> Iterator[tuple[int, list[int]]]:
        """Each row's parent or, going down, its children."""
        ours, theirs = (key.parent, key.table) if is_down else (key.table, key.parent)
        if not (own := self._by_table(rows).get(ours)):
            return
        on = self._on(key, *("ba" if is_down else "ab"))
        for row, others in self._fetch(
            f"SELECT a.rowid, min_by(b.rowid, hash(b.rowid), {most}) FROM {identifier(ours)} a "
            f"JOIN {identifier(theirs)} b ON {on} WHERE a.rowid IN {_listed(own)} GROUP BY 1"
        ):
            yield row + self.offsets[ours], [other + self.offsets[theirs] for other in others]

    def _on(self, key: ForeignKey, child: str = "c", parent: str = "p") -> str:
        types, tests = self.schema.types, []
        for ours, theirs in zip(key.columns, key.parent_columns, strict=True):
            kinds = {types[key.table][ours], types[key.parent][theirs]}
            cast = "::VARCHAR" if len(kinds) > 1 and "VARCHAR" in kinds else ""
            tests.append(f"{child}.{identifier(ours)}{cast} = {parent}.{identifier(theirs)}{cast}")
        return " AND ".join(tests)

    def databases(self, samples: Sequence[Rows]) -> list[Database]:
        values: dict[int, dict[str, Any]] = {}
        for table, own in self._by_table(set().union(*samples)).items():
            types = self.schema.types[table]
            # Any other type goes back in from its text.
            cells = ", ".join(
                identifier(name) + ("" if _PLAIN.fullmatch(kind) else "::VARCHAR")
                for name, kind in types.items()
            )
            query = f"SELECT rowid, {cells} FROM {identifier(table)} WHERE rowid IN {_listed(own)}"
            for row, *record in self._fetch(query):
                values[row + self.offsets[table]] = dict(zip(types, record, strict=True))
        found = []
        for rows in samples:
            own_rows = self._by_table(rows & values.keys())
            database = {
                table: [values[row + offset] for row in own_rows.get(table, ())]
                for table, offset in self.offsets.items()
            }
            # A chain of references may have been too long to follow to its end.
            found.append(without_orphans(database, self.schema.constraints, ()))
        return found

    def holding(self, rows: Iterable[int]) -> set[str]:
        """The tables that these rows are in."""
        return {self._names[row >> _TABLE_BITS] for row in rows}

    def _by_table(self, rows: Iterable[int]) -> dict[str, list[int]]:
        found = defaultdict(list)
        for row in sorted(rows):
            table, rowid = divmod(row, 1 << _TABLE_BITS)
            found[self._names[table]].append(rowid)
        return found


def _listed(rowids: list[int]) -> str:
    return f"(SELECT unnest('{rowids}'::BIGINT[]))"
