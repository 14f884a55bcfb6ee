"""What a learner has asked for, as a log of events in SQLite."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from grader.errors import DsdrillError
from grader.practice.workspace import Workspace

FORMAT = 1


class Progress:
    def __init__(self, workspace: Workspace | None) -> None:
        """A workspace's own log, or the user's when there is no workspace."""
        self.path = state_folder(workspace) / "progress.sqlite3"

    def record(self, exercise_id: str, kind: str) -> int:
        """Log an event. Gives the number of its kind for this exercise since the last reset."""
        with self._transaction() as store:
            store.execute(
                "INSERT INTO events (at, exercise, kind) VALUES (?, ?, ?)",
                (time.time(), exercise_id, kind),
            )
            (number,) = store.execute(
                """SELECT count(*) FROM events WHERE exercise = :id AND kind = :kind AND id >
                   (SELECT coalesce(max(id), 0) FROM events WHERE exercise = :id AND kind = 'reset')
                """,
                {"id": exercise_id, "kind": kind},
            ).fetchone()
        return int(number)

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, timeout=10)) as store, store:
                store.execute("BEGIN IMMEDIATE")
                (version,) = store.execute("PRAGMA user_version").fetchone()
                if version > FORMAT:
                    raise DsdrillError(f"{self.path} was made by a newer dsdrill. Upgrade dsdrill.")
                if version == 0:
                    store.execute(
                        """CREATE TABLE events (
                           id INTEGER PRIMARY KEY, at REAL NOT NULL,
                           exercise TEXT NOT NULL, kind TEXT NOT NULL)"""
                    )
                    store.execute(f"PRAGMA user_version = {FORMAT}")
                yield store
        except sqlite3.Error as error:
            raise DsdrillError(
                f"Cannot use {self.path}: {error}. If it is damaged, move it away to start a new "
                "one; your answers are not kept in it."
            ) from None


def state_folder(workspace: Workspace | None) -> Path:
    if workspace:
        return workspace.state
    from platformdirs import user_data_path

    home = Path(os.environ.get("DSDRILL_HOME") or user_data_path("dsdrill", appauthor=False))
    home.mkdir(parents=True, exist_ok=True)
    return home
