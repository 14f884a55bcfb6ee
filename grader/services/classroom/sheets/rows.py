"""Splits CSV text into rows that remember how they were spelled, and changes single cells."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

# How Canvas, and people who know Excel, keep a cell as text: ="00123".
_TEXT_FORMULA = re.compile(r'="(.*)"')
_QUOTED = re.compile(r'"[^"]*(?:""[^"]*)*"(?!")')
_PADDING = re.compile(r"\A[\s\u200b\ufeff]+|(?<![\s\u200b\ufeff])[\s\u200b\ufeff]+\Z")


class SheetRow(NamedTuple):
    """A row's cells, and how the file spelled them."""

    line: int
    cells: list[str]
    source: str
    """Exactly as in the file, with its line end."""
    delimiter: str

    def cell(self, index: int | None) -> str:
        """Empty where the column is absent or the row is short."""
        return self.cells[index] if index is not None and index < len(self.cells) else ""

    def has_stray_quote(self) -> bool:
        """Whether a quote that was never closed has swallowed the lines that follow."""
        opened = (cell.strip(" ") for cell in self._spelled() if cell.lstrip(" ").startswith('"'))
        # Text after the closing quote is harmless on one line: "Jo" Smith.
        return any(
            not (_QUOTED.fullmatch if re.search("[\r\n]", cell) else _QUOTED.match)(cell)
            for cell in opened
        )

    def rewritten(self, changes: Mapping[int, str], columns: Sequence[int] = ()) -> str:
        """The source with these cells changed. A csv.writer would requote all the others.

        If any `columns` are given, the rest are left out.
        """
        spelled = self._spelled()
        spelled += [""] * (max([*changes, *columns]) + 1 - len(spelled))
        for index, text in changes.items():
            quoted = spelled[index].startswith('"') or re.search(f'["\r\n{self.delimiter}]', text)
            spelled[index] = '"' + text.replace('"', '""') + '"' if quoted else text
        kept = [spelled[index] for index in columns] or spelled
        return self.delimiter.join(kept) + self.source[len(self.source.rstrip("\r\n")) :]

    def _spelled(self) -> list[str]:
        """The cells with their quotes and padding."""
        cell = f"( *(?:{_QUOTED.pattern})?[^{self.delimiter}]*){self.delimiter}"
        return re.findall(cell, self.source.rstrip("\r\n") + self.delimiter)


def split_rows(text: str, delimiter: str) -> Iterator[SheetRow]:
    lines = io.StringIO(text, newline="").readlines()
    # Moodle puts a student's whole online text in one cell.
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    start = 0
    for cells in reader:
        source = "".join(lines[start : reader.line_num])
        yield SheetRow(start + 1, [_tidy(cell) for cell in cells], source, delimiter)
        start = reader.line_num


def _tidy(cell: str) -> str:
    cell = _PADDING.sub("", cell)
    return found[1] if (found := _TEXT_FORMULA.fullmatch(cell)) else cell
