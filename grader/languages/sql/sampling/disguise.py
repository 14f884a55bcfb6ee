"""Swaps ids and names within a sample, so that a query cannot pass by listing the real ones."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from sqlglot import exp

from grader.bank.databases import Database
from grader.languages.sql.sampling.conditions import conditions_of
from grader.languages.sql.sampling.reference import Place, places_in
from grader.languages.sql.sampling.tables import RealTables


def disguised(database: Database, tree: exp.Expr, tables: RealTables, random: Random) -> Database:
    """Only what the reference shows and never tests is swapped, alike wherever it occurs."""
    selects = list(tree.find_all(exp.Select))
    tested = {p for select in selects for test in conditions_of(select) for p in _tested(test)}
    shown = [p for s in selects for one in s.selects for p in places_in(one) if _is_bare(one)]
    types = tables.schema.types
    for table, column in dict.fromkeys(shown):
        if types[table][column] == "VARCHAR":
            values = {row[column] for row in database[table]}
            kept = {row[c] for t, c in tested if types[t][c] == "VARCHAR" for row in database[t]}
            texts = [(t, c) for t in types for c in types[t] if types[t][c] == "VARCHAR"]
            database = _swapped(database, texts, _rotation(values - kept, random))
    for table in dict.fromkeys(table for table, _ in shown):
        for column, kind in types[table].items():
            family = _family((table, column), tables)
            is_id = kind.endswith(("INT", "INTEGER")) and tables.is_unique(table, column)
            if is_id and tested.isdisjoint(family):
                values = {row[column] for row in database[table]}
                database = _swapped(database, family, _rotation(values, random))
    return database


def _is_bare(selected: exp.Expr) -> bool:
    return not selected.find(exp.AggFunc, exp.Select)


def _tested(condition: exp.Expr) -> Iterable[Place]:
    """A test with a subquery is a kind of join. The subquery's own tests are found apart."""
    return () if condition.find(exp.Select) else places_in(condition)


def _family(place: Place, tables: RealTables) -> list[Place]:
    """The column, and all that foreign keys tie to it."""
    family = [place]
    for member in family:
        for key in tables.keys:
            for ours, theirs in zip(key.columns, key.parent_columns, strict=True):
                pair = [(key.table, ours), (key.parent, theirs)]
                family += [other for other in pair if member in pair and other not in family]
    return family


def _rotation(values: set[Any], random: Random) -> dict[Any, Any]:
    order = sorted(values - {None, ""})
    random.shuffle(order)
    return dict(zip(order, order[1:] + order[:1], strict=True))


def _swapped(database: Database, places: Iterable[Place], swaps: Mapping[Any, Any]) -> Database:
    tables = {name: [dict(row) for row in rows] for name, rows in database.items()}
    for table, column in places:
        for row in tables[table]:
            row[column] = swaps.get(row[column], row[column])
    return tables
