"""The questions of the interview under way. The service keeps the clock, and may refuse."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from starlette.responses import Response

from grader.bank import Exercise
from grader.model.errors import Cancelled, DsdrillError
from grader.model.message import tr
from grader.services.debugging import Debugging
from grader.services.interview.records import HINT_COST
from grader.services.interview.session import Interview
from grader.services.practice.editing import AnswerFile
from grader.ui.web.interview import lobby
from grader.ui.web.interview.lobby import exercises_of, named_in, to_its_end
from grader.ui.web.practice import example_calls
from grader.ui.web.routing import Handler, Screen, Visit

screen = Screen(under=lobby.screen)
_QUESTION = f"{lobby.INTERVIEW}/{{number:int}}"


def _in_time(handler: Callable[[Visit, Interview], Response]) -> Handler:
    @wraps(handler)
    def timely(visit: Visit) -> Response:
        interview = named_in(visit)
        return handler(visit, interview) if interview and interview.observe() else to_its_end(visit)

    return timely


def _exercise(visit: Visit, interview: Interview) -> Exercise:
    exercises, number = exercises_of(visit, interview), int(visit["number"])
    if not 0 < number <= len(exercises):
        raise DsdrillError(tr("This interview has no such coding question."))
    return exercises[number - 1]


def _shared(visit: Visit, interview: Interview) -> dict[str, Any]:
    """Concept questions are numbered on from the coding ones."""
    root, number = f"/interviews/{interview.terms.name}", int(visit["number"])
    return {
        "interview": interview,
        "exercises": exercises_of(visit, interview),
        "root": root,
        "number": number,
        "action": f"{root}/{number}",
        "hint_cost": HINT_COST,
    }


@screen.get(_QUESTION)
@_in_time
def question(visit: Visit, interview: Interview) -> Response:
    values = _shared(visit, interview)
    if (at := values["number"] - len(interview.paths)) > 0:
        return visit.page("interview/concept", **values, concept=interview.concept(at), at=at)
    exercise = _exercise(visit, interview)
    interview.restore_deleted()
    file = AnswerFile(visit.site.workspace, exercise, interview.paths[exercise.id])
    calls = example_calls(exercise)
    return visit.page("interview/coding", **values, exercise=exercise, file=file, examples=calls)


@screen.post(f"{_QUESTION}/run")
@_in_time
def run(visit: Visit, interview: Interview) -> Response:
    return _judge(visit, interview, is_submission=False)


@screen.post(f"{_QUESTION}/submit")
@_in_time
def submit(visit: Visit, interview: Interview) -> Response:
    return _judge(visit, interview, is_submission=True)


def _judge(visit: Visit, interview: Interview, is_submission: bool) -> Response:
    exercise, judge = _exercise(visit, interview), visit.site.judge
    attempts = visit.attempts._replace(interview=interview)
    answer = interview.as_answer(exercise, visit["text"].encode("utf-8"))
    outcome: dict[str, Any]
    try:
        if not is_submission and (call := visit.get("call").strip()):
            task = Debugging.of(answer, attempts).run_task(call, illustrated=True)
            outcome = {"steps": judge.run(task), "restriction": ""}
        else:
            result = judge.run(attempts.task(answer, not is_submission, illustrated=True))
            attempts.record([answer], [result])
            outcome = {"result": result}
    except (Cancelled, DsdrillError) as error:
        outcome = {"is_stopped": isinstance(error, Cancelled), "error": str(error)}
    values = _shared(visit, interview) | outcome
    return visit.parts("practice/outcome", "interview/steps", **values, exercise=exercise)


@screen.post(f"{_QUESTION}/hint")
@_in_time
def hint(visit: Visit, interview: Interview) -> Response:
    exercise = _exercise(visit, interview)
    if visit["taken"] == str(interview.hints_taken(exercise.id)):  # a second click costs nothing
        interview.take_hint(exercise)
    return visit.parts("interview/hints", **_shared(visit, interview), exercise=exercise)


@screen.post(f"{_QUESTION}/reply")
@_in_time
def reply(visit: Visit, interview: Interview) -> Response:
    values = _shared(visit, interview)
    number, coding = values["number"], len(interview.paths)
    if visit.get("draft"):
        interview.answer_so_far(number - coding, visit["reply"].strip())
        return Response(status_code=204)
    interview.answer(number - coding, visit["reply"].strip())
    following = min(number + 1, coding + len(interview.terms.without_code))
    return visit.redirect(f"{values['root']}/{following}")
