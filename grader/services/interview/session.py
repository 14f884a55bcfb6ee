"""An interview under way: its clock, and every version of its answers that was seen in time.

The deadline is a time of day, kept on disk, so no process has to be alive for the clock to run.
"""

import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import count
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from msgspec import json, msgpack

from grader.bank import Bank, Exercise
from grader.bank.layout import SUFFIXES
from grader.bank.questions import PosedQuestion
from grader.model.errors import DsdrillError, StoreError
from grader.model.message import tr
from grader.model.results import Result
from grader.model.submission import Submission
from grader.services.interview.records import InterviewSettings, Moment, Scorecard
from grader.services.interview.storage import decoded, store_of
from grader.services.practice.checking import Answer
from grader.services.practice.helper_files import with_helpers_in
from grader.services.practice.progress import Clock
from grader.services.practice.workspace import Workspace, add_file, read_answer

if TYPE_CHECKING:
    from grader.services.interview.planning import Plan

TIME_IS_UP = tr("Time is up. `dsdrill mock finish` grades what you had saved by then.")
_MARK_SECONDS = 1  # the screen looks more often than it is worth writing the time down
_SAVES_DURING_A_RUN = 5
_OF_QUESTION = "moments WHERE interview = ? AND question = ?"
_VERSIONS = f"{_OF_QUESTION} AND kind IN ('stub', 'save')"


class InterviewGone(StoreError):
    """The store no longer holds this interview, so trying again cannot help."""


class Save(NamedTuple):
    """One version of an answer, and when it was seen."""

    at: float
    question: str
    data: bytes


class Interview:
    """A mock interview that has no scorecard yet."""

    def __init__(
        self, workspace: Workspace, id: int, terms: InterviewSettings, clock: Clock
    ) -> None:
        self.workspace = workspace
        self.terms = terms
        self.clock = clock
        self.paths = {id: workspace.root / terms.folder / name for id, name in terms.files.items()}
        self._id = id
        self._store = store_of(workspace)
        self._clock_offset = 0.0  # how far the system's clock was put back, as last read

    @classmethod
    def unfinished(cls, workspace: Workspace, clock: Clock = time.time) -> Self | None:
        rows = store_of(workspace).rows("SELECT id, terms FROM interviews WHERE scorecard ISNULL")
        for id, terms in rows:
            return cls(workspace, id, decoded(terms, InterviewSettings, workspace), clock)
        return None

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
                    tr(
                        "An interview is already under way. `dsdrill mock resume` goes back to it, "
                        "`dsdrill mock finish` grades it, and `dsdrill mock cancel` drops it."
                    )
                )
            # Numbered on from the last, so that none takes the name of a folder since deleted.
            (last,) = store.execute("SELECT total(seq) FROM sqlite_sequence").fetchone()
            day = f"interviews/{datetime.fromtimestamp(clock()):%Y-%m-%d}"
            names = (f"{day}-{number}" for number in count(int(last) + 1))
            folder = next(name for name in names if not (workspace.root / name).exists())
            stubs = {exercise: exercise.stub.encode("utf-8") for exercise in plan.exercises}
            for exercise, stub in stubs.items():
                add_file(workspace.root / folder / exercise.filename, stub)
            now = clock()
            terms = InterviewSettings(
                track=plan.track,
                level=plan.level,
                code=code,
                folder=folder,
                started=now,
                deadline=now + plan.seconds,
                files={exercise.id: exercise.filename for exercise in plan.exercises},
                concepts=plan.concepts,
                open_questions=[*plan.open_questions],
                bank=str(bank) if bank else None,
            )
            added = store.execute(
                "INSERT INTO interviews (terms, latest) VALUES (?, ?)", (json.encode(terms), now)
            )
            interview = cls(workspace, added.lastrowid or 0, terms, clock)
            for exercise, stub in stubs.items():
                interview._add(store, now, exercise.id, "stub", data=stub)
        return interview

    def exercises(self, bank: Bank) -> list[Exercise]:
        if gone := [id for id in self.paths if not bank.lookup(id)]:
            raise DsdrillError(
                tr(
                    "{id} is no longer in the bank. Name one that has it with --bank, "
                    "or drop the interview with `dsdrill mock cancel`.",
                    id=gone[0],
                )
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
                if data and (now := self.clock() + self._clock_offset) < self.terms.deadline:
                    yield Save(now, id, data)

    def add_saves(self, saves: Iterable[Save]) -> None:
        """Keep those from `read_saves` that are newer than what the store has."""
        with self._store.writing() as store:
            end = self._closed_at(store) or self.terms.deadline
            for at, id, data in saves:
                (newest,) = self._one(store, f"SELECT max(at) FROM {_VERSIONS}", id)
                if newest <= at <= end and data != self._version(store, id):
                    self._add(store, at, id, "save", data=data)

    def close(self) -> float:
        """Stop the clock for good, unless time is up. Gives the seconds that were used."""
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

    def as_answer(self, exercise: Exercise, data: bytes, named_alone: bool = True) -> Answer:
        """A version, with its helper files as they were last saved in time."""
        with self._store.reading() as store:
            helpers = self._helpers(store, exercise.id)
        return Answer.of(exercise, data, named_alone).with_files(helpers)

    def helpers_of_best_submission(self, id: str) -> dict[str, bytes]:
        submissions = self._rows(f"SELECT score, id FROM {_OF_QUESTION} AND kind = 'submit'", id)
        with self._store.reading() as store:
            return self._helpers(store, id, before=max(submissions)[1])

    def require_time(self) -> None:
        if not self.observe():
            raise DsdrillError(TIME_IS_UP)

    def restore_deleted(self) -> list[Path]:
        gone = {id: path for id, path in self.paths.items() if not path.exists()}
        return [path for id, path in gone.items() if add_file(path, self.version(id))]

    def log(self, result: Result, answer: bytes | None = None) -> None:
        """Note a run of `answer` that was asked for in time, even if it ended too late."""
        kind = "examples" if result.of_examples else "submit"
        if result.status != "not_started":
            with self._store.writing() as store:
                at = min(self._now(store), self._closed_at(store) or self.terms.deadline)
                self._add(store, at, result.id, kind, result.score, answer)

    def best_submission(self, id: str) -> tuple[float, list[bytes]]:
        """Its score, and the version that was submitted.

        Version 0.2.0 did not store which that was, and a file can be saved during a run. For such
        a submission, this gives the last few saves before its verdict, the latest first.
        """
        submissions = self._rows(
            f"SELECT score, id, data FROM {_OF_QUESTION} AND kind = 'submit'", id
        )
        if not submissions:
            return 0.0, []
        score, moment, answer = max(submissions)  # of equal scores, the latest
        if answer is not None:
            return score, [answer]
        query = (
            f"SELECT data FROM {_OF_QUESTION} AND kind = 'save' AND id < ? ORDER BY id DESC LIMIT ?"
        )
        return score, [data for (data,) in self._rows(query, id, moment, _SAVES_DURING_A_RUN)]

    def last_submissions(self) -> dict[str, float]:
        return {m.question: m.score or 0.0 for m in self.timeline() if m.kind == "submit"}

    def edited_since_submission(self) -> set[str]:
        last = {m.question: m.kind for m in self.timeline() if m.kind in ("save", "submit")}
        return {id for id in self.last_submissions() if last[id] == "save"}

    def take_hint(self, exercise: Exercise) -> int:
        """Gives the number taken. Asking again after the last costs nothing."""
        with self._in_time() as store:
            taken = self._hints(store, exercise.id)
            if taken < len(exercise.entry.hints):
                self._add(store, self._now(store), exercise.id, "hint")
                taken += 1
        return taken

    def hints_taken(self, id: str) -> int:
        with self._store.reading() as store:
            return self._hints(store, id)

    def concept(self, number: int) -> PosedQuestion:
        if not 0 < number <= (last := len(self.terms.without_code)):
            raise DsdrillError(tr("The concept and open questions run from 1 to {n}.", n=last))
        return self.terms.without_code[number - 1]

    def heading(self, number: int) -> str:
        if self.concept(number).points:
            return tr("Open question {n}", n=number)
        return tr("Concept question {n}", n=number)

    def concepts_answered(self) -> int:
        return sum(number <= len(self.terms.concepts) for number in self.replies())

    def answer(self, number: int, reply: str) -> None:
        """Answer a concept question or an open one, counted from 1. The last answer counts."""
        self.concept(number).is_right(reply)  # only to refuse what is no answer
        with self._in_time() as store:
            store.execute(  # it is saved at each key, and one copy is enough
                """DELETE FROM moments WHERE id = (SELECT max(id) FROM moments)
                   AND interview = ? AND question = ? AND kind = 'answer'""",
                (self._id, str(number)),
            )
            self._add(
                store,
                self._now(store),
                str(number),
                "answer",
                data=reply.encode("utf-8", "replace"),
            )

    def answer_so_far(self, number: int, typed: str) -> None:
        """What is being typed counts as soon as it is an answer, in case Enter never follows."""
        question = self.concept(number)
        try:
            question.is_right(typed)
        except DsdrillError:
            return
        self.answer(number, typed)

    def replies(self) -> dict[int, str]:
        rows = self._rows(
            "SELECT question, data FROM moments WHERE interview = ? AND kind = 'answer' ORDER BY id"
        )
        return {int(number): reply.decode("utf-8") for number, reply in rows}

    def timeline(self) -> list[Moment]:
        rows = self._rows(
            "SELECT at, question, kind, score FROM moments "
            "WHERE interview = ? AND kind NOT IN ('stub', 'helpers') ORDER BY at, id"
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

    @contextmanager
    def _in_time(self) -> Iterator[sqlite3.Connection]:
        with self._store.writing() as store:
            if self._observe(store):
                yield store
                return
        raise DsdrillError(TIME_IS_UP)  # only now, so that what was observed is kept

    def _observe(self, store: sqlite3.Connection) -> float:
        if self._closed_at(store) is not None:
            return 0.0
        deadline = self.terms.deadline
        for id, path in self.paths.items():
            with suppress(OSError):  # deleted, or in the middle of a save
                data = read_answer(path)
                # Read in time, or else dated in time.
                saved = now if (now := self._now(store)) < deadline else self._date(store, path)
                if data and saved <= deadline and data != self._version(store, id):
                    self._add(store, saved, id, "save", data=data)
                self._observe_helpers(store, id)
        left = deadline - self._now(store)
        if left <= 0:
            self._close(store, deadline)
        return max(0.0, left)

    def _observe_helpers(self, store: sqlite3.Connection, id: str) -> None:
        path, deadline = self.paths[id], self.terms.deadline
        if set(path.parent.iterdir()) <= set(self.paths.values()):
            return
        language = next(name for name, suffix in SUFFIXES.items() if suffix == path.suffix)
        answer = Submission(language, {path.name: self._version(store, id)})
        found, now = with_helpers_in(path.parent, answer).helpers, self._now(store)
        helpers = (kept := self._helpers(store, id)) | {
            name: data
            for name, data in found.items()
            if now < deadline or self._date(store, path.parent / name) <= deadline
        }
        if helpers != kept:
            self._add(store, min(now, deadline), id, "helpers", data=msgpack.encode(helpers))

    def _helpers(self, store: sqlite3.Connection, id: str, before: float = inf) -> dict[str, bytes]:
        query = f"SELECT data FROM {_OF_QUESTION} AND kind = 'helpers' AND id < ? ORDER BY id DESC"
        row = store.execute(f"{query} LIMIT 1", (self._id, id, before)).fetchone()
        return msgpack.decode(row[0], type=dict[str, bytes]) if row else {}

    def _now(self, store: sqlite3.Connection) -> float:
        """The time of day, except that it never runs backwards."""
        _, latest, offset = self._times(store)
        now = self.clock() + offset
        if not 0 <= now - latest < _MARK_SECONDS:
            store.execute(
                "UPDATE interviews SET latest = ?, setback = ? WHERE id = ?",
                (max(now, latest), offset + max(latest - now, 0), self._id),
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
        closed, latest, self._clock_offset = self._one(
            store, "SELECT closed, latest, setback FROM interviews WHERE id = ?"
        )
        return closed, latest, self._clock_offset

    def _version(self, store: sqlite3.Connection, id: str) -> bytes:
        (data,) = self._one(store, f"SELECT data FROM {_VERSIONS} ORDER BY id DESC LIMIT 1", id)
        return bytes(data)

    def _rows(self, query: str, *values: object) -> list[Any]:
        return self._store.rows(query, self._id, *values)

    def _one(self, store: sqlite3.Connection, query: str, *values: str) -> Any:
        if row := store.execute(query, (self._id, *values)).fetchone():
            return row
        raise InterviewGone(
            tr(
                "This interview was cancelled, or its record was moved away. "
                "Your answers stay in {folder}.",
                folder=self.terms.folder,
            )
        )

    def _hints(self, store: sqlite3.Connection, id: str) -> int:
        (taken,) = self._one(store, f"SELECT count(*) FROM {_OF_QUESTION} AND kind = 'hint'", id)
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


def interview_left_open(workspace: Workspace) -> Interview | None:
    """One that is running or has yet to be graded, which comes before any other practice."""
    with suppress(StoreError):  # the `mock` commands report it, and practice goes on
        if interview := Interview.unfinished(workspace):
            interview.observe()
            return interview
    return None
