"""What is read from a sheet, and what is written to one."""

from datetime import datetime
from typing import Literal

import msgspec


class RosterEntry(msgspec.Struct):
    """A student as a sheet lists them."""

    id: str
    name: str
    """Empty when the sheet gives none."""
    submitted: datetime | None = None
    aliases: tuple[str, ...] = ()
    """The row's other identifiers, by which the student's folder may be named."""
    group: str = ""
    due: datetime | None = None
    """The date that the LMS shows this student, which may be the same as everyone's."""
    extension: datetime | None = None
    has_unread_due: bool = False
    """The LMS gives this student a date of their own, in a form that could not be read."""
    state: Literal["", "draft", "no_submission"] = ""
    section: str = ""


class GradeEntry(msgspec.Struct):
    """A student's grade, to be written in a sheet."""

    share: float
    """Of full marks: from 0 to 1, unrounded."""
    points: float
    """The same, in the assignment's points."""
    comment: str
    """Plain text."""
