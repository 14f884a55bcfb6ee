"""What the parse tree of a reference shows: its columns, its order, and where ties would matter."""

import pickle
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError
from sqlglot.optimizer.qualify import qualify
from sqlglot.optimizer.scope import traverse_scope

from grader.bank.databases import Database, inserts, reversed_rows
from grader.languages.compare import Tolerance, difference, unmatched
from grader.languages.sql import rows
from grader.languages.sql.database import open_schema
from grader.languages.sql.dialects import NATIVE, TITLES, named_in
from grader.languages.sql.program import SqlProgram
from grader.languages.sql.reading import read_as
from grader.languages.sql.statements import statements_of
from grader.model.errors import BankError
from grader.model.message import tr
from grader.model.submission import Schema
from grader.runner import codec
from grader.runner.errors import CallFailed
from grader.runner.protocol import Call

Place = tuple[str, str]
"""A table and one of its columns, as the schema spells them."""


class SortKey(NamedTuple):
    """One term of the reference's last ORDER BY."""

    position: int | None  # among the result's columns
    text: str
    is_descending: bool


class ReferenceQuery:
    """A reference, which can be run on a sample. `tree` is None if sqlglot cannot follow it."""

    def __init__(self, text: str, schema: Schema) -> None:
        self._schema, self._tables = schema, open_schema(schema)
        try:
            self._program = _loaded(text, schema)
        except CallFailed as failure:
            why = failure.error.message
            raise BankError(tr("the reference does not run ({why})", why=why)) from None
        empty = self._program.call(_call({}))
        if empty.error:
            raise BankError(tr("the reference does not run ({why})", why=empty.error.message))
        self.columns: list[str] = codec.decode(empty.value)[0]
        self.tree = self._parsed(text)

    def _parsed(self, text: str) -> exp.Expr | None:
        dialect = named_in(text) if named_in(text) in TITLES else NATIVE
        spans = statements_of(text)
        translated = read_as(dialect, text, spans, self._tables).statements
        # SQLite runs some queries that have no translation.
        sql = translated[0].sql if translated else text[slice(*spans[0])]
        try:
            tree = _rows_changed(sqlglot.parse_one(sql, dialect=NATIVE if translated else dialect))
            types: dict[str, Any] = dict(self._tables.in_lower_case().types)
            tree = qualify(tree, dialect="duckdb", schema=types, validate_qualify_columns=False)
            self._find_places(tree)
        except SqlglotError:
            return None
        for number, node in enumerate(tree.walk()):
            node.meta["number"] = number
        return tree

    def _find_places(self, tree: exp.Expr) -> None:
        """Notes on each table and column of the tree which of the schema's it is."""
        tables = {name.lower(): name for name in self._tables.columns}
        for scope in traverse_scope(tree):
            for source in scope.sources.values():
                if isinstance(source, exp.Table) and source.name.lower() in tables:
                    source.meta["table"] = tables[source.name.lower()]
        for scope in traverse_scope(tree):
            for column in scope.find_all(exp.Column):
                outer: Any = scope
                while outer and column.table not in outer.sources:
                    outer = outer.parent
                source = outer and outer.sources[column.table]
                if isinstance(source, exp.Table) and (table := source.meta.get("table")):
                    for name in self._tables.columns[table]:
                        if name.lower() == column.name.lower():
                            column.meta["place"] = table, name

    @cached_property
    def columns_used(self) -> dict[str, list[str]]:
        if self.tree is None:
            return self._tables.columns
        used: dict[str, list[str]] = defaultdict(list)
        for table in self.tree.find_all(exp.Table):
            if "table" in table.meta:
                used[table.meta["table"]] = []
        for name, column in dict.fromkeys(places_in(self.tree)):
            used[name].append(column)
        return dict(used) or self._tables.columns

    @cached_property
    def totals_with_a_default(self) -> list[Place]:
        """Columns whose total it defines even if they are all NULL, as in coalesce(sum(x), 0)."""
        places: list[Place] = []
        for default in self.tree.find_all(exp.Coalesce) if self.tree else ():
            if default.this.find(exp.AggFunc) or default.find_ancestor(exp.AggFunc):
                places += places_in(default.this)
        return list(dict.fromkeys(places))

    @cached_property
    def sort_keys(self) -> list[SortKey]:
        if not isinstance(self.tree, exp.Query) or self._schema.changes:
            return []
        order, selected = self.tree.args.get("order"), self.tree.selects
        keys = []
        for term in order.expressions if order else ():
            is_descending, key = bool(term.args.get("desc")), term.this
            if isinstance(key, exp.Var):  # ORDER BY ALL
                return [SortKey(*each, is_descending) for each in enumerate(self.columns)]
            name = key.name if isinstance(key, exp.Column) and not key.table else None
            found = (n for n, one in enumerate(selected) if one.alias == name or one.this == key)
            position = int(key.name) - 1 if key.is_int else next(found, None)
            text = _plain(key) if position is None else self.columns[position]
            keys.append(SortKey(position, text, is_descending))
        return keys

    @cached_property
    def ordered_by(self) -> list[str]:
        """With a key that is not in the result, only the whole rows can show their order."""
        names = [key.text for key in self.sort_keys if key.position is not None]
        is_shown = len(names) == len(self.sort_keys)
        is_clear = all(self.columns.count(name) == 1 for name in names)
        return names if is_shown and is_clear else self.columns

    def result(self, database: Database) -> list[list[Any]] | None:
        """None if it fails, or has too many rows."""
        return _result(self._program, _call(database))

    def has_one_answer(self, database: Database, result: list[list[Any]]) -> bool:
        """Whether no way of breaking ties, as at the end of a LIMIT, gives another result."""
        backwards = self.result(reversed_rows(database))
        if backwards is None or not self._agree(result, backwards, []):
            return False
        others = [_result(program, _call(database)) for program in self._tie_breakers]
        if not others or others[0] is None or others[1] is None:
            return True
        keys = [self.columns.index(name) for name in self.ordered_by]
        return self._agree(others[0], others[1], keys)

    def _agree(self, one: list[list[Any]], other: list[list[Any]], keys: list[int]) -> bool:
        ours, theirs = ([rows.comparable(row) for row in result] for result in (one, other))
        if any(unmatched(ours, theirs, Tolerance())):
            return False
        due, found = ([[row[at] for at in keys] for row in result] for result in (ours, theirs))
        return not difference(due, found, Tolerance())

    @cached_property
    def _tie_breakers(self) -> list[SqlProgram]:
        if self.tree is None or self._schema.changes:
            return []
        if not self.tree.find(exp.Order, exp.Limit, exp.Fetch):
            return []
        texts = [_breaking_ties(self.tree, down).sql("duckdb") for down in (False, True)]
        try:
            return [_loaded(text, self._schema) for text in texts]
        except CallFailed:
            return []


@lru_cache(64)
def reference_query(text: str, schema: Schema) -> ReferenceQuery:
    return ReferenceQuery(text, schema)


def places_in(node: exp.Expr) -> Iterator[Place]:
    return (column.meta["place"] for column in node.find_all(exp.Column) if "place" in column.meta)


def _rows_changed(tree: exp.Expr) -> exp.Expr:
    """For a change, the query of the rows that it touches."""
    if isinstance(tree, exp.Insert):
        return tree.expression or tree
    if not isinstance(tree, exp.Update | exp.Delete):
        return tree
    values = [term.expression for term in tree.expressions] or [exp.Literal.number(1)]
    query = exp.select(*values).from_(tree.this)
    others = [tree.args["from_"].this] if tree.args.get("from_") else tree.args.get("using") or []
    query.set("joins", [exp.Join(this=other) for other in others])
    for clause in ("where", "with_"):
        query.set(clause, tree.args.get(clause))
    return query


def _breaking_ties(tree: exp.Expr, is_descending: bool) -> exp.Expr:
    """Each sort goes on by the columns of its rows, in one direction."""
    tree = tree.copy()

    def extend(owner: exp.Expr, terms: list[exp.Expr]) -> None:
        order = owner.args.get("order") or exp.Order()
        if not order.find(exp.Var):
            for term in terms:
                order.append("expressions", exp.Ordered(this=term, desc=is_descending))
            owner.set("order", order)

    for node in list(tree.find_all(exp.Select, exp.SetOperation)):
        if isinstance(node, exp.Query) and (node.args.get("order") or node.args.get("limit")):
            extend(node, [exp.Literal.number(n + 1) for n in range(len(node.selects))])
    for window in list(tree.find_all(exp.Window)):
        sees_ties = isinstance(window.this, exp.RowNumber | exp.Lag | exp.Lead | exp.Ntile)
        if sees_ties and window.args.get("order") and (select := window.parent_select):
            plain = [one.unalias().copy() for one in select.selects if not one.find(exp.Window)]
            extend(window, plain)
    return tree


def _plain(key: exp.Expr) -> str:
    """Without the aliases of the reference's tables, which mean nothing to a student."""

    def bare(node: exp.Expr) -> exp.Expr:
        is_column = isinstance(node, exp.Column)
        return exp.column(node.meta.get("place", ("", node.name))[1]) if is_column else node

    return key.transform(bare).sql("duckdb")


def _loaded(text: str, schema: Schema) -> SqlProgram:
    program = SqlProgram(text, schema, text_may_be_dates=True)
    program.load()
    return program


def _call(database: Database) -> Call:
    return Call("", pickle.dumps(((inserts(database),), {})))


def _result(program: SqlProgram, call: Call) -> list[list[Any]] | None:
    reply = program.call(call)
    return None if reply.error else list(codec.decode(reply.value)[1])
