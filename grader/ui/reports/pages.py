"""An interview's pages."""

from datetime import datetime
from typing import TYPE_CHECKING

from grader.services.interview.records import HINT_COST, RUBRIC, Scorecard
from grader.ui.reports.html import render

if TYPE_CHECKING:
    from grader.bank import Exercise
    from grader.services.interview.planning import Plan

_INTERVIEWS_IN_TREND = 12


def scorecard_page(card: Scorecard) -> bytes:
    trend = [(datetime.fromtimestamp(at), score) for at, score in card.trend]
    return render(
        "scorecard",
        card=card,
        began=trend[-1][0],
        span=max(card.seconds_used, 1),
        trend=trend[-_INTERVIEWS_IN_TREND:],
        rubric=RUBRIC,
    )


def interviewers_sheet(plan: "Plan", code: str, mistakes: "dict[Exercise, list[str]]") -> bytes:
    return render(
        "interviewer", plan=plan, code=code, mistakes=mistakes, rubric=RUBRIC, cost=HINT_COST
    )
