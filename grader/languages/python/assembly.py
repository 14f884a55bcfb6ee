"""Puts together the statements that are to be run, and writes the notes that name the rest."""

import ast
import sys
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from grader.bank import Bank, Exercise
from grader.languages.python import sections
from grader.languages.python.parsing import BrokenStatement, Parsed, parse_cells
from grader.languages.python.script import (
    PythonSource,
    SkippedStatement,
    bound_by,
    is_main_block,
    module_name,
    only_defines,
    only_prints,
)
from grader.languages.python.slicing import needed_by
from grader.languages.python.statements import Statement
from grader.languages.source import unreadable
from grader.model.message import Text, message, tr
from grader.model.results import Failure
from grader.runner import limits
from grader.runner.protocol import Error

_SYNTAX_ERRORS_NAMED = 10


class _Read(NamedTuple):
    parsed: Parsed  # as far as it counts for the question
    own: list[Statement]  # those that answer it, if the whole top level is run
    notes: list[Text]
    start: sections.Place  # what stands above it belongs to other questions


def from_cells(
    exercise: Exercise, cells: Mapping[int, str], helpers: Collection[str]
) -> PythonSource | Failure:
    """Its text has only what the answer needs, since a notebook may hold other work too."""
    if isinstance(read := _read(exercise, cells), Failure):
        return read
    parsed, own, later, start = read
    kept = _needed(exercise, parsed, helpers)
    used = {*exercise.to_write, *(name for statement in kept for name in statement.reads)}
    parts: list[Statement | BrokenStatement] = [
        *kept,
        *(b for b in parsed.broken if b.names & used),
    ]
    places: list[tuple[int, int]] = []
    text: list[str] = []
    code: list[str] = []
    broken = []
    for part in sorted(parts, key=lambda part: (part.cell, min(part.lines))):
        if isinstance(part, BrokenStatement):
            broken.append(_skipped(part, len(places) + 1 - min(part.lines)))
        places += [(part.cell, line) for line in part.lines]
        text += part.lines.values()
        code += part.lines.values() if isinstance(part, Statement) else [""] * len(part.lines)
    notes = _notes(parsed, kept, None, start) + later
    own_places = {(statement.cell, line) for statement in own for line in statement.lines}
    return PythonSource(
        "\n".join(text),
        places,
        notes,
        code="\n".join(code),
        broken=broken,
        own_lines=frozenset(at for at, place in enumerate(places, 1) if place in own_places),
    )


def from_file(exercise: Exercise, text: str, helpers: Collection[str]) -> PythonSource | Failure:
    if isinstance(read := _read(exercise, {1: text}, exercise.filename), Failure):
        return read
    parsed, own, later, _ = read
    needed = set(_needed(exercise, parsed, helpers))
    # The learner may want to call the other functions too, and they cost nothing.
    kept = [s for s in parsed.statements if s in needed or _is_harmless(s)]
    source = _in_place(exercise.filename, text, parsed, kept, 1)
    own_lines = frozenset(line for statement in own for line in statement.lines)
    return replace(source, notes=source.notes + later, own_lines=own_lines)


def from_helper(filename: str, text: str, first_line: int) -> PythonSource | Failure:
    """All of it is run, as any import would."""
    if isinstance(parsed := _parse({1: text}), Failure):
        return parsed
    return _in_place(filename, text, parsed, parsed.statements, first_line)


def _read(
    exercise: Exercise, cells: Mapping[int, str], filename: str | None = None
) -> _Read | Failure:
    if isinstance(whole := _parse(sections.without_checks(cells)), Failure):
        return whole
    section = sections.section_of(exercise, cells)
    end = sections.end_of_answer(exercise, section, whole.statements)
    counted = [s for s in whole.statements if s.place < end]
    later = whole.statements[len(counted) :]
    if not exercise.runs_whole:  # a function may use a helper that stands further down
        bound = {name for statement in counted for name in statement.writes}
        counted += [s for s in later if s.writes and s.writes.isdisjoint(bound)]
    broken = [b for b in whole.broken if (b.cell, b.line) < end]
    parsed = Parsed(counted, broken, [place for place in whole.magics if place < end])
    inside = [s for s in counted if s.place > section.start]
    is_begun = any((b.cell, b.line) > section.start for b in broken) or not all(
        ast.dump(s.node) in _statements_of(exercise.stub) for s in inside
    )
    if exercise.entry.variables and not is_begun:
        return Failure(reason="not_started", explanation=message("Not answered yet."))
    notes: list[Text] = []
    wanted = set(exercise.to_write)
    if ignored := [s.place for s in later if s.place < section.next_start and s.writes & wanted]:
        why = message(
            "An answer counts as it stands at its check cell, so this does not count: {places}.",
            places=_places(ignored, filename),
        )
        notes.append(why)
    own = sections.working_on(exercise.to_write, inside) if exercise.runs_whole else []
    return _Read(parsed, own, notes, section.start)


def _parse(cells: Mapping[int, str]) -> Parsed | Failure:
    parsed = parse_cells(cells)
    if len(parsed.statements) + len(parsed.broken) > limits.STATEMENTS:
        why = message("The code is past the limit of {n:,} statements.", n=limits.STATEMENTS)
        return unreadable(why)
    return parsed


def _needed(exercise: Exercise, parsed: Parsed, helpers: Collection[str]) -> list[Statement]:
    # The stub must not stand in for an answer that has a syntax error.
    attempted = {name for broken in parsed.broken for name in broken.names}
    statements = [
        s
        for s in parsed.statements
        if not (s.defines and s.writes & attempted and "NotImplementedError" in s.reads)
    ]
    parsed.statements[:] = statements
    if exercise.runs_whole:  # the text cannot show all that changes a value in place
        return [statement for statement in statements if not is_main_block(statement.node)]
    return needed_by(
        exercise.to_write,
        [statement for statement in statements if not is_main_block(statement.node)],
        given=_given_in(exercise.stub),
        own_packages={module_name(path).partition(".")[0] for path in helpers},
        asks_for=lambda name: _asks_for(exercise.root, name),
    )


def _in_place(
    filename: str, text: str, parsed: Parsed, kept: Sequence[Statement], first_line: int
) -> PythonSource:
    lines = [""] * (text.count("\n") + 1)
    for statement in kept:
        for at, line in statement.lines.items():
            lines[at - 1] += f"; {line}" if lines[at - 1] else line
    broken = [_skipped(part, first_line - 1) for part in parsed.broken]
    notes = _notes(parsed, kept, filename)
    return PythonSource(text, notes=notes, code="\n".join(lines), broken=broken)


def _skipped(part: BrokenStatement, offset: int) -> SkippedStatement:
    frames = [(part.line + offset, "", 1)]
    return SkippedStatement(part.names, Error("syntax", part.why, [part.kind], frames))


def _is_harmless(statement: Statement) -> bool:
    if statement.overwrites:
        return False
    if statement.imports:
        return sys.stdlib_module_names.issuperset(statement.packages)
    if only_prints(statement.node):
        return True
    return only_defines(statement.node) and (statement.defines or not statement.reads)


def _notes(
    parsed: Parsed, kept: Sequence[Statement], filename: str | None, start: sections.Place = (0, 0)
) -> list[Text]:
    def at(places: Iterable[tuple[int, int]]) -> str:
        return _places(places, filename)

    notes: list[Text] = [
        message(
            "The statement at {place} was skipped: {what}.",
            place=at([(part.cell, part.line)]),
            what=f"{part.kind}: {part.why}".rstrip("."),
        )
        for part in parsed.broken[:_SYNTAX_ERRORS_NAMED]
    ]
    if more := parsed.broken[_SYNTAX_ERRORS_NAMED:]:
        where = at((part.cell, part.line) for part in more)
        notes.append(message("More syntax errors were skipped: {places}.", places=where))
    if parsed.magics:
        where = at(parsed.magics)
        notes.append(message("Notebook commands were skipped: {places}.", places=where))
    run = set(kept)
    left_out = [s for s in parsed.statements if s not in run and not is_main_block(s.node)]
    used = {name for statement in kept for name in statement.reads | statement.writes}
    replacing = {s: names for s in left_out if (names := s.overwrites & used)}
    notes += [
        message(
            "The statement at {place} was skipped, because it would replace {names}, "
            "which the answer uses.",
            place=at([statement.place]),
            names=", ".join(sorted(names)),
        )
        for statement, names in replacing.items()
    ]
    may_matter = (s for s in left_out if not (only_defines(s.node) or only_prints(s.node)))
    if idle := [s.place for s in may_matter if s not in replacing and s.place > start]:
        notes.append(
            message("Skipped, as the answer does not seem to need them: {places}.", places=at(idle))
        )
    return notes


def _places(places: Iterable[tuple[int, int]], filename: str | None) -> str:
    parts = []
    for cell, group in groupby(sorted(set(places)), key=lambda place: place[0]):
        lines = [str(line) for _, line in group]
        where = filename or tr("cell {cell}", cell=cell)
        if len(lines) == 1:
            parts.append(tr("{file}, line {line}", file=where, line=lines[0]))
        else:
            parts.append(tr("{file}, lines {lines}", file=where, lines=", ".join(lines)))
    return "; ".join(parts)


@cache
def _statements_of(stub: str) -> set[str]:
    return set(map(ast.dump, ast.parse(stub).body))


@cache
def _given_in(stub: str) -> set[str]:
    return bound_by(ast.parse(stub))


@cache
def _asks_for(bank_root: Path, name: str) -> list[str]:
    exercise = Bank(bank_root).lookup(name)
    return exercise.to_write if exercise else []
