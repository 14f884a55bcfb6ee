"""Rewrites the clauses and tables of a query where DuckDB has another form for them."""

from sqlglot import exp

from grader.languages.sql.database import OpenSchema
from grader.languages.sql.translation.analysis import sources_of

IGNORES_CASE = {"mysql": "nocase.noaccent", "tsql": "nocase"}  # each server's default collation
_RANKS = exp.Rank, exp.DenseRank, exp.RowNumber


def prepare(query: exp.Expr, dialect: str) -> None:
    """What must come before the names are resolved."""
    for order in list(query.find_all(exp.Order)):
        keys = [key for key in order.expressions if not _is_constant(key.this)]
        order.set("expressions", keys)
        if not keys:
            order.replace(order.this)
    for table in list(query.find_all(exp.Table)):
        table.set("hints", None)
        if isinstance(table.this, exp.Identifier):  # the server's name for the database
            table.set("db", None)
            table.set("catalog", None)
        alias = table.args.get("alias")
        if isinstance(table.this, exp.GenerateSeries) and alias and not alias.columns:
            alias.set("columns", [alias.this.copy()])
        if dialect == "mysql" and table.name.lower() == "dual" and table.parent:
            table.parent.pop()
    for select in query.find_all(exp.Select):
        if dialect == "postgres" and not select.expressions and select is not query:
            select.set("expressions", [exp.Literal.number(1)])  # as in EXISTS (SELECT FROM ...)
    for join in query.find_all(exp.Join):
        if dialect == "mysql" and join.kind in ("CROSS", "STRAIGHT_JOIN") and join.args.get("on"):
            join.set("kind", None)
    for group in list(query.find_all(exp.Group)):
        if (rollup := group.find(exp.Rollup)) and not rollup.expressions:  # WITH ROLLUP
            rollup.pop()
            group.set("expressions", [exp.Rollup(expressions=group.expressions)])
    for days in query.find_all(exp.DateDiff):  # TO_DAYS, for which the year 0 is no leap year
        if (start := days.expression.find(exp.Literal)) and start.name == "0000-01-01":
            start.set("this", "0000-01-02")
    if dialect in ("tsql", "sqlite"):  # which need not say so
        for clause in query.find_all(exp.With):
            if any(_reads_itself(table) for table in clause.expressions):
                clause.set("recursive", True)
    for call in list(query.find_all(exp.Anonymous)):
        if call.name.lower() in ("adddate", "subdate") and len(call.expressions) == 2:
            day, step = call.expressions
            if not isinstance(step, exp.Interval):
                step = exp.Interval(this=exp.paren(step), unit=exp.var("DAY"))
            operation = exp.Add if call.name.lower() == "adddate" else exp.Sub
            call.replace(exp.Paren(this=operation(this=day, expression=step)))


def finish(query: exp.Expr, dialect: str, schema: OpenSchema) -> None:
    for select in list(query.find_all(exp.Select)):
        if dialect == "mysql":
            _having_as_filter(select)
        _limit_with_ties(select)
    if collation := IGNORES_CASE.get(dialect):
        defined = {table.alias.lower() for table in query.find_all(exp.CTE)}
        for select in list(query.find_all(exp.Select)):
            for table in sources_of(select):
                if isinstance(table, exp.Table) and table.name.lower() not in defined:
                    _collate(table, collation, schema)


def _is_constant(key: exp.Expr) -> bool:
    return isinstance(key, exp.Null) or key.is_string


def _reads_itself(table: exp.CTE) -> bool:
    names = (read.name.lower() for read in table.find_all(exp.Table))
    return isinstance(table.this, exp.Union) and table.alias.lower() in names


def _having_as_filter(select: exp.Select) -> None:
    """With nothing grouped, MySQL's HAVING is a WHERE that sees the aliases."""
    having = select.args.get("having")
    if not having or select.args.get("group") or select.meta.get("aggregates"):
        return
    aliases = {item.alias.lower(): item.this for item in select.expressions if item.alias}
    for column in list(having.find_all(exp.Column)):
        if not column.table and column.parent_select is select and column.name.lower() in aliases:
            column.replace(exp.paren(aliases[column.name.lower()]))
    select.where(having.pop().this, copy=False)


def _limit_with_ties(select: exp.Select) -> None:
    limit, order = select.args.get("limit"), select.args.get("order")
    options = limit and limit.args.get("limit_options")
    if limit and order and options and options.args.get("with_ties"):
        count = limit.args.get("count") or limit.expression or exp.Literal.number(1)
        rank = exp.Window(this=exp.Rank(), order=order.copy(), over="OVER")
        match order.expressions:  # the first of each partition
            case [key] if count.name == "1" and isinstance(key.this.this, _RANKS):
                rank = rank if key.args.get("desc") else key.this.copy()
        select.set("qualify", exp.Qualify(this=exp.LTE(this=rank, expression=count)))
        limit.pop()


def _collate(table: exp.Table, collation: str, schema: OpenSchema) -> None:
    """A collation on the columns carries into comparisons, groups, windows and sorts."""
    types = schema.types.get(table.name.lower(), {})
    texts = [
        f'"{name}" COLLATE {collation} AS "{name}"' for name in types if types[name] == "VARCHAR"
    ]
    if texts:
        row_id = ", rowid" if table.meta.get("is_changed") else ""
        rows = f'(SELECT * REPLACE ({", ".join(texts)}){row_id} FROM "{table.name}")'
        table.set("alias", table.args.get("alias") or exp.TableAlias(this=table.this))
        table.set("this", exp.var(rows))
