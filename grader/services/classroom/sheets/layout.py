"""What a sheet's columns mean. This is a plain roster; each LMS's layout says how it differs."""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import cached_property
from typing import ClassVar, Literal, NamedTuple

from grader.model.message import tr
from grader.services.classroom.sheets.export import safe_cell
from grader.services.classroom.sheets.files import SAVE_AS_CSV
from grader.services.classroom.sheets.records import RosterEntry
from grader.services.classroom.sheets.rows import SheetRow
from grader.services.classroom.sheets.table import SheetTable
from grader.services.classroom.sheets.times import DateOrder, date_orders, read_time

Kind = Literal["plain", "canvas", "moodle", "blackboard", "brightspace"]

# In order of preference: the first that a plain roster has is the id, and the rest are aliases.
ID_HEADERS = (
    *("student_id", "id", "student number", "student no", "id number", "username", "sid"),
    *("user id", "netid", "login", "login id", "sis user id", "sis login id", "integration id"),
    *("identifier", "orgdefinedid", "canvas user id", "email", "email address"),
)
GROUP_HEADERS = ("team", "team name", "group", "group name")
NAME_HEADERS = ("full name", "student name", "name", "student")
_FIRST_NAME_HEADERS = ("first name", "given name", "forename", "first")
_LAST_NAME_HEADERS = ("last name", "family name", "surname", "last")
_SECTION_HEADERS = ("section", "sections", "section name", "child course id")
_TIME_HEADERS = ("submitted", "submitted at", "submission time", "submission date")
# A row that only sums up the others, or holds a note in another column.
_LABELS_OF_NO_ONE = {"", "total", "totals", "average"}
_NO_GROUP = {"-", "--", "?", "n/a", "#n/a", "na", "nan", "none", "null", "tbd", "unassigned"}
KNOWN_HEADERS = (
    *ID_HEADERS,
    *NAME_HEADERS,
    *_FIRST_NAME_HEADERS,
    *_LAST_NAME_HEADERS,
    *_TIME_HEADERS,
)


class GradeColumn(NamedTuple):
    """A column of an LMS's sheet that could take the grades."""

    position: int
    header: str
    title: str
    """The header without what the LMS adds to it."""
    maximum: str
    """As the sheet spells it; empty when it states none."""
    obstacle: str = ""
    """Why points cannot go here, and what to do about it."""
    only_by_name: bool = False
    """It may not be for grades at all, so it is never offered."""


class SheetLayout:
    """Reads the students from a sheet's rows, and knows where their grades go."""

    kind: ClassVar[Kind] = "plain"
    id_headers: ClassVar[tuple[str, ...]] = ID_HEADERS
    group_headers: ClassVar[tuple[str, ...]] = GROUP_HEADERS
    time_headers: ClassVar[tuple[str, ...]] = _TIME_HEADERS
    identity_headers: ClassVar[tuple[str, ...]] = ()
    """Where an import takes every cell as a change: the only other columns that go back."""

    def __init__(self, table: SheetTable) -> None:
        self.table = table
        self._id = table.find(*self.id_headers)
        if self._id is None:
            raise table.error(
                table.header,
                tr(
                    "No column holds the students' ids. Head one student_id, or give the sheet"
                    " that your LMS exports in English. {advice}",
                    advice=SAVE_AS_CSV,
                ),
            )
        self._aliases = [index for index in table.find_all(*ID_HEADERS) if index != self._id]
        whole = table.find(*NAME_HEADERS)
        first, last = table.find(*_FIRST_NAME_HEADERS), table.find(*_LAST_NAME_HEADERS)
        # Beside Surname, Name is the first name; beside First name, it is the last.
        if first is None and last is None:
            self._name_parts = [whole]
        elif whole == table.find("name"):
            self._name_parts = [whole if part is None else part for part in (first, last)]
        else:
            self._name_parts = [whole]

    def enrolments(self) -> Iterator[tuple[SheetRow, RosterEntry]]:
        for row in self.table.rows:
            # A plain roster that starts with the id has nothing that a stray cell could displace.
            if self.table.overflows(row) and (self.kind != "plain" or self._id != 0):
                raise self.table.overflow_error(row)
            name = " ".join(" ".join(map(row.cell, self._name_parts)).split())
            aliases = dict.fromkeys(filter(None, (self.id_at(row, at) for at in self._aliases)))
            labels = {row.cell(self._id).casefold(), name.casefold(), *aliases}
            if labels <= _LABELS_OF_NO_ONE or not self.is_student(row, name):
                continue
            if not self.id_at(row, self._id):
                raise self.table.error(
                    row,
                    tr(
                        "{name!r} has no id. Add it, or delete the row.",
                        name=name or next(iter(aliases)),
                    ),
                )
            student_id = self.student_id(row)
            aliases.pop(student_id, None)
            yield row, self.enrolled(row, student_id, name, tuple(aliases))

    def enrolled(self, row: SheetRow, id: str, name: str, aliases: tuple[str, ...]) -> RosterEntry:
        section = next(map(row.cell, self.table.find_all(*_SECTION_HEADERS)), "")
        return RosterEntry(id, name, self.submitted(row), aliases, self.group(row), section=section)

    def is_student(self, row: SheetRow, name: str) -> bool:
        return True

    def student_id(self, row: SheetRow) -> str:
        self.table.id_in(row, self._id)  # It refuses an id that a spreadsheet has shortened.
        return self.id_at(row, self._id)

    def id_at(self, row: SheetRow, index: int | None) -> str:
        # A pass through pandas makes floats of a column that has an empty cell.
        return re.sub(r"^(\d+)\.0$", r"\1", row.cell(index))

    def group(self, row: SheetRow) -> str:
        group = row.cell(self.table.find(*self.group_headers))
        return "" if group.casefold() in _NO_GROUP else group

    @cached_property
    def date_orders(self) -> list[DateOrder]:
        columns = self.table.find_all(*self.time_headers)
        return date_orders(row.cell(at) for row in self.table.rows for at in columns)

    def submitted(self, row: SheetRow) -> datetime | None:
        text = row.cell(self.table.find(*self.time_headers))
        if text in ("", "-"):
            return None
        if (time := read_time(text, self.date_orders)) is None:
            raise self.table.error(
                row,
                tr(
                    "{text!r} is not a date and a time of day with only one reading. Write it like"
                    " 2027-01-04T15:05 or 2027-01-04T15:05+01:00, or leave it empty.",
                    text=text,
                ),
            )
        return time

    def unnamed_groups(self) -> list[int]:
        """The columns that may hold groups, though their headers do not say so."""
        return []

    def restored_id(self, id: str) -> dict[int, str]:
        """What to write, by column, for the row to have this id."""
        return {} if self._id is None else {self._id: id}

    def grade_columns(self) -> list[GradeColumn]:
        return []

    def new_column(self, title: str) -> GradeColumn | None:
        """A column to add, where the LMS's import would make an assignment of it."""
        return None

    def heading_of_new_column(self, title: str, out_of: str) -> dict[int, str]:
        """Its cells above the students, by line."""
        return {self.table.header.line: safe_cell(title)}

    def heading_lines(self) -> list[int]:
        """The lines under the header that the import reads, and that are nobody's."""
        return []

    def protection(self, row: SheetRow, grade: str) -> str:
        """Why this student's grade must stay as it is, if it must."""
        return ""

    def comment_cells(self, comment: str) -> dict[int, str]:
        """What to write, by column, for the student to see this comment."""
        return {}
