"""What a friend needs to know to run an interview."""

from grader.bank import Exercise
from grader.judge import Judge
from grader.runner.host.launch import open_launcher
from grader.services.interview.planning import Plan


def briefings(plan: Plan) -> dict[Exercise, list[str]]:
    """The known mistakes of each coding question."""
    with open_launcher() as launcher:
        judge = Judge(launcher)
        return {
            exercise: [mistake.diagnosis for mistake in judge.suite(exercise, 0).mistakes]
            for exercise in plan.exercises
        }
