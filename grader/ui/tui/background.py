"""Runs the judge behind a screen. A new request cancels the one before it."""

import threading
from collections.abc import Callable
from typing import Any

from grader.bank import Exercise
from grader.model.errors import Cancelled, DsdrillError
from grader.services import workers

Task = Callable[..., object]
Then = Callable[[Any], object]  # is given what the task gave, or the DsdrillError that it raised


class BackgroundJudge:
    """Gives tasks to a worker from a thread of its own, so that the screen never waits."""

    def __init__(self, worker: workers.Worker) -> None:
        self._worker = worker
        self._changed = threading.Condition()
        self._waiting: tuple[Task, Then] | None = None
        self._to_warm: Exercise | None = None
        self._is_stopped = False
        threading.Thread(target=self._serve, daemon=True).start()

    def judge(self, task: Task, then: Then) -> None:
        """`then` is called from another thread, unless a later request comes first."""
        with self._changed:
            self._waiting = task, then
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
        while then := self._begin_next():
            try:
                outcome = self._worker.outcome()
            except Cancelled:
                continue
            except DsdrillError as error:
                outcome = error
            if outcome and not (self._waiting or self._is_stopped):
                then(outcome)

    def _begin_next(self) -> Then | None:
        with self._changed:  # held while it begins, so that no cancellation can come too early
            self._changed.wait_for(lambda: self._waiting or self._to_warm or self._is_stopped)
            if self._is_stopped:
                return None
            if self._waiting:
                (task, then), self._waiting = self._waiting, None
                self._worker.begin(task)
                return then
            self._worker.begin(workers.warm, self._to_warm)
            self._to_warm = None
            return lambda _: None
