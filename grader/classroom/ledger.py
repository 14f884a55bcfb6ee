"""What an output folder remembers: its seed, every verdict, and the files that were written."""

import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from msgspec import json

from grader.classroom.batches import Graded
from grader.errors import DsdrillError
from grader.results import Result
from grader.store import Store, try_lock

_MIGRATIONS = [
    """CREATE TABLE facts (name TEXT PRIMARY KEY, value BLOB NOT NULL);
       CREATE TABLE results (key TEXT PRIMARY KEY, result BLOB NOT NULL)"""
]
_IF_DAMAGED = (
    "If it is damaged, move it away and run again with --seed and the seed in results.json. "
    "That gives the same grades, and overrides.csv is kept."
)
_SEED_BITS = 53  # as many as any reader of JSON keeps
_decode_result = json.Decoder(Result).decode


class Ledger:
    def __init__(self, out: Path) -> None:
        state = out / ".dsdrill"
        state.mkdir(parents=True, exist_ok=True)
        self._store = Store(state / "run.sqlite3", _MIGRATIONS, _IF_DAMAGED)
        if (lock := try_lock(state / "run.lock")) is None:
            raise DsdrillError(f"Another `dsdrill grade` is writing to {out}. Wait for it to end.")
        self._lock = lock

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.close()

    def seed(self, given: int | None) -> int:
        """The one given, or else this folder's, which is drawn at its first run."""
        seed: int = self.fact("seed", secrets.randbits(_SEED_BITS)) if given is None else given
        self.set_fact("seed", seed)
        return seed

    def fact(self, name: str, default: Any) -> Any:
        with self._store.reading() as store:
            row = store.execute("SELECT value FROM facts WHERE name = ?", (name,)).fetchone()
        return json.decode(row[0]) if row else default

    def set_fact(self, name: str, value: object) -> None:
        with self._store.writing() as store:
            store.execute("REPLACE INTO facts VALUES (?, ?)", (name, json.encode(value)))

    def keys(self) -> set[str]:
        with self._store.reading() as store:
            return {key for (key,) in store.execute("SELECT key FROM results")}

    def keep(self, graded: Iterable[Graded]) -> None:
        """Faults are not kept, so the next run tries those answers again."""
        with self._store.writing() as store:
            rows = ((one.key, one.result) for one in graded if one.result)
            store.executemany("REPLACE INTO results VALUES (?, ?)", rows)

    @contextmanager
    def results(self) -> Iterator[Callable[[str], Result]]:
        with self._store.reading() as store:
            query = "SELECT result FROM results WHERE key = ?"
            yield lambda key: _decode_result(store.execute(query, (key,)).fetchone()[0])
