"""A database's second row order is skipped only where it could not change the verdict."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.languages.sql.database import open_schema
from grader.languages.sql.order import QueryShape
from grader.model.submission import Schema

BLIND = [
    ("SELECT a, count(*) AS n FROM t GROUP BY a", []),
    (
        "SELECT a, t.b FROM t WHERE b = (SELECT max(b) FROM t x WHERE x.a = t.a) ORDER BY t.b DESC",
        ["b"],
    ),
    ("SELECT a, rank() OVER (ORDER BY b) AS r FROM t ORDER BY 2, a", ["r", "a"]),
    ("SELECT a, sum(b) OVER (ORDER BY a) AS s FROM t", []),
    ("SELECT a, sum(b) AS s FROM t GROUP BY a ORDER BY sum(b), a", ["s"]),
    ("WITH x AS (FROM t) SELECT * FROM x UNION SELECT 1, 2 ORDER BY B", ["b"]),
]
SIGHTED = [
    ("SELECT a, b FROM t ORDER BY a LIMIT 1", []),
    ("SELECT a, b FROM t ORDER BY a OFFSET 1", []),
    ("SELECT a, b FROM t WHERE b IN (SELECT b FROM t FETCH FIRST 1 ROWS ONLY)", []),
    ("SELECT DISTINCT ON (a) a, b FROM t", []),
    ("SELECT a, any_value(b) AS b FROM t GROUP BY a", []),
    ("SELECT a, b.first() AS b FROM t GROUP BY a", []),
    ("SELECT b, row_number() OVER (ORDER BY a) AS r FROM t", []),
    ("SELECT b, lag(b) OVER (ORDER BY a) AS r FROM t", []),
    ("SELECT b, sum(b) OVER (ORDER BY a ROWS UNBOUNDED PRECEDING) AS s FROM t", []),
    ('SELECT b FROM t WHERE "RowId" = 0', []),
    ("SELECT t.a, u.b FROM t POSITIONAL JOIN (FROM t WHERE b > 0) u", []),
    ("SELECT * FROM query('FROM t LIMIT 1')", []),
    ("SELECT a, b FROM t", ["b"]),
    ("SELECT a, b FROM t ORDER BY a", ["a", "b"]),
    ("SELECT a, b FROM t ORDER BY a", ["b"]),
    ("SELECT a AS b, b AS a FROM t ORDER BY t.b", ["b"]),
    ("SELECT a, b FROM (FROM t ORDER BY b)", ["b"]),
]


def run(query, order, rows):
    cursor = open_schema(Schema("orders", "CREATE TABLE t (a INTEGER, b INTEGER)")).cursor
    cursor.execute(f"BEGIN; INSERT INTO t VALUES {str(rows)[1:-1]}")
    result = cursor.execute(query)
    names, found = [column[0] for column in result.description], result.fetchall()
    cursor.execute("ROLLBACK")
    sequence = [[row[names.index(name)] for name in order] for row in found]
    return QueryShape(query, cursor).fixes(names, order), sorted(found, key=repr), sequence


@pytest.mark.parametrize(("query", "order"), BLIND)
@settings(max_examples=15)
@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2)), min_size=1, max_size=6))
def test_a_query_that_is_not_run_again_would_have_given_the_same(query, order, rows):
    forwards = run(query, order, rows)
    assert forwards[0]
    assert run(query, order, rows[::-1]) == forwards


@pytest.mark.parametrize(("query", "order"), SIGHTED)
def test_a_query_that_might_see_the_order_is_run_again(query, order):
    assert not run(query, order, [(1, 1), (1, 0)])[0]


def test_filled_databases_give_the_same_verdicts_as_fresh_ones(judges, bank):
    for name in ("top_earners", next(e.name for e in bank.exercises if e.entry.changes)):
        exercise, judge = bank.find(name), next(iter(judges.values()))
        wrong = judge.suite(exercise, 8).mistakes[0].code()
        sources = [exercise.solution, wrong, "SELECT name::INTEGER FROM employees"]
        fresh = []
        for source in sources:
            judge.warm(bank.find("second_highest_salary"))  # which takes the stock's place
            fresh.append(judge.grade(exercise, exercise.submission(source.encode()), 8))
        assert [
            judge.grade(exercise, exercise.submission(source.encode()), 8) for source in sources
        ] == fresh
        assert [result.status for result in fresh] == ["passed", "failed", "failed"]
