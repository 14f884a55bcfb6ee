"""Canvas's gradebook export, and the least that its import accepts."""

import re
from collections.abc import Iterable

from grader.model.message import tr
from grader.services.classroom.sheets.export import csv_bytes
from grader.services.classroom.sheets.layout import GradeColumn, SheetLayout
from grader.services.classroom.sheets.records import GradeEntry
from grader.services.classroom.sheets.rows import SheetRow
from grader.services.classroom.sheets.table import SheetTable, header_key

_SIS_HEADERS = ("SIS User ID", "SIS Login ID", "Integration ID", "Root Account")
_STUDENT_HEADERS = ("Student", "LastName", "FirstName", "ID", *_SIS_HEADERS, "Section")
_TITLE_AND_ID = re.compile(r"(?P<title>.*?)\s*[(（]\d+[)）]", re.DOTALL)
# Canvas's import skips every header that holds one of these.
_TOTAL = re.compile(r"(Current|Final|Override) (Score|Points|Grade)")
_PROTECTED = {"ex": tr("Excused in Canvas"), "n/a": tr("Not assigned this work in Canvas")}


class Canvas(SheetLayout):
    """Canvas's sheet, in which a row under the header holds each column's points."""

    kind = "canvas"
    id_headers = ("ID",)
    time_headers = ()
    identity_headers = _STUDENT_HEADERS

    def __init__(self, table: SheetTable) -> None:
        super().__init__(table)
        self._points_row = _points_row(table)

    @staticmethod
    def wrote(table: SheetTable) -> bool:
        listed = table.has("Student", "LastName") and table.has("ID") and table.has("Section")
        # Those three alone could be anyone's list.
        return listed and (
            table.has(*_SIS_HEADERS)
            or _points_row(table) is not None
            or any(map(_TITLE_AND_ID.fullmatch, table.header.cells))
        )

    def is_student(self, row: SheetRow, name: str) -> bool:
        return row is not self._points_row and name not in ("Student, Test", "Test Student")

    def grade_columns(self) -> list[GradeColumn]:
        about_students = self.table.find_all(*_STUDENT_HEADERS)
        columns = []
        for position, header in enumerate(self.table.header.cells):
            maximum = self._points_row.cell(position) if self._points_row else ""
            # "(read only)" is translated; its brackets are not.
            read_only = maximum.startswith(("(", "（")) or _TOTAL.search(header)
            if header and position not in about_students and not read_only:
                found = _TITLE_AND_ID.fullmatch(header)
                title = found["title"] if found else header
                # With neither an id nor points, it looks the same as the teacher's Notes.
                unsure = not (found or maximum)
                columns.append(GradeColumn(position, header, title, maximum, only_by_name=unsure))
        return columns

    def new_column(self, title: str) -> GradeColumn:
        return GradeColumn(len(self.table.header.cells), title, title, "")

    def heading_of_new_column(self, title: str, out_of: str) -> dict[int, str]:
        points = {self._points_row.line: out_of} if self._points_row else {}
        return super().heading_of_new_column(title, out_of) | points

    def heading_lines(self) -> list[int]:
        return [self._points_row.line] if self._points_row else []

    def protection(self, row: SheetRow, grade: str) -> str:
        return _PROTECTED.get(grade.casefold(), "")


def least_canvas_sheet(
    rows: Iterable[tuple[str, str, GradeEntry]], assignment: str, out_of: float
) -> bytes:
    """From each student's id, name and mark. Importing it sets the assignment's points too."""
    return csv_bytes(
        [
            ("Student", "ID", "Section", assignment),
            ("    Points Possible", None, None, out_of),
            *((name, student_id, None, mark.points) for student_id, name, mark in rows),
        ]
    )


def _points_row(table: SheetTable) -> SheetRow | None:
    name = table.find("Student", "LastName")
    return next((row for row in table.rows if header_key(row.cell(name)) == "pointspossible"), None)
