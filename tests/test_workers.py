from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import partial

import psutil
import pytest
from support import VARIANCE, variance_that_first

from grader.model.errors import BankError, Cancelled, WorkerError
from grader.services import workers
from grader.services.background import BackgroundJudge


@pytest.fixture
def worker():
    with workers.Worker() as started:
        yield started


def test_a_worker_gives_the_judges_own_verdict(worker, grade, bank):
    wrong = VARIANCE.replace("- 1", "")
    expected = grade("sample_variance", wrong)
    exercise = bank.find("sample_variance")
    assert worker.run(workers.grade, exercise, exercise.submission(wrong.encode())) == expected


def test_a_cancelled_task_does_not_spoil_the_next(worker, bank):
    exercise = bank.find("sample_variance")
    worker.begin(
        workers.grade,
        exercise,
        exercise.submission(variance_that_first("while True: pass").encode()),
    )
    worker.cancel()
    with pytest.raises(Cancelled):
        worker.outcome()
    worker.cancel()
    assert (
        worker.run(workers.grade, exercise, exercise.submission(VARIANCE.encode())).status
        == "passed"
    )


def test_a_dead_worker_is_no_verdict_and_is_replaced(worker, bank):
    exercise = bank.find("sample_variance")
    worker.begin(
        workers.grade,
        exercise,
        exercise.submission(variance_that_first("while True: pass").encode()),
    )
    psutil.Process(worker._process.pid).kill()
    with pytest.raises(WorkerError, match="no verdict"):
        worker.outcome()
    assert (
        worker.run(workers.grade, exercise, exercise.submission(VARIANCE.encode())).status
        == "passed"
    )


def test_a_faulty_suite_is_reported_as_one(worker, write_exercise):
    exercise = write_exercise(
        "twice", "def twice(x): raise NotImplementedError", "", "def test_a(:"
    )
    with pytest.raises(BankError, match="its suite does not load"):
        worker.run(workers.grade, exercise, exercise.submission(b""))


def test_a_waiting_request_learns_that_a_later_one_or_a_stop_replaced_it(worker, bank):
    exercise, judge = bank.find("sample_variance"), BackgroundJudge(worker)

    def task(source):
        submission = exercise.submission(source.encode())
        return partial(workers.grade, exercise=exercise, submission=submission)

    endless = task("def sample_variance(values):\n    while True: pass")
    with ThreadPoolExecutor(2) as threads:
        both = [threads.submit(judge.run, endless) for _ in range(2)]
        assert isinstance(next(as_completed(both)).exception(), Cancelled)
        assert judge.run(task(VARIANCE)).status == "passed"
    assert [type(one.exception()) for one in both] == [Cancelled, Cancelled]
    judge.stop()
    with pytest.raises(Cancelled):
        judge.run(endless)
