"""Chooses the column for the grades. A wrong guess would overwrite another assignment's."""

from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.services.classroom.sheets.layout import GradeColumn, SheetLayout
from grader.services.classroom.sheets.numbers import read_number

_NOT_GRADES = ("", "-", "ex", "n/a", "needs grading", "needs marking", "in progress")


def is_grade(cell: str) -> bool:
    return cell.casefold() not in _NOT_GRADES


def choose_column(layout: SheetLayout, wanted: str | None, assignment: str) -> GradeColumn:
    columns = layout.grade_columns()
    offered = [column for column in columns if not column.only_by_name]
    name = assignment if wanted is None else wanted
    match _named(name, columns):
        case [column]:
            return _usable(layout, column)
        case [_, *_] as several:
            raise _doubt(layout, tr("More than one column is named {name!r}.", name=name), several)
    if not offered and name == assignment and (added := layout.new_column(assignment)):
        return added
    if wanted is not None or len(offered) != 1:
        raise _doubt(layout, tr("No column for grades is named {name!r}.", name=name), offered)
    column = _usable(layout, offered[0])
    if any(is_grade(row.cell(column.position)) for row, _ in layout.enrolments()):
        raise _doubt(layout, tr("The only column for grades already holds some."), offered)
    return column


def _named(name: str, columns: list[GradeColumn]) -> list[GradeColumn]:
    return (
        [column for column in columns if column.header == name]
        or [column for column in columns if _folded(column.header) == _folded(name)]
        or [column for column in columns if _folded(column.title) == _folded(name)]
    )


def _folded(text: str) -> str:
    return " ".join(text.casefold().split())


def _usable(layout: SheetLayout, column: GradeColumn) -> GradeColumn:
    table, obstacle = layout.table, column.obstacle
    if column.maximum and read_number(column.maximum, table.decimal_mark) is None:
        obstacle = tr(
            "The column {name!r} has a maximum of {value!r}."
            " Write it as a plain number, such as 100.",
            name=column.header,
            value=column.maximum,
        )
    if obstacle:
        raise table.error(table.header, obstacle)
    return column


def _doubt(layout: SheetLayout, cause: str, choices: list[GradeColumn]) -> DsdrillError:
    names = ", ".join(repr(column.header) for column in choices)
    if len(choices) > 1:
        step = tr("Pass --column with one of {names} to fill it in.", names=names)
    elif choices:
        step = tr("Pass --column with {name} to fill it in.", name=names)
    else:
        lms = layout.kind.title()
        step = tr("Create the assignment in {lms}, and download the sheet again.", lms=lms)
    return layout.table.error(layout.table.header, f"{cause} {step}")
