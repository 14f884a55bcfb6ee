"""Finds results folders. It imports nothing slow, since `dsdrill web` asks at its start."""

import os
from contextlib import suppress
from pathlib import Path

_DEEPEST, _MOST_LOOKED_AT, _MOST_OF_ONE = 3, 2000, 100  # folders


def is_results_folder(folder: Path) -> bool:
    with suppress(OSError):  # a copy of one may have lost its hidden folder
        has_files = all((folder / name).is_file() for name in ("results.json", "grades.csv"))
        return has_files or (folder / ".dsdrill" / "run.sqlite3").is_file()
    return False


def results_folders(near: Path) -> list[Path]:
    """Those in this folder or a little below it. The search is short, even in a home folder."""
    found, queue = [], [(near, 0)]
    for folder, depth in queue:
        if is_results_folder(folder):
            found.append(folder)
        elif depth < _DEEPEST and len(queue) < _MOST_LOOKED_AT:
            _, inside, _ = next(os.walk(folder), ("", [], []))
            names = sorted(name for name in inside if not name.startswith("."))
            queue += [(folder / name, depth + 1) for name in names[:_MOST_OF_ONE]]
    return found
