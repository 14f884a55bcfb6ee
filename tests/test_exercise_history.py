"""What an exercise's page may show of the learner's past."""

from interviews import FIRST, begin
from practising import failed, log_of

from grader.services.practice.history import history_of
from grader.services.practice.workspace import Workspace


def test_an_interview_hides_the_solution_the_hints_and_the_earlier_answers(workspace, bank):
    log, exercise = log_of(workspace), bank.find(FIRST)
    log.record_attempt(failed(FIRST), b"x = 1")
    log.record(FIRST, "solution")
    log.record(FIRST, "hint")
    before = history_of(exercise, Workspace(workspace), log)
    assert (before.is_solution_open, len(before.hints), len(before.answers)) == (True, 1, 1)
    begin(workspace, bank)
    during = history_of(exercise, Workspace(workspace), log)
    assert (during.is_solution_open, during.hints, during.answers) == (False, (), ())
    assert "locked while your interview runs" in during.solution_lock
