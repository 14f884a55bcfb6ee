"""Spreads `verify` over processes, each with a judge of its own."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from grader.bank import Exercise
from grader.results import Proof
from grader.workers import Worker, share_out

if TYPE_CHECKING:
    from grader.judge import Judge


def verify_all(exercises: Sequence[Exercise], seeds: range, jobs: int) -> Iterator[Proof]:
    """In the order of the exercises."""
    waiting = iter(exercises)
    workers = [Worker() for _ in exercises[:jobs]]
    proofs = share_out(
        workers, lambda _: next(waiting, None), lambda worker, job: worker.run(_verify, job, seeds)
    )
    early: dict[str, Proof] = {}
    due = [exercise.id for exercise in reversed(exercises)]
    for proof in proofs:
        early[proof.id] = proof
        while due and due[-1] in early:
            yield early.pop(due.pop())


def _verify(judge: "Judge", exercise: Exercise, seeds: range) -> Proof:
    from grader.authoring.verify import verify

    return verify(judge, exercise, seeds)
