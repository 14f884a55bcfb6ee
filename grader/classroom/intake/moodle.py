"""Moodle's names: `{Full Name}_{participant_id}_assignsubmission_file[_{file}]`."""

import re
from collections.abc import Sequence

from grader.classroom.intake.entries import Entry
from grader.classroom.intake.handin import Handin, Sorting, Upload

_NAME = re.compile(r"(.*?)_([0-9]+)_assignsubmission_([a-z]+)(?:_(.*)|(\.zip))?")


def sort_entries(entries: Sequence[Entry]) -> Sorting:
    handins: dict[str, Handin] = {}
    strays = []
    for entry in entries:
        if not (match := _NAME.fullmatch(entry.name)):
            strays.append(entry)
            continue
        name, participant, plugin, filename, zipped = match.groups()
        handin = handins.setdefault(participant, Handin(participant, name or participant))
        if plugin == "onlinetext":
            handin.has_text_entry = True
        else:
            handin.uploads.append(Upload(entry, entry.name if zipped else filename or ""))
    return Sorting("moodle", list(handins.values()), strays)
