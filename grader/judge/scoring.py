"""The one rule that turns a suite's outcomes into a score."""

from grader.judge.loaded_suite import LoadedSuite
from grader.judge.runs import TestRun


def score(suite: LoadedSuite, runs: list[TestRun]) -> float:
    """The points of the tests passed, over the points of all tests."""
    if any(run.test.is_essential and not run.passed for run in runs):
        return 0.0
    if _passes_only_side_checks(suite, runs):
        return 0.0
    return sum(run.earned for run in runs) / sum(r.test.points for r in runs)


def _passes_only_side_checks(suite: LoadedSuite, runs: list[TestRun]) -> bool:
    """False also where the suite has nothing else, since its side checks are then the task."""
    passed = [run for run in runs if run.passed or run.earned]
    if not all(run.is_side_check for run in passed):
        return False
    # A test that failed ended early, so the reference's run has to show what it checks.
    failed = (suite.run_variant(run.test, None) for run in runs if not run.passed)
    return not passed or not all(run.is_side_check for run in failed)
