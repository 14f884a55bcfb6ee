"""check50: one command for each student, in the development mode that needs no network."""

import json
import os
from pathlib import Path

from grader.bank import Exercise
from peers.assertions import assertions, loading
from peers.assignment import exercises
from peers.commands import Command
from peers.contestant import Batch, Peer, Scores, count_passes, name_tests, students_in, write

_WHOLE = "assignment"


class Check50(Peer):
    name = package = "check50"
    version = "3.5.0"

    def set_up(self) -> None:
        super().set_up()
        # Each further worker would import pandas and DuckDB again.
        self.variables |= {"CHECK50_WORKERS": "1", "CHECK50_PATH": str(self.folder / "home")}
        problems = {_WHOLE: exercises()} | {exercise.name: [exercise] for exercise in exercises()}
        for problem, chosen in problems.items():
            checks = (line for exercise in chosen for line in _checks(exercise))
            folder = self.folder / "checks" / problem
            write(folder / ".cs50.yml", "check50: true")
            write(folder / "__init__.py", "import check50", *checks)

    def grade_class(self, submissions: Path, scratch: Path, jobs: int) -> Batch:
        students = students_in(submissions)

        def read_scores(outputs: list[str]) -> Scores:
            results = (json.loads(output)["results"] for output in outputs)
            return {
                student.name: count_passes(check["name"] for check in checks if check["passed"])
                for student, checks in zip(students, results, strict=True)
            }

        commands = [self._check50(_WHOLE, each)._replace(statuses=(0, 1)) for each in students]
        return Batch(commands, read_scores)

    def check_one(self, exercise: Exercise, student: Path) -> Command:
        return self._check50(exercise.name, student)

    def _check50(self, problem: str, student: Path) -> Command:
        checks = self.folder / "checks" / problem
        options = ["--dev", "--log-level", "error", "--output", "json"]
        # A plain import compiles an answer once. check50.py.import_ would for every check, and
        # cannot load inorder's dataclass, since it leaves the module out of sys.modules.
        path = os.pathsep.join([self.variables["PYTHONPATH"], str(student)])
        return self.command("check50", checks, *options, folder=student)._replace(
            variables=self.variables | {"PYTHONPATH": path},
            must_print='"results"',  # its own errors exit with 1 too
        )


def _checks(exercise: Exercise) -> list[str]:
    _, imports, statements = assertions(exercise)
    lines = []
    for name, statement in name_tests(exercise, statements):
        body = (f"    {line}" for line in (*imports, *loading(exercise), statement))
        lines += ["@check50.check()", f"def {name}():", *body]
    return lines
