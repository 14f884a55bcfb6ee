import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from interviews import FIRST, LENGTH, RIGHT, SECOND, WRONG, Clock, begin, save

from grader.model.errors import DsdrillError
from grader.model.results import Result
from grader.services.interview.session import Interview
from grader.services.practice.workspace import Workspace


@pytest.fixture
def interview(workspace, bank):
    return begin(workspace, bank, Clock())


def reopened(interview):
    return Interview.unfinished(Workspace(interview.workspace.root), interview.clock)


def test_the_clock_runs_with_no_process_alive(interview):
    assert interview.observe() == LENGTH
    interview.clock.now += 100
    assert reopened(interview).observe() == LENGTH - 100
    interview.clock.now += 86400
    assert (reopened(interview).observe(), reopened(interview).close()) == (0, LENGTH)


def test_the_last_save_before_the_bell_counts_and_later_ones_are_kept(interview):
    save(interview, b"a first try", after=10)
    assert save(interview, RIGHT, after=LENGTH - 11) == 1
    interview.clock.now += 1
    assert interview.observe() == 0
    save(interview, WRONG)
    assert (interview.version(FIRST), interview.paths[FIRST].read_bytes()) == (RIGHT, WRONG)


def test_after_a_reboot_a_file_dated_before_the_bell_counts(interview):
    interview.paths[FIRST].write_bytes(RIGHT)
    interview.clock.now += 86400
    assert reopened(interview).observe() == 0
    assert interview.version(FIRST) == RIGHT


@pytest.mark.parametrize("is_backdated", [False, True])
def test_after_a_reboot_a_late_file_does_not_count(workspace, bank, is_backdated):
    if is_backdated and sys.platform == "win32":
        pytest.skip("Windows does not tell when a file was really changed")
    interview = begin(workspace, bank, Clock(-2 * LENGTH))
    save(interview, WRONG, after=60)
    interview.paths[FIRST].write_bytes(RIGHT)
    if is_backdated:
        os.utime(interview.paths[FIRST], (interview.clock(),) * 2)
    interview.clock.now += 2 * LENGTH
    assert (interview.observe(), interview.version(FIRST)) == (0, WRONG)


def test_putting_the_clock_back_gains_no_time(interview):
    save(interview, WRONG, after=1000)
    interview.clock.now -= 5000
    assert reopened(interview).observe() == LENGTH - 1000
    assert save(interview, RIGHT, after=300) == LENGTH - 1300
    assert [moment.seconds for moment in interview.timeline()] == [1000, 1300]
    assert save(interview, b"late", after=LENGTH - 1300) == 0
    assert interview.version(FIRST) == RIGHT


def test_putting_the_clock_back_does_not_undo_the_bell(interview):
    interview.clock.now += LENGTH
    interview.observe()
    assert save(interview, RIGHT, after=-LENGTH) == 0
    assert interview.version(FIRST) != RIGHT


def test_ending_early_stops_the_clock_for_good(interview):
    interview.paths[FIRST].write_bytes(RIGHT)
    interview.clock.now += 70
    assert interview.close() == 70
    save(interview, WRONG, after=5)
    assert (interview.close(), interview.version(FIRST)) == (70, RIGHT)


def test_nothing_can_be_asked_for_after_the_bell(interview, bank):
    interview.answer(1, "a")
    interview.clock.now += LENGTH
    for late in (interview.take_hint, interview.current, lambda _: interview.answer(1, "b")):
        with pytest.raises(DsdrillError, match="Time is up"):
            late(bank.find(FIRST))
    assert (interview.replies(), interview.hints_taken(FIRST)) == ({1: "a"}, 0)


def test_a_submission_that_ends_after_the_bell_is_noted_at_the_bell(interview):
    interview.clock.now += LENGTH + 5
    interview.log(Result(id=FIRST, status="passed", score=1, seed=0))
    interview.log(Result(id=SECOND, status="not_started", score=0, seed=0))
    assert [(m.question, m.seconds) for m in interview.timeline()] == [(FIRST, LENGTH)]


def test_an_emptied_file_or_deleted_folder_loses_nothing(interview, bank):
    save(interview, RIGHT)
    save(interview, b"")
    shutil.rmtree(interview.workspace.root / "interviews")
    assert interview.current(bank.find(FIRST)) == RIGHT
    assert interview.restore_deleted() == list(interview.paths.values())
    assert interview.paths[FIRST].read_bytes() == RIGHT
    assert interview.paths[SECOND].read_text(encoding="utf-8") == bank.find(SECOND).stub


def test_a_moved_workspace_goes_on(interview, workspace, tmp_path):
    save(interview, WRONG, after=5)
    moved = Interview.unfinished(Workspace(workspace.rename(tmp_path / "moved")), interview.clock)
    assert moved.version(FIRST) == WRONG
    assert save(moved, RIGHT, after=5) == LENGTH - 10
    assert (moved.version(FIRST), workspace.exists()) == (RIGHT, False)


def test_of_several_starts_at_once_one_wins(workspace, bank):
    with ThreadPoolExecutor(4) as pool:
        starts = [pool.submit(begin, workspace, bank) for _ in range(4)]
    refusals = [str(start.exception()) for start in starts if start.exception()]
    assert ["already under way" in refusal for refusal in refusals] == [True] * 3
    assert len(list((workspace / "interviews").iterdir())) == 1


def test_a_cancelled_interview_is_never_confused_with_the_next(interview, workspace, bank):
    interview.cancel()
    shutil.rmtree(workspace / "interviews")
    assert begin(workspace, bank, interview.clock).terms.folder != interview.terms.folder
    with pytest.raises(DsdrillError, match="was cancelled"):
        interview.observe()
