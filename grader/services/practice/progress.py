"""What a learner has done, as a log of events in SQLite."""

import sqlite3
import time
import zlib
from collections.abc import Callable
from typing import NamedTuple

from grader.model.results import Result
from grader.services.practice.workspace import Workspace, state_folder
from grader.services.store import Store

Clock = Callable[[], float]

_MIGRATIONS = [
    """CREATE TABLE events (
       id INTEGER PRIMARY KEY, at REAL NOT NULL, exercise TEXT NOT NULL, kind TEXT NOT NULL)""",
    """ALTER TABLE events ADD COLUMN score REAL;
       ALTER TABLE events ADD COLUMN diagnosis TEXT;
       ALTER TABLE events ADD COLUMN checksum INTEGER;
       CREATE INDEX events_by_exercise ON events (exercise, kind);
       CREATE TABLE cards (
       exercise TEXT PRIMARY KEY, card TEXT NOT NULL, due REAL NOT NULL, grade TEXT NOT NULL)""",
]
_IF_DAMAGED = (
    "If it is damaged, move it away to start a new one. Your answers are not kept in it, "
    "and `dsdrill check` then records again those that pass."
)
# A round of an exercise starts with a fresh stub. Hints and effort are counted by the round.
_THIS_ROUND = """exercise = :id AND id > (SELECT coalesce(max(id), 0) FROM events
                                          WHERE exercise = :id AND kind IN ('reset', 'review'))"""


class Tally(NamedTuple):
    times: int
    last_event: int


class Card(NamedTuple):
    due: float
    grade: str  # FSRS's word for the last pass: Again, Hard, Good or Easy


class Mistake(NamedTuple):
    exercise: str
    diagnosis: str
    times: int


class Progress:
    """Events are of the kinds passed, failed, hint, solution, reset, review, interview and quiz."""

    def __init__(self, workspace: Workspace | None, clock: Clock = time.time) -> None:
        """A workspace's own log, or the user's when there is no workspace."""
        self.clock = clock
        self._store = Store(state_folder(workspace) / "progress.sqlite3", _MIGRATIONS, _IF_DAMAGED)

    def record(
        self, id: str, kind: str, score: float | None = None, diagnosis: str | None = None
    ) -> int:
        """Log an event. Gives the number of its kind in this round of the exercise."""
        with self._store.writing() as store:
            self._add(store, id, kind, score, diagnosis)
            return self._round(store, id).get(kind, 0)

    def record_attempt(self, result: Result, data: bytes) -> None:
        """Log a verdict, unless it repeats the last. A round's first pass sets the next review."""
        if result.status == "not_started" or result.of_examples:
            return
        checksum = zlib.crc32(data)
        with self._store.writing() as store:
            last = store.execute(
                f"""SELECT kind, checksum FROM events WHERE {_THIS_ROUND}
                    AND kind IN ('passed', 'failed') ORDER BY id DESC LIMIT 1""",
                {"id": result.id},
            ).fetchone()
            if last == (result.status, checksum):
                return
            if result.status == "passed" and "passed" not in self._round(store, result.id):
                self._schedule(store, result.id)
            # A file that does not even load was most likely saved in mid-thought.
            loaded = result.status == "passed" or result.lead_test is not None
            score = result.score if loaded else None
            self._add(store, result.id, result.status, score, result.diagnosis, checksum)

    def in_this_round(self, id: str, kind: str) -> int:
        with self._store.reading() as store:
            return self._round(store, id).get(kind, 0)

    def tallies(self) -> dict[str, dict[str, Tally]]:
        """By exercise, and then by kind of event."""
        found: dict[str, dict[str, Tally]] = {}
        with self._store.reading() as store:
            for id, kind, *tally in store.execute(
                """SELECT exercise, kind, count(*), max(id) FROM events
                   WHERE kind != 'quiz' GROUP BY exercise, kind"""
            ):
                found.setdefault(id, {})[kind] = Tally(*tally)
        return found

    def cards(self) -> dict[str, Card]:
        with self._store.reading() as store:
            rows = store.execute("SELECT exercise, due, grade FROM cards")
            return {id: Card(due, grade) for id, due, grade in rows}

    def mistakes(self) -> list[Mistake]:
        """The most frequent first."""
        with self._store.reading() as store:
            rows = store.execute(
                """SELECT exercise, diagnosis, count(*) FROM events WHERE diagnosis IS NOT NULL
                   GROUP BY exercise, diagnosis ORDER BY count(*) DESC, max(id) DESC"""
            )
            return [Mistake(*row) for row in rows]

    def quiz_answers(self) -> dict[str, bool]:
        """Whether each question was last answered rightly, the longest ago first."""
        with self._store.reading() as store:
            rows = store.execute(
                """SELECT exercise, score, max(id) AS last FROM events WHERE kind = 'quiz'
                   GROUP BY exercise ORDER BY last"""
            )
            return {id: bool(score) for id, score, _ in rows}

    def attempts_by_day(self, since: float) -> dict[str, int]:
        with self._store.reading() as store:
            rows = store.execute(
                """SELECT date(at, 'unixepoch', 'localtime') AS day, count(*) FROM events
                   WHERE at >= ? AND kind IN ('passed', 'failed') GROUP BY day""",
                (since,),
            )
            return dict(rows)

    def _add(
        self,
        store: sqlite3.Connection,
        id: str,
        kind: str,
        score: float | None,
        diagnosis: str | None,
        checksum: int | None = None,
    ) -> None:
        store.execute(
            """INSERT INTO events (at, exercise, kind, score, diagnosis, checksum)
               VALUES (?, ?, ?, ?, ?, ?)""",
            (self.clock(), id, kind, score, diagnosis, checksum),
        )

    def _round(self, store: sqlite3.Connection, id: str) -> dict[str, int]:
        rows = store.execute(
            f"""SELECT kind, count(*) FROM events WHERE {_THIS_ROUND}
                AND (kind != 'failed' OR score IS NOT NULL) GROUP BY kind""",
            {"id": id},
        )
        return dict(rows)

    def _schedule(self, store: sqlite3.Connection, id: str) -> None:
        from grader.services.practice.schedule import after_pass

        (card,) = store.execute("SELECT max(card) FROM cards WHERE exercise = ?", (id,)).fetchone()
        scheduled = after_pass(card, self._round(store, id), self.clock())
        store.execute("REPLACE INTO cards VALUES (?, ?, ?, ?)", (id, *scheduled))
