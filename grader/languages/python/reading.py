"""Reads a Python answer. A .py file is a notebook of one cell, so that both mean the same."""

import ast
import builtins
import warnings
from collections.abc import Mapping
from importlib.util import decode_source

from msgspec.structs import replace

from grader.bank import Exercise
from grader.languages.python.helpers import imported_files, is_past_limit
from grader.languages.python.script import (
    DEFINITIONS,
    IMPORTS,
    PythonSource,
    bound_by,
    is_main_block,
    only_defines,
)
from grader.languages.source import HelperFile, Source, read_source, unreadable
from grader.model.message import message
from grader.model.results import Failure
from grader.runner import limits


def read_file(
    exercise: Exercise, source: Source, helpers: Mapping[str, bytes]
) -> PythonSource | Failure:
    if exercise.entry.imported_from:
        from grader.languages.python.imported.reading import read_script

        return read_script(exercise, source.text)
    if not exercise.runs_whole and _is_plain(source.text):
        return PythonSource(source.text, notes=source.notes, code=source.text)
    from grader.languages.python.assembly import from_file  # which a plain file does not need

    found = from_file(exercise, source.text, helpers)
    if isinstance(found, Failure):
        return found
    return replace(found, notes=[*source.notes, *found.notes])


def with_helpers(source: PythonSource, files: Mapping[str, bytes]) -> PythonSource | Failure:
    """The source, followed by those of the files that it imports."""
    if not files:
        return source
    from grader.languages.python.assembly import from_helper

    if is_past_limit(dict(files)):
        why = message(
            "The answer's helper files are past the limit of {n} files and 1 MB in all.",
            n=limits.HELPER_FILES,
        )
        return unreadable(why)
    for name, data in imported_files(source.code, files.get).items():
        if isinstance(read := read_source(name, data, decode_source), Failure):
            return read
        first = source.text.count("\n") + 2
        if isinstance(helper := from_helper(name, read.text, first), Failure):
            return helper
        lines = range(first, first + helper.text.count("\n") + 1)
        source = replace(
            source,
            text=f"{source.text}\n{helper.text}",
            code=f"{source.code}\n{helper.code}",
            notes=[*source.notes, *read.notes, *helper.notes],
            helpers=[*source.helpers, HelperFile(name, lines.start, lines.stop)],
            broken=[*source.broken, *helper.broken],
        )
    return source


def _is_plain(text: str) -> bool:
    """Whether it only imports and defines, each name once. Then nothing need be left out."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about escapes in the learner's strings
            body = [node for node in ast.parse(text).body if not is_main_block(node)]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    others = [node for node in body if not isinstance(node, DEFINITIONS | IMPORTS)]
    if not all(
        only_defines(node) and vars(builtins).keys().isdisjoint(bound_by(node)) for node in others
    ):
        return False
    names = [name for node in body for name in bound_by(node)]
    return len(names) == len(set(names))
