"""Kills the spawned runners that remain when the judge ends, however it ends."""

import sys
from pathlib import Path

from grader.runner import system


def main() -> None:
    runners: set[int] = set()
    for line in sys.stdin:  # a runner's pid comes when it starts, and again when it is gone
        runners ^= {int(line)}
    for pid in runners:
        system.kill(pid)
    system.remove_folder(Path(sys.argv[1]))
