"""Puts the students in a download beside those on a roster."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from grader.classroom.assignment import Assignment
from grader.classroom.inbox import Inbox
from grader.classroom.intake import Student
from grader.classroom.sheets import Enrolled, Roster
from grader.errors import DsdrillError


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
    has_unread_files: bool = False
    unreadable: bool = False
    notes: list[str] = field(default_factory=list)
    unmatched: list[str] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)  # the roster's other ids that are theirs alone
    flags: list[str] = field(default_factory=list)  # like notes, but for the instructor's eyes only
    team: str | None = None  # the same for all who share one submission

    @property
    def ids(self) -> list[str]:
        return [self.id, *filter(None, [self.roster_id]), *self.aliases]


def take_in(students: Iterable[Student], inbox: Inbox) -> list[Entrant]:
    return [
        Entrant(
            student.id,
            student.name,
            keys={id: inbox.add(id, answer) for id, answer in student.answers.items()},
            filenames={id: answer.filename for id, answer in student.answers.items()},
            submitted=student.submitted,
            marked_late=student.marked_late,
            has_unread_files=student.has_unread_files,
            unreadable=student.unreadable,
            notes=student.notes,
            unmatched=student.unmatched,
        )
        for student in students
    ]


def with_roster(
    entrants: Sequence[Entrant], roster: Sequence[Enrolled], by_name: bool = False
) -> list[Entrant]:
    """Everyone in either. A folder may be named by any id or name that is one student's alone.

    `by_name` is for a download whose ids the roster cannot be expected to know.
    """
    unclaimed = {enrolled.id: enrolled for enrolled in roster}
    known_as: dict[str, set[str]] = defaultdict(set)
    for enrolled in roster:
        for alias in filter(None, (enrolled.id, enrolled.name, *enrolled.aliases)):
            known_as[alias.casefold()].add(enrolled.id)

    def enrol(entrant: Entrant, enrolled: Enrolled) -> Entrant:
        entrant.roster_id = enrolled.id
        entrant.name = enrolled.name or entrant.name
        entrant.submitted = entrant.submitted or enrolled.submitted
        entrant.aliases = [a for a in enrolled.aliases if len(known_as[a.casefold()]) == 1]
        return entrant

    for entrant in sorted(entrants, key=lambda entrant: entrant.id not in unclaimed):
        ids = {entrant.id} if entrant.id in unclaimed else known_as[entrant.id.casefold()]
        if by_name and (namesakes := known_as[entrant.name.casefold()]):
            if ids and not ids & namesakes:
                raise DsdrillError(
                    f"{entrant.name} is number {entrant.id} in the download, and the roster gives "
                    "that id to somebody else. Give the LMS's own sheet as --roster."
                )
            ids = ids or namesakes
        if len(ids) > 1:
            entrant.flags.append(f"This could be any of {', '.join(sorted(ids))} on the roster.")
        elif not ids:
            entrant.flags.append("This id is not on the roster.")
        elif found := unclaimed.pop(min(ids), None):
            enrol(entrant, found)
        else:
            entrant.flags.append(f"This seems to be {min(ids)}, whose other folder counts.")
    absent = [enrol(Entrant(id, id), enrolled) for id, enrolled in unclaimed.items()]
    return sorted([*entrants, *absent], key=lambda entrant: entrant.id)


def enrol_class(
    entrants: list[Entrant], layout: str, roster: Roster | None, assignment: Assignment
) -> tuple[list[Entrant], list[str]]:
    """Everyone who gets a row, and notes for the instructor."""
    notes = []
    if roster:
        # Moodle's participant numbers appear nowhere but in its own worksheet.
        by_name = layout == "moodle" and roster.kind != "moodle"
        entrants = with_roster(entrants, roster.students, by_name)
        if not any(entrant.keys and entrant.roster_id for entrant in entrants):
            notes.append("Nobody who handed in work is on the roster. Is it the right one?")
    if deadline := assignment.deadline:
        ids = {id for entrant in entrants for id in entrant.ids}
        if unknown := sorted({*deadline.extensions, *deadline.submitted} - ids):
            notes.append(
                f"The assignment's [extensions] or [submitted] has ids that are nobody's, "
                f"and so changed nothing: {', '.join(unknown)}."
            )
        in_doubt = (e for e in entrants if e.keys and (e.marked_late or layout != "canvas"))
        untimed = sum(not deadline.lateness(e.ids, e.submitted) for e in in_doubt)
        if untimed and deadline.rule.percent_per_day:
            notes.append(
                f"No time of submission is known for {untimed} of the students, "
                "so they lose nothing for lateness. Times can go under [submitted] in the "
                "assignment's file."
            )
    return entrants, notes
