"""What the benchmark asks of each grader, and the settings that all of them run under."""

import os
import shutil
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import ClassVar, NamedTuple

from grader.bank import Exercise
from peers import comparing
from peers.assignment import NAMES
from peers.commands import Command

Scores = dict[str, dict[str, int]]
"""The number of tests passed, by student and by exercise's name."""

# A user's own settings could slow one grader, or point it at another Python.
_SETTINGS_DROPPED = ("PYTHON", "PYTEST_", "JUPYTER", "IPYTHON", "CHECK50_")
# The cores are already shared out among the students.
_ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


class Batch(NamedTuple):
    """The grading of a class. Only the commands are timed."""

    commands: list[Command]
    read_scores: Callable[[list[str]], Scores]  # given what each command printed


class Contestant(ABC):
    name: ClassVar[str]

    def __init__(self, scripts: Path, folder: Path) -> None:
        """`scripts` holds its programs. `folder` is new, and takes all that it writes."""
        self.scripts = scripts
        self.folder = folder.resolve()
        self.folder.mkdir(parents=True)
        kept = {k: v for k, v in os.environ.items() if not k.startswith(_SETTINGS_DROPPED)}
        self.variables = kept | {"PATH": os.pathsep.join([str(scripts), *os.get_exec_path()])}
        self.set_up()

    @abstractmethod
    def set_up(self) -> None:
        """Write the assignment in this grader's form."""

    @abstractmethod
    def grade_class(self, submissions: Path, scratch: Path, jobs: int) -> Batch:
        """`submissions` has a folder for each student, and `scratch` is an empty folder."""

    @abstractmethod
    def check_one(self, exercise: Exercise, student: Path) -> Command:
        """A student's own check of one answer. Running it raises unless every test passes."""

    def command(self, program: str, *arguments: str | Path, folder: Path) -> Command:
        return Command([str(self.scripts / program), *map(str, arguments)], folder, self.variables)


class Peer(Contestant):
    package: ClassVar[str]
    version: ClassVar[str]  # fixed, because its output and its files are read here
    slow: ClassVar[bool] = False  # and so timed on a sample of the class

    def set_up(self) -> None:
        support = self.folder / "support"
        support.mkdir()
        shutil.copy(comparing.__file__, support)
        self.variables |= dict.fromkeys(_ONE_THREAD, "1") | {"PYTHONPATH": str(support)}


def students_in(submissions: Path) -> list[Path]:
    return sorted(submissions.iterdir())


def shares_of(submissions: Path, jobs: int) -> list[list[Path]]:
    """The students, dealt out to at most `jobs` processes."""
    students = students_in(submissions)
    return [students[job::jobs] for job in range(min(jobs, len(students)))]


def name_tests(exercise: Exercise, statements: list[str]) -> Iterable[tuple[str, str]]:
    """Each statement, after a name that `count_passes` can read."""
    return ((f"{exercise.name}_{number}", text) for number, text in enumerate(statements))


def count_passes(passed_tests: Iterable[str]) -> dict[str, int]:
    passed = [test.rpartition("_")[0] for test in passed_tests]
    return {name: passed.count(name) for name in NAMES}


def write(path: Path, *lines: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path
