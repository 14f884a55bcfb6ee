"""What one student handed in."""

from datetime import datetime

from msgspec import Struct, field


class Answer(Struct):
    filename: str  # the student's own, ending in .py, .sql or .ipynb
    data: bytes
    submitted: datetime | None = None  # when these bytes first came, if the LMS wrote it
    marked_late: bool = False


class Student(Struct, kw_only=True):
    id: str
    name: str
    answers: dict[str, Answer] = field(default_factory=dict)  # by exercise id
    submitted: datetime | None = None  # naive, and only ever a time that the LMS wrote
    marked_late: bool = False
    has_unread_files: bool = False
    unreadable: bool = False  # an answer is missing, and something unread may hide it
    is_team: bool = False  # the download itself shows that `id` and `name` are a team's
    notes: list[str] = field(default_factory=list)
    unmatched: list[str] = field(default_factory=list)
