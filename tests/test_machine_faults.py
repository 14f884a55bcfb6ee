"""A fault of the machine is tried again or reported as that. It is never a verdict."""

import errno
import os
import signal
import subprocess
import sys
import threading

import psutil
import pytest
from support import reasons, wait_until

from grader.judge import Judge
from grader.model.errors import MachineError
from grader.runner import limits
from grader.runner.host import launcher as launching
from grader.runner.host.launch import open_launcher

posix_only = pytest.mark.skipif(os.name != "posix", reason="sends signals")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="reads the state of threads")
CATCHES_ALL = """
import pytest
def test_f(learner):
    with pytest.raises(Exception):
        learner.f()
"""
# Tells its pid, and waits to be killed unless it is told to go on.
WAITS = """
import os, pathlib, time
def f():
    folder = pathlib.Path({folder!r})
    if not (folder / "go on").exists():
        (folder / f"pid {{os.getpid()}}").touch()
        time.sleep(60)
    return 1
"""


@pytest.fixture
def judge(method):
    with open_launcher(method) as launcher:
        yield Judge(launcher)


@pytest.fixture
def exercise(write_exercise):
    suite = "def test_f(agree): agree([[]])"
    return write_exercise("f", "def f(): raise NotImplementedError", "def f(): return 1", suite)


def killing(folder, times, kill):
    def run():
        for _ in range(times):
            path = wait_until(lambda: next(folder.glob("pid *"), None))
            path.unlink()
            if times == 1:
                (folder / "go on").touch()
            kill(psutil.Process(int(path.name.split()[1])))

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    return thread, WAITS.format(folder=str(folder)).encode()


@posix_only
@pytest.mark.parametrize("kill", [psutil.Process.kill, psutil.Process.terminate])
def test_a_runner_that_is_killed_once_is_tried_again(judge, exercise, tmp_path, kill):
    thread, answer = killing(tmp_path, 1, kill)
    assert judge.grade(exercise, exercise.submission(answer)).status == "passed"
    thread.join()


@linux_only
def test_a_warm_parent_that_is_killed_is_replaced(exercise, tmp_path):
    thread, answer = killing(tmp_path, 1, lambda runner: (runner.parent().kill(), runner.kill()))
    with open_launcher("fork") as launcher:
        assert Judge(launcher).grade(exercise, exercise.submission(answer)).status == "passed"
    thread.join()


@linux_only
def test_a_runner_that_gets_no_turn_is_tried_again(judge, exercise, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "WALL_CLOCK_FACTOR", 0.2)
    thread, answer = killing(tmp_path, 1, psutil.Process.suspend)
    assert judge.grade(exercise, exercise.submission(answer)).status == "passed"
    thread.join()


@posix_only
def test_a_runner_that_is_always_killed_has_no_verdict(judge, write_exercise, tmp_path):
    stub = "def f(): raise NotImplementedError"
    exercise = write_exercise("f", stub, "def f(): raise ValueError", CATCHES_ALL)
    thread, answer = killing(tmp_path, 3, psutil.Process.kill)
    with pytest.raises(MachineError, match="killed from outside"):
        judge.grade(exercise, exercise.submission(answer))
    thread.join()


@posix_only
def test_an_answer_that_kills_itself_has_crashed(judge, exercise):
    answer = f"import os\ndef f(): os.kill(os.getpid(), {signal.SIGKILL:d})"
    assert reasons(judge.grade(exercise, exercise.submission(answer.encode()))) == ["crash"]


@linux_only
def test_a_full_disk_is_no_verdict(judge, exercise, monkeypatch):
    with pytest.raises(MachineError, match="No space"):
        judge.grade(
            exercise,
            exercise.submission(b"import os\ndef f(): os.write(os.open('/dev/full', 1), b'x')"),
        )

    def no_room():
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    judge.launcher.prepare([])
    monkeypatch.setattr(launching, "output_file", no_room)
    with pytest.raises(MachineError, match="No space"):
        judge.grade(
            exercise,
            exercise.submission(b"def f(): raise RuntimeError('database or disk is full')"),
        )


@linux_only
def test_a_thread_that_waits_for_a_busy_core_is_not_charged(judge, exercise, short_time_limit):
    core = min(os.sched_getaffinity(0))
    answer = f"""
import os, threading, time
def work():
    os.sched_setaffinity(0, [{core}])
    os.nice(8)
    while time.thread_time() < 0.25: pass
def f():
    thread = threading.Thread(target=work); thread.start(); thread.join()
    return 1
"""
    spin = f"import os\nos.sched_setaffinity(0, [{core}])\nwhile True: pass"
    with subprocess.Popen([sys.executable, "-c", spin]) as hog:
        try:
            assert judge.grade(exercise, exercise.submission(answer.encode())).status == "passed"
        finally:
            hog.kill()


@pytest.mark.parametrize(
    ("body", "is_repeatable"),
    [
        ("return 2", True),
        ("return 1 / 0", True),
        ("return sum(iter(int, 1))", True),
        ("import not_installed_yet", False),
        ("raise MemoryError", False),
        ("import os; os._exit(1)", False),
        ("import time; time.sleep(99)", False),
    ],
)
def test_a_verdict_that_the_machine_may_have_had_a_part_in_says_so(
    grade, exercise, short_time_limit, body, is_repeatable
):
    result = grade(exercise, f"def f():\n    {body}")
    assert (result.status, result.is_repeatable) == ("failed", is_repeatable)
