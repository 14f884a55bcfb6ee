"""The real background process. The bell is rung by moving the interview's stored clock."""

import json
import shutil
import sqlite3
import sys
import time
from contextlib import closing, suppress

import psutil
import pytest
from interviews import FIRST, LENGTH, RIGHT, WRONG, Clock, begin, store_path
from support import wait_until

from grader.model.errors import StoreError
from grader.services.interview.recorder import ensure_running, record
from grader.services.interview.session import Interview
from grader.services.practice.workspace import Workspace
from grader.services.store import Store

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows holds a folder in use")


@pytest.fixture
def recorders(workspace):
    def alive():
        return [
            process
            for process in psutil.process_iter(["cmdline"])
            if (words := process.info["cmdline"] or [""])[-1] == str(workspace.resolve())
            and "interview.recorder" in words[-2]
        ]

    yield alive
    kill(alive)


@pytest.fixture
def interview(workspace, bank, recorders):
    """One whose recorder has been seen to work."""
    interview = begin(workspace, bank)
    ensure_running(interview)
    save_unobserved(interview, WRONG)
    return interview


def kill(recorders):
    for process in recorders():
        with suppress(psutil.NoSuchProcess):
            process.kill()
    wait_until(lambda: not recorders())


def save_unobserved(interview, data):
    draft = interview.paths[FIRST].with_suffix(".draft")
    draft.write_bytes(data)
    draft.replace(interview.paths[FIRST])
    wait_until(lambda: interview.version(FIRST) == data)


def ring_the_bell(workspace):
    with closing(sqlite3.connect(store_path(workspace), timeout=30)) as store, store:
        store.execute("UPDATE interviews SET setback = ?", (LENGTH,))


def test_a_save_in_time_outlasts_a_late_one_with_no_command_between(
    interview, workspace, recorders
):
    running = recorders()
    ensure_running(interview)
    assert recorders() == running
    save_unobserved(interview, RIGHT)
    ring_the_bell(workspace)
    interview.paths[FIRST].write_bytes(b"late")
    wait_until(lambda: not recorders())
    assert (interview.is_closed(), interview.version(FIRST)) == (True, RIGHT)
    assert list(workspace.glob(".dsdrill/*.lock")) == []


def test_the_real_bell_ends_the_recorder(dsdrill, workspace, recorders):
    assert (
        dsdrill("mock", "start", "--minutes", "0.02", "--no-screen", cwd=workspace).returncode == 0
    )
    wait_until(lambda: Interview.unfinished(Workspace(workspace)).is_closed() and not recorders())
    status = dsdrill("mock", "status", "--json", cwd=workspace)
    assert (json.loads(status.stdout)["seconds_left"], recorders()) == (0, [])


def test_after_a_reboot_a_command_starts_it_again(interview, dsdrill, workspace, recorders):
    kill(recorders)
    assert dsdrill("mock", "status", cwd=workspace).returncode == 0
    save_unobserved(interview, RIGHT)
    interview.close()
    wait_until(lambda: not recorders())


@posix_only
def test_it_follows_a_moved_workspace_and_ends_with_a_deleted_one(
    interview, workspace, tmp_path, recorders
):
    moved = workspace.rename(tmp_path / "moved")
    save_unobserved(Interview.unfinished(Workspace(moved)), RIGHT)
    shutil.rmtree(moved, ignore_errors=True)
    wait_until(lambda: not recorders())


@pytest.mark.parametrize("is_closed_first", [False, True])
def test_a_disk_that_is_full_past_the_bell_loses_no_save(
    workspace, bank, monkeypatch, is_closed_first
):
    interview = begin(workspace, bank, Clock(-2 * LENGTH))
    writing = Store.writing

    def full_disk(_):
        raise StoreError("database or disk is full")

    def between_looks():
        for version in (WRONG, RIGHT):
            interview.paths[FIRST].write_bytes(version)
            for _ in range(50):
                interview.clock.now += 1
                yield
        interview.clock.now += LENGTH
        interview.paths[FIRST].write_bytes(b"late")
        yield
        monkeypatch.setattr(Store, "writing", writing)
        if is_closed_first:
            interview.observe()
        yield from range(3)

    steps = between_looks()
    monkeypatch.setattr(Store, "writing", full_disk)
    monkeypatch.setattr(time, "sleep", lambda _: next(steps))
    record(interview)
    assert (interview.is_closed(), interview.version(FIRST)) == (True, RIGHT)
    assert [moment.seconds for moment in interview.timeline()] == [1, 51]


def test_a_save_that_waited_does_not_replace_a_newer_one(workspace, bank):
    interview = begin(workspace, bank, Clock())
    interview.paths[FIRST].write_bytes(WRONG)
    waiting = list(interview.read_saves())
    interview.clock.now += 5
    interview.paths[FIRST].write_bytes(RIGHT)
    interview.observe()
    interview.add_saves(waiting)
    assert interview.version(FIRST) == RIGHT


def test_it_ends_with_a_cancelled_interview(interview, workspace, recorders):
    interview.cancel()
    wait_until(lambda: not recorders())
    assert list(workspace.glob(".dsdrill/*.lock")) == []
