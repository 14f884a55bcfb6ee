"""What lateness costs."""

from collections.abc import Mapping
from datetime import datetime, tzinfo
from math import ceil
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from grader.services.classroom.student_record import StudentRecord

_DAY_SECONDS = 24 * 3600
Percent = Annotated[float, Meta(ge=0, le=100)]


class LateRule(Struct, frozen=True, forbid_unknown_fields=True):
    """How much of the points is lost for each day late."""

    percent_per_day: Percent
    most_percent: Percent = 100
    grace_minutes: Annotated[float, Meta(ge=0)] = 0

    def lateness(self, submitted: datetime, due: datetime) -> "Lateness":
        """Each 24 hours that have begun count as a day."""
        seconds = submitted.timestamp() - due.timestamp()
        days = ceil(seconds / _DAY_SECONDS) if seconds > 60 * self.grace_minutes else 0
        return Lateness(submitted, days, min(days * self.percent_per_day, self.most_percent) / 100)


class Lateness(NamedTuple):
    """When some work came, and what that costs."""

    submitted: datetime
    days: int
    share_lost: float  # of the points earned


class Deadline(NamedTuple):
    """When an assignment is due, and who has another date."""

    due: datetime
    zone: tzinfo  # of any time that comes without one
    rule: LateRule
    extensions: Mapping[str, datetime]
    submitted: Mapping[str, datetime]  # the instructor's word, which beats the LMS's

    def zoned(self, time: datetime) -> datetime:
        return time.replace(tzinfo=time.tzinfo or self.zone)

    def lateness(self, record: StudentRecord, exercise_id: str = "") -> Lateness | None:
        """Of one answer, or else of the last upload. None if nobody has said when it came."""
        arrival = record.arrivals.get(exercise_id)
        submitted = record.stated_time or (arrival and arrival.submitted) or record.submitted
        if submitted is None:
            return None
        submitted = self.zoned(submitted)
        if record.has_unread_due or (record.marked_late and arrival and not arrival.marked_late):
            return Lateness(submitted, 0, 0.0)
        return self.rule.lateness(submitted, record.due or self.due)
