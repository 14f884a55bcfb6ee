"""Rewrites a query so that each of its rows lists the stored rows that it was made from.

The result is only used to look for telling rows, so it may be approximate.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError

from grader.languages.sql.translation.analysis import sources_of

LINEAGE = "_lineage"
MARK = -1  # in a lineage, where a row met the condition in its select's `meta["mark"]`


class Tracer:
    """Adds the lineage to the selects of one tree. A row's number is its rowid plus an offset."""

    def __init__(
        self, tree: exp.Expr, offsets: Mapping[str, int], follows_subqueries: bool
    ) -> None:
        self._offsets = offsets
        self._follows_subqueries = follows_subqueries
        self._ctes = {cte.alias for cte in tree.find_all(exp.CTE)}
        for cte in list(tree.find_all(exp.CTE)):
            self.trace(cte.this)

    def trace(self, query: exp.Expr) -> None:
        """Gives the query one more column."""
        query = query.unnest()
        if isinstance(query, exp.Union):
            self.trace(query.left)
            self.trace(query.right)
        elif isinstance(query, exp.SetOperation):
            self.trace(query.replace(query.left))
        elif isinstance(query, exp.Select) and LINEAGE not in query.named_selects:
            rows = self.of_one_row(query)
            if is_aggregated(query):
                rows = f"flatten(list({rows}))"
            elif query.args.get("distinct") and not query.find(exp.Window):
                rows = f"any_value({rows})"
                query.set("distinct", None)
                query.set("group", exp.Group(all=True))
            for window in list(own(query, exp.Window)):
                if isinstance(window.this, exp.Lag | exp.Lead):
                    neighbour = window.copy()
                    neighbour.this.set("this", parsed(rows))
                    neighbour.this.set("default", None)
                    rows = f"flatten([{rows}, {neighbour.sql('duckdb')}])"
                    break
            query.append("expressions", exp.alias_(parsed(rows), LINEAGE))

    def of_one_row(self, select: exp.Select) -> str:
        """The lineage of a row of its FROM clause, as SQL."""
        parts = ["[]::BIGINT[]"]
        for source in sources_of(select):
            alias = exp.to_identifier(source.alias_or_name, quoted=True).sql("duckdb")
            if "table" in source.meta:
                parts.append(f"[{alias}.rowid + {self._offsets[source.meta['table']]}]")
            elif isinstance(source, exp.Subquery) and isinstance(source.unnest(), exp.Query):
                self.trace(source.this)
                parts.append(f"{alias}.{LINEAGE}")
            elif isinstance(source, exp.Table) and source.name in self._ctes:
                parts.append(f"{alias}.{LINEAGE}")
        if mark := select.meta.get("mark"):
            parts.append(f"CASE WHEN {mark} THEN [{MARK}] END")
        if self._follows_subqueries and (where := select.args.get("where")):
            with suppress(SqlglotError):
                parts += self._of_subqueries(where)
        return f"flatten([{', '.join(parts)}])"

    def _of_subqueries(self, where: exp.Expr) -> Iterator[str]:
        """One match for each IN or EXISTS, since the row depends on it."""
        for query in list(own(where, exp.Select, exp.SetOperation)):
            is_total = isinstance(query, exp.Select) and is_aggregated(query)
            if is_total and not query.args.get("group") and not outer_columns(query):
                continue  # of a whole table
            holder = query.parent.parent if isinstance(query.parent, exp.Subquery) else None
            holding = exp.Subquery(this=query.copy())
            self.trace(holding.this)
            match = f"(SELECT any_value({LINEAGE}) FROM {holding.sql('duckdb')} AS _inner(_value)"
            if isinstance(holder, exp.In) and not isinstance(holder.this, exp.Tuple):
                match += f" WHERE _value = {holder.this.sql('duckdb')}"
            yield match + ")"


def parsed(sql: str) -> exp.Expr:
    return sqlglot.parse_one(sql, dialect="duckdb")


def own(node: exp.Expr, *kinds: type) -> Iterator[Any]:
    """Its parts of these kinds, less those inside a nested query."""

    def is_nested(part: exp.Expr) -> bool:
        return part is not node and isinstance(part, exp.Select | exp.SetOperation)

    return (part for part in node.dfs(is_nested) if part is not node and isinstance(part, kinds))


def has_aggregate(node: exp.Expr) -> bool:
    """Not counting a window function."""
    found = [node] if isinstance(node, exp.AggFunc) else own(node, exp.AggFunc)
    calls = (call.parent if isinstance(call.parent, exp.Filter) else call for call in found)
    return any(not isinstance(c.parent, exp.Window) or c.arg_key != "this" for c in calls)


def is_aggregated(select: exp.Expr) -> bool:
    return bool(select.args.get("group")) or has_aggregate(select)


def outer_columns(query: exp.Expr) -> list[exp.Column]:
    """Those that it takes from a query around it."""
    inner = {s.alias_or_name for select in query.find_all(exp.Select) for s in sources_of(select)}
    return [column for column in query.find_all(exp.Column) if column.table not in ("", *inner)]


def standing_alone(query: exp.Expr) -> exp.Expr:
    """A copy with the CTEs around it, and without the conditions that tie it to an outer row."""
    alone, is_recursive = query.copy(), False
    ctes: list[exp.Expr] = []
    around: exp.Expr | None = query
    while around:
        if clause := around.args.get("with_"):
            ctes = [cte.copy() for cte in clause.expressions] + ctes
            is_recursive |= bool(clause.args.get("recursive"))
        around = around.parent
    for column in outer_columns(alone):
        if condition := column.find_ancestor(exp.Predicate):
            condition.replace(exp.true())
    alone.set("with_", exp.With(expressions=ctes, recursive=is_recursive) if ctes else None)
    return alone
