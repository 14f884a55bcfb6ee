"""The offer to make a workspace."""

from pathlib import Path

from starlette.responses import Response

from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.services.practice.setup import set_up
from grader.services.practice.workspace import is_workspace
from grader.ui.web.routing import Screen, Visit
from grader.ui.web.site import USUAL_FOLDER

screen = Screen(needs_workspace=False)


@screen.get("/welcome")
def welcome(visit: Visit) -> Response:
    if visit.site.any_workspace:
        return visit.redirect("/")
    folder = visit.site.folder / USUAL_FOLDER
    return visit.page("welcome", folder=folder, exists=is_workspace(folder), bank=visit.site.bank)


@screen.post("/welcome")
def make_workspace(visit: Visit) -> Response:
    if not (named := visit.get("folder").strip()):
        raise DsdrillError(tr("Name a folder for the workspace."))
    folder = (visit.site.folder / Path(named).expanduser()).resolve()
    workspace, *_ = set_up(folder, visit.site.named_bank)
    visit.site.open(workspace)
    return visit.redirect("/")
