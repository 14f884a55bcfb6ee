"""What a test and the code that it calls would share if they ran in one process.

Each side tells the other what has changed since they last spoke.
"""

import os
import random
import stat
import sys
from array import array
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any

_CODE = (".py", ".pyc", ".pyd", ".so", ".pth")
_TICK_NANOSECONDS = 50_000_000


class SharedRandomness:
    """The generators of `random` and `numpy.random`. Most draws move only a position."""

    def __init__(self) -> None:
        self._known: list[Any] = [None] * 4

    def changes(self) -> list[Any]:
        now = self._state()
        changed = [new if new != old else None for new, old in zip(now, self._known, strict=True)]
        self._known = now
        return changed

    def apply(self, changes: list[Any]) -> None:
        known = self._known = [new or old for new, old in zip(changes, self._known, strict=True)]
        if changes[0] or changes[1]:
            random.setstate((3, (*array("I", known[0]), known[1][0]), known[1][1]))
        if (changes[2] or changes[3]) and (numpy_random := sys.modules.get("numpy.random")):
            if not 0 <= known[3][0] <= len(keys := array("I", known[2])):
                raise ValueError("not a position")
            numpy_random.set_state(("MT19937", keys, *known[3]))

    def _state(self) -> list[Any]:
        _, words, gauss = random.getstate()
        state = [array("I", words[:-1]).tobytes(), [words[-1], gauss], *self._known[2:]]
        if numpy_random := sys.modules.get("numpy.random"):
            _, keys, *rest = numpy_random.get_state()
            state[2:] = keys.tobytes(), rest
        return state


class SharedFolder:
    """One side's copy of the homework's folder. A private file is neither sent nor replaced."""

    def __init__(self, root: Path, private: Collection[str] = ()) -> None:
        self.root = root
        self._private = {name.casefold() for name in private}
        self._known: dict[str, object] = {}

    def changes(self) -> list[Any]:
        """Each path, with a file's bytes, True for a folder, or None if it is gone."""
        now = dict(self._scan(str(self.root), ""))
        gone = [[name, None] for name in sorted(self._known.keys() - now.keys(), reverse=True)]
        new = [name for name in now if now[name] != self._known.get(name)]
        self._known = now | {name: self._backdated(name) for name in new if now[name] is not True}
        return gone + [[n, now[n] is True or (self.root / n).read_bytes()] for n in new]

    def assume_known(self, names: Collection[str]) -> None:
        """The other side has these already, and may have changed them as it loaded."""
        self._known = {name: at for name, at in self._scan(str(self.root), "") if name in names}

    def apply(self, changes: list[Any]) -> None:
        for name, contents in changes:
            path = self.root.joinpath(*PurePosixPath(name).parts).resolve()
            inside = path.relative_to(self.root).as_posix()
            if not self._is_shared(inside) or path == self.root:
                continue
            with suppress(FileNotFoundError, FileExistsError, IsADirectoryError, PermissionError):
                if contents is True:
                    path.mkdir(parents=True, exist_ok=True)
                elif contents is not None:
                    path.write_bytes(contents)
                    self._backdated(inside)
                elif not path.is_dir():
                    path.unlink()
                elif not any(path.iterdir()):
                    path.rmdir()
        if changes:
            self._known = dict(self._scan(str(self.root), ""))

    def _backdated(self, name: str) -> tuple[int, int]:
        """A file's time moves in ticks, so a second write of one length might not be seen."""
        found = (path := self.root / name).stat()
        os.utime(path, ns=(found.st_atime_ns, found.st_mtime_ns - _TICK_NANOSECONDS))
        return found.st_size, path.stat().st_mtime_ns

    def _is_shared(self, name: str) -> bool:
        name = name.casefold().rstrip(". ")
        return name not in self._private and not name.endswith(_CODE) and "__pycache__" not in name

    def _scan(self, folder: str, prefix: str) -> Iterator[tuple[str, object]]:
        with suppress(FileNotFoundError, PermissionError), os.scandir(folder) as entries:
            for entry in entries:
                if self._is_shared(name := prefix + entry.name):
                    if entry.is_dir(follow_symlinks=False):
                        yield name, True
                        yield from self._scan(entry.path, f"{name}/")
                    elif stat.S_ISREG((found := entry.stat(follow_symlinks=False)).st_mode):
                        yield name, (found.st_size, found.st_mtime_ns)
