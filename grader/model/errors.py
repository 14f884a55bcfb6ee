"""Errors that mean a command could not do its job. None of them is a verdict."""

from collections.abc import Iterable


class DsdrillError(Exception):
    """The message names the cause and, where there is one, the next step."""


class BankError(DsdrillError):
    """An exercise's catalogue entry, suite or reference is at fault."""


class StoreError(DsdrillError):
    """A file of progress, interviews or grades cannot be read or written."""


class SandboxError(DsdrillError):
    """The sandbox cannot be had, or does not hold."""

    def __str__(self) -> str:
        return (
            f"Nothing was graded, because the sandbox cannot be relied on here: {self.args[0]}.\n"
            "With --no-sandbox, submissions run with all your permissions."
        )


class MachineError(DsdrillError):
    """The machine failed while an answer ran, so there is no verdict."""

    def __str__(self) -> str:
        return f"The machine failed, which is no verdict on the code: {self.args[0]}"


class WorkerError(DsdrillError):
    STUCK = 3  # the exit status of a worker that has given up on itself

    def __str__(self) -> str:
        return f"The grader's own process failed, which is no verdict on the code: {self.args[0]}"


class Cancelled(BaseException):
    """Nobody wants this verdict any more."""


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence to append to an error, or "" when nothing comes close."""
    from difflib import get_close_matches

    spellings = {choice.casefold(): choice for choice in choices}
    word = word.casefold()
    close = get_close_matches(word, spellings, n=3, cutoff=0.75)
    close = close or [choice for choice in spellings if len(word) > 2 and word in choice][:3]
    close = close or get_close_matches(word, spellings, n=1)
    return f" Did you mean {' or '.join(spellings[c] for c in close)}?" if close else ""
