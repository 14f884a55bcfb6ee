"""Verifies exercises: lints them here, and proves the rest in processes of their own."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from grader import languages
from grader.bank import Bank, Exercise
from grader.bank.copying import declared_data
from grader.bank.layout import catalogue_paths
from grader.bank.lint import unreadable_files
from grader.model.errors import BankError, SandboxError
from grader.model.message import tr
from grader.model.results import Proof
from grader.services.workers import Worker, share_out, usable_cores

if TYPE_CHECKING:
    from grader.judge import Judge


def bank_to_verify(named: Path | None, folder: Path) -> Bank:
    """In a private bank's folder, a proof of the bundled bank would be false comfort."""
    return Bank(named or (folder if catalogue_paths(folder) else None), with_manual=True)


def verify_all(
    exercises: Sequence[Exercise],
    seeds: range,
    jobs: int | None,
    notify: Callable[[str], object],
    strict: bool = False,
) -> Iterator[Proof]:
    """First those whose files are at fault, and then the rest, in the order given."""
    faults = {exercise: lint(exercise) for exercise in exercises}
    fit = [exercise for exercise in exercises if not (faults[exercise] or exercise.is_manual)]
    if why := sandbox_fault(fit[0]) if fit else None:
        notify(tr("The references run without the sandbox that `grade` uses: {why}.", why=why))
    for exercise, found in faults.items():
        if found or exercise.is_manual:
            yield Proof(exercise.id, found, is_manual=exercise.is_manual)
    if fit:
        yield from _in_parallel(fit, seeds, jobs or usable_cores(), not why, strict)


def lint(exercise: Exercise) -> list[str]:
    """Runs none of the exercise's Python."""
    try:
        declared_data(exercise)
        unreadable = list(unreadable_files(exercise))
        if exercise.is_manual:
            return unreadable or ([] if exercise.statement else [tr("The prompt is empty.")])
        for other in exercise.in_each_language[1:]:
            unreadable += unreadable_files(other) if other.solution_path.is_file() else ()
        linted = (languages.get(one.language).lint(one) for one in exercise.in_each_language)
        return unreadable or [fault for faults in linted for fault in faults]
    except BankError as error:
        return [str(error)]


def sandbox_fault(exercise: Exercise) -> str | None:
    """Why there is no sandbox on this machine, if there is none."""
    with Worker([exercise.root]) as worker:
        try:
            worker.run(_require_sandbox, exercise)
        except SandboxError as error:
            return str(error.args[0])
    return None


def _in_parallel(
    exercises: Sequence[Exercise], seeds: range, jobs: int, is_sandboxed: bool, strict: bool
) -> Iterator[Proof]:
    waiting = iter(exercises)
    workers = [Worker([exercises[0].root] if is_sandboxed else None) for _ in exercises[:jobs]]
    proofs = share_out(
        workers,
        lambda _: next(waiting, None),
        lambda worker, job: worker.run(_verify, job, seeds, strict),
    )
    early: dict[str, Proof] = {}
    due = [exercise.id for exercise in reversed(exercises)]
    for proof in proofs:
        early[proof.id] = proof
        while due and due[-1] in early:
            yield early.pop(due.pop())
    for worker in workers:
        worker.close()


def _require_sandbox(judge: "Judge", exercise: Exercise) -> None:
    judge.require_sandbox(exercise)


def _verify(judge: "Judge", exercise: Exercise, seeds: range, strict: bool) -> Proof:
    from grader.services.authoring.verify import verify  # only a worker needs pytest

    return verify(judge, exercise, seeds, strict)
