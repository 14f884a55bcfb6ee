"""Moodle's names: `{Full Name}_{participant_id}_assignsubmission_file[_{file}]`.

For teams, Moodle 4.1 and later write the group's name and the group's id, which look the same.
Only the folder of those who have no group differs: it has no id. Earlier versions give each
member a copy, as `{Group}-{Full Name}_{participant_id}`, so there the ids are people's.
"""

import re
from collections.abc import Sequence

from grader.services.classroom.intake.entries import DownloadEntry
from grader.services.classroom.intake.uploads import ClassList, StudentUploads, Upload

_NAME = re.compile(r"(?:(.*?)_([0-9]+)|([^_]+))_assignsubmission_([a-z]+)(?:_(.*)|(\.zip))?")


def by_student(entries: Sequence[DownloadEntry]) -> ClassList:
    students: dict[str, StudentUploads] = {}
    strays = []
    are_teams = False
    for entry in entries:
        if not (match := _NAME.fullmatch(entry.name)):
            strays.append(entry)
            continue
        name, number, default_group, plugin, filename, zipped = match.groups()
        are_teams |= bool(default_group)
        id = number or default_group
        student = students.setdefault(id, StudentUploads(id, name or id))
        if plugin == "onlinetext":
            student.has_text_entry = True
        else:
            student.uploads.append(Upload(entry, entry.name if zipped else filename or ""))
    for student in students.values():
        student.is_team = are_teams
    return ClassList("moodle", list(students.values()), strays)
