"""The `%%dsdrill NAME` cell magic. The judge runs apart from the kernel, and stays warm."""

import atexit
from functools import cache
from pathlib import Path
from typing import Any

from grader import languages
from grader.bank import Bank, Exercise
from grader.languages.source import Source
from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.services.attempts import Attempts
from grader.services.practice.checking import Answer
from grader.services.practice.workspace import Workspace
from grader.services.workers import Worker
from grader.ui.reports.terminal import result_lines

_WIDTH = 100


def register(shell: Any) -> None:
    from IPython.core.error import UsageError

    def dsdrill(line: str, cell: str | None = None) -> None:
        """`%%dsdrill NAME` grades a cell. `%dsdrill NAME` makes a cell with the stub."""
        try:
            exercise, attempts = _find(line)
            if cell is None:
                shell.set_next_input(f"%%dsdrill {exercise.name}\n{exercise.stub}")
            else:
                _check(shell, cell, exercise, attempts)
        except DsdrillError as error:
            raise UsageError(str(error)) from None

    shell.register_magic_function(dsdrill, "line_cell")
    _worker()


def _find(line: str) -> tuple[Exercise, Attempts]:
    name, _, bank_root = line.partition("--bank")
    if not name.strip():
        raise DsdrillError(tr("Name the exercise, as in %%dsdrill merge_sort"))
    workspace = Workspace.around(Path.cwd())
    if bank_root:
        bank = Bank(
            Path(bank_root.strip(" =\"'")).expanduser(), workspace.dialect if workspace else ""
        )
    else:
        bank = workspace.open_bank() if workspace else Bank()
    return bank.find(name.strip()), Attempts(workspace, print, bool(bank_root))


def _check(shell: Any, cell: str, exercise: Exercise, attempts: Attempts) -> None:
    """If the cell loads, its functions are defined in the kernel too."""
    language = languages.get(exercise.language)
    submission = language.submit_cell(exercise, cell, shell.history_manager.input_hist_raw[1:-1])
    result = _worker().run(attempts.task(Answer(exercise, submission)))
    if isinstance(source := language.read(exercise, submission), Source):
        # That the other cells were skipped is no news here.
        result.notes = [note for note in result.notes if note not in source.notes]
    print("\n".join(result_lines(result, _WIDTH)))
    # Without the earlier cells, so that running the same cell again is no new attempt.
    attempts.record([Answer.of(exercise, cell.encode("utf-8"))], [result])
    if language.has_functions and (result.status == "passed" or result.lead_test):
        shell.ex(shell.transform_cell(cell))


@cache
def _worker() -> Worker:
    worker = Worker()
    atexit.register(worker.close)
    return worker
