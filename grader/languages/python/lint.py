"""Faults in a Python exercise's files."""

import importlib
import symtable
from collections.abc import Iterator, Sequence
from contextlib import suppress

from grader.bank import Exercise
from grader.languages.cases import Case
from grader.languages.python.rules import locate
from grader.model.message import tr


def lint(exercise: Exercise) -> Iterator[str]:
    if exercise.entry.imported_from:  # its tests alone say what it asks for
        return
    if not exercise.to_write:
        yield tr(
            "The stub leaves nothing to write: none of its functions raises NotImplementedError, "
            "and it has no line such as `total = ...`."
        )
    symbols = symtable.symtable(exercise.solution, exercise.filename, "exec").get_symbols()
    defined = {symbol.get_name() for symbol in symbols if symbol.is_local()}
    for name in exercise.to_write:
        if name not in defined:
            yield tr("The stub asks for {name}, which the reference does not define.", name=name)


def lint_loaded(exercise: Exercise, cases: Sequence[Case]) -> Iterator[str]:
    for name in exercise.entry.banned:
        if not _exists(name):
            yield tr("It bans {name}, which does not exist.", name=name)


def _exists(banned: str) -> bool:
    package, *parts = banned.removesuffix(".*").split(".")
    if package == "*" or (banned.endswith(".*") and not parts) or locate(banned):
        return True
    try:
        importlib.import_module(package)
    except ModuleNotFoundError:
        return bool(parts)  # an optional package cannot be checked where it is absent
    for length in range(1, len(parts) + 1):
        with suppress(ImportError):
            importlib.import_module(".".join([package, *parts[:length]]))
    return locate(banned.removesuffix(".*")) is not None
