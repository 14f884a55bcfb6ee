"""The rules for PostgreSQL's expressions."""

import re

from sqlglot import exp

from grader.languages.sql.translation.analysis import is_integer, kind_of
from grader.languages.sql.translation.nodes import DATES, cast_to, operand, put, sql_of
from grader.languages.sql.translation.strictness import Untranslatable, place_of
from grader.model.message import tr


def intervals(node: exp.Expr, dialect: str) -> str | None:
    if isinstance(node, exp.Interval) and node.this.is_string:
        text = exp.Literal.string(f"{node.name} {node.text('unit')}".replace("- ", "-").strip())
        node.meta["type"] = exp.DType.INTERVAL
        return f"CAST({sql_of(text)} AS INTERVAL)"
    if isinstance(node, exp.MakeInterval):
        parts = {unit: part for unit, part in node.args.items() if part}
        counts = (p.expression if isinstance(p, exp.Kwarg) else p for p in parts.values())
        terms = zip(parts, map(operand, counts), strict=True)
        return " + ".join(f"INTERVAL 1 {unit} * {count}" for unit, count in terms)
    if isinstance(node, exp.WindowSpec):
        for edge in list(node.iter_expressions()):
            if edge.is_string:
                cast_to(edge, "INTERVAL")
    # Bare text takes the type of the other side.
    if isinstance(node, exp.Sub) and node.right.is_string and kind_of(node.left) in DATES:
        cast_to(node.right, kind_of(node.left))
    return None


def arrays(node: exp.Expr, dialect: str) -> None:
    if isinstance(node, exp.DPipe) and node.left.meta.get("type") == exp.DType.ARRAY:
        node.meta["type"] = exp.DType.ARRAY
        if kind_of(node.right) != "unknown":
            put(node.right, f"[{sql_of(node.right)}]")


def result_types(node: exp.Expr, dialect: str) -> str | None:
    """Which results are integers decides what a later `/` does."""
    if isinstance(node, exp.Sum | exp.Avg | exp.Min | exp.Max) and kind_of(node.this) == "boolean":
        why = tr("A condition is not a number. Cast it to int, or use CASE.")
        raise Untranslatable(why, place_of(node))
    if isinstance(node, exp.Sum) and node.this.meta.get("type") == exp.DType.BIGINT:
        if not isinstance(node.this, exp.Distinct):
            cast_to(node.this, "DECIMAL(30, 0)")
    elif isinstance(node, exp.Floor | exp.Ceil | exp.Round) and is_integer(node.this):
        cast_to(node.this, "DECIMAL(30, 0)")
    elif isinstance(node, exp.Extract) and node.name.upper() not in ("EPOCH", "SECOND"):
        return f"CAST({sql_of(node)} AS DECIMAL(18, 0))"
    elif isinstance(node, exp.Sub) and kind_of(node.left) == kind_of(node.right) == "date":
        node.meta["type"] = exp.DType.INT
        return f"CAST({sql_of(node)} AS INT)"
    elif isinstance(node, exp.Substring) and (start := node.args.get("start")) and start.is_string:
        group = 1 if re.search(r"(?<!\\)\((?!\?)", start.name) else 0
        return f"regexp_extract_all({sql_of(node.this)}, {sql_of(start)}, {group})[1]"
    return None
