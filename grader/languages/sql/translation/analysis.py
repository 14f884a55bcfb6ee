"""Finds each column's table and each expression's type, from the schema."""

from typing import Literal

from sqlglot import exp
from sqlglot.errors import SqlglotError
from sqlglot.optimizer.annotate_types import annotate_types
from sqlglot.optimizer.qualify import qualify
from sqlglot.optimizer.resolver import Resolver
from sqlglot.optimizer.scope import traverse_scope
from sqlglot.schema import MappingSchema

from grader.languages.sql.database import OpenSchema
from grader.languages.sql.translation.functions import function_for

Kind = Literal["boolean", "number", "text", "date", "timestamp", "interval", "unknown"]
_KINDS: list[tuple[Kind, set[exp.DType]]] = [
    ("boolean", {exp.DType.BOOLEAN}),
    ("date", {exp.DType.DATE}),
    ("interval", {exp.DType.INTERVAL}),
    ("timestamp", exp.DataType.TEMPORAL_TYPES - {exp.DType.TIME}),
    ("number", exp.DataType.NUMERIC_TYPES),
    ("text", exp.DataType.TEXT_TYPES),
]


def analyse(query: exp.Expr, dialect: str, schema: OpenSchema) -> exp.Expr | None:
    """Types the query's nodes, and gives a copy in which every column names its table.

    The query keeps its own names, so that DuckDB's errors are about what the learner wrote.
    """
    nodes = list(query.walk())
    for number, node in enumerate(nodes):
        node.meta["number"] = number
    resolved = query.copy()
    for name in resolved.find_all(exp.Identifier):
        name.set("this", name.name.lower())
    tables = MappingSchema(dict(schema.types), dialect="duckdb")
    try:
        resolved = qualify(
            resolved,
            dialect=dialect,
            schema=tables,
            expand_alias_refs=False,
            validate_qualify_columns=False,
            allow_partial_qualification=True,
            quote_identifiers=False,
        )
        _qualify_having(resolved, tables, dialect)
        for node in resolved.walk():
            if (function := function_for(node, dialect)) and function.returns:
                node.type = exp.DataType.build(function.returns)
        annotate_types(resolved, tables, dialect=dialect, overwrite_types=False)
    except SqlglotError:
        return None  # most likely a misspelt name, which DuckDB reports
    for node in resolved.walk():
        if "number" in node.meta and node.type:
            nodes[node.meta["number"]].meta["type"] = node.type.this
    return resolved


def _qualify_having(resolved: exp.Expr, tables: MappingSchema, dialect: str) -> None:
    """sqlglot leaves these names open, as some servers let them be aliases."""
    for scope in traverse_scope(resolved):
        select = scope.expression
        if not (having := select.args.get("having")):
            continue
        aliases = {item.alias for item in select.expressions if item.unalias().name != item.alias}
        for column in having.find_all(exp.Column):
            is_alias = column.name in aliases and dialect in ("mysql", "sqlite")
            if not (column.table or is_alias) and column.parent_select is select:
                column.set("table", Resolver(scope, tables).get_table(column))


def kind_of(node: exp.Expr) -> Kind:
    if isinstance(node := node.unnest(), exp.Interval):
        return "interval"
    found = node.meta.get("type")
    return next((kind for kind, types in _KINDS if found in types), "unknown")


def is_integer(node: exp.Expr) -> bool:
    return node.meta.get("type") in exp.DataType.INTEGER_TYPES


def sources_of(select: exp.Expr) -> list[exp.Expr]:
    """The tables and subqueries in its FROM and its joins."""
    clauses = [select.args.get("from_"), *select.args.get("joins", ())]
    return [clause.this for clause in clauses if clause]
