"""Imports the heavy libraries once and forks runners. It never sees anyone's source.

It outlives the judge by a moment, however the judge ends, to kill the runners that remain.
"""

import gc
import os
import shutil
import socket
import sys
import warnings
from contextlib import suppress
from typing import NoReturn

from grader.runner import system
from grader.runner.serve import serve, warm_up


def main() -> NoReturn:
    channel = socket.socket(fileno=0)
    runners: set[int] = set()
    try:
        with suppress(OSError):
            while _obey(channel, runners):
                pass
    finally:
        for pid in runners:
            system.kill(pid)
        for pid in runners:
            system.wait_for(pid)
        shutil.rmtree(sys.argv[1], ignore_errors=True)
    os._exit(0)


def _obey(channel: socket.socket, runners: set[int]) -> bool:
    message, files = system.receive_with_files(channel)
    match message.decode("utf-8").split():
        case ["import", *libraries]:
            warm_up(libraries)
        case ["fork"]:
            gc.freeze()  # or the child's collector would copy every page it visits
            with warnings.catch_warnings(action="ignore"):  # about a library's idle threads
                pid = system.fork_onto(files)
            if pid == 0:
                channel.detach()
                serve()
            runners.add(pid)
        case ["end", number]:
            runners.remove(int(number))
            system.kill(int(number))
            channel.send(b"%d" % system.wait_for(int(number)))
        case _:
            return False
    return True
