"""The verdict on one submission."""

import os
from contextlib import closing

from grader.bank import Exercise
from grader.sources import text as sources
from grader.judge.diagnosis import diagnose
from grader.judge.examiner import Examiner, Run, score
from grader.judge.explain import KEEPS_STATE, Explainer
from grader.judge.harness import Harness
from grader.judge.subjects import Disqualified, Submission
from grader.results import Failure, Result, TestResult
from grader.runner.launch import SINGLE_THREADED, Launcher

_EXAMINERS_KEPT = 32


class Judge:
    """Grades any number of submissions, doing the work that they share only once."""

    def __init__(self, launcher: Launcher) -> None:
        # Before a suite imports numpy: on inputs this small, its threads only burn time.
        os.environ.update(SINGLE_THREADED)
        self._launcher = launcher
        self._harness = Harness()
        self._examiners: dict[tuple[object, int], Examiner] = {}

    def examiner(self, exercise: Exercise, seed: int) -> Examiner:
        key = exercise.suite_path, seed
        if key not in self._examiners:
            if len(self._examiners) == _EXAMINERS_KEPT:
                del self._examiners[next(iter(self._examiners))]
            self._examiners[key] = Examiner(self._harness, exercise, seed)
        return self._examiners[key]

    def grade(self, exercise: Exercise, data: bytes, seed: int = 0) -> Result:
        """Grade the bytes of a file. Raises BankError if the exercise itself is at fault."""
        self._launcher.prepare(exercise.libraries)
        examiner = self.examiner(exercise, seed)
        source = sources.decode(exercise.filename, data, exercise.is_sql)
        if isinstance(source, Failure):
            return _failed_as_a_whole(examiner, source)
        explainer = explainer_for(exercise, source)
        runs: list[Run] = []
        tests: list[TestResult] = []
        with closing(Submission(exercise, source, self._launcher)) as submission:
            try:
                for position in range(len(examiner.names)):
                    runs.append(run := examiner.run(position, submission))
                    failure = None if run.passed else explainer.failed_test(run)
                    tests.append(TestResult(run.name, failure))
            except Disqualified as disqualified:
                return _failed_as_a_whole(examiner, explainer.failed_file(disqualified.outcome))
        return _verdict(examiner, runs, tests)


def explainer_for(exercise: Exercise, source: str) -> Explainer:
    if not exercise.is_sql:
        return Explainer(exercise, source)
    from grader.judge.sql.explain import SqlExplainer  # which imports DuckDB

    return SqlExplainer(exercise, source)


def _failed_as_a_whole(examiner: Examiner, failure: Failure) -> Result:
    return Result(
        id=examiner.exercise.id,
        status="not_started" if failure.reason == "not_started" else "failed",
        score=0.0,
        seed=examiner.seed,
        tests=[TestResult(name, failure) for name in examiner.names],
    )


def _verdict(examiner: Examiner, runs: list[Run], tests: list[TestResult]) -> Result:
    result = Result(
        id=examiner.exercise.id,
        status="passed",
        score=score(runs),
        seed=examiner.seed,
        tests=tests,
        cases=sum(run.trial.cases_judged + len(run.trial.party.made) for run in runs),
    )
    reasons = {test.name: test.failure.reason for test in tests if test.failure}
    if not reasons:
        return result
    if all(test.failure and test.failure.reason == "not_started" for test in tests):
        result.status = "not_started"
        return result
    result.status = "failed"
    # A part that is not written yet is no news to the learner.
    result.lead_test = min(reasons, key=lambda name: reasons[name] == "not_started")
    if reasons[result.lead_test] == "state":
        result.diagnosis = KEEPS_STATE
    elif found := diagnose(examiner, runs):
        result.diagnosis, result.lead_test = found.mistake.diagnosis, runs[found.test].name
    return result
