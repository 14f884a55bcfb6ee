"""Blackboard's names: `{assignment}_{username}_attempt_{time}_{file}`, and its receipts.

A group's name takes the place of the username, and its receipt gives no username.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from itertools import takewhile
from typing import NamedTuple

from grader.runner.limits import SOURCE_BYTES
from grader.services.classroom.intake.entries import DownloadEntry, ReadBudget, RefusedError
from grader.services.classroom.intake.uploads import ClassList, StudentUploads, Upload

_NAME = re.compile(r"(.+?)_attempt_([0-9]{4}(?:-[0-9]{2}){5})(?:_(.+)|\.txt)")
_SIGNATURE = re.compile(r"^Name: *((\S.*?)(?: \(([^()\n]+)\))?)\s*$", re.MULTILINE)
_SIGNATURE_BYTES = 1000  # it comes first; further down is text that the student wrote


class Signature(NamedTuple):
    """Whom a receipt names."""

    name: str
    username: str  # as in the files' names
    is_team: bool


def by_student(entries: Sequence[DownloadEntry]) -> ClassList:
    # Both are by prefix: the assignment's title and the username, not yet told apart.
    uploads: defaultdict[str, list[Upload]] = defaultdict(list)
    receipts: dict[str, DownloadEntry] = {}
    strays = []
    for entry in entries:
        match = _NAME.fullmatch(entry.name)
        if not match or not (time := _time(match[2])):
            strays.append(entry)
        elif match[3]:
            uploads[match[1]].append(Upload(entry, match[3], int(match[2].replace("-", "")), time))
        else:
            receipts[match[1]] = entry

    students: dict[str, StudentUploads] = {}
    for prefix, username in _usernames(sorted({*uploads, *receipts}), receipts).items():
        student = students.setdefault(username, StudentUploads(username, username))
        student.uploads += uploads[prefix]
        student.receipt = receipts.get(prefix, student.receipt)
    return ClassList("blackboard", list(students.values()), strays)


def signature(receipt: DownloadEntry | None) -> Signature | None:
    if not receipt or receipt.refusal:
        return None
    try:
        data = ReadBudget(SOURCE_BYTES).read(receipt, SOURCE_BYTES)
    except RefusedError:
        return None
    match = _SIGNATURE.search(data[:_SIGNATURE_BYTES].decode("utf-8-sig", "replace"))
    if not match or not (named := _NAME.fullmatch(receipt.name)):
        return None
    whole, person, username = match.groups()
    # A file's name may have other punctuation than the group's.
    group = re.search(r"_({})$".format(re.sub(r"\W+", r"[\\W_]*", whole)), named[1])
    if group and not named[1].endswith(f"_{username}"):
        return Signature(whole, group[1], is_team=True)
    return Signature(person, username, is_team=False) if username else None


def _usernames(prefixes: list[str], receipts: dict[str, DownloadEntry]) -> dict[str, str]:
    """Titles and usernames may both hold underscores. One receipt settles it for the class."""
    titles: list[str] = []  # each with its last underscore
    for prefix in prefixes:
        if not prefix.startswith(tuple(titles)):
            signed = signature(receipts.get(prefix))
            if signed and prefix.endswith(f"_{signed.username}"):
                titles.append(prefix.removesuffix(signed.username))
    titles.append(_shared_title(prefixes))
    return {
        prefix: prefix.removeprefix(next(filter(prefix.startswith, titles))) or prefix
        for prefix in prefixes
    }


def _shared_title(prefixes: list[str]) -> str:
    columns = zip(*(prefix.split("_")[:-1] for prefix in prefixes), strict=False)
    shared = takewhile(lambda column: len(set(column)) == 1, columns)
    return "".join(f"{column[0]}_" for column in shared)


def _time(stamp: str) -> datetime | None:
    year, month, day, hour, minute, second = map(int, stamp.split("-"))
    try:
        return datetime(year, month, day, hour, minute, second)
    except ValueError:
        return None
