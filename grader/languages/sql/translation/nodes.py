"""Prints a node for DuckDB, or puts DuckDB's text in its place."""

from sqlglot import ErrorLevel, exp

COMPARISONS = exp.EQ, exp.NEQ, exp.GT, exp.GTE, exp.LT, exp.LTE, exp.NullSafeEQ, exp.Between
DATES = ("date", "timestamp")


def sql_of(node: exp.Expr) -> str:
    return node.sql("duckdb", comments=False, unsupported_level=ErrorLevel.RAISE)


def operand(node: exp.Expr) -> str:
    return f"({sql_of(node)})"


def put(node: exp.Expr, text: str) -> exp.Expr:
    new = exp.Var(this=f"({text})")
    new.meta.update(node.meta)
    node.replace(new)
    return new


def cast_to(node: exp.Expr, to: str, cast: str = "CAST") -> None:
    put(node, f"{cast}({sql_of(node)} AS {to})").meta["type"] = exp.DataType.build(to).this
