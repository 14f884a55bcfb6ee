"""A file or folder of a download, be it on disk or in a zip."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from grader.model.message import tr
from grader.runner.limits import MB

LINK = tr("it is a link")
NOT_A_FILE = tr("it is not an ordinary file")


class RefusedError(Exception):
    """An entry is not read. The message completes "... was refused because"."""


class DownloadEntry(ABC):
    """A file or folder of a download."""

    __slots__ = ()

    name: str
    is_folder: bool
    refusal: str  # why it must not be opened at all, or ""

    @abstractmethod
    def children(self) -> Sequence["DownloadEntry"]: ...

    @abstractmethod
    def size(self) -> int:
        """The most bytes that `read` will handle."""

    @abstractmethod
    def modified(self) -> float: ...

    @abstractmethod
    def read(self) -> bytes: ...


class ReadBudget:
    """Reads entries until a total of bytes is used up."""

    def __init__(self, total: int) -> None:
        self._total = total
        self._left = total

    def read(self, entry: DownloadEntry, limit: int) -> bytes:
        size = entry.size()
        if size > limit:
            raise RefusedError(tr("it is larger than {size:g} MB", size=limit / MB))
        if size > self._left:
            raise RefusedError(
                tr("the files come to more than {size:g} MB in all", size=self._total / MB)
            )
        self._left -= size  # even if reading fails, since that costs as much
        return entry.read()


def cannot_read(error: OSError) -> RefusedError:
    return RefusedError(tr("it cannot be read ({why})", why=error.strerror))


def refused(name: str, reason: object) -> str:
    return tr("{name} was refused because {why}.", name=name, why=reason)
