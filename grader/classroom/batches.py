"""The unit of a class's work: a few answers to one exercise, graded by a sandboxed judge."""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from grader.bank import Exercise
from grader.bank.copying import files_for_grading
from grader.errors import BankError, WorkerError
from grader.runner.limits import Limits
from grader.workers import Worker

if TYPE_CHECKING:
    from grader.judge import Judge

# Of the judge's own CPU time on one answer. Only a suite or reference that never ends needs more.
STUCK_SECONDS = 60.0
_DECIDING_LIBRARIES = ("duckdb", "numpy", "pandas", "scipy")


class Terms(NamedTuple):
    """What is the same for every answer in a run."""

    seed: int
    limits: Limits
    is_sandboxed: bool


class Work(NamedTuple):
    key: str  # changes with anything that could change the verdict
    data: bytes
    is_notebook: bool


class Batch(NamedTuple):
    exercise: Exercise
    works: list[Work]


class Graded(NamedTuple):
    key: str
    result: bytes | None  # as JSON
    fault: str | None = None  # of the grader or the suite, in place of a result


def grade_batch(worker: Worker, batch: Batch, terms: Terms) -> list[Graded]:
    try:
        return worker.run(_grade, batch, terms)
    except WorkerError as error:
        if len(batch.works) == 1:
            return [Graded(batch.works[0].key, None, str(error))]
    # Find out which answer it was, if any. When the first two fail too, it is none of them.
    graded: list[Graded] = []
    for work in batch.works:
        if len(graded) >= 2 and all(one.fault for one in graded):
            graded.append(graded[0]._replace(key=work.key))
        else:
            graded += grade_batch(worker, batch._replace(works=[work]), terms)
    return graded


def exercise_digest(exercise: Exercise, terms: Terms) -> bytes:
    entry = exercise.entry
    facts = [engine_digest(), exercise.id, entry.banned, entry.changes, terms]
    return sha256(msgspec.msgpack.encode([facts, files_for_grading(exercise)])).digest()


@cache
def engine_digest() -> str:
    """Differs between any two installations that might give different verdicts."""
    from importlib.metadata import version

    package = Path(__file__).parents[1]
    code = (
        path for name in ("judge", "runner", "sources") for path in package.glob(f"{name}/**/*.py")
    )
    digest = sha256(repr([sys.version_info[:2], *map(version, _DECIDING_LIBRARIES)]).encode())
    for path in sorted(code, key=lambda path: path.parts):
        digest.update(path.read_text(encoding="utf-8").encode("utf-8"))
    return digest.hexdigest()


def _grade(judge: "Judge", batch: Batch, terms: Terms) -> list[Graded]:
    exercise = batch.exercise
    if terms.is_sandboxed:
        _try_sandbox_once(judge, (exercise.solution_path, exercise.suite_path))
    judge.limits = terms.limits
    graded: list[Graded] = []
    with _ending_if_stuck(graded):
        for key, data, is_notebook in batch.works:
            try:
                result = judge.grade(exercise, data, terms.seed, is_notebook)
                graded.append(Graded(key, msgspec.json.encode(result)))
            except BankError as error:
                graded.append(Graded(key, None, str(error)))
    return graded


@cache
def _try_sandbox_once(judge: "Judge", private_files: tuple[Path, ...]) -> None:
    from grader.judge.canary import try_sandbox

    try_sandbox(judge.launcher, private_files)


@contextmanager
def _ending_if_stuck(graded: list[Graded]) -> Iterator[None]:
    def watch() -> None:
        done, since = 0, time.process_time()
        while not finished.wait(1):
            if len(graded) > done:
                done, since = len(graded), time.process_time()
            if time.process_time() - since > STUCK_SECONDS:
                os._exit(WorkerError.STUCK)

    finished = threading.Event()
    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        finished.set()
