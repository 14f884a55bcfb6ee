"""Points that the instructor sets by hand, each with its reason."""

from pathlib import Path

import msgspec

from grader.model.message import tr
from grader.services.classroom.sheets.files import SAVE_AS_CSV
from grader.services.classroom.sheets.numbers import is_ambiguous, read_number
from grader.services.classroom.sheets.rows import SheetRow
from grader.services.classroom.sheets.table import SheetTable

_HEADERS = ("student_id", "exercise", "points", "reason")


class Override(msgspec.Struct):
    """One row of the file of overrides."""

    student_id: str
    exercise: str
    """Empty for the student's total."""
    points: float
    reason: str
    line: int


def read_overrides(path: Path) -> list[Override]:
    table = SheetTable(path, _HEADERS)
    if not any(table.header.cells):
        return []
    if missing := [header for header in _HEADERS if not table.has(header)]:
        names = tr(" or ").join(missing)
        raise table.error(
            table.header,
            tr(
                "No column is headed {names}. The header must be {header}. {advice}",
                names=names,
                header=",".join(_HEADERS),
                advice=SAVE_AS_CSV,
            ),
        )
    overrides: dict[tuple[str, str], Override] = {}
    for row in table.rows:
        override = _override(table, row)
        first = overrides.setdefault((override.student_id, override.exercise.casefold()), override)
        if first is not override:
            what = first.exercise or tr("the total")
            raise table.error(
                row,
                tr(
                    "Line {n} already sets {what} for {id!r}. Keep one of the two.",
                    n=first.line,
                    what=what,
                    id=first.student_id,
                ),
            )
    return list(overrides.values())


def _override(table: SheetTable, row: SheetRow) -> Override:
    student_id = table.id_in(row, table.find("student_id"))
    if not student_id:
        raise table.error(row, tr("The student_id is empty. Fill it in, or delete the row."))
    exercise = row.cell(table.find("exercise"))
    return Override(student_id, exercise, _points(table, row), _reason(table, row), row.line)


def _points(table: SheetTable, row: SheetRow) -> float:
    text = row.cell(table.find("points"))
    if not text:
        raise table.error(row, tr("The points are missing. Fill them in, or delete the row."))
    if is_ambiguous(text, table.decimal_mark):
        whole, decimal = text[:-4] + text[-3:], text[:-4] + table.decimal_mark + text[-3:]
        raise table.error(
            row,
            tr(
                "The points, {text}, have two readings. Write {one} or {other}.",
                text=text,
                one=whole,
                other=decimal,
            ),
        )
    points = read_number(text, table.decimal_mark)
    if points is None:
        raise table.error(
            row,
            tr(
                "The points, {text!r}, are not a number. Write the points to give, such as"
                " 7{mark}5.",
                text=text,
                mark=table.decimal_mark,
            ),
        )
    # With a sign it reads as an adjustment, which would replace the grade instead.
    if points < 0 or text.startswith("+"):
        raise table.error(
            row,
            tr(
                "The points, {text}, have a sign. Write the points to give, not the change.",
                text=text,
            ),
        )
    return points


def _reason(table: SheetTable, row: SheetRow) -> str:
    index = table.find("reason")
    reason = row.cell(index)
    if table.overflows(row):
        # A comma typed in the last column is part of the reason, unless it is that of 7,5.
        if index != len(table.header.cells) - 1 or reason.isdigit():
            raise table.overflow_error(row)
        reason = f"{row.delimiter} ".join(filter(None, row.cells[index:]))
    if not reason or reason.isdigit():
        raise table.error(row, tr("The reason is missing. Say in words why the points were set."))
    return reason
