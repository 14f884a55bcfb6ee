"""Entries on disk. Links are never followed, and only ordinary files are opened."""

import os
import stat
import sys
from collections.abc import Iterable
from pathlib import Path
from unicodedata import normalize

from grader.services.classroom.intake.entries import LINK, NOT_A_FILE, DownloadEntry, cannot_read


class Disk:
    """Lists folders, leaving out the paths that are no part of the download."""

    def __init__(self, ignore: Iterable[Path]) -> None:
        paths = [path.resolve() for path in ignore]
        self._ignored = {os.path.normcase(path) for path in paths}
        self._above_ignored = {os.path.normcase(up) for path in paths for up in path.parents}

    def entries(self, folder: Path | str) -> list["DiskEntry"]:
        try:
            with os.scandir(folder) as listing:
                return [DiskEntry(self, found) for found in listing if not self._ignores(found)]
        except OSError as error:
            raise cannot_read(error) from None

    def _ignores(self, found: os.DirEntry[str]) -> bool:
        path = os.path.normcase(found.path)
        if path in self._ignored:
            return True
        # A folder that was made only to hold the output is not a student.
        return path in self._above_ignored and not self.entries(found.path)


class DiskEntry(DownloadEntry):
    """A file or folder on disk."""

    __slots__ = ("_disk", "_found", "is_folder", "name", "refusal")

    def __init__(self, disk: Disk, found: os.DirEntry[str]) -> None:
        self._disk = disk
        self._found = found
        # macOS splits accents from their letters, and a roster does not.
        self.name = normalize("NFC", os.fsencode(found.name).decode("utf-8", "backslashreplace"))
        self.refusal = _refusal(found)
        self.is_folder = not self.refusal and found.is_dir()

    @property
    def path(self) -> Path:
        return Path(self._found.path)

    def children(self) -> list["DiskEntry"]:
        return self._disk.entries(self._found.path)

    def size(self) -> int:
        return self._status().st_size

    def modified(self) -> float:
        return self._status().st_mtime

    def read(self) -> bytes:
        try:
            return self.path.read_bytes()
        except OSError as error:
            raise cannot_read(error) from None

    def _status(self) -> os.stat_result:
        try:
            return self._found.stat(follow_symlinks=False)
        except OSError as error:
            raise cannot_read(error) from None


def _refusal(found: os.DirEntry[str]) -> str:
    if found.is_symlink():
        return LINK
    if sys.platform == "win32":
        tag = found.stat(follow_symlinks=False).st_reparse_tag
        if tag == stat.IO_REPARSE_TAG_MOUNT_POINT:  # a junction
            return LINK
    return "" if found.is_file() or found.is_dir() else NOT_A_FILE
