"""A judge in a process of its own, which stays warm from one task to the next.

A task is a module-level function that takes the judge first. This module imports no pytest.
"""

import gc
import os
import pickle
import queue
import subprocess
import threading
import traceback
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, NoReturn, ParamSpec, Self, TypeVar

from grader.bank import Exercise
from grader.model.errors import Cancelled, DsdrillError, WorkerError
from grader.model.message import tr
from grader.model.results import ReleasedTests, Result
from grader.model.submission import Submission
from grader.runner import system
from grader.runner.host.launch import open_launcher
from grader.runner.host.launcher import RUNNER_ENVIRONMENT, python_command
from grader.runner.host.pipes import interruptible
from grader.runner.limits import Limits
from grader.runner.protocol import read_message, write_message

if TYPE_CHECKING:
    from grader.judge import Judge

P = ParamSpec("P")
T = TypeVar("T")
Job = TypeVar("Job")
_CANCEL = b""


class Worker:
    """A judge in another process, which takes one task at a time."""

    def __init__(self, sandbox_hiding: Collection[Path] | None = None) -> None:
        """Starts it, without waiting. If it dies, the next task gets a new one."""
        self._sandbox_hiding = sandbox_hiding
        self._writing = threading.Lock()
        self._is_closed = False
        self._start()

    def run(
        self, task: "Callable[Concatenate[Judge, P], T]", *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """What the task gives or raises."""
        self.begin(task, *args, **kwargs)
        answer: T = self.outcome()
        return answer

    def begin(self, task: Callable[..., object], *args: object, **kwargs: object) -> None:
        if self._process.poll() is not None and not self._is_closed:
            self._stop()
            self._start()
        self._write(pickle.dumps((task, args, kwargs)))

    def outcome(self) -> Any:
        try:
            succeeded, outcome = pickle.loads(read_message(self._replies))
        except (EOFError, ValueError):
            if self._is_closed:
                raise Cancelled from None
            if (status := self._process.wait()) == WorkerError.STUCK:
                why = tr("the suite, its reference or a known mistake never ends.")
                raise WorkerError(why) from None
            raise WorkerError(tr("it ended with status {status}.", status=status)) from None
        except BaseException:  # such as Ctrl-C: its reply would be taken for the next one's
            self._stop()
            raise
        if not succeeded:
            raise outcome
        return outcome

    def cancel(self) -> None:
        """Have the task under way, if any, raise Cancelled."""
        self._write(_CANCEL)

    def close(self) -> None:
        self._is_closed = True
        self._stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _start(self) -> None:
        self._process = subprocess.Popen(
            python_command(__name__),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # it may sit behind a full-screen app
            env=os.environ | RUNNER_ENVIRONMENT,
            **system.DETACHED,
        )
        assert self._process.stdin and self._process.stdout
        self._requests, self._replies = self._process.stdin, interruptible(self._process.stdout)
        self._write(pickle.dumps(self._sandbox_hiding))

    def _write(self, message: bytes) -> None:
        with self._writing, suppress(OSError, ValueError):  # it has died, which a read finds
            write_message(self._requests, message)

    def _stop(self) -> None:
        with self._writing, suppress(OSError):
            self._requests.close()
        self._process.wait()
        self._replies.close()


def grade(judge: "Judge", exercise: Exercise, submission: Submission, seed: int = 0) -> Result:
    return judge.grade(exercise, submission, seed)


def run_examples(judge: "Judge", exercise: Exercise, submission: Submission) -> Result:
    return judge.run_examples(exercise, submission)


def visible_tests(judge: "Judge", exercise: Exercise, limits: Limits) -> ReleasedTests:
    return judge.visible_tests(exercise, limits)


def warm(judge: "Judge", exercise: Exercise) -> None:
    judge.warm(exercise)


def share_out(
    workers: Sequence[Worker],
    next_job: Callable[[Job | None], Job | None],
    do: Callable[[Worker, Job], T],
) -> Iterator[T]:
    """Keep the workers busy, and give the outcomes as they come.

    `next_job` is told the worker's last job, and gives None at the end. It runs in this thread.
    If this ends early, it closes the workers.
    """
    from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

    busy: dict[Future[T], tuple[Worker, Job]] = {}

    def assign(worker: Worker, last: Job | None) -> None:
        if (job := next_job(last)) is not None:
            busy[threads.submit(do, worker, job)] = worker, job

    with ThreadPoolExecutor(len(workers)) as threads, ExitStack() as closing:
        for worker in workers:
            closing.enter_context(worker)
            assign(worker, None)
        while busy:
            for done in wait(busy, system.WAIT_SECONDS, FIRST_COMPLETED).done:
                assign(*busy.pop(done))
                yield done.result()
        closing.pop_all()


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def main() -> NoReturn:
    """The worker's own life. It ends as soon as its input does, whatever it is doing."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a suite may print
    # On Windows, loading a DLL waits for whichever thread is reading the standard input.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    gc.set_threshold(100_000)
    sandbox_hiding = pickle.loads(read_message(requests))
    tasks: queue.SimpleQueue[tuple[bytes, threading.Event]] = queue.SimpleQueue()
    opening, folders = threading.Lock(), list[Path]()

    def listen() -> None:
        latest = threading.Event()
        with suppress(EOFError):
            while True:
                if (request := read_message(requests)) == _CANCEL:
                    latest.set()
                else:
                    tasks.put((request, latest := threading.Event()))
        opening.acquire()  # or a folder that is just being made would stay behind
        for folder in folders:
            system.remove_folder(folder)
        system.remove_owned_folders()
        os._exit(0)  # the launcher's helpers then kill the runners

    threading.Thread(target=listen, daemon=True).start()

    @cache
    def judge() -> "Judge":
        with opening:
            launcher = open_launcher(sandbox_hiding=sandbox_hiding)
            folders.append(launcher.folder)
        from grader.judge import Judge

        return Judge(launcher)

    with suppress(Exception):  # the first task will meet it again, and report it
        judge()
    while True:
        request, cancelled = tasks.get()
        outcome: tuple[bool, Any]
        try:
            judge().cancelled = cancelled
            task, args, kwargs = pickle.loads(request)
            outcome = True, task(judge(), *args, **kwargs)
        except (DsdrillError, Cancelled) as error:
            outcome = False, error
        except Exception:
            outcome = False, WorkerError(traceback.format_exc(limit=-3).strip())
        write_message(replies, pickle.dumps(outcome))
