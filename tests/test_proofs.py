"""`verify` on each bundled exercise, in a test of its own so that they can run in parallel."""

import sys

import pytest

from grader.bank import Bank
from grader.services.authoring.parallel import lint
from grader.services.authoring.verify import verify
from grader.services.workers import Worker

BANK = Bank()


@pytest.fixture(scope="module")
def worker():
    with Worker([BANK.root] if sys.platform == "linux" else None) as started:
        yield started


@pytest.mark.parametrize(
    "exercise",
    [
        pytest.param(exercise, id=exercise.id, marks=pytest.mark.xdist_group(exercise.topic))
        for exercise in BANK.exercises
    ],
)
def test_the_exercise_is_proven_with_no_alternative_skipped(worker, exercise):
    assert lint(exercise) == []
    proof = worker.run(verify, exercise, range(1))
    assert (proof.problems, proof.skipped) == ([], [])


def test_the_bank_as_a_whole_has_no_fault():
    assert BANK.faults() == []
