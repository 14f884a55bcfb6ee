"""The routes behind `<code-editor>`. Its macro is in `templates/editor.html`."""

from pathlib import Path

from starlette.responses import JSONResponse, Response

from grader.model.message import tr
from grader.services.practice.editing import AnswerFile
from grader.ui.web.routing import Screen, Visit

screen = Screen()


def _file(visit: Visit) -> AnswerFile:
    exercise = visit.site.bank.find(visit["exercise"])
    return AnswerFile(visit.site.workspace, exercise, Path(visit["path"]))


@screen.post("/editor/look")
def look(visit: Visit) -> Response:
    file = _file(visit)
    if visit.get("warm") and visit.attempts.has_hidden_tests:
        visit.site.judge.warm(file.exercise)
    found, overwritten = file.look()
    if found.version == visit["version"] and overwritten is None:
        return Response(status_code=204)
    return JSONResponse({**found._asdict(), "overwritten": overwritten})


@screen.post("/editor/save")
def save(visit: Visit) -> Response:
    found = _file(visit).save(visit["text"], visit["version"])
    return JSONResponse(found._asdict(), 200 if found.text == visit["text"] else 409)


@screen.post("/editor/keep")
def keep(visit: Visit) -> Response:
    _file(visit).keep(visit["text"])
    return JSONResponse({"notice": tr("The other version is kept as a backup.")})
