"""Sets the graders up, times them on a class or on one exercise, and compares their scores."""

import sysconfig
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from peers import environments
from peers.assignment import CASES_EACH, exercises
from peers.commands import Command, run_all
from peers.contestant import Contestant, Peer, Scores
from peers.submissions import write_class, write_references
from peers.with_check50 import Check50
from peers.with_dsdrill import Dsdrill
from peers.with_nbgrader import Nbgrader
from peers.with_otter import Otter
from peers.with_pytest import Pytest

PEERS: dict[str, type[Peer]] = {peer.name: peer for peer in (Pytest, Check50, Otter, Nbgrader)}


class ClassRun(NamedTuple):
    seconds: float
    scores: Scores
    key: dict[str, dict[str, bool]]  # whether each answer was written to be right

    @property
    def seconds_each(self) -> float:
        return self.seconds / len(self.key)


def open_dsdrill(folder: Path) -> Dsdrill:
    return Dsdrill(Path(sysconfig.get_path("scripts")), folder / Dsdrill.name)


def open_peer(name: str, folder: Path, root: Path = environments.DEFAULT_ROOT) -> Peer:
    """Install it under `root` unless it is there, and write its assignment under `folder`."""
    peer = PEERS[name]
    return peer(environments.install(name, f"{peer.package}=={peer.version}", root), folder / name)


def time_class(contestant: Contestant, students: int, jobs: int) -> ClassRun:
    """Each grader has its own copy of the class, and sees it for the first time."""
    rehearsal, timed = contestant.folder / "rehearsal", contestant.folder / "class"
    # A student from outside the class fills the disk cache and has the bytecode written.
    write_references(rehearsal / "submissions" / "student0000", exercises())
    run_all(contestant.grade_class(rehearsal / "submissions", rehearsal, jobs).commands, jobs)
    key = write_class(timed / "submissions", students)
    batch = contestant.grade_class(timed / "submissions", timed, jobs)
    seconds, outputs = run_all(batch.commands, jobs)
    return ClassRun(seconds, batch.read_scores(outputs), key)


def one_exercise_commands(contestants: Iterable[Contestant]) -> dict[tuple[str, str], Command]:
    """By exercise's name and grader's name, the command that checks the reference solution."""
    commands = {}
    for contestant in contestants:
        for exercise in exercises():
            student = contestant.folder / "one_exercise" / exercise.name
            write_references(student, [exercise])
            commands[exercise.name, contestant.name] = contestant.check_one(exercise, student)
    return commands


def disagreements(runs: Mapping[str, ClassRun]) -> Iterator[str]:
    """Where the graders differ, or all take a right answer for wrong or a wrong one for right."""
    key = {student: row for run in runs.values() for student, row in run.key.items()}
    for student, row in key.items():
        for exercise, right in row.items():
            passed = {
                name: run.scores.get(student, {}).get(exercise)
                for name, run in runs.items()
                if student in run.key
            }
            first, *others = set(passed.values())
            if others or first is None or (first == CASES_EACH) != right:
                counts = ", ".join(f"{name} {count}" for name, count in passed.items())
                yield f"{student}, a {'right' if right else 'wrong'} {exercise}: {counts}"
