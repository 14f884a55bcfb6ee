"""A notebook's cells, whichever languages they hold."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

import msgspec

from grader import languages
from grader.bank import Exercise
from grader.languages.source import Source, text_of, unreadable
from grader.model.message import message
from grader.model.results import Failure
from grader.model.submission import NOTEBOOK
from grader.runner import limits

_Parts = TypeVar("_Parts")
_CELL_MAGIC = re.compile(r"\s*%%(\w+)(.*)")
# Python's `with open(path):` and `update = 1` are no queries.
QUERY = re.compile(
    r"\s*+(--|/\*|\(*(SELECT|WITH|UPDATE|DELETE|INSERT|PIVOT)\s++(?!=|.*:$))", re.I | re.M
)
# The lines that `release` writes into a notebook. otter's check counts as dsdrill's own.
SET_UP_MARK = "# dsdrill's set-up cell"
ANSWER_MARK = re.compile(r"^(?:#|--) *dsdrill: *(?P<name>\w+)", re.M)
_SET_UP = re.compile(rf"^{SET_UP_MARK}.*\n(#.*\n)*if __name__.*(\n .*)*", re.M)
CHECK_CALL = re.compile(
    r"""^(?:dsdrill_check|grader\.check)\( *["'](?P<name>[^"'\n]+)["'] *\) *;? *(#.*)?$""", re.M
)


class Cell(msgspec.Struct, omit_defaults=True):
    """A cell as Jupyter stores it, without its outputs."""

    cell_type: str
    source: str | list[str] = ""
    metadata: Any = None  # only what nbgrader and otter say of how it is graded

    def __post_init__(self) -> None:
        if not self.metadata:
            self.metadata = None
            return
        said = {"nbgrader": {"grade_id": self.grade_id}} if self.grade_id else {}
        otter = {"ignore": self.is_ignored, "tests": self.checked_after}
        self.metadata = {**said, **({"otter": otter} if any(otter.values()) else {})} or None

    @property
    def grade_id(self) -> str:
        return self._setting(str, "nbgrader", "grade_id")

    @property
    def is_ignored(self) -> bool:
        return self._setting(bool, "otter", "ignore") or "otter_ignore" in self._setting(
            list, "tags"
        )

    @property
    def checked_after(self) -> list[str]:
        """The questions that otter tests here, though they have no check cell."""
        return [name for name in self._setting(list, "otter", "tests") if isinstance(name, str)]

    def _setting(self, kind: type[_Parts], *keys: str) -> _Parts:
        if not (found := self.metadata):  # as in most cells
            return kind()
        for key in keys:
            found = found.get(key) if isinstance(found, dict) else None
        return found if isinstance(found, kind) else kind()

    @property
    def text(self) -> str:
        return "".join(self.source).replace("\r\n", "\n").replace("\r", "\n")


class CodeCell(NamedTuple):
    """A cell magic's name and arguments, if there is one, and the cell with that line empty."""

    magic: str
    arguments: str
    body: str

    @property
    def is_query(self) -> bool:
        if self.magic == "dsdrill":
            return bool(QUERY.match(self.body))
        if self.body.startswith("-- dsdrill:"):  # an answer cell that has lost its magic
            return True
        is_file = self.magic in ("file", "writefile")
        return self.magic == "sql" or (is_file and self.arguments.endswith(".sql"))


class _Notebook(msgspec.Struct):
    cells: list[Cell]


def of_cells(texts: Iterable[str]) -> bytes:
    return msgspec.json.encode(_Notebook([Cell("code", text) for text in texts]))


def slim(data: bytes) -> bytes:
    """The notebook without its outputs, or the same bytes if they are no notebook."""
    cells = cells_of(data)
    return data if isinstance(cells, Failure) else msgspec.json.encode(_Notebook(cells))


def answers(exercise: Exercise, data: bytes) -> bool:
    """Whether some cell is meant as an answer to the exercise."""
    return bool(_languages_in(exercise, data))


def language_of_answer(exercise: Exercise, data: bytes) -> str:
    """A stub's cell that was left as it is gives way to work in another language."""
    found = _languages_in(exercise, data)
    for one in found[:-1]:
        language = languages.get(one.language)
        source = language.read(one, one.submission(data, NOTEBOOK))
        if isinstance(source, Source) and language.analyzer(one).completion(source.text).level:
            return one.language
    return found[-1].language if found else exercise.language


def _languages_in(exercise: Exercise, data: bytes) -> list[Exercise]:
    if isinstance(cells := cells_of(data), Failure):
        return []
    each = exercise.in_each_language
    return [one for one in each if languages.get(one.language).is_answered_in(one, cells)]


def asks(exercise: Exercise, data: bytes) -> bool:
    """Whether it has the exercise's check cell, as a released notebook does."""
    cells = cells_of(data)
    texts = () if isinstance(cells, Failure) else (cell.text for cell in cells)
    return any(exercise.is_called(call["name"]) for t in texts for call in CHECK_CALL.finditer(t))


def answered(exercises: Sequence[Exercise], data: bytes) -> list[Exercise] | Failure:
    """Those that the notebook is meant to answer."""
    if isinstance(cells := cells_of(data), Failure):
        return cells
    found = set()
    for name in {name for exercise in exercises for name in exercise.languages}:
        open_to_it = [exercise for exercise in exercises if name in exercise.languages]
        found.update(languages.get(name).answered_in(open_to_it, cells))
    return [exercise for exercise in exercises if exercise in found]


def cells_of(data: bytes) -> list[Cell] | Failure:
    if len(data) > limits.NOTEBOOK_BYTES:
        why = message("The notebook is past the size limit of 50 MB. Clear its outputs.")
        return unreadable(why)
    try:
        return [_without_set_up(cell) for cell in decode(data, _Notebook).cells]
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        why = message("The file is not a notebook that Jupyter could open: {why}.", why=str(error))
        return unreadable(why)


def _without_set_up(cell: Cell) -> Cell:
    """It holds the checker and the data as one long line, which is nobody's answer."""
    if cell.cell_type != "code" or SET_UP_MARK not in cell.text:
        return cell
    return msgspec.structs.replace(cell, source=_SET_UP.sub(_blank_lines, cell.text))


def _blank_lines(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")


def cells_within_limit(data: bytes) -> list[Cell] | Failure:
    if isinstance(cells := cells_of(data), Failure):
        return cells
    if sum(len(c.text) for c in cells if c.cell_type != "markdown") > limits.SOURCE_BYTES:
        return unreadable(message("The notebook's code is past the size limit of 1 MB."))
    return cells


def decode(data: bytes, kind: type[_Parts]) -> _Parts:
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeError):
        # Jupyter also writes NaN and halves of surrogate pairs, which only the slower reader takes.
        text = json.dumps(json.loads(text_of(data)[0], parse_constant=str), ensure_ascii=False)
        return msgspec.json.decode(text.encode("utf-8", "replace"), type=kind)


def code_cells(cells: Sequence[Cell]) -> dict[int, CodeCell]:
    """By their numbers."""
    return {n: _split(cell.text) for n, cell in enumerate(cells, 1) if cell.cell_type == "code"}


def _split(text: str) -> CodeCell:
    if not (found := _CELL_MAGIC.match(text)):
        return CodeCell("", "", text)
    magic, arguments = found[1], found[2].strip()
    begun = arguments if magic == "sql" and re.match(r"(?i)(SELECT|WITH)\b", arguments) else ""
    return CodeCell(magic, arguments, "\n" * found[0].count("\n") + begun + text[found.end() :])
