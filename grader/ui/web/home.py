"""The home page: what to do next, the reviews, mastery, and the mistakes that recur."""

from datetime import date

from starlette.responses import Response

from grader.model.message import tr, trn
from grader.services.interview.session import interview_left_open
from grader.services.practice import coach
from grader.services.practice.overview import overview_of
from grader.services.practice.progress import Progress
from grader.services.study.planner import DAYS_AHEAD
from grader.ui.web.plan import plan_of
from grader.ui.web.routing import Screen, Visit

screen = Screen(tr("Home"), "/", key="h")


@screen.get("/")
def home(visit: Visit) -> Response:
    bank, progress = visit.site.bank, Progress(visit.site.workspace)
    states = coach.exercise_states(bank.exercises, visit.site.workspace, progress)
    today = date.fromtimestamp(progress.clock())
    plan = plan_of(visit, states, DAYS_AHEAD)
    return visit.page(
        "home",
        interview=interview_left_open(visit.site.workspace),
        plan=plan,
        advice=coach.what_next(states, planned=plan.exercises if plan else ()),
        due=coach.due_first(states),
        coming=[state for state in coach.review_schedule(states) if state.status != "due"],
        when=lambda moment: _in_words((date.fromtimestamp(moment) - today).days),
        figures=overview_of(states, bank, progress),
        exercises={exercise.id: exercise for exercise in bank.exercises},
    )


@screen.post("/review/{id:path}")
def review(visit: Visit) -> Response:
    workspace, exercise = visit.site.workspace, visit.site.bank.find(visit["id"])
    progress = Progress(workspace)
    (state,) = coach.exercise_states([exercise], workspace, progress)
    coach.begin_review(state, workspace, progress)
    return visit.redirect(f"/exercises/{exercise.id}")


def _in_words(days: int) -> str:
    if days < 0:
        return trn("{n:,} day overdue", "{n:,} days overdue", -days)
    return trn("in {n:,} day", "in {n:,} days", days) if days else tr("today")
