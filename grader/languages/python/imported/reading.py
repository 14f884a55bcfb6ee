"""Picks the cells that run before a question's tests, as its old grader would."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from grader.bank import Exercise
from grader.bank.cell_rules import CellRules, cell_rules, grader_files
from grader.languages.notebooks import CHECK_CALL, Cell
from grader.languages.python.imported.code import CellCode, code_of, split_script
from grader.languages.python.imported.modules import CellSource
from grader.languages.python.parsing import broken_statement
from grader.languages.python.script import SkippedStatement
from grader.model.message import Text, message
from grader.runner.protocol import Error

_PLACEHOLDER = re.compile(r"\.\.\.|raise NotImplementedError")


class _Numbered(NamedTuple):
    number: int
    text: str
    id: str = ""  # nbgrader's
    is_given: bool = False


def read_script(exercise: Exercise, text: str) -> CellSource:
    cells = [Cell("code", part) for part in split_script(text)]
    return read_cells(exercise, cells, is_script=True)


def read_cells(exercise: Exercise, cells: Sequence[Cell], is_script: bool = False) -> CellSource:
    rules = cell_rules(exercise)
    counted = _before_the_tests(exercise, _restored(cells, rules), rules)
    shown = (cell for cell in counted if is_script or _lines(_without_checks(cell.text)))
    codes = {cell.number: code_of(cell.text) for cell in shown}
    texts = [code.text.split("\n") for code in codes.values()]
    starts = dict(zip(codes, accumulate(map(len, texts), initial=1), strict=False))
    places = [(n, at) for n, lines in zip(codes, texts, strict=True) for at in _numbers(lines)]
    runnable = (
        "\n" * code.text.count("\n") if code.error else _without_checks(code.text)
        for code in codes.values()
    )
    own = _own_cells(counted, rules)
    own_numbers = {cell.number for cell in own}
    return CellSource(
        "\n".join(code.shown for code in codes.values()),
        None if is_script else places,
        list(_notes(codes)),
        code="\n".join(runnable),
        broken=[_broken(n, code, starts[n]) for n, code in codes.items() if code.error],
        own_lines=frozenset(at for at, (n, _) in enumerate(places, 1) if n in own_numbers),
        starts=tuple(starts.values()),
        seed=rules.seed,
        seed_variable=rules.seed_variable,
        files=grader_files(exercise),
        is_untouched=_is_untouched(exercise, own),
    )


def belongs_to(exercise: Exercise, cells: Sequence[Cell]) -> bool | None:
    """Whether the notebook is this question's. None if nothing in it says which it is."""
    ids = {cell.grade_id for cell in cells} - {""}
    if ids and (known := {cell.id for cell in cell_rules(exercise).cells}):
        return 2 * len(ids & known) >= min(len(ids), len(known))
    names = {exercise.name, exercise.entry.cell_id}
    code = "\n".join(c.text for c in cells if c.cell_type == "code" and not c.is_ignored)
    checked = (name for cell in cells for name in cell.checked_after[:1])
    return True if names & {*_checks(code), *checked, *ids} else None


def _restored(cells: Sequence[Cell], rules: CellRules) -> list[_Numbered]:
    """The code cells, with those that are locked as they were handed out."""
    known = {cell.id: cell.source for cell in rules.cells}
    run_as = {cell.id: cell.run_as for cell in rules.cells if cell.run_as is not None}
    # Of copies of one cell, nbgrader takes the last.
    numbers = {cell.grade_id: number for number, cell in enumerate(cells, 1)}
    # A cell that was pasted into another notebook has lost its id.
    lost = {text.strip(): name for name, text in known.items() if text and name not in numbers}
    found = []
    for number, cell in enumerate(cells, 1):
        name = cell.grade_id if numbers[cell.grade_id] == number else ""
        name = name or lost.get(cell.text.strip(), "")
        if (given := known.get(name)) is not None:
            found.append(_Numbered(number, run_as.get(name, given), name, is_given=True))
        elif (cell.cell_type == "code" or name in known) and not cell.is_ignored:
            found.append(_Numbered(number, cell.text, name))
        found += [_Numbered(-number, f"grader.check({test!r})") for test in cell.checked_after[:1]]
    return found


def _before_the_tests(
    exercise: Exercise, cells: list[_Numbered], rules: CellRules
) -> list[_Numbered]:
    """With no sign of their place, the tests come last."""
    names, ids = {exercise.name, exercise.entry.cell_id}, [cell.id for cell in rules.cells]
    at_id = {cell.id: at for at, cell in enumerate(cells)}
    if (own := exercise.entry.cell_id or "") and own in at_id:
        return cells[: at_id[own]]
    for at, cell in reversed(list(enumerate(cells))):  # otter keeps the result of the last check
        if found := [call for call in CHECK_CALL.finditer(cell.text) if call["name"] in names]:
            return [*cells[:at], cell._replace(text=cell.text[: found[-1].start()])]
    later = ids[ids.index(own) :] if own in ids else []
    return cells[: next((at_id[name] for name in later if name in at_id), len(cells))]


def _own_cells(cells: list[_Numbered], rules: CellRules) -> list[_Numbered]:
    """Those since the question before."""
    own: list[_Numbered] = []
    for cell in reversed(cells):
        if own and (cell.is_given or _checks(cell.text)):
            break
        if not cell.is_given and _lines(_without_checks(cell.text)):
            own.append(cell)
    return own


def _is_untouched(exercise: Exercise, own: list[_Numbered]) -> bool:
    lines = _lines("\n".join(_without_checks(code_of(cell.text).text) for cell in own))
    written = {line for line in lines if "otter" not in line and line != "pass"}
    given = {line.strip().removeprefix("# ").strip() for line in exercise.stub.split("\n")}
    return written <= given and any(map(_PLACEHOLDER.search, written))


def _lines(text: str) -> set[str]:
    return {line for line in map(str.strip, text.split("\n")) if line and line[0] != "#"}


def _numbers(lines: list[str]) -> range:
    return range(1, len(lines) + 1)


def _checks(text: str) -> list[str]:
    return [call["name"] for call in CHECK_CALL.finditer(text)]


def _without_checks(text: str) -> str:
    return CHECK_CALL.sub("", text)


def _broken(number: int, code: CellCode, first: int) -> SkippedStatement:
    part = broken_statement(number, dict(enumerate(code.text.split("\n"), 1)), code.error)
    error = Error("syntax", part.why, [part.kind], [(first + part.line - 1, "", 1)])
    return SkippedStatement(part.names, error)


def _notes(codes: dict[int, CellCode]) -> Iterable[Text]:
    if broken := [str(number) for number, code in codes.items() if code.error]:
        yield message("Cells with a syntax error were skipped: {n}.", n=", ".join(broken))
    if commands := [str(number) for number, code in codes.items() if code.skipped]:
        yield message("Notebook commands were skipped in these cells: {n}.", n=", ".join(commands))
