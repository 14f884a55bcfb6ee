"""Puts the students in a download beside those on a roster."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256

from grader.model.message import tr
from grader.services.classroom.answer_store import AnswerStore
from grader.services.classroom.assignment import Assignment
from grader.services.classroom.directory import Directory
from grader.services.classroom.intake import StudentWork
from grader.services.classroom.names import words
from grader.services.classroom.sheets import Roster, RosterEntry, read_groups
from grader.services.classroom.student_record import Arrival, StudentRecord
from grader.services.classroom.teams import Teams
from grader.services.classroom.timing import notes_on_times, set_times

_SET_BY_HAND = tr("Give the right student the grade in overrides.csv.")
_STATE_FLAGS = {
    "draft": tr("Moodle has this as a draft that was never submitted. It was graded as it stands."),
    "no_submission": tr(
        "The worksheet says that nothing was submitted, but the download has work. Download both "
        "again, and check that no two groups have the same name."
    ),
}


def record_students(students: Iterable[StudentWork], answers: AnswerStore) -> list[StudentRecord]:
    return [
        StudentRecord(
            student.id,
            student.name,
            keys={id: answers.add(id, answer) for id, answer in student.answers.items()},
            filenames={id: answer.filename for id, answer in student.answers.items()},
            notebooks=answers.add_notebooks(student.notebooks),
            submitted=student.submitted,
            marked_late=student.marked_late,
            has_unread_files=student.has_unread_files,
            unreadable=student.unreadable,
            may_hide_writing=student.may_hide_writing,
            notes=student.notes,
            unmatched=student.unmatched,
            is_team=student.is_team,
            is_in_download=True,
            section=student.section,
            feedback_path=student.feedback_path,
            arrivals={
                id: Arrival(sha256(answer.data).hexdigest(), answer.submitted, answer.marked_late)
                for id, answer in student.answers.items()
            },
        )
        for student in students
    ]


def enrol_class(
    records: list[StudentRecord],
    layout: str,
    roster: Roster | None,
    assignment: Assignment,
    is_anonymous: bool = False,
) -> tuple[list[StudentRecord], list[str]]:
    """Everyone who gets a row, and notes for the instructor."""
    notes = list(roster.notes) if roster else []
    students: dict[str, RosterEntry] = {}
    if is_anonymous:
        if roster or assignment.groups:
            notes.append(
                tr("The download is anonymous, so no list of students can be matched to it.")
            )
    elif roster or assignment.groups:
        members = read_groups(assignment.groups) if assignment.groups else []
        if roster and not members and layout == roster.kind:
            members = _grouping_of(records, roster, layout)
        directory = Directory(*((roster.students, roster.kind) if roster else (members, "plain")))
        students = directory.students
        records = _with_roster(records, layout, directory, members, notes)
    elif layout != "folders" and any(record.is_team for record in records):
        notes.append(
            tr("This is group work, and each row is a team. {advice}", advice=_how_to_share(layout))
        )
    if deadline := assignment.deadline:
        set_times(records, students, deadline)
        notes += notes_on_times(records, layout, deadline)
    return records, notes


def _grouping_of(
    records: Sequence[StudentRecord], roster: Roster, layout: str
) -> list[RosterEntry]:
    """The roster's column of groups after which most of the download is named, if it has one."""
    directory = Directory(roster.students, roster.kind)
    for members in roster.groupings():
        teams = Teams(members, directory)
        if 2 * sum(bool(teams.named_by(record, layout)) for record in records) > len(records):
            return members
    return []


def _with_roster(
    records: Sequence[StudentRecord],
    layout: str,
    directory: Directory,
    members: Sequence[RosterEntry],
    notes: list[str],
) -> list[StudentRecord]:
    """Everyone in either, with each team's work given to its members."""
    on_roster = [student for student in directory.students.values() if student.group]
    may_be_sections = not members and directory.kind == "plain"
    if directory.kind == "moodle" and on_roster:
        members = on_roster  # These are the groups that Moodle made the download from.
    teams = Teams(members or on_roster, directory)
    named = [(teams.named_by(record, layout), record) for record in records]
    works = [(team, record) for team, record in named if team]
    individuals = [record for team, record in named if not team]
    _match(individuals, layout, directory)
    matched = [record for record in individuals if record.roster_id]
    strangers = [record for record in individuals if not record.roster_id]
    absent = set(directory.students).difference(record.roster_id for record in matched)

    shared = teams.hand_out(works, absent)
    for team, work in works:
        for record in matched:
            if record.roster_id in teams.members[team]:
                record.team = team
                record.flags.append(
                    tr("Their own work is graded, in place of that of {team}.", team=team)
                )
        if not any(row.team == team for row in shared):
            work.team = team
            strangers.append(work)
    by_members = teams.uploads_by_members(matched, absent, may_be_sections)
    by_members = [(team, work) for team, work in by_members if team not in dict(works)]
    shared += teams.hand_out(by_members, absent)
    notes += teams.notes
    if shared:
        notes.append(
            tr("A team's work counts for each of its members: {teams}.", teams=_listed(shared))
        )

    if not shared and not any(record.keys for record in matched):
        notes.append(tr("Nobody who handed in work is on the roster. Is it the right one?"))
    may_have_teams = absent and not teams.members
    if may_have_teams and (names := list(_like_teams(individuals, layout, directory))):
        notes.append(
            tr(
                "{name} may be a group, and then those who seem to have handed in nothing may be "
                "teammates. {advice}",
                name=names[0],
                advice=_how_to_share(layout),
            )
        )
    others = [*shared, *(StudentRecord(id, id) for id in absent)]
    for record in others:
        record.roster_id = record.id
    for record in *matched, *others:
        _enrol(record, directory)
    _keep_ids_apart([*matched, *strangers], layout, directory)
    return sorted([*matched, *others, *strangers], key=lambda record: record.id)


def _match(records: Sequence[StudentRecord], layout: str, directory: Directory) -> None:
    """Sets `roster_id` where there is no doubt, and a flag where there is."""
    owners = {e.id: set() if e.is_team else directory.owners(e, layout) for e in records}
    claims = Counter(min(ids) for ids in owners.values() if len(ids) == 1)
    taken = set()
    for record in sorted(records, key=lambda record: {record.id} != owners[record.id]):
        ids = owners[record.id]
        is_by_name = layout in ("moodle", "brightspace") and ids != {record.id}
        if len(ids) > 1:
            doubt = tr("This could be any of {ids} on the roster.", ids=", ".join(sorted(ids)))
            record.flags.append(f"{doubt} {_SET_BY_HAND}")
        elif not ids:
            record.flags.append(tr("This id is not on the roster."))
        elif is_by_name and claims[min(ids)] > 1:
            doubt = tr("This may be {id}, but so may another of the same name.", id=min(ids))
            record.flags.append(f"{doubt} {_SET_BY_HAND}")
        elif (id := min(ids)) in taken:
            record.flags.append(tr("This seems to be {id}, whose other folder counts.", id=id))
        else:
            record.roster_id = id
            taken |= ids


def _enrol(record: StudentRecord, directory: Directory) -> None:
    student = directory.students[record.roster_id or ""]
    record.name = student.name or record.name
    record.submitted = record.submitted or student.submitted
    record.section = student.section or record.section
    record.aliases = directory.own_aliases(student)
    if record.keys and student.state:
        record.flags.append(_STATE_FLAGS[student.state])


def _like_teams(
    records: Sequence[StudentRecord], layout: str, directory: Directory
) -> Iterator[str]:
    for record in records:
        if record.roster_id is None:
            yield record.name
        elif layout == "canvas" and record.name != record.id:
            # Canvas runs the words of a name together, and puts a group's in place of a member's.
            own = words(directory.students[record.roster_id].name)
            if own and not any(word in "".join(words(record.name)) for word in own):
                yield record.name


def _how_to_share(layout: str) -> str:
    if layout == "moodle":
        return tr("To give each member the grade, pass Moodle's grading worksheet as --roster.")
    if layout == "brightspace":
        return tr(
            "To give each member the grade, export the grades with Group Membership, or add "
            'groups = "groups.csv" to the assignment, with the columns student_id and group.'
        )
    return tr(
        'To give each member the grade, add groups = "groups.csv" to the assignment. That file is '
        "the LMS's export of group members, or a list with the columns student_id and group."
    )


def _listed(shared: Sequence[StudentRecord]) -> str:
    teams = sorted({record.team or "" for record in shared})
    first = ", ".join(teams[:5])
    return tr("{first} and {n} more", first=first, n=len(teams) - 5) if teams[5:] else first


def _keep_ids_apart(records: Sequence[StudentRecord], layout: str, directory: Directory) -> None:
    """A number in the download may be, by chance, another person's id on the roster."""
    for record in records:
        owners = directory.students.keys() & {record.id}
        if layout in ("moodle", "brightspace"):
            owners = directory.with_id(record.id)
        if owners and record.roster_id not in owners:
            record.id, record.is_in_download = f"{layout}-{record.id}", False
