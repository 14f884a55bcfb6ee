"""Chooses an interview's questions."""

import random
from collections.abc import Collection
from itertools import cycle, islice
from typing import NamedTuple

from grader.bank import Bank, Exercise
from grader.bank.questions import Posed
from grader.interview.tracks import LEVELS, TRACKS

SEEDS = 2**16  # as many as a share code can hold
_CODING_TIME = 0.85
_MOST_CODING, _MOST_CONCEPTS = 6, 10
_MINUTES_PER_CONCEPT = 1.5
_RANK = {"easy": 0, "medium": 1, "hard": 2}


class Plan(NamedTuple):
    track: str
    level: str
    seconds: float
    seed: int
    exercises: list[Exercise]
    concepts: list[Posed]


def make_plan(
    bank: Bank, track: str, level: str, minutes: float, seed: int, seen: Collection[str] = ()
) -> Plan:
    chance = random.Random(seed)
    groups = [[e for e in bank.exercises if e.topic in topics] for topics in TRACKS[track]]
    groups = [group for group in groups if group] or [bank.exercises]  # a private bank's topics
    difficulties, usual_minutes = LEVELS[level]
    left = minutes * _CODING_TIME
    count = max(1, min(round(left / usual_minutes), _MOST_CODING))
    chosen: list[Exercise] = []
    for group, difficulty in islice(zip(cycle(groups), cycle(difficulties)), count):
        to_come = count - len(chosen)
        most = min(left, 1.3 * left / max(to_come, 1))
        unused = [exercise for exercise in group if exercise not in chosen]
        fitting = [exercise for exercise in unused if exercise.entry.minutes <= most]
        if not fitting and not chosen:  # there is always one
            fitting = sorted(unused, key=lambda exercise: exercise.entry.minutes)[:5]
        if fitting:
            chosen.append(_best(fitting, difficulty, chosen, seen, chance))
            left -= chosen[-1].entry.minutes
    return with_concepts(bank, Plan(track, level, minutes * 60, seed % SEEDS, chosen, []))


def _best(
    fitting: list[Exercise],
    difficulty: str,
    chosen: list[Exercise],
    seen: Collection[str],
    chance: random.Random,
) -> Exercise:
    topics_used = {exercise.topic for exercise in chosen}
    # Topics get equal chances, however many exercises each has.
    luck = {topic: chance.random() for topic in sorted({exercise.topic for exercise in fitting})}
    return min(
        fitting,
        key=lambda exercise: (
            exercise.id in seen,
            abs(_RANK[exercise.entry.difficulty] - _RANK[difficulty]),
            exercise.topic in topics_used,
            luck[exercise.topic],
            chance.random(),
        ),
    )


def with_concepts(bank: Bank, plan: Plan) -> Plan:
    """Add follow-ups on the exercises' topics. They depend on nobody's history."""
    chance = random.Random(plan.seed)
    wanted = LEVELS[plan.level][0]
    queues = []
    for topic in dict.fromkeys(exercise.topic for exercise in plan.exercises):
        questions = [question for question in bank.questions if question.topic == topic]
        queues.append(
            sorted(questions, key=lambda q: (q.difficulty not in wanted, chance.random()))
        )
    count = round(plan.seconds / 60 * (1 - _CODING_TIME) / _MINUTES_PER_CONCEPT)
    count = max(2, len(queues), min(count, _MOST_CONCEPTS))
    in_turn = (queue[at] for at in range(count) for queue in queues if at < len(queue))
    return plan._replace(concepts=[question.pose(chance) for question in islice(in_turn, count)])
