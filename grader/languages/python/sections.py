"""Finds where one question's part of a notebook begins and ends.

An answer counts as it stands at the question's check cell, because a later question may change
a frame in place, or use a name again.
"""

import ast
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from grader.bank import Exercise
from grader.bank.exercise import placeholders
from grader.languages.notebooks import ANSWER_MARK, CHECK_CALL
from grader.languages.python.statements import Statement

Place = tuple[int, int]  # a cell and a line
_FIRST, _LAST = (0, 0), (2**31, 0)


class Section(NamedTuple):
    """The places between which a question is answered. What lies before it is run too."""

    start: Place = _FIRST
    end: Place = _LAST
    next_start: Place = _LAST  # of the next question, if it is marked, or else the end


class _Boundary(NamedTuple):
    place: Place
    is_check: bool  # or else the mark at the head of an answer cell
    is_own: bool


def without_checks(cells: Mapping[int, str]) -> dict[int, str]:
    return {number: CHECK_CALL.sub("", text) for number, text in cells.items()}


def has_section(exercise: Exercise, cells: Mapping[int, str]) -> bool:
    return any(boundary.is_own for boundary in _boundaries(exercise, cells))


def section_of(exercise: Exercise, cells: Mapping[int, str]) -> Section:
    found = _boundaries(exercise, cells)
    own = [at for at, boundary in enumerate(found) if boundary.is_own]
    if not own:
        return Section()
    first = last = next((at for at in own if found[at].is_check), own[-1])
    # A check that is repeated after other questions still means the first one's place.
    while last + 1 in own:
        last += 1
    while first - 1 in own:
        first -= 1
    start = found[first].place
    if found[first].is_check:
        start = found[first - 1].place if first else _FIRST
    following = found[last + 1] if last + 1 < len(found) else _Boundary(_LAST, False, False)
    if not found[last].is_check:
        return Section(start, following.place, following.place)
    end = found[last].place
    return Section(start, end, end if following.is_check else following.place)


def end_of_answer(exercise: Exercise, section: Section, statements: list[Statement]) -> Place:
    """The check, unless the question is answered only below it."""

    def answered(end: Place) -> int:
        return len(_written(s for s in statements if s.place < end) & {*exercise.to_write})

    return max(section.end, section.next_start if exercise.runs_whole else _LAST, key=answered)


def working_on(names: Iterable[str], statements: list[Statement]) -> list[Statement]:
    """Those of the statements that the values of these names come from, going by names alone."""
    needed, found = set(names), []
    for statement in reversed(statements):
        if needed & (statement.writes | statement.changes):
            needed |= statement.reads
            found.append(statement)
    return found


def _written(statements: Iterable[Statement]) -> set[str]:
    names: set[str] = set()
    for statement in statements:
        body = getattr(statement.node, "body", None) if statement.defines else None
        is_blank = body and ("NotImplementedError" in statement.reads or _is_ellipsis(body[-1]))
        if is_blank or placeholders(statement.node):
            names -= statement.writes
        else:
            names |= statement.writes
    return names


def _is_ellipsis(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and getattr(node.value, "value", None) is ...


def _boundaries(exercise: Exercise, cells: Mapping[int, str]) -> list[_Boundary]:
    return sorted(
        _Boundary(
            (number, text.count("\n", 0, found.start()) + 1),
            pattern is CHECK_CALL,
            exercise.is_called(found["name"]),
        )
        for number, text in cells.items()
        for pattern in (ANSWER_MARK, CHECK_CALL)
        for found in pattern.finditer(text)
    )
