"""A small process that keeps each save until the bell, whether or not a terminal is open.

Without it, one more save after the bell would wipe out the only copy of the work done in time.
"""

import subprocess
import sys
import tempfile
import time
import warnings
from contextlib import closing, suppress
from pathlib import Path

from grader.errors import DsdrillError
from grader.interview.session import Interview
from grader.practice.watching import signature
from grader.practice.workspace import Workspace
from grader.runner import system
from grader.runner.launch import python_command
from grader.store import try_lock

_LOOK_SECONDS = 0.1


def ensure_running(interview: Interview) -> None:
    if lock := try_lock(_lock_path(interview)):
        lock.close()
        with warnings.catch_warnings(action="ignore"):  # that it outlives us
            subprocess.Popen(
                python_command(__name__, str(interview.workspace.root.resolve())),
                cwd=tempfile.gettempdir(),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                **system.DETACHED,
            )


def main() -> None:
    with suppress(DsdrillError, OSError):  # the workspace has gone
        interview = Interview.unfinished(Workspace(Path(sys.argv[1])))
        if interview and (lock := try_lock(_lock_path(interview), patience=1)):
            with closing(lock):
                _record(interview)
            _lock_path(interview).unlink()


def _record(interview: Interview) -> None:
    seen = None
    while not interview.is_closed():
        left = interview.terms.bell - time.time()
        if (now := list(map(signature, interview.paths.values()))) != seen or left <= 0:
            seen = now
            interview.observe()
        time.sleep(max(0, min(left, _LOOK_SECONDS)))


def _lock_path(interview: Interview) -> Path:
    return interview.workspace.state / f"recording-{Path(interview.terms.folder).name}.lock"
