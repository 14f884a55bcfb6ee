"""The quiz: a choice of topics, one question at a time, and the round's result."""

import secrets
import threading
from collections import Counter

from starlette.responses import Response

from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.services.practice.progress import Progress
from grader.services.practice.quiz import USUAL_COUNT, QuizRound, quiz_topics
from grader.services.study.goal import planned_track
from grader.ui.web.routing import Screen, Visit

screen = Screen(tr("Quiz"), "/quiz", key="q")
_COUNTS = {str(count): count for count in (5, USUAL_COUNT, 20)}
_ROUNDS_KEPT = 50
_rounds: dict[str, QuizRound] = {}
_answering = threading.Lock()


@screen.get("/quiz")
def topics(visit: Visit) -> Response:
    return _topics(visit)


def _topics(visit: Visit, is_lost: bool = False) -> Response:
    bank, answers = visit.site.bank, Progress(visit.site.workspace).quiz_answers()
    sizes = Counter(question.topic for question in bank.questions)
    marks = Counter((question.topic, answers.get(question.id)) for question in bank.questions)
    in_order = dict.fromkeys(e.topic for e in bank.exercises if e.topic in sizes)
    return visit.page(
        "quiz/topics",
        topics=[(name, sizes[name], marks[name, True], marks[name, False]) for name in in_order],
        planned=quiz_topics(bank, planned_track(visit.site.workspace)),
        counts=_COUNTS,
        usual=USUAL_COUNT,
        is_lost=is_lost,
    )


@screen.post("/quiz")
def start(visit: Visit) -> Response:
    count = _COUNTS.get(visit.get("count"), USUAL_COUNT)
    progress, track = Progress(visit.site.workspace), planned_track(visit.site.workspace)
    drawn = QuizRound(visit.site.bank, progress, visit.all("topic"), count, track=track)
    _rounds[id := secrets.token_hex(4)] = drawn
    for old in list(_rounds)[:-_ROUNDS_KEPT]:
        _rounds.pop(old, None)
    return visit.redirect(f"/quiz/{id}/1")


@screen.get("/quiz/{id}/result")
def result(visit: Visit) -> Response:
    if not (drawn := _rounds.get(visit["id"])):
        return _topics(visit, is_lost=True)
    return visit.page("quiz/result", round=drawn)


@screen.get("/quiz/{id}/{number:int}")
def question(visit: Visit) -> Response:
    if not (drawn := _rounds.get(visit["id"])):
        return _topics(visit, is_lost=True)
    at = max(0, min(int(visit["number"]) - 1, len(drawn.marks)))
    if at == len(drawn.questions):
        return visit.redirect(f"/quiz/{visit['id']}/result")
    return visit.page("quiz/question", round=drawn, at=at)


@screen.post("/quiz/{id}/{number:int}")
def answer(visit: Visit) -> Response:
    """A question that has its reply keeps it, whatever a second click or tab sends."""
    if not (drawn := _rounds.get(visit["id"])):
        return _topics(visit, is_lost=True)
    reply = "" if visit.get("gives_up") else visit.get("reply").strip()
    if not (reply or visit.get("gives_up")):
        raise DsdrillError(tr("Type your answer first."))
    with _answering:
        if int(visit["number"]) - 1 == len(drawn.marks) < len(drawn.questions):
            drawn.answer(reply)
    return question(visit)
