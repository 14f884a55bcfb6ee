"""A translated statement means what it means on its own server."""

import sqlite3
from contextlib import closing

import duckdb
import pytest

from grader.languages.sql.database import open_schema
from grader.languages.sql.translation import Untranslatable, translate
from grader.model.submission import Schema

TABLE = "CREATE TABLE t (id INT PRIMARY KEY, n INT, s VARCHAR, d DATE)"
ROWS = "INSERT INTO t VALUES (1, 7, 'Ab%', '2024-01-31'), (2, NULL, 'aB%', '2024-02-01')"


def run(dialect, sql):
    """The values of its rows, or of the table after a change, as one line."""
    schema = open_schema(Schema("translated", TABLE))
    schema.cursor.execute(f"BEGIN; {ROWS}")
    try:
        rows = schema.cursor.execute(translate(sql, dialect, schema)).fetchall()
        if sql.startswith(("UPDATE", "DELETE")):
            rows = schema.cursor.execute("SELECT id, n FROM t ORDER BY id").fetchall()
        return in_a_line(rows)
    finally:
        schema.cursor.execute("ROLLBACK")


def in_a_line(rows):
    return " ".join(str(value) for row in rows for value in row)


MEANINGS = [
    (
        "mysql",
        "SELECT count(*) OVER (ORDER BY d RANGE BETWEEN INTERVAL 6 DAY PRECEDING "
        "AND CURRENT ROW) FROM t",
        "1 2",
    ),
    ("mysql", "SELECT 7 / 2, 7 DIV 2, 1 / 0, 1 % 0", "3.5 3 None None"),
    ("mysql", "SELECT id FROM t ORDER BY n", "2 1"),
    ("mysql", "SELECT count(DISTINCT s), sum(s = 'AB%'), sum(BINARY s = 'Ab%') FROM t", "1 2 1"),
    ("mysql", r"""SELECT 'a%' LIKE "A\%", 'ab' LIKE 'a\%', 'a' NOT LIKE 'A'""", "1 0 0"),
    ("mysql", "SELECT 'a%' LIKE 'A!%' ESCAPE '!', 'a' LIKE BINARY 'A'", "1 0"),
    ("mysql", "SELECT avg(n IS NULL), (1 < 2) + 1, sum(NOT (id = 1)) FROM t", "0.5 2 1"),
    ("mysql", "SELECT substring_index('a.b.c', '.', -2), concat('a', NULL)", "b.c None"),
    ("mysql", "SELECT max(d) - min(d), datediff(max(d), min(d)) days FROM t", "70 1"),
    ("mysql", "SELECT timestampdiff(MONTH, '2024-01-31', '2024-02-29')", "0"),
    ("mysql", "SELECT d - INTERVAL 1 DAY, adddate(d, 1) FROM t WHERE n", "2024-01-30 2024-02-01"),
    (
        "mysql",
        "SELECT date(date_format(d, '%Y-%m-01') + INTERVAL 1 MONTH) FROM t WHERE n",
        "2024-02-01",
    ),
    ("mysql", "SELECT a.s FROM t a JOIN t b ON a.id = b.id WHERE a.n GROUP BY b.id", "Ab%"),
    ("mysql", "SELECT id * 2 AS twice FROM t HAVING twice > 2 ORDER BY NULL", "4"),
    ("mysql", "UPDATE t a LEFT JOIN t b ON b.id = a.id + 1 SET a.n = b.id", "1 2 2 None"),
    ("mysql", "DELETE a FROM t a JOIN t b ON a.s = b.s AND a.id > b.id", "1 7"),
    (
        "postgres",
        "SELECT n / 2, n::numeric / 2, extract(day FROM d) / 2 FROM t WHERE id = 1",
        "3 3.5 15.5",
    ),
    ("postgres", "SELECT sum(c) / 4, max(c) / 4 FROM (SELECT count(*) c FROM t) u", "0.5 0"),
    ("postgres", "SELECT id FROM t ORDER BY n DESC", "2 1"),
    ("postgres", r"SELECT id FROM t WHERE s LIKE 'Ab\%'", "1"),
    ("postgres", "SELECT s FROM t GROUP BY id ORDER BY id", "Ab% aB%"),
    ("postgres", "SELECT substring('a@b' FROM '@(.*)'), substring('a' FROM 'x')", "b None"),
    ("postgres", "SELECT 1 FROM t ORDER BY lower(s) FETCH FIRST 1 ROW WITH TIES", "1 1"),
    ("postgres", "SELECT a.id FROM t a JOIN t b ON (a.id, a.n) = (b.id, b.n)", "1"),
    ("postgres", "SELECT d + INTERVAL '30 min' FROM t WHERE id = 1", "2024-01-31 00:30:00"),
    ("postgres", "SELECT a.s FROM t a JOIN t b USING (id) GROUP BY id HAVING a.n > 1", "Ab%"),
    ("postgres", "DELETE FROM t USING t u WHERE t.id > u.id", "1 7"),
    (
        "tsql",
        "SELECT TOP 1 s + '!', n / 2, isnull(NULL, 1) FROM [t] WITH (NOLOCK) ORDER BY id",
        "Ab%! 3 1",
    ),
    ("tsql", "SELECT avg(id), avg(id * 1.0) FROM t WHERE s LIKE 'ab[%]'", "1 1.5"),
    (
        "tsql",
        "SELECT CONVERT(date, dateadd(month, datediff(month, 0, max(d)), 0)) FROM t",
        "2024-02-01",
    ),
    (
        "tsql",
        "WITH c AS (SELECT 1 n UNION ALL SELECT n + 1 FROM c WHERE n < 2) SELECT n FROM c",
        "1 2",
    ),
    ("tsql", "UPDATE a SET n = b.id FROM t a JOIN t b ON b.id = a.id + 1", "1 2 2 None"),
]


@pytest.mark.parametrize(("dialect", "sql", "expected"), MEANINGS)
def test_a_statement_keeps_its_meaning(dialect, sql, expected):
    assert run(dialect, sql) == expected


@pytest.mark.parametrize(
    "columns",
    [
        "n / 2, n / 0, n * 1.0 / 2, CAST(2.7 AS INTEGER)",
        "d > '2024-01', d BETWEEN '2024-02' AND '2024-02-31', d <= '2024-01-31'",
        "s LIKE 'ab%', s = 'ab%', iif(n > 1, 'y', 'n')",
        "date(d, 'start of month', '+1 month', '-1 day'), datetime(d, '+36 hours')",
        "julianday(d) - julianday('2024-01-01'), strftime('%Y-%m', d), strftime('%s', d)",
    ],
)
def test_sqlite_agrees(columns):
    query = f"SELECT {columns} FROM t ORDER BY n"
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(f"{TABLE}; {ROWS}")
        assert run("sqlite", query) == in_a_line(database.execute(query))


REFUSED = [
    ("postgres", "UPDATE t SET n >= 1"),
    ("mysql", "SELECT id,, n FROM t"),
    ("mysql", "SELECT n FROM t GROUP BY n WHERE n > 1"),
    ("mysql", "SELECT n FROM t ORDER BY n,"),
    ("postgres", "WITH a AS (SELECT 1) b AS (SELECT 2) SELECT 3"),
    ("postgres", "SELECT 1 FROM t WHERE n > 1 JOIN t u ON true"),
    ("mysql", "SELECT n::int FROM t"),
    ("mysql", "SELECT count(*) FILTER (WHERE n > 1) FROM t"),
    ("mysql", "SELECT date_trunc('month', d) FROM t"),
    ("mysql", "SELECT d + INTERVAL '1 day' FROM t"),
    ("mysql", "SELECT * FROM t a FULL JOIN t b USING (id)"),
    ("mysql", "SELECT * FROM (SELECT 1)"),
    ("mysql", "SELECT n AS m FROM t WHERE m > 1"),
    ("mysql", "SELECT id FROM t GROUP BY n"),
    ("mysql", "DELETE FROM t WHERE id IN (SELECT min(id) FROM t)"),
    ("mysql", "SELECT year(d) + 1 FROM t GROUP BY year(d)"),
    ("mysql", "SELECT DISTINCT n FROM t ORDER BY id"),
    ("postgres", "SELECT count(*) day FROM t"),
    ("postgres", "SELECT count(DISTINCT n) OVER () FROM t"),
    ("postgres", "SELECT ifnull(n, 0) FROM t"),
    ("postgres", "SELECT sum(n > 1) FROM t"),
    ("postgres", "SELECT d + INTERVAL 1 DAY FROM t"),
    ("postgres", "SELECT count(*) AS c FROM t HAVING c > 1"),
    ("postgres", "SELECT a.s FROM t a JOIN t b ON a.id = b.id GROUP BY b.id"),
    ("postgres", "SELECT id FROM t QUALIFY rank() OVER () = 1"),
]


@pytest.mark.parametrize(("dialect", "sql"), REFUSED)
def test_what_the_server_refuses_does_not_run(dialect, sql):
    with pytest.raises((Untranslatable, duckdb.BinderException)):
        run(dialect, sql)
