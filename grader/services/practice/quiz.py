"""Chooses the concept questions for a round of the quiz."""

import random
from collections.abc import Mapping, Sequence

from grader.bank.questions import PosedQuestion, Question


def draw_round(
    questions: Sequence[Question], answers: Mapping[str, bool], count: int, rng: random.Random
) -> list[PosedQuestion]:
    """Up to half are those last answered wrongly. New ones follow, and then the longest unasked."""
    by_id = {question.id: question for question in questions}
    asked = [by_id[id] for id in answers if id in by_id]
    missed = [question for question in asked if not answers[question.id]]
    new = [question for question in questions if question.id not in answers]
    rng.shuffle(new)
    known = [question for question in asked if answers[question.id]]
    half = (count + 1) // 2
    chosen = [*missed[:half], *new, *missed[half:], *known][:count]
    rng.shuffle(chosen)
    return [question.pose(rng) for question in chosen]
