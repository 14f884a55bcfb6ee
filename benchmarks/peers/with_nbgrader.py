"""nbgrader: one `autograde` command for each job, which takes its students one after another.

Each job has a course and a gradebook of its own, so that none waits for another's lock.
"""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from grader.bank import Exercise
from peers.assertions import assertions
from peers.assignment import exercises
from peers.commands import Command
from peers.contestant import Batch, Peer, Scores, count_passes, name_tests, shares_of, write
from peers.notebooks import Cell, answer_source, jupyter_variables, write_notebook
from peers.submissions import write_references

_ASSIGNMENT = "assignment"
_NOTEBOOK = Path(_ASSIGNMENT, "answers.ipynb")
_GRADES = """
    SELECT submitted_assignment.student_id, base_cell.name, grade.auto_score
    FROM grade
    JOIN base_cell ON base_cell.id = grade.cell_id
    JOIN submitted_notebook ON submitted_notebook.id = grade.notebook_id
    JOIN submitted_assignment ON submitted_assignment.id = submitted_notebook.assignment_id
"""


class Nbgrader(Peer):
    name = package = "nbgrader"
    version = "0.9.6"
    slow = True

    def set_up(self) -> None:
        super().set_up()
        self.variables |= jupyter_variables(self.folder / "home")
        self._course, instructor = self.folder / "course", self.folder / "instructor"
        write_references(instructor, exercises())
        write_notebook(self._course / "source" / _NOTEBOOK, _cells(instructor, exercises()))
        write(self._course / "nbgrader_config.py", "c.CourseDirectory.course_id = 'benchmark'")
        self.command("nbgrader", "generate_assignment", _ASSIGNMENT, folder=self._course).run()

    def grade_class(self, submissions: Path, scratch: Path, jobs: int) -> Batch:
        commands = []
        for job, share in enumerate(shares_of(submissions, jobs)):
            course = shutil.copytree(self._course, scratch / f"course{job}")
            for student in share:
                path = course / "submitted" / student.name / _NOTEBOOK
                write_notebook(path, _cells(student, exercises()))
            commands.append(self.command("nbgrader", "autograde", _ASSIGNMENT, folder=course))
        return Batch(commands, lambda _: _read_scores([command.folder for command in commands]))

    def check_one(self, exercise: Exercise, student: Path) -> Command:
        notebook = write_notebook(student / f"{exercise.name}.ipynb", _cells(student, [exercise]))
        command = self.command("nbgrader", "validate", notebook.name, folder=student)
        return command._replace(must_print="Success!")


def _cells(student: Path, chosen: list[Exercise]) -> list[Cell]:
    """A cell passes or fails as a whole, so each case has its own."""
    cells = []
    for exercise in chosen:
        _, imports, statements = assertions(exercise)
        cells.append((answer_source(exercise, student), _marks(exercise.name, is_test=False)))
        for name, statement in name_tests(exercise, statements):
            cells.append(("\n".join([*imports, statement]), _marks(name, is_test=True)))
    return cells


def _marks(name: str, *, is_test: bool) -> dict[str, Any]:
    marks = {"schema_version": 3, "grade_id": name, "task": False, "solution": not is_test}
    marks |= {"grade": is_test, "locked": is_test} | ({"points": 1} if is_test else {})
    return {"nbgrader": marks}


def _read_scores(courses: list[Path]) -> Scores:
    grades = []
    for course in courses:
        with closing(sqlite3.connect(course / "gradebook.db")) as gradebook:
            grades += gradebook.execute(_GRADES).fetchall()
    return {
        student: count_passes(test for whose, test, points in grades if whose == student and points)
        for student in {student for student, _, _ in grades}
    }
