import re
import subprocess
import sys

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from grader.languages.sql.sample_database import QueryError, SampleDatabase
from grader.runner import limits
from grader.ui.cli.sql import _converse

SECOND = "SELECT name, salary FROM employees ORDER BY id LIMIT 1 OFFSET 1"
TABLE = "name  salary\n────  ──────\nBo    7000\n\n"


def test_one_query_runs_on_the_statements_example(dsdrill):
    done = dsdrill("sql", "top_earners", "-c", SECOND)
    assert (done.returncode, done.stdout) == (0, TABLE)


def test_a_file_or_a_pipe_runs_as_it_was_saved(dsdrill, tmp_path):
    saved = f"\ufeff-- 第二\r\n{SECOND};\r\n".encode()
    (tmp_path / "try.sql").write_bytes(saved)
    assert dsdrill("sql", "top_earners", "-f", "try.sql").stdout == TABLE
    command = [sys.executable, "-m", "grader", "sql", "top_earners"]
    piped = subprocess.run(command, input=saved, capture_output=True, check=True)
    assert piped.stdout.decode().splitlines() == TABLE.splitlines()


def test_an_error_teaches_and_exits_with_1(dsdrill):
    done = dsdrill("sql", "top_earners", "-c", "SELECT TOP 1 * FROM employees")
    assert (done.returncode, "-- dialect: tsql" in done.stderr) == (1, True)


def test_an_empty_query_is_not_passed_over_in_silence(dsdrill):
    done = dsdrill("sql", "top_earners", "-c", "-- to do")
    assert (done.returncode, "no SQL to run" in done.stderr) == (2, True)


def test_a_python_exercise_has_no_database(dsdrill):
    done = dsdrill("sql", "pca", "-c", "SELECT 1")
    assert (done.returncode, "Python exercise" in done.stderr) == (2, True)


@pytest.fixture
def database(bank):
    # A schema's tables are shared within a process, so this takes one that grading never opens.
    exercise = type(bank)().find("top_earners")
    task = exercise.schema
    exercise.schema = type(task)(f"prompt_{id(exercise)}", task.definition)
    return SampleDatabase(bank, exercise)


def test_a_runaway_query_is_stopped_and_the_next_one_runs(database, monkeypatch):
    monkeypatch.setattr(limits, "PROMPT_SECONDS", 0.2)
    with pytest.raises(QueryError, match=r"limit of 0\.2 s"):
        list(
            database.run("SELECT sum(a.range * b.range) FROM range(1e8::INT) a, range(1e8::INT) b")
        )
    monkeypatch.undo()
    with pytest.raises(QueryError, match="10,000 rows"):
        list(database.run("FROM range(1000000000)"))
    assert next(database.run(SECOND)).rows == [["Bo", "7000"]]


def test_the_prompt_takes_several_lines_and_keeps_a_history(
    database, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DSDRILL_HOME", str(tmp_path))
    with create_pipe_input() as keyboard, create_app_session(keyboard, DummyOutput()):
        keyboard.send_text("nonsense;\r" + SECOND.replace(" FROM", " -- ;\rFROM") + ";\rexit\r")
        _converse(database)
    assert capsys.readouterr().out.endswith(TABLE)
    assert "FROM employees" in (tmp_path / "sql-history").read_text(encoding="utf-8")


def test_with_no_id_every_schema_has_sample_rows(dsdrill, bank):
    schemas = "".join(path.read_text("utf-8") for path in bank.root.glob("sql/schemas/*.sql"))
    tables = re.findall(r"CREATE TABLE (\w+)", schemas)
    counts = ", ".join(f"(SELECT count(*) FROM {table})" for table in tables)
    done = dsdrill("sql", "-c", f"SELECT least({counts}) > 0 AS all_have_rows")
    assert done.stdout.split()[-1] == "True", done.stderr
