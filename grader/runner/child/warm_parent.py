"""Imports the heavy libraries once and forks runners. It never sees anyone's source.

It outlives the judge by a moment, however the judge ends, to kill the runners that remain.
"""

import gc
import os
import pickle
import socket
import sys
import warnings
from pathlib import Path
from typing import NoReturn

from grader.runner import system
from grader.runner.child.serve import import_libraries, serve
from grader.runner.sandbox import sandbox_of


def main() -> NoReturn:
    folder, scratch_root, policy_file, *libraries = sys.argv[1:]
    parent = _Parent(Path(scratch_root), policy_file)
    warnings.filterwarnings("ignore", ".* is multi-threaded")  # with a library's idle threads
    last_words = None
    try:
        import_libraries(libraries)
        last_words = parent.obey()
    except ConnectionError:
        last_words = []
    finally:
        for name in list(parent.runners):
            parent.end(name)
        if last_words == []:
            system.remove_folder(Path(folder))
    os._exit(0)


class _Parent:
    def __init__(self, scratch_root: Path, policy_file: str) -> None:
        self.runners: dict[str, int] = {}
        self._channel = socket.socket(fileno=0)
        self._scratch_root = scratch_root
        self._sandbox = sandbox_of(policy_file, scratch_root)

    def obey(self) -> list[str]:
        """Gives the last message, which is empty if the judge has gone."""
        while True:
            message, files = system.receive_with_files(self._channel)
            match message.decode("utf-8").split():
                case ["fork", name]:
                    self._fork(name, files)
                case ["end", name]:
                    self.end(name)
                case ["report", name]:
                    self._channel.send(b"%d" % self.end(name))
                case ["preload"]:
                    with os.fdopen(files[0], "rb") as file:
                        file.seek(0)
                        pickle.load(file)()
                case words:
                    return words

    def end(self, name: str) -> int:
        pid = self.runners.pop(name)
        system.kill(pid)
        code = system.wait_for(pid)
        system.remove_folder(self._scratch_root / name)
        return code

    def _fork(self, name: str, files: list[int]) -> None:
        gc.freeze()  # or the child's collector would copy every page it visits
        pid = system.fork_onto(files)
        if pid == 0:
            self._channel.detach()
            serve(self._scratch_root / name, self._sandbox)
        self.runners[name] = pid
