"""Writes an UPDATE or a DELETE as a query for the rows that it changes, whatever it joins."""

from typing import NamedTuple

from sqlglot import exp

from grader.languages.sql.translation.analysis import sources_of
from grader.languages.sql.translation.strictness import Untranslatable, place_of
from grader.model.message import tr


class Change(NamedTuple):
    """A query for each row's id and new values, and where they go."""

    query: exp.Select
    table: str
    columns: list[str]  # none for a DELETE

    def applied(self, query: str) -> str:
        if not self.columns:
            return f'DELETE FROM "{self.table}" WHERE rowid IN ({query})'
        values = ", ".join(f'"{name}" = changed.value_{n}' for n, name in enumerate(self.columns))
        return (
            f'UPDATE "{self.table}" SET {values} '
            f"FROM (SELECT DISTINCT ON (row_id) * FROM ({query})) AS changed "
            f'WHERE "{self.table}".rowid = changed.row_id'
        )


def as_query(statement: exp.Expr, dialect: str) -> Change | None:
    if not isinstance(statement, exp.Update | exp.Delete):
        return None
    parts = statement.args
    assignments = statement.expressions
    for pair in assignments:
        if not (isinstance(pair, exp.EQ) and isinstance(pair.this, exp.Column)):
            raise Untranslatable(tr("Each part of SET must be column = value."), place_of(pair))
    named, *others = parts.get("tables") or [statement.this]
    joined = [parts["from_"].this] if parts.get("from_") else parts.get("using") or []
    query = _select_from(joined)
    # MySQL and SQL Server may name the table twice: once to change it, and once to join it.
    if dialect == "postgres" or not _source_named(query, named.alias_or_name):
        query = _select_from([statement.this or named, *joined])
    names = {pair.this.table.lower() for pair in assignments if pair.this.table}
    if names and dialect == "postgres":
        why = tr("A column after SET cannot have its table's name before it.")
        raise Untranslatable(why, place_of(assignments[0]))
    name = names.pop() if names else named.alias_or_name
    target = _source_named(query, name)
    if others or names or not isinstance(target, exp.Table):
        raise Untranslatable(tr("A statement must change one table, which it names."))
    target.meta["is_changed"] = True
    for clause in ("with_", "where", "order", "limit"):
        query.set(clause, parts.get(clause))
    columns = [pair.this.name for pair in assignments]
    values = [exp.alias_(pair.expression, f"value_{n}") for n, pair in enumerate(assignments)]
    row_id = exp.column("rowid", target.alias_or_name).as_("row_id")
    query.set("expressions", [row_id, *values])
    if dialect == "mysql":
        _refuse_reading_the_target(query, target.name)
    return Change(query, target.name, columns)


def _select_from(tables: list[exp.Expr]) -> exp.Select:
    query = exp.Select()
    for table in tables:
        joins = table.args.pop("joins", None) or []
        if query.args.get("from_"):
            joins.insert(0, exp.Join(this=table))
        else:
            query.set("from_", exp.From(this=table))
        for join in joins:
            query.append("joins", join)
    return query


def _source_named(query: exp.Select, name: str) -> exp.Expr | None:
    return next((s for s in sources_of(query) if s.alias_or_name.lower() == name.lower()), None)


def _refuse_reading_the_target(query: exp.Select, name: str) -> None:
    for table in query.find_all(exp.Table):
        if table.name.lower() == name.lower() and table.parent_select is not query:
            outer: exp.Expr | None = table
            while outer and not _is_derived_table(outer):
                outer = outer.parent
            if not outer:
                why = tr(
                    "MySQL does not let a subquery read the table that is being changed. "
                    "Join to the subquery, or wrap it in another: SELECT * FROM (...) AS t."
                )
                raise Untranslatable(why, place_of(table))


def _is_derived_table(node: exp.Expr) -> bool:
    in_from = isinstance(node.parent, exp.From | exp.Join) and node.arg_key == "this"
    return isinstance(node, exp.CTE) or (in_from and isinstance(node, exp.Subquery))
