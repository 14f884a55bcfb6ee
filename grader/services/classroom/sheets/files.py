"""Turns a sheet's file, whether text or a workbook, into CSV text."""

import csv
import io
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.model.errors import DsdrillError
from grader.model.message import tr

SAVE_AS_CSV = tr('In a spreadsheet, choose File > Save As and the format "CSV UTF-8".')
_WORKBOOK_SIGNATURES = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
_TEXT_SUFFIXES = (".tsv", ".txt", ".xls")
# A list of names is too short to tell the single-byte code pages apart, so only one is offered.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1252", "gb18030", "big5hkscs", "cp932", "cp949"),
)


class SheetFile(NamedTuple):
    """The text of each sheet in a file, by name, and the form to write it back in."""

    sheets: dict[str, str]
    encoding: str
    suffix: str
    cells: Mapping[str, Sequence[Sequence[object]]] = {}  # of a workbook, with their types
    workbook: bytes = b""


def read_file(path: Path) -> SheetFile:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise DsdrillError(
            tr("Cannot read {path}: {why}. Check the path.", path=path, why=error.strerror)
        ) from None
    # Not by the file's name: what Blackboard calls .xls is text.
    return _workbook(path, data) if is_workbook(data) else _text(path, data)


def is_workbook(data: bytes) -> bool:
    return data.startswith(_WORKBOOK_SIGNATURES)


def _text(path: Path, data: bytes) -> SheetFile:
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False
    )
    encoding = found["encoding"] or "utf-8"
    if encoding == "ascii":  # The comments that are written into it may not be.
        encoding = "utf-8"
    suffix = path.suffix.lower() if path.suffix.lower() in _TEXT_SUFFIXES else ".csv"
    try:
        return SheetFile({"": data.decode(encoding)}, encoding, suffix)
    except UnicodeError:
        why = tr("{path} is neither text nor a workbook.", path=path)
        raise DsdrillError(f"{why} {SAVE_AS_CSV}") from None


def _workbook(path: Path, data: bytes) -> SheetFile:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    sheets, typed = {}, {}
    can_merge = b"opendocument.spreadsheet" not in data[:100]  # Not read from an .ods file.
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in workbook.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible:
                cells = workbook.get_sheet_by_name(sheet.name, load_merged_cells=can_merge)
                rows = cells.to_python(skip_empty_area=False)
                # A group's name is often in one cell, merged down over its members.
                for (top, left), (bottom, _) in cells.merged_cell_ranges if can_merge else ():
                    for row in rows[top + 1 : bottom + 1]:
                        row[left : left + 1] = rows[top][left : left + 1]
                text = io.StringIO()
                csv.writer(text).writerows(map(_spelled, row) for row in rows)
                sheets[sheet.name], typed[sheet.name] = text.getvalue(), rows
    except CalamineError as error:
        why = tr("{path} cannot be read as a workbook: {error}.", path=path, error=error)
        raise DsdrillError(f"{why} {SAVE_AS_CSV}") from None
    suffix = ".xls" if not data.startswith(b"PK") else ".xlsx" if can_merge else ".ods"
    return SheetFile(sheets, "utf-8", suffix, typed, data)


def _spelled(cell: object) -> object:
    """A workbook holds every number as a float, ids included."""
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell
