"""Lets a query select the columns that its GROUP BY determines, where its server does.

PostgreSQL knows that a primary key determines its row. MySQL also follows equalities, unique keys
and the grouping of a subquery. DuckDB knows none of this, so the columns join the GROUP BY.
"""

from collections.abc import Collection, Iterator

from sqlglot import exp
from sqlglot.optimizer.scope import Scope, traverse_scope

from grader.languages.sql.database import OpenSchema
from grader.languages.sql.translation.strictness import Untranslatable, place_of
from grader.model.message import tr

Columns = set[tuple[str, str]]  # each with the alias of its table
Dependency = tuple[Columns, Columns]  # the first determine the second


def add_dependent_columns(
    query: exp.Expr, resolved: exp.Expr, dialect: str, schema: OpenSchema
) -> None:
    if dialect == "tsql":
        return
    originals = {select.meta["number"]: select for select in query.find_all(exp.Select)}
    for scope in traverse_scope(resolved):
        select = scope.expression
        if not (group := select.args.get("group")) or group.find(exp.Rollup, exp.Cube):
            continue
        grouped = _grouped(select)
        known = _closure(grouped, list(_dependencies(scope, dialect != "postgres", schema)))
        if dialect == "mysql":
            _refuse_ungrouped(select, known, scope.selected_sources)
        for table, name in sorted((known - grouped) & _columns_in(select)):
            column = exp.column(name, table, quoted=True)
            originals[select.meta["number"]].args["group"].append("expressions", column)


def _columns_in(node: exp.Expr) -> Columns:
    return {(column.table, column.name) for column in node.find_all(exp.Column)}


def _keys(select: exp.Expr) -> list[exp.Expr]:
    aliases = {item.alias_or_name: item.unalias() for item in select.expressions}
    return [
        aliases.get(key.name, key) if isinstance(key, exp.Column) and not key.table else key
        for key in select.args["group"].expressions
    ]


def _grouped(select: exp.Expr) -> Columns:
    # sqlglot writes a column of USING as a COALESCE, which has no place in the text.
    keys = (
        key.this if isinstance(key, exp.Coalesce) and "start" not in key.meta else key
        for key in _keys(select)
    )
    return {(key.table, key.name) for key in keys if isinstance(key, exp.Column)}


def _refuse_ungrouped(select: exp.Expr, known: Columns, sources: Collection[str]) -> None:
    """MySQL matches a whole item with the GROUP BY, where DuckDB also matches its parts."""
    keys = [key.unnest() for key in _keys(select)]
    closed = exp.AggFunc, exp.Window, exp.Query, exp.Anonymous
    for item in select.expressions:
        if item.unalias().unnest() in keys:
            continue
        windows = (found for found in item.find_all(exp.Window) if found.parent_select is select)
        parts = [item, *(part for window in windows for part in window.this.iter_expressions())]
        for node in (n for part in parts for n in part.walk(prune=lambda n: isinstance(n, closed))):
            is_own = isinstance(node, exp.Column) and node.table in sources
            if is_own and not _columns_in(node) <= known:
                why = tr(
                    "{name} is neither grouped nor inside an aggregate. "
                    "Add this whole item to the GROUP BY, or aggregate it.",
                    name=node.name,
                )
                raise Untranslatable(why, place_of(node))


def _closure(columns: Columns, dependencies: list[Dependency]) -> Columns:
    known = set(columns)
    while more := [then for given, then in dependencies if given <= known and not then <= known]:
        known.update(*more)
    return known


def _dependencies(scope: Scope, is_thorough: bool, schema: OpenSchema) -> Iterator[Dependency]:
    kinds = ("PRIMARY KEY", "UNIQUE") if is_thorough else ("PRIMARY KEY",)
    for alias, (_, source) in scope.selected_sources.items():
        if isinstance(source, exp.Table):
            row = {(alias, name) for name in schema.columns.get(source.name, ())}
            for rule in schema.constraints:
                if rule.table == source.name and rule.kind in kinds:
                    yield {(alias, name) for name in rule.columns}, row
        elif is_thorough and isinstance(source.expression, exp.Select):
            yield from _of_subquery(alias, source, schema)
    if not is_thorough:
        return
    select = scope.expression
    if where := select.args.get("where"):
        yield from _equalities(where.this)
    for join in select.args.get("joins", ()):
        if not (on := join.args.get("on")):
            continue
        if not join.side:
            yield from _equalities(on)
            continue
        # An outer join determines only its optional side, from all that it reads of the other.
        is_left, joined = join.side == "LEFT", join.this.alias_or_name
        kept = {column for column in _columns_in(on) if (column[0] != joined) == is_left}
        for given, then in _equalities(on):
            if given <= kept and then.isdisjoint(kept):
                yield kept, then


def _equalities(condition: exp.Expr) -> Iterator[Dependency]:
    condition = condition.unnest()
    if isinstance(condition, exp.And):
        yield from _equalities(condition.left)
        yield from _equalities(condition.right)
    elif isinstance(condition, exp.EQ):
        sides = [condition.left, condition.right]
        for one, other in (sides, sides[::-1]):
            if isinstance(one, exp.Column) and not other.find(exp.Query):
                yield _columns_in(other), _columns_in(one)


def _of_subquery(alias: str, scope: Scope, schema: OpenSchema) -> Iterator[Dependency]:
    """What holds inside it, between its own columns and those that it gives out."""

    def inner(columns: Columns) -> Columns:
        return {(f"{alias}.{table}", name) for table, name in columns}

    select = scope.expression
    for given, then in _dependencies(scope, True, schema):
        yield inner(given), inner(then)
    row = {(alias, item.alias_or_name) for item in select.expressions}
    for item in select.expressions:
        output, value = {(alias, item.alias_or_name)}, item.unalias()
        if not value.find(exp.AggFunc, exp.Window, exp.Query):
            yield inner(_columns_in(value)), output
        if isinstance(value, exp.Column):
            yield output, inner(_columns_in(value))
    if group := select.args.get("group"):
        keys: Columns = set()
        for key in group.expressions:
            name = key.name if isinstance(key, exp.Column) and not key.table else None
            same = [i for i in select.expressions if i.unalias() == key or i.alias == name]
            keys |= {(alias, same[0].alias_or_name)} if same else inner(_columns_in(key))
        yield keys, row
    elif all(isinstance(source, exp.Table) for _, source in scope.selected_sources.values()):
        primary = [given for given, _ in _dependencies(scope, False, schema)]
        if len(primary) == len(scope.selected_sources):  # these tell its rows apart
            yield inner(set().union(*primary)), row
