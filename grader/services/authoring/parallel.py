"""Spreads `verify` over processes, each with a judge of its own."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from grader.bank import Exercise
from grader.model.errors import SandboxError
from grader.model.results import Proof
from grader.services.workers import Worker, share_out

if TYPE_CHECKING:
    from grader.judge import Judge


def sandbox_fault(exercise: Exercise) -> str | None:
    """Why there is no sandbox on this machine, if there is none."""
    with Worker([exercise.root]) as worker:
        try:
            worker.run(_require_sandbox, exercise)
        except SandboxError as error:
            return str(error.args[0])
    return None


def verify_all(
    exercises: Sequence[Exercise], seeds: range, jobs: int, is_sandboxed: bool
) -> Iterator[Proof]:
    """In the order of the exercises."""
    waiting = iter(exercises)
    workers = [Worker([exercises[0].root] if is_sandboxed else None) for _ in exercises[:jobs]]
    proofs = share_out(
        workers, lambda _: next(waiting, None), lambda worker, job: worker.run(_verify, job, seeds)
    )
    early: dict[str, Proof] = {}
    due = [exercise.id for exercise in reversed(exercises)]
    for proof in proofs:
        early[proof.id] = proof
        while due and due[-1] in early:
            yield early.pop(due.pop())


def _require_sandbox(judge: "Judge", exercise: Exercise) -> None:
    judge.require_sandbox(exercise)


def _verify(judge: "Judge", exercise: Exercise, seeds: range) -> Proof:
    from grader.services.authoring.verify import verify

    return verify(judge, exercise, seeds)
