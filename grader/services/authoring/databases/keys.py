"""Checks the keys that a source declares against its rows, and finds those that it leaves out."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from duckdb import DuckDBPyConnection

from grader.bank.databases import identifier, identifiers
from grader.bank.foreign_keys import ForeignKey
from grader.model.message import tr, trn
from grader.services.authoring.databases.tables import SourceTable, one_value, types_of

_KEY_WORD = re.compile(r"(id|key|code|no|num|number)$")
_SELF_WORD = re.compile(r"parent|manager|mgr|boss|supervisor|reportsto|referre[rd]|replyto")
_MATCHED_BY_NAME, _MATCHED_BY_VALUE = 0.5, 0.9  # the share of rows that must find a parent
_FEWEST_VALUES = 3


def settle_keys(
    cursor: DuckDBPyConnection, tables: Sequence[SourceTable], notes: list[str]
) -> list[ForeignKey]:
    """Leaves each table with only the keys that hold, and gives the foreign keys."""
    finder = _KeyFinder(cursor, tables)
    for table in tables:
        finder.settle_own_keys(table, notes)
    keys = [key for table in tables for key in finder.declared(table, notes)]
    guessed = [key for table in tables for key in finder.guessed(table, keys)]
    if guessed:
        found = "; ".join(map(_in_short, guessed))
        notes.append(tr("These keys were found from names and values: {keys}.", keys=found))
    settled = []
    for key in dict.fromkeys([*keys, *guessed]):
        if orphans := finder.orphans(key)[0]:
            notes.append(
                trn(
                    "{key}: {n} row refers to nothing. Tests may hold it too.",
                    "{key}: {n} rows refer to nothing. Tests may hold such rows too.",
                    orphans,
                    key=_in_short(key),
                )
            )
        settled.append(key._replace(is_enforced=not orphans and finder.has_like_types(key)))
    return settled


class _KeyFinder:
    def __init__(self, cursor: DuckDBPyConnection, tables: Sequence[SourceTable]) -> None:
        self._cursor = cursor
        self._tables = {table.name.lower(): table for table in tables}
        self._types = {table.name: types_of(cursor, table.name) for table in tables}

    def settle_own_keys(self, table: SourceTable, notes: list[str]) -> None:
        self._free_rowid(table, notes)
        columns = self._types[table.name]
        counts = ", ".join(f"count({identifier(column)})" for column in columns)
        (known,) = self._cursor.execute(f"SELECT {counts} FROM {identifier(table.name)}").fetchall()
        full = {column for column, n in zip(columns, known, strict=True) if n == table.size}
        table.required = full if table.required is None else table.required & full
        table.unique = [key for key in table.unique if self._is_unique(table, key)]
        candidates = [table.primary_key] if table.primary_key else self._likely_keys(table)
        holding = (key for key in candidates if full >= {*key} and self._is_unique(table, key))
        table.primary_key = next(holding, ())

    def _free_rowid(self, table: SourceTable, notes: list[str]) -> None:
        """Samples are drawn by DuckDB's own rowid, which a column of that name would hide."""
        for column in self._types[table.name]:
            if column.lower() == "rowid":
                new = f"{column}_"
                self._cursor.execute(
                    f"ALTER TABLE {identifier(table.name)} RENAME {column} TO {identifier(new)}"
                )
                place = f"{table.name}.{column}"
                notes.append(tr("{place} is renamed {name}.", place=place, name=new))
                table.primary_key = tuple(new if n == column else n for n in table.primary_key)
        self._types[table.name] = types_of(self._cursor, table.name)

    def _likely_keys(self, table: SourceTable) -> list[tuple[str, ...]]:
        """A column of measurements may be unique by chance, so names and places count."""
        types = self._types[table.name]
        usable = [name for name, kind in types.items() if not kind.startswith(("DOUBLE", "DECI"))]
        own = [name for name in usable if _names_a_row_of(name, "", table.name)]
        first = [name for name in usable[:1] if name == next(iter(types))]
        named = [name for name in usable if _KEY_WORD.search(_letters(name))]
        pairs = combinations(list(dict.fromkeys([*first, *named, *usable[:2]]))[:5], 2)
        return [*((name,) for name in (*own, *first)), *pairs] if table.size > 1 else []

    def _is_unique(self, table: SourceTable, key: Sequence[str]) -> bool:
        if not self._types[table.name].keys() >= {*key}:
            return False
        known = " AND ".join(f"{identifier(name)} IS NOT NULL" for name in key)
        repeats = f"WHERE {known} GROUP BY {identifiers(key)} HAVING count(*) > 1 LIMIT 1"
        return not one_value(self._cursor, f"SELECT 1 FROM {identifier(table.name)} {repeats}")

    def declared(self, table: SourceTable, notes: list[str]) -> Iterator[ForeignKey]:
        """With names as their tables spell them."""
        for key in table.foreign_keys:
            parent = self._tables.get(key.parent.lower())
            ours = self._spelled(table, key.columns)
            theirs = (
                self._spelled(parent, key.parent_columns or parent.primary_key) if parent else ()
            )
            if parent and len(ours) == len(theirs) == len(key.columns):
                yield ForeignKey(table.name, ours, parent.name, theirs)
            else:
                why = tr("The key {key} names something that is missing, and is left out.")
                notes.append(why.format(key=_in_short(key)))

    def _spelled(self, table: SourceTable, names: Sequence[str]) -> tuple[str, ...]:
        own = {name.lower(): name for name in self._types[table.name]}
        return tuple(own[name.lower()] for name in names if name.lower() in own)

    def guessed(self, table: SourceTable, known: Sequence[ForeignKey]) -> Iterator[ForeignKey]:
        taken = {name for key in known if key.table == table.name for name in key.columns}
        by_letters = {_letters(name): name for name in self._types[table.name]}
        for parent in self._tables.values():
            theirs = parent.primary_key
            ours = tuple(by_letters.get(_letters(name), "") for name in theirs)
            is_new = not taken >= {*ours} and {*ours} != {*table.primary_key}
            if len(theirs) > 1 and all(ours) and is_new:
                key = ForeignKey(table.name, ours, parent.name, theirs)
                if self._share_matched(key) >= _MATCHED_BY_VALUE:
                    yield key
        for column in self._types[table.name]:
            if column not in taken:
                rated = list(self._candidates(table, column))
                yield from (key for _, key in sorted(rated, reverse=True)[:1])

    def _candidates(
        self, table: SourceTable, column: str
    ) -> Iterator[tuple[tuple[bool, float], ForeignKey]]:
        is_own_key = table.primary_key == (column,)
        for parent in self._tables.values():
            if len(parent.primary_key) != 1 or (parent is table and is_own_key):
                continue
            (theirs,) = parent.primary_key
            key = ForeignKey(table.name, (column,), parent.name, (theirs,))
            is_named = _names_a_row_of(column, theirs, parent.name) and _letters(column) != "id"
            if is_own_key:  # as in a table of details, but not the other way round too
                is_named &= not _names_a_row_of(column, "", table.name)
            is_named |= parent is table and bool(_SELF_WORD.search(_letters(column)))
            # Small numbers match any id by chance, but texts do not.
            is_text = self._types[table.name][column] == "VARCHAR" and not is_own_key
            if is_named or (is_text and self.has_like_types(key) and self._varies(table, column)):
                share = self._share_matched(key)
                if share >= (_MATCHED_BY_NAME if is_named else _MATCHED_BY_VALUE):
                    yield (is_named, share), key

    def _varies(self, table: SourceTable, column: str) -> bool:
        values = f"SELECT count(DISTINCT {identifier(column)}) FROM {identifier(table.name)}"
        return bool(one_value(self._cursor, values) >= _FEWEST_VALUES)

    def _share_matched(self, key: ForeignKey) -> float:
        orphans, rows = self.orphans(key)
        return 1 - orphans / rows if rows else 0.0

    def has_like_types(self, key: ForeignKey) -> bool:
        return all(
            re.sub(r"^U?\w*INT(EGER)?$|^DECIMAL.*", "", self._types[key.table][ours])
            == re.sub(r"^U?\w*INT(EGER)?$|^DECIMAL.*", "", self._types[key.parent][theirs])
            for ours, theirs in zip(key.columns, key.parent_columns, strict=True)
        )

    def orphans(self, key: ForeignKey) -> tuple[int, int]:
        """How many rows refer to nothing, and how many refer at all."""
        cast = "" if self.has_like_types(key) else "::VARCHAR"
        pairs = list(zip(key.columns, key.parent_columns, strict=True))
        on = " AND ".join(f"c.{identifier(a)}{cast} = p.{identifier(b)}{cast}" for a, b in pairs)
        known = " AND ".join(f"c.{identifier(name)} IS NOT NULL" for name in key.columns)
        found = f"EXISTS (FROM {identifier(key.parent)} p WHERE {on})"
        ((orphans, rows),) = self._cursor.execute(
            f"SELECT count(*) FILTER (NOT {found}), count(*) FROM {identifier(key.table)} c "
            f"WHERE {known}"
        ).fetchall()
        return orphans, rows


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _names_a_row_of(column: str, key: str, table: str) -> bool:
    """As `customer_id` or `BillingCustomerID` does of `customers`, whose key may be `id`."""
    column, key, table = map(_letters, (column, key, table))
    stems = {table, table.removesuffix("s"), table.removesuffix("es"), re.sub("ies$", "y", table)}
    if not key:
        return column == "id" or (column not in stems and _KEY_WORD.sub("", column) in stems)
    if key != "id" and column.endswith(key):
        return True
    return _KEY_WORD.sub("", column).endswith(tuple(filter(None, stems)))


def _in_short(key: ForeignKey) -> str:
    return f"{key.table}({', '.join(key.columns)}) -> {key.parent}"
