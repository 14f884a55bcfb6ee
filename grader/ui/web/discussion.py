"""Open questions: the list, one question, and the points to mark one's own answer against."""

from datetime import date

from starlette.responses import Response

from grader.bank.open_questions import OpenQuestion
from grader.model.message import tr
from grader.services.interview.hints import require_any_unlocked, without_locked
from grader.services.practice import discussion
from grader.services.practice.progress import Progress
from grader.services.study.goal import planned_track
from grader.ui.web.routing import Screen, Visit

screen = Screen(tr("Discuss"), "/discuss", key="d")
_QUESTION = "/discuss/{id:path}"


@screen.get("/discuss")
def overview(visit: Visit) -> Response:
    bank, progress = visit.site.bank, Progress(visit.site.workspace)
    states = discussion.question_states([*bank.cases, *bank.follow_ups], progress)
    waiting = discussion.in_turn(states, False, planned_track(visit.site.workspace))
    return visit.page("discuss/list", states=states, waiting=waiting)


@screen.get("/discuss/next")
def next_question(visit: Visit) -> Response:
    site = visit.site
    questions = without_locked(discussion.select_questions(site.bank, []), site.workspace)
    states = discussion.question_states(questions, Progress(site.workspace))
    waiting = discussion.in_turn(states, False, planned_track(site.workspace))
    return visit.redirect(f"/discuss/{waiting[0].question.id}" if waiting else "/discuss")


@screen.get(_QUESTION)
def question(visit: Visit) -> Response:
    asked = _question(visit)
    draft = Progress(visit.site.workspace).draft(asked.id)
    return visit.page("discuss/question", question=asked, draft=draft)


@screen.post(_QUESTION)
def answer(visit: Visit) -> Response:
    """It keeps the text as that is typed, then shows the points, and then records the marks."""
    asked, progress = _question(visit), Progress(visit.site.workspace)
    if visit.get("draft"):
        progress.keep_draft(asked.id, visit.get("text"))
        return Response(status_code=204)
    if not visit.get("marked"):
        earlier = progress.last_open_answer(asked.id)
        return visit.parts("discuss/points", question=asked, earlier=earlier)
    made = [at for at in range(len(asked.points)) if str(at) in visit.all("made")]
    score = discussion.record_marks(asked, made, visit.get("text"), progress)
    due = date.fromtimestamp(progress.cards()[asked.id].due)
    return visit.parts("discuss/points", question=asked, made=made, score=score, due=due)


def _question(visit: Visit) -> OpenQuestion:
    found = discussion.select_questions(visit.site.bank, [visit["id"]])
    return require_any_unlocked(found, visit.site.workspace)[0]
