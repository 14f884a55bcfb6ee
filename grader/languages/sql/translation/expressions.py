"""Gives each expression the meaning that it has on its own server.

The tree is rewritten from its leaves up. A rule changes a node's operands, or returns DuckDB's text
for the whole node.
"""

import re
from collections.abc import Callable

from sqlglot import ErrorLevel, exp

from grader.languages.sql.translation.analysis import is_integer, kind_of
from grader.languages.sql.translation.clauses import IGNORES_CASE
from grader.languages.sql.translation.functions import arguments_of, function_for
from grader.languages.sql.translation.strictness import Untranslatable, place_of
from grader.model.message import tr

Rule = Callable[[exp.Expr, str], str | None]

_ARITHMETIC = exp.Add, exp.Sub, exp.Mul, exp.Div, exp.IntDiv, exp.Mod
_COMPARISONS = exp.EQ, exp.NEQ, exp.GT, exp.GTE, exp.LT, exp.LTE, exp.NullSafeEQ, exp.Between
_TAKE_TEXT = exp.Left, exp.Right, exp.Substring, exp.Like, exp.Replace, exp.SubstringIndex, exp.Pad
_TAKE_CONDITIONS = exp.Where, exp.Having, exp.Join, exp.Connector, exp.Not, exp.Paren
_DATES = ("date", "timestamp")
_WHOLE_DAYS = ("DAY", "WEEK", "MONTH", "QUARTER", "YEAR")


def rewrite(query: exp.Expr, dialect: str) -> exp.Expr:
    for found in query.find_all(exp.AggFunc):
        if found.parent_select and not isinstance(found.parent, exp.Window):
            found.parent_select.meta["aggregates"] = True
    for node in reversed(list(query.walk())[1:]):
        for rule in _RULES[dialect]:
            if (text := rule(node, dialect)) is not None:
                node = _replace(node, text)
    return query


def _sql(node: exp.Expr) -> str:
    return node.sql("duckdb", comments=False, unsupported_level=ErrorLevel.RAISE)


def _operand(node: exp.Expr) -> str:
    return f"({_sql(node)})"


def _replace(node: exp.Expr, text: str) -> exp.Expr:
    new = exp.Var(this=f"({text})")
    new.meta.update(node.meta)
    node.replace(new)
    return new


def _cast(node: exp.Expr, to: str, cast: str = "CAST") -> None:
    _replace(node, f"{cast}({_sql(node)} AS {to})").meta["type"] = exp.DataType.build(to).this


def _functions(node: exp.Expr, dialect: str) -> str | None:
    function = function_for(node, dialect)
    return function.template.format(*map(_operand, arguments_of(node))) if function else None


def _casts(node: exp.Expr, dialect: str) -> str | None:
    if isinstance(node, exp.Convert):
        value, to = node.expression, node.this
    elif isinstance(node, exp.Cast):
        value, to = node.this, node.to
    else:
        return None
    if to.is_type("decimal") and not to.expressions:  # DuckDB would keep three decimals
        if dialect in ("mysql", "tsql"):
            return f"CAST({_sql(value)} AS DECIMAL(18, 0))"
        is_text = kind_of(value) == "text"
        return f"CAST({_sql(value)} AS DOUBLE)" if is_text else f"{_operand(value)} * 1.0"
    if to.is_type("float") and dialect != "tsql":  # which is widened before it is divided
        return f"CAST(CAST({_sql(value)} AS FLOAT) AS DOUBLE)"
    if to.is_type("float"):
        return f"CAST({_sql(value)} AS DOUBLE)"
    if to.this in exp.DataType.TEXT_TYPES and to.expressions and to.expressions[0].name.isdigit():
        return f"left(CAST({_sql(value)} AS TEXT), {to.expressions[0].name})"
    if to.this in exp.DataType.INTEGER_TYPES and dialect in ("sqlite", "tsql"):
        return f"CAST(trunc(CAST({_sql(value)} AS DOUBLE)) AS BIGINT)"
    if to.is_type("timestamptz", "datetime"):
        return f"CAST({_sql(value)} AS TIMESTAMP)"
    if to.is_type(exp.DType.CHARACTER_SET):
        return f"CAST({_sql(value)} AS TEXT)"
    if to.is_type("binary"):
        node.meta["is_exact"] = True
        return _sql(value)
    return None


def _integer_division(node: exp.Expr, dialect: str) -> str | None:
    """DuckDB's `//` drops the fraction only when both sides are integers."""
    if not isinstance(node, exp.Div) or kind_of(node.left) == "interval":
        return None
    divisor = f"nullif({_sql(node.right)}, 0)" if dialect == "sqlite" else _operand(node.right)
    return f"{_operand(node.left)} // {divisor}"


def _like(node: exp.Expr, dialect: str) -> str | None:
    if not isinstance(node, exp.Like | exp.ILike) or node.expression.find(exp.Any, exp.All):
        return None
    is_exact = _is_exact(node) or dialect == "postgres"
    word = "LIKE" if is_exact and isinstance(node, exp.Like) else "ILIKE"
    text, pattern = (f"decode(encode({_sql(side)}))" for side in (node.left, node.right))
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
    return f"{test} ESCAPE {_sql(node.expression)}" if test else None


def _is_exact(node: exp.Expr) -> bool:
    return any(side.meta.get("is_exact") for side in node.iter_expressions())


def _collations(node: exp.Expr, dialect: str) -> str | None:
    if isinstance(node, exp.Collate):
        node.meta["is_exact"] = bool(re.search(r"_(bin|cs)", node.expression.name, re.I))
        return _sql(node.this)
    if isinstance(node, (*_COMPARISONS, exp.In)) and _is_exact(node):
        for side in list(node.iter_expressions()):
            _replace(side, f"encode({_sql(side)})")
    elif isinstance(node, exp.Replace) and dialect == "mysql":  # which alone heeds case
        for side in list(node.iter_expressions()):
            _replace(side, f"decode(encode({_sql(side)}))")
        return f"{_sql(node)} COLLATE {IGNORES_CASE[dialect]}"
    elif isinstance(node, exp.RegexpLike) and not node.args.get("flag") and not _is_exact(node):
        return f"regexp_matches({_sql(node.this)}, {_sql(node.expression)}, 'i')"
    return None


def _conditions_as_numbers(node: exp.Expr, dialect: str) -> str | None:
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
    return f"CAST({_sql(node)} AS INT)"


def _note_condition(node: exp.Expr, dialect: str) -> None:
    """Before another rule turns it into text."""
    if isinstance(node, exp.Like | exp.RegexpLike | exp.Escape):
        node.meta["is_condition"] = True


def _mysql_dates(node: exp.Expr, dialect: str) -> str | None:
    """MySQL reads text as a date wherever a date is needed."""
    if isinstance(node, exp.DateAdd | exp.DateSub | exp.TimestampAdd):
        sign = "-" if isinstance(node, exp.DateSub) else "+"
        return _moved(node, node.this, sign, node.expression, node.text("unit"))
    if isinstance(node, exp.Add | exp.Sub) and isinstance(step := node.right, exp.Interval):
        sign = "-" if isinstance(node, exp.Sub) else "+"
        return _moved(node, node.left, sign, step.this, step.text("unit"))
    if isinstance(node, exp.TsOrDsToDate | exp.TsOrDsToTimestamp):
        to = "DATE" if isinstance(node, exp.TsOrDsToDate) else "TIMESTAMP"
        return f"TRY_CAST({_sql(node.this)} AS {to})"
    if isinstance(node, exp.DateDiff | exp.TimestampDiff | exp.LastDay | exp.Extract):
        for side in (node.this, node.expression):
            if side and kind_of(side) == "text":
                _cast(side, "TIMESTAMP", "TRY_CAST")
    if isinstance(node, exp.Extract) and node.name.upper() == "YEAR_MONTH":
        return f"CAST(strftime({_sql(node.expression)}, '%Y%m') AS INT)"
    if isinstance(node, exp.TimestampDiff) and node.text("unit").upper() == "MONTH":
        # Unlike DuckDB, it does not count from 31 January to 29 February as a month.
        late, early = (f"CAST({_sql(side)} AS TIMESTAMP)" for side in (node.this, node.expression))
        rests = [f"strftime({moment}, '%d %H%M%S%f')" for moment in (late, early)]
        return (
            f"date_diff('month', {early}, {late}) + CASE "
            f"WHEN {late} > {early} AND {rests[0]} < {rests[1]} THEN -1 "
            f"WHEN {late} < {early} AND {rests[0]} > {rests[1]} THEN 1 ELSE 0 END"
        )
    return None


def _moved(node: exp.Expr, start: exp.Expr, sign: str, count: exp.Expr, unit: str) -> str:
    moved = (
        f"TRY_CAST({_sql(start)} AS TIMESTAMP) {sign} "
        f"INTERVAL 1 {unit} * CAST({_sql(count)} AS BIGINT)"
    )
    is_date = kind_of(start) == "date" and unit.upper() in _WHOLE_DAYS
    node.meta["type"] = exp.DType.DATE if is_date else exp.DType.TIMESTAMP
    return f"CAST({moved} AS DATE)" if is_date else moved


def _coercions(node: exp.Expr, dialect: str) -> None:
    """Text, dates and numbers stand in for one another. As a number, a date is 20240131."""
    sides = list(node.iter_expressions())
    kinds = set(map(kind_of, sides))
    is_arithmetic = isinstance(node, _ARITHMETIC) and "interval" not in kinds
    is_comparison = isinstance(node, _COMPARISONS)
    for side in sides:
        if kind_of(side) == "text":
            if is_arithmetic or (is_comparison and "number" in kinds):
                _cast(side, "DOUBLE", "TRY_CAST")
            elif is_comparison and not kinds.isdisjoint(_DATES):
                _cast(side, "TIMESTAMP", "TRY_CAST")
        elif isinstance(node, _TAKE_TEXT) and side is node.this:
            _cast(side, "TEXT")
        elif kind_of(side) in _DATES and (is_arithmetic or (is_comparison and "number" in kinds)):
            digits = "%Y%m%d" if kind_of(side) == "date" else "%Y%m%d%H%M%S"
            digits = "%Y" if dialect == "sqlite" else digits  # it reads up to the first hyphen
            _replace(side, f"CAST(strftime({_sql(side)}, '{digits}') AS BIGINT)")
    if is_arithmetic:
        node.meta["type"] = exp.DType.DOUBLE
    if isinstance(node, exp.Mod | exp.IntDiv):
        _replace(node.right, f"nullif({_sql(node.right)}, 0)")


def _mysql_lists(node: exp.Expr, dialect: str) -> str | None:
    name = node.name if isinstance(node, exp.Anonymous) else node.key
    if name.lower() not in ("elt", "field"):
        return None
    first, *rest = map(_operand, arguments_of(node))
    if name.lower() == "elt":
        return f"CASE {first} {' '.join(f'WHEN {n} THEN {v}' for n, v in enumerate(rest, 1))} END"
    places = " ".join(f"WHEN {value} THEN {n}" for n, value in enumerate(rest, 1))
    return f"CASE {first} {places} ELSE 0 END"


def _rows(node: exp.Expr, dialect: str) -> str | None:
    """DuckDB takes two NULLs in (a, b) = (c, d) to be equal."""
    if not isinstance(node, exp.EQ | exp.NEQ) or {type(node.left), type(node.right)} != {exp.Tuple}:
        return None
    node.meta["is_condition"] = True
    pairs = zip(node.left.expressions, node.right.expressions, strict=True)
    equal = " AND ".join(f"{_operand(one)} = {_operand(other)}" for one, other in pairs)
    return equal if isinstance(node, exp.EQ) else f"NOT ({equal})"


def _postgres_intervals(node: exp.Expr, dialect: str) -> str | None:
    if isinstance(node, exp.Interval) and node.this.is_string:
        text = exp.Literal.string(f"{node.name} {node.text('unit')}".replace("- ", "-").strip())
        node.meta["type"] = exp.DType.INTERVAL
        return f"CAST({_sql(text)} AS INTERVAL)"
    if isinstance(node, exp.MakeInterval):
        parts = {unit: part for unit, part in node.args.items() if part}
        counts = (p.expression if isinstance(p, exp.Kwarg) else p for p in parts.values())
        terms = zip(parts, map(_operand, counts), strict=True)
        return " + ".join(f"INTERVAL 1 {unit} * {count}" for unit, count in terms)
    if isinstance(node, exp.WindowSpec):
        for edge in list(node.iter_expressions()):
            if edge.is_string:
                _cast(edge, "INTERVAL")
    # Bare text takes the type of the other side.
    if isinstance(node, exp.Sub) and node.right.is_string and kind_of(node.left) in _DATES:
        _cast(node.right, kind_of(node.left))
    return None


def _postgres_arrays(node: exp.Expr, dialect: str) -> None:
    if isinstance(node, exp.DPipe) and node.left.meta.get("type") == exp.DType.ARRAY:
        node.meta["type"] = exp.DType.ARRAY
        if kind_of(node.right) != "unknown":
            _replace(node.right, f"[{_sql(node.right)}]")


def _mysql_div(node: exp.Expr, dialect: str) -> str | None:
    return f"CAST(trunc({_sql(node)}) AS BIGINT)" if isinstance(node, exp.IntDiv) else None


def _postgres_types(node: exp.Expr, dialect: str) -> str | None:
    """Which results are integers decides what a later `/` does."""
    if isinstance(node, exp.Sum | exp.Avg | exp.Min | exp.Max) and kind_of(node.this) == "boolean":
        why = tr("A condition is not a number. Cast it to int, or use CASE.")
        raise Untranslatable(why, place_of(node))
    if isinstance(node, exp.Sum) and node.this.meta.get("type") == exp.DType.BIGINT:
        if not isinstance(node.this, exp.Distinct):
            _cast(node.this, "DECIMAL(30, 0)")
    elif isinstance(node, exp.Floor | exp.Ceil | exp.Round) and is_integer(node.this):
        _cast(node.this, "DECIMAL(30, 0)")
    elif isinstance(node, exp.Extract) and node.name.upper() not in ("EPOCH", "SECOND"):
        return f"CAST({_sql(node)} AS DECIMAL(18, 0))"
    elif isinstance(node, exp.Sub) and kind_of(node.left) == kind_of(node.right) == "date":
        node.meta["type"] = exp.DType.INT
        return f"CAST({_sql(node)} AS INT)"
    elif isinstance(node, exp.Substring) and (start := node.args.get("start")) and start.is_string:
        group = 1 if re.search(r"(?<!\\)\((?!\?)", start.name) else 0
        return f"regexp_extract_all({_sql(node.this)}, {_sql(start)}, {group})[1]"
    return None


def _percentiles(node: exp.Expr, dialect: str) -> str | None:
    """DuckDB would cut the mean of two decimals to their scale."""
    if isinstance(node, exp.WithinGroup) and isinstance(node.this, exp.PercentileCont):
        key = node.expression.expressions[0].this
        if kind_of(key) == "number":
            _cast(key, "DOUBLE")
    return None


def _tsql(node: exp.Expr, dialect: str) -> str | None:
    if isinstance(node, exp.Add) and kind_of(node.left) == kind_of(node.right) == "text":
        return f"{_operand(node.left)} || {_operand(node.right)}"
    if isinstance(node, exp.DateAdd) and node.this.is_int:  # days since 1900
        _replace(node.this, f"DATE '1900-01-01' + {_sql(node.this)}")
    average = node.this if isinstance(node, exp.Window) else node
    is_whole_call = not isinstance(node.parent, exp.Window) or node.arg_key != "this"
    if isinstance(average, exp.Avg) and is_whole_call and is_integer(average.this):
        return f"CAST(trunc({_sql(node)}) AS BIGINT)"
    return None


def _sqlite_dates(node: exp.Expr, dialect: str) -> str | None:
    """As in date(d, 'start of month', '+1 day')."""
    if isinstance(node, exp.TimeToStr) and node.text("format") == "%s":
        return f"CAST(CAST(epoch({_sql(node.this)}) AS BIGINT) AS TEXT)"
    if not isinstance(node, exp.Anonymous) or node.name.lower() not in ("date", "datetime"):
        return None
    start, *modifiers = node.expressions
    moment = f"CAST({_sql(start)} AS TIMESTAMP)"
    for modifier in modifiers:
        if modifier.is_string and modifier.name.startswith("start of "):
            moment = f"date_trunc(substring({_sql(modifier)}, 10), {moment})"
        else:
            moment = f"({moment} + CAST(ltrim({_sql(modifier)}, '+') AS INTERVAL))"
    return f"CAST({moment} AS DATE)" if node.name.lower() == "date" else moment


_COMMON: list[Rule] = [_functions, _rows, _casts, _like, _own_escape]
_RULES: dict[str, list[Rule]] = {
    "mysql": [
        _note_condition,
        _mysql_dates,
        _coercions,
        _mysql_div,
        _mysql_lists,
        _collations,
        *_COMMON,
        _conditions_as_numbers,
    ],
    "postgres": [
        _postgres_intervals,
        _postgres_arrays,
        _postgres_types,
        _percentiles,
        _integer_division,
        *_COMMON,
    ],
    "sqlite": [
        _note_condition,
        _coercions,
        _integer_division,
        *_COMMON,
        _sqlite_dates,
        _conditions_as_numbers,
    ],
    "tsql": [_tsql, _percentiles, _integer_division, _collations, *_COMMON],
}
