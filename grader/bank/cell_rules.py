"""What an imported notebook's old grader did to a student's cells before it ran them."""

from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from grader.bank.exercise import Exercise
from grader.model.errors import BankError

FILENAME = "cells.json"  # beside the suites, since its seed is no more public than they are
GRADER_FILES = "files"  # the folder there of those that are laid out only for grading


class KnownCell(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A code cell that has an id of nbgrader's."""

    id: str
    source: str | None = None  # what is put back, if students may not change it
    run_as: str | None = None  # for the sake of later questions, if it is a test


class CellRules(Struct, frozen=True, forbid_unknown_fields=True):
    """The rules of one notebook, which its questions share."""

    version: Literal[1] = 1
    seed: int | None = None  # set again before each cell
    seed_variable: str | None = None  # gets the seed, in place of the random generators
    cells: list[KnownCell] = []  # in order

    def encode(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self)) + b"\n"


def cell_rules(exercise: Exercise) -> CellRules:
    """There are none in a student's bundle."""
    path = exercise.suite_path.with_name(FILENAME)
    try:
        return msgspec.json.decode(path.read_bytes(), type=CellRules)
    except FileNotFoundError:
        return CellRules()
    except msgspec.DecodeError as error:
        raise BankError(f"{path}: {error}") from None


def grader_files(exercise: Exercise) -> dict[str, bytes]:
    """By their paths from the notebook's folder."""
    folder: Path = exercise.suite_path.with_name(GRADER_FILES)
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
