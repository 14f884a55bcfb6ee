"""Entries in a zip, as a tree. A zip's headers are claims, and none is taken on trust."""

import re
import stat
import time
import zlib
from collections import defaultdict
from io import BytesIO
from pathlib import Path
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from grader.model.message import tr
from grader.services.classroom.intake import limits
from grader.services.classroom.intake.entries import (
    LINK,
    NOT_A_FILE,
    DownloadEntry,
    RefusedError,
    cannot_read,
)

_ENCRYPTED = 0x1
_UTF8_NAME = 0x800
_ENTRY_SIGNATURE = b"PK\x01\x02"
_ABSOLUTE = re.compile(r"/|[A-Za-z]:/")
_ARCHIVE = re.compile(r"(.+?)\.(zip|rar|7z|tar|tgz|(?:tar\.)?(?:gz|bz2|xz|zst))", re.IGNORECASE)
# zipfile has no one error for a damaged zip.
_DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, OverflowError, RuntimeError, ValueError)

_Member = tuple[str, ZipInfo]  # the path below some folder, and its header


def require_zip(name: str) -> None:
    if not name.lower().endswith(".zip"):
        raise RefusedError(tr("only zip archives are opened"))


def archive_stem(name: str) -> str | None:
    """The name without its suffix, if it is that of an archive of any kind."""
    match = _ARCHIVE.fullmatch(name)
    return match[1] if match else None


def open_zip(source: Path | BytesIO) -> ZipFile:
    try:
        return ZipFile(source)
    except PermissionError as error:
        raise cannot_read(error) from None
    except _DAMAGE:
        raise RefusedError(tr("it is damaged or is not a zip")) from None


def zip_in_memory(data: bytes, most_entries: int) -> DownloadEntry:
    # Counted before zipfile builds an object for each, whatever number the zip declares.
    if data.count(_ENTRY_SIGNATURE) > most_entries:
        raise RefusedError(tr("it holds more than {n:,} entries", n=most_entries))
    return top_folder(open_zip(BytesIO(data)))


def top_folder(archive: ZipFile) -> DownloadEntry:
    return _ZippedFolder("", archive, [(_path(info), info) for info in archive.infolist()])


class _ZippedFolder(DownloadEntry):
    """Sorts its members only when asked, so that junk costs nothing to leave unopened."""

    __slots__ = ("_archive", "_members", "name")
    is_folder = True
    refusal = ""

    def __init__(self, name: str, archive: ZipFile, members: list[_Member]) -> None:
        self.name = name
        self._archive = archive
        self._members = members

    def children(self) -> list[DownloadEntry]:
        archive = self._archive
        files: list[DownloadEntry] = []
        folders: defaultdict[str, list[_Member]] = defaultdict(list)
        for path, info in self._members:
            first, slash, rest = path.partition("/")
            if len(path) > limits.ZIP_PATH_LENGTH:
                files.append(
                    _ZippedFile(f"{path[:60]}…", archive, info, tr("its path is too long"))
                )
            elif first == ".." or _ABSOLUTE.match(path):
                files.append(
                    _ZippedFile(path, archive, info, tr("its path leads out of its folder"))
                )
            elif slash:
                folders[first].append((rest, info))
            elif path:
                files.append(_ZippedFile(path, archive, info, _refusal(info)))
        return files + [_ZippedFolder(name, archive, below) for name, below in folders.items()]

    def size(self) -> int:
        return 0

    def modified(self) -> float:
        return 0

    def read(self) -> bytes:
        raise RefusedError(NOT_A_FILE)


class _ZippedFile(DownloadEntry):
    __slots__ = ("_archive", "_info", "name", "refusal")
    is_folder = False

    def __init__(self, name: str, archive: ZipFile, info: ZipInfo, refusal: str) -> None:
        self.name = name
        self.refusal = refusal
        self._archive = archive
        self._info = info

    def children(self) -> list[DownloadEntry]:
        return []

    def size(self) -> int:
        # Packing adds a few bytes to what cannot be compressed; far more than that is padding.
        return max(self._info.file_size, self._info.compress_size // 2)

    def modified(self) -> float:
        return time.mktime((*self._info.date_time, 0, 0, -1))

    def read(self) -> bytes:
        if self._info.flag_bits & _ENCRYPTED:
            raise RefusedError(tr("it needs a password"))
        if self._info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            # zipfile would unpack bzip2 and LZMA without any bound.
            raise RefusedError(tr("it is compressed by a method other than the usual Deflate"))
        try:
            with self._archive.open(self._info) as file:
                # An entry that is longer than it claims stops here, and fails its checksum.
                return file.read(self._info.file_size + 1)
        except _DAMAGE:
            raise RefusedError(tr("it is damaged")) from None


def _path(info: ZipInfo) -> str:
    path = info.orig_filename.replace("\\", "/")
    if not path.isascii():
        if not info.flag_bits & _UTF8_NAME:
            # macOS writes UTF-8 without saying so. Escapes keep names in other encodings apart.
            path = path.encode("cp437").decode("utf-8", "backslashreplace")
        path = normalize("NFC", path)
    if "./" in path or "//" in path:
        path = re.sub(r"(?:^|(?<=/))\./+|(?<=/)/+", "", path)
    is_folder = stat.S_ISDIR(info.external_attr >> 16)
    return f"{path}/" if is_folder and path and not path.endswith("/") else path


def _refusal(info: ZipInfo) -> str:
    kind = stat.S_IFMT(info.external_attr >> 16)
    if kind == stat.S_IFLNK:
        return LINK
    return "" if kind in (0, stat.S_IFREG) else NOT_A_FILE
