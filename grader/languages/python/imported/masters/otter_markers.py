"""The comments by which an otter notebook keeps lines from students."""

import re

from grader.languages.notebooks import CHECK_CALL
from grader.languages.python.imported.masters.cells import MasterCell, without_regions

_REMOVED = re.compile(r"(?m)^.*# (SOLUTION NO PROMPT|BEGIN PROMPT|END PROMPT|SEED)[ \t]*$\n?")
_UNPROMPTED = re.compile(r"(?ms)^[ \t]*# BEGIN SOLUTION NO PROMPT.*?# END SOLUTION[ \t]*$\n?")
_SOLUTION_LINE = re.compile(r"(?m)^([ \t]*)(.*)# ?SOLUTION.*")
_TARGET = re.compile(r"(?:[\w.]++(?:\[.*\])?(?:, *)?)++ *=")
_OTTER = re.compile(r"(?m)^(import otter|grader *= *otter\.Notebook\(.*\)|grader\.\w+\(.*\)) *$\n?")


def without_ignored(cell: MasterCell) -> str:
    text = re.sub(r"(?m)^.*# IGNORE[ \t]*$\n?", "", cell.text)
    return without_regions(cell, text, "IGNORE")


def without_solutions(cell: MasterCell, text: str) -> str:
    text = _UNPROMPTED.sub("", _REMOVED.sub("", text))
    return _SOLUTION_LINE.sub(_prompt, without_regions(cell, text, "SOLUTION", "...")).rstrip("\n")


def without_otter(text: str) -> str:
    """Students will not have it installed."""
    return _OTTER.sub("", CHECK_CALL.sub("", text)).rstrip("\n")


def _prompt(line: re.Match[str]) -> str:
    assigned = line[2].partition("=")
    target = _TARGET.fullmatch("".join(assigned[:2])) and not assigned[2].startswith("=")
    return f"{line[1]}{assigned[0]}= ..." if target else f"{line[1]}..."
