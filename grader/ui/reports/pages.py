"""An interview's pages."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grader.services.interview.records import HINT_COST, RUBRIC, Scorecard
from grader.services.practice.workspace import Workspace, replace_file
from grader.ui.reports.html import render

if TYPE_CHECKING:
    from grader.bank import Exercise
    from grader.services.interview.planning import Plan

_INTERVIEWS_IN_TREND = 12


def scorecard_values(card: Scorecard) -> dict[str, Any]:
    """For its template, which the browser app extends."""
    trend = [(datetime.fromtimestamp(at), score) for at, score in card.trend]
    return {
        "card": card,
        "began": trend[-1][0],
        "span": max(card.seconds_used, 1),
        "trend": trend[-_INTERVIEWS_IN_TREND:],
        "rubric": RUBRIC,
    }


def scorecard_page(card: Scorecard) -> bytes:
    return render("scorecard", **scorecard_values(card))


def save_scorecard(card: Scorecard, workspace: Workspace) -> Path:
    path = workspace.root / card.terms.folder / "scorecard.html"
    replace_file(path, scorecard_page(card))
    return path


def interviewers_sheet(plan: "Plan", code: str, mistakes: "dict[Exercise, list[str]]") -> bytes:
    return render(
        "interviewer", plan=plan, code=code, mistakes=mistakes, rubric=RUBRIC, cost=HINT_COST
    )
