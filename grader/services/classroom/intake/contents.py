"""What a file's code says: whether it holds work, and whether it has changed."""

import ast
import re
import warnings
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from grader import languages
from grader.bank import Exercise
from grader.languages import notebooks
from grader.languages.source import Source

_DEFINITION = re.compile(r"^(?:(?:def|class)[ \t]+(\w+)|(\w+) *= *lambda\b)", re.MULTILINE)
_SQL_PIECE = re.compile(r"""--.*|/\*(?s:.*?)\*/|('[^']*'|"[^"]*"|\w+|[^\s;])""")
_SQL_VERBS = {"select", "from", "with", "insert", "update", "delete", "create", "pivot", "unpivot"}


class WorkLevel(IntEnum):
    """How surely a file holds an attempt at an exercise."""

    UNTOUCHED = 0  # the stub, perhaps with a name, comments, imports or trial calls
    DOUBTFUL = 1  # perhaps an answer with a misspelt function, perhaps merge_sort_notes.py
    WORK = 2


class Completion(NamedTuple):
    """How far a file has got with an exercise."""

    level: WorkLevel
    written: int = 0  # how many of the functions and classes that are asked for


def progress(exercise: Exercise, data: bytes, is_notebook: bool) -> Completion:
    source = languages.read(exercise, exercise.submission(data, ".ipynb" if is_notebook else ""))
    if not isinstance(source, Source):
        return Completion(WorkLevel.UNTOUCHED if source.reason == "missing" else WorkLevel.DOUBTFUL)
    if exercise.has_schema:
        tokens = _sql_tokens(source.text)
        if tokens in ([], _sql_tokens(exercise.stub)):
            return Completion(WorkLevel.UNTOUCHED)
        is_query = any(token.lower() in _SQL_VERBS for token in tokens)
        return Completion(WorkLevel.WORK, 1) if is_query else Completion(WorkLevel.DOUBTFUL)
    if tree := _parse(source.text):
        changed = {name for name, _ in _bodies(tree) - _bodies_in_stub(exercise.stub)}
    else:
        changed = defined_in(source.text) if _has_new_body(source.text, exercise.stub) else set()
    if written := changed.intersection(exercise.to_write):
        return Completion(WorkLevel.WORK, len(written))
    return Completion(WorkLevel.DOUBTFUL if changed else WorkLevel.UNTOUCHED)


def fingerprint(exercise: Exercise, data: bytes, is_notebook: bool) -> str | bytes:
    """Equal for answers that differ only in comments, layout, outputs or unrelated code."""
    source = languages.read(exercise, exercise.submission(data, ".ipynb" if is_notebook else ""))
    if not isinstance(source, Source):
        return data
    if exercise.has_schema:
        return " ".join(_sql_tokens(source.text))
    if not is_notebook and _parse(source.text):
        needed = languages.read(
            exercise, exercise.submission(notebooks.of_cells([source.text]), ".ipynb")
        )
        source = needed if isinstance(needed, Source) else source
    tree = _parse(source.text)
    try:
        return ast.dump(tree) if tree else source.text
    except (ValueError, RecursionError):
        return source.text


def defined_in(text: str) -> set[str]:
    """The top-level functions and classes, even of code that does not parse."""
    return {defined or assigned for defined, assigned in _DEFINITION.findall(text)}


def _parse(text: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):  # about escapes in the student's strings
            return ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _bodies(tree: ast.Module) -> set[tuple[str, tuple[str, ...]]]:
    """Each top-level name that has code, with an outline of that code. The last one counts."""
    outlines: dict[str, tuple[str, ...]] = {}
    for node in tree.body:
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                outlines[node.name] = tuple(_outline(node.body))
            case ast.Assign([ast.Name(name)], ast.Lambda() | ast.Name() | ast.Attribute()):
                outlines[name] = tuple(_outline([node]))
    return {(name, outline) for name, outline in outlines.items() if outline}


@cache
def _bodies_in_stub(stub: str) -> set[tuple[str, tuple[str, ...]]]:
    return _bodies(ast.parse(stub))


def _outline(body: list[ast.stmt]) -> Iterator[str]:
    """The kinds and names of the nodes, without signatures, docstrings and placeholders."""
    for statement in body:
        match statement:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                yield from _outline(statement.body)
            case ast.Pass() | ast.Expr(ast.Constant()) | ast.Return(None | ast.Constant(None)):
                pass
            case ast.Raise(
                ast.Name("NotImplementedError") | ast.Call(ast.Name("NotImplementedError"))
            ):
                pass
            case _:
                for node in ast.walk(statement):
                    yield getattr(node, "id", "") or type(node).__name__


def _has_new_body(text: str, stub: str) -> bool:
    """`Name: Jane Doe` above the stub is a syntax error, but it is not work."""
    given = {line.strip() for line in stub.splitlines()}
    lines = text.splitlines()
    start = next((at for at, line in enumerate(lines) if _DEFINITION.match(line)), len(lines))
    return any(
        (line.startswith((" ", "\t")) or _DEFINITION.match(line))
        and line.partition("#")[0].strip() not in given | {"", "pass"}
        and line.strip() not in given
        for line in lines[start:]
    )


def _sql_tokens(text: str) -> list[str]:
    return [token for token in _SQL_PIECE.findall(text) if token]
