"""A source as either language's reader gives it: its structure, apart from its author's wording."""

from typing import NamedTuple

# These stand for what a copier would change. No real token is spelled like them.
NAME = "<name>"
TEXT = "<text>"
BREAK = "<break>"

RUN = 5  # tokens in a run, which is the unit of matching
MOST_TOKENS = 8_000  # read from one source, punctuation included


class Tokens(NamedTuple):
    code: list[str]
    names: dict[str, None]  # those that the author chose, in order
    prose: list[str]  # comments, docstrings and messages

    def add_break(self) -> None:
        """Keep any run from spanning this point, so that the parts match in any order."""
        self.code.extend([BREAK] * (RUN - 1))
