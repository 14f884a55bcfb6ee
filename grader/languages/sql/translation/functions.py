"""Functions that sqlglot leaves as they are, or gives another meaning, in DuckDB's SQL."""

from typing import NamedTuple

from sqlglot import exp


class Function(NamedTuple):
    """DuckDB's expression for a call, with `{0}` for its first argument, and its type."""

    template: str
    returns: str = ""


_DATE, _MOMENT = "TRY_CAST({0} AS DATE)", "TRY_CAST({0} AS TIMESTAMP)"
_MONTHS = "(CAST({0} AS INT) // 100 * 12 + CAST({0} AS INT) % 100 - 1)"
_SUNDAY = f"{_DATE} - CAST(dayofweek({_DATE}) AS INT)"
_JULIAN = f"epoch({_MOMENT}) / 86400 + 2440587.5"

# By name and number of arguments.
_FUNCTIONS = {
    "mysql": {
        ("addtime", 2): Function("{0} + CAST({1} AS INTERVAL)", "timestamp"),
        ("find_in_set", 2): Function("ifnull(list_position(split({1}, ','), {0}), 0)", "int"),
        ("from_days", 1): Function("DATE '0000-01-01' + CAST({0} AS INT)", "date"),
        ("makedate", 2): Function(
            "make_date(CAST({0} AS INT), 1, 1) + CAST({1} - 1 AS INT)", "date"
        ),
        ("period_add", 2): Function(
            f"({_MONTHS} + {{1}}) // 12 * 100 + ({_MONTHS} + {{1}}) % 12 + 1", "int"
        ),
        ("period_diff", 2): Function(f"{_MONTHS} - {_MONTHS.format('{1}')}", "int"),
        ("regexp_substr", 2): Function("regexp_extract_all({0}, {1}, 0, 'i')[1]", "text"),
        ("strcmp", 2): Function("CAST({0} > {1} AS INT) - CAST({0} < {1} AS INT)", "int"),
        ("substring_index", 3): Function(
            "array_to_string(CASE WHEN {2} < 0 THEN string_split({0}, {1})[{2}:] "
            "ELSE string_split({0}, {1})[:{2}] END, {1}) COLLATE nocase.noaccent",
            "text",
        ),
        ("subtime", 2): Function("{0} - CAST({1} AS INTERVAL)", "timestamp"),
        ("time", 1): Function("CAST({0} AS TIME)"),
        ("time_to_sec", 1): Function("epoch({0})", "double"),
        ("timediff", 2): Function("{0} - {1}", "interval"),
        ("to_seconds", 1): Function(f"epoch({_MOMENT}) + 62167219200", "double"),
        ("unix_timestamp", 1): Function(f"epoch({_MOMENT})", "double"),
        ("week", 1): Function(f"CAST(strftime({_DATE}, '%U') AS INT)", "int"),
        ("weekday", 1): Function(f"isodow({_DATE}) - 1", "int"),
        ("yearweek", 1): Function(f"CAST(strftime({_SUNDAY}, '%Y%U') AS INT)", "int"),
    },
    "postgres": {
        ("age", 2): Function("age(CAST({0} AS TIMESTAMP), CAST({1} AS TIMESTAMP))", "interval"),
        ("regexp_match", 2): Function("nullif(regexp_extract_all({0}, {1}, 1)[:1], [])"),
        ("regexp_substr", 2): Function("regexp_extract_all({0}, {1})[1]", "text"),
    },
    "sqlite": {
        ("datetime", 1): Function(_MOMENT, "timestamp"),
        ("julianday", 1): Function(_JULIAN, "double"),
        ("total", 1): Function("coalesce(sum({0}), 0.0)", "double"),
        ("unixepoch", 1): Function(f"CAST(epoch({_MOMENT}) AS BIGINT)", "bigint"),
    },
    "tsql": {},
}


def arguments_of(node: exp.Expr) -> list[exp.Expr]:
    return node.expressions if isinstance(node, exp.Anonymous) else list(node.iter_expressions())


def function_for(node: exp.Expr, dialect: str) -> Function | None:
    if not isinstance(node, exp.Func):
        return None
    name = node.name if isinstance(node, exp.Anonymous) else node.sql_name()
    return _FUNCTIONS[dialect].get((name.lower(), len(arguments_of(node))))
