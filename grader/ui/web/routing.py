"""How a screen declares its routes, and what their handlers are given."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from starlette.datastructures import URL, QueryParams
from starlette.responses import HTMLResponse, RedirectResponse, Response

from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.services.attempts import Attempts
from grader.ui.web.assets import SCRIPTS
from grader.ui.web.rendering import render
from grader.ui.web.site import Site

Handler = Callable[["Visit"], Response]


@dataclass
class Screen:
    """One part of the app: its routes, and its link in the top bar if it has a label."""

    label: str = ""
    path: str = ""
    key: str = ""  # g and then this key goes there
    needs_workspace: bool = True
    under: "Screen | None" = None  # whose link is lit, if it has none of its own
    routes: list[tuple[str, str, Handler]] = field(default_factory=list)

    def get(self, path: str) -> Callable[[Handler], Handler]:
        """Such a route must change nothing and run no code: see `guards`."""
        return self._route("GET", path)

    def post(self, path: str) -> Callable[[Handler], Handler]:
        return self._route("POST", path)

    def _route(self, method: str, path: str) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            self.routes.append((method, path, handler))
            return handler

        return add


@dataclass
class Visit:
    """One request, with the fields of its path, its query and its form."""

    site: Site
    screen: Screen
    screens: Sequence[Screen]
    fields: QueryParams
    notices: list[str] = field(default_factory=list)  # shown for a moment with the reply

    def __getitem__(self, name: str) -> str:
        if name not in self.fields:
            raise DsdrillError(tr("The request has no `{name}`. Load the page again.", name=name))
        return self.fields[name]

    def get(self, name: str, default: str = "") -> str:
        return self.fields.get(name, default)

    def all(self, name: str) -> list[str]:
        return [value for value in self.fields.getlist(name) if value]

    def notify(self, text: str) -> None:
        self.notices.append(text)

    @property
    def attempts(self) -> Attempts:
        return Attempts(self.site.any_workspace, self.notify, bool(self.site.named_bank))

    def page(self, template: str, status: int = 200, **values: Any) -> Response:
        """A template that extends `shell.html`."""
        return HTMLResponse(render(template, visit=self, scripts=SCRIPTS, **values), status)

    def parts(self, *templates: str, **values: Any) -> Response:
        """Each element at their top level replaces the one on the page that has its id."""
        drawn = (render(name, visit=self, **values) for name in (*templates, "notices"))
        return HTMLResponse("".join(drawn))

    def redirect(self, path: str) -> Response:
        if token := self.get("token"):  # the page that is drawn in the end has to store it
            path = str(URL(path).include_query_params(token=token))
        return RedirectResponse(path, 303)
