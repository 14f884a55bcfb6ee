"""Puts the students in a download beside those on a roster."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from grader.classroom.inbox import Inbox
from grader.classroom.intake import Student
from grader.classroom.sheets import Enrolled


@dataclass
class Entrant:
    """A student, with the keys of their answers in place of the files."""

    id: str
    name: str
    roster_id: str | None = None
    keys: dict[str, str] = field(default_factory=dict)  # by exercise id
    filenames: dict[str, str] = field(default_factory=dict)
    submitted: datetime | None = None
    marked_late: bool = False
    unreadable: bool = False
    notes: list[str] = field(default_factory=list)
    unmatched: list[str] = field(default_factory=list)

    @property
    def ids(self) -> list[str]:
        return [self.id, *filter(None, [self.roster_id])]


def take_in(students: Iterable[Student], inbox: Inbox) -> list[Entrant]:
    return [
        Entrant(
            student.id,
            student.name,
            keys={id: inbox.add(id, answer) for id, answer in student.answers.items()},
            filenames={id: answer.filename for id, answer in student.answers.items()},
            submitted=student.submitted,
            marked_late=student.marked_late,
            unreadable=student.unreadable,
            notes=student.notes,
            unmatched=student.unmatched,
        )
        for student in students
    ]


def with_roster(entrants: Sequence[Entrant], roster: Sequence[Enrolled]) -> list[Entrant]:
    """Everyone in either. A folder may be named by any id or name that is one student's alone."""
    unclaimed = {enrolled.id: enrolled for enrolled in roster}
    known_as: dict[str, set[str]] = defaultdict(set)
    for enrolled in roster:
        for alias in filter(None, (enrolled.id, enrolled.name, *enrolled.aliases)):
            known_as[alias.casefold()].add(enrolled.id)
    for entrant in sorted(entrants, key=lambda entrant: entrant.id not in unclaimed):
        ids = {entrant.id} if entrant.id in unclaimed else known_as[entrant.id.casefold()]
        if len(ids) == 1 and (found := unclaimed.pop(min(ids), None)):
            entrant.roster_id = found.id
            entrant.name = found.name or entrant.name
            entrant.submitted = entrant.submitted or found.submitted
        else:
            why = "matches more than one student, or one who has another folder" if ids else ""
            entrant.notes.append(f"This id {why or 'is not on the roster'}.")
    absent = [Entrant(one.id, one.name or one.id, one.id) for one in unclaimed.values()]
    return sorted([*entrants, *absent], key=lambda entrant: entrant.id)
