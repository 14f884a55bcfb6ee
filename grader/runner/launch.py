"""Starts runners: forked from a warm parent where that is safe, else spawned ahead of need.

Light to import, so that a command can start it before loading pytest.
"""

import os
import socket
import subprocess
import sys
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, NamedTuple, Self

from grader.errors import DsdrillError
from grader.runner import system

SINGLE_THREADED = dict.fromkeys(
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"
)
_RUNNER_ENVIRONMENT = SINGLE_THREADED | {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "PYTHONBREAKPOINT": "0",
    "MPLBACKEND": "Agg",
}
# Settings that would make the same code behave differently for different people.
_UNSET = {"PYTHONWARNINGS", "PYTHONOPTIMIZE", "PYTHONINSPECT", "PYTHONDEVMODE"}


class Child(NamedTuple):
    """A runner that has been started and has been told nothing yet."""

    requests: IO[bytes]
    replies: IO[bytes]
    output: IO[bytes]
    end: Callable[[int], int]  # given its pid, kills it and gives its exit code


class Launcher(ABC):
    def __init__(self) -> None:
        self._scratch = tempfile.mkdtemp(prefix="dsdrill-")

    @abstractmethod
    def prepare(self, libraries: Iterable[str]) -> None:
        """Begin to get a runner ready that has these libraries imported. Does not wait."""

    @abstractmethod
    def start(self, libraries: Iterable[str]) -> Child: ...

    @abstractmethod
    def adopt(self, pid: int) -> None:
        """See that the runner with this pid does not outlive this process."""

    @abstractmethod
    def close(self) -> None: ...

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _python(self, module: str, *args: str, **streams: Any) -> "subprocess.Popen[bytes]":
        package_parent = str(Path(__file__).parents[2])
        code = (
            f"import sys; sys.path.append({package_parent!a}); "
            f"from grader.runner.{module} import main; main()"
        )
        inherited = {name: value for name, value in os.environ.items() if name not in _UNSET}
        return subprocess.Popen(
            [sys.executable, "-P", "-c", code, *args],
            # Windows cannot remove the folder that the reaper stands in.
            cwd=Path(self._scratch).parent if module == "reaper" else self._scratch,
            env=inherited | _RUNNER_ENVIRONMENT,
            **system.DETACHED,
            **streams,
        )


def open_launcher(method: str | None = None) -> Launcher:
    available: dict[str, type[Launcher]] = {"fork": _Forking} if system.CAN_FORK else {}
    available["spawn"] = _Spawning
    method = method or os.environ.get("DSDRILL_START_METHOD") or next(iter(available))
    if method not in available:
        raise DsdrillError(f"DSDRILL_START_METHOD must be {' or '.join(available)}, not {method}.")
    return available[method]()


def _output_file() -> IO[bytes]:
    # A file, not a pipe: prints survive a crash, and nobody has to keep draining them.
    return tempfile.TemporaryFile("a+b", buffering=0)


class _Forking(Launcher):
    def __init__(self) -> None:
        super().__init__()
        self._channel, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._parent = self._python(
                "warm_parent", self._scratch, stdin=theirs, stdout=subprocess.DEVNULL
            )

    def prepare(self, libraries: Iterable[str]) -> None:
        self._tell(" ".join(["import", *libraries]))

    def start(self, libraries: Iterable[str]) -> Child:
        self.prepare(libraries)
        their_input, requests = os.pipe()
        replies, their_replies = os.pipe()
        output = _output_file()
        self._tell("fork", their_input, their_replies, output.fileno())
        os.close(their_input)
        os.close(their_replies)
        return Child(os.fdopen(requests, "wb"), os.fdopen(replies, "rb"), output, self._end)

    def adopt(self, pid: int) -> None:
        pass  # the warm parent knows its children

    def close(self) -> None:
        self._channel.close()
        self._parent.wait()

    def _end(self, pid: int) -> int:
        system.kill(pid)
        self._tell(f"end {pid}")
        with suppress(OSError, ValueError):
            return int(self._channel.recv(16))
        return 1

    def _tell(self, message: str, *files: int) -> None:
        with suppress(OSError):  # if the parent is gone, its runner fails to say hello
            system.send_with_files(self._channel, message.encode("utf-8"), list(files))


class _Spawning(Launcher):
    def __init__(self) -> None:
        super().__init__()
        self._spare: tuple[subprocess.Popen[bytes], IO[bytes]] | None = None
        self._has_started_one = False
        self._reaper = self._python(
            "reaper", self._scratch, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, bufsize=0
        )

    def prepare(self, libraries: Iterable[str]) -> None:
        if self._spare is None:
            output = _output_file()
            pipe = subprocess.PIPE
            process = self._python("serve", *libraries, stdin=pipe, stdout=pipe, stderr=output)
            self._spare = process, output

    def start(self, libraries: Iterable[str]) -> Child:
        self.prepare(libraries)
        assert self._spare is not None
        (process, output), self._spare = self._spare, None
        if self._has_started_one:  # most checks need one runner; a second suggests a third
            self.prepare(libraries)
        self._has_started_one = True

        def end(pid: int) -> int:
            system.kill(pid)  # not process.pid, which on Windows may be a launcher's
            self.adopt(pid)
            return process.wait()

        assert process.stdin is not None and process.stdout is not None
        return Child(process.stdin, process.stdout, output, end)

    def adopt(self, pid: int) -> None:
        assert self._reaper.stdin is not None
        with suppress(OSError):
            self._reaper.stdin.write(b"%d\n" % pid)

    def close(self) -> None:
        if self._spare is not None:
            process, output = self._spare
            process.kill()
            process.communicate()
            output.close()
        self._reaper.communicate()
