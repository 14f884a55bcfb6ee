"""Ctrl-C as on Windows, where it only sets a flag, and wakes no thread that is waiting."""

import threading
from _thread import interrupt_main
from contextlib import contextmanager

import pytest
from support import PATIENCE_SECONDS, VARIANCE, variance_that_first, wait_until

from grader.judge import Judge
from grader.runner import limits, system
from grader.runner.host.launch import open_launcher
from grader.services import workers

PATIENT = limits.Limits(seconds=10 * PATIENCE_SECONDS)


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(system, "WAIT_SECONDS", 0.1)


@pytest.fixture
def exercise(bank):
    return bank.find("sample_variance")


@pytest.fixture
def blocked(exercise, tmp_path):
    """An answer that waits, and leaves a file when it starts to and another if it gets through."""
    statements = f"""
        import pathlib, threading
        pathlib.Path({str(tmp_path / "started")!r}).touch()
        threading.Event().wait({PATIENCE_SECONDS})
        pathlib.Path({str(tmp_path / "finished")!r}).touch()
    """
    return exercise.submission(variance_that_first(statements).encode())


@contextmanager
def interrupted(folder):
    def press():
        wait_until((folder / "started").exists)
        interrupt_main()

    threading.Thread(target=press, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        yield
    assert not (folder / "finished").exists()


def test_a_judge_stops_waiting_for_its_runner(tmp_path, exercise, blocked):
    with open_launcher("spawn") as launcher:
        judge = Judge(launcher)
        judge.limits = PATIENT
        with interrupted(tmp_path):
            judge.grade(exercise, blocked, 0)


def unlimited(worker, exercise, submission):
    worker.run(setattr, "limits", PATIENT)
    return worker.run(workers.grade, exercise, submission)


def test_a_notebook_stops_waiting_for_its_worker(tmp_path, exercise, blocked):
    with workers.Worker() as worker:
        with interrupted(tmp_path):
            unlimited(worker, exercise, blocked)
        assert unlimited(worker, exercise, exercise.submission(VARIANCE.encode())).score == 1


def test_a_class_run_stops_waiting_for_its_batches(tmp_path, exercise, blocked):
    outcomes = workers.share_out(
        [workers.Worker()],
        lambda last: None if last else blocked,
        lambda worker, submission: unlimited(worker, exercise, submission),
    )
    with interrupted(tmp_path):
        list(outcomes)
