"""Works out which cells an open notebook has now, with the standard library alone.

Colab tells. Jupyter does not, so there they are the saved file's, with whatever was run since.
"""

import importlib
import json
import os
import re
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

_ANSWER_MARK = re.compile(r"^(?:#|--) *dsdrill: *(\w+)", re.MULTILINE)
_SET_UP = re.compile(r"^ +dsdrill_check = dsdrill_check\(", re.MULTILINE)
_COLAB_SECONDS = 30

_Cell = dict[str, Any]


class CellRun(NamedTuple):
    """One running of a cell."""

    text: str
    id: str | None  # if the front end tells it
    time: float
    deleted: tuple[str, ...] = ()  # the ids of the cells that were deleted before it


class LiveCells:
    """Notes each cell that the kernel runs."""

    def __init__(self, shell: Any) -> None:
        self._shell = shell
        earlier = shell.history_manager.input_hist_raw[1:]
        self._runs = [CellRun(text, None, 0) for text in earlier if not _SET_UP.search(text)]
        shell.events.register("pre_run_cell", self._note)

    @classmethod
    def of(cls, shell: Any) -> Any:
        """Running the set-up cell again forgets nothing."""
        if not hasattr(shell, "dsdrill_cells"):
            shell.dsdrill_cells = cls(shell)
        return shell.dsdrill_cells

    def now(self) -> list[_Cell]:
        cells = _from_colab() or merged(*self._saved(), self._runs)
        kept = ("cell_type", "source", "metadata", "attachments")
        return [{key: cell[key] for key in kept if key in cell} for cell in cells]

    def _note(self, info: Any) -> None:
        request = getattr(self._shell, "parent_header", None) or {}
        deleted = tuple(request.get("metadata", {}).get("deletedCells") or ())
        if not _SET_UP.search(info.raw_cell):
            id = getattr(info, "cell_id", None)
            self._runs.append(CellRun(info.raw_cell, id, time.time(), deleted))

    def _saved(self) -> tuple[list[_Cell], float]:
        """The file's cells and the time at which it was saved, if it can be found."""
        name = self._shell.user_ns.get("__vsc_ipynb_file__") or os.environ.get("JPY_SESSION_NAME")
        for path in (Path(name), Path(Path(name).name)) if name else ():
            with suppress(OSError, ValueError, KeyError, TypeError):
                cells = json.loads(path.read_bytes())["cells"]
                if any(_SET_UP.search(_text(cell)) for cell in cells):
                    return cells, path.stat().st_mtime
        return [], -1


def merged(saved: list[_Cell], saved_at: float, runs: list[CellRun]) -> list[_Cell]:
    """Cells are mostly run downwards, so a new one goes above the next known one that is run."""
    cells = [dict(cell) for cell in saved]
    new: list[_Cell] = []
    ids = {cell.get("id") for cell in saved} - {None}
    # VS Code's ids are not those in the file.
    has_ids = any(run.id and (not saved or run.id in ids) for run in runs)
    for run in (run for run in runs if run.time > saved_at):
        cells, new = ([c for c in part if c.get("id") not in run.deleted] for part in (cells, new))
        if (at := _place_of(run, cells, has_ids, bool(saved))) is not None:
            cells[at].update(source=run.text, id=run.id or cells[at].get("id"))
            cells[at:at], new = new, []
        elif run.id and (again := next((cell for cell in new if cell["id"] == run.id), None)):
            again["source"] = run.text
        else:
            new.append({"cell_type": "code", "source": run.text, "id": run.id})
            # With no ids and no file, the order of running is all that is known.
            if (
                _ANSWER_MARK.search(run.text)
                or "dsdrill_check(" in run.text
                or not (run.id or saved)
            ):
                cells, new = cells + new, []
    return cells + new


def _place_of(run: CellRun, cells: list[_Cell], has_ids: bool, is_saved: bool) -> int | None:
    code = [(at, cell) for at, cell in enumerate(cells) if cell["cell_type"] == "code"]
    mark = _ANSWER_MARK.findall(run.text)
    same = [at for at, cell in code if run.id and cell.get("id") == run.id]
    if has_ids and run.id:  # so a copy of an answer cell is another cell
        return next(iter(same), None)
    same += [at for at, cell in code if mark and _ANSWER_MARK.findall(_text(cell)) == mark]
    same += [at for at, cell in code if is_saved and _text(cell).strip() == run.text.strip()]
    return next(iter(same), None)


def _from_colab() -> list[_Cell]:
    if "google.colab" in sys.modules:
        with suppress(Exception):  # such as when no browser is connected
            ask = importlib.import_module("google.colab._message").blocking_request
            return list(ask("get_ipynb", timeout_sec=_COLAB_SECONDS)["ipynb"]["cells"])
    return []


def _text(cell: _Cell) -> str:
    return "".join(cell["source"])
