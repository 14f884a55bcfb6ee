"""One row of the grades: a student, and what they handed in."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from grader.model.message import tr


class Arrival(NamedTuple):
    """Which bytes were handed in for one exercise, and what is known of when."""

    digest: str
    submitted: datetime | None = None
    marked_late: bool = False


@dataclass
class StudentRecord:
    """A student, with the keys of their answers in place of the files."""

    id: str
    name: str
    roster_id: str | None = None
    keys: dict[str, str] = field(default_factory=dict)  # by exercise id
    filenames: dict[str, str] = field(default_factory=dict)
    notebooks: dict[str, str] = field(default_factory=dict)  # the keys of those that hold them
    submitted: datetime | None = None
    marked_late: bool = False
    has_unread_files: bool = False
    unreadable: bool = False
    may_hide_writing: bool = False  # a written answer that was not found may yet be in the files
    notes: list[str] = field(default_factory=list)
    unmatched: list[str] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)  # the roster's other ids that are theirs alone
    flags: list[str] = field(default_factory=list)  # like notes, but for the instructor's eyes only
    outdated_marks: list[str] = field(default_factory=list)  # a sentence on each
    team: str | None = None  # the same for all who share one submission
    is_team: bool = False  # the row stands for a whole team, whose members are not known
    is_in_download: bool = False  # under this very id
    arrivals: dict[str, Arrival] = field(default_factory=dict)  # by exercise id
    stated_time: datetime | None = None  # under [submitted], which beats any other
    due: datetime | None = None  # where it is not the assignment's
    has_unread_due: bool = False
    section: str = ""
    feedback_path: str = ""  # in a zip for the LMS's bulk upload; a team's members share it

    @property
    def ids(self) -> list[str]:
        return [self.id, *filter(None, [self.roster_id]), *self.aliases]

    def needs_marking(self, question_id: str) -> bool:
        """Whether there is an answer to a question that is marked by hand, or may be one."""
        return question_id in self.keys or self.may_hide_writing

    @property
    def notes_on_files(self) -> list[str]:
        if not (files := ", ".join(self.unmatched)):
            return self.notes
        return [*self.notes, tr("Matched to no exercise: {files}.", files=files)]
