"""The one rule that turns a suite's outcomes into a score."""

from grader.judge.loaded_suite import Examiner, Run


def score(examiner: Examiner, runs: list[Run]) -> float:
    """The points of the tests passed, over the points of all tests."""
    if any(run.is_essential and not run.passed for run in runs):
        return 0.0
    if _passes_only_side_checks(examiner, runs):
        return 0.0
    earned = sum(points for points, run in zip(examiner.points, runs, strict=True) if run.passed)
    return earned / sum(examiner.points)


def _passes_only_side_checks(examiner: Examiner, runs: list[Run]) -> bool:
    """False also where the suite has nothing else, since its side checks are then the task."""
    passed = [run for run in runs if run.passed]
    if not all(run.is_side_check for run in passed):
        return False
    # A test that failed ended early, so the reference's run has to show what it checks.
    failed = (position for position, run in enumerate(runs) if not run.passed)
    return not passed or not all(examiner.run_variant(at, None).is_side_check for at in failed)
