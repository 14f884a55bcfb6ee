"""The verdict on one submission."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from threading import Event
from typing import TypeVar

from msgspec.structs import replace

from grader import languages
from grader.bank import Exercise
from grader.bank.requirements import missing_packages, require_packages
from grader.judge.diagnosis import diagnose
from grader.judge.failures import FailureAnalyser
from grader.judge.loaded_suite import LoadedSuite, load_suite
from grader.judge.pytest_session import PytestSession
from grader.judge.runs import SuiteTest, TestRun
from grader.judge.scoring import score
from grader.judge.shortcut_session import ShortcutSession
from grader.judge.subjects import Disqualified, Interrupted, RunnerSubject
from grader.judge.suite_cache import SuiteCache
from grader.judge.visible import VisibleSuite, released_tests
from grader.languages.explainer import Explainer
from grader.languages.source import Source
from grader.model.errors import BankError, MachineError
from grader.model.message import Text, joined, message, tr
from grader.model.results import Failure, ReleasedTests, Result, TestResult
from grader.model.submission import Submission
from grader.runner.host.launcher import SINGLE_THREADED, Launcher
from grader.runner.limits import PRINTED_BYTES_KEPT, Limits
from grader.runner.protocol import Call, call_once

T = TypeVar("T")
Keep = Callable[[FailureAnalyser], object]  # for whoever wants more of a failure than its words
_PAUSES_BEFORE_RETRIES = (0.05, 0.5)  # seconds
_NOT_MENDED = message("The code is still as it was given. `dsdrill run` shows what it does.")


class Judge:
    """Grades any number of submissions, each in a runner of its own."""

    def __init__(self, launcher: Launcher, caching: bool = True) -> None:
        # Before a suite imports numpy: on inputs this small, its threads only burn time.
        os.environ.update(SINGLE_THREADED)
        self.launcher = launcher
        self.cancelled = Event()  # once it is set, grading raises Cancelled
        self.limits: Limits | None = None
        self.printed_bytes = PRINTED_BYTES_KEPT  # how much of each call's prints is kept
        self._session = ShortcutSession() if caching else PytestSession()
        self._cache = SuiteCache(self._session, launcher) if caching else None

    def suite(self, exercise: Exercise, seed: int) -> LoadedSuite:
        if self._cache:
            return self._cache.suite(exercise, seed)
        return load_suite(self._session, exercise, seed)

    def grade(
        self, exercise: Exercise, submission: Submission, seed: int = 0, keep: Keep | None = None
    ) -> Result:
        """Raises BankError if the exercise is at fault, and MachineError if the machine is."""
        require_packages(exercise)
        exercise = exercise.in_language(submission.language)
        return self._retrying(lambda: self._grade(exercise, submission, seed, keep))

    def run_examples(
        self, exercise: Exercise, submission: Submission, keep: Keep | None = None
    ) -> Result:
        """Like `grade`, but on what students have: the examples, and any released tests."""
        require_packages(exercise)
        exercise, usual = exercise.in_language(submission.language), self.limits
        if visible := VisibleSuite.released_in(self._session, exercise):
            self.limits = usual or visible.recording.limits
        try:
            result = self._retrying(lambda: self._run_given(exercise, submission, visible, keep))
        finally:
            self.limits = usual
        return replace(result, of_examples=True)

    def visible_tests(self, exercise: Exercise, limits: Limits) -> ReleasedTests:
        return released_tests(self._session, exercise, limits)

    def warm(self, exercise: Exercise, seed: int = 0) -> None:
        """Do now whatever does not depend on the submission."""
        if missing_packages(exercise):
            return
        libraries = languages.get(exercise.language).libraries(exercise, "")
        self.launcher.prepare(libraries)
        suite = self.suite(exercise, seed)
        for test in suite.tests:
            if not (self.cancelled.is_set() or test.is_cell):
                suite.run_variant(test, None)
        if self._cache:
            self._cache.preload(suite, exercise.language, libraries, is_expected_again=True)

    def require_sandbox(self, exercise: Exercise) -> None:
        """Raises SandboxError unless code is kept from this exercise's files, and all else."""
        from grader.languages.python.canary import try_sandbox

        private = (exercise.solution_path, exercise.suite_path)
        self._retrying(lambda: try_sandbox(self.launcher, private))

    def start(self, exercise: Exercise, language: str, source: Source) -> "closing[RunnerSubject]":
        return closing(
            RunnerSubject(
                exercise.in_language(language),
                language,
                source,
                self.launcher,
                self.cancelled,
                self.limits,
                self.printed_bytes,
            )
        )

    def _retrying(self, attempt: Callable[[], T]) -> T:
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

    def _grade(
        self, exercise: Exercise, submission: Submission, seed: int, keep: Keep | None
    ) -> Result:
        language = languages.get(submission.language)
        source = language.read(exercise, submission)
        if isinstance(source, Failure):
            return _failed_as_a_whole(self.suite(exercise, seed), source)
        if exercise.entry.broken and not language.analyzer(exercise).completion(source.text).level:
            unchanged = Failure(reason="not_started", explanation=_NOT_MENDED)
            result = _failed_as_a_whole(self.suite(exercise, seed), unchanged)
            return replace(result, notes=[_NOT_MENDED])
        self.launcher.prepare(libraries := language.libraries(exercise, source.runnable))
        suite = self.suite(exercise, seed)
        if not all(test.is_cell for test in suite.tests):
            suite.subject(None)  # the reference's imports load while the runner's do
        if self._cache:
            self._cache.preload(suite, submission.language, libraries)
        explainer = language.explainer(exercise, source)
        with self.start(exercise, submission.language, source) as subject:
            analyser = FailureAnalyser(suite, subject, explainer)
            if keep:
                keep(analyser)
            try:
                result = _run_suite(suite, subject, analyser)
            except Disqualified as disqualified:
                result = _failed_as_a_whole(suite, explainer.failed_file(disqualified.outcome))
        if cause := self._misreading(suite, analyser, source, subject.dialect, result):
            result.mistake, result.diagnosis = "other_dialect", str(cause)
        if result.status == "failed":  # a library may report a full disk in any way
            self.launcher.require_disk_space()
        notes = [*subject.notes, *result.notes]
        return replace(result, notes=notes, is_repeatable=subject.is_repeatable)

    def _misreading(
        self,
        suite: LoadedSuite,
        analyser: FailureAnalyser,
        source: Source,
        dialect: str,
        result: Result,
    ) -> Text:
        """The cause, if an answer that failed would pass in another dialect."""
        failures = {test.name: test.failure for test in result.tests if test.failure}
        if result.lead_test not in failures:
            return ""
        language, lead = suite.exercise.language, result.lead_test
        readings = languages.get(language).other_readings(source, dialect, failures[lead])
        failed_first = sorted(suite.tests, key=lambda test: test.name not in failures)
        for reading, cause in readings:
            with self.start(suite.exercise, language, reading) as subject, suppress(Disqualified):
                if not analyser.is_also_wrong(lead, subject) and _passes(
                    suite, failed_first, subject
                ):
                    return cause
        return ""

    def _run_given(
        self,
        exercise: Exercise,
        submission: Submission,
        visible: VisibleSuite | None,
        keep: Keep | None,
    ) -> Result:
        language = languages.get(submission.language)
        source = language.read(exercise, submission)
        if isinstance(source, Failure):
            return _result_of_file(exercise, [TestResult(tr("examples"), source)], 0)
        explainer = language.explainer(exercise, source)
        tests: list[TestResult] = []
        with self.start(exercise, submission.language, source) as subject:
            try:
                if visible:  # first, so that they meet the answer as they do in the grade
                    analyser = FailureAnalyser(visible, subject, explainer)
                    if keep:
                        keep(analyser)
                    for test in visible.tests:
                        run = visible.run(test, subject)
                        tests.append(test.result(None if run.passed else analyser.explain(run)))
                failures = list(language.examples(exercise, subject, explainer))
                if not (tests or failures):
                    tests += _values_exist(exercise, subject, explainer)
            except Disqualified as disqualified:
                failure = explainer.failed_file(disqualified.outcome)
                return _result_of_file(exercise, [TestResult(tr("examples"), failure)], 0)
        if any(failures) and self._is_right_anyway(exercise, submission.language, source, failures):
            failures = [None] * len(failures)
        tests[:0] = (TestResult(tr("example {n}", n=n), one) for n, one in enumerate(failures, 1))
        share = sum(test.failure is None for test in tests) / max(len(tests), 1)
        return replace(_result(exercise, tests, share, 0), cases=len(failures), notes=subject.notes)

    def _is_right_anyway(
        self, exercise: Exercise, language: str, source: Source, failures: list[Failure | None]
    ) -> bool:
        """An example shows one right answer, and the suite, if it is here, knows of the others."""
        may_be_form = all(f.reason in ("wrong", "raised") for f in failures if f)
        if not (may_be_form and exercise.suite_path.is_file() and exercise.solution_path.is_file()):
            return False
        with self.start(exercise, language, source) as subject, suppress(Disqualified, BankError):
            suite = self.suite(exercise, 0)
            return _passes(suite, suite.tests, subject)
        return False


def _run_suite(suite: LoadedSuite, subject: RunnerSubject, analyser: FailureAnalyser) -> Result:
    runs: list[TestRun] = []
    tests: list[TestResult] = []
    in_part: list[TestResult] = []
    for test in suite.tests:
        if not (run := suite.run(test, subject, runs)).is_skipped:
            runs.append(run)
            failure = None if run.passed else analyser.explain(run)
            tests.append(test.result(failure))
            if failure and run.earned:
                tests[-1].points -= run.earned
                name = tr("{test} (the part that was earned)", test=test.name)
                in_part.append(replace(tests[-1], name=name, failure=None, points=run.earned))
    suite.require_points([run.test for run in runs])
    result = _result(suite.exercise, tests + in_part, score(suite, runs), suite.seed)
    result.cases = sum(run.cases for run in runs)
    result.notes = [note for run in runs for note in run.notes]
    if all(run.reason == "not_started" for run in runs if not run.test.checks_precision):
        return replace(result, status="not_started", lead_test=None)
    if result.lead_test is None:
        return result
    _find_cause(result, suite, runs, tests, analyser)
    return result


def _find_cause(
    result: Result,
    suite: LoadedSuite,
    runs: list[TestRun],
    tests: list[TestResult],
    analyser: FailureAnalyser,
) -> None:
    by_name = {test.name: (run, test) for run, test in zip(runs, tests, strict=True)}
    assert result.lead_test
    (run, lead), mistake = by_name[result.lead_test], None
    # It comes first, as a known mistake may raise the same type of exception.
    if outdated := analyser.outdated_call(run):
        result.mistake, result.diagnosis = outdated.id, str(outdated.sentence)
    elif lead.failure and lead.failure.reason == "state":
        result.mistake, result.diagnosis = (
            "keeps_state",
            tr(
                "Your code keeps state between calls. Look for a mutable default argument, "
                "such as `result=[]`, or a global that is never reset."
            ),
        )
    elif found := diagnose(suite, runs):
        mistake, result.lead_test = found.mistake, found.test.name
        result.mistake, result.diagnosis = mistake.name, mistake.diagnosis
    # The failure that is read first is worth more work.
    run, lead = by_name[result.lead_test]
    lead.failure = analyser.shrink(run, mistake) or lead.failure
    if not result.diagnosis and (cause := analyser.general_cause(runs, run)):
        result.mistake, result.diagnosis = cause.id, str(cause.sentence)
    if outdated:
        if lead.failure and lead.failure.explanation == outdated.sentence:
            lead.failure.explanation = ""  # the cause stands beside it
    elif habit := analyser.outdated_habit(runs, run, result.mistake):
        result.mistake = mistake.name if mistake else habit.id
        result.diagnosis = str(joined(result.diagnosis or "", habit.sentence))


def _values_exist(
    exercise: Exercise, subject: RunnerSubject, explainer: Explainer
) -> Iterator[TestResult]:
    """All that can be checked of variables that have no example and no visible test."""
    for name in exercise.to_write if exercise.entry.module else exercise.variables:
        subject.begin_test()
        outcome = call_once(subject, Call(name, None))
        failure = explainer.failed_call(outcome) if outcome.reply.error else None
        claim = tr("{name} has a value") if name in exercise.variables else tr("{name} is defined")
        yield TestResult(claim.format(name=name), failure)


def _passes(suite: LoadedSuite, tests: list[SuiteTest], subject: RunnerSubject) -> bool:
    runs: list[TestRun] = []
    for test in sorted(tests, key=lambda test: test.checks_precision):
        runs.append(suite.run(test, subject, runs))
        if not (runs[-1].passed or runs[-1].is_skipped):
            return False
    return True


def _failed_as_a_whole(suite: LoadedSuite, failure: Failure) -> Result:
    tests = [test.result(failure) for test in suite.tests]
    return _result_of_file(suite.exercise, tests, suite.seed)


def _result_of_file(exercise: Exercise, tests: list[TestResult], seed: int) -> Result:
    """The file itself failed, so no test is the one to read first."""
    return replace(_result(exercise, tests, 0.0, seed), lead_test=None)


def _result(exercise: Exercise, tests: list[TestResult], score: float, seed: int) -> Result:
    result = Result(id=exercise.id, status="passed", score=score, seed=seed, tests=tests)
    reasons = {test.name: test.failure.reason for test in tests if test.failure}
    if not reasons:
        return result
    if all(test.failure and test.failure.reason == "not_started" for test in tests):
        return replace(result, status="not_started")
    # A part that is not written yet is no news to the learner.
    lead_test = min(reasons, key=lambda name: reasons[name] == "not_started")
    return replace(result, status="failed", lead_test=lead_test)
