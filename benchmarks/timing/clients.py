"""Uses the browser app, the terminal screen and a notebook's kernel, each in its own process."""

import os
import pty
import subprocess
import sys
import termios
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from urllib.parse import urlencode, urlsplit
from urllib.request import ProxyHandler, Request, build_opener

from jupyter_client.manager import start_new_kernel
from regrade import read_until

from timing.cpu import wait_until_quiet

DSDRILL = [sys.executable, "-m", "grader"]


class WebClient:
    """Sends the requests that the app's pages send."""

    def __init__(self, address: str) -> None:
        parts = urlsplit(address)
        self._origin = f"http://{parts.netloc}"
        self._headers = {"X-Token": parts.query.removeprefix("token=")}
        self._opener = build_opener(ProxyHandler({}))
        self.path = ""  # of the last reply, after any redirect

    def get(self, path: str) -> str:
        return self._send(path, None)

    def post(self, path: str, /, **fields: str) -> str:
        return self._send(path, urlencode(fields).encode("ascii"))

    def _send(self, path: str, form: bytes | None) -> str:
        with self._opener.open(Request(self._origin + path, form, self._headers)) as reply:
            self.path = urlsplit(reply.url).path
            return str(reply.read().decode("utf-8"))


@contextmanager
def web_app(folder: Path) -> Iterator[WebClient]:
    command = [*DSDRILL, "web", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            assert server.stdout
            yield WebClient(server.stdout.readline().split()[-1])
        finally:
            server.terminate()


@contextmanager
def screen(folder: Path, *words: str) -> Iterator[Callable[[bytes, bytes], None]]:
    """Gives a function that types keys, and reads until some text is drawn and all is quiet."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (45, 130))

    def press(keys: bytes, until: bytes) -> None:
        os.write(ours, keys)
        read_until(ours, until, 60)
        wait_until_quiet(partial(read_until, ours, None))

    command, environment = [*DSDRILL, *words], os.environ | {"TERM": "xterm-256color"}
    with subprocess.Popen(
        command, cwd=folder, env=environment, stdin=theirs, stdout=theirs, stderr=theirs
    ) as process:
        try:
            yield press
        finally:
            process.terminate()
    os.close(ours)
    os.close(theirs)


@contextmanager
def kernel(folder: Path, notebook: str = "") -> Iterator[Callable[[str], str]]:
    """Gives a function that runs a cell, and returns what that printed."""
    environment = os.environ | {"JPY_SESSION_NAME": notebook, "IPYTHONDIR": str(folder / "ipython")}
    manager, client = start_new_kernel(cwd=str(folder), env=environment, stderr=subprocess.DEVNULL)

    def run(code: str) -> str:
        printed: list[str] = []
        reply = client.execute_interactive(
            code, output_hook=lambda message: printed.append(message["content"].get("text", ""))
        )
        assert reply["content"]["status"] == "ok", reply["content"]
        return "".join(printed)

    try:
        wait_until_quiet()
        yield run
    finally:
        client.stop_channels()
        manager.shutdown_kernel()
