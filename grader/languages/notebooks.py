"""Finds an exercise's answer among a notebook's cells."""

import codecs
import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from textwrap import dedent

import msgspec

from grader.bank import Bank, Exercise
from grader.languages.python.slicing import helpers_in, slice_for
from grader.languages.source import Source, unreadable
from grader.model.results import Failure
from grader.runner import limits

_CELL_MAGIC = re.compile(r"\s*%%(\w+)(.*)")
_MAGICS_OF_PYTHON = {"capture", "dsdrill", "file", "prun", "time", "timeit", "writefile"}
_DEFINITION = re.compile(r"^(?:(?:def|class) +(\w+)|(\w+) *= *lambda\b)", re.M)
# Jupyter writes these in outputs. No JSON string is open at the end of a line.
_NOT_A_NUMBER = re.compile(rb"(?:NaN|-?Infinity)(?=,?\r?$)", re.M)
# Python's `with open(path):` and `update = 1` are no queries.
_QUERY = re.compile(
    r"\s*+(--|/\*|\(*(SELECT|WITH|UPDATE|DELETE|INSERT|PIVOT)\s++(?!=|.*:$))", re.I | re.M
)


class _Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""

    @property
    def text(self) -> str:
        return re.sub(r"\r\n?", "\n", "".join(self.source))


class _Notebook(msgspec.Struct):
    cells: list[_Cell]


def of_cells(texts: Iterable[str]) -> bytes:
    return msgspec.json.encode(_Notebook([_Cell("code", text) for text in texts]))


def slim(data: bytes) -> bytes:
    """The notebook without its outputs, or the same bytes if they are no notebook."""
    cells = _cells(data)
    return data if isinstance(cells, Failure) else msgspec.json.encode(_Notebook(cells))


def answers(exercise: Exercise, data: bytes) -> bool:
    """Whether some cell is meant as an answer to the exercise."""
    cells = _cells(data)
    if isinstance(cells, Failure):
        return False
    if exercise.is_sql:
        return bool(_queries_named(exercise, cells))
    return any(defines_answer(exercise, code) for code in _python(cells).values())


def answered(exercises: Sequence[Exercise], data: bytes) -> list[Exercise] | Failure:
    """Those that the notebook is meant to answer, which a helper named `merge` does not show."""
    cells = _cells(data)
    if isinstance(cells, Failure):
        return cells
    code = _python(cells)
    defined = {name for text in code.values() for name in _defined(text)}
    named = [e for e in exercises if e.name in defined and e.name in e.to_write and not e.is_sql]
    spare = defined - helpers_in(code) - {name for e in named for name in e.to_write}
    return [
        e
        for e in exercises
        if (_queries_named(e, cells) if e.is_sql else e in named or spare & set(e.to_write))
    ]


def defines_answer(exercise: Exercise, code: str) -> bool:
    return not _defined(code).isdisjoint(exercise.to_write)


def _defined(code: str) -> set[str]:
    """Methods and inner functions apart."""
    return {function or variable for function, variable in _DEFINITION.findall(dedent(code))}


def answer_in(exercise: Exercise, data: bytes) -> Source | Failure:
    cells = _cells(data)
    if isinstance(cells, Failure):
        return cells
    if sum(len(cell.text) for cell in cells if cell.cell_type != "markdown") > limits.SOURCE_BYTES:
        return unreadable("The notebook's code is past the size limit of 1 MB.")
    if not exercise.is_sql:
        return slice_for(
            exercise.to_write, _python(cells), lambda name: _asks_for(exercise.root, name)
        )
    queries = _queries_named(exercise, cells) or {
        n: query for n, query in _queries(cells).items() if _split_magic(cells[n - 1])[0] == "sql"
    }
    if not queries:
        return Failure(reason="missing", explanation="No cell starts with %%sql.")
    number, text = queries.popitem()
    places = [(number, line) for line in range(1, text.count("\n") + 2)]
    notes = [f"Of the cells that hold a query, the last counts: cell {number}."] * bool(queries)
    return Source(text, places, notes)


@cache
def _asks_for(bank_root: Path, name: str) -> list[str]:
    exercise = Bank(bank_root).lookup(name)
    return exercise.to_write if exercise else []


def _cells(data: bytes) -> list[_Cell] | Failure:
    if len(data) > limits.NOTEBOOK_BYTES:
        return unreadable("The notebook is past the size limit of 50 MB. Clear its outputs.")
    try:
        strict = _NOT_A_NUMBER.sub(b"null", data.removeprefix(codecs.BOM_UTF8))
        return msgspec.json.decode(strict, type=_Notebook).cells
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        return unreadable(f"The file is not a notebook that Jupyter could open: {error}.")


def _split_magic(cell: _Cell) -> tuple[str, str, str]:
    """A cell magic's name and arguments, and the cell with that line left empty."""
    text = cell.text
    if not (found := _CELL_MAGIC.match(text)):
        return "", "", text
    magic, arguments = found[1], found[2].strip()
    begun = arguments if magic == "sql" and re.match(r"(?i)(SELECT|WITH)\b", arguments) else ""
    return magic, arguments, "\n" * found[0].count("\n") + begun + text[found.end() :]


def _is_query(magic: str, arguments: str, body: str) -> bool:
    if magic == "dsdrill":
        return bool(_QUERY.match(body))
    return magic == "sql" or (magic in ("file", "writefile") and arguments.endswith(".sql"))


def _python(cells: Sequence[_Cell]) -> dict[int, str]:
    """The cells of Python, by their numbers."""
    parts = {n: _split_magic(cell) for n, cell in enumerate(cells, 1) if cell.cell_type == "code"}
    return {
        number: body
        for number, (magic, arguments, body) in parts.items()
        if not magic or (magic in _MAGICS_OF_PYTHON and not _is_query(magic, arguments, body))
    }


def _queries(cells: Sequence[_Cell]) -> dict[int, str]:
    parts = {n: _split_magic(cell) for n, cell in enumerate(cells, 1) if cell.cell_type == "code"}
    return {
        number: body
        for number, (magic, arguments, body) in parts.items()
        if magic == "dsdrill" or _is_query(magic, arguments, body)
    }


def _queries_named(exercise: Exercise, cells: Sequence[_Cell]) -> dict[int, str]:
    """The queries whose magic or comments name the exercise, or else whose heading does."""
    name = re.compile(rf"\b({exercise.name}|{re.escape(exercise.entry.title)})\b", re.I)
    by_label, by_heading = {}, {}
    for number, query in _queries(cells).items():
        magic, arguments, _ = _split_magic(cells[number - 1])
        comments = "\n".join(re.findall(r"--.*", query)) if magic == "sql" else ""
        above = cells[max(number - 2, 0)]
        if name.search(f"{'' if _QUERY.match(arguments) else arguments}\n{comments}"):
            by_label[number] = query
        elif magic == "sql" and above.cell_type == "markdown" and name.search(above.text):
            by_heading[number] = query
    return by_label or by_heading
