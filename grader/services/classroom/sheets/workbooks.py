"""Writes a workbook in the format of the one that the instructor gave."""

import datetime as dt
import io
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

from grader.model.escaping import escape_controls_in_lines

Cells = Sequence[Sequence[Any]]
_XLS_DATE = "yyyy-mm-dd hh:mm:ss"


def new_workbook(suffix: str, sheets: Mapping[str, Cells]) -> bytes:
    """Text stays text in it, even if it looks like a number or a formula."""
    file = io.BytesIO()
    {".xlsx": _xlsx, ".xls": _xls, ".ods": _ods}[suffix](sheets).save(file)
    return file.getvalue()


def edited_xlsx(data: bytes, name: str, changes: Mapping[tuple[int, int], Any]) -> bytes:
    """With these cells changed, by row and column from 0. It keeps its formats and formulas."""
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):  # of the rare features that it leaves out
        workbook, file = load_workbook(io.BytesIO(data)), io.BytesIO()
    sheet = workbook[name]
    for (row, column), value in changes.items():
        cell = sheet.cell(row + 1, column + 1)
        for merged in [span for span in sheet.merged_cells.ranges if cell.coordinate in span]:
            sheet.unmerge_cells(str(merged))
        _put(sheet.cell(row + 1, column + 1), value)
    workbook.save(file)
    return file.getvalue()


def _put(cell: Any, value: Any) -> None:
    cell.value = None if value == "" else _printable(value)
    if value and isinstance(value, str):
        cell.data_type = "s"


def _printable(value: Any) -> Any:
    return escape_controls_in_lines(value) if isinstance(value, str) else value


def _xlsx(sheets: Mapping[str, Cells]) -> Any:
    from openpyxl import Workbook

    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row, values in enumerate(rows, 1):
            for column, value in enumerate(values, 1):
                _put(sheet.cell(row, column), value)
    return workbook


def _xls(sheets: Mapping[str, Cells]) -> Any:
    import xlwt

    workbook, as_date = xlwt.Workbook(), xlwt.easyxf(num_format_str=_XLS_DATE)
    for name, rows in sheets.items():
        sheet = workbook.add_sheet(name)
        for row, values in enumerate(rows):
            for column, value in enumerate(values):
                if isinstance(value, dt.date | dt.time):
                    sheet.write(row, column, value, as_date)
                elif value != "":
                    sheet.write(
                        row, column, value if isinstance(value, float | int) else str(value)
                    )
    return workbook


def _ods(sheets: Mapping[str, Cells]) -> Any:
    from odfdo import Document, Table

    document = Document("spreadsheet")
    document.body.clear()
    for name, rows in sheets.items():
        table = Table(name)
        table.set_values(
            [[None if cell == "" else _printable(cell) for cell in row] for row in rows]
        )
        document.body.append(table)
    return document
