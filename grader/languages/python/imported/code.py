"""A cell's text as plain Python."""

import ast
import re
import warnings
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from grader.languages.notebooks import Cell, code_cells
from grader.languages.python.notebook import MAGICS_OF_PYTHON
from grader.languages.python.parsing import CANNOT_COMPILE, Parsed, clean_lines

CELL_MARK = "# %%"  # begins a cell of a .py file
_CHANGES_NO_VALUE = re.compile(r"\s*(%(matplotlib|config|load_ext|reload_ext|autoreload)|[%!]pip)")


class CellCode(NamedTuple):
    """A cell's lines, with `pass` for each command that only a notebook has."""

    text: str
    skipped: list[int]  # the lines of those commands that may have mattered
    error: Exception | None = None  # if it cannot be compiled
    commands: Mapping[int, str] = {}  # as they were written, by line

    @property
    def shown(self) -> str:
        """For the learner, who never wrote `pass`."""
        return "\n".join(
            f"{line}  # {self.commands[at]}" if at in self.commands else line
            for at, line in enumerate(self.text.split("\n"), 1)
        )

    @property
    def tree(self) -> ast.Module:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse("" if self.error else self.text)


@lru_cache(maxsize=1024)  # each question reads all the cells above it
def code_of(text: str) -> CellCode:
    ((magic, arguments, body),) = code_cells([Cell("code", text)]).values()
    if magic in ("file", "writefile") and arguments:
        mode, contents = "a" if "-a" in arguments.split() else "w", body.lstrip("\n") + "\n"
        opening = f"open({arguments.split()[-1]!r}, {mode!r}, encoding='utf-8')"
        return CellCode(f"with {opening} as _file: _file.write({contents!r})", [])
    if magic not in MAGICS_OF_PYTHON:
        return CellCode("", [1])
    if _error_in(body) is None:
        return CellCode(body, [])
    found = Parsed([], [], [])
    body = "\n".join(clean_lines(found, 0, body))
    lines = text.split("\n")
    commands = {at: lines[at - 1].strip() for _, at in found.magics}
    skipped = [at for at, command in commands.items() if not _CHANGES_NO_VALUE.match(command)]
    return CellCode(body, skipped, _error_in(body), commands)


def split_script(text: str) -> list[str]:
    """The cells of a .py file. Each keeps its mark, so that no line is lost."""
    return re.split(rf"\n(?={CELL_MARK})", text)


def _error_in(text: str) -> Exception | None:
    try:
        with warnings.catch_warnings(action="ignore"):  # about escapes in the learner's strings
            compile(text, "cell", "exec", dont_inherit=True)
    except CANNOT_COMPILE as error:
        return error
    return None
