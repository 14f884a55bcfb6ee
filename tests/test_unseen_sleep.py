"""Time limits where sleep cannot be seen from outside, as on macOS and Windows."""

import os
import threading
import time
from pathlib import Path

import psutil
import pytest
from support import reasons, wait_until

from grader.judge import Judge
from grader.runner import limits, system
from grader.runner.host.launch import open_launcher
from grader.runner.host.watchdog import Watchdog

UNSEEN = "from grader.runner import system\nsystem.CAN_SEE_SLEEP = False\n"


@pytest.fixture
def run(tmp_path, monkeypatch, write_exercise, short_time_limit):
    """Grades a function's body, with both the judge and the runner blind to sleep."""
    (site := tmp_path / "site").mkdir()
    (site / "sitecustomize.py").write_text(UNSEEN, encoding="utf-8")
    home = Path(system.__file__).parents[2]
    monkeypatch.setenv("PYTHONPATH", f"{site}{os.pathsep}{home}")
    monkeypatch.setattr(system, "CAN_SEE_SLEEP", False)
    monkeypatch.setattr(limits, "WALL_CLOCK_FACTOR", 100)
    stub, suite = "def f(): raise NotImplementedError", "def test_f(learner): assert learner.f()"
    exercise = write_exercise("f", stub, "def f(): return 1", suite)

    def grade(*lines):
        source = "\n    ".join(["import os, threading, time\ndef f():", *lines, "return 1"])
        return Judge(launcher).grade(exercise, exercise.submission(source.encode()))

    with open_launcher("spawn") as launcher:
        yield grade


@pytest.mark.parametrize("body", ["time.sleep(999)", "while True: time.sleep(0.005)"])
def test_sleep_times_out_long_before_the_backstop(run, body):
    started = time.monotonic()
    assert reasons(run(body)) == ["timeout"]
    assert time.monotonic() - started < limits.TEST_SECONDS * limits.WALL_CLOCK_FACTOR / 2


def test_sleep_counts_in_full_however_late_the_watchdog_looks(run, monkeypatch):
    def slow_reading(_):
        time.sleep(0.1)
        return 0

    monkeypatch.setattr(Watchdog, "_bytes_written", slow_reading)
    assert reasons(run("time.sleep(2)")) == ["timeout"]


def test_a_wait_that_is_no_sleep_of_the_main_thread_is_not_charged(run):
    background = "threading.Thread(target=time.sleep, args=[999], daemon=True).start()"
    assert run(background, "threading.Event().wait(1.5)").status == "passed"


def test_a_runner_that_is_kept_waiting_pays_only_for_the_sleep_that_it_asked_for(run, tmp_path):
    def hold_up():
        wait_until(lambda: any(tmp_path.glob("pid *")))
        runner = psutil.Process(int(next(tmp_path.glob("pid *")).name.split()[1]))
        runner.suspend()
        time.sleep(3 * limits.TEST_SECONDS)
        (tmp_path / "held").touch()
        runner.resume()

    (thread := threading.Thread(target=hold_up)).start()
    result = run(
        f"os.chdir({str(tmp_path)!r})",
        "time.sleep(0.1)",
        "open(f'pid {os.getpid()}', 'w').close()",
        "while not os.path.exists('held'): threading.Event().wait(0.05)",
    )
    thread.join()
    assert result.status == "passed"


def test_a_wait_without_end_meets_the_backstop(run, monkeypatch):
    monkeypatch.setattr(limits, "WALL_CLOCK_FACTOR", 2)
    result = run("threading.Event().wait()")
    assert (reasons(result), result.is_repeatable) == (["timeout"], False)


def test_sleep_works_as_usual(run):
    result = run(
        "class Clock: pause = time.sleep",
        "Clock().pause(0.01), time.sleep(0)",
        "for wrong, error in (-1, ValueError), ('1', TypeError), (1e999, OverflowError):",
        "    try: return time.sleep(wrong)",
        "    except error: pass",
    )
    assert result.status == "passed"
