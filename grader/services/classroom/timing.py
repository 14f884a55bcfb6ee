"""When each student's work was due, and when each answer first came."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime

from grader.model.message import tr
from grader.services.classroom.deadline import Deadline
from grader.services.classroom.result_store import ResultStore
from grader.services.classroom.sheets import RosterEntry
from grader.services.classroom.student_record import Arrival, StudentRecord

_History = dict[str, dict[str, list[Arrival]]]  # by student id and exercise id


def set_times(
    records: Sequence[StudentRecord], students: Mapping[str, RosterEntry], deadline: Deadline
) -> None:
    """The assignment's own extensions beat the LMS's. A team is due when its last member is."""
    shown = {deadline.zoned(student.due) for student in students.values() if student.due}
    usual = deadline.due.replace(second=0, microsecond=0)  # Moodle shows no seconds.
    # An extension for the student 1 is not one for section 1.
    taken = {id for record in records for id in (*record.ids, record.team)}

    def due_for(record: StudentRecord) -> datetime:
        section = "" if record.section in taken else record.section
        for id in *record.ids, record.team or "", section:
            if id in deadline.extensions:
                return deadline.extensions[id]
        student = students.get(record.roster_id or "", RosterEntry("", ""))
        record.has_unread_due = student.has_unread_due
        if student.extension:
            return max(deadline.zoned(student.extension), deadline.due)
        own = deadline.zoned(student.due) if student.due else usual
        # If nobody is shown the assignment's date, an earlier one is only the LMS's usual date.
        return own if own > usual or (own < usual and usual in shown) else deadline.due

    teams = defaultdict(list)
    for record in records:
        record.due = due_for(record)
        stated = (deadline.submitted.get(id or "") for id in (*record.ids, record.team))
        record.stated_time = next(filter(None, stated), None)
        teams[record.team, None if record.team else record.id].append(record)
    for members in teams.values():
        due = max(member.due or deadline.due for member in members)
        has_unread_due = any(member.has_unread_due for member in members)
        for member in members:
            member.due, member.has_unread_due = due, has_unread_due
            for other in members:  # A time may be given only for the member who handed in.
                if other.keys == member.keys:
                    member.submitted = member.submitted or other.submitted
                    member.stated_time = member.stated_time or other.stated_time
            if has_unread_due and member.keys:
                member.flags.append(
                    tr(
                        "Moodle gives an extension or a due date that could not be read, so no "
                        "penalty was taken. Put the date under [extensions] in the assignment's "
                        "file."
                    )
                )


def notes_on_times(
    records: Sequence[StudentRecord], layout: str, deadline: Deadline
) -> Iterator[str]:
    ids = {id for record in records for id in (*record.ids, record.team)}
    extended = deadline.extensions.keys() - {record.section for record in records}
    if unknown := sorted(id for id in {*extended, *deadline.submitted} if id not in ids):
        yield tr(
            "The assignment's [extensions] or [submitted] has ids that are nobody's, and so "
            "changed nothing: {unknown}.",
            unknown=", ".join(unknown),
        )
    in_doubt = (e for e in records if e.keys and (e.marked_late or layout != "canvas"))
    untimed = sum(not deadline.lateness(record) for record in in_doubt)
    if untimed and deadline.rule.percent_per_day:
        yield tr(
            "No time of submission is known for {untimed} of the students, so they lose "
            "nothing for lateness. Times can go under [submitted] in the assignment's file.",
            untimed=untimed,
        )
    by_last_upload = (e for e in records if e.keys and not e.stated_time)
    if layout in ("moodle", "folders") and any(
        (lateness := deadline.lateness(record)) and lateness.share_lost for record in by_last_upload
    ):
        yield tr(
            "The roster has only the time of each student's last upload. So all of a late "
            "student's files count as late, except those that an earlier run into this folder "
            "saw on time. An earlier time can go under [submitted] in the assignment's file."
        )


def keep_first_arrivals(
    records: Sequence[StudentRecord], store: ResultStore, deadline: Deadline
) -> None:
    """An answer that an earlier run saw keeps the time that it had then.

    Moodle, Canvas and a roster tell only of a student's last upload, whatever it changed.
    """
    history = store.fact("arrivals", _History) or {}
    for record in records:
        may_be_stale = False
        for id, arrival in record.arrivals.items():
            seen = history.setdefault(record.id, {}).setdefault(id, [])
            now = arrival._replace(submitted=arrival.submitted or record.submitted)
            same = next((old for old in seen if old.digest == now.digest), None)
            if same:
                seen.remove(same)
                times = filter(None, (now.submitted, same.submitted))
                first = min(times, key=deadline.zoned, default=None)
                now = Arrival(now.digest, first, now.marked_late and same.marked_late)
            elif now.submitted and any(old.submitted == now.submitted for old in seen):
                # New work cannot have the time of the old. To keep it would hide the true one.
                may_be_stale |= arrival.submitted is None
                continue
            seen.append(now)
            # A time that has been taken off the roster no longer counts.
            is_timed = arrival.submitted or record.submitted
            record.arrivals[id] = now if is_timed else now._replace(submitted=None)
        if may_be_stale:
            record.flags.append(
                tr(
                    "The work has changed since an earlier run, but its time on the roster has "
                    "not. If the roster is older than the download, export it again."
                )
            )
    store.set_facts(arrivals=history)
