"""Habits from MySQL, PostgreSQL and SQL Server, and how DuckDB spells each."""

import re
from typing import NamedTuple

from grader.languages.explainer import advice_on_punctuation
from grader.languages.sql.text import code_of
from grader.model.message import Text, joined, message


class Habit(NamedTuple):
    """Something that another dialect writes in its own way."""

    pattern: str  # in the query's code
    foreign: str  # how to name it
    spelling: str
    in_error: str = ""  # where the pattern is also good DuckDB: what the error must say


_DAYS = "date_diff('day', earlier, later)"
HABITS = [
    Habit(r"\bSELECT\s+(DISTINCT\s+)?TOP\b", "TOP n", "LIMIT n, at the end"),
    Habit(r"\bLIMIT\s+\d+\s*,", "LIMIT skip, n", "LIMIT n OFFSET skip"),
    Habit(r"\b(ISNULL|NVL)\s*\(", "ISNULL and NVL", "coalesce(x, 0)"),
    Habit(r"\bIIF\s*\(", "IIF", "CASE WHEN ... THEN ... ELSE ... END"),
    Habit(r"\bTIMESTAMPDIFF\s*\(", "TIMESTAMPDIFF", "date_sub('minute', earlier, later)"),
    Habit(r"\bDATEDIFF\s*\(\s*(?!')\w", "DATEDIFF", _DAYS),
    Habit(r"\b(DATEADD|ADDDATE)\s*\(", "DATEADD", "d + INTERVAL 1 DAY"),
    Habit(r"\b(DATE_SUB|SUBDATE)\s*\(\s*(?!')\w", "DATE_SUB", "d - INTERVAL 1 DAY"),
    Habit(r"\b(DATE_FORMAT|TO_CHAR)\s*\(", "DATE_FORMAT and TO_CHAR", "strftime(d, '%Y-%m')"),
    Habit(r"\bFORMAT\s*\(\s*(?!')\w", "FORMAT of a date", "strftime(d, '%Y-%m')"),
    Habit(r"\b(STR_TO_DATE|TO_DATE)\s*\(", "STR_TO_DATE and TO_DATE", "strptime(text, '%d/%m/%Y')"),
    Habit(r"\b(GETDATE|CURDATE|SYSDATE)\s*\(", "GETDATE and CURDATE", "current_date"),
    Habit(r"\bDATE(PART|TRUNC)\s*\(\s*(?!')\w", "a bare date part", "date_part('year', d)"),
    Habit(r"\bEOMONTH\s*\(", "EOMONTH", "last_day(d)"),
    Habit(r"\bUNIX_TIMESTAMP\s*\(", "UNIX_TIMESTAMP", "epoch(moment)"),
    Habit(r"\bSEPARATOR\s*'", "GROUP_CONCAT's SEPARATOR", "string_agg(x, ',' ORDER BY x)"),
    Habit(r"\bWITHIN\s+GROUP\b", "WITHIN GROUP", "string_agg(x, ',' ORDER BY x)", "string_agg"),
    Habit(
        r"\bOVER\b",
        "PERCENTILE_CONT as a window",
        "quantile_cont(x, 0.5) OVER (...)",
        "percentile_",
    ),
    Habit(r"\+", "+ on text", "a || b", "'+(VARCHAR"),
    Habit(r"\b(CHARINDEX|LOCATE)\s*\(", "CHARINDEX and LOCATE", "strpos(text, part)"),
    Habit(r"\bSUBSTRING_INDEX\s*\(", "SUBSTRING_INDEX", "split_part(text, '@', 2)"),
    Habit(r"\b(REGEXP|RLIKE)\s*'", "REGEXP", "regexp_matches(text, pattern)"),
    Habit(r"\bCONVERT\s*\(|\bAS\s+UNSIGNED\b", "CONVERT and UNSIGNED", "CAST(x AS INTEGER)"),
    Habit(r"\sDIV\s", "DIV", "a // b (a plain / keeps the fraction: 7 / 2 is 3.5)"),
    Habit(r"\bTRUNCATE\s*\(", "TRUNCATE of a number", "trunc(x)"),
    Habit(r"<=>", "<=>", "a IS NOT DISTINCT FROM b"),
    Habit(r"\bMINUS\s+\(?\s*SELECT\b", "MINUS", "EXCEPT"),
    Habit(r"\b(CROSS|OUTER)\s+APPLY\b", "APPLY", "CROSS JOIN LATERAL (...)"),
    Habit(r"\bWITH\s+ROLLUP\b", "WITH ROLLUP", "GROUP BY ROLLUP (a, b)"),
    Habit(r"\(\s*NOLOCK\s*\)", "WITH (NOLOCK)", "the table's name alone"),
    Habit(r"@\w+\s*:=", "a counter in a variable", "row_number() OVER (ORDER BY x)"),
    Habit(
        r"\bUPDATE\b[^;(]*\bJOIN\b[^;]*\bSET\b",
        "UPDATE with JOIN",
        "UPDATE a SET ... FROM b WHERE ...",
    ),
    Habit(r"\bDELETE\s+\w+\s+FROM\b", "DELETE with JOIN", "DELETE FROM a USING b WHERE ..."),
    Habit(r"\b(FROM|JOIN)\s+\[|\.\[\w", "a name in [brackets]", '"name", or the bare name'),
    Habit(r"#", "a # comment", "-- comment", '"#"'),
    Habit(
        r'(=|<>|\bLIKE|\bTHEN|\bELSE|\bIN\s*\()\s*""',
        '"text" in double quotes',
        "'text'",
        "not found",
    ),
    Habit(r"\bOVER\b", "a window in WHERE", "QUALIFY, or a subquery", "cannot contain window"),
]


def advice(source: str, error: str) -> Text:
    code = code_of(source)
    found = [
        message("For {foreign}, DuckDB has {ours}.", foreign=habit.foreign, ours=habit.spelling)
        for habit in HABITS
        if habit.in_error.casefold() in error.casefold()
        and re.search(habit.pattern, code, re.IGNORECASE)
    ]
    return advice_on_punctuation(code) or joined(*found[:3])
