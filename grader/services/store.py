"""SQLite files with a format version. Two commands at once, or a kill, lose nothing."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from grader.model.errors import StoreError

_PATIENCE_SECONDS = 30
_IF_UNAVAILABLE = (
    "Nothing in it was changed. See that you may write there, that the disk has room "
    "and that no other program holds the file."
)


class Store:
    def __init__(self, path: Path, migrations: Sequence[str], if_damaged: str) -> None:
        """Migration n holds the statements that bring format n to n + 1."""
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
            is_damaged = not isinstance(error, sqlite3.OperationalError) or "no such" in str(error)
            advice = self._if_damaged if is_damaged else _IF_UNAVAILABLE
            raise StoreError(f"Cannot use {self.path}: {error}. {advice}") from None

    def _version(self, database: sqlite3.Connection) -> int:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > len(self._migrations):
            raise StoreError(f"{self.path} was made by a newer dsdrill. Upgrade dsdrill.")
        return int(version)

    def _migrate(self, database: sqlite3.Connection) -> None:
        with database:
            database.execute("BEGIN IMMEDIATE")
            for migration in self._migrations[self._version(database) :]:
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
