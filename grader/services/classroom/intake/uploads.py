"""Whose each entry of a download is, as far as names tell before any work is read."""

import sys
from datetime import datetime
from typing import Literal, NamedTuple

from msgspec import Struct, field

from grader.services.classroom.intake.entries import DownloadEntry

DownloadLayout = Literal["folders", "canvas", "moodle", "blackboard", "brightspace"]
ADDED_BY_HAND = sys.maxsize  # the order of a folder that was put beside an LMS's files


class Upload(NamedTuple):
    """A file, zip or folder that a student sent, and when."""

    entry: DownloadEntry
    name: str  # without what the LMS added; "" for the student's folder itself
    order: int = 0  # higher for what the LMS received later
    time: datetime | None = None
    marked_late: bool = False

    @property
    def arrival(self) -> tuple[bool, int]:
        """Lower for an upload that is known to have come earlier."""
        return self.marked_late, self.order if self.time else 0


class StudentUploads(Struct):
    """All that one student or team sent, not yet opened."""

    id: str
    name: str
    uploads: list[Upload] = field(default_factory=list)
    marked_late: bool = False
    has_text_entry: bool = False
    is_team: bool = False
    is_anonymous: bool = False
    receipt: DownloadEntry | None = None
    section: str = ""  # the name of its folder or zip, if there are several


class ClassList(NamedTuple):
    """The entries of one folder, shared out among students."""

    layout: DownloadLayout
    students: list[StudentUploads]
    strays: list[DownloadEntry]
    notes: tuple[str, ...] = ()
