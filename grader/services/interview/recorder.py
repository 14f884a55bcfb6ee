"""A small process that keeps each save until the deadline, whether or not a terminal is open.

Without it, one more save after the deadline would wipe out the only copy of the work done in time.
"""

import os
import subprocess
import sys
import time
import warnings
from contextlib import closing, suppress
from pathlib import Path

from grader.model.errors import DsdrillError, StoreError
from grader.runner import system
from grader.runner.host.launcher import python_command
from grader.services.interview.session import Interview, InterviewGone, Save
from grader.services.practice.watching import signature
from grader.services.practice.workspace import Workspace
from grader.services.store import try_lock

_LOOK_SECONDS = 0.1
_PATIENCE_SECONDS = 86400  # after the deadline, for a store that cannot be written
_HEARTBEAT_SECONDS = 2  # about all that putting the system's clock back can gain


def ensure_running(interview: Interview) -> None:
    if lock := try_lock(_lock_path(interview)):
        lock.close()
        root = interview.workspace.root.resolve()
        with warnings.catch_warnings(action="ignore"):  # that it outlives us
            subprocess.Popen(
                python_command(__name__, str(root)),
                cwd=root.anchor,  # where no file of the learner's can be taken for a module
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                **system.DETACHED,
            )


def main() -> None:
    with suppress(DsdrillError, OSError):  # the workspace has gone
        os.chdir(sys.argv[1])  # relative paths follow a workspace that is moved
        interview = Interview.unfinished(Workspace(Path()))
        if interview and (lock := try_lock(_lock_path(interview), patience=1)):
            with closing(lock), suppress(InterviewGone):
                record(interview)
            _lock_path(interview).unlink()


def record(interview: Interview) -> None:
    """While the store cannot be written, as on a full disk, the saves wait in memory."""
    waiting: list[Save] = []
    seen, due = None, 0.0
    while True:
        try:
            is_closed = interview.is_closed()
            if waiting:
                interview.add_saves(waiting)
                waiting.clear()
            if is_closed:
                return
            now = list(map(signature, interview.paths.values()))
            if now != seen or time.monotonic() >= due:
                seen, due = now, min(interview.observe(), _HEARTBEAT_SECONDS) + time.monotonic()
            time.sleep(max(0, min(due - time.monotonic(), _LOOK_SECONDS)))
        except InterviewGone:
            raise
        except StoreError:
            latest = {save.question: save.data for save in waiting}
            waiting += (s for s in interview.read_saves() if s.data != latest.get(s.question))
            if interview.clock() > interview.terms.deadline + _PATIENCE_SECONDS:
                return
            time.sleep(_LOOK_SECONDS)


def _lock_path(interview: Interview) -> Path:
    return interview.workspace.state / f"recording-{Path(interview.terms.folder).name}.lock"
