"""The sheet that Blackboard's gradebook downloads for working offline."""

import re

from grader.model.message import tr
from grader.services.classroom.sheets.layout import GradeColumn, SheetLayout
from grader.services.classroom.sheets.rows import SheetRow
from grader.services.classroom.sheets.table import SheetTable

_COLUMN = re.compile(
    r"(?P<title>.*?)\s*\[Total Pts:\s*(?P<calculated>up to\s*)?(?P<maximum>[\d.,]+)"
    r"\s*(?P<display>[^\]]*)\]\s*(\|\s*\d+)?",
    re.IGNORECASE,
)
_THOUSANDS_COMMA = re.compile(r",(?=\d{3}\b)")


class Blackboard(SheetLayout):
    """Blackboard's sheet, in which a header holds the column's points."""

    kind = "blackboard"
    id_headers = ("Username",)
    time_headers = ()
    identity_headers = (
        *("Last Name", "Surname", "First Name", "Forename", "Username", "Student ID"),
        *("Last Access", "Availability", "Child Course ID"),
    )

    @staticmethod
    def wrote(table: SheetTable) -> bool:
        return table.has("Username") and any(map(_COLUMN.fullmatch, table.header.cells))

    def is_student(self, row: SheetRow, name: str) -> bool:
        return not self.student_id(row).endswith("_previewuser")

    def grade_columns(self) -> list[GradeColumn]:
        return [
            GradeColumn(
                position,
                header,
                found["title"],
                _THOUSANDS_COMMA.sub("", found["maximum"]),
                _obstacle(header, found["display"]),
            )
            for position, header in enumerate(self.table.header.cells)
            if (found := _COLUMN.fullmatch(header)) and not found["calculated"]
        ]

    def protection(self, row: SheetRow, grade: str) -> str:
        return tr("Exempt in Blackboard") if grade.casefold() == "exempt" else ""


def _obstacle(header: str, display: str) -> str:
    if display.casefold() in ("", "score", "points", "mark"):
        return ""
    return tr(
        "The column {name!r} shows {display}, not points."
        " Make it show Score in Blackboard, and download it again.",
        name=header,
        display=display,
    )
