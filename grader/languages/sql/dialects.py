"""The dialects that a query may be written in, how it names one, and how they differ."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from grader.languages.sql.text import code_of, comment_spans, comments_of, texts_of
from grader.model.message import Message, message
from grader.model.results import Failure, Table

NATIVE = "duckdb"
AUTOMATIC = "auto"  # no dialect was named, and DuckDB is not likely to be the one meant
TITLES = {
    NATIVE: "DuckDB",
    "mysql": "MySQL",
    "postgres": "PostgreSQL",
    "sqlite": "SQLite",
    "tsql": "SQL Server",
}
TRIED = ("mysql", "postgres")
_OTHER_NAMES = {
    "mariadb": "mysql",
    "postgresql": "postgres",
    "sqlite3": "sqlite",
    "t-sql": "tsql",
    "mssql": "tsql",
    "sqlserver": "tsql",
}
_NAMING = re.compile(r"(?:--|#|/\*)\s*+dialect\s*+[:=]\s*+([\w-]{1,30})", re.I)
_APPENDED = re.compile(r"\n-- dialect: (\w+)\Z")


def named_in(sql: str) -> str:
    """The dialect in the last comment that names one, if any. It may be an unknown one."""
    if "dialect" not in sql.lower():
        return ""
    if appended := _APPENDED.search(sql):  # even after a quote that is never closed
        names = [appended[1]]
    else:
        names = [found[1] for comment in comments_of(sql) if (found := _NAMING.match(comment))]
    name = "".join(names[-1:]).lower()
    return _OTHER_NAMES.get(name, name)


def naming(dialect: str, sql: str) -> str:
    """The comment goes last, so that no line moves."""
    return f"{sql}\n-- dialect: {dialect}"


def naming_none(sql: str) -> str:
    """Without the words that name a dialect, and without a comment that held nothing else."""
    for start, end in reversed(comment_spans(sql)):
        if not (found := _NAMING.match(sql, start, end)):
            continue
        if (rest := sql[found.end() : end]).strip(" \t\r\n*/"):
            sql = sql[:start] + re.split(r"(?i)dialect", found[0])[0] + rest.lstrip() + sql[end:]
            continue
        before, after = sql[:start], sql[found.end() + len(rest.rstrip()) :]
        if not before.rpartition("\n")[2].strip() and not after.partition("\n")[0].strip():
            before, after = before.rstrip(" \t"), after.partition("\n")[2]
        sql = before + after
    return sql


def unknown_dialect(name: str) -> Message | None:
    if not name or name in (*TITLES, AUTOMATIC):
        return None
    known = ", ".join(TITLES)
    return message("There is no dialect {name}. Use one of {known}.", name=name, known=known)


class DialectDifference(NamedTuple):
    """Something that runs without an error in two dialects, and means different things."""

    dialects: set[str]  # those that differ in it from all others
    pattern: str  # in the query
    shown: str  # in the tables of the failure that it can explain
    meaning: Message


_NULL_ORDER = message(
    "NULLs sort as the lowest values in MySQL, as the highest in PostgreSQL, "
    "and always last in DuckDB."
)
# Any ORDER BY, unless all its keys are plainly descending.
_SORTS_UPWARDS = (
    r"\bORDER\s+BY\b(?!(\s*+[\w.]++\s++DESC\s*+,)*+\s*+[\w.]++\s++DESC\b(?!\s*+(,|NULLS)))"
)
# With none of these, and no ORDER BY but the last, an order cannot decide which rows there are.
_PICKS_BY_ORDER = re.compile(
    r"\b(LIMIT|OFFSET|FETCH|TOP|DISTINCT\s+ON)\b|\bORDER\s+BY\b.*\)", re.I | re.S
)
_DIFFERENCES = [
    DialectDifference(
        {"postgres"},
        r"\bFORMAT\s*\(",
        "%s",
        message("FORMAT fills in %s in PostgreSQL, and braces in DuckDB."),
    ),
    DialectDifference(
        {"postgres"},
        r"/",
        "",
        message("7 / 2 is 3 in PostgreSQL, and 3.5 in DuckDB and MySQL."),
    ),
    DialectDifference(
        {"mysql"},
        r"/",
        r"(?i)\b(nan|inf)\b",
        message("Division by zero gives NULL in MySQL, and NaN or infinity in DuckDB."),
    ),
    DialectDifference({"postgres"}, r"\bDESC\b", r"\bNULL\b", _NULL_ORDER),
    DialectDifference({"mysql"}, _SORTS_UPWARDS, r"\bNULL\b", _NULL_ORDER),
    DialectDifference(
        {"mysql"},
        r"\b(CONCAT|GREATEST|LEAST)\s*\(",
        r"\bNULL\b",
        message("CONCAT, GREATEST and LEAST give NULL in MySQL if any argument is NULL."),
    ),
    DialectDifference(
        {"mysql"},
        r"\|\|",
        "",
        message("|| means OR in MySQL, and joins text in DuckDB and PostgreSQL."),
    ),
]
_LETTER_CASE = DialectDifference(
    {"mysql"}, "", "", message("MySQL ignores letter case when it compares text.")
)


def differences(sql: str, read_as: str, failure: Failure) -> Iterator[tuple[str, list[Message]]]:
    """The other dialects in which a failed query might be right, each with the possible reasons.

    Trying one takes a new runner, so this leaves out those that cannot matter.
    """
    code = code_of(sql)
    tables = [shown.rows for _, shown in failure.exhibits if isinstance(shown, Table)]
    found = [
        difference
        for difference in _DIFFERENCES
        if re.search(difference.pattern, code, re.I) and re.search(difference.shown, str(tables))
    ]
    if failure.reason == "wrong" and not _PICKS_BY_ORDER.search(code):
        found = [difference for difference in found if difference.meaning != _NULL_ORDER]
    in_quotes = set(re.findall(r"\w+", " ".join(texts_of(sql))))
    in_tables = set(re.findall(r"\w+", str(tables))) - in_quotes
    if {word.lower() for word in in_quotes} & {word.lower() for word in in_tables}:
        found.append(_LETTER_CASE)
    for dialect in (*TRIED, NATIVE):
        pair = {dialect, read_as}
        meanings = list({d.meaning.id: d.meaning for d in found if pair & d.dialects}.values())
        if len(pair) == 2 and (meanings or (failure.reason == "raised" and tables)):
            yield dialect, meanings
