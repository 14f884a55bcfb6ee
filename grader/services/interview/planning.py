"""Chooses an interview's questions."""

import random
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import cycle, islice
from math import ceil
from typing import NamedTuple

from grader.bank import Bank, Exercise
from grader.bank.questions import PosedQuestion
from grader.services.interview.tracks import LEVELS, TRACKS, Level

SEEDS = 2**16  # as many as a share code can hold
_CODING_TIME = 0.85
_WELL_FILLED = 0.75  # of the time for coding
_DRAWS = 12
_MOST_CONCEPTS = 20
_MINUTES_PER_CONCEPT = 1.5
_SHORTEST_FEW = 5
_RANK = {"easy": 0, "medium": 1, "hard": 2}


class Plan(NamedTuple):
    """The questions of an interview that has not started."""

    track: str
    level: str
    seconds: float
    seed: int
    exercises: list[Exercise]
    concepts: list[PosedQuestion]


def make_plan(
    bank: Bank, track: str, level: str, minutes: float, seed: int, seen: Collection[str] = ()
) -> Plan:
    rng, asked, budget = random.Random(seed), LEVELS[level], minutes * _CODING_TIME
    groups = [[e for e in bank.exercises if e.topic in topics] for topics in TRACKS[track]]
    groups = [group for group in groups if group] or [bank.exercises]  # a private bank's topics

    def faults(draw: list[Exercise]) -> tuple[float, ...]:
        repeats = sum(exercise.id in seen for exercise in draw) / len(draw)
        easy = sum(exercise.entry.difficulty == "easy" for exercise in draw)
        too_easy = easy - ceil(
            len(draw) * asked.difficulties.count("easy") / len(asked.difficulties)
        )
        idle = _WELL_FILLED * budget - sum(exercise.entry.minutes for exercise in draw)
        return repeats, max(too_easy, 0), max(idle, 0)

    # The first draw that is good enough wins: the best fit would be the same one every time.
    draws = (_draw(groups, asked, budget, seen, rng) for _ in range(_DRAWS))
    chosen = min(filter(None, draws), key=faults, default=[]) or [_a_short_one(groups, seen, rng)]
    chosen.sort(key=lambda exercise: _RANK[exercise.entry.difficulty])  # a warm-up comes first
    return with_concepts(bank, Plan(track, level, minutes * 60, seed % SEEDS, chosen, []))


def _draw(
    groups: list[list[Exercise]],
    level: Level,
    left: float,
    seen: Collection[str],
    rng: random.Random,
) -> list[Exercise]:
    """Take from the groups in turn, until the time is full."""
    count = max(1, round(left / level.usual_minutes))
    wanted = list(islice(cycle(level.difficulties), count))
    rng.shuffle(wanted)
    difficulties = cycle(wanted)
    chosen: list[Exercise] = []
    misses = 0
    for group in cycle([groups[0], *rng.sample(groups[1:], len(groups) - 1)]):
        # One long question must not crowd out those still to come.
        room = left - max(count - len(chosen) - 1, 0) * level.usual_minutes * 0.6
        fitting = [
            exercise
            for exercise in group
            if exercise.entry.minutes <= room
            and exercise.entry.difficulty in level.difficulties
            and exercise not in chosen
        ]
        if fitting:
            chosen.append(_best(fitting, next(difficulties), chosen, seen, rng))
            left -= chosen[-1].entry.minutes
        misses = 0 if fitting else misses + 1
        if misses == len(groups) or (len(chosen) >= count and left < level.usual_minutes):
            break
    return chosen


def _best(
    fitting: list[Exercise],
    difficulty: str,
    chosen: list[Exercise],
    seen: Collection[str],
    rng: random.Random,
) -> Exercise:
    asked = Counter(exercise.topic for exercise in chosen)
    # Topics get equal chances, however many exercises each has.
    topic_order = {
        topic: rng.random() for topic in sorted({exercise.topic for exercise in fitting})
    }
    return min(
        fitting,
        key=lambda exercise: (
            exercise.id in seen,
            abs(_RANK[exercise.entry.difficulty] - _RANK[difficulty]),
            asked[exercise.topic],
            topic_order[exercise.topic],
            rng.random(),
        ),
    )


def _a_short_one(
    groups: Sequence[list[Exercise]], seen: Collection[str], rng: random.Random
) -> Exercise:
    """However little time there is, there is always one coding question."""
    pool = [exercise for group in groups for exercise in group]
    pool = [exercise for exercise in pool if exercise.id not in seen] or pool
    pool.sort(key=lambda exercise: (exercise.entry.minutes, rng.random()))
    return rng.choice(pool[:_SHORTEST_FEW])


def with_concepts(bank: Bank, plan: Plan) -> Plan:
    """Add follow-ups on the exercises' topics. They depend on nobody's history."""
    rng = random.Random(plan.seed)
    wanted = LEVELS[plan.level].difficulties
    queues = []
    for topic in dict.fromkeys(exercise.topic for exercise in plan.exercises):
        questions = [question for question in bank.questions if question.topic == topic]
        queues.append(sorted(questions, key=lambda q: (q.difficulty not in wanted, rng.random())))
    minutes = round(plan.seconds) / 60  # a share code holds whole seconds
    count = round(minutes * (1 - _CODING_TIME) / _MINUTES_PER_CONCEPT)
    count = max(2, len(queues), min(count, _MOST_CONCEPTS))
    in_turn = (queue[at] for at in range(count) for queue in queues if at < len(queue))
    return plan._replace(concepts=[question.pose(rng) for question in islice(in_turn, count)])
