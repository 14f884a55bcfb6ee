"""The verdict on one submission."""

import os
from collections.abc import Callable
from contextlib import closing
from threading import Event
from typing import TypeVar

from msgspec.structs import replace

from grader import languages as sources
from grader.bank import Exercise
from grader.judge.diagnosis import diagnose
from grader.judge.loaded_suite import Examiner, Run
from grader.judge.pytest_session import Harness
from grader.judge.scoring import score
from grader.judge.subjects import Disqualified, Interrupted, Subject, Submission
from grader.languages import Source
from grader.languages.explainer import Adviser
from grader.languages.python.explainer import KEEPS_STATE, Explainer
from grader.languages.python.libraries import libraries_for
from grader.model.errors import MachineError
from grader.model.results import Failure, Result, TestResult
from grader.runner.host.launcher import SINGLE_THREADED, Launcher
from grader.runner.limits import Limits

T = TypeVar("T")
_EXAMINERS_KEPT = 32
_PAUSES_BEFORE_RETRIES = (0.05, 0.5)  # seconds


class Judge:
    """Grades any number of submissions, doing the work that they share only once."""

    def __init__(self, launcher: Launcher) -> None:
        # Before a suite imports numpy: on inputs this small, its threads only burn time.
        os.environ.update(SINGLE_THREADED)
        self.launcher = launcher
        self.cancelled = Event()  # once it is set, grading raises Cancelled
        self.limits: Limits | None = None
        self._last: Examiner | None = None
        self._stocked: tuple[Examiner, int] | None = None
        self._harness = Harness()
        self._examiners: dict[tuple[object, int], Examiner] = {}

    def examiner(self, exercise: Exercise, seed: int) -> Examiner:
        key = exercise.suite_path, seed
        if key in self._examiners and self._examiners[key].state.has_changed():
            del self._examiners[key]
        if key not in self._examiners:
            if len(self._examiners) == _EXAMINERS_KEPT:
                del self._examiners[next(iter(self._examiners))]
            self._examiners[key] = Examiner(self._harness, exercise, seed)
        return self._examiners[key]

    def grade(
        self, exercise: Exercise, data: bytes, seed: int = 0, is_notebook: bool = False
    ) -> Result:
        """Grade the bytes of a file. Raises BankError or MachineError for a fault of theirs."""
        return self.retrying(lambda: self._grade(exercise, data, seed, is_notebook))

    def retrying(self, attempt: Callable[[], T]) -> T:
        """Tries again if the machine fails. Raises MachineError if it keeps on failing."""
        pauses = iter(_PAUSES_BEFORE_RETRIES)
        while True:
            try:
                return attempt()
            except (MachineError, Interrupted, OSError) as error:
                cause = error.args[0] if isinstance(error, Interrupted) else error
                if (pause := next(pauses, None)) is None:
                    raise MachineError(cause.args[-1]) from None
                self.launcher.discard_spares()
                self.cancelled.wait(pause)

    def _grade(self, exercise: Exercise, data: bytes, seed: int, is_notebook: bool) -> Result:
        source = sources.read(exercise, data, is_notebook)
        if isinstance(source, Failure):
            return _failed_as_a_whole(exercise, self.examiner(exercise, seed).names, source, seed)
        self.launcher.prepare(libraries_for(exercise, source.text))
        examiner = self.examiner(exercise, seed)
        examiner.reference.begin_test()  # its imports load while the runner's do
        if examiner is self._last:
            self._stock(examiner)
        self._last = examiner
        explainer = explainer_for(exercise, source)
        runs: list[Run] = []
        tests: list[TestResult] = []
        with self.submit(exercise, source) as submission:
            try:
                for position in range(len(examiner.names)):
                    runs.append(run := examiner.run(position, submission))
                    failure = None if run.passed else explainer.failed_test(run)
                    tests.append(TestResult(run.name, failure, examiner.points[position]))
                result, likeness = _verdict(examiner, runs, tests)
                for run, test in zip(runs, tests, strict=True):
                    if test.name == result.lead_test and test.failure:
                        test.failure = explainer.at_its_clearest(run, test.failure, likeness)
            except Disqualified as disqualified:
                failure = explainer.failed_file(disqualified.outcome)
                result = _failed_as_a_whole(exercise, examiner.names, failure, seed)
        if result.status == "failed":  # a library may report a full disk in any way
            self.launcher.require_disk_space()
        return replace(result, notes=submission.notes, is_repeatable=submission.is_repeatable)

    def run_examples(self, exercise: Exercise, data: bytes, is_notebook: bool = False) -> Result:
        """Like `grade`, but on the statement's examples alone."""
        result = self.retrying(lambda: self._examples(exercise, data, is_notebook))
        return replace(result, of_examples=True)

    def _examples(self, exercise: Exercise, data: bytes, is_notebook: bool) -> Result:
        from grader.languages.python.examples import run_examples

        source = sources.read(exercise, data, is_notebook)
        if isinstance(source, Failure):
            return _failed_as_a_whole(exercise, ["examples"], source, 0)
        with self.submit(exercise, source) as submission:
            try:
                tests = run_examples(exercise, submission, Adviser(exercise, source))
            except Disqualified as disqualified:
                failure = Explainer(exercise, source).failed_file(disqualified.outcome)
                return _failed_as_a_whole(exercise, ["examples"], failure, 0)
        share = sum(not test.failure for test in tests) / max(len(tests), 1)
        result = Result(id=exercise.id, status="passed", score=share, seed=0, tests=tests)
        return _with_status(replace(result, cases=len(tests), notes=submission.notes))

    def require_sandbox(self, exercise: Exercise) -> None:
        """Raises SandboxError unless code is kept from this exercise's files, and all else."""
        from grader.languages.python.canary import try_sandbox

        private = (exercise.solution_path, exercise.suite_path)
        self.retrying(lambda: try_sandbox(self.launcher, private))

    def submit(self, exercise: Exercise, source: Source) -> "closing[Submission]":
        return closing(Submission(exercise, source, self.launcher, self.cancelled, self.limits))

    def warm(self, exercise: Exercise, seed: int = 0) -> None:
        """Do now whatever does not depend on the submission."""
        libraries = libraries_for(exercise, "")
        self.launcher.prepare(libraries)
        examiner = self._last = self.examiner(exercise, seed)
        for position in range(len(examiner.names)):
            if not self.cancelled.is_set():
                examiner.run_variant(position, None)
        self._stock(examiner)

    def _stock(self, examiner: Examiner) -> None:
        exercise = examiner.exercise
        if exercise.sql_task:
            from grader.languages.sql.database import stock  # which imports DuckDB

            databases = [str(case.args[0]) for case in examiner.cases_made()]
            if self._stocked != (examiner, len(databases)):
                self._stocked = examiner, len(databases)
                self.launcher.stock(libraries_for(exercise, ""), exercise.sql_task, databases)
                stock(exercise.sql_task, databases)  # here too, for the known mistakes


def explainer_for(exercise: Exercise, source: Source) -> Explainer:
    if not exercise.is_sql:
        return Explainer(exercise, source)
    from grader.languages.sql.explainer import SqlExplainer  # which imports DuckDB

    return SqlExplainer(exercise, source)


def _failed_as_a_whole(exercise: Exercise, names: list[str], failure: Failure, seed: int) -> Result:
    return Result(
        id=exercise.id,
        status="not_started" if failure.reason == "not_started" else "failed",
        score=0.0,
        seed=seed,
        tests=[TestResult(name, failure) for name in names],
    )


def _verdict(
    examiner: Examiner, runs: list[Run], tests: list[TestResult]
) -> tuple[Result, Subject | None]:
    """Also gives the known mistake that was diagnosed."""
    result = Result(
        id=examiner.exercise.id,
        status="passed",
        score=score(examiner, runs),
        seed=examiner.seed,
        tests=tests,
        cases=sum(run.trial.cases_judged + len(run.trial.party.made) for run in runs),
    )
    result = _with_status(result)
    if result.lead_test is None:
        return result, None
    lead = next(test.failure for test in tests if test.name == result.lead_test)
    if lead and lead.reason == "state":
        result.diagnosis = KEEPS_STATE
    elif found := diagnose(examiner, runs):
        result.diagnosis, result.lead_test = found.mistake.diagnosis, runs[found.test].name
        return result, examiner.subject(found.mistake)
    return result, None


def _with_status(result: Result) -> Result:
    reasons = {test.name: test.failure.reason for test in result.tests if test.failure}
    if not reasons:
        return result
    if all(test.failure and test.failure.reason == "not_started" for test in result.tests):
        return replace(result, status="not_started")
    # A part that is not written yet is no news to the learner.
    lead_test = min(reasons, key=lambda name: reasons[name] == "not_started")
    return replace(result, status="failed", lead_test=lead_test)
