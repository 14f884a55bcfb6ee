"""A query in SQLite's dialect gives what SQLite gives."""

import datetime as dt
import pickle
import sqlite3
from contextlib import closing

import pytest

from grader.languages.compare import Tolerance, unmatched
from grader.languages.sql.program import SqlProgram
from grader.languages.sql.sample_database import QueryError, SampleDatabase
from grader.model.submission import Schema
from grader.runner import codec
from grader.runner.errors import CallFailed
from grader.runner.protocol import Call

TABLE = "CREATE TABLE loans (id INT, who VARCHAR, fine DECIMAL(9, 2), day DATE)"
ROWS = """INSERT INTO loans VALUES (1, 'Ann', 0.1, '2026-01-31'), (2, 'Ann', 0.2, '2025-02-01'),
(3, 'Bo', 0.3, '2026-12-01'), (4, 'Cy', NULL, '2027-03-01')"""


def result(query):
    program = SqlProgram(f"-- dialect: sqlite\n{query}", Schema("on_sqlite", TABLE))
    program.load()
    reply = program.call(Call("", pickle.dumps(((ROWS,), {}))))
    if reply.error:
        raise CallFailed(reply.error)
    return codec.decode(reply.value)


@pytest.mark.parametrize(
    "query",
    [
        "SELECT id FROM loans WHERE day >= '2026' AND day < '2027' ORDER BY id",
        "SELECT id FROM loans WHERE day LIKE '2026%' ORDER BY id",
        'SELECT id FROM Loans WHERE substr(day, 1, 4) = "2026" ORDER BY id',
        "SELECT who, total(fine) FROM loans WHERE id > 2 GROUP BY who ORDER BY 1",
        "SELECT id, max(day) FROM loans GROUP BY who ORDER BY id",
        "SELECT printf('%.1f', fine), date(day, 'weekday 0'), typeof(id) FROM loans ORDER BY id",
        "WITH total(n) AS (SELECT sum(id) FILTER (WHERE id > 1) OVER w FROM loans "
        "WINDOW w AS (ORDER BY id)) SELECT n, 'sum(' FROM total ORDER BY n",
        "SELECT sum(sum(id)) OVER (ORDER BY who) FROM loans GROUP BY who ORDER BY who",
        "SELECT count(*) FROM loans a JOIN loans b USING (who) ORDER BY 1",
    ],
)
def test_a_query_gives_what_sqlite_gives(query):
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(f"{TABLE.replace('DATE', 'TEXT')}; {ROWS}")
        found = database.execute(query)
        assert result(query) == [[c[0] for c in found.description], list(map(list, found))]


def test_sums_of_prices_tie_and_round_as_decimals_do():
    query = "SELECT who, round(2.675, 2) FROM loans GROUP BY who HAVING sum(fine) = 0.3 ORDER BY 1"
    assert result(query)[1] == [["Ann", 2.68], ["Bo", 2.68]]


def test_a_stored_date_comes_back_as_a_date():
    assert result("SELECT day FROM loans WHERE id = 1")[1] == [[dt.date(2026, 1, 31)]]


def test_a_stored_truth_value_counts_as_the_references():
    assert not any(unmatched([(True,), (False,)], [(1,), (0,)], Tolerance()))


def test_a_function_of_a_later_sqlite_works():
    assert result("SELECT concat(who, '!') FROM loans WHERE id = 1")[1] == [["Ann!"]]


def test_an_error_is_sqlites_own_and_has_its_place():
    with pytest.raises(CallFailed) as failure:
        result("SELECT id,\n  fines FROM loans")
    error = failure.value.error
    assert (error.message, error.frames[0][0]) == ("As SQLite: no such column: fines", 3)


@pytest.mark.parametrize("change", ["DELETE FROM loans", "WITH a AS (SELECT 1) DELETE FROM loans"])
def test_a_change_is_refused_where_a_query_is_asked_for(change):
    with pytest.raises(CallFailed) as failure:
        result(change)
    assert failure.value.error.cause == "refused"


def test_the_tests_and_the_prompt_agree(grade, bank):
    query = """-- dialect: sqlite
    SELECT d.name AS department, count(*) AS headcount, total(salary) / count(salary)
    FROM departments d, employees e WHERE e.department_id = d.id AND typeof(d.id) = 'integer'
    GROUP BY e.department_id HAVING headcount >= 3"""
    assert grade("large_departments", query).status == "passed"
    misspelt = grade("large_departments", query.replace("salary", "wage"))
    assert "rejects the query before it reads a row" in str(misspelt.diagnosis)
    prompt = SampleDatabase(bank, bank.find("large_departments"))
    assert next(prompt.run(query)).rows
    with pytest.raises(QueryError, match="no such column: wage"):
        list(prompt.run(query.replace("salary", "wage")))
