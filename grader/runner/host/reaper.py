"""Kills the spawned runners that remain when the judge ends, however it ends."""

import sys
from pathlib import Path

from grader.runner import system


def main() -> None:
    runners: set[int] = set()
    for pid in map(int, sys.stdin):  # it comes when a runner starts, and negated when it is gone
        if pid > 0:
            runners.add(pid)
        else:
            runners.discard(-pid)
    for pid in runners:
        system.kill(pid)
    system.remove_folder(Path(sys.argv[1]))
