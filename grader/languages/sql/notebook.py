"""Finds a query among a notebook's cells."""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.bank import Exercise
from grader.languages.notebooks import ANSWER_MARK, CHECK_CALL, QUERY, Cell, code_cells
from grader.languages.source import Source
from grader.languages.sql.text import code_of
from grader.model.message import message
from grader.model.results import Failure

# The functions of DuckDB, sqlite3, pandas and Spark that take a query.
_RUN_SQL = {"sql", "query", "execute", "read_sql", "read_sql_query", "sqldf"}


class CellQuery(NamedTuple):
    """The last query of a cell."""

    text: str
    first_line: int
    label: str  # its magic's arguments, its variable and its comments
    is_for_a_named_exercise: bool = False


def read_cells(exercise: Exercise, cells: Sequence[Cell]) -> Source | Failure:
    found = _queries(cells)
    queries = _named(exercise, cells, found) or {
        number: query for number, query in found.items() if not query.is_for_a_named_exercise
    }
    if not queries:
        why = message("No cell starts with %%sql, or passes a query to duckdb.sql.")
        return Failure(reason="missing", explanation=why)
    number, query = queries.popitem()
    places = [(number, query.first_line + line) for line in range(query.text.count("\n") + 1)]
    note = message("Of the cells that hold a query, the last counts: cell {n}.", n=number)
    return Source(query.text, places, [note] if queries else [])


def is_answered_in(exercise: Exercise, cells: Sequence[Cell]) -> bool:
    return bool(_named(exercise, cells, _queries(cells)))


def _named(
    exercise: Exercise, cells: Sequence[Cell], queries: dict[int, CellQuery]
) -> dict[int, CellQuery]:
    """The queries whose label names the exercise, or else whose heading does."""
    name = re.compile(rf"\b({exercise.name}|{re.escape(exercise.entry.title)})\b", re.I)
    by_mark, by_label, by_heading = {}, {}, {}
    for number, query in queries.items():
        above = cells[max(number - 2, 0)]
        has_heading = above.cell_type == "markdown" and name.search(above.text)
        if mark := ANSWER_MARK.fullmatch(query.label):
            if exercise.is_called(mark["name"]):
                by_mark[number] = query
        elif name.search(query.label):
            by_label[number] = query
        elif has_heading and not query.is_for_a_named_exercise:
            by_heading[number] = query
    # A released notebook's own answer cell counts, unless it was left empty.
    written = {number: query for number, query in by_mark.items() if code_of(query.text).strip()}
    its_place = _above_its_check(exercise, cells)
    own = {
        n: query for n, query in queries.items() if n in its_place and code_of(query.text).strip()
    }
    own = {n: query for n, query in own.items() if n in written} or (own if by_mark else {})
    return own or written or by_label or by_heading or by_mark


def _above_its_check(exercise: Exercise, cells: Sequence[Cell]) -> range:
    """The numbers of the cells since the check before. Further down may lie an edited copy."""
    start = 1
    for number, cell in code_cells(cells).items():
        for call in CHECK_CALL.finditer(cell.body):
            if exercise.is_called(call["name"]):
                return range(start, number)
            start = number + 1
    return range(0)


def _queries(cells: Sequence[Cell]) -> dict[int, CellQuery]:
    queries = {}
    variables: dict[str, tuple[int, CellQuery]] = {}
    for number, cell in code_cells(cells).items():
        arguments = "" if QUERY.match(cell.arguments) else cell.arguments
        if cell.magic == "sql" or cell.body.startswith("-- dsdrill:"):
            comments = re.findall(r"--.*", cell.body)
            mark = ANSWER_MARK.search(cell.body)
            label = mark[0] if mark else "\n".join([arguments, *comments])
            queries[number] = CellQuery(cell.body, 1, label, is_for_a_named_exercise=bool(mark))
        elif cell.magic == "dsdrill" or cell.is_query:
            queries[number] = CellQuery(cell.body, 1, arguments, is_for_a_named_exercise=True)
        else:
            queries.update(_run_from_python(number, cell.body, variables))
    return queries


def _run_from_python(
    number: int, code: str, variables: dict[str, tuple[int, CellQuery]]
) -> Iterator[tuple[int, CellQuery]]:
    """Each query that the code runs, with the cell that holds its text. None of the code is run."""
    comments = "\n".join(re.findall(r"(?:#|--).*", code))
    for node in _nodes(code):
        match node:
            case ast.Assign([ast.Name(name)], value) if text := _query_in(value):
                variables[name] = number, CellQuery(text, value.lineno, f"{name}\n{comments}")
            case ast.Call(ast.Attribute(_, name) | ast.Name(name), [first, *_]) if name in _RUN_SQL:
                if text := _query_in(first):
                    yield number, CellQuery(text, first.lineno, comments)
                elif isinstance(first, ast.Name) and first.id in variables:
                    yield variables[first.id]


def _nodes(code: str) -> Iterator[ast.AST]:
    if not re.search(r"(?i)sql|query|execute|select|update|delete", code):
        return
    try:
        with warnings.catch_warnings(action="ignore"):  # about backslashes
            tree = ast.parse(re.sub(r"(?m)^[%!][a-z].*", "", code))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return
    for statement in tree.body:
        yield from ast.walk(statement)


def _query_in(node: ast.expr) -> str:
    match node:
        case ast.Constant(str(text)) | ast.JoinedStr([ast.Constant(str(text))]):
            return text if QUERY.match(text) else ""
    return ""
