"""The routes that belong to no screen."""

from starlette.responses import Response

from grader.model.message import tr
from grader.ui.web.routing import Screen, Visit

screen = Screen(needs_workspace=False)


@screen.post("/alive")
def alive(_: Visit) -> Response:
    return Response(status_code=204)


@screen.post("/stop")
def stop(visit: Visit) -> Response:
    visit.site.judge.cancel()
    return Response(status_code=204)


@screen.get("/{anything:path}")
def not_found(visit: Visit) -> Response:
    return visit.page("error", 404, error=tr("There is no page at this address."))
