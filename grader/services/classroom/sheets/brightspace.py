"""Brightspace's export of grades."""

import re

from grader.services.classroom.sheets.layout import GradeColumn, SheetLayout
from grader.services.classroom.sheets.rows import SheetRow
from grader.services.classroom.sheets.table import SheetTable

_LAST_HEADER = "End-of-Line Indicator"
_COLUMN = re.compile(
    r"(?P<title>.+?) Points Grade(\s*<Numeric MaxPoints:(?P<maximum>[\d.,]+).*>)?", re.IGNORECASE
)


class Brightspace(SheetLayout):
    """Brightspace's sheet, in which each id starts with `#`."""

    kind = "brightspace"
    id_headers = ("Username", "OrgDefinedId")
    time_headers = ()
    identity_headers = (*id_headers, "Last Name", "First Name", "Email", _LAST_HEADER)

    @staticmethod
    def wrote(table: SheetTable) -> bool:
        return table.has(*Brightspace.id_headers) and (
            table.has(_LAST_HEADER) or any(map(_COLUMN.fullmatch, table.header.cells))
        )

    def id_at(self, row: SheetRow, index: int | None) -> str:
        return super().id_at(row, index).removeprefix("#")

    def unnamed_groups(self) -> list[int]:
        """An export with group membership has a column for each category, under its name."""
        known = self.table.find_all(*self.identity_headers)
        headers = enumerate(self.table.header.cells)
        return [at for at, header in headers if at not in known and not _COLUMN.fullmatch(header)]

    def grade_columns(self) -> list[GradeColumn]:
        return [
            GradeColumn(position, header, found["title"], found["maximum"] or "")
            for position, header in enumerate(self.table.header.cells)
            if (found := _COLUMN.fullmatch(header))
        ]
