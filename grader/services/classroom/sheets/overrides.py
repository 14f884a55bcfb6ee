"""The file of marks: the points, rubric items and comments that the instructor gives by hand."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec

from grader.model.message import tr
from grader.services.classroom.sheets.export import FORMULA_SIGNS
from grader.services.classroom.sheets.files import SAVE_AS_CSV
from grader.services.classroom.sheets.numbers import is_ambiguous, read_number
from grader.services.classroom.sheets.rows import SheetRow
from grader.services.classroom.sheets.table import SheetTable

HEADERS = ("student_id", "exercise", "points", "reason")
# A comma that slips out of the reason lands in the rubric, where it is an error.
MORE_HEADERS = ("rubric", "adjust", "name", "version")
NO_REASON = tr("The reason is missing. Say in words why the points were set.")
_FORMULA_ERROR = re.compile(r"#(NAME\?|VALUE!|REF!|ERROR!|DIV/0!|N/A)|Err:\d{3}")

Cells = Mapping[str, str]
"""A line's text, by the columns' headers."""


class MarkLine(msgspec.Struct, frozen=True):
    """One row of the file of marks."""

    student_id: str  # or whom else it is for, such as a team
    exercise: str  # empty for the total
    points: float | None = None  # in place of those earned
    reason: str = ""
    line: int = 0
    rubric: tuple[str, ...] = ()  # the ids of the items earned
    adjust: float | None = None  # added to the points
    version: str = ""  # of the answer that was marked

    @property
    def sets_points(self) -> bool:
        return self.points is not None or bool(self.rubric)

    @property
    def is_blank(self) -> bool:
        return not (self.sets_points or self.reason or self.adjust)


class MarksSheet:
    """The lines of a file of marks, which can be written back with some changed or added."""

    def __init__(self, path: Path) -> None:
        self.table = table = SheetTable(path, HEADERS)
        self._has_header = any(table.header.cells)
        missing = [header for header in HEADERS if not table.has(header)]
        if self._has_header and missing:
            why = tr(
                "No column is headed {names}. The header must be {header}. {advice}",
                names=tr(" or ").join(missing),
                header=",".join(HEADERS),
                advice=SAVE_AS_CSV,
            )
            raise table.error(table.header, why)
        self._at = {header: table.find(header) for header in (*HEADERS, *MORE_HEADERS)}
        self.lines = [self._line(row) for row in table.rows]

    @property
    def other_columns(self) -> list[str]:
        """Those that hold something, and are not read."""
        return [
            header
            for index, header in enumerate(self.table.header.cells)
            if index not in self._at.values() and any(row.cell(index) for row in self.table.rows)
        ]

    def with_lines(self, changed: Mapping[int, Cells], added: Sequence[Cells]) -> bytes:
        """The file with every column, and with all other cells spelled as they were."""
        table, header = self.table, self.table.header
        new = [name for name, index in self._at.items() if index is None]
        at = {name: index for name, index in self._at.items() if index is not None}
        width = len(header.cells) if self._has_header else 0
        at |= {name: width + place for place, name in enumerate(new)}
        changes = {line: _placed(cells, at) for line, cells in changed.items()}
        for row in filter(table.overflows, table.rows) if new else ():
            # The end of its reason lies where the new columns go.
            emptied = dict.fromkeys(range(width, len(row.cells)), "")
            changes[row.line] = (
                emptied | {at["reason"]: self._reason(row)} | changes.get(row.line, {})
            )
        headings = {at[name]: name for name in new}
        if self._has_header:
            text = table.changed_text(changes | {header.line: headings})
        else:
            text = SheetRow(1, [], "", header.delimiter).rewritten(headings)
        end = "\r\n" if header.source.endswith("\r\n") else "\n"
        empty = SheetRow(0, [], end, header.delimiter)
        blank = dict.fromkeys(at.values(), "")
        text += "" if text.endswith(("\r", "\n")) else end
        text += "".join(empty.rewritten(blank | _placed(cells, at)) for cells in added)
        # Without a BOM, Excel takes UTF-8 for a code page, and saves what is typed in that.
        encoding = table.encoding
        is_kept = encoding != "utf-8" and text.encode(encoding, "replace").decode(encoding) == text
        return text.encode(encoding if is_kept else "utf-8-sig")

    def _line(self, row: SheetRow) -> MarkLine:
        table, at = self.table, self._at
        if not (student_id := table.id_in(row, at["student_id"])):
            raise table.error(row, tr("The student_id is empty. Fill it in, or delete the row."))
        points, adjust = self._number(row, "points"), self._number(row, "adjust")
        text = row.cell(at["points"])
        # With a sign it reads as an adjustment, which would replace the grade instead.
        if (points or 0) < 0 or text.startswith("+"):
            why = tr(
                "The points, {text}, have a sign. Write the points to give, or put the change in "
                "a column headed adjust.",
                text=text,
            )
            raise table.error(row, why)
        reason = self._reason(row)
        rubric = tuple(dict.fromkeys(re.findall(r"[^\s,;+]+", row.cell(at["rubric"]).casefold())))
        exercise, version = row.cell(at["exercise"]), row.cell(at["version"]).casefold()
        return MarkLine(student_id, exercise, points, reason, row.line, rubric, adjust, version)

    def _number(self, row: SheetRow, column: str) -> float | None:
        table, mark = self.table, self.table.decimal_mark
        if not (text := row.cell(self._at[column])):
            return None
        if is_ambiguous(text, mark):
            why = tr(
                "The points, {text}, have two readings. Write {one} or {other}.",
                text=text,
                one=text[:-4] + text[-3:],
                other=text[:-4] + mark + text[-3:],
            )
            raise table.error(row, why)
        if (number := read_number(text, mark)) is None:
            why = tr(
                "The points, {text!r}, are not a number. Write the points to give, such as"
                " 7{mark}5.",
                text=text,
                mark=mark,
            )
            raise table.error(row, why)
        return number

    def _reason(self, row: SheetRow) -> str:
        table, index = self.table, self._at["reason"]
        reason = row.cell(index)
        if table.overflows(row):
            # A comma typed in the last column is part of the reason, unless it is that of 7,5.
            if index != len(table.header.cells) - 1 or reason.isdigit():
                raise table.overflow_error(row)
            reason = f"{row.delimiter} ".join(filter(None, row.cells[index:]))
        if reason.isdigit():
            raise table.error(row, NO_REASON)
        if _FORMULA_ERROR.fullmatch(reason):
            why = tr(
                "A spreadsheet took the reason for a formula, and saved {text}. Type it again, "
                "beginning with a word.",
                text=reason,
            )
            raise table.error(row, why)
        is_guarded = reason.startswith("'") and reason[1:].startswith(FORMULA_SIGNS)
        return reason[is_guarded:].replace("\r\n", "\n")


def is_in_words(reason: str) -> bool:
    """Whether the file could be read with this reason in it."""
    return not (reason.isdigit() or _FORMULA_ERROR.fullmatch(reason))


def _placed(cells: Cells, at: Mapping[str, int]) -> dict[int, str]:
    """Text never begins as a formula would. A number may have its sign."""
    placed = {}
    for name, text in cells.items():
        is_formula = name != "adjust" and text.strip().startswith(FORMULA_SIGNS)
        placed[at[name]] = f"'{text.strip()}" if is_formula else text
    return placed
