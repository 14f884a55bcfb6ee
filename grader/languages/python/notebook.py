"""Finds a Python answer among a notebook's cells."""

from collections.abc import Collection, Sequence
from textwrap import dedent

from msgspec.structs import replace

from grader.bank import Exercise
from grader.languages.notebooks import Cell, code_cells, of_cells
from grader.languages.python.definitions import assigned_in, defined_in
from grader.languages.python.script import PythonSource
from grader.model.message import message
from grader.model.results import Failure
from grader.model.submission import NOTEBOOK, Submission

MAGICS_OF_PYTHON = {"", "capture", "dsdrill", "file", "prun", "time", "timeit", "writefile"}


def read_cells(
    exercise: Exercise, cells: Sequence[Cell], helpers: Collection[str] = ()
) -> PythonSource | Failure:
    from grader.languages.python.assembly import from_cells  # which a plain file does not need

    if exercise.entry.imported_from:
        from grader.languages.python.imported import reading

        return reading.read_cells(exercise, cells)
    source = from_cells(exercise, python := _python(cells), helpers)
    others = [str(n) for n, c in code_cells(cells).items() if n not in python and not c.is_query]
    if isinstance(source, Failure) or not others:
        return source
    note = message("Cells that are not Python were skipped: {n}.", n=", ".join(others))
    return replace(source, notes=[*source.notes, note])


def is_answered_in(exercise: Exercise, cells: Sequence[Cell]) -> bool:
    from grader.languages.python.sections import has_section

    if exercise.entry.imported_from:
        from grader.languages.python.imported.reading import belongs_to

        if (belongs := belongs_to(exercise, cells)) is not None:
            return belongs
    code = _python(cells)
    is_defined = any(_defines_answer(exercise, text) for text in code.values())
    return is_defined or has_section(exercise, code)


def answered_in(exercises: Sequence[Exercise], cells: Sequence[Cell]) -> list[Exercise]:
    """A helper named `merge` does not show that a notebook answers an exercise."""
    from grader.languages.python.parsing import parse_cells
    from grader.languages.python.slicing import helpers_in

    code = _python(cells)
    defined = {name for text in code.values() for name in _defined(text)}
    named = [e for e in exercises if e.name in defined and e.name in e.to_write]
    spare = defined - helpers_in(parse_cells(code).statements)
    spare -= {name for e in named for name in e.to_write}
    found = {e for e in exercises if e in named or spare & set(e.to_write)}
    return [e for e in exercises if e in found or (e.variables and is_answered_in(e, cells))]


def submit_cell(exercise: Exercise, cell: str, earlier: Sequence[str]) -> Submission:
    """With the earlier cells, numbered as the kernel numbers them, for imports and helpers."""
    from grader.languages.python.parsing import parse_cells

    is_broken = any(b.names & set(exercise.to_write) for b in parse_cells({1: cell}).broken)
    # An earlier answer must not stand in for one that is missing or broken.
    if not _defines_answer(exercise, cell) or is_broken:
        earlier = [""] * len(earlier)
    return exercise.submission(of_cells([*earlier, f"\n{cell}"]), NOTEBOOK)


def _python(cells: Sequence[Cell]) -> dict[int, str]:
    return {
        number: cell.body
        for number, cell in code_cells(cells).items()
        if cell.magic in MAGICS_OF_PYTHON and not cell.is_query
    }


def _defines_answer(exercise: Exercise, code: str) -> bool:
    is_assigned = exercise.variables and assigned_in(code).intersection(exercise.variables)
    return bool(is_assigned) or not _defined(code).isdisjoint(exercise.to_write)


def _defined(code: str) -> set[str]:
    """Methods and inner functions apart."""
    return defined_in(dedent(code))
