"""The choice of a results folder, and what all of its pages share."""

from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any

from starlette.responses import Response

from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.services.classroom.review.finding import results_folders
from grader.ui.web.routing import Screen, Visit

if TYPE_CHECKING:
    from grader.services.classroom.review.results_folder import ResultsFolder

screen = Screen(tr("Marking"), "/marking", key="m", needs_workspace=False)
FOLDER = "/marking/{folder}"
_known: dict[str, Path] = {}  # by the names that their pages' addresses have
_open: dict[Path, "ResultsFolder"] = {}


def _address(out: Path) -> str:
    """The same after a restart, so that an open tab still works."""
    name = sha256(bytes(out)).hexdigest()[:10]
    _known[name] = out
    return f"/marking/{name}"


def _look_around(visit: Visit) -> dict[str, Path]:
    site = visit.site
    for out in [*filter(None, [site.results]), *results_folders(site.folder)]:
        _address(out.resolve())
    return {f"/marking/{name}": out for name, out in _known.items()}


def _opened(out: Path) -> "ResultsFolder":
    from grader.services.classroom.review.results_folder import ResultsFolder  # slow to load

    return _open.setdefault(out, ResultsFolder(out))


def folder_of(visit: Visit) -> "ResultsFolder":
    if visit["folder"] not in _known:
        _look_around(visit)
    if visit["folder"] not in _known:
        raise DsdrillError(tr("This results folder is not open. Choose it under Marking."))
    return _opened(_known[visit["folder"]])


def shared(visit: Visit) -> dict[str, Any]:
    """What every template of a folder is given."""
    folder = folder_of(visit)
    return {"folder": folder, "book": folder.gradebook(), "root": f"/marking/{visit['folder']}"}


@screen.get("/marking")
def first_page(visit: Visit) -> Response:
    if out := visit.site.results:
        return visit.redirect(_address(out))
    return choose(visit)


@screen.get("/marking/folders")
def choose(visit: Visit) -> Response:
    return visit.page("marking/folders", found=_look_around(visit))


@screen.post("/marking/folders")
def open_folder(visit: Visit) -> Response:
    named = Path(visit.get("path").strip().strip('"')).expanduser()  # Explorer copies quotes too
    out = (visit.site.folder / named).resolve()
    _opened(out).graded()
    visit.site.results = out
    return visit.redirect(_address(out))
