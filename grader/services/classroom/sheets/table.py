"""A table in a CSV file or a workbook, as people and spreadsheets save one."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from itertools import islice
from pathlib import Path

from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.services.classroom.sheets.files import read_file
from grader.services.classroom.sheets.rows import SheetRow, split_rows
from grader.services.classroom.sheets.workbooks import edited_xlsx, new_workbook

_DELIMITERS = ",;\t"
_EXCEL_SEP_LINE = re.compile(r'"?sep=([,;\t|])', re.IGNORECASE)
_MOST_TITLE_ROWS = 50

Changes = Mapping[int, Mapping[int, str]]
"""New text for cells, by the row's line and then the column's index."""


def header_key(header: str) -> str:
    """The same for Student ID, student_id and StudentId."""
    return re.sub(r"[\s_\-.:*()]", "", unicodedata.normalize("NFKC", header).casefold())


class SheetTable:
    """The header and rows of a sheet, which can be written back with some cells changed."""

    def __init__(self, path: Path, known_headers: Iterable[str]) -> None:
        """The header is the row with most of `known_headers`, and it settles the delimiter."""
        self.path = path
        self.file = read_file(path)
        self.encoding = self.file.encoding
        known_keys = {header_key(header) for header in known_headers}
        self._sheet = _choose_sheet(path, self.file.sheets, known_keys)
        text = self.file.sheets.get(self._sheet, "")
        self.header = _find_header(text, known_keys)
        self.decimal_mark = "," if self.header.delimiter == ";" else "."
        self._keys = [header_key(header) for header in self.header.cells]
        self._all_rows = list(split_rows(text, self.header.delimiter))
        for row in self._all_rows:
            if row.has_stray_quote():
                raise self.error(
                    row, tr('A quote (") is opened and not closed. Close or remove it.')
                )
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
                raise self.error(
                    self.header, tr("Two columns are headed {name!r}. Rename one.", name=header)
                )
            if key in self._keys:
                return self._keys.index(key)
        return None

    def find_all(self, *headers: str) -> list[int]:
        keys = map(header_key, headers)
        return [index for key in keys for index, own in enumerate(self._keys) if own == key]

    def has(self, *headers: str) -> bool:
        """Whether it has any of these columns."""
        return bool(self.find_all(*headers))

    def overflows(self, row: SheetRow) -> bool:
        return any(row.cells[len(self.header.cells) :])

    def id_in(self, row: SheetRow, index: int | None) -> str:
        text = row.cell(index)
        if re.fullmatch(r"\d[.,]\d+E\+\d+", text, re.IGNORECASE):
            raise self.error(
                row,
                tr(
                    "A spreadsheet has shortened the id to {id}. Format the column as text and"
                    " enter the ids again.",
                    id=text,
                ),
            )
        return text

    def error(self, row: SheetRow, message: str) -> DsdrillError:
        return DsdrillError(tr("{path}, line {n}: {why}", path=self.path, n=row.line, why=message))

    def overflow_error(self, row: SheetRow) -> DsdrillError:
        return self.error(
            row,
            tr(
                "The row has more cells than the header. Put double quotes around any cell that"
                " holds {sign!r}.",
                sign=row.delimiter,
            ),
        )

    def changed(self, changes: Changes) -> bytes:
        """The file with these cells changed, and every other byte as it was."""
        return self._encoded(self.changed_text(changes))

    def changed_text(self, changes: Changes) -> str:
        return "".join(
            row.rewritten(changes[row.line]) if changes.get(row.line) else row.source
            for row in self._all_rows
        )

    def extract(self, changes: Changes, lines: Collection[int], columns: list[int]) -> bytes:
        """The header and these lines, changed, with only these columns."""
        rows = (row for row in self._all_rows if row.line == self.header.line or row.line in lines)
        return self._encoded(
            "".join(row.rewritten(changes.get(row.line, {}), columns) for row in rows)
        )

    def changed_workbook(self, changes: Mapping[int, Mapping[int, object]]) -> bytes:
        """As `changed`, for a file that is a workbook."""
        if b"xl/workbook.xml" in self.file.workbook:  # and not the binary kind of .xlsx
            by_place = {
                (number, column): value
                for number, row in enumerate(self._all_rows)
                for column, value in changes.get(row.line, {}).items()
            }
            return edited_xlsx(self.file.workbook, self._sheet, by_place)
        rows = list(self._typed_rows(changes).values())
        return new_workbook(self.file.suffix, {**self.file.cells, self._sheet: rows})

    def extract_workbook(
        self,
        changes: Mapping[int, Mapping[int, object]],
        lines: Collection[int],
        columns: list[int],
    ) -> bytes:
        """As `extract`, for a file that is a workbook."""
        rows = [
            [cells[at] if at < len(cells) else "" for at in columns]
            for line, cells in self._typed_rows(changes).items()
            if line == self.header.line or line in lines
        ]
        return new_workbook(self.file.suffix, {self._sheet: rows})

    def _typed_rows(self, changes: Mapping[int, Mapping[int, object]]) -> dict[int, list[object]]:
        rows = {}
        for row, stored in zip(self._all_rows, self.file.cells[self._sheet], strict=True):
            cells = dict(enumerate(stored)) | dict(changes.get(row.line, {}))
            rows[row.line] = [cells.get(at, "") for at in range(max(cells, default=-1) + 1)]
        return rows

    def _encoded(self, text: str) -> bytes:
        # What a code page may lack is in Moodle's comments, which are HTML.
        return text.encode(self.encoding, "xmlcharrefreplace")


def _choose_sheet(path: Path, sheets: dict[str, str], known_keys: set[str]) -> str:
    if len(sheets) == 1:
        return next(iter(sheets))
    known = {
        name: len(known_keys.intersection(map(header_key, _find_header(text, known_keys).cells)))
        for name, text in sheets.items()
    }
    # One known word, such as Name, may well be in a sheet of notes.
    enough = min(max(known.values(), default=0), 2)
    names = [name for name, count in known.items() if count and count >= enough]
    if len(names) > 1:
        raise DsdrillError(
            tr(
                "{path} has a list in each of the sheets {names}. Put all the rows in one sheet,"
                " and delete or hide the others.",
                path=path,
                names=", ".join(map(repr, names)),
            )
        )
    return names[0] if names else ""


def _find_header(text: str, known_keys: set[str]) -> SheetRow:
    def likelihood(row: SheetRow) -> tuple[int, bool, int, int]:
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
    return max(candidates, key=likelihood, default=SheetRow(1, [], "", ","))
