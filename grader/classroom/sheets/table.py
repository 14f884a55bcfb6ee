"""A table in a CSV file, as people and spreadsheets save one."""

import codecs
import re
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path

from grader.classroom.sheets.rows import Row, split_rows
from grader.errors import DsdrillError

_DELIMITERS = ",;\t"
_EXCEL_SEP_LINE = re.compile(r'"?sep=([,;\t|])', re.IGNORECASE)
_MOST_TITLE_ROWS = 50
SAVE_AS_CSV = 'In a spreadsheet, choose File > Save As and the format "CSV UTF-8".'

Changes = Mapping[int, Mapping[int, str]]
"""New text for cells, by the row's line and then the column's index."""


def header_key(header: str) -> str:
    """The same for Student ID, student_id and StudentId."""
    return re.sub(r"[\s_\-.:*()]", "", unicodedata.normalize("NFKC", header).casefold())


class Table:
    def __init__(self, path: Path, known_headers: Iterable[str]) -> None:
        """The header is the row with most of `known_headers`, and it settles the delimiter."""
        self.path = path
        text, self._had_bom = _read(path)
        self.header = _find_header(text, {header_key(header) for header in known_headers})
        self.decimal_mark = "," if self.header.delimiter == ";" else "."
        self._keys = [header_key(header) for header in self.header.cells]
        self._all_rows = list(split_rows(text, self.header.delimiter))
        for row in self._all_rows:
            if row.has_stray_quote():
                raise self.error(row, 'A quote (") is opened and not closed. Close or remove it.')
        self.rows = [
            row
            for row in self._all_rows
            if row.line > self.header.line
            and any(re.search(r"\w", cell) for cell in row.cells)  # Neither empty nor a ruled line.
            and row.cells != self.header.cells  # Lists that were pasted together repeat it.
        ]

    def find(self, *headers: str) -> int | None:
        """The index of the first of these columns that the table has."""
        for key in map(header_key, headers):
            if self._keys.count(key) > 1:
                header = self.header.cells[self._keys.index(key)]
                raise self.error(self.header, f"Two columns are headed {header!r}. Rename one.")
            if key in self._keys:
                return self._keys.index(key)
        return None

    def find_all(self, *headers: str) -> list[int]:
        keys = map(header_key, headers)
        return [index for key in keys for index, own in enumerate(self._keys) if own == key]

    def has(self, *headers: str) -> bool:
        """Whether it has any of these columns."""
        return bool(self.find_all(*headers))

    def overflows(self, row: Row) -> bool:
        return any(row.cells[len(self.header.cells) :])

    def id_in(self, row: Row, index: int | None) -> str:
        text = row.cell(index)
        if re.fullmatch(r"\d[.,]\d+E\+\d+", text, re.IGNORECASE):
            raise self.error(
                row,
                f"A spreadsheet has shortened the id to {text}."
                " Format the column as text and enter the ids again.",
            )
        return text

    def error(self, row: Row, message: str) -> DsdrillError:
        return DsdrillError(f"{self.path}, line {row.line}: {message}")

    def overflow_error(self, row: Row) -> DsdrillError:
        return self.error(
            row,
            "The row has more cells than the header."
            f" Put double quotes around any cell that holds {row.delimiter!r}.",
        )

    def changed(self, changes: Changes) -> bytes:
        """The file with these cells changed, and every other byte as it was."""
        text = "".join(
            row.rewritten(changes[row.line]) if changes.get(row.line) else row.source
            for row in self._all_rows
        )
        return text.encode("utf-8-sig" if self._had_bom else "utf-8")


def _read(path: Path) -> tuple[str, bool]:
    try:
        data = path.read_bytes()
        return data.decode("utf-8-sig"), data.startswith(codecs.BOM_UTF8)
    except OSError as error:
        raise DsdrillError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise DsdrillError(
            f"{path}, line {line}: This is not CSV text in UTF-8. {SAVE_AS_CSV}"
        ) from None


def _find_header(text: str, known_keys: set[str]) -> Row:
    def likelihood(row: Row) -> tuple[int, bool, int, int]:
        known = known_keys.intersection(map(header_key, row.cells))
        return len(known), any(row.cells), -row.line, len(row.cells)

    declared = _EXCEL_SEP_LINE.match(text)
    # Saving again can change the delimiter and keep the line, so it only adds a candidate.
    delimiters = (declared[1] if declared else "") + _DELIMITERS
    candidates = (
        row
        for delimiter in delimiters
        for row in islice(split_rows(text, delimiter), bool(declared), _MOST_TITLE_ROWS + 1)
    )
    return max(candidates, key=likelihood, default=Row(1, [], "", ","))
