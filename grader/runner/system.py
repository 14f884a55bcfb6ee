"""Every call that differs between POSIX and Windows."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import weakref
from contextlib import suppress
from pathlib import Path
from typing import Any

from grader.runner import limits

_OWNED_FOLDERS: "list[weakref.finalize[[Path], object]]" = []
_PAUSES_FOR_OPEN_FILE = [0.01, 0.04, 0.15, 0.3, 0.5] if sys.platform == "win32" else []
# macOS has fork, but its system libraries do not survive one.
CAN_FORK = sys.platform == "linux"
HAS_SANDBOX = sys.platform in ("linux", "darwin")
CAN_SEE_SLEEP = sys.platform == "linux"
# The longest single wait of the main thread. On Windows, Ctrl-C takes effect only between waits.
WAIT_SECONDS = 0.1 if sys.platform == "win32" else None
OUTSIDE_SIGNALS = {
    getattr(signal, name, None) for name in ("SIGKILL", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGSTOP")
}


def favour_throughput() -> None:
    """Let a runner finish a batch of calls, and not give way to its judge after each."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def folder_for(owner: object) -> Path:
    """A temporary one, which lasts as long as its owner."""
    folder = Path(tempfile.mkdtemp(prefix="dsdrill-"))
    _OWNED_FOLDERS[:] = [each for each in _OWNED_FOLDERS if each.alive]
    _OWNED_FOLDERS.append(weakref.finalize(owner, remove_folder, folder))
    return folder


def remove_owned_folders() -> None:
    """For a process that ends without Python's own cleaning up."""
    for remove in _OWNED_FOLDERS:
        remove()


def move_over(draft: Path, path: Path) -> None:
    """Windows refuses while either is open, as it is for a moment when a scanner or we read it."""
    for pause in _PAUSES_FOR_OPEN_FILE:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)


def remove_folder(folder: Path) -> None:
    try:
        folder.rmdir()
    except OSError:
        with suppress(RecursionError):  # a runner may nest folders as deep as it likes
            shutil.rmtree(folder, ignore_errors=True)


if sys.platform == "win32":
    import subprocess

    DETACHED: dict[str, Any] = {
        "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    }

    def kill(pid: int) -> None:
        with suppress(OSError):
            os.kill(pid, signal.SIGTERM)

    def ask_for_stack(pid: int) -> bool:
        return False

    def confine_runner(output: int) -> None:
        pass

    def looks_like_outside_signal(number: int) -> bool:
        return False

    def replace_unaudited_spawn(replacement: Any) -> None:
        pass

    def stat_without_opening(path: Path) -> os.stat_result:
        """From the folder's listing, which may lag. While `stat` runs, nobody can replace it."""
        with os.scandir(path.parent) as entries:
            for entry in entries:
                if entry.name == path.name:
                    return entry.stat()
        raise FileNotFoundError(path)

else:
    import socket

    # A session of its own: no terminal to read from, and Ctrl-C reaches only the judge.
    DETACHED: dict[str, Any] = {"start_new_session": True}

    def kill(pid: int) -> None:
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)
        with suppress(OSError):
            os.kill(pid, signal.SIGKILL)

    def ask_for_stack(pid: int) -> bool:
        """Have a runner write down where it is, and end."""
        with suppress(OSError):
            os.kill(pid, signal.SIGUSR1)
        return True

    def confine_runner(output: int) -> None:
        import faulthandler
        import resource

        faulthandler.register(signal.SIGUSR1, output, all_threads=False, chain=True)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        ceilings = {
            resource.RLIMIT_DATA: limits.RESERVED_BYTES,
            resource.RLIMIT_FSIZE: limits.FILE_BYTES,
        }
        for kind, ceiling in ceilings.items():
            with suppress(ValueError, OSError):  # already lower, or not supported
                resource.setrlimit(kind, (ceiling, ceiling))

    def looks_like_outside_signal(number: int) -> bool:
        """One that ends or stops this process, as a user or the system would send it."""
        return number in OUTSIDE_SIGNALS and not callable(signal.getsignal(number))

    def replace_unaudited_spawn(replacement: Any) -> None:
        """`multiprocessing` and joblib start processes by a call that raises no audit event."""
        import _posixsubprocess

        vars(_posixsubprocess)["fork_exec"] = replacement

    def stat_without_opening(path: Path) -> os.stat_result:
        return path.stat()

    def send_with_files(channel: socket.socket, message: bytes, files: list[int]) -> None:
        socket.send_fds(channel, [message], files)

    def receive_with_files(channel: socket.socket) -> tuple[bytes, list[int]]:
        message, files, _, _ = socket.recv_fds(channel, 4096, 3)
        return message, files

    def fork_onto(files: list[int]) -> int:
        """Fork, with `files` as the child's standard streams. Returns 0 in the child."""
        pid = os.fork()
        if pid == 0:
            os.setsid()
            for stream, file in enumerate(files):
                os.dup2(file, stream)
        for file in files:
            os.close(file)
        return pid

    def wait_for(pid: int) -> int:
        return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


def run_in_foreground(command: list[str], cwd: Path, env: dict[str, str] | None = None) -> int:
    """On this terminal. Until it ends, Ctrl-C is meant for it alone."""
    usual = signal.signal(signal.SIGINT, lambda *_: None)
    try:
        return subprocess.run(command, cwd=cwd, env=env, check=False).returncode
    finally:
        signal.signal(signal.SIGINT, usual)
