"""Each LMS's download and grade sheet, for a class of any size."""

import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from marking_class import FIRST, LAST

from grader.services.classroom.sheets import csv_bytes
from grader.services.classroom.sheets.workbooks import new_workbook

TITLE = "Homework"
LOGIN = "<login>"  # in a file's text
_OTHER_COLUMNS = 30  # a term's other assignments


class Lms(NamedTuple):
    """How a system names a file and writes a row, with fields in braces."""

    filename: str
    header: str
    row: str
    column: Callable[[str], str] | None  # the heading of an assignment's grades


SYSTEMS = {
    "Canvas": Lms(
        "{login}_{id}_9{id}_{file}",
        "Student;ID;SIS Login ID;Section",
        "{last}, {first};{id};{login};Section 1",
        "{} (4711)".format,
    ),
    "Moodle": Lms(
        "{first} {last}_{id}_assignsubmission_file/{file}",
        "Identifier;Full name;Status;Grade;Maximum Grade;Grade can be changed;Feedback comments",
        "Participant {id};{first} {last};Submitted for grading;;100.00;Yes;",
        None,
    ),
    "Blackboard": Lms(
        "Homework_{login}_attempt_2027-01-04-10-00-00_{file}",
        "Last Name;First Name;Username",
        "{last};{first};{login}",
        "{} [Total Pts: 100 Score] |4711".format,
    ),
    "Brightspace": Lms(
        "{id}-3301 - {first} {last} - Jan 4, 2027 905 AM/{file}",
        "OrgDefinedId;Last Name;First Name",
        "#{id};{last};{first}",
        "{} Points Grade <Numeric MaxPoints:100>".format,
    ),
}


def students(count: int) -> list[dict[str, str]]:
    """No two have the same name."""
    found = []
    for n in range(count):
        letters = "".join(chr(ord("a") + int(digit)) for digit in str(n))
        first, last = FIRST[n % len(FIRST)], LAST[n // len(FIRST) % len(LAST)] + letters
        found.append({"id": str(70000 + n), "first": first, "last": last, "login": f"u{letters}"})
    return found


def write_download(path: Path, lms: Lms, count: int, files: dict[str, str]) -> None:
    """Each student's files differ, by their login and the blank space at their end."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, student in enumerate(students(count)):
            for file, text in files.items():
                own = text.replace(LOGIN, student["login"]) + " " * number
                archive.writestr(lms.filename.format(**student, file=file), own)


def write_sheet(path: Path, lms: Lms, count: int) -> None:
    titles = [*(f"Quiz {n}" for n in range(_OTHER_COLUMNS)), TITLE]
    columns = list(map(lms.column, titles)) if lms.column else []
    marks = [*(["7"] * _OTHER_COLUMNS), ""] if columns else []
    rows = [lms.header.split(";") + columns]
    rows += (lms.row.format(**student).split(";") + marks for student in students(count))
    is_text = path.suffix == ".csv"
    path.write_bytes(csv_bytes(rows) if is_text else new_workbook(path.suffix, {"Grades": rows}))
