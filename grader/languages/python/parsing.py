"""Splits code into top-level statements, setting aside magics and statements with syntax errors."""

import ast
import re
import textwrap
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from grader.languages.python.script import DEFINITIONS
from grader.languages.python.statements import Statement, statement_of
from grader.model.message import tr
from grader.runner import limits
from grader.runner.errors import printable

_MAGIC_LINE = r"(?:[\w, ]+= *)?[%!](?:\\\n|.)*|[\w.*]+\?\?? *$|\?.*"
_MAGIC = re.compile(rf"([ \t]*+)(?:([\w, ]+= *|)%time +(?=\w)|{_MAGIC_LINE})", re.M)
_PIECE = re.compile(r"""\#.*|(?s:('''|\"\"\"|'|")(?:\\.?|(?!\1).)*+\1?|\\.|\w+|.)""")
_BEGINS_A_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
_NAMED = re.compile(
    r"^(?:\w+[ \t]+)+(\w+)|^(\w+) *=|^(\w+) *\(.*\).*: *$|^(?:def|class) +(\w+)", re.M
)
CANNOT_COMPILE = (SyntaxError, ValueError, RecursionError, MemoryError)
_MOST_PARSES = 200  # for one cell, after which the rest of it counts as one broken statement
_SHORT_CELL = 4000  # characters; a syntax tree takes far more memory than its text


class BrokenStatement(NamedTuple):
    """A top-level statement with a syntax error."""

    cell: int
    lines: dict[int, str]
    line: int  # of the error
    kind: str
    why: str

    @property
    def names(self) -> set[str]:
        """Those that it seems meant to define."""
        head = "\n".join(
            line[:200] for line in self.lines.values() if not line.startswith((" ", "\t"))
        )
        if re.match(r"(import|from)\b", head):
            return set(re.findall(r"\w+", head))
        inner = re.findall(r"^ *(?:def|class) +(\w+)", "\n".join(self.lines.values()), re.M)
        return {*inner, *("".join(groups) for groups in _NAMED.findall(head))}


class Parsed(NamedTuple):
    """All the statements of a file or a notebook, in order."""

    statements: list[Statement]
    broken: list[BrokenStatement]
    magics: list[tuple[int, int]]  # the cell and the line of each


def parse_cells(cells: Mapping[int, str]) -> Parsed:
    """It stops after the cell that takes the statements past their limit."""
    parsed = Parsed([], [], [])
    for cell, text in cells.items():
        own = (_parse_short_cell if len(text) <= _SHORT_CELL else _parse_cell)(cell, text)
        # Slicing changes what a statement writes, for one question only.
        parsed.statements.extend(replace(s, writes=set(s.writes)) for s in own.statements)
        parsed.broken.extend(own.broken)
        parsed.magics.extend(own.magics)
        if len(parsed.statements) > limits.STATEMENTS:
            break
    return parsed


def _parse_cell(cell: int, text: str) -> Parsed:
    parsed = Parsed([], [], [])
    with warnings.catch_warnings(action="ignore"):  # about escapes in the learner's strings
        if isinstance(body := _parse(text), Exception):
            _add_in_parts(parsed, cell, clean_lines(parsed, cell, text))
        else:
            _add(parsed, cell, text.split("\n"), body)
    return parsed


# Each question reads the whole notebook, and a class shares the cells that it was given. So does
# each check in a kernel, with every cell that was run. One cell past the size, nothing is recalled.
_parse_short_cell = lru_cache(maxsize=1024)(_parse_cell)


def _parse(text: str) -> list[ast.stmt] | Exception:
    try:
        tree = ast.parse(text)
        compile(tree, "cell", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except CANNOT_COMPILE as error:
        return error
    return tree.body


def _add(parsed: Parsed, cell: int, lines: list[str], body: list[ast.stmt]) -> None:
    for node in body[: max(limits.STATEMENTS + 1 - len(parsed.statements), 0)]:
        own = _own_lines(node, lines)
        try:
            code = compile(ast.Module([node], []), "cell", "exec", dont_inherit=True)
        except CANNOT_COMPILE as error:  # only Jupyter can await outside a function
            parsed.broken.append(broken_statement(cell, own, error))
        else:
            parsed.statements.append(statement_of(cell, node, own, code))


def _add_in_parts(parsed: Parsed, cell: int, lines: list[str]) -> None:
    """Takes the longest run of statements that parses, sets aside the next one, and goes on."""
    starts = [
        at
        for at, line in enumerate(lines)
        if _BEGINS_A_STATEMENT.match(line) and not (at and lines[at - 1].startswith("@"))
    ]
    begin, end, error = 0, len(lines), None
    affordable = 3 + limits.SOURCE_BYTES // (sum(map(len, lines)) + len(lines))
    for _ in range(min(_MOST_PARSES, affordable)):
        found = _parse("\n" * begin + "\n".join(lines[begin:end]))
        if isinstance(found, Exception):
            error, line = found, min(getattr(found, "lineno", None) or end, end)
            end = max((at for at in starts if begin < at < line), default=begin)
            continue
        begin = next((at for at in starts if at > end), len(lines))
        if found and isinstance(found[-1], DEFINITIONS) and _is_rest_of_body(lines[end:begin]):
            end = min(_own_lines(found.pop(), lines)) - 1
        _add(parsed, cell, lines, found)
        if error is None:
            return
        parsed.broken.append(
            broken_statement(cell, dict(enumerate(lines[end:begin], end + 1)), error)
        )
        end, error = len(lines), None
    if begin < len(lines):
        parsed.broken.append(
            broken_statement(cell, dict(enumerate(lines[begin:], begin + 1)), error)
        )


def _is_rest_of_body(lines: list[str]) -> bool:
    """Whether they begin with a line that lost its indentation, in the middle of a function."""
    returns = any(re.match(r"\s*(return|yield)\b", line) for line in lines)
    return returns and not re.match(r"(?i)@|(async|def|class)\b", lines[0])


def broken_statement(cell: int, lines: dict[int, str], error: Exception | None) -> BrokenStatement:
    if not isinstance(error, SyntaxError):
        return BrokenStatement(cell, lines, min(lines), "SyntaxError", tr("it cannot be compiled"))
    line = min(max(error.lineno or 0, min(lines)), max(lines))
    return BrokenStatement(cell, lines, line, type(error).__name__, printable(error.msg))


def clean_lines(parsed: Parsed, cell: int, text: str) -> list[str]:
    """With `pass` in the place of each magic, which is noted."""
    text = textwrap.dedent(text)
    lines = "".join(_without_magics(text)).split("\n")
    pairs = enumerate(zip(text.split("\n"), lines, strict=True), 1)
    parsed.magics.extend(
        (cell, at) for at, (old, new) in pairs if old != new and new.strip() == "pass"
    )
    return lines


def _without_magics(text: str) -> Iterator[str]:
    """A line that starts with % is no magic inside brackets or a string."""
    at, depth, piece = 0, 0, "\n"
    while True:
        if piece == "\n" and depth <= 0 and (magic := _MAGIC.match(text, at)):
            yield (
                magic[1] + ("pass" if magic[2] is None else magic[2]) + "\n" * magic[0].count("\n")
            )
            at = magic.end()
        if not (found := _PIECE.match(text, at)):
            return
        piece, at = found[0], found.end()
        depth += (piece in ("(", "[", "{")) - (piece in (")", "]", "}"))
        yield piece


def _own_lines(node: ast.stmt, lines: list[str]) -> dict[int, str]:
    """Without the statements that share a line with it."""
    first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
    own = [line.encode("utf-8") for line in lines[first - 1 : node.end_lineno]]
    own[-1] = own[-1][: node.end_col_offset]  # columns are counted in bytes
    own[0] = own[0][node.col_offset :]
    return {at: line.decode("utf-8") for at, line in enumerate(own, first)}
