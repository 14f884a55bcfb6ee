"""The single conditions of a query, and the ways in which a row can meet or miss each."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlglot import exp

from grader.languages.sql.sampling.lineage import outer_columns, own

_INEQUALITIES = exp.GT, exp.GTE, exp.LT, exp.LTE
_TESTS = exp.Predicate, exp.RegexpLike, exp.StartsWith, exp.Contains


class Outcome(NamedTuple):
    """A way to meet or miss a condition, as SQL. Of the rows that do, the first are wanted."""

    test: str
    order: str = ""


def conditions_of(select: exp.Expr) -> list[exp.Expr]:
    """In any of its clauses, but for the equalities that join its tables."""
    outer = {id(column) for column in outer_columns(select)}
    return [
        test
        for test in own(select, *_TESTS)
        if not _is_join(test)
        and not any(id(column) in outer for column in test.find_all(exp.Column))
        and not isinstance(test, exp.Any | exp.All)
    ]


def _is_join(test: exp.Expr) -> bool:
    if not isinstance(test, exp.EQ | exp.NullSafeEQ) or test.find(exp.Select):
        return False
    return len({column.table for column in test.find_all(exp.Column)}) > 1


def plain_outcomes(condition: exp.Expr) -> list[Outcome]:
    """It clearly holds, or clearly does not."""
    text = f"({condition.sql('duckdb')})"
    away = "".join(f" AND {value} <> {bound}" for value, bound in _bounds(condition))
    return [Outcome(text + away), Outcome(f"NOT {text}{away}")]


def edge_outcomes(condition: exp.Expr) -> Iterator[Outcome]:
    """It is unknown, or only just holds or fails."""
    text = f"({condition.sql('duckdb')})"
    yield Outcome(f"{text} IS NULL")
    for value, bound in _bounds(condition):
        yield Outcome(f"{value} = {bound}")
        yield Outcome(f"{value} > {bound}", value)
        yield Outcome(f"{value} < {bound}", f"{value} DESC")
    # Such as the first and last moments of the year in `year(paid_at) = 2024`.
    is_derived = isinstance(condition, exp.EQ | exp.Like | exp.In) and condition.this.find(exp.Func)
    if is_derived and (column := condition.this.find(exp.Column)):
        yield Outcome(text, column.sql("duckdb"))
        yield Outcome(text, f"{column.sql('duckdb')} DESC")


def _bounds(condition: exp.Expr) -> list[tuple[str, str]]:
    if isinstance(condition, exp.Between):
        bounds = [condition.args["low"], condition.args["high"]]
    else:
        bounds = [condition.expression] if isinstance(condition, _INEQUALITIES) else []
    pairs = [
        (b, condition.this) if condition.this.is_number else (condition.this, b) for b in bounds
    ]
    return [(f"({value.sql('duckdb')})", f"({bound.sql('duckdb')})") for value, bound in pairs]


def clause_of(condition: exp.Expr) -> exp.Expr | None:
    """The WHERE, HAVING, QUALIFY or join whose rows it decides on, unlike one in a CASE."""
    node = condition.parent
    while isinstance(node, exp.Connector | exp.Paren | exp.Not | exp.Escape):
        node = node.parent
    is_filter = isinstance(node, exp.Where | exp.Having | exp.Qualify | exp.Join)
    return node if is_filter and node and not isinstance(node.parent, exp.Filter) else None


def whole(condition: exp.Expr) -> exp.Expr:
    """With the ESCAPE of a LIKE."""
    return condition.parent if isinstance(condition.parent, exp.Escape) else condition


def left_to_decide(clause: exp.Expr, condition: exp.Expr) -> str:
    """The clause's test of the rows that this one condition would let in or keep out."""
    test = clause.args["on" if isinstance(clause, exp.Join) else "this"]
    number = condition.meta["number"]

    def given(value: exp.Expr) -> str:
        swapped = test.transform(lambda node: value if node.meta.get("number") == number else node)
        return f"({swapped.sql('duckdb')})"

    if all(isinstance(node, exp.And | exp.Paren) for node in _between(condition, clause)):
        return given(exp.true())  # in which DuckDB still sees the joins
    part = next(n for n in reversed(_between(condition, clause)) if not isinstance(n, exp.And))
    rest = left_to_decide(clause, part)
    test = part
    return f"{rest} AND ({given(exp.true())} IS TRUE) <> ({given(exp.false())} IS TRUE)"


def _between(node: exp.Expr, clause: exp.Expr) -> list[exp.Expr]:
    """Its ancestors below the clause, nearest first."""
    parent = node.parent
    return [] if parent is None or parent is clause else [parent, *_between(parent, clause)]
