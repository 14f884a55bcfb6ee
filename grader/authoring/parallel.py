"""Spreads `verify` over processes, each with a judge of its own."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial

from grader.authoring.verify import verify
from grader.bank import Exercise
from grader.judge import Judge
from grader.results import Proof
from grader.runner.launch import open_launcher


def verify_all(exercises: Sequence[Exercise], seeds: range, jobs: int) -> Iterator[Proof]:
    jobs = min(jobs, len(exercises))
    if jobs == 1:
        with open_launcher() as launcher:
            judge = Judge(launcher)
            yield from (verify(judge, exercise, seeds) for exercise in exercises)
        return
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _end_with_parent) as pool:
        yield from pool.map(partial(_verify_in_worker, seeds=seeds), exercises)


def _end_with_parent() -> None:
    def wait() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # end at once, with no traceback
    threading.Thread(target=wait, daemon=True).start()


@cache
def _workers_judge() -> Judge:
    return Judge(open_launcher())  # its runners are cleared away when this process ends


def _verify_in_worker(exercise: Exercise, seeds: range) -> Proof:
    return verify(_workers_judge(), exercise, seeds)
