"""Kills the spawned runners that remain when the judge ends, however it ends."""

import shutil
import sys

from grader.runner import system


def main() -> None:
    runners: set[int] = set()
    for line in sys.stdin:  # a runner's pid comes when it starts, and again when it is gone
        runners ^= {int(line)}
    for pid in runners:
        system.kill(pid)
    shutil.rmtree(sys.argv[1], ignore_errors=True)
