"""Gives each expression the meaning that it has on its own server.

The tree is rewritten from its leaves up. A rule changes a node's operands, or returns DuckDB's text
for the whole node.
"""

import re
from collections.abc import Callable

from sqlglot import exp

from grader.languages.sql.translation import mysql, postgres
from grader.languages.sql.translation.analysis import is_integer, kind_of
from grader.languages.sql.translation.clauses import IGNORES_CASE
from grader.languages.sql.translation.functions import arguments_of, function_for
from grader.languages.sql.translation.nodes import COMPARISONS, cast_to, operand, put, sql_of

Rule = Callable[[exp.Expr, str], str | None]


def rewrite(query: exp.Expr, dialect: str) -> exp.Expr:
    for found in query.find_all(exp.AggFunc):
        if found.parent_select and not isinstance(found.parent, exp.Window):
            found.parent_select.meta["aggregates"] = True
    for node in reversed(list(query.walk())[1:]):
        for rule in _RULES[dialect]:
            if (text := rule(node, dialect)) is not None:
                node = put(node, text)
    return query


def _functions(node: exp.Expr, dialect: str) -> str | None:
    function = function_for(node, dialect)
    return function.template.format(*map(operand, arguments_of(node))) if function else None


def _casts(node: exp.Expr, dialect: str) -> str | None:
    if isinstance(node, exp.Convert):
        value, to = node.expression, node.this
    elif isinstance(node, exp.Cast):
        value, to = node.this, node.to
    else:
        return None
    if to.is_type("decimal") and not to.expressions:  # DuckDB would keep three decimals
        if dialect in ("mysql", "tsql"):
            return f"CAST({sql_of(value)} AS DECIMAL(18, 0))"
        is_text = kind_of(value) == "text"
        return f"CAST({sql_of(value)} AS DOUBLE)" if is_text else f"{operand(value)} * 1.0"
    if to.is_type("float") and dialect != "tsql":  # which is widened before it is divided
        return f"CAST(CAST({sql_of(value)} AS FLOAT) AS DOUBLE)"
    if to.is_type("float"):
        return f"CAST({sql_of(value)} AS DOUBLE)"
    if to.this in exp.DataType.TEXT_TYPES and to.expressions and to.expressions[0].name.isdigit():
        return f"left(CAST({sql_of(value)} AS TEXT), {to.expressions[0].name})"
    if to.this in exp.DataType.INTEGER_TYPES and dialect in ("sqlite", "tsql"):
        return f"CAST(trunc(CAST({sql_of(value)} AS DOUBLE)) AS BIGINT)"
    if to.is_type("timestamptz", "datetime"):
        return f"CAST({sql_of(value)} AS TIMESTAMP)"
    if to.is_type(exp.DType.CHARACTER_SET):
        return f"CAST({sql_of(value)} AS TEXT)"
    if to.is_type("binary"):
        node.meta["is_exact"] = True
        return sql_of(value)
    return None


def _integer_division(node: exp.Expr, dialect: str) -> str | None:
    """DuckDB's `//` drops the fraction only when both sides are integers."""
    if not isinstance(node, exp.Div) or kind_of(node.left) == "interval":
        return None
    divisor = f"nullif({sql_of(node.right)}, 0)" if dialect == "sqlite" else operand(node.right)
    return f"{operand(node.left)} // {divisor}"


def _like(node: exp.Expr, dialect: str) -> str | None:
    if not isinstance(node, exp.Like | exp.ILike) or node.expression.find(exp.Any, exp.All):
        return None
    is_exact = _is_exact(node) or dialect == "postgres"
    word = "LIKE" if is_exact and isinstance(node, exp.Like) else "ILIKE"
    text, pattern = (f"decode(encode({sql_of(side)}))" for side in (node.left, node.right))
    escape = "\\" if dialect in ("mysql", "postgres") else ""
    if dialect == "tsql":  # [%] is a percent sign
        pattern, escape = rf"regexp_replace({pattern}, '\[(.)\]', '\\\1', 'g')", "\\"
    test = f"{text} {'NOT ' if node.args.get('negate') else ''}{word} {pattern}"
    if isinstance(node.parent, exp.Escape):
        node.parent.meta["test"] = test
        return None
    return f"{test} ESCAPE '{escape}'"


def _own_escape(node: exp.Expr, dialect: str) -> str | None:
    test = node.meta.pop("test", None)
    return f"{test} ESCAPE {sql_of(node.expression)}" if test else None


def _is_exact(node: exp.Expr) -> bool:
    return any(side.meta.get("is_exact") for side in node.iter_expressions())


def _collations(node: exp.Expr, dialect: str) -> str | None:
    if isinstance(node, exp.Collate):
        node.meta["is_exact"] = bool(re.search(r"_(bin|cs)", node.expression.name, re.I))
        return sql_of(node.this)
    if isinstance(node, (*COMPARISONS, exp.In)) and _is_exact(node):
        for side in list(node.iter_expressions()):
            put(side, f"encode({sql_of(side)})")
    elif isinstance(node, exp.Replace) and dialect == "mysql":  # which alone heeds case
        for side in list(node.iter_expressions()):
            put(side, f"decode(encode({sql_of(side)}))")
        return f"{sql_of(node)} COLLATE {IGNORES_CASE[dialect]}"
    elif isinstance(node, exp.RegexpLike) and not node.args.get("flag") and not _is_exact(node):
        return f"regexp_matches({sql_of(node.this)}, {sql_of(node.expression)}, 'i')"
    return None


def _rows(node: exp.Expr, dialect: str) -> str | None:
    """DuckDB takes two NULLs in (a, b) = (c, d) to be equal."""
    if not isinstance(node, exp.EQ | exp.NEQ) or {type(node.left), type(node.right)} != {exp.Tuple}:
        return None
    node.meta["is_condition"] = True
    pairs = zip(node.left.expressions, node.right.expressions, strict=True)
    equal = " AND ".join(f"{operand(one)} = {operand(other)}" for one, other in pairs)
    return equal if isinstance(node, exp.EQ) else f"NOT ({equal})"


def _percentiles(node: exp.Expr, dialect: str) -> str | None:
    """DuckDB would cut the mean of two decimals to their scale."""
    if isinstance(node, exp.WithinGroup) and isinstance(node.this, exp.PercentileCont):
        key = node.expression.expressions[0].this
        if kind_of(key) == "number":
            cast_to(key, "DOUBLE")
    return None


def _tsql(node: exp.Expr, dialect: str) -> str | None:
    if isinstance(node, exp.Add) and kind_of(node.left) == kind_of(node.right) == "text":
        return f"{operand(node.left)} || {operand(node.right)}"
    if isinstance(node, exp.DateAdd) and node.this.is_int:  # days since 1900
        put(node.this, f"DATE '1900-01-01' + {sql_of(node.this)}")
    average = node.this if isinstance(node, exp.Window) else node
    is_whole_call = not isinstance(node.parent, exp.Window) or node.arg_key != "this"
    if isinstance(average, exp.Avg) and is_whole_call and is_integer(average.this):
        return f"CAST(trunc({sql_of(node)}) AS BIGINT)"
    return None


def _sqlite_dates(node: exp.Expr, dialect: str) -> str | None:
    """As in date(d, 'start of month', '+1 day')."""
    if isinstance(node, exp.TimeToStr) and node.text("format") == "%s":
        return f"CAST(CAST(epoch({sql_of(node.this)}) AS BIGINT) AS TEXT)"
    if not isinstance(node, exp.Anonymous) or node.name.lower() not in ("date", "datetime"):
        return None
    start, *modifiers = node.expressions
    moment = f"CAST({sql_of(start)} AS TIMESTAMP)"
    for modifier in modifiers:
        if modifier.is_string and modifier.name.startswith("start of "):
            moment = f"date_trunc(substring({sql_of(modifier)}, 10), {moment})"
        else:
            moment = f"({moment} + CAST(ltrim({sql_of(modifier)}, '+') AS INTERVAL))"
    return f"CAST({moment} AS DATE)" if node.name.lower() == "date" else moment


_COMMON: list[Rule] = [_functions, _rows, _casts, _like, _own_escape]
_RULES: dict[str, list[Rule]] = {
    "mysql": [
        mysql.note_condition,
        mysql.date_functions,
        mysql.coercions,
        mysql.div_operator,
        mysql.choices,
        _collations,
        *_COMMON,
        mysql.conditions_as_numbers,
    ],
    "postgres": [
        postgres.intervals,
        postgres.arrays,
        postgres.result_types,
        _percentiles,
        _integer_division,
        *_COMMON,
    ],
    "sqlite": [
        mysql.note_condition,
        mysql.coercions,
        _integer_division,
        *_COMMON,
        _sqlite_dates,
        mysql.conditions_as_numbers,
    ],
    "tsql": [_tsql, _percentiles, _integer_division, _collations, *_COMMON],
}
