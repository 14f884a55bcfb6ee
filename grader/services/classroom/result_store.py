"""What an output folder remembers: its seed, every verdict, and the files that were written."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self, TypeVar

from msgspec import DecodeError, json

from grader.model.errors import DsdrillError, StoreError
from grader.model.message import tr
from grader.model.results import Result
from grader.services.classroom.batches import Graded, new_seed
from grader.services.store import Store, try_lock

STATE_FOLDER = ".dsdrill"
Fact = TypeVar("Fact")

_MIGRATIONS = [
    """CREATE TABLE facts (name TEXT PRIMARY KEY, value BLOB NOT NULL);
       CREATE TABLE results (key TEXT PRIMARY KEY, result BLOB NOT NULL)"""
]
_IF_DAMAGED = tr(
    "If it is damaged, move it away and run again. The seed is then read from results.json, so "
    "the grades are the same, and overrides.csv is kept."
)
_SELECT_FACT = "SELECT CAST(value AS BLOB) FROM facts WHERE name = ?"
_SELECT_RESULT = "SELECT CAST(result AS BLOB) FROM results WHERE key = ?"


class ResultStore:
    """The store of one results folder, which one run at a time may open."""

    def __init__(self, out: Path) -> None:
        state = out / STATE_FOLDER
        state.mkdir(parents=True, exist_ok=True)
        self._store = Store(state / "run.sqlite3", _MIGRATIONS, _IF_DAMAGED)
        if (lock := try_lock(state / "run.lock")) is None:
            raise DsdrillError(
                tr("Another `dsdrill grade` is writing to {out}. Wait for it to end.", out=out)
            )
        self._lock = lock

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.close()

    def seed(self, recover: Callable[[], int | None]) -> int:
        """This folder's seed. One is drawn only at its first run, if none can be recovered."""
        if (seed := self.fact("seed", int)) is not None:
            return seed
        with self._store.reading() as store:
            was_used = store.execute("SELECT 1 FROM facts UNION SELECT 1 FROM results").fetchone()
        if (known := recover()) is None and was_used:
            raise StoreError(
                tr(
                    "The seed in {path} is damaged, and no results.json gives it. Run again with "
                    "--seed and the seed at the top of report.html, or with any number to grade "
                    "on new cases.",
                    path=self._store.path,
                )
            )
        seed = new_seed() if known is None else known
        self.set_facts(seed=seed)
        return seed

    def fact(self, name: str, kind: type[Fact]) -> Fact | None:
        """None if it was never set, or is damaged."""
        with self._store.reading() as store:
            return _decoded(store.execute(_SELECT_FACT, (name,)), kind)

    def set_facts(self, **facts: object) -> None:
        with self._store.writing() as store:
            rows = ((name, json.encode(value)) for name, value in facts.items())
            store.executemany("REPLACE INTO facts VALUES (?, ?)", rows)

    def reusable(self, keys: Iterable[str]) -> set[str]:
        """Those that have a verdict which is undamaged, and cannot be the machine's doing."""
        with self._store.reading() as store:
            found = ((key, _decoded(store.execute(_SELECT_RESULT, (key,)), Result)) for key in keys)
            return {key for key, one in found if one and one.is_repeatable and 0 <= one.score <= 1}

    def with_verdicts(self, keys: Iterable[str]) -> set[str]:
        with self._store.reading() as store:
            return {key for key in keys if _decoded(store.execute(_SELECT_RESULT, (key,)), Result)}

    def keep(self, graded: Iterable[Graded]) -> None:
        """A fault removes any earlier verdict, so the next run tries that answer again."""
        with self._store.writing() as store:
            for one in graded:
                if one.result:
                    store.execute("REPLACE INTO results VALUES (?, ?)", (one.key, one.result))
                else:
                    store.execute("DELETE FROM results WHERE key = ?", (one.key,))

    def forget_verdicts(self) -> None:
        with self._store.writing() as store:
            store.execute("DELETE FROM results")

    @contextmanager
    def results(self) -> Iterator[Callable[[str], Result]]:
        def result_of(key: str) -> Result:
            if result := _decoded(store.execute(_SELECT_RESULT, (key,)), Result):
                return result
            raise StoreError(
                tr("{path} was damaged during this run. Run again.", path=self._store.path)
            )

        with self._store.reading() as store:
            yield result_of


def _decoded(rows: sqlite3.Cursor, kind: type[Fact]) -> Fact | None:
    row = rows.fetchone()
    try:
        return json.decode(row[0], type=kind) if row else None
    except (DecodeError, UnicodeError):
        return None
