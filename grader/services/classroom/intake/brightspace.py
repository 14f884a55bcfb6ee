"""Brightspace's names: `{user_id}-{assignment_id} - {name} - {time}`, then `/` or ` - `, a file.

Each submission has a folder or files of its own. The time is written as the instructor's account
shows it, without the colon: `Jan 15, 2027 905 AM` or `15 January, 2027 2340`.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.services.classroom.intake.entries import DownloadEntry
from grader.services.classroom.intake.uploads import ClassList, StudentUploads, Upload
from grader.services.classroom.sheets.times import read_time

_NAME = re.compile(
    r"(?P<user>[0-9]+)-[0-9]+ - (?P<name>.+?) ?- "
    r"(?P<date>(?:(?!- ).){0,25}[0-9]{4}(?:(?!- ).){0,25}?)\s"
    r"(?P<hour>[0-9]{1,2})[:_.h]?(?P<minute>[0-9]{2})\s?(?P<half>[ap]\.? ?m\.?)?"
    r"(?: ?\([0-9]+\))?(?: - (?P<file>.+)|(?P<zipped>\.zip))?",
    re.IGNORECASE,
)
_INDEX = "index.html"  # Brightspace's own list of the submissions


def by_student(entries: Sequence[DownloadEntry]) -> ClassList:
    by_user: defaultdict[str, list[tuple[DownloadEntry, re.Match[str]]]] = defaultdict(list)
    strays = []
    for entry in entries:
        if match := _NAME.fullmatch(entry.name):
            by_user[match["user"]].append((entry, match))
        elif entry.name != _INDEX:
            strays.append(entry)
    return ClassList("brightspace", [_student(*each) for each in by_user.items()], strays)


def _student(user: str, submissions: list[tuple[DownloadEntry, re.Match[str]]]) -> StudentUploads:
    names = sorted({match["name"] for _, match in submissions})
    student = StudentUploads(user, names[0])
    if len(names) > 1:
        # One id with several people is a team, whose name comes before each member's.
        student.is_team = True
        student.name = names[0].partition(" - ")[0]
    stamps = {match.group("date", "hour", "minute", "half") for _, match in submissions}
    for entry, match in submissions:
        time = _time(match)
        if not time and len(stamps) > 1:
            raise DsdrillError(
                tr(
                    "The date in {file} cannot be read, so the latest submission of {name} is not"
                    " known. In Brightspace's account settings, choose English and a date format"
                    " that names the month. Then download the submissions again.",
                    file=entry.name,
                    name=student.name,
                )
            )
        filename = entry.name if match["zipped"] else match["file"] or ""
        order = int(f"{time:%Y%m%d%H%M}") if time else 0
        student.uploads.append(Upload(entry, filename, order, time))
    return student


def _time(match: re.Match[str]) -> datetime | None:
    date = re.sub(r",|(?<=[^0-9])\.", "", match["date"])
    half = re.sub(r"[. ]", "", match["half"] or "")
    return read_time(f"{date} {match['hour']}:{match['minute']} {half}".strip())
