"""MySQL and PostgreSQL servers in temporary folders, and a query on one as a suite's subject."""

import os
import pickle
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psycopg
import pymysql

from grader.bank import Exercise
from grader.languages.sql.database import open_schema
from grader.languages.sql.rows import with_dates
from grader.languages.sql.statements import statements_of
from grader.languages.sql.text import sorts_rows
from grader.runner import codec
from grader.runner.protocol import AskJudge, Call, CallOutcome, Error, Reply

_ERRORS = psycopg.Error, pymysql.Error
_USER = "nobody" if os.geteuid() == 0 else None  # neither server runs as root


@contextmanager
def server(dialect: str) -> Iterator[Any]:
    """A cursor on a new server, which listens only on a socket in its own folder."""
    with tempfile.TemporaryDirectory() as folder:
        if _USER:
            shutil.chown(folder, _USER)
        create, start, connect = (_mysql if dialect == "mysql" else _postgres)(folder)
        options: dict[str, Any] = {"user": _USER, "cwd": folder, "stdout": subprocess.DEVNULL}
        subprocess.run(create, check=True, stderr=subprocess.DEVNULL, **options)
        with subprocess.Popen(start, stderr=subprocess.DEVNULL, **options) as process:
            try:
                with _when_ready(connect, process) as connection:
                    yield connection.cursor()
            finally:
                process.terminate()


def _mysql(folder: str) -> tuple[list[str], list[str], Callable[[], Any]]:
    common = [_program("mysqld"), "--no-defaults", f"--datadir={folder}/data"]
    start = [*common, "--skip-networking", "--mysqlx=OFF", f"--socket={folder}/socket"]
    # By default MySQL cuts 1 / 3 to four decimals, which is not the query's rounding.
    start += ["--div-precision-increment=20", "--max-execution-time=3000", "--skip-log-bin"]
    return (
        [*common, "--initialize-insecure"],
        start,
        lambda: pymysql.connect(unix_socket=f"{folder}/socket", user="root", autocommit=True),
    )


def _postgres(folder: str) -> tuple[list[str], list[str], Callable[[], Any]]:
    create = [_program("initdb"), "-D", f"{folder}/data", "-U", "drill", "--no-sync"]
    start = [_program("postgres"), "-D", f"{folder}/data", "-k", folder, "-h", "", "-F"]
    start += ["--statement-timeout=3000", "--timezone=UTC", "--jit=off"]
    return (
        [*create, "--no-locale", "--encoding=UTF8"],
        start,
        lambda: psycopg.connect(host=folder, user="drill", dbname="postgres", autocommit=True),
    )


def _program(name: str) -> str:
    if not (path := shutil.which(name)):
        raise SystemExit(f"{name} is not on the PATH.")
    return path


def _when_ready(connect: Callable[[], Any], process: "subprocess.Popen[Any]") -> Any:
    while process.poll() is None:
        try:
            return connect()
        except _ERRORS:
            time.sleep(0.2)
    raise SystemExit(f"{process.args!r} stopped before it was ready.")


def create_tables(cursor: Any, dialect: str, exercise: Exercise) -> None:
    schema = open_schema(exercise.schema)
    if dialect == "mysql":
        cursor.execute("CREATE DATABASE IF NOT EXISTS drill")
        cursor.execute("USE drill")
    types = {"VARCHAR": "VARCHAR(255)", "TIMESTAMP": "DATETIME"} if dialect == "mysql" else {}
    for table, columns in schema.types.items():
        parts = [f"{name} {types.get(kind, kind)}" for name, kind in columns.items()]
        parts += [
            f"PRIMARY KEY ({', '.join(rule.columns)})"
            for rule in schema.constraints
            if rule.table == table and rule.kind == "PRIMARY KEY"
        ]
        cursor.execute(f"CREATE TABLE IF NOT EXISTS {table} ({', '.join(parts)})")


class ServerSubject:
    """Runs a query, as it was written, on a real server."""

    def __init__(self, cursor: Any, dialect: str, exercise: Exercise, sql: str) -> None:
        self.error = ""
        self._cursor, self._dialect, self._sql = cursor, dialect, sql
        self._statements = [sql[start:end] for start, end in statements_of(sql)]
        self._changes = exercise.entry.changes
        self._calls: list[Call] = []
        create_tables(cursor, dialect, exercise)

    def begin_test(self, seconds: float | None = None) -> None:
        pass

    def new_folder(self) -> Path:
        raise NotImplementedError("a query has no files")

    def send(self, calls: list[Call]) -> None:
        self._calls = calls

    def receive(self, answer: AskJudge) -> list[CallOutcome]:
        return [CallOutcome(self._run(call)) for call in self._calls]

    def _run(self, call: Call) -> Reply:
        if self.error:
            return Reply(error=Error("raised", self.error))
        assert call.arguments
        (inserts,), _ = pickle.loads(call.arguments)
        self._cursor.execute("BEGIN")
        try:
            self._fill(inserts)
            return self._answer()
        finally:
            self._cursor.execute("ROLLBACK")

    def _fill(self, inserts: str) -> None:
        for start, end in statements_of(inserts):
            table, _, values = inserts[start:end].partition(" VALUES ")
            if self._dialect == "mysql":
                table, values = table.replace('"', "`"), values.replace("\\", "\\\\")
            self._cursor.execute(f"{table} VALUES {values}")

    def _answer(self) -> Reply:
        shown = [f"SELECT * FROM {self._changes}"] if self._changes else []
        try:
            for statement in self._statements + shown:
                self._cursor.execute(statement)
        except _ERRORS as error:
            self.error = str(error).partition("\n")[0]
            return Reply(error=Error("raised", self.error))
        columns = [column[0] for column in self._cursor.description or ()]
        rows = [list(row) for row in self._cursor.fetchall()] if columns else []
        # The grader's two conventions: MySQL's dates may be text, and order needs an ORDER BY.
        rows = with_dates(rows) if self._dialect == "mysql" else rows
        return Reply(
            codec.encode([columns, rows if sorts_rows(self._sql) else rows[1:] + rows[:1]])
        )
