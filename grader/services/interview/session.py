"""An interview under way: its clock, and every version of its answers that was seen in time.

The bell is a time of day, kept on disk, so no process has to be alive for the clock to run.
"""

import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from msgspec import json

from grader.bank import Bank, Exercise
from grader.bank.questions import Posed
from grader.model.errors import DsdrillError, StoreError
from grader.model.results import Result
from grader.services.interview.records import Moment, Scorecard, Terms
from grader.services.interview.storage import decoded, store_of
from grader.services.practice.progress import Clock
from grader.services.practice.workspace import Workspace, add_file, read_answer

if TYPE_CHECKING:
    from grader.services.interview.planning import Plan

TIME_IS_UP = "Time is up. `dsdrill mock finish` grades what you had saved by then."
_MARK_SECONDS = 1  # the screen looks more often than it is worth writing the time down
_SAVES_DURING_A_RUN = 5


class InterviewGone(StoreError):
    """The store no longer holds this interview, so trying again cannot help."""


class Save(NamedTuple):
    """One version of an answer, and when it was seen."""

    at: float
    question: str
    data: bytes


class Interview:
    """A mock interview that has no scorecard yet."""

    def __init__(self, workspace: Workspace, id: int, terms: Terms, clock: Clock) -> None:
        self.workspace = workspace
        self.terms = terms
        self.clock = clock
        self.paths = {id: workspace.root / terms.folder / name for id, name in terms.files.items()}
        self._id = id
        self._store = store_of(workspace)
        self._setback = 0.0  # as last read from the store

    @classmethod
    def unfinished(cls, workspace: Workspace, clock: Clock = time.time) -> Self | None:
        with store_of(workspace).reading() as store:
            row = store.execute(
                "SELECT id, terms FROM interviews WHERE scorecard ISNULL"
            ).fetchone()
        return cls(workspace, row[0], decoded(row[1], Terms, workspace), clock) if row else None

    @classmethod
    def start(
        cls,
        workspace: Workspace,
        plan: "Plan",
        code: str,
        clock: Clock = time.time,
        bank: Path | None = None,
    ) -> Self:
        with store_of(workspace).writing() as store:
            if store.execute("SELECT 1 FROM interviews WHERE scorecard ISNULL").fetchone():
                raise DsdrillError(
                    "An interview is already under way. `dsdrill mock resume` goes back to it, "
                    "`dsdrill mock finish` grades it, and `dsdrill mock cancel` drops it."
                )
            # Numbered on from the last, so that none takes the name of a folder since deleted.
            (last,) = store.execute("SELECT total(seq) FROM sqlite_sequence").fetchone()
            day = f"interviews/{datetime.fromtimestamp(clock()):%Y-%m-%d}"
            names = (f"{day}-{number}" for number in count(int(last) + 1))
            folder = next(name for name in names if not (workspace.root / name).exists())
            for exercise in plan.exercises:
                add_file(workspace.root / folder / exercise.filename, exercise.stub.encode("utf-8"))
            now = clock()
            terms = Terms(
                track=plan.track,
                level=plan.level,
                code=code,
                folder=folder,
                started=now,
                bell=now + plan.seconds,
                files={exercise.id: exercise.filename for exercise in plan.exercises},
                concepts=plan.concepts,
                bank=str(bank) if bank else None,
            )
            added = store.execute(
                "INSERT INTO interviews (terms, latest) VALUES (?, ?)", (json.encode(terms), now)
            )
            interview = cls(workspace, added.lastrowid or 0, terms, clock)
            for exercise in plan.exercises:
                interview._add(store, now, exercise.id, "stub", data=exercise.stub.encode("utf-8"))
        return interview

    def exercises(self, bank: Bank) -> list[Exercise]:
        if gone := [id for id in self.paths if not bank.lookup(id)]:
            raise DsdrillError(
                f"{gone[0]} is no longer in the bank. Name one that has it with --bank, "
                "or drop the interview with `dsdrill mock cancel`."
            )
        return [bank.find(id) for id in self.paths]

    def observe(self) -> float:
        """Keep what has been saved in time, and give the seconds left."""
        with self._store.writing() as store:
            return self._observe(store)

    def read_saves(self) -> Iterator[Save]:
        """The answers as they stand, if there is time left. This works without the store."""
        for id, path in self.paths.items():
            with suppress(OSError):
                data = read_answer(path)
                if data and (now := self.clock() + self._setback) < self.terms.bell:
                    yield Save(now, id, data)

    def add_saves(self, saves: Iterable[Save]) -> None:
        """Keep those from `read_saves` that are newer than what the store has."""
        with self._store.writing() as store:
            end = self._closed_at(store) or self.terms.bell
            for at, id, data in saves:
                (newest,) = self._one(
                    store,
                    """SELECT max(at) FROM moments WHERE interview = ? AND question = ?
                       AND kind IN ('stub', 'save')""",
                    id,
                )
                if newest <= at <= end and data != self._version(store, id):
                    self._add(store, at, id, "save", data=data)

    def close(self) -> float:
        """Stop the clock for good, unless the bell has. Gives the seconds that were used."""
        with self._store.writing() as store:
            if self._observe(store):
                self._close(store, self._now(store))
            return max((self._closed_at(store) or 0) - self.terms.started, 0)

    def cancel(self) -> None:
        """Forget it. Its files stay."""
        with self._store.writing() as store:
            store.execute("DELETE FROM moments WHERE interview = ?", (self._id,))
            store.execute("DELETE FROM interviews WHERE id = ?", (self._id,))

    def is_closed(self) -> bool:
        with self._store.reading() as store:
            return self._closed_at(store) is not None

    def version(self, id: str) -> bytes:
        """The last that was saved in time."""
        with self._store.reading() as store:
            return self._version(store, id)

    def current(self, exercise: Exercise) -> bytes:
        """The answer as it stands, for a run that must be asked for in time."""
        self.require_time()
        return self.version(exercise.id)

    def require_time(self) -> None:
        if not self.observe():
            raise DsdrillError(TIME_IS_UP)

    def restore_deleted(self) -> list[Path]:
        gone = {id: path for id, path in self.paths.items() if not path.exists()}
        return [path for id, path in gone.items() if add_file(path, self.version(id))]

    def log(self, result: Result, answer: bytes | None = None) -> None:
        """Note a run of `answer` that was asked for in time, even if it ended after the bell."""
        kind = "examples" if result.of_examples else "submit"
        if result.status != "not_started":
            with self._store.writing() as store:
                at = min(self._now(store), self._closed_at(store) or self.terms.bell)
                self._add(store, at, result.id, kind, result.score, answer)

    def best_submission(self, id: str) -> tuple[float, list[bytes]]:
        """Its score, and the version that was submitted.

        Version 0.2.0 did not store which that was, and a file can be saved during a run. For such
        a submission, this gives the last few saves before its verdict, the latest first.
        """
        with self._store.reading() as store:
            best = store.execute(
                "SELECT id, score, data FROM moments WHERE interview = ? AND question = ? "
                "AND kind = 'submit' ORDER BY score DESC, id DESC",
                (self._id, id),
            ).fetchone()
            if best is None:
                return 0.0, []
            moment, score, answer = best
            if answer is not None:
                return score, [answer]
            saves = store.execute(
                "SELECT data FROM moments WHERE interview = ? AND question = ? "
                "AND kind = 'save' AND id < ? ORDER BY id DESC LIMIT ?",
                (self._id, id, moment, _SAVES_DURING_A_RUN),
            )
            return score, [data for (data,) in saves]

    def last_submissions(self) -> dict[str, float]:
        return {m.question: m.score or 0.0 for m in self.timeline() if m.kind == "submit"}

    def edited_since_submission(self) -> set[str]:
        last = {m.question: m.kind for m in self.timeline() if m.kind in ("save", "submit")}
        return {id for id in self.last_submissions() if last[id] == "save"}

    def take_hint(self, exercise: Exercise) -> int:
        """Gives the number taken. Asking again after the last costs nothing."""
        with self._store.writing() as store:
            is_in_time = self._observe(store)
            taken = self._hints(store, exercise.id)
            if is_in_time and taken < len(exercise.entry.hints):
                self._add(store, self._now(store), exercise.id, "hint")
                taken += 1
        if not is_in_time:
            raise DsdrillError(TIME_IS_UP)
        return taken

    def hints_taken(self, id: str) -> int:
        with self._store.reading() as store:
            return self._hints(store, id)

    def concept(self, number: int) -> Posed:
        if not 0 < number <= len(self.terms.concepts):
            raise DsdrillError(f"The concept questions run from 1 to {len(self.terms.concepts)}.")
        return self.terms.concepts[number - 1]

    def answer(self, number: int, reply: str) -> None:
        """Answer a concept question, counted from 1. The last answer counts."""
        self.concept(number).is_right(reply)  # only to refuse what is no answer
        with self._store.writing() as store:
            if is_in_time := self._observe(store):
                self._add(
                    store, self._now(store), str(number), "answer", data=reply.encode("utf-8")
                )
        if not is_in_time:
            raise DsdrillError(TIME_IS_UP)

    def replies(self) -> dict[int, str]:
        with self._store.reading() as store:
            rows = store.execute(
                "SELECT question, data FROM moments WHERE interview = ? AND kind = 'answer' "
                "ORDER BY id",
                (self._id,),
            )
            return {int(number): reply.decode("utf-8") for number, reply in rows}

    def timeline(self) -> list[Moment]:
        with self._store.reading() as store:
            rows = store.execute(
                "SELECT at, question, kind, score FROM moments "
                "WHERE interview = ? AND kind != 'stub' ORDER BY at, id",
                (self._id,),
            )
            return [Moment(max(at - self.terms.started, 0), *rest) for at, *rest in rows]

    def keep(self, scorecard: Scorecard) -> bool:
        """False if another command finished the interview first."""
        with self._store.writing() as store:
            changed = store.execute(
                "UPDATE interviews SET scorecard = ? WHERE id = ? AND scorecard ISNULL",
                (json.encode(scorecard), self._id),
            )
            return bool(changed.rowcount)

    def _observe(self, store: sqlite3.Connection) -> float:
        if self._closed_at(store) is not None:
            return 0.0
        bell = self.terms.bell
        for id, path in self.paths.items():
            with suppress(OSError):  # deleted, or in the middle of a save
                data = read_answer(path)
                # Read before the bell, or else dated before it.
                saved = now if (now := self._now(store)) < bell else self._date(store, path)
                if data and saved <= bell and data != self._version(store, id):
                    self._add(store, saved, id, "save", data=data)
        left = bell - self._now(store)
        if left <= 0:
            self._close(store, bell)
        return max(0.0, left)

    def _now(self, store: sqlite3.Connection) -> float:
        """The time of day, except that it never runs backwards."""
        _, latest, setback = self._times(store)
        now = self.clock() + setback
        if not 0 <= now - latest < _MARK_SECONDS:
            store.execute(
                "UPDATE interviews SET latest = ?, setback = ? WHERE id = ?",
                (max(now, latest), setback + max(latest - now, 0), self._id),
            )
        return max(now, latest)

    def _date(self, store: sqlite3.Connection, path: Path) -> float:
        # Copying or moving an older file into place keeps its mtime, but not its ctime.
        status = path.stat()
        return max(status.st_mtime, status.st_ctime) + self._times(store)[2]

    def _close(self, store: sqlite3.Connection, at: float) -> None:
        store.execute("UPDATE interviews SET closed = ? WHERE id = ?", (at, self._id))

    def _closed_at(self, store: sqlite3.Connection) -> float | None:
        return self._times(store)[0]

    def _times(self, store: sqlite3.Connection) -> tuple[float | None, float, float]:
        closed, latest, self._setback = self._one(
            store, "SELECT closed, latest, setback FROM interviews WHERE id = ?"
        )
        return closed, latest, self._setback

    def _version(self, store: sqlite3.Connection, id: str) -> bytes:
        (data,) = self._one(
            store,
            """SELECT data FROM moments WHERE interview = ? AND question = ?
               AND kind IN ('stub', 'save') ORDER BY id DESC LIMIT 1""",
            id,
        )
        return bytes(data)

    def _one(self, store: sqlite3.Connection, query: str, *values: str) -> Any:
        if row := store.execute(query, (self._id, *values)).fetchone():
            return row
        raise InterviewGone(
            "This interview was cancelled, or its record was moved away. "
            f"Your answers stay in {self.terms.folder}."
        )

    def _hints(self, store: sqlite3.Connection, id: str) -> int:
        (taken,) = store.execute(
            "SELECT count(*) FROM moments WHERE interview = ? AND question = ? AND kind = 'hint'",
            (self._id, id),
        ).fetchone()
        return int(taken)

    def _add(
        self,
        store: sqlite3.Connection,
        at: float,
        question: str,
        kind: str,
        score: float | None = None,
        data: bytes | None = None,
    ) -> None:
        store.execute(
            "INSERT INTO moments VALUES (NULL, ?, ?, ?, ?, ?, ?)",
            (self._id, at, question, kind, score, data),
        )
