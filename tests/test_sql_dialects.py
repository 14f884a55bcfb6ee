"""Each foreign habit really fails in DuckDB, gets its advice, and that advice really runs."""

import duckdb
import pytest

from grader.languages.sql.dialects import HABITS, advice

# The habit; a word of its advice; the same thing as the advice would have it.
TRANSLATIONS = [
    ("SELECT TOP 3 x FROM t", "LIMIT n", "SELECT x FROM t LIMIT 3"),
    ("FROM t LIMIT 1, 2", "OFFSET", "FROM t LIMIT 2 OFFSET 1"),
    ("nvl(x, 0)", "coalesce", "coalesce(x, 0)"),
    ("IIF(x > 0, 1, 0)", "CASE", "CASE WHEN x > 0 THEN 1 ELSE 0 END"),
    ("TIMESTAMPDIFF(MINUTE, d, d)", "date_sub", "date_sub('minute', d, d)"),
    ("DATEDIFF(d, d)", "date_diff", "date_diff('day', d, d)"),
    ("DATEDIFF(day, d, d)", "date_diff", "date_diff('day', d, d)"),
    ("DATEADD(day, 1, d)", "+ INTERVAL", "d + INTERVAL 1 DAY"),
    ("DATE_SUB(d, INTERVAL 1 DAY)", "- INTERVAL", "d - INTERVAL 1 DAY"),
    ("to_char(d, 'YYYY')", "strftime", "strftime(d, '%Y-%m')"),
    ("FORMAT(d, 'yyyy')", "strftime", "strftime(d, '%Y-%m')"),
    ("STR_TO_DATE('1/2/2024', '%d')", "strptime", "strptime('1/2/2024', '%d/%m/%Y')"),
    ("GETDATE()", "current_date", "current_date"),
    ("DATEPART(year, d)", "date_part", "date_part('year', d)"),
    ("EOMONTH(d)", "last_day", "last_day(d)"),
    ("UNIX_TIMESTAMP(d)", "epoch", "epoch(d)"),
    ("GROUP_CONCAT(s SEPARATOR ',')", "string_agg", "string_agg(s, ',' ORDER BY s)"),
    ("STRING_AGG(s, ',') WITHIN GROUP (ORDER BY s)", "string_agg", "string_agg(s, ',' ORDER BY s)"),
    (
        "PERCENTILE_CONT(0.5) WITHIN GROUP (ORDER BY x) OVER ()",
        "quantile_cont",
        "quantile_cont(x, 0.5) OVER ()",
    ),
    ("s + 'b'", "||", "s || 'b'"),
    ("CHARINDEX('a', s)", "strpos", "strpos(s, 'a')"),
    ("SUBSTRING_INDEX(s, '@', -1)", "split_part", "split_part(s, '@', 2)"),
    ("s REGEXP 'a'", "regexp_matches", "regexp_matches(s, 'a')"),
    ("CONVERT(INT, x)", "CAST", "CAST(x AS INTEGER)"),
    ("x DIV 2", "//", "x // 2"),
    ("TRUNCATE(1.5, 0)", "trunc", "trunc(1.5)"),
    ("x <=> NULL", "DISTINCT FROM", "x IS NOT DISTINCT FROM NULL"),
    ("SELECT x FROM t MINUS SELECT x FROM t", "EXCEPT", "SELECT x FROM t EXCEPT SELECT x FROM t"),
    ("FROM t CROSS APPLY (SELECT x) u", "LATERAL", "FROM t CROSS JOIN LATERAL (SELECT x) u"),
    ("SELECT x FROM t GROUP BY x WITH ROLLUP", "ROLLUP (", "SELECT x FROM t GROUP BY ROLLUP (x)"),
    ("FROM t WITH (NOLOCK)", "name alone", "FROM t"),
    ("@n := @n + 1", "row_number", "row_number() OVER (ORDER BY x)"),
    ("UPDATE t JOIN t u ON true SET x = 1", "FROM b", "UPDATE t SET x = 1 FROM t u WHERE true"),
    ("DELETE t FROM t JOIN t u ON true", "USING", "DELETE FROM t USING t u WHERE true"),
    ("FROM [t]", "bare name", 'FROM "t"'),
    ("FROM t # all", "-- comment", "FROM t -- all"),
    ('FROM t WHERE s = "a"', "'text'", "FROM t WHERE s = 'a'"),
    ("FROM t WHERE rank() OVER () = 1", "QUALIFY", "FROM t QUALIFY rank() OVER () = 1"),
]


@pytest.fixture(scope="module")
def run():
    with duckdb.connect() as database:
        database.execute("CREATE TABLE t AS SELECT 1 AS x, 'a' AS s, DATE '2024-01-01' AS d")
        yield lambda sql: database.execute(whole(sql))


def whole(sql):
    is_statement = sql.startswith(("SELECT", "FROM", "UPDATE", "DELETE"))
    return sql if is_statement else f"SELECT {sql} FROM t"


def advice_on(run, habit):
    with pytest.raises(duckdb.Error) as refusal:
        run(habit)
    return str(advice(whole(habit), str(refusal.value)))


@pytest.mark.parametrize(("habit", "word", "translation"), TRANSLATIONS)
def test_a_habit_gets_duckdbs_spelling_and_no_other_advice(run, habit, word, translation):
    given = advice_on(run, habit)
    assert word in given
    assert given.count("DuckDB has") == 1
    run(translation)
    assert advice(whole(translation), "some other error") == ""


def test_every_habit_is_tried(run):
    given = " ".join(advice_on(run, habit) for habit, _, _ in TRANSLATIONS)
    assert [habit.foreign for habit in HABITS if habit.foreign not in given] == []


def test_comments_and_strings_hold_no_habits():
    assert advice("SELECT 'SELECT TOP 1', nonsense -- GETDATE()", "an error") == ""
