"""What an importer makes of a homework, before any of it is written."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from grader.bank.copying import Files
from grader.bank.exercise import Entry


class DraftExercise(NamedTuple):
    """A catalogue entry, and its points in the assignment."""

    entry: Entry
    points: float


@dataclass
class Draft:
    """A homework as the files of a bank. Its name is its topic's, and its assignment file's."""

    name: str
    title: str
    exercises: list[DraftExercise]
    files: Files  # all but the catalogue and the assignment file
    settings: dict[str, str] = field(default_factory=dict)  # of the assignment, such as `notebook`
    left_out: list[str] = field(default_factory=list)  # what could not be carried over, and why
    notes: list[str] = field(default_factory=list)  # what the instructor should look at
    is_proved: bool = True  # the solution passes every test


class ImportReport(NamedTuple):
    """What an import wrote, once it had proved the references."""

    draft: Draft
    written: list[Path]
    assignment: Path
