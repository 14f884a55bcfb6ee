"""Prints the outcome of one check cell, or the rows of one query. The kernel starts it."""

import sys
from pathlib import Path

from grader.bank import Exercise
from grader.model.errors import DsdrillError
from grader.model.escaping import escape_controls_in_lines
from grader.model.message import tr
from grader.services.homework.checking import Homework
from grader.ui.reports.terminal import result_lines
from grader.ui.reports.text import table_lines

_WIDTH = 90
_MAY_BE_PANDAS = 1  # the exit status for a wrong answer in which its version may have a part


def main() -> int:
    """The arguments are the folder, and `check NAME` or `run LANGUAGE`. The input is the code."""
    folder, action, name = sys.argv[1:]
    given = sys.stdin.buffer.read()
    try:
        homework = Homework(Path(folder))
        if action == "check":
            return _check(homework, homework.question(name), given)
        for table in homework.try_out(name, given.decode("utf-8")):
            print("\n".join(table_lines(table, 10_000)))
    except DsdrillError as error:
        print(escape_controls_in_lines(str(error).expandtabs(1)))
    return 0


def _check(homework: Homework, exercise: Exercise, notebook: bytes) -> int:
    if exercise.is_manual:
        said = {
            True: tr("Your answer was found. Run its code, so that any plot is saved with it."),
            False: tr("No answer was found. Write it above, save the notebook, and check again."),
            None: tr("Write your answer above. Run its code, so that any plot is saved with it."),
        }
        print(f"· {exercise.name}   " + tr("marked by hand"))
        print("  " + said[homework.is_written(exercise, notebook)])
        return 0
    result = homework.check(exercise, notebook)
    result.id = exercise.name
    if not result.tests:
        print(f"· {exercise.name}   " + tr("all its tests are hidden, so there is none to run"))
        return 0
    print("\n".join(result_lines(result, _WIDTH, verbose=True)))
    if result.status == "passed" and not (result.cases or result.has_visible_tests):
        print(tr("  Its tests are hidden, so this does not say whether the answer is right."))
    has_frames = exercise.variables or "pandas" in exercise.stub
    return _MAY_BE_PANDAS if result.status == "failed" and has_frames else 0
