"""Where the app listens, and the token that opens it."""

import secrets
import socket
import threading
import webbrowser
from contextlib import suppress
from typing import Self

from grader.model.errors import DsdrillError
from grader.model.message import tr

LOOPBACK = "127.0.0.1"
# A browser keeps unsaved work by port, so a restart should come back on the same one.
_USUAL_PORTS = range(8642, 8662)


class Address:
    """A socket on the loopback interface, which already accepts connections."""

    def __init__(self, port: int | None = None, page: str = "/") -> None:
        self.socket = _listen_anywhere() if port is None else _listen_on(port)
        self.port: int = self.socket.getsockname()[1]
        self.token = secrets.token_urlsafe(24)
        self.url = f"http://{LOOPBACK}:{self.port}{page}?token={self.token}"

    def open_in_browser(self) -> None:
        threading.Thread(target=webbrowser.open, args=[self.url], daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.socket.close()


def _listen_anywhere() -> socket.socket:
    for port in _USUAL_PORTS:
        with suppress(DsdrillError):
            return _listen_on(port)
    return _listen_on(0)


def _listen_on(port: int) -> socket.socket:
    try:
        listening = socket.create_server((LOOPBACK, port))
    except OSError as error:
        why = tr("Port {port} cannot be used: {why}. Choose another with --port, or leave it out.")
        raise DsdrillError(why.format(port=port, why=error.strerror)) from None
    # Its connections inherit this. Without it, each reply would wait 40 ms between head and body.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listening
