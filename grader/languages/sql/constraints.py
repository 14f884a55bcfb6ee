"""A schema's constraints, applied to test databases."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from grader.bank.databases import Database, identifier, inserts
from grader.languages.sql.database import Constraint, OpenSchema


def violation(database: Database, schema: OpenSchema) -> str | None:
    """A constraint that the database breaks, in words."""
    for rule in schema.constraints:
        keys = [_key(row, rule.columns) for row in database.get(rule.table, ())]
        known = [key for key in keys if None not in key]
        if rule.kind == "NOT NULL":
            holds = known == keys
        elif rule.kind == "CHECK":
            holds = not keys or _check_holds(database, rule, schema)
        elif rule.parent:
            holds = _parent_keys(database, rule).issuperset(known)
        else:
            holds = len(set(known)) == len(known)
        if not holds:
            return f"{rule.kind} on {rule.table}({', '.join(rule.columns)})"
    return None


def _check_holds(database: Database, rule: Constraint, schema: OpenSchema) -> bool:
    rows = inserts({rule.table: database[rule.table]})
    query = f"BEGIN; {rows} FROM {identifier(rule.table)} WHERE NOT {rule.expression}"
    try:
        return not schema.cursor.execute(query).fetchall()
    finally:
        schema.cursor.execute("ROLLBACK")


def _parent_keys(database: Database, rule: Constraint) -> set[tuple[Any, ...]]:
    return {_key(row, rule.parent_columns) for row in database.get(rule.parent or "", ())}


def with_keys(database: Database, constraints: Collection[Constraint]) -> Database:
    """Make up the ids, and the rows referred to, that a statement's example leaves out."""
    tables = {name: [dict(row) for row in rows] for name, rows in database.items()}
    for rule in constraints:
        if rule.kind == "PRIMARY KEY" and rule.columns == ["id"]:
            for number, row in enumerate(tables.get(rule.table, ()), 1):
                row.setdefault("id", number)
    for rule in constraints:
        if rule.parent and rule.parent not in database:
            keys = {_key(row, rule.columns): 0 for row in tables.get(rule.table, ())}
            known = _parent_keys(tables, rule)
            wanted = (key for key in keys if None not in key and key not in known)
            parents = [dict(zip(rule.parent_columns, key, strict=True)) for key in wanted]
            tables.setdefault(rule.parent, []).extend(parents)
    return tables


def without_orphans(
    database: Database, constraints: Collection[Constraint], mentioned: Collection[str]
) -> Database:
    """Restore the foreign keys after rows were removed, by removing those that referred to them.

    A key that may be NULL, and that is not among the `mentioned` names, is cleared instead.
    """
    required = {(rule.table, *rule.columns) for rule in constraints if rule.kind == "NOT NULL"}
    tables = dict(database)
    for rule in constraints:
        if rule.parent is None or rule.table not in tables:
            continue
        parents = _parent_keys(tables, rule)
        can_clear = all(
            column not in mentioned and (rule.table, column) not in required
            for column in rule.columns
        )
        kept = []
        for row in tables[rule.table]:
            if None in (key := _key(row, rule.columns)) or key in parents:
                kept.append(row)
            elif can_clear:
                kept.append({**row, **dict.fromkeys(rule.columns)})
        tables[rule.table] = kept
    is_settled = size(tables) == size(database)
    return tables if is_settled else without_orphans(tables, constraints, mentioned)


def size(database: Database) -> int:
    return sum(map(len, database.values()))


def _key(row: Mapping[str, Any], columns: Iterable[str]) -> tuple[Any, ...]:
    return tuple(row.get(column) for column in columns)
