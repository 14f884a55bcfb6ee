"""Writes marks into the teacher's own sheet, and says what to know before uploading it."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping

from grader.model.message import tr, trn
from grader.services.classroom.sheets.columns import is_grade
from grader.services.classroom.sheets.files import SAVE_AS_CSV
from grader.services.classroom.sheets.layout import GradeColumn, SheetLayout
from grader.services.classroom.sheets.numbers import read_number, rounded
from grader.services.classroom.sheets.records import GradeEntry
from grader.services.classroom.sheets.rows import SheetRow


class SheetFiller:
    """Enters grades in one column of an LMS's sheet, and counts what they replace."""

    def __init__(self, layout: SheetLayout, column: GradeColumn, out_of: float) -> None:
        self._layout, self._table, self._column, self._out_of = layout, layout.table, column, out_of
        self._decimal_mark = _decimal_mark(layout, column)
        self._maximum = read_number(column.maximum, self._table.decimal_mark)
        # A maximum of 0 is how extra credit is set up: scaling to it would erase every grade.
        differs = self._maximum and not math.isclose(self._maximum, out_of)
        self._scale = self._maximum if differs else None
        self._is_new = column.position >= len(self._table.header.cells)
        self._changes: dict[int, dict[int, str]] = defaultdict(dict)
        self._protected: dict[str, list[str]] = defaultdict(list)
        self._grades_replaced = self._comments_replaced = 0
        self._marked_lines: set[int] = set()

    def enter(self, marks: Mapping[str, GradeEntry], ids: Mapping[str, str]) -> None:
        if self._is_new:
            self._add_column()
        for row, student in self._layout.enrolments():
            if (mark := marks.get(student.id)) is None:
                continue
            if reason := self._layout.protection(row, row.cell(self._column.position)):
                named = f"{student.name} ({student.id})" if student.name else student.id
                self._protected[reason].append(named)
            else:
                self._enter_grade(row, mark)
                self._enter_comment(row, mark)
                self._marked_lines.add(row.line)
                if student.id in ids:
                    self._changes[row.line] |= self._layout.restored_id(ids[student.id])

    def sheet(self) -> bytes:
        """As text."""
        if part := self._part():
            return self._table.extract(self._changes, *part)
        return self._table.changed(self._changes)

    def in_its_own_form(self) -> bytes:
        """The same, but a workbook if the sheet came as one."""
        if not self._table.file.workbook:
            return self.sheet()
        typed: dict[int, dict[int, object]] = {n: {**own} for n, own in self._changes.items()}
        at = self._column.position
        for line in self._marked_lines.union(self._layout.heading_lines()):
            if text := self._changes.get(line, {}).get(at):
                typed[line][at] = read_number(text, self._decimal_mark)
        if part := self._part():
            return self._table.extract_workbook(typed, *part)
        return self._table.changed_workbook(typed)

    def _part(self) -> tuple[set[int], list[int]] | None:
        """A cell that is only copied would undo any marking done since the sheet was exported."""
        if not (headers := self._layout.identity_headers):
            return None
        columns = sorted({*self._table.find_all(*headers), self._column.position})
        return self._marked_lines.union(self._layout.heading_lines()), columns

    def notes(self) -> Iterator[str]:
        fields = {
            "title": self._column.title,
            "lms": self._layout.kind.title(),
            "ours": rounded(self._out_of),
        }
        if self._is_new:
            yield tr("Added the column {title}. {lms} will ask which assignment it is.", **fields)
        if self._scale:
            yield tr(
                "{title} is out of {n} in {lms}, so the grades were scaled to that from {ours}.",
                n=rounded(self._scale),
                **fields,
            )
        if self._maximum == 0:
            yield tr("{title} is out of 0 in {lms}, so the grades are out of {ours}.", **fields)
        if n := self._grades_replaced:
            yield trn(
                "Replaced {n} existing grade that differed.",
                "Replaced {n} existing grades that differed.",
                n,
            )
        if n := self._comments_replaced:
            yield trn(
                "Replaced {n} existing comment that differed.",
                "Replaced {n} existing comments that differed.",
                n,
            )
        for why, students in self._protected.items():
            yield tr("{why}, so left unchanged: {names}.", why=why, names="; ".join(students))
        if self._table.file.workbook and self._layout.kind != "blackboard":
            yield tr("{lms} imports no workbook, so upload upload.csv.", **fields)
        is_plain_csv = self._table.header.delimiter != "\t" and "16" not in self._table.encoding
        if self._layout.kind == "canvas" and not is_plain_csv:
            yield f"{tr('Canvas imports only CSV, and this sheet is not.')} {SAVE_AS_CSV}"
        if self._table.header.line > 1 and not self._layout.identity_headers:
            yield tr("Delete the lines above the sheet's header before {lms} imports it.", **fields)

    def _add_column(self) -> None:
        heading = self._layout.heading_of_new_column(self._column.title, self._spell(self._out_of))
        # Canvas tells the delimiter by the rows' being equally long.
        for row in self._table.header, *self._table.rows:
            self._changes[row.line][self._column.position] = heading.get(row.line, "")

    def _enter_grade(self, row: SheetRow, mark: GradeEntry) -> None:
        points = mark.share * self._scale if self._scale else mark.points
        old = row.cell(self._column.position)
        if read_number(old, self._decimal_mark) != float(rounded(points)):
            self._changes[row.line][self._column.position] = self._spell(points)
            self._grades_replaced += is_grade(old)

    def _enter_comment(self, row: SheetRow, mark: GradeEntry) -> None:
        for position, text in self._layout.comment_cells(mark.comment).items():
            if row.cell(position) != text:
                self._changes[row.line][position] = text
                self._comments_replaced += bool(row.cell(position))

    def _spell(self, points: float) -> str:
        return rounded(points).replace(".", self._decimal_mark)


def _decimal_mark(layout: SheetLayout, column: GradeColumn) -> str:
    """The one that the LMS wrote: it reads numbers in the teacher's language."""
    for text in column.maximum, *(row.cell(column.position) for row in layout.table.rows):
        marks = [character for character in text if character in ".,"]
        if marks and read_number(text, layout.table.decimal_mark) is not None:
            return marks[-1]
    return layout.table.decimal_mark
