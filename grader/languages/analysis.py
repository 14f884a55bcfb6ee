"""What can be told from an answer's text without running it, even if it is not valid code."""

from abc import ABC, abstractmethod
from enum import IntEnum
from typing import NamedTuple

from grader.languages.source import Source

# These stand for what a copier would change. No real token is spelled like them.
NAME = "<name>"
TEXT = "<text>"
BREAK = "<break>"

RUN = 5  # tokens in a run, which is the unit of matching
MOST_TOKENS = 8_000  # read from one source, punctuation included


class Tokens(NamedTuple):
    """A source's structure, apart from its author's wording."""

    code: list[str]
    names: dict[str, None]  # those that the author chose, in order
    prose: list[str]  # comments, docstrings and messages

    def add_break(self) -> None:
        """Keep any run from spanning this point, so that the parts match in any order."""
        self.code.extend([BREAK] * (RUN - 1))


class Clause(NamedTuple):
    """A statement without its blocks, or a clause of a query."""

    form: tuple[str, ...]  # all that it says, with NAME for each name that its author chose
    names: tuple[str, ...]
    lines: range
    defines: bool = False  # it introduces parameters or the aliases of tables


class WorkLevel(IntEnum):
    """How surely a file holds an attempt at an exercise."""

    UNTOUCHED = 0  # the stub, perhaps with a name, comments, imports or trial calls
    DOUBTFUL = 1  # perhaps an answer with a misspelt function, perhaps merge_sort_notes.py
    WORK = 2


class Completion(NamedTuple):
    """How far a file has got with an exercise."""

    level: WorkLevel
    written: int = 0  # how many of the functions and classes that are asked for


class Analyzer(ABC):
    """Reads the answers to one exercise, to compare them with its stub and with each other."""

    @abstractmethod
    def completion(self, text: str) -> Completion: ...

    @abstractmethod
    def normalized(self, source: Source) -> str:
        """Equal for answers that differ only in comments, layout or unrelated code."""

    @abstractmethod
    def tokens(self, text: str) -> Tokens:
        """A loose reading, for finding copies: it cannot tell `a - b` from `b - a`."""

    @abstractmethod
    def clauses(self, text: str) -> list[Clause] | None:
        """An exact reading, for claims that two pieces of code are equal. None if it has none."""
