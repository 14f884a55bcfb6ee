"""Lets in only the user who started the app, since it runs code.

The printed address holds the token. Opening it sets a cookie, which is good for reading only,
because a browser sends it to every port of this computer. Any other request must carry the token
itself in a header. The page keeps it in `localStorage`, which no other port can read.
"""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from grader.ui.web.address import LOOPBACK, Address
from grader.ui.web.rendering import render

TOKEN_HEADER = "X-Token"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self' data:; "
        "style-src 'self' 'unsafe-inline'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """Checks the Host, the Origin and the token of every request, whatever its route."""

    def __init__(self, app: ASGIApp, address: Address) -> None:
        self._app = app
        self._token = address.token
        self._hosts = {f"{name}:{address.port}" for name in (LOOPBACK, "localhost")}
        self._cookie, self._reading_key = f"dsdrill-{address.port}", secrets.token_urlsafe(24)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":  # the app has no sockets
            await send({"type": "websocket.close"})
            return
        request = HTTPConnection(scope)
        offered = request.headers.get(TOKEN_HEADER) or request.query_params.get("token")
        has_token = _same(offered, self._token)
        has_cookie = _same(request.cookies.get(self._cookie), self._reading_key)
        is_stale = "token" in request.query_params  # the page would store it over the right one
        may_read = has_cookie and scope["method"] in ("GET", "HEAD") and not is_stale
        is_let_in = self._is_local(request) and (has_token or may_read)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-store")
                if is_let_in and not has_cookie:
                    cookie = f"{self._cookie}={self._reading_key}; Path=/; HttpOnly; SameSite=Lax"
                    headers.append("Set-Cookie", cookie)
            await send(message)

        app = self._app if is_let_in else Response(render("locked"), 403, media_type="text/html")
        await app(scope, receive, send_guarded)

    def _is_local(self, request: HTTPConnection) -> bool:
        """Another site's name can be pointed at this computer, and its pages can post here."""
        host = request.headers.get("Host")
        return host in self._hosts and request.headers.get("Origin") in (None, f"http://{host}")


def _same(offered: str | None, secret: str) -> bool:
    return secrets.compare_digest((offered or "").encode("utf-8"), secret.encode("ascii"))
