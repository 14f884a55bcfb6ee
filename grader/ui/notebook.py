"""The `%%dsdrill NAME` cell magic. The judge runs apart from the kernel, and stays warm."""

import atexit
from functools import cache
from pathlib import Path
from typing import Any

from grader import languages
from grader.bank import Bank, Exercise
from grader.languages.source import Source
from grader.model.errors import DsdrillError, StoreError
from grader.model.results import Result
from grader.services import workers
from grader.services.practice.progress import Progress
from grader.services.practice.workspace import Workspace
from grader.ui.reports.terminal import result_lines

_WIDTH = 100


class Magic:
    def __init__(self, shell: Any) -> None:
        self._shell = shell

    def line(self, line: str) -> None:
        """`%dsdrill NAME` puts the exercise's stub in a new cell."""
        exercise, _ = _find(line)
        self._shell.set_next_input(f"%%dsdrill {exercise.name}\n{exercise.stub}")

    def cell(self, line: str, cell: str) -> None:
        """`%%dsdrill NAME` grades the cell. If it loads, its functions are defined here too."""
        exercise, workspace = _find(line)
        language = languages.get(exercise.language)
        submission = language.submit_cell(
            exercise, cell, self._shell.history_manager.input_hist_raw[1:-1]
        )
        task = workers.run_examples if workspace and workspace.is_bundle else workers.grade
        result = _worker().run(task, exercise, submission)
        if isinstance(source := language.read(exercise, submission), Source):
            # That the other cells were skipped is no news here.
            result.notes = [note for note in result.notes if note not in source.notes]
        print("\n".join(result_lines(result, _WIDTH)))
        if workspace:
            _record(result, cell, workspace)
        if language.has_functions and (result.status == "passed" or result.lead_test):
            self._shell.ex(self._shell.transform_cell(cell))


def register(shell: Any) -> None:
    from IPython.core.error import UsageError

    magic = Magic(shell)

    def dsdrill(line: str, cell: str | None = None) -> None:
        """`%%dsdrill NAME` grades a cell. `%dsdrill NAME` makes a cell with the stub."""
        try:
            magic.line(line) if cell is None else magic.cell(line, cell)
        except DsdrillError as error:
            raise UsageError(str(error)) from None

    shell.register_magic_function(dsdrill, "line_cell")
    _worker()


def _find(line: str) -> tuple[Exercise, Workspace | None]:
    name, _, bank_root = line.partition("--bank")
    if not name.strip():
        raise DsdrillError("Name the exercise, as in %%dsdrill merge_sort")
    workspace = Workspace.around(Path.cwd())
    if bank_root:
        bank = Bank(Path(bank_root.strip(" =\"'")).expanduser())
    else:
        bank = workspace.open_bank() if workspace else Bank()
    return bank.find(name.strip()), workspace


def _record(result: Result, cell: str, workspace: Workspace) -> None:
    try:
        Progress(workspace).record_attempt(result, cell.encode("utf-8"))
    except StoreError as error:
        print(f"This attempt was not recorded. {error}")


@cache
def _worker() -> workers.Worker:
    worker = workers.Worker()
    atexit.register(worker.close)
    return worker
