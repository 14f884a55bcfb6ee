"""What one student handed in."""

from datetime import datetime

from msgspec import Struct, field

from grader.model.submission import Submission


class ChosenAnswer(Struct):
    """The file that counts for one exercise."""

    filename: str  # the student's own, ending in its real suffix
    submission: Submission
    submitted: datetime | None = None  # when this code first came, if the LMS wrote it
    marked_late: bool = False  # Canvas marks every upload of this code as late

    @property
    def data(self) -> bytes:
        """All of its files together, to tell whether it has changed."""
        return b"".join(self.submission.files.values())


class StudentWork(Struct, kw_only=True):
    """One person or team in a download. What `id` is depends on the layout.

    - folders: the name of the folder or zip.
    - canvas: the gradebook's `ID`, of one member for a team, or an anonymous id.
    - moodle: the participant's number or, for a team, the group's. `name` is as in the folder.
    - blackboard: the username, or the group's name.
    - brightspace: its internal user number, which is not the sheet's `OrgDefinedId`. So `name`
      is what can be matched: `First Last` or `Last, First`. Some sites put the username or the
      `OrgDefinedId` before it, followed by a space or by ` - `.
    """

    id: str
    name: str
    answers: dict[str, ChosenAnswer] = field(default_factory=dict)  # by exercise id
    notebooks: dict[str, bytes] = field(default_factory=dict)  # likewise, with their outputs
    submitted: datetime | None = None  # naive, and only ever a time that the LMS wrote
    marked_late: bool = False
    has_unread_files: bool = False
    unreadable: bool = False  # an answer is missing, and something unread may hide it
    may_hide_writing: bool = False  # a written answer that was not found may yet be in it
    is_team: bool = False  # the download itself shows that `id` and `name` are a team's
    section: str = ""
    feedback_path: str = ""  # in a zip for the LMS's bulk upload
    notes: list[str] = field(default_factory=list)
    unmatched: list[str] = field(default_factory=list)
