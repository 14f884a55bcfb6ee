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
from grader.model.message import tr
from grader.model.submission import Submission
from grader.services.classroom.batches import (
    AnswerBatch,
    Graded,
    RunSettings,
    engine_digest,
    grade_batch,
)
from grader.services.classroom.packages import packages_imported
from grader.services.workers import Worker

# A run that was killed cannot say that it has ended.
IDLE_SECONDS = 60.0


def packed_bank(exercise: Exercise) -> bytes:
    return msgpack.encode(bank_of(exercise))


def unlike(worker: str) -> DsdrillError:
    return DsdrillError(
        tr(
            "The worker {worker} lacks this machine's version of dsdrill, Python, numpy, pandas, "
            "scipy or DuckDB, so it might grade differently. Install the same ones everywhere.",
            worker=worker,
        )
    )


class BatchTask:
    """Grades a batch. It is an object, because Dask would look for tasks inside a tuple."""

    def __init__(
        self, run: str, exercise_id: str, answers: dict[str, Submission], settings: RunSettings
    ) -> None:
        self._run, self._exercise_id, self._answers, self._settings = (
            run,
            exercise_id,
            answers,
            settings,
        )
        self._engine = engine_digest()
        self._packages = {
            key: packages_imported(one.files.values()) for key, one in answers.items()
        }

    def __call__(self, bank: bytes) -> list[Graded]:
        import distributed

        here = distributed.get_worker()
        if self._engine != engine_digest():  # it has joined since the start
            raise unlike(here.address)
        answers, faults = {}, []
        for key, answer in self._answers.items():
            if lacking := self._packages[key] - packages_imported(answer.files.values()):
                worker, package = here.address, min(lacking)
                fault = tr(
                    "The worker {worker} lacks {package}, which the answer imports.",
                    worker=worker,
                    package=package,
                )
                faults.append(Graded(key, None, fault))
            else:
                answers[key] = answer
        with _borrowed_slot(self._run, self._settings, here.local_directory) as slot:
            batch = AnswerBatch(slot.exercise(self._exercise_id, bank), answers)
            return faults + grade_batch(slot.judge, batch, self._settings)


class _JudgeSlot:
    """A judge and the banks that it has been sent. One thread uses it at a time."""

    def __init__(self, settings: RunSettings, parent: str) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="dsdrill-", dir=parent)
        self._root = Path(self._folder.name).resolve()
        self._exercises: dict[str, Exercise] = {}
        self.judge = Worker([self._root] if settings.is_sandboxed else None)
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
_slots: dict[_JudgeSlot, str] = {}  # with the run of each


def end_run(run: str) -> None:
    """Also stops what is under way, if the run was interrupted."""
    with _lock:
        for slot in [slot for slot in _slots if _slots[slot] == run]:
            del _slots[slot]
            slot.close()


@contextmanager
def _borrowed_slot(run: str, settings: RunSettings, parent: str) -> Iterator[_JudgeSlot]:
    with _lock:
        free = (slot for slot in _slots if _slots[slot] == run and not slot.is_busy)
        slot = next(free, None) or _JudgeSlot(settings, parent)
        _slots[slot], slot.is_busy = run, True
        if slot.timer:
            slot.timer.cancel()
    try:
        yield slot
    finally:
        with _lock:
            slot.is_busy = False
            slot.timer = threading.Timer(IDLE_SECONDS, _close_if_idle, [slot])
            slot.timer.daemon = True
            slot.timer.start()


def _close_if_idle(slot: _JudgeSlot) -> None:
    with _lock:
        if not slot.is_busy:
            _slots.pop(slot, None)
            slot.close()
