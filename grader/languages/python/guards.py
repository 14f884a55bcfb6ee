"""Keeps ordinary code from reaching past its exercise. This is not a sandbox."""

import importlib
import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from grader.model.message import tr
from grader.runner import system

_STARTS_A_PROCESS = {
    "os.exec",
    "os.fork",
    "os.forkpty",
    "os.posix_spawn",
    "os.spawn",
    "os.startfile",
    "os.system",
    "subprocess.Popen",
    "_winapi.CreateProcess",
}


def guard_folders(folders: Iterable[str], on_open: Callable[[], None]) -> None:
    private = [Path(folder) for folder in folders]

    def hook(event: str, args: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(args[0], int):
            path = Path(os.fsdecode(args[0])).resolve()
            if any(path.is_relative_to(folder) for folder in private):
                on_open()

    sys.addaudithook(hook)


def guard_processes() -> None:
    own_pid = os.getpid()

    def refuse(*_: object) -> None:
        raise PermissionError(tr("graded code cannot start other processes; threads do work"))

    def hook(event: str, args: tuple[Any, ...]) -> None:
        if event in _STARTS_A_PROCESS:
            refuse()
        if event in ("os.kill", "os.killpg") and args[0] != own_pid:
            raise PermissionError(tr("graded code cannot signal other processes"))
        if event in ("os.kill", "os.killpg") and system.looks_like_outside_signal(args[1]):
            os._exit(128 + args[1])  # or its crash would be blamed on the machine

    sys.addaudithook(hook)
    system.replace_unaudited_spawn(refuse)


def after_imports(action: Callable[[list[str]], None]) -> None:
    """When an import and all those inside it have finished, tell `action` its package."""
    # Every way to import a new module ends up here; there is no public hook for "after".
    machinery: Any = importlib._bootstrap
    find_and_load = machinery._find_and_load
    depth = 0

    def watched(name: str, *args: Any, **kwargs: Any) -> Any:
        nonlocal depth
        depth += 1
        modules_before = len(sys.modules)
        try:
            return find_and_load(name, *args, **kwargs)
        finally:
            if depth == 1 and len(sys.modules) != modules_before:
                action([name.partition(".")[0]])
            depth -= 1

    machinery._find_and_load = watched
