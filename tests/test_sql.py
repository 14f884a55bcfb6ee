import socket

import duckdb
import pytest
from support import prose, reasons

from grader.runner.sql_program import connection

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
    assert reasons(result) == [None, None, None, None, "order"]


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
        (f"SELECT 1; {RIGHT}", "2 queries"),
        ("SELECT 1, 2, range FROM range(1000000000)", "10,000 rows"),
        ("-- é".encode("cp1252"), "line 1: the byte 0xE9"),
    ],
)
def test_a_faulty_query_gets_its_cause(grade, query, words):
    result = grade("top_earners", query)
    assert (result.status, result.score) == ("failed", 0)
    assert words in prose(result)


def test_a_runaway_query_times_out(grade_each_way, short_time_limit):
    query = "SELECT sum(a.range * b.range) FROM range(10000000) a, range(10000000) b"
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
