"""otter-grader without containers.

Each job grades its share of the class through `otter.api`, which is `otter run` without a new
start of otter for each student. Otter runs even a script in a kernel, and takes one file from a
student, so it is given notebooks.
"""

import json
from pathlib import Path

from grader.bank import Exercise
from peers.assertions import assertions
from peers.assignment import exercises
from peers.commands import Command
from peers.contestant import Batch, Peer, Scores, name_tests, shares_of, write
from peers.notebooks import answer_source, jupyter_variables, write_notebook

_LOOP = Path(__file__).with_name("otter_loop.py")


class Otter(Peer):
    name = "otter"
    package = "otter-grader[grading]"
    version = "7.0.0"
    slow = True

    def set_up(self) -> None:
        super().set_up()
        self.variables |= jupyter_variables(self.folder / "home")
        self._tests = self.folder / "tests"
        for exercise in exercises():
            write(self._tests / f"{exercise.name}.py", *_test_file(exercise))
        self.command("otter", "generate", folder=self.folder).run()

    def grade_class(self, submissions: Path, scratch: Path, jobs: int) -> Batch:
        commands = []
        for share in shares_of(submissions, jobs):
            notebooks = [_notebook(scratch, student, exercises()) for student in share]
            arguments = [_LOOP, self.folder / "autograder.zip", *notebooks]
            # With -P, the files beside the loop cannot stand in for a module that otter imports.
            commands.append(self.command("python", "-P", *arguments, folder=scratch))
        return Batch(commands, _read_scores)

    def check_one(self, exercise: Exercise, student: Path) -> Command:
        notebook = _notebook(student, student, [exercise])
        options = ["--question", exercise.name, "--tests-path", self._tests.as_posix()]
        command = self.command("otter", "check", notebook, *options, folder=student)
        return command._replace(must_print="All tests passed!")


def _notebook(folder: Path, student: Path, chosen: list[Exercise]) -> Path:
    path = folder / f"{student.name}.ipynb"
    return write_notebook(path, [(answer_source(exercise, student), {}) for exercise in chosen])


def _read_scores(outputs: list[str]) -> Scores:
    return {student: row for output in outputs for student, row in json.loads(output).items()}


def _test_file(exercise: Exercise) -> list[str]:
    names, imports, statements = assertions(exercise)
    lines = ["from otter.test_files import test_case", *imports]
    lines += ["OK_FORMAT = False", f"name = {exercise.name!r}"]
    for name, statement in name_tests(exercise, statements):
        lines += ["@test_case(points=1)", f"def {name}({', '.join(names)}):", f"    {statement}"]
    return lines
