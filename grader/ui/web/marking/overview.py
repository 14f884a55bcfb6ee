"""The pages about a whole class: its questions, students, groups and pairs, and the export."""

from collections.abc import Sequence
from typing import Any

from starlette.responses import FileResponse, Response

from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.ui.web.marking import folders
from grader.ui.web.marking.folders import FOLDER, folder_of, shared
from grader.ui.web.routing import Screen, Visit

screen = Screen(needs_workspace=False, under=folders.screen)
_ROWS = 50  # on a page


def _paged(visit: Visit, items: Sequence[Any]) -> dict[str, Any]:
    last = max(1, -(-len(items) // _ROWS))
    asked = visit.get("page")
    number = min(max(int(asked), 1), last) if asked.isdecimal() else 1
    shown = items[(number - 1) * _ROWS : number * _ROWS]
    return {"shown": shown, "number": number, "last": last, "count": len(items)}


@screen.get(FOLDER)
def questions(visit: Visit) -> Response:
    return visit.page("marking/questions", **shared(visit))


@screen.get(f"{FOLDER}/students")
def students(visit: Visit) -> Response:
    values = shared(visit)
    records = values["book"].graded.search(visit.get("q"))
    return visit.page("marking/students", **values, **_paged(visit, records))


@screen.get(f"{FOLDER}/groups")
def groups(visit: Visit) -> Response:
    values = shared(visit)
    return visit.page("marking/groups", **values, **_paged(visit, values["book"].groups))


@screen.get(f"{FOLDER}/pairs")
def pairs(visit: Visit) -> Response:
    values = shared(visit)
    numbered = list(enumerate(values["book"].graded.pairs, 1))
    return visit.page("marking/pairs", **values, **_paged(visit, numbered))


@screen.get(f"{FOLDER}/pairs/{{number:int}}")
def pair(visit: Visit) -> Response:
    values, number = shared(visit), int(visit["number"])
    graded = values["book"].graded
    if not 0 < number <= len(graded.pairs):
        raise DsdrillError(tr("There is no such pair."))
    shown = graded.with_code(graded.pairs[number - 1])
    return visit.page("marking/pair", **values, pair=shown, number=number)


@screen.get(f"{FOLDER}/export")
def files(visit: Visit) -> Response:
    return visit.page("marking/export", **shared(visit), report=None)


@screen.post(f"{FOLDER}/export")
def write_files(visit: Visit) -> Response:
    from grader.services.classroom.review.exporting import export  # slow to load
    from grader.ui.reports import class_files

    folder = folder_of(visit)
    report = export(folder.out, folder.graded().run, class_files)
    return visit.page("marking/export", **shared(visit), report=report)


@screen.get(f"{FOLDER}/files/{{name}}")
def download(visit: Visit) -> Response:
    path = folder_of(visit).exported(visit["name"])
    return FileResponse(path, media_type="application/octet-stream", filename=path.name)


@screen.post(f"{FOLDER}/replaced")
def settle(visit: Visit) -> Response:
    """Only those that the page showed."""
    folder = folder_of(visit)
    for one in folder.replaced():
        if one.key in visit.all("which"):
            folder.settle(one, puts_back=visit["choice"] == "mine")
    return questions(visit)
