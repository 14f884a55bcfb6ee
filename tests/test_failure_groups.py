"""Which failed answers share a group, and that a group's id is theirs alone."""

import pytest

from grader.model.results import Failure, Result, TestResult
from grader.services.classroom.failure_groups import group_id


def failed(*positions, got="1", reason="wrong", exception=None, **fields):
    failure = Failure(reason=reason, calls=["f(2)"], exhibits=[("got", got)], exception=exception)
    tests = [TestResult(f"test {at}", failure if at in positions else None) for at in range(4)]
    usual = {"id": "trial/f", "lead_test": f"test {positions[0]}", "seed": 0}
    return Result(status="failed", score=0, tests=tests, **usual | fields)


def test_an_id_is_the_same_in_every_release():
    """Instructors keep these ids in their files."""
    assert group_id(failed(1)) == "wrong-e858cf"
    assert group_id(failed(0, 1, 2)) == "wrong-549936"


def test_a_known_cause_is_the_group_and_a_pass_has_none():
    assert group_id(failed(1, mistake="divides_by_n")) == "divides_by_n"
    assert group_id(Result(id="trial/f", status="passed", score=1, seed=0)) is None


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (failed(1, got="1"), failed(1, got="2", seed=5)),
        (failed(0, 1, got="0.30000000000000004"), failed(0, 1, got="0.3")),
        (failed(0, 1, mistake="wrong_throughout"), failed(0, 1)),
        (failed(0, 1, reason="raised", got="a"), failed(0, 1, reason="raised", got="b")),
    ],
)
def test_answers_that_fail_alike_share_a_group(one, other):
    assert group_id(one) == group_id(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (failed(1), failed(2)),
        (failed(1), failed(1, id="trial/g")),
        (failed(1), failed(1, reason="order")),
        (failed(0, 1, got="1", mistake="too_small"), failed(0, 1, got="2", mistake="too_small")),
        (
            failed(1, reason="raised", exception="KeyError", mistake="raises"),
            failed(1, reason="raised", exception="TypeError", mistake="raises"),
        ),
    ],
)
def test_answers_that_fail_differently_do_not(one, other):
    assert group_id(one) != group_id(other)
