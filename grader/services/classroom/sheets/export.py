"""Writes CSV that is safe to open in a spreadsheet or to print in a terminal."""

import csv
import io
from collections.abc import Iterable, Sequence

from grader.model.escaping import escape_controls
from grader.services.classroom.sheets.numbers import rounded

# East Asian spreadsheets take the full-width signs too.
FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def csv_bytes(rows: Iterable[Sequence[str | float | None]]) -> bytes:
    """UTF-8 with no BOM, which a script would read as part of the first header."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(safe_cell, row) for row in rows)
    return text.getvalue().encode("utf-8")


def safe_cell(value: str | float | None) -> str:
    if value is None:
        return ""
    if not isinstance(value, str):
        return rounded(value)
    text = escape_controls(value)
    return f"'{text}" if text.lstrip().startswith(FORMULA_SIGNS) else text
