"""Errors that mean a command could not do its job. None of them is a verdict."""

from collections.abc import Iterable

from grader.model.translation import tr


class DsdrillError(Exception):
    """The message names the cause and, where there is one, the next step."""


class BankError(DsdrillError):
    """An exercise's catalogue entry, suite or reference is at fault."""


class StoreError(DsdrillError):
    """A file of progress, interviews or grades cannot be read or written."""


class SandboxError(DsdrillError):
    """The sandbox cannot be had, or does not hold."""

    def __str__(self) -> str:
        return tr(
            "Nothing was graded, because the sandbox cannot be relied on here: {why}.\n"
            "With --no-sandbox, submissions run with all your permissions.",
            why=self.args[0],
        )


class MachineError(DsdrillError):
    """The machine failed while an answer ran, so there is no verdict."""

    def __str__(self) -> str:
        return tr("The machine failed, which is no verdict on the code: {why}", why=self.args[0])


class WorkerError(DsdrillError):
    """A worker process has died, or has raised something unforeseen."""

    STUCK = 3  # the exit status of a worker that has given up on itself

    def __str__(self) -> str:
        return tr(
            "The grader's own process failed, which is no verdict on the code: {why}",
            why=self.args[0],
        )


class Cancelled(BaseException):
    """Nobody wants this verdict any more."""


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence to append to an error, or "" when nothing comes close."""
    close = close_matches(word, choices)
    return tr(" Did you mean {names}?", names=close) if close else ""


def close_matches(word: str, choices: Iterable[str]) -> str:
    from difflib import get_close_matches

    spellings = {choice.casefold(): choice for choice in choices}
    word = word.casefold()
    close = get_close_matches(word, spellings, n=3, cutoff=0.75)
    close = close or [choice for choice in spellings if len(word) > 2 and word in choice][:3]
    close = close or get_close_matches(word, spellings, n=1)
    return tr(" or ").join(spellings[choice] for choice in close)
