"""One answer beside its verdict, one student's grade, and the form that gives a mark."""

from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

from msgspec import DecodeError, json
from starlette.responses import Response

from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.ui.web.marking import folders
from grader.ui.web.marking.folders import FOLDER, folder_of, shared
from grader.ui.web.routing import Screen, Visit

if TYPE_CHECKING:
    from grader.services.classroom.review.gradebook import Gradebook

screen = Screen(needs_workspace=False, under=folders.screen)
_ANSWERS, _STUDENT = f"{FOLDER}/answers/{{name}}", f"{FOLDER}/student"
_LISTED_AROUND, _USUAL_COMMENTS = 30, 5
_KEPT = ("student", "only", "for", "view")  # from one answer's address to the next


def _answer(visit: Visit) -> dict[str, Any]:
    values = shared(visit)
    book: Gradebook = values["book"]
    question, only = book.question(book.graded.part(visit["name"])), visit.get("only")

    def link(**changes: str) -> str:
        fields = {name: visit.get(name) for name in _KEPT} | changes
        query = urlencode({name: value for name, value in fields.items() if value})
        return f"{values['root']}/answers/{visit['name']}?{query}"

    values |= {"question": question, "link": link, "row": None}
    if student := visit.get("student"):
        row = question.row_of(book.graded.record(student))
    elif matching := question.matching(only):
        row = next((one for one in matching if one.is_left), matching[0])
    else:
        return values
    rows, id = question.around(row, only), question.part.exercise.id
    at = next(at for at, one in enumerate(rows) if one is row)
    addressee = book.marks.book.read(visit["for"]) if visit.get("for") else row.author
    return values | {
        "row": row,
        "rows": rows,
        "at": at,
        "listed": rows[max(at - _LISTED_AROUND, 0) : at + _LISTED_AROUND],
        "next_left": next((one for one in rows[at + 1 :] + rows[:at] if one.is_left), None),
        "usual": book.usual_comments(id, _USUAL_COMMENTS),
        "target": book.target(addressee, id, row.record),
    }


def _student(visit: Visit) -> dict[str, Any]:
    values = shared(visit)
    book: Gradebook = values["book"]
    record = book.graded.record(visit["student"])
    (grade,) = book.grades([record])
    return values | {"grade": grade, "target": book.total_target(record)}


@screen.get(_ANSWERS)
def answer(visit: Visit) -> Response:
    return visit.page("marking/answer", **_answer(visit))


@screen.get(_STUDENT)
def student(visit: Visit) -> Response:
    return visit.page("marking/student", **_student(visit))


@screen.post(_ANSWERS)
def mark_answer(visit: Visit) -> Response:
    book = folder_of(visit).gradebook()
    trouble = _give(visit, book.graded.part(visit["name"]).exercise.id)
    return visit.parts("marking/after_answer", **_answer(visit), **trouble)


@screen.post(_STUDENT)
def mark_total(visit: Visit) -> Response:
    trouble = _give(visit, "")
    return visit.parts("marking/after_total", **_student(visit), **trouble)


def _give(visit: Visit, exercise_id: str) -> dict[str, Any]:
    """What is refused stays in the form, with the reason beside it."""
    from grader.services.classroom.review.given_marks import Mark
    from grader.services.classroom.review.results_folder import MarkConflict, typed_number

    folder = folder_of(visit)
    try:
        seen = json.decode(visit["seen"], type=Mark)
        mark = Mark(
            typed_number(visit.get("points"), is_signed=False),
            tuple(visit.all("rubric")),
            typed_number(visit.get("adjust"), is_signed=True),
            visit.get("reason").replace("\r\n", "\n").strip(),
        )
        addressee = folder.gradebook().marks.book.read(visit["to"])
        folder.give(addressee, exercise_id, mark, seen, visit["version"])
    except MarkConflict:
        return {"state": "conflict", "why": ""}
    except DecodeError:
        raise DsdrillError(tr("The form cannot be read. Load the page again.")) from None
    except DsdrillError as error:
        return {"state": "refused", "why": str(error)}
    return {"state": "saved", "why": ""}
