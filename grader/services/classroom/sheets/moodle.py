"""Moodle's grading worksheet for one assignment."""

import html
import re
from datetime import datetime

from grader.model.escaping import escape_controls
from grader.model.message import tr
from grader.services.classroom.sheets.export import FORMULA_SIGNS
from grader.services.classroom.sheets.layout import GradeColumn, SheetLayout
from grader.services.classroom.sheets.records import RosterEntry
from grader.services.classroom.sheets.rows import SheetRow
from grader.services.classroom.sheets.table import SheetTable
from grader.services.classroom.sheets.times import read_time

_TELLTALE_HEADERS = ("Maximum Grade", "Grade can be changed", "Last modified (grade)")
# "Grade can be changed". In German the id column is ID, which would pass for a plain roster's.
_TRANSLATED_HEADERS = (
    "Bewertung kann geändert werden",
    "La calificación puede ser cambiada",
    "La note peut être modifiée",
    "La valutazione può essere cambiata",
    "A nota pode ser alterada",
)
_PARTICIPANT = re.compile(r"\D*(\d+)")
_EXTENSION = re.compile(r"Extension granted until:?\s*(.*?)(?: - |$)", re.IGNORECASE | re.MULTILINE)
# What the Group column says of a student who cannot hand in with any group.
_NO_GROUP = re.compile(r"(Not a )?member of (any|more than one) group", re.IGNORECASE)


class Moodle(SheetLayout):
    """Moodle's sheet, which also has times, extensions and a column for comments."""

    kind = "moodle"
    id_headers = ("Identifier",)
    group_headers = ("Group", "Submission team")
    time_headers = ("Last modified (submission)", "Due date")

    def __init__(self, table: SheetTable) -> None:
        if table.has(*_TRANSLATED_HEADERS):
            raise table.error(
                table.header,
                tr(
                    "This Moodle worksheet's headers are not in English. Set your language in"
                    " Moodle to English, download it again, and upload it in English too."
                ),
            )
        super().__init__(table)

    @staticmethod
    def wrote(table: SheetTable) -> bool:
        in_english = table.has("Identifier") and table.has(*_TELLTALE_HEADERS)
        return in_english or table.has(*_TRANSLATED_HEADERS)

    def student_id(self, row: SheetRow) -> str:
        identifier = super().student_id(row)
        if found := _PARTICIPANT.fullmatch(identifier):
            return found[1]
        raise self.table.error(
            row,
            tr(
                "The identifier {id!r} is not like 'Participant 123'. Delete the row, or download"
                " the worksheet again.",
                id=identifier,
            ),
        )

    def submitted(self, row: SheetRow) -> datetime | None:
        # Sites choose their own date format, and the teacher cannot be asked to mend it.
        return read_time(row.cell(self.table.find("Last modified (submission)")), self.date_orders)

    def group(self, row: SheetRow) -> str:
        group = row.cell(self.table.find(*self.group_headers))
        return "" if _NO_GROUP.search(group) else group

    def enrolled(self, row: SheetRow, id: str, name: str, aliases: tuple[str, ...]) -> RosterEntry:
        student = super().enrolled(row, id, name, aliases)
        status, due = (row.cell(self.table.find(header)) for header in ("Status", "Due date"))
        if found := _EXTENSION.search(status) or _EXTENSION.search(due):
            student.extension = read_time(found[1], self.date_orders)
            student.has_unread_due = student.extension is None
        elif due not in ("", "-"):
            student.due = read_time(due, self.date_orders)
            student.has_unread_due = student.due is None
        if status.casefold().startswith("draft"):
            student.state = "draft"
        elif status.casefold().startswith("no submission"):
            student.state = "no_submission"
        return student

    def grade_columns(self) -> list[GradeColumn]:
        position = self.table.find("Grade")
        if position is None:
            return []
        header = self.table.header.cells[position]
        of_maximum = self.table.find("Maximum Grade")
        maximum = next(filter(None, (row.cell(of_maximum) for row in self.table.rows)), "")
        obstacle = ""
        if of_maximum is None and self.table.has("Scale"):
            obstacle = tr(
                "The column {name!r} is on a scale."
                " Set the grade type to Point in Moodle, and download it again.",
                name=header,
            )
        return [GradeColumn(position, header, header, maximum, obstacle)]

    def protection(self, row: SheetRow, grade: str) -> str:
        locked = row.cell(self.table.find("Grade can be changed")).casefold() == "no"
        return tr("Locked in Moodle") if locked else ""

    def comment_cells(self, comment: str) -> dict[int, str]:
        position = self.table.find("Feedback comments")
        return {position: _as_html(comment)} if position is not None and comment.strip() else {}


def _as_html(comment: str) -> str:
    text = "<br>".join(
        html.escape(escape_controls(line), quote=False) for line in comment.strip().splitlines()
    )
    # The student would see the usual guard, an apostrophe; an entity shows as the sign itself.
    return f"&#{ord(text[0])};{text[1:]}" if text.startswith(FORMULA_SIGNS) else text
