"""Plain pytest: one process for each student, which runs all fifty tests."""

import re
from pathlib import Path

from grader.bank import Exercise
from peers.assertions import assertions, loading
from peers.assignment import exercises
from peers.commands import Command
from peers.contestant import Batch, Peer, Scores, count_passes, name_tests, students_in, write

# No tracebacks and no cache: a score is all that is asked of it.
_OPTIONS = "-q --tb=no --assert=plain --capture=no -p no:cacheprovider --noconftest -rp"


class Pytest(Peer):
    name = package = "pytest"
    version = "9.2.0"

    def set_up(self) -> None:
        super().set_up()
        self.variables["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        self._tests = self.folder / "tests"
        write(self._tests / "pytest.ini", "[pytest]")  # or it would look in the folders above
        for exercise in exercises():
            write(self._tests / f"test_{exercise.name}.py", *_test_file(exercise))

    def grade_class(self, submissions: Path, scratch: Path, jobs: int) -> Batch:
        students = students_in(submissions)

        def read_scores(outputs: list[str]) -> Scores:
            return {
                student.name: count_passes(re.findall(r"^PASSED .*::test_(\w+)", output, re.M))
                for student, output in zip(students, outputs, strict=True)
            }

        commands = [self._pytest(self._tests, each)._replace(statuses=(0, 1)) for each in students]
        return Batch(commands, read_scores)

    def check_one(self, exercise: Exercise, student: Path) -> Command:
        return self._pytest(self._tests / f"test_{exercise.name}.py", student)

    def _pytest(self, tests: Path, student: Path) -> Command:
        # `python -m` puts the student's folder on the import path.
        arguments = ["-m", "pytest", *_OPTIONS.split(), "--color=no"]
        return self.command("python", *arguments, tests, folder=student)


def _test_file(exercise: Exercise) -> list[str]:
    _, imports, statements = assertions(exercise)
    tests = (f"def test_{name}():\n    {text}" for name, text in name_tests(exercise, statements))
    return [*imports, *loading(exercise), *tests]
