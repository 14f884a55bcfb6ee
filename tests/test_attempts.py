"""The one rule for which tests an answer gets, and for where its verdict is recorded."""

import pytest
from practising import log_of, passed
from support import VARIANCE

from grader.services.attempts import Attempts
from grader.services.practice.checking import Answer
from grader.services.practice.workspace import Workspace
from grader.services.workers import Worker

ID = "statistics/sample_variance"


@pytest.fixture
def answer(bank):
    return Answer.of(bank.find(ID), VARIANCE.encode("utf-8"))


@pytest.mark.parametrize(
    ("is_bundle", "is_bank_named", "is_asked_for", "of_examples"),
    [
        (False, False, False, False),
        (False, False, True, True),
        (True, False, False, True),
        (True, True, False, False),
    ],
)
def test_a_worker_runs_the_same_tests_as_the_command_line(
    workspace, answer, is_bundle, is_bank_named, is_asked_for, of_examples
):
    opened = Workspace(workspace)
    opened.is_bundle = is_bundle
    attempts = Attempts(opened, pytest.fail, is_bank_named)
    (here,) = attempts.grade([answer], examples_only=is_asked_for)
    assert (here.status, here.of_examples) == ("passed", of_examples)
    with Worker() as worker:
        assert worker.run(attempts.task(answer, is_asked_for)) == here


@pytest.mark.parametrize(
    ("name", "is_recorded"),
    [
        (None, True),
        ("exercises/statistics/sample_variance.py", True),
        ("notes.ipynb", True),
        ("scratch/sample_variance.py", False),
        ("../notes.ipynb", False),
    ],
)
def test_only_the_files_of_the_workspace_count_as_practice(workspace, answer, name, is_recorded):
    answer = Answer.of(answer.exercise, answer.submission.data, path=name and workspace / name)
    Attempts(Workspace(workspace), pytest.fail).record([answer], [passed(ID)])
    assert log_of(workspace).in_this_round(ID, "passed") == is_recorded


def test_a_damaged_store_costs_one_warning(workspace, answer):
    (workspace / ".dsdrill/progress.sqlite3").write_bytes(b"not a database" * 100)
    warnings = []
    Attempts(Workspace(workspace), warnings.append).record([answer] * 2, [passed(ID)] * 2)
    (warning,) = warnings
    assert warning.startswith("This attempt was not recorded. Cannot use ")
