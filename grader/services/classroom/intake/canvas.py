"""Canvas's names: `{lastfirst}[_LATE]_{user_id}_{attachment_id}_{file}`."""

import re
from collections.abc import Callable, Sequence
from statistics import median_low
from typing import NamedTuple

from grader.services.classroom.intake.archives import archive_stem
from grader.services.classroom.intake.entries import DownloadEntry
from grader.services.classroom.intake.uploads import ClassList, StudentUploads, Upload

_ENDING = r"(?:([0-9]{1,20})_(.+)|(?:text|link)\.html)$"
_ANONYMOUS = re.compile(rf"(LATE_)?anon_([A-Za-z0-9]+)_{_ENDING}")
_IDS = re.compile(rf"_(?=([0-9]+)_{_ENDING})")  # looks ahead, to find overlapping readings too
_FEWEST_USUAL_DIGITS = 3


class _Reading(NamedTuple):
    name: str
    late: bool
    user: str
    attachment: str  # "" for a text entry
    filename: str


def by_student(entries: Sequence[DownloadEntry]) -> ClassList:
    readings = [_readings(entry.name) for entry in entries]
    oddness = _oddness([ways[0] for ways in readings if len(ways) == 1])
    students: dict[str, StudentUploads] = {}
    strays = []
    names_clash = False
    for entry, ways in zip(entries, readings, strict=True):
        if not ways:
            strays.append(entry)
            continue
        reading = ways[0] if len(ways) == 1 else min(ways, key=oddness)
        name = reading.name or reading.user
        student = students.setdefault(reading.user, StudentUploads(reading.user, name))
        names_clash |= student.name != name
        student.marked_late |= reading.late
        student.is_anonymous = bool(_ANONYMOUS.match(entry.name))
        if reading.attachment:
            order = int(reading.attachment)
            student.uploads.append(Upload(entry, reading.filename, order, marked_late=reading.late))
        else:
            student.has_text_entry = True

    # Plain folders and zips can look like this too: `jane_2025_10_hw` and `bo_2025_10_hw`.
    matched = [entry for entry, ways in zip(entries, readings, strict=True) if ways]
    files = [entry for entry in matched if not entry.is_folder]
    if not files or (names_clash and all(archive_stem(entry.name) for entry in files)):
        return ClassList("canvas", [], list(entries))
    return ClassList("canvas", list(students.values()), strays)


def may_be_chance(class_list: ClassList) -> bool:
    """Whether these could as well be one student's own names, such as `hw_1_2_sorting.py`."""
    orders = [str(upload.order) for student in class_list.students for upload in student.uploads]
    return (
        len({student.name for student in class_list.students}) == 1
        and bool(orders)
        and all(len(order) < _FEWEST_USUAL_DIGITS for order in orders)
    )


def _readings(text: str) -> list[_Reading]:
    """Every way to read it: the student's name and the file's may both hold numbers."""
    if match := _ANONYMOUS.match(text):
        return [_Reading("", bool(match[1]), match[2], match[3] or "", match[4] or "")]
    readings = []
    for match in _IDS.finditer(text):
        before = text[: match.start()]
        name = before.removesuffix("_LATE")
        reading = _Reading(name, name != before, match[1], match[2] or "", match[3] or "")
        if reading.late:  # Canvas puts names in lower case, so this is its own mark
            return [reading]
        readings.append(reading)
    return readings


def _oddness(certain: list[_Reading]) -> Callable[[_Reading], tuple[bool, int]]:
    """How unlike the rest of the class a reading is. Of equals, the leftmost is taken."""
    known = {(reading.name, reading.user) for reading in certain}
    uploads = [reading for reading in certain if reading.attachment]
    user_digits = median_low([len(reading.user) for reading in uploads] or [0])
    attachment_digits = median_low([len(reading.attachment) for reading in uploads] or [0])

    def distance(number: str, usual: int) -> int:
        if not number:
            return 0
        return abs(len(number) - usual) if usual else len(number) < _FEWEST_USUAL_DIGITS

    return lambda reading: (
        (reading.name, reading.user) not in known,
        distance(reading.user, user_digits) + distance(reading.attachment, attachment_digits),
    )
