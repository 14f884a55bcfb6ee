"""Running a part of a query, running on the failing database, and naming a dialect."""

import pytest

from grader import languages
from grader.bank import Bank
from grader.model.errors import DsdrillError
from grader.services.attempts import Attempts
from grader.services.debugging import Debugging
from grader.services.practice.checking import Answer

SQL = languages.get("sql")
QUERY = """WITH paid AS (SELECT * FROM employees WHERE salary > 7000),
named AS (SELECT name FROM paid),
broken AS (SELECT FROM WHERE)
SELECT * FROM named"""
LOSES_TIES = """SELECT d.name AS department, max(e.name) AS employee, salary
FROM employees e JOIN departments d ON d.id = department_id
WHERE salary = (SELECT max(salary) FROM employees WHERE department_id = d.id)
GROUP BY d.id, d.name, salary ORDER BY salary DESC"""


def debugging(text, name="top_earners", dialect=""):
    answer = Answer.of(Bank(dialect=dialect).find(name), text.encode())
    return Debugging.of(answer, Attempts(None, print))


@pytest.mark.parametrize(
    "selection",
    [
        "named",
        "SELECT name FROM paid;",
        "named AS (SELECT name FROM paid),",
        "-- mine\nWITH paid AS (FROM employees WHERE id > 3) SELECT name FROM paid",
        "WITH more AS (FROM named) FROM more",
        "SELECT name FROM employees WHERE salary > 7000",
    ],
)
def test_a_selection_runs_with_the_ctes_that_it_needs_and_no_later_one(judge, selection):
    (step,) = debugging(QUERY).run_task(selection)(judge)
    assert sorted(dict(step.exhibits)["yours"].rows) == [["Dee"], ["Eli"]]


@pytest.mark.slow
def test_a_part_is_read_in_the_dialect_of_the_whole(judge):
    for one in (debugging("SELECT 1\n-- dialect: postgres"), debugging("", dialect="postgres")):
        (step,) = one.run_task("SELECT 7 / 2")(judge)
        assert dict(step.exhibits)["yours"].rows == [["3"]]


def test_a_selected_change_shows_the_table_that_it_leaves(judge):
    (step,) = debugging("", "give_raises").run_task("DELETE FROM employees")(judge)
    assert dict(step.exhibits)["yours"].rows == []


def test_a_run_says_when_only_the_order_is_wrong(judge, bank):
    right = bank.find("top_earners").solution.strip().removesuffix(";")
    assert debugging(right).run_task(None)(judge)[0].is_same
    step = debugging(f"FROM ({right}\n) ORDER BY salary").run_task(None)(judge)[0]
    assert not step.is_same and "order" in str(step.remark)


def test_the_failing_database_has_the_reference_beside_it_unless_that_is_withheld(judge, bank):
    wrong = debugging(LOSES_TIES)
    database = wrong.replay_task()(judge)[1].database
    tables = SQL.tables(wrong.answer.exercise, database)
    assert [(one.name, len(one.rows.rows)) for one in tables] == [
        ("departments", 1),
        ("employees", 2),
    ]
    (step,) = wrong.run_task(None, database=database)(judge)
    assert {label: len(one.rows) for label, one in step.exhibits} == {"yours": 1, "reference": 2}
    (step,) = wrong._replace(restriction="no").run_task(None, database=database)(judge)
    assert [label for label, _ in step.exhibits] == ["yours"]


def test_the_tables_have_their_keys_and_the_examples_rows(bank):
    _, employees = SQL.tables(bank.find("top_earners"))
    assert [(c.name, c.is_key, c.is_nullable, c.refers_to) for c in employees.columns] == [
        ("id", True, False, ""),
        ("name", False, False, ""),
        ("department_id", False, True, "departments"),
        ("salary", False, True, ""),
    ]
    assert employees.rows.rows[-1] == ["5", "Eli", "NULL", "9000"]


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("-- dialect: mysql\nSELECT 1", "SELECT 1"),
        ("SELECT 1 # Dialect = MariaDB\nFROM t", "SELECT 1 \nFROM t"),
        ("/* dialect: sqlite */ SELECT 1", " SELECT 1"),
        ("-- dialect: mysql as at work\nSELECT 1", "-- as at work\nSELECT 1"),
        ("SELECT '-- dialect: mysql'", "SELECT '-- dialect: mysql'"),
        ("SELECT '-- dialect: mysql' -- dialect: mysql", "SELECT '-- dialect: mysql' "),
    ],
)
def test_choosing_a_dialect_changes_nothing_but_its_comment(bank, text, kept):
    exercise = bank.find("top_earners")
    named = SQL.naming_dialect(exercise, exercise.stub + text, "tsql")
    assert SQL.dialect_named_in(named) == "tsql"
    assert SQL.naming_dialect(exercise, named, "") == exercise.stub + kept
    with pytest.raises(DsdrillError, match="no dialect oracle"):
        SQL.naming_dialect(exercise, text, "oracle")
