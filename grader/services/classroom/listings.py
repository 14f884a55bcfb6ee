"""An answer's code for a page, with each line numbered as its errors number it."""

import re
from collections.abc import Collection, Iterator
from hashlib import sha256
from itertools import groupby
from typing import NamedTuple

from grader.bank import Exercise
from grader.languages.source import Source
from grader.model.message import tr
from grader.model.results import Result
from grader.services.classroom.marking import MarkedPart

Code = tuple[str, Source]  # after its language

_CODE_SHOWN = 20_000  # characters
_LEAST_FOLDED = 3  # lines of the statement, not counting blank ones
_LINES_BEFORE_A_MATCH = 2
_MOST_SET_UP = 15  # lines that are shown above a notebook's answer


class CodeLine(NamedTuple):
    """One line, and whether the page draws attention to it."""

    number: int
    text: str
    is_marked: bool

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip(" "))


class CodeBlock(NamedTuple):
    """Lines that are numbered together: part of a file, or of a notebook's cell."""

    heading: str  # empty for the answer's own file
    lines: list[CodeLine]
    is_statement: bool
    cell: int | None = None  # the notebook's cell that ends with these lines


class Listing(NamedTuple):
    """The code of one answer."""

    language: str
    blocks: list[CodeBlock]
    earlier: int  # how many of the first blocks are a notebook's cells above the answer
    is_cut_short: bool
    digest: str
    before: str  # the first block's file or cell above it, in which a string may have begun


def code_digest(code: str) -> str:
    """A page carries this, so that a later run can tell which code was graded."""
    return sha256(code.encode("utf-8", "replace")).hexdigest()[:16]


def reference_like(exercise: Exercise, answer: Listing | None) -> tuple[str, Source]:
    """The reference in the language of the answer that it is shown beside, if that is at hand."""
    same = exercise.in_language(answer.language) if answer else exercise
    shown = same if same.solution_path.is_file() else exercise
    return shown.language, Source(shown.solution)


def listing(
    exercise: Exercise, language: str, source: Source, marked: Collection[int], first: int = 1
) -> Listing:
    """`marked` and `first` are numbers of lines in the source's text."""
    exercise = exercise.in_language(language)
    statement = exercise.stub.removesuffix(exercise.without_statement(exercise.stub))
    given = {line.rstrip() for line in statement.split("\n")} | {""}
    if source.places and first == 1:  # a question's answer is at the end of the cells that were run
        first += source.text[: -_CODE_SHOWN + 1].count("\n") + (len(source.text) > _CODE_SHOWN)
        first = min(first, *marked, source.text.count("\n") + 1)
    rest = source.text.split("\n", first - 1)[-1]
    texts = rest[:_CODE_SHOWN].rstrip().split("\n")
    placed = ((source.position(at), text, at in marked) for at, text in enumerate(texts, first))
    blocks = []
    for origin, members in groupby(placed, key=lambda line: line[0][0]):
        heading = tr("Cell {cell}", cell=origin) if isinstance(origin, int) else origin or ""
        lines = [
            CodeLine(place[1], text.expandtabs(4).rstrip(), is_marked)
            for place, text, is_marked in members
        ]
        for at, (part, is_statement) in enumerate(_split_at_statement(lines, given)):
            blocks.append(CodeBlock("" if at else heading, part, is_statement))
        if isinstance(origin, int):
            blocks[-1] = blocks[-1]._replace(cell=origin)
    start = first
    while start > 1 and source.position(start - 1)[0] == source.position(first)[0]:
        start -= 1
    before = source.text.removesuffix(rest).split("\n", start - 1)[-1]
    earlier = _above_the_answer(exercise, blocks) if source.places else 0
    is_cut_short, digest = len(rest) > _CODE_SHOWN, code_digest(source.text)
    return Listing(language, blocks, earlier, is_cut_short, digest, before)


def marked_listing(marked: MarkedPart, code: Code | None) -> Listing | None:
    """With the lines that failed marked. None if there is no code."""
    if not code or not code[1].text.strip():
        return None
    exercise = marked.part.exercise
    return listing(exercise, *code, failing_lines(exercise, code[1], marked.result))


def matching_listing(exercise: Exercise, code: Code, lines: Collection[int]) -> Listing:
    """One side of a similar pair, from just above its first matching line."""
    first = max(min(lines, default=1) - _LINES_BEFORE_A_MATCH, 1)
    return listing(exercise, *code, set(lines), first)


def failing_lines(exercise: Exercise, source: Source, result: Result | None) -> set[int]:
    """The lines that the tracebacks name, which even brief feedback shows."""
    failures = [test.failure for test in result.tests if test.failure] if result else []
    named = {line for failure in failures for line in failure.bare_traceback}
    numbers = range(1, source.text.count("\n", 0, _CODE_SHOWN) + 2) if named else ()
    return {at for at in numbers if source.place(exercise.filename, at) in named}


def _above_the_answer(exercise: Exercise, blocks: list[CodeBlock]) -> int:
    """Where the whole notebook is run, most of it belongs to other questions."""
    names, lines = set(exercise.to_write), 0
    for at, block in enumerate(blocks):
        if any(x.is_marked or names & set(re.findall(r"\w+", x.text)) for x in block.lines):
            return at if lines > _MOST_SET_UP else 0
        lines += len(block.lines)
    return 0


def _split_at_statement(
    lines: list[CodeLine], given: set[str]
) -> Iterator[tuple[list[CodeLine], bool]]:
    """A student may have put their name above the statement, or a note inside it."""
    runs = groupby(lines, key=lambda line: line.text in given and not line.is_marked)
    own: list[CodeLine] = []
    for is_given, members in runs:
        run = list(members)
        if is_given and sum(bool(line.text) for line in run) >= _LEAST_FOLDED:
            yield from [(own, False)] * bool(own)
            yield run, True
            own = []
        else:
            own += run
    yield from [(own, False)] * bool(own)
