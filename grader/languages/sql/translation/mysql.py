"""The rules for MySQL's expressions. SQLite shares the ones that mix types."""

from sqlglot import exp

from grader.languages.sql.rows import is_date_text
from grader.languages.sql.translation.analysis import kind_of
from grader.languages.sql.translation.functions import arguments_of
from grader.languages.sql.translation.nodes import COMPARISONS, DATES, cast_to, operand, put, sql_of

_ARITHMETIC = exp.Add, exp.Sub, exp.Mul, exp.Div, exp.IntDiv, exp.Mod
_TAKE_TEXT = exp.Left, exp.Right, exp.Substring, exp.Like, exp.Replace, exp.SubstringIndex, exp.Pad
_TAKE_CONDITIONS = exp.Where, exp.Having, exp.Join, exp.Connector, exp.Not, exp.Paren
_WHOLE_DAYS = ("DAY", "WEEK", "MONTH", "QUARTER", "YEAR")


def conditions_as_numbers(node: exp.Expr, dialect: str) -> str | None:
    is_condition = isinstance(node, exp.Predicate | exp.Connector | exp.Not | exp.Escape)
    if isinstance(node, exp.Var | exp.Paren):
        is_condition = node.meta.get("is_condition") or (
            isinstance(node, exp.Paren) and node.this.meta.get("is_condition")
        )
    if isinstance(node, exp.Any | exp.All) or isinstance(node.parent, exp.Escape):
        return None
    node.meta["is_condition"] = bool(is_condition)
    if not is_condition or isinstance(node.parent, _TAKE_CONDITIONS):
        return None
    node.meta.update(is_condition=False, type=exp.DType.INT)
    return f"CAST({sql_of(node)} AS INT)"


def note_condition(node: exp.Expr, dialect: str) -> None:
    """Before another rule turns it into text."""
    if isinstance(node, exp.Like | exp.RegexpLike | exp.Escape):
        node.meta["is_condition"] = True


def date_functions(node: exp.Expr, dialect: str) -> str | None:
    """MySQL reads text as a date wherever a date is needed."""
    if isinstance(node, exp.DateAdd | exp.DateSub | exp.TimestampAdd):
        sign = "-" if isinstance(node, exp.DateSub) else "+"
        return _moved(node, node.this, sign, node.expression, node.text("unit"))
    if isinstance(node, exp.Add | exp.Sub) and isinstance(step := node.right, exp.Interval):
        sign = "-" if isinstance(node, exp.Sub) else "+"
        return _moved(node, node.left, sign, step.this, step.text("unit"))
    if isinstance(node, exp.TsOrDsToDate | exp.TsOrDsToTimestamp):
        to = "DATE" if isinstance(node, exp.TsOrDsToDate) else "TIMESTAMP"
        return f"TRY_CAST({sql_of(node.this)} AS {to})"
    if isinstance(node, exp.DateDiff | exp.TimestampDiff | exp.LastDay | exp.Extract):
        for side in (node.this, node.expression):
            if side and kind_of(side) == "text":
                cast_to(side, "TIMESTAMP", "TRY_CAST")
    if isinstance(node, exp.Extract) and node.name.upper() == "YEAR_MONTH":
        return f"CAST(strftime({sql_of(node.expression)}, '%Y%m') AS INT)"
    if isinstance(node, exp.TimestampDiff) and node.text("unit").upper() == "MONTH":
        # Unlike DuckDB, it does not count from 31 January to 29 February as a month.
        late, early = (
            f"CAST({sql_of(side)} AS TIMESTAMP)" for side in (node.this, node.expression)
        )
        rests = [f"strftime({moment}, '%d %H%M%S%f')" for moment in (late, early)]
        return (
            f"date_diff('month', {early}, {late}) + CASE "
            f"WHEN {late} > {early} AND {rests[0]} < {rests[1]} THEN -1 "
            f"WHEN {late} < {early} AND {rests[0]} > {rests[1]} THEN 1 ELSE 0 END"
        )
    return None


def _moved(node: exp.Expr, start: exp.Expr, sign: str, count: exp.Expr, unit: str) -> str:
    moved = (
        f"TRY_CAST({sql_of(start)} AS TIMESTAMP) {sign} "
        f"INTERVAL 1 {unit} * CAST({sql_of(count)} AS BIGINT)"
    )
    is_date = kind_of(start) == "date" and unit.upper() in _WHOLE_DAYS
    node.meta["type"] = exp.DType.DATE if is_date else exp.DType.TIMESTAMP
    return f"CAST({moved} AS DATE)" if is_date else moved


def coercions(node: exp.Expr, dialect: str) -> None:
    """Text, dates and numbers stand in for one another. As a number, a date is 20240131."""
    sides = list(node.iter_expressions())
    kinds = set(map(kind_of, sides))
    is_arithmetic = isinstance(node, _ARITHMETIC) and "interval" not in kinds
    is_comparison = isinstance(node, COMPARISONS)
    texts = [side.name for side in sides if side.is_string]
    is_on_dates = is_comparison and not kinds.isdisjoint(DATES)
    if dialect == "sqlite" and is_on_dates and not all(map(is_date_text, texts)):
        for side in sides:  # its dates are text, so '2026-05-01' < '2027'
            if kind_of(side) in DATES:
                cast_to(side, "TEXT")
        return
    for side in sides:
        if kind_of(side) == "text":
            if is_arithmetic or (is_comparison and "number" in kinds):
                cast_to(side, "DOUBLE", "TRY_CAST")
            elif is_on_dates:
                cast_to(side, "TIMESTAMP", "TRY_CAST")
        elif isinstance(node, _TAKE_TEXT) and side is node.this:
            cast_to(side, "TEXT")
        elif kind_of(side) in DATES and (is_arithmetic or (is_comparison and "number" in kinds)):
            digits = "%Y%m%d" if kind_of(side) == "date" else "%Y%m%d%H%M%S"
            digits = "%Y" if dialect == "sqlite" else digits  # it reads up to the first hyphen
            put(side, f"CAST(strftime({sql_of(side)}, '{digits}') AS BIGINT)")
    if is_arithmetic:
        node.meta["type"] = exp.DType.DOUBLE
    if isinstance(node, exp.Mod | exp.IntDiv):
        put(node.right, f"nullif({sql_of(node.right)}, 0)")


def choices(node: exp.Expr, dialect: str) -> str | None:
    name = node.name if isinstance(node, exp.Anonymous) else node.key
    if name.lower() not in ("elt", "field"):
        return None
    first, *rest = map(operand, arguments_of(node))
    if name.lower() == "elt":
        return f"CASE {first} {' '.join(f'WHEN {n} THEN {v}' for n, v in enumerate(rest, 1))} END"
    places = " ".join(f"WHEN {value} THEN {n}" for n, value in enumerate(rest, 1))
    return f"CASE {first} {places} ELSE 0 END"


def div_operator(node: exp.Expr, dialect: str) -> str | None:
    return f"CAST(trunc({sql_of(node)}) AS BIGINT)" if isinstance(node, exp.IntDiv) else None
