"""What a language offers to a learner who wants to look inside their answer."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from grader.bank import Exercise
from grader.languages.cases import CallRecord
from grader.languages.source import Source
from grader.model.debugging import Replay, RunStep
from grader.model.illustration import Illustration
from grader.runner.protocol import Subject

Start = Callable[[Exercise, Source], AbstractContextManager[Subject]]
"""Puts code of the answer's language in a runner."""


class Debugger(ABC):
    """Runs one answer on inputs of the learner's choice, and replays its failures."""

    database: str | None = None  # a replay's, for `run` to use in place of the examples'

    def __init__(self, exercise: Exercise, source: Source) -> None:
        self._exercise = exercise
        self._source = source

    @abstractmethod
    def run(self, call: str | None, start: Start, with_reference: bool) -> list[RunStep]:
        """On the learner's own call, or else on the statement's examples."""

    def run_illustrated(
        self, call: str | None, start: Start, with_reference: bool
    ) -> list[RunStep]:
        """The same, with whatever a screen can draw besides."""
        return self.run(call, start, with_reference)

    def may_draw(self) -> bool:
        """Whether the answer shows any sign of drawing figures."""
        return False

    def add_figures(self, replay: Replay, subject: Subject, into: Illustration) -> None:
        """Those that the answer draws in a replay, if it `may_draw`."""
        raise NotImplementedError

    @abstractmethod
    def replay(self, calls: Sequence[CallRecord], earlier: Sequence[CallRecord]) -> Replay:
        """Of a failed test's calls. The last one showed the failure."""

    @abstractmethod
    def replay_example(self, number: int) -> Replay:
        """Of one of the statement's examples, counted from 0 as `Language.examples` gives them."""

    @abstractmethod
    def replay_call(self, call: str) -> Replay:
        """Of the learner's own call."""

    @abstractmethod
    def script(self, replay: Replay, path: Path | None) -> str:
        """A Python script that needs no dsdrill. It reads the answer from `path`, if given."""

    @abstractmethod
    def inputs(self, replay: Replay, names: dict[str, Any]) -> dict[str, Any]:
        """The input as objects, for a notebook whose variables are `names`."""

    def step_through(self, replay: Replay, path: Path | None) -> int:
        """On this terminal, for a replay that has steps. Gives an exit status."""
        raise NotImplementedError

    def step_through_in_kernel(self, replay: Replay, names: dict[str, Any]) -> None:
        """The same on the functions among a notebook's variables."""
        raise NotImplementedError
