"""Runs the judge behind a screen. A new request cancels the one before it."""

import queue
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from grader.bank import Exercise
from grader.model.errors import Cancelled, DsdrillError
from grader.services import workers

if TYPE_CHECKING:
    from grader.judge import Judge

T = TypeVar("T")
Task = Callable[..., object]
Then = Callable[[Any], object]  # is given what the task gave, or the DsdrillError that it raised


class _Request(NamedTuple):
    task: Task
    then: Then = lambda _: None
    if_cancelled: Callable[[], object] = lambda: None


class BackgroundJudge:
    """Gives tasks to a worker from a thread of its own, so that the screen never waits."""

    def __init__(self, worker: workers.Worker) -> None:
        self._worker = worker
        self._changed = threading.Condition()
        self._waiting: _Request | None = None
        self._to_warm: Exercise | None = None
        self._is_stopped = False
        threading.Thread(target=self._serve, daemon=True).start()

    def judge(self, task: Task, then: Then) -> None:
        """`then` is called from another thread, unless a later request comes first."""
        self._replace(_Request(task, lambda outcome: outcome and self._is_last() and then(outcome)))

    def run(self, task: "Callable[[Judge], T]") -> T:
        """Waits for what the task gives. Raises `Cancelled` if a later request stops it."""
        outcomes: queue.SimpleQueue[T | BaseException] = queue.SimpleQueue()
        self._replace(_Request(task, outcomes.put, lambda: outcomes.put(Cancelled())))
        if isinstance(outcome := outcomes.get(), BaseException):
            raise outcome
        return outcome

    def cancel(self) -> None:
        self._replace(None)

    def warm(self, exercise: Exercise) -> None:
        """When there is nothing else to do, get ready to grade this exercise quickly."""
        with self._changed:
            self._to_warm = exercise
            self._changed.notify()

    def stop(self) -> None:
        with self._changed:
            self._is_stopped = True
            self.cancel()

    def _is_last(self) -> bool:
        return not (self._waiting or self._is_stopped)

    def _replace(self, request: _Request | None) -> None:
        with self._changed:
            dropped, self._waiting = (
                (request, None) if self._is_stopped and request else (self._waiting, request)
            )
            if dropped:
                dropped.if_cancelled()
            self._worker.cancel()
            self._changed.notify()

    def _serve(self) -> None:
        while request := self._begin_next():
            try:
                outcome = self._worker.outcome()
            except Cancelled:
                request.if_cancelled()
                continue
            except DsdrillError as error:
                outcome = error
            request.then(outcome)

    def _begin_next(self) -> _Request | None:
        with self._changed:  # held while it begins, so that no cancellation can come too early
            self._changed.wait_for(lambda: self._waiting or self._to_warm or self._is_stopped)
            if self._is_stopped:
                return None
            if request := self._waiting:
                self._waiting = None
                self._worker.begin(request.task)
                return request
            self._worker.begin(workers.warm, self._to_warm)
            self._to_warm = None
            return _Request(workers.warm)
