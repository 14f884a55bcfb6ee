"""SQLite files with a format version. Two commands at once, or a kill, lose nothing."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from grader.model.errors import StoreError
from grader.model.message import tr

Migration = str | Callable[[sqlite3.Connection], None]

_PATIENCE_SECONDS = 30
_IF_UNAVAILABLE = tr(
    "Nothing in it was changed. See that you may write there, that the disk has room "
    "and that no other program holds the file."
)


class Store:
    """One SQLite file, which is brought to the newest format when it is used."""

    def __init__(self, path: Path, migrations: Sequence[Migration], if_damaged: str) -> None:
        """Migration n brings format n to n + 1, by SQL statements or by a function."""
        self.path = path
        self._migrations = migrations
        self._if_damaged = if_damaged

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        with self._transaction(self.path, "BEGIN IMMEDIATE") as database:
            yield database

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A store that does not exist reads as an empty one, and is not made."""
        with self._transaction(self.path if self.path.exists() else ":memory:", "BEGIN") as found:
            yield found

    def rows(self, query: str, *values: object) -> list[Any]:
        with self.reading() as database:
            return database.execute(query, values).fetchall()

    def error(self, cause: Exception) -> StoreError:
        lacks_a_table = getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR
        is_damaged = lacks_a_table or not isinstance(cause, sqlite3.OperationalError)
        advice = self._if_damaged if is_damaged else _IF_UNAVAILABLE
        text = tr("Cannot use {path}: {why}. {advice}", path=self.path, why=cause, advice=advice)
        return StoreError(text)

    @contextmanager
    def _transaction(self, path: Path | str, begin: str) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(path, timeout=_PATIENCE_SECONDS)) as database:
                if self._version(database) < len(self._migrations):
                    self._migrate(database)
                with database:
                    database.execute(begin)
                    yield database
        except sqlite3.Error as error:
            raise self.error(error) from None

    def _version(self, database: sqlite3.Connection) -> int:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > len(self._migrations):
            raise StoreError(
                tr("{path} was made by a newer dsdrill. Upgrade dsdrill.", path=self.path)
            )
        return int(version)

    def _migrate(self, database: sqlite3.Connection) -> None:
        with database:
            database.execute("BEGIN IMMEDIATE")
            for migration in self._migrations[self._version(database) :]:
                if callable(migration):
                    migration(database)
                else:
                    for statement in migration.split(";"):
                        database.execute(statement)
            database.execute(f"PRAGMA user_version = {len(self._migrations)}")


def try_lock(path: Path, patience: float = 0) -> ExitStack | None:
    """Held until it is closed or this process ends, on any system. None if it is taken."""
    from filelock import FileLock, Timeout  # slow to import, and few commands need it

    held = ExitStack()
    try:
        held.enter_context(FileLock(path, timeout=patience, thread_local=False))
    except Timeout:
        return None
    return held
