"""The list of a class: a plain roster, or an LMS's grade sheet that can be filled in."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from msgspec.structs import replace

from grader.model.escaping import escape_controls
from grader.model.message import tr
from grader.services.classroom.sheets.blackboard import Blackboard
from grader.services.classroom.sheets.brightspace import Brightspace
from grader.services.classroom.sheets.canvas import Canvas
from grader.services.classroom.sheets.columns import choose_column
from grader.services.classroom.sheets.filling import SheetFiller
from grader.services.classroom.sheets.layout import KNOWN_HEADERS, GradeColumn, Kind, SheetLayout
from grader.services.classroom.sheets.moodle import Moodle
from grader.services.classroom.sheets.records import GradeEntry, RosterEntry
from grader.services.classroom.sheets.table import SheetTable


class Roster:
    """The students of a sheet, and the way to write their grades back into it."""

    def __init__(self, path: Path) -> None:
        table = SheetTable(path, KNOWN_HEADERS)
        systems = (Canvas, Moodle, Blackboard, Brightspace)
        layout = next((lms for lms in systems if lms.wrote(table)), SheetLayout)
        self._layout = layout(table)
        self.kind: Kind = layout.kind
        self.suffix = table.file.suffix
        self.students = _students(self._layout)
        self.notes = []
        if not table.encoding.startswith("utf"):
            self.notes.append(
                tr(
                    "{file} was read as {encoding}, and any upload.csv is written in it. If names"
                    ' look wrong, or the LMS refuses it, save the sheet as "CSV UTF-8".',
                    file=path.name,
                    encoding=table.encoding,
                )
            )

    def column(self, wanted: str | None, assignment: str) -> str | None:
        """The header that grades will go under. A plain roster has none."""
        if self.kind == "plain":
            return None
        return choose_column(self._layout, wanted, assignment).header

    def filled(
        self,
        marks: Mapping[str, GradeEntry],
        column: str,
        out_of: float,
        ids: Mapping[str, str] = {},
    ) -> tuple[bytes, list[str]]:
        """The sheet as text with these students' marks in it, and sentences for a person to read.

        `ids` has the true id of each student whose id in the sheet has lost its zeros.
        """
        filling = self._filling(marks, column, out_of, ids)
        return filling.sheet(), [escape_controls(note) for note in filling.notes()]

    def filled_as_it_came(
        self, marks: Mapping[str, GradeEntry], column: str, out_of: float, ids: Mapping[str, str]
    ) -> bytes:
        """The same, as the kind of file that `suffix` names. A plain roster gains the column."""
        return self._filling(marks, column, out_of, ids).in_its_own_form()

    def _filling(
        self, marks: Mapping[str, GradeEntry], column: str, out_of: float, ids: Mapping[str, str]
    ) -> SheetFiller:
        layout, table = self._layout, self._layout.table
        if self.kind == "plain":
            own = set(table.find_all(column)).difference(table.find_all(*KNOWN_HEADERS))
            end = max(len(row.cells) for row in (table.header, *table.rows))
            chosen = GradeColumn(min(own, default=end), column, column, "")
        else:
            chosen = choose_column(layout, column, column)
        filling = SheetFiller(layout, chosen, out_of)
        filling.enter(marks, ids)
        return filling

    def groupings(self) -> Iterator[list[RosterEntry]]:
        """For each column that may hold groups under another header, the students in them."""
        for at in self._layout.unnamed_groups():
            rows = self._layout.enrolments()
            yield [replace(student, group=row.cell(at)) for row, student in rows if row.cell(at)]


def _students(layout: SheetLayout) -> list[RosterEntry]:
    table = layout.table
    seen: dict[str, tuple[int, RosterEntry]] = {}
    for row, student in layout.enrolments():
        line, earlier = seen.setdefault(student.id, (row.line, student))
        if replace(earlier, section=student.section) != student:  # one may be in two sections
            raise table.error(
                row,
                tr(
                    "The id {id!r} is on line {n} too, with other details. Correct the id, or"
                    " delete one of the rows.",
                    id=student.id,
                    n=line,
                ),
            )
    if not seen:
        raise table.error(
            table.header, tr("No student is listed under the header. Add a row for each.")
        )
    return [student for _, student in seen.values()]
