import socket

import duckdb
import pytest
from hidden.sql.hr import random_company
from hypothesis import given
from hypothesis import strategies as st
from support import prose, reasons

from grader.languages.sql import constraints
from grader.languages.sql.database import connection, open_schema
from grader.languages.sql.shrinking import shrink
from grader.languages.sql.text import sorts_rows
from grader.model.results import Table
from grader.model.submission import Schema

FROM = """
FROM employees e JOIN departments d ON d.id = e.department_id
QUALIFY e.salary = max(e.salary) OVER (PARTITION BY d.id)
"""
COLUMNS = "d.name AS department, e.name AS employee, e.salary"
RIGHT = f"SELECT {COLUMNS} {FROM} ORDER BY e.salary DESC"


@pytest.mark.parametrize(
    "data",
    [
        f"-- 最高工资; DROP TABLE x\n/* two;\nlines */ {RIGHT} -- done".encode(),
        f"{RIGHT};\n-- the end\n;".encode(),
        RIGHT.upper().encode(),
        RIGHT.lower().encode(),
        b"\xef\xbb\xbf" + f"-- note\n{RIGHT}".replace("\n", "\r\n").encode(),
        f"-- note\n{RIGHT}".replace("\n", "\r").encode(),
        RIGHT.replace("FROM employees", "FROM hr.employees").encode(),
    ],
)
def test_a_query_saved_another_way_grades_as_the_clean_one(grade_each_way, data):
    assert grade_each_way("top_earners", data).status == "passed"


@pytest.mark.parametrize(
    "columns",
    [
        "e.salary, e.name AS employee, d.name AS department",
        "d.name, e.name, e.salary",
        "d.name AS a, e.name AS b, e.salary + 0",
        "e.name AS Employee, d.name, e.salary",
        "d.name, e.name, e.salary::DECIMAL(12, 2)",
    ],
)
def test_columns_match_by_name_or_position(grade, columns):
    assert grade("top_earners", RIGHT.replace(COLUMNS, columns)).status == "passed"


@pytest.mark.parametrize(
    "columns",
    [
        "e.salary, d.name, e.name",
        f"{COLUMNS}, e.id",
        "e.name, e.salary",
        "e.name, d.name, e.salary",
    ],
)
def test_columns_in_doubt_get_the_expected_ones(grade, columns):
    result = grade("top_earners", RIGHT.replace(COLUMNS, columns))
    assert result.score == 0
    assert "department, employee, salary" in prose(result)


def test_names_on_the_wrong_columns_fail(grade):
    swapped = "d.name AS employee, e.name AS department, e.salary"
    assert grade("top_earners", RIGHT.replace(COLUMNS, swapped)).score == 0


@pytest.mark.parametrize("order", ["", "ORDER BY salary", "ORDER BY salary::VARCHAR DESC"])
def test_the_order_asked_for_is_needed(grade_each_way, order):
    result = grade_each_way("top_earners", f"SELECT {COLUMNS} {FROM} {order}")
    assert reasons(result) == [None] * 5 + ["order"]


def test_rows_that_only_a_window_happens_to_sort_are_not_sorted(grade, bank):
    result = grade(
        "moving_average", bank.find("moving_average").solution.replace("\nORDER BY day;", "")
    )
    assert "without an ORDER BY they may come in any order" in prose(result)


@pytest.mark.parametrize(
    ("query", "sorts"),
    [
        ("select a from t order\n by a", True),
        ("SELECT * FROM (FROM t ORDER BY a)", True),
        ("((FROM t) UNION (FROM u) ORDER BY 1)", True),
        ("SELECT rank() OVER (ORDER BY a), list(a ORDER BY (SELECT 1)) FROM t", False),
        ("SELECT 'ORDER BY' FROM t WINDOW w AS (ORDER BY a) -- ORDER BY a", False),
    ],
)
def test_a_querys_own_order_is_told_from_a_windows(query, sorts):
    assert sorts_rows(query) == sorts


@pytest.mark.parametrize("ties", ["e.name", "e.name DESC", "d.id DESC, e.id", "random()"])
def test_tied_rows_may_come_in_any_order(grade, ties):
    assert grade("top_earners", f"{RIGHT}, {ties}").status == "passed"


def test_duplicate_rows_count(grade):
    twice = f"({RIGHT}) UNION ALL ({RIGHT}) ORDER BY salary DESC"
    assert grade("top_earners", twice).score == 0


def test_a_pivot_is_one_query(grade):
    query = """
        SELECT max(salary) FROM (PIVOT employees ON name USING count(*) GROUP BY salary)
        WHERE salary < (SELECT max(salary) FROM employees)
    """
    assert reasons(grade("second_highest_salary", query))[:3] == [None] * 3


def test_a_constant_scores_nothing(grade):
    assert grade("second_highest_salary", "SELECT NULL AS salary").score == 0


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("-- a\n\nSELEC 1", "top_earners.sql, line 3"),
        ("-- a\nSELECT name,\n  salry\nFROM employees", "top_earners.sql, line 3 salry"),
        ("SELECT id，name FROM employees", "Type the plain , instead"),
        ("DELETE FROM employees", "DELETE is refused"),
        (f"DROP TABLE departments; {RIGHT}", "DROP is refused"),
        ("TRUNCATE employees", "TRUNCATE is refused"),
        ("WITH gone AS (DELETE FROM employees RETURNING id) FROM gone", "DELETE is refused"),
        ("/* a */ CREATE TABLE t AS PIVOT employees ON name", "CREATE is refused"),
        ("SELECT TOP 1 salary FROM employees", "add the line: -- dialect: tsql"),
        ("SELECT 1, 2, range FROM range(1000000000)", "10,000 rows"),
        (b"SELECT 1\nFROM employees\0", "line 2: a null byte"),
    ],
)
def test_a_faulty_query_gets_its_cause(grade, query, words):
    result = grade("top_earners", query)
    assert (result.status, result.score) == ("failed", 0)
    assert words in prose(result)


@pytest.mark.parametrize(
    "query",
    [
        "SELECT sum(a.range * b.range) FROM range(10000000) a, range(10000000) b",
        "WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up) SELECT max(n) FROM up",
    ],
)
def test_a_runaway_query_times_out(grade_each_way, short_time_limit, query):
    assert set(reasons(grade_each_way("second_highest_salary", query))) == {"timeout"}


def test_a_query_cannot_reach_files(grade_each_way, tmp_path):
    secret = tmp_path / "private.csv"
    secret.write_text("salary\n271828\n", encoding="utf-8")
    for query in (
        f"SELECT * FROM '{secret}'",
        f"SELECT content FROM read_text('{secret}')",
        f"SELECT count(*) + 271827 FROM glob('{tmp_path}/*')",
        f"COPY (SELECT 1) TO '{tmp_path / 'written.csv'}'",
        f"COPY (PIVOT employees ON name) TO '{tmp_path / 'written.csv'}'",
        f"ATTACH '{tmp_path / 'written.db'}'",
    ):
        result = grade_each_way("second_highest_salary", query)
        assert set(reasons(result)) <= {"raised", "refused"}, query
        assert "271828" not in prose(result)
    assert list(tmp_path.iterdir()) == [secret]


def test_a_query_cannot_reach_extensions_or_the_network(grade_each_way):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        for query in (
            f"SELECT * FROM read_csv('{address}/salaries.csv')",
            f"INSTALL httpfs FROM '{address}'",
            "LOAD httpfs",
            "SET enable_external_access = true",
        ):
            assert set(reasons(grade_each_way("second_highest_salary", query))) <= {
                "raised",
                "refused",
            }
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_the_database_is_locked_whatever_statement_gets_through():
    with pytest.raises(duckdb.Error, match="locked"):
        connection().cursor().execute("SET autoload_known_extensions = true")


def tables_shown(failure):
    return {label: shown for label, shown in failure.exhibits if isinstance(shown, Table)}


def test_a_failure_is_shown_on_the_smallest_database_with_its_rows_marked(grade_each_way):
    three_at_most = f"SELECT * FROM ({RIGHT}) ORDER BY salary DESC, department, employee LIMIT 3"
    result = grade_each_way("top_earners", three_at_most)
    tables = tables_shown(result.tests[1].failure)
    assert len(tables["employees"].rows) == 4
    assert tables["employees"].columns == ["id", "name", "department_id", "salary"]
    assert sorted(tables["expected"].marks) == ["", "", "", "missing"]
    assert "← missing" in prose(result)


def test_an_extra_row_is_marked(grade):
    result = grade("customers_without_orders", "SELECT id, name FROM customers")
    tables = tables_shown(result.tests[0].failure)
    assert (len(tables["customers"].rows), len(tables["orders"].rows)) == (1, 1)
    assert tables["got"].marks == ["extra"]


def test_an_error_that_needs_no_data_shows_none(grade):
    assert not tables_shown(grade("top_earners", "SELECT salry FROM employees").tests[0].failure)


def test_an_answer_that_depends_on_how_rows_are_stored_fails(grade):
    first_of_each = """
        SELECT d.name, any_value(e.name), max(e.salary) FROM employees e
        JOIN departments d ON d.id = e.department_id GROUP BY d.id, d.name ORDER BY 3 DESC
    """
    result = grade("top_earners", first_of_each)
    assert result.tests[0].failure
    assert "stored in another order it is right" in prose(result)


@given(st.randoms(use_true_random=False), st.integers(2, 12), st.booleans())
def test_shrinking_keeps_the_failure_and_the_constraints(bank, random, size, managers_matter):
    task = bank.find("top_earners").schema
    schema = open_schema(task)
    database = random_company(random, size, nulls=True)
    culprit = random.choice(database["employees"])["id"]
    mentioned = {"department_id", "manager_id"} if managers_matter else {"department_id"}

    def has_culprit(smaller):
        assert constraints.violation(smaller, schema) is None
        return any(row["id"] == culprit for row in smaller["employees"])

    def repair(smaller):
        return constraints.without_orphans(smaller, schema.constraints, mentioned)

    smallest = shrink(database, repair, has_culprit)
    needed = {culprit} | {row["manager_id"] for row in smallest["employees"]} - {None}
    assert {row["id"] for row in smallest["employees"]} == needed
    assert managers_matter or constraints.size(smallest) <= 2


@pytest.mark.parametrize(
    ("rows", "broken"),
    [
        ([{"id": 1, "n": 1}, {"id": 2, "up": 1, "n": 2}], None),
        ([{"n": 1}], "NOT NULL on t(id)"),
        ([{"id": 1}, {"id": 1}], "PRIMARY KEY on t(id)"),
        ([{"id": 1, "up": 2}], "FOREIGN KEY on t(up)"),
        ([{"id": 1, "n": 0}], "CHECK on t(n)"),
    ],
)
def test_a_broken_constraint_is_found(rows, broken):
    definition = (
        "CREATE TABLE t (id INT PRIMARY KEY, up INT REFERENCES t (id), n INT CHECK (n > 0))"
    )
    assert constraints.violation({"t": rows}, open_schema(Schema("trial", definition))) == broken


@pytest.mark.parametrize(
    ("statements", "words"),
    [
        ("SELECT * FROM employees", "so SELECT is refused"),
        ("DROP TABLE employees", "so DROP is refused"),
        ("UPDATE employees SET salary = salary; COMMIT", "so COMMIT is refused"),
        ("DELETE FROM departments", "Only employees may change, but departments did."),
        ("UPDATE employees SET id = id;\n\nUPDATE employees\nSET id = nonsense", ".sql, line 4"),
    ],
)
def test_a_change_keeps_to_the_rows_of_its_table(grade, statements, words):
    result = grade("give_raises", statements)
    assert (result.score, words in prose(result)) == (0, True), prose(result)


def test_a_change_may_take_several_statements(grade_each_way, bank):
    statements = f"UPDATE employees SET salary = salary;\n{bank.find('give_raises').solution}"
    assert grade_each_way("give_raises", statements).status == "passed"


def test_the_database_shown_still_shows_the_likely_cause(grade):
    query = "SELECT salary FROM employees ORDER BY salary DESC LIMIT 1 OFFSET 1"
    result = grade("second_highest_salary", query)
    (lead,) = (test.failure for test in result.tests if test.name == result.lead_test)
    assert "share the top salary" in result.diagnosis
    first, second = dict(lead.exhibits)["employees"].rows
    assert first[-1] == second[-1]
