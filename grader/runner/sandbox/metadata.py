"""Lets code copy its own files, though the sandbox allows no change of mode, owner or dates.

Landlock cannot tell whose file such a change is for, so the kernel has to refuse them all.
"""

import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any


def ignore_changes_within(folder: Path) -> None:
    for name in ("chmod", "fchmod", "chown", "lchown", "fchown", "utime"):
        setattr(os, name, _ignored_within(folder, getattr(os, name)))


def _ignored_within(folder: Path, change: Callable[..., None]) -> Callable[..., None]:
    @wraps(change)
    def ignored(path: Any, *args: Any, **kwargs: Any) -> None:
        if isinstance(path, int) or Path(os.fsdecode(path)).resolve().is_relative_to(folder):
            os.stat(path, dir_fd=kwargs.get("dir_fd"))
        else:
            change(path, *args, **kwargs)

    return ignored
