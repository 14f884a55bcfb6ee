"""What is read from a sheet, and what is written to one."""

from datetime import datetime

import msgspec


class Enrolled(msgspec.Struct):
    id: str
    name: str
    """Empty when the sheet gives none."""
    submitted: datetime | None = None
    aliases: tuple[str, ...] = ()
    """The row's other identifiers, by which the student's folder may be named."""


class Mark(msgspec.Struct):
    share: float
    """Of full marks: from 0 to 1, unrounded."""
    points: float
    """The same, in the assignment's points."""
    comment: str
    """Plain text."""
