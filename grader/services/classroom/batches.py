"""The unit of a class's work: a few answers to one exercise, graded by a sandboxed judge."""

import os
import secrets
import sys
import threading
import time
from collections.abc import Iterator, Sized
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

import msgspec
from msgspec.structs import replace

from grader import __version__
from grader.bank import Exercise
from grader.bank.copying import files_for_grading
from grader.model.errors import BankError, DsdrillError, MachineError, WorkerError
from grader.model.message import tr
from grader.model.submission import Submission
from grader.runner import system
from grader.runner.limits import SLOW_STATEMENTS, Limits
from grader.runner.sandbox.planning import import_path
from grader.services.workers import Worker

if TYPE_CHECKING:
    from grader.judge import Judge

# Of the judge's own time on one answer. Only a suite or reference that never ends needs more.
STUCK_SECONDS = 60.0
_IDLE_CPU = 0.005  # seconds
_DECIDING_LIBRARIES = ("duckdb", "numpy", "pandas", "scipy", "sqlglot")
_DECIDING_CODE = ("bank/**/*", "judge/**/*", "runner/**/*", "languages/**/*", "model/*", "suite")
# For each worker, the suites that it has died of. Waiting for them in every batch would take hours.
_fatal_suites: WeakKeyDictionary[Worker, dict[Path, str]] = WeakKeyDictionary()
_tried: "set[tuple[Path, RunSettings]]" = set()  # in a worker


class RunSettings(NamedTuple):
    """What is the same for every answer in a run."""

    seed: int
    limits: Limits
    is_sandboxed: bool
    dialect: str = ""


class AnswerBatch(NamedTuple):
    """A few answers to one exercise, by keys that change with anything that affects a verdict."""

    exercise: Exercise
    answers: dict[str, Submission]


class Graded(NamedTuple):
    """What came of grading one answer."""

    key: str
    result: bytes | None  # as JSON
    fault: str | None = None  # of the grader or the suite, in place of a result


def new_seed() -> int:
    return secrets.randbits(53)  # as many bits as any reader of JSON keeps


def grade_batch(worker: Worker, batch: AnswerBatch, settings: RunSettings) -> list[Graded]:
    fatal, suite = _fatal_suites.setdefault(worker, {}), batch.exercise.suite_path
    if suite not in fatal:
        with suppress(WorkerError):
            return worker.run(_grade, batch, settings)
        try:
            worker.run(_run_suite_alone, batch.exercise, settings.seed)
        except (WorkerError, BankError) as error:
            fatal[suite] = f"{batch.exercise.id}: {error}"
        else:  # so it was one of the answers, or an accident
            return [_grade_alone(worker, batch, key, settings) for key in batch.answers]
    return [Graded(key, None, fatal[suite]) for key in batch.answers]


def exercise_digest(exercise: Exercise, settings: RunSettings, installation: str) -> bytes:
    return sha256(msgspec.msgpack.encode([installation, settings, bank_digest(exercise)])).digest()


def installation_digest() -> str:
    """Of all on this machine that verdicts depend on."""
    facts = [engine_digest(), _installed(), os.environ.get("DSDRILL_LOCALE")]
    return sha256(msgspec.msgpack.encode(facts)).hexdigest()


def bank_digest(exercise: Exercise) -> bytes:
    """Of all in the bank that the exercise's verdicts depend on."""
    entry = exercise.entry
    rules = entry.banned, entry.allowed, entry.changes, entry.data
    facts = [exercise.id, *rules, files_for_grading(exercise)]
    return sha256(msgspec.msgpack.encode(facts)).digest()


@cache
def _installed() -> list[str]:
    """Every package with its version, since an answer may import any of them."""
    return sorted(info.name for path in import_path() for info in Path(path).glob("*.dist-info"))


@cache
def engine_digest() -> str:
    """Differs between any two installations that might give different verdicts."""
    from importlib.metadata import version

    package = Path(__file__).parents[2]
    code = (path for pattern in _DECIDING_CODE for path in package.glob(f"{pattern}.py"))
    versions = [__version__, sys.version_info[:2], *map(version, _DECIDING_LIBRARIES)]
    digest = sha256(repr(versions).encode())
    for path in sorted(code, key=lambda path: path.parts):
        digest.update(path.read_text(encoding="utf-8").encode("utf-8"))
    return digest.hexdigest()


def _grade_alone(worker: Worker, batch: AnswerBatch, key: str, settings: RunSettings) -> Graded:
    try:
        return worker.run(_grade, batch._replace(answers={key: batch.answers[key]}), settings)[0]
    except WorkerError as error:
        return Graded(key, None, str(error))


def _run_suite_alone(judge: "Judge", exercise: Exercise, seed: int) -> None:
    """Every test, on the reference and the known mistakes, with no student's code."""
    runs: list[object] = []
    with _ending_if_stuck(runs, exercise.load_seconds * SLOW_STATEMENTS):
        suite = judge.suite(exercise, seed)
        for variant in None, *suite.mistakes:
            runs.append(suite.run_all(variant))


def _grade(judge: "Judge", batch: AnswerBatch, settings: RunSettings) -> list[Graded]:
    exercise = batch.exercise
    system.favour_throughput()
    judge.limits = settings.limits
    graded: list[Graded] = []
    with _ending_if_stuck(graded, exercise.load_seconds * SLOW_STATEMENTS):
        if (exercise.suite_path, settings) not in _tried:
            _try_out(judge, exercise, settings)
            _tried.add((exercise.suite_path, settings))
        for key, submission in batch.answers.items():
            try:
                result = judge.grade(
                    exercise, replace(submission, dialect=settings.dialect), settings.seed
                )
                graded.append(Graded(key, msgspec.json.encode(result)))
            except (BankError, MachineError) as error:
                graded.append(Graded(key, None, str(error)))
    return graded


def _try_out(judge: "Judge", exercise: Exercise, settings: RunSettings) -> None:
    """Stop the run unless the sandbox holds, and the reference passes as a student's file would."""
    if settings.is_sandboxed:
        judge.require_sandbox(exercise)
    try:
        reference = exercise.submission(exercise.solution.encode("utf-8"))
        result = judge.grade(exercise, reference, settings.seed)
    except BankError:  # which each answer will meet, and get no score for
        return
    if failed := result.first_disproof:
        assert failed.failure
        test, why = failed.name, failed.failure.in_short
        where = tr("in the sandbox") if settings.is_sandboxed else tr("as a student's answer")
        raise DsdrillError(
            tr(
                "Grading stopped, because the reference of {id} fails {where}, and so right "
                'answers would too. The test "{test}": {why}\n'
                "Mend the exercise, the limits or the installed packages, and run again.",
                id=exercise.id,
                where=where,
                test=test,
                why=why,
            )
        )


@contextmanager
def _ending_if_stuck(progress: Sized, for_loading: float = 0) -> Iterator[None]:
    """End this process if it computes, or lies idle, for too long while `progress` stays put."""

    def watch() -> None:
        done, began, woke, idle_seconds = 0, cpu_of_others(), 0.0, 0
        while not finished.wait(1):
            now = cpu_of_others()
            if len(progress) > done:
                done, began = len(progress), now
            # A judge that waits for a runner keeps checking on it, so it is never idle.
            woke, idle_seconds = (now, 0) if now - woke > _IDLE_CPU else (woke, idle_seconds + 1)
            if max(now - began, idle_seconds) > STUCK_SECONDS + for_loading:
                os._exit(WorkerError.STUCK)

    def cpu_of_others() -> float:
        return time.process_time() - time.thread_time()

    finished = threading.Event()
    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        finished.set()
