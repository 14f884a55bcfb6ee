"""Notices saves by looking at the files, which works for any editor and any file system.

File events go missing under WSL and on network drives, and a few hundred `stat` calls are cheap.
"""

import threading
from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path

from grader.runner import system

_TICK_SECONDS = 0.005
_TICKS_BETWEEN_SWEEPS = 50
_SETTLING_SECONDS = 0.002

Signature = tuple[int, int, int, int] | None


def signature(path: Path) -> Signature:
    """None if the file is missing or empty, as it is for a moment while an editor saves it."""
    try:
        status = path.stat()
    except OSError:
        return None
    parts = status.st_mtime_ns, status.st_size, status.st_ctime_ns, status.st_ino
    return parts if status.st_size else None


class Watcher:
    """Calls a function whenever one of these files is saved."""

    def __init__(self, paths: Iterable[Path], on_change: Callable[[Path], object]) -> None:
        """`on_change` is called from another thread."""
        self.focus: Path | None = None  # looked at far more often than the rest
        self._seen = {path: signature(path) for path in paths}
        self._on_change = on_change
        self._stopped = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def _watch(self) -> None:
        vanished: set[Path] = set()
        for tick in count(1):
            if self._stopped.wait(_TICK_SECONDS):
                return
            if tick % _TICKS_BETWEEN_SWEEPS:
                if (focus := self.focus) and self._seems_saved(focus) and signature(focus):
                    self._look(focus)
                continue
            changed = {p: now for p, was in self._seen.items() if (now := signature(p)) != was}
            gone = {path for path, now in changed.items() if not now}
            for path in changed.keys() - (gone - vanished):  # gone counts on a second sweep
                self._look(path)
            vanished = gone

    def _seems_saved(self, path: Path) -> bool:
        """A look that is never in an editor's way. What it misses, the next sweep finds."""
        try:
            status = system.stat_without_opening(path)
        except OSError:
            return False
        seen = self._seen[path]
        is_same = seen and seen[:2] == (status.st_mtime_ns, status.st_size)
        return status.st_size > 0 and not is_same

    def _look(self, path: Path) -> None:
        now = signature(path)
        if now == self._seen[path] or self._stopped.wait(_SETTLING_SECONDS):
            return
        if now == signature(path):
            self._seen[path] = now
            self._on_change(path)
