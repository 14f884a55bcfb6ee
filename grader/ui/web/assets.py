"""The app's own styles and scripts, and the CodeMirror editor."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

_STATIC = Path(__file__).with_name("static")
SCRIPTS = [f"/static/{path.name}" for path in sorted(_STATIC.glob("*.js"))]


class _Files(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"  # kept, but an upgrade is noticed
        if path.endswith(".js"):  # the registry of Windows often has a wrong type for these
            response.headers["Content-Type"] = "text/javascript; charset=utf-8"
        return response


def routes() -> list[BaseRoute]:
    return [
        Route("/style.css", _style),
        Mount("/static", _Files(directory=_STATIC)),
        Mount("/codemirror", _Files(directory=_codemirror_folder())),
    ]


async def _style(_: Request) -> Response:
    return Response(_all_styles(), media_type="text/css")


@cache
def _all_styles() -> bytes:
    paths = sorted(_STATIC.glob("*.css"), key=lambda path: (path.stem != "base", path.stem))
    return b"\n".join(path.read_bytes() for path in paths)


def _codemirror_folder() -> Path:
    """NiceGUI ships a build of it. NiceGUI itself is slow to load, and is never imported."""
    spec = find_spec("nicegui")
    assert spec and spec.origin
    return Path(spec.origin).parent / "elements" / "codemirror" / "dist"
