"""Runs the judge behind a screen. A new request cancels the one before it."""

import threading
from collections.abc import Callable
from typing import Any, NamedTuple

from grader.bank import Exercise
from grader.model.errors import Cancelled, DsdrillError
from grader.model.results import Result
from grader.services import workers


class _Request(NamedTuple):
    task: Callable[..., Any]
    arguments: tuple[Any, ...]
    then: Callable[[Result | DsdrillError], None]


class BackgroundJudge:
    def __init__(self, worker: workers.Worker) -> None:
        self._worker = worker
        self._changed = threading.Condition()
        self._waiting: _Request | None = None
        self._running: _Request | None = None
        self._to_warm: Exercise | None = None
        self._is_stopped = False
        threading.Thread(target=self._serve, daemon=True).start()

    @property
    def is_idle(self) -> bool:
        return not self._running and (self._is_stopped or not (self._waiting or self._to_warm))

    def judge(
        self,
        exercise: Exercise,
        data: bytes,
        examples_only: bool,
        then: Callable[[Result | DsdrillError], None],
    ) -> None:
        """`then` is called from another thread, unless a later request comes first."""
        task = workers.run_examples if examples_only else workers.grade
        with self._changed:
            self._waiting = _Request(task, (exercise, exercise.submission(data)), then)
            self._worker.cancel()
            self._changed.notify()

    def warm(self, exercise: Exercise) -> None:
        """When there is nothing else to do, get ready to grade this exercise quickly."""
        with self._changed:
            self._to_warm = exercise
            self._changed.notify()

    def stop(self) -> None:
        with self._changed:
            self._is_stopped = True
            self._worker.cancel()
            self._changed.notify()

    def _serve(self) -> None:
        while request := self._begin_next():
            try:
                outcome = self._worker.outcome()
            except Cancelled:
                outcome = None
            except DsdrillError as error:
                outcome = error
            if outcome and not (self._waiting or self._is_stopped):
                request.then(outcome)
            self._running = None

    def _begin_next(self) -> _Request | None:
        with self._changed:  # held while it begins, so that no cancellation can come too early
            self._changed.wait_for(lambda: self._waiting or self._to_warm or self._is_stopped)
            if self._is_stopped:
                return None
            if self._waiting:
                self._running, self._waiting = self._waiting, None
            else:
                self._running = _Request(workers.warm, (self._to_warm,), lambda _: None)
                self._to_warm = None
            self._worker.begin(self._running.task, *self._running.arguments)
            return self._running
