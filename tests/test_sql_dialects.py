"""How a query's dialect is chosen, and what the learner is told about it."""

import json

import pytest
from msgspec.structs import replace
from support import prose, screen

from grader import languages
from grader.languages.sql.dialects import differences
from grader.languages.sql.rows import sql_table
from grader.languages.sql.sample_database import QueryError, SampleDatabase
from grader.languages.sql.statements import only_the_answer
from grader.model.results import Failure

LARGE = """SELECT d.name AS department, count(*) AS headcount, avg(e.salary) AS average_salary
FROM departments d JOIN employees e ON e.department_id = d.id GROUP BY {} HAVING count(*) >= 3"""
NULLS_FIRST = """SELECT id, principal, reviewed_on FROM loans WHERE status = 'open'
ORDER BY principal DESC, reviewed_on, id LIMIT 3"""
RATE = """SELECT grade, count(*) FILTER (WHERE status <> 'open') AS closed_loans, {} AS default_rate
FROM (SELECT *, CASE status WHEN 'defaulted' THEN 1 WHEN 'repaid' THEN 0 END AS bad FROM loans) t
GROUP BY grade"""


def notes(result):
    return " ".join(map(str, result.notes))


def test_a_query_that_duckdb_rejects_is_read_in_another_dialect(grade_each_way):
    result = grade_each_way("large_departments", LARGE.format("d.id"))
    assert (result.status, "read as MySQL" in notes(result)) == ("passed", True)


def test_a_query_for_duckdb_gets_no_note_and_no_translator(grade, bank):
    query = LARGE.format("d.id, d.name")
    assert grade("large_departments", query).notes == []
    libraries = languages.get("sql").libraries(bank.find("large_departments"), query)
    assert not any("translation" in name for name in libraries)


def test_the_examples_and_the_prompt_read_it_as_the_tests_do(judge, bank):
    exercise, query = type(bank)().find("default_rate"), RATE.format("avg(bad)::numeric")
    submission = exercise.submission(query.encode())
    for result in (judge.grade(exercise, submission), judge.run_examples(exercise, submission)):
        assert (result.status, "read as PostgreSQL" in notes(result)) == ("passed", True)
    exercise.schema = replace(exercise.schema, name="dialect_prompt")
    prompt = SampleDatabase(bank, exercise)
    assert len(next(prompt.run(query)).rows) == 3
    assert "read as PostgreSQL" in prompt.note
    with pytest.raises(QueryError, match=r"SELECT grde FROM loans\n {7}\^{4}$"):
        list(prompt.run("SELECT 1;\nSELECT grde FROM loans"))


def test_a_query_that_its_own_server_gets_wrong_fails(grade):
    result = grade("default_rate", RATE.format("(sum(bad) / nullif(count(bad), 0))::numeric"))
    assert (result.status, "read as PostgreSQL" in notes(result)) == ("failed", True)


def test_a_query_that_means_something_else_in_duckdb_is_told_so(grade):
    result = grade("largest_open_loans", NULLS_FIRST)
    assert (result.status, result.mistake) == ("failed", "other_dialect")
    assert "-- dialect: mysql" in result.diagnosis
    assert "NULLs sort" in result.diagnosis
    assert grade("largest_open_loans", f"-- Dialect: MySQL\n{NULLS_FIRST}").status == "passed"


def test_a_query_that_is_wrong_in_every_dialect_is_not_told_so(grade):
    result = grade("largest_open_loans", NULLS_FIRST.replace("LIMIT 3", "LIMIT 4"))
    assert (result.status, result.mistake == "other_dialect") == ("failed", False)


def test_a_comment_overrides_the_default(judge, bank):
    exercise = bank.find("largest_open_loans")
    for comment, status in (("", "passed"), ("-- dialect: postgres\n", "failed")):
        submission = exercise.submission(f"{comment}{NULLS_FIRST}".encode())
        assert judge.grade(exercise, replace(submission, dialect="mysql")).status == status


def test_an_unknown_dialect_is_named(grade):
    assert "no dialect oracle" in prose(grade("top_earners", "-- dialect: oracle\nSELECT 1"))


def test_a_hash_comment_may_stand_above_duckdbs_sql(grade):
    query = "# 部门：it's one row each\n" + LARGE.format("d.id, d.name").replace("3", "3::INT")
    result = grade("large_departments", query)
    assert (result.status, result.notes) == ("passed", [])


@pytest.mark.parametrize(
    ("query", "word"),
    [
        ("SELECT name,\n  salary salry pay FROM employees", "pay"),
        ("SELECT date_format(hired_on, '%Y'),\n  salry FROM employees", "salry"),
        ('SELECT 1 FROM employees WHERE name = "Bo"\n  AND salry > 1', "salry"),
        ("-- dialect: mysql\nSELECT name FROM employees ORDER BY 1 NULLS LAST", "NULLS LAST"),
    ],
)
def test_an_error_has_a_caret_under_the_learners_own_word(grade, query, word):
    lines = screen(grade("top_earners", query), width=200).splitlines()
    at = next(n for n, line in enumerate(lines) if line.strip().startswith("^"))
    assert "line 2" in lines[at - 2]
    assert lines[at - 1][lines[at].index("^") :][: lines[at].count("^")] == word


def test_a_mixture_of_dialects_is_named(grade):
    query = "SELECT datediff(hired_on, hired_on), salary::int FROM employees"
    assert "mixes MySQL's forms with PostgreSQL's" in prose(grade("top_earners", query))


def test_a_query_too_deep_to_translate_fails_with_a_message(grade):
    query = f"-- dialect: mysql\nSELECT {'(' * 5000}1{')' * 5000}"
    assert "nested too deeply" in prose(grade("top_earners", query))


def test_a_translation_that_grows_without_end_is_stopped(grade, short_time_limit):
    query = "-- dialect: mysql\nSELECT " + "substring_index('a', 'a', " * 17 + "1" + ")" * 17
    assert grade("top_earners", query).tests[0].failure.reason in ("timeout", "memory")


@pytest.mark.parametrize(
    ("text", "is_change", "answer"),
    [
        ("SELECT * FROM t; -- a look\nSELECT ';'", False, "; -- a look SELECT ';'"),
        ("USE hr\nGO\nSELECT 1\nGO", False, "GO SELECT 1 GO"),
        ("USE hr\nSELECT 1", False, "SELECT 1"),
        ("SELECT 1\n\nWITH a AS (SELECT 2) SELECT 3", False, "WITH a AS (SELECT 2) SELECT 3"),
        ("SELECT 1 UNION ALL\n\nSELECT 2", False, "SELECT 1 UNION ALL SELECT 2"),
        ("WITH a AS (SELECT 2)\n\nSELECT 3", False, "WITH a AS (SELECT 2) SELECT 3"),
        ("DROP TABLE t; SELECT 1", False, "DROP TABLE t; SELECT 1"),
        ("SET SQL_SAFE_UPDATES = 0; DELETE FROM t; SELECT 1", True, "; DELETE FROM t;"),
        ("SELECT 1", True, "SELECT 1"),
    ],
)
def test_what_surrounds_the_answer_is_left_out(text, is_change, answer):
    kept, _ = only_the_answer(text, is_change)
    assert (" ".join(kept.split()), len(kept)) == (answer, len(text))


def test_the_last_query_is_the_answer(grade):
    text = f"USE hr;\nGO\nSELECT * FROM employees;\n{LARGE.format('d.id, d.name')}\nGO\n"
    result = grade("large_departments", text)
    assert (result.status, "2 statements are not the answer" in notes(result)) == ("passed", True)


@pytest.mark.parametrize(
    "cells",
    [
        ["!pip install duckdb\nduckdb.sql('SELECT 1')", "q = '''{}'''", "duckdb.sql(q).df()"],
        ["# large_departments\npd.read_sql('''{}''', con)", "con.execute('SELECT 1')"],
    ],
)
def test_a_query_that_a_notebook_runs_from_python_is_found(judge, bank, cells):
    sources = [cell.format(LARGE.format("d.id, d.name")) for cell in cells]
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": text} for text in sources]})
    exercise = bank.find("large_departments")
    submission = exercise.submission(notebook.encode(), "work.ipynb")
    assert judge.grade(exercise, submission).status == "passed"


@pytest.mark.parametrize(
    ("query", "reason", "tried"),
    [
        ("SELECT a FROM t ORDER BY a", "order", ["mysql"]),
        ("SELECT a FROM t ORDER BY t.a DESC, b DESC", "order", ["postgres"]),
        ("SELECT a FROM t ORDER BY a DESC, b", "order", ["mysql", "postgres"]),
        ("SELECT a FROM t ORDER BY f(a, b) DESC", "order", ["mysql", "postgres"]),
        ("SELECT a FROM t ORDER BY a DESC, b", "wrong", []),
        ("SELECT a FROM t ORDER BY a LIMIT 1", "wrong", ["mysql"]),
        ("SELECT rank() OVER (ORDER BY a DESC) FROM t", "wrong", ["postgres"]),
    ],
)
def test_another_order_of_nulls_is_tried_only_where_it_could_matter(query, reason, tried):
    failure = Failure(reason=reason, exhibits=[("t", sql_table(["a"], [[None]]))])
    assert [dialect for dialect, _ in differences(query, "duckdb", failure)] == tried
