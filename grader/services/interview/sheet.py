"""What a friend needs to know to run an interview."""

from typing import NamedTuple

from grader.bank import Exercise
from grader.judge import Judge
from grader.runner.host.launch import open_launcher
from grader.services.interview.planning import Plan


class Briefing(NamedTuple):
    exercise: Exercise
    traps: list[str]


def briefings(plan: Plan) -> list[Briefing]:
    with open_launcher() as launcher:
        judge = Judge(launcher)
        known = {exercise: judge.suite(exercise, 0).mistakes for exercise in plan.exercises}
    return [Briefing(one, [mistake.diagnosis for mistake in known[one]]) for one in known]
