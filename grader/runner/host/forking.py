"""Starts runners by having a warm parent fork them."""

import os
import pickle
import signal
import socket
import subprocess
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from grader.runner import system
from grader.runner.host.launcher import Child, Launcher, Libraries, output_file
from grader.runner.protocol import Preload


class _Parent(NamedTuple):
    process: "subprocess.Popen[bytes]"
    channel: socket.socket
    preloaded: list[Preload]  # the last work that it was given, if any

    def tell(self, message: str, *files: int) -> None:
        with suppress(OSError):  # if the parent is gone, its runner fails to say hello
            system.send_with_files(self.channel, message.encode("utf-8"), list(files))

    def end(self, name: str, pid: int | None, wait: bool) -> int:
        self.tell(f"{'report' if wait else 'end'} {name}")
        with suppress(OSError, ValueError):
            if wait or self.process.poll() is not None:
                return int(self.channel.recv(16))
            return 0
        if pid:  # the parent has been killed, and with it the news of how the runner ended
            system.kill(pid)
        return -signal.SIGKILL


class Forking(Launcher):
    """Each set of libraries has a parent of its own, since a fork costs by the megabyte."""

    def __init__(self, sandbox_hiding: Collection[Path] | None) -> None:
        super().__init__(sandbox_hiding)
        self._parents: dict[Libraries, _Parent] = {}

    def preload(self, libraries: Iterable[str], work: Preload) -> None:
        self.prepare(key := tuple(libraries))
        if self._parents[key].preloaded != [work]:
            self._parents[key].preloaded[:] = [work]
            self._discard_spare(key)
            with output_file() as file:
                pickle.dump(work.once, file)
                self._parents[key].tell("preload", file.fileno())
            self.prepare(key)

    def adopt(self, pid: int) -> None:
        pass  # the warm parent knows its children

    def close(self) -> None:
        super().close()
        for parent in self._parents.values():
            parent.channel.close()
        for parent in self._parents.values():
            parent.process.wait()
        system.remove_folder(self.folder)

    def _new(self, libraries: Libraries) -> Child:
        if libraries in self._parents and self._parents[libraries].process.poll() is not None:
            self._parents.pop(libraries).channel.close()
        if libraries not in self._parents:
            channel, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            arguments = str(self.folder), str(self._scratch_root), self._policy_file, *libraries
            with theirs:
                process = self._python(
                    "child.warm_parent", *arguments, stdin=theirs, stdout=subprocess.DEVNULL
                )
            self._parents[libraries] = _Parent(process, channel, [])
        parent, name = self._parents[libraries], next(self._names)
        their_input, requests = os.pipe()
        replies, their_replies = os.pipe()
        output = output_file()
        parent.tell(f"fork {name}", their_input, their_replies, output.fileno())
        os.close(their_input)
        os.close(their_replies)
        scratch, end = self._scratch_root / name, partial(parent.end, name)
        return Child(os.fdopen(requests, "wb"), os.fdopen(replies, "rb"), output, scratch, end)

    def _forget(self, libraries: Libraries) -> None:
        super()._forget(libraries)
        parent = self._parents.pop(libraries)
        parent.tell("retire")
        parent.process.wait()
        parent.channel.close()
