"""What a learner has done, as a log of events in SQLite."""

import sqlite3
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct

from grader.bank import Bank
from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.model.results import Result
from grader.services.practice.workspace import Workspace, state_folder
from grader.services.store import Migration, Store

Clock = Callable[[], float]

_FIRST_FORMATS = [
    """CREATE TABLE events (
       id INTEGER PRIMARY KEY, at REAL NOT NULL, exercise TEXT NOT NULL, kind TEXT NOT NULL)""",
    """ALTER TABLE events ADD COLUMN score REAL;
       ALTER TABLE events ADD COLUMN diagnosis TEXT;
       ALTER TABLE events ADD COLUMN checksum INTEGER;
       CREATE INDEX events_by_exercise ON events (exercise, kind);
       CREATE TABLE cards (
       exercise TEXT PRIMARY KEY, card TEXT NOT NULL, due REAL NOT NULL, grade TEXT NOT NULL)""",
]
_KEEP_CODE = "CREATE TABLE answers (event INTEGER PRIMARY KEY, code BLOB NOT NULL)"
_KEEP_LAST = "REPLACE INTO answers VALUES ((SELECT max(id) FROM events), ?)"
_IF_DAMAGED = tr(
    "If it is damaged, move it away to start a new one. Your answer files are not touched, "
    "and `dsdrill check` then records again those that pass."
)
# A round of an exercise starts with a fresh stub. Hints and effort are counted by the round.
_THIS_ROUND = """exercise = :id AND id > (SELECT coalesce(max(id), 0) FROM events
                                          WHERE exercise = :id AND kind IN ('reset', 'review'))"""
_SET_MISSING_ID = """UPDATE events SET mistake = ?
                     WHERE exercise = ? AND diagnosis = ? AND mistake ISNULL"""


class EventCount(NamedTuple):
    """How many events of one kind an exercise has had, and the number of the last."""

    times: int
    last_event: int


class Card(NamedTuple):
    """An exercise's place in the schedule of reviews."""

    due: float
    grade: str  # FSRS's word for the last pass: Again, Hard, Good or Easy


class MistakeCount(NamedTuple):
    """How often one exercise's attempts had one cause, and the number of the last of them."""

    exercise: str
    mistake: str | None  # its id, which an old event may lack
    diagnosis: str
    times: int
    last_event: int


class EarlierAnswer(NamedTuple):
    """An answer as it once was: one that passed or failed, or a backup."""

    at: float
    kind: str
    code: bytes | None  # None for a notebook, and before format 4
    score: float | None = None
    diagnosis: str | None = None


class RecurringMistake(Struct):
    """A known mistake, and how often a learner has made it in one exercise."""

    id: str  # the exercise's
    diagnosis: str  # as it was last worded
    times: int


class Progress:
    """A learner's log of events, and their schedule of reviews.

    The kinds of event are passed, failed, hint, solution, reset, review, interview, quiz, lesson,
    self_marked, draft (of an open question's answer) and mock (whose score is its minutes).
    """

    def __init__(self, workspace: Workspace | None, clock: Clock = time.time) -> None:
        """A workspace's own log, or the user's when there is no workspace."""
        self.clock = clock
        self._workspace = workspace
        migrations: list[Migration] = [*_FIRST_FORMATS, self._add_mistake_ids, _KEEP_CODE]
        self._store = Store(state_folder(workspace) / "progress.sqlite3", migrations, _IF_DAMAGED)

    def record(
        self, id: str, kind: str, score: float | None = None, result: Result | None = None
    ) -> int:
        """Log an event. Gives the number of its kind in this round of the exercise."""
        with self._store.writing() as store:
            self._add(store, id, kind, score, result)
            return self._round(store, id).get(kind, 0)

    def record_attempt(self, result: Result, data: bytes, is_code: bool = True) -> None:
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
            self._add(store, result.id, result.status, score, result, checksum)
            if is_code:  # and not a whole notebook
                store.execute(_KEEP_LAST, (data,))

    def record_self_mark(self, id: str, score: float, typed: str) -> None:
        """Log the learner's own mark for an open question, and set when it comes back."""
        from grader.services.practice.schedule import after_self_mark

        with self._store.writing() as store:
            scheduled = after_self_mark(self._card(store, id), score, self.clock())
            store.execute("REPLACE INTO cards VALUES (?, ?, ?, ?)", (id, *scheduled))
            self._drop_draft(store, id)
            self._add(store, id, "self_marked", score, None)
            if typed:
                store.execute(_KEEP_LAST, (typed.encode("utf-8", "replace"),))

    def self_marks(self) -> dict[str, float]:
        """The last for each open question."""
        query = "SELECT exercise, score, max(id) FROM events WHERE kind = 'self_marked' GROUP BY 1"
        return {id: score for id, score, _ in self._store.rows(query)}

    def keep_draft(self, id: str, typed: str) -> None:
        """Keep an answer to an open question until it is marked."""
        with self._store.writing() as store:
            self._drop_draft(store, id)
            self._add(store, id, "draft", None, None)
            store.execute(_KEEP_LAST, (typed.encode("utf-8", "replace"),))

    def draft(self, id: str) -> str:
        return self._last_text(id, "draft")

    def last_open_answer(self, id: str) -> str:
        return self._last_text(id, "self_marked")

    def _last_text(self, id: str, kind: str) -> str:
        rows = self._store.rows(
            """SELECT code FROM events JOIN answers ON event = id
               WHERE exercise = ? AND kind = ? ORDER BY id DESC LIMIT 1""",
            id,
            kind,
        )
        return "".join(text.decode("utf-8") for (text,) in rows)

    def earlier_answers(self, id: str, most: int) -> list[EarlierAnswer]:
        """The latest first."""
        rows = self._store.rows(
            """SELECT at, kind, code, score, diagnosis FROM events LEFT JOIN answers ON event = id
               WHERE exercise = ? AND kind IN ('passed', 'failed') ORDER BY id DESC LIMIT ?""",
            id,
            most,
        )
        return [EarlierAnswer(*row) for row in rows]

    def in_this_round(self, id: str, kind: str) -> int:
        with self._store.reading() as store:
            return self._round(store, id).get(kind, 0)

    def event_counts(self) -> dict[str, dict[str, EventCount]]:
        """By exercise, and then by kind of event."""
        found: dict[str, dict[str, EventCount]] = {}
        for id, kind, *count in self._store.rows(
            """SELECT exercise, kind, count(*), max(id) FROM events
               WHERE kind != 'quiz' GROUP BY exercise, kind"""
        ):
            found.setdefault(id, {})[kind] = EventCount(*count)
        return found

    def cards(self) -> dict[str, Card]:
        rows = self._store.rows("SELECT exercise, due, grade FROM cards")
        return {id: Card(due, grade) for id, due, grade in rows}

    def mistakes(self) -> list[RecurringMistake]:
        counts = self.mistake_counts()
        return [RecurringMistake(one.exercise, one.diagnosis, one.times) for one in counts]

    def mistake_counts(self) -> list[MistakeCount]:
        """The most frequent first. One that has no id is known by its sentence."""
        rows = self._store.rows(
            """SELECT exercise, mistake, diagnosis, count(*) AS times, max(id) AS last FROM events
               WHERE diagnosis NOT NULL GROUP BY exercise, coalesce(mistake, diagnosis)
               ORDER BY times DESC, last DESC"""
        )
        return [MistakeCount(*row) for row in rows]

    def quiz_answers(self) -> dict[str, bool]:
        """Whether each question was last answered rightly, the longest ago first."""
        rows = self._store.rows(
            """SELECT exercise, score, max(id) AS last FROM events WHERE kind = 'quiz'
               GROUP BY exercise ORDER BY last"""
        )
        return {id: bool(score) for id, score, _ in rows}

    def events_since(self, moment: float) -> list[tuple[str, str]]:
        """Each id and kind once, in the order in which they first occurred.

        A mock's own event stands for all that it logged, from its first question on.
        """
        query = "SELECT exercise, kind FROM events WHERE at >= ? ORDER BY id"
        events: list[tuple[str, str]] = []
        mock_begins = None
        for id, kind in self._store.rows(query, moment):
            if kind == "interview" and mock_begins is None:
                mock_begins = len(events)
            elif kind == "mock":
                events, mock_begins = events[:mock_begins], None
            events.append((id, kind))
        return list(dict.fromkeys(events))

    def solved_since(self, moment: float) -> set[str]:
        """The exercises that were first passed since then, in a mock or not."""
        query = "SELECT exercise FROM events WHERE kind = 'passed' GROUP BY 1 HAVING min(at) >= ?"
        return {id for (id,) in self._store.rows(query, moment)}

    def mock_minutes_since(self, moment: float) -> float:
        query = "SELECT total(score) FROM events WHERE kind = 'mock' AND at >= ?"
        return float(self._store.rows(query, moment)[0][0])

    def last_time(self, kind: str) -> float | None:
        ((at,),) = self._store.rows("SELECT max(at) FROM events WHERE kind = ?", kind)
        return float(at) if at else None

    def attempts_by_day(self, since: float) -> dict[str, int]:
        query = """SELECT date(at, 'unixepoch', 'localtime') AS day, count(*) FROM events
                   WHERE at >= ? AND kind IN ('passed', 'failed') GROUP BY day"""
        return dict(self._store.rows(query, since))

    def _add(
        self,
        store: sqlite3.Connection,
        id: str,
        kind: str,
        score: float | None,
        result: Result | None,
        checksum: int | None = None,
    ) -> None:
        mistake, diagnosis = (result.mistake, result.diagnosis) if result else (None, None)
        store.execute(
            """INSERT INTO events (at, exercise, kind, score, mistake, diagnosis, checksum)
               VALUES (?, ?, ?, ?, ?, ?, ?)""",
            (self.clock(), id, kind, score, mistake, diagnosis, checksum),
        )
        if mistake:  # its suite may have been out of reach when the store was migrated
            store.execute(_SET_MISSING_ID, (mistake, id, diagnosis))

    def _drop_draft(self, store: sqlite3.Connection, id: str) -> None:
        drafts = "FROM events WHERE exercise = ? AND kind = 'draft'"
        store.execute(f"DELETE FROM answers WHERE event IN (SELECT id {drafts})", (id,))
        store.execute(f"DELETE {drafts}", (id,))

    def _add_mistake_ids(self, store: sqlite3.Connection) -> None:
        """Format 3 knows a mistake by its id, so that rewording it splits no history."""
        from grader.services.practice.mistake_ids import mistake_ids

        store.execute("ALTER TABLE events ADD COLUMN mistake TEXT")
        diagnosed = store.execute("SELECT DISTINCT exercise FROM events WHERE diagnosis NOT NULL")
        for (id,) in diagnosed.fetchall():
            with suppress(DsdrillError):  # the bank is gone or damaged
                bank = self._workspace.open_bank() if self._workspace else Bank()
                ids = mistake_ids(bank.lookup(id) or Bank().lookup(id)).items()
                store.executemany(_SET_MISSING_ID, [(mistake, id, text) for text, mistake in ids])

    def _round(self, store: sqlite3.Connection, id: str) -> dict[str, int]:
        rows = store.execute(
            f"""SELECT kind, count(*) FROM events WHERE {_THIS_ROUND}
                AND (kind != 'failed' OR score IS NOT NULL) GROUP BY kind""",
            {"id": id},
        )
        return dict(rows)

    def _card(self, store: sqlite3.Connection, id: str) -> str | None:
        (card,) = store.execute("SELECT max(card) FROM cards WHERE exercise = ?", (id,)).fetchone()
        return str(card) if card else None

    def _schedule(self, store: sqlite3.Connection, id: str) -> None:
        from grader.services.practice.schedule import after_pass

        scheduled = after_pass(self._card(store, id), self._round(store, id), self.clock())
        store.execute("REPLACE INTO cards VALUES (?, ?, ?, ?)", (id, *scheduled))
