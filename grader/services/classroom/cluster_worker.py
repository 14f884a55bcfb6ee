"""What happens on a Dask worker: it keeps judges and suites for as long as a run needs them."""

import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import msgpack

from grader.bank import Bank, Exercise
from grader.bank.copying import bank_of, write_files
from grader.model.errors import DsdrillError
from grader.services.classroom.batches import Batch, Graded, Terms, Work, engine_digest, grade_batch
from grader.services.classroom.packages import packages_imported
from grader.services.workers import Worker

# A run that was killed cannot say that it has ended.
IDLE_SECONDS = 60.0


def packed_bank(exercise: Exercise) -> bytes:
    return msgpack.encode(bank_of(exercise))


def unlike(worker: str) -> DsdrillError:
    return DsdrillError(
        f"The worker {worker} lacks this machine's version of dsdrill, Python, numpy, pandas, "
        "scipy or DuckDB, so it might grade differently. Install the same ones everywhere."
    )


class Job:
    """An object, because Dask would look for tasks inside tuples and lists."""

    def __init__(self, run: str, exercise_id: str, works: list[Work], terms: Terms) -> None:
        self._run, self._exercise_id, self._works, self._terms = run, exercise_id, works, terms
        self._engine = engine_digest()
        self._packages = {work.key: packages_imported([work.submission.data]) for work in works}

    def __call__(self, bank: bytes) -> list[Graded]:
        import distributed

        here = distributed.get_worker()
        if self._engine != engine_digest():  # it has joined since the start
            raise unlike(here.address)
        works, faults = [], []
        for work in self._works:
            if lacking := self._packages[work.key] - packages_imported([work.submission.data]):
                fault = f"The worker {here.address} lacks {min(lacking)}, which the answer imports."
                faults.append(Graded(work.key, None, fault))
            else:
                works.append(work)
        with _borrowed_bench(self._run, self._terms, here.local_directory) as bench:
            batch = Batch(bench.exercise(self._exercise_id, bank), works)
            return faults + grade_batch(bench.judge, batch, self._terms)


class _Bench:
    """A judge and the banks that it has been sent. One thread uses it at a time."""

    def __init__(self, terms: Terms, parent: str) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="dsdrill-", dir=parent)
        self._root = Path(self._folder.name).resolve()
        self._exercises: dict[str, Exercise] = {}
        self.judge = Worker([self._root] if terms.is_sandboxed else None)
        self.is_busy = False
        self.timer: threading.Timer | None = None

    def exercise(self, id: str, bank: bytes) -> Exercise:
        if id not in self._exercises:
            write_files(self._root / id, msgpack.decode(bank))
            self._exercises[id] = Bank(self._root / id).find(id)
        return self._exercises[id]

    def close(self) -> None:
        if self.timer:
            self.timer.cancel()
        self.judge.close()
        self._folder.cleanup()


_lock = threading.Lock()
_benches: dict[_Bench, str] = {}  # with the run of each


def end_run(run: str) -> None:
    """Also stops what is under way, if the run was interrupted."""
    with _lock:
        for bench in [bench for bench in _benches if _benches[bench] == run]:
            del _benches[bench]
            bench.close()


@contextmanager
def _borrowed_bench(run: str, terms: Terms, parent: str) -> Iterator[_Bench]:
    with _lock:
        free = (bench for bench in _benches if _benches[bench] == run and not bench.is_busy)
        bench = next(free, None) or _Bench(terms, parent)
        _benches[bench], bench.is_busy = run, True
        if bench.timer:
            bench.timer.cancel()
    try:
        yield bench
    finally:
        with _lock:
            bench.is_busy = False
            bench.timer = threading.Timer(IDLE_SECONDS, _close_if_idle, [bench])
            bench.timer.daemon = True
            bench.timer.start()


def _close_if_idle(bench: _Bench) -> None:
    with _lock:
        if not bench.is_busy:
            _benches.pop(bench, None)
            bench.close()
