"""The cells of a source notebook, and the new ones of the students' notebook."""

import re
from pathlib import Path
from typing import Any

from msgspec import Struct

from grader.languages.masters import NotebookCell
from grader.languages.notebooks import Cell
from grader.model.errors import DsdrillError
from grader.model.message import tr


class MasterCell(Struct):
    """A cell with all that Jupyter stores of it."""

    cell_type: str
    source: str | list[str] = ""
    metadata: dict[str, Any] = {}
    outputs: list[dict[str, Any]] = []
    attachments: dict[str, Any] = {}
    execution_count: int | None = None
    number: int = 0

    @property
    def text(self) -> str:
        return Cell(self.cell_type, self.source).text

    @property
    def is_code(self) -> bool:
        return self.cell_type == "code"

    def for_students(self, text: str, **metadata: Any) -> NotebookCell:
        """It has no output, and no picture that only the removed text showed."""
        kept = {key: self.metadata[key] for key in _METADATA_KEPT if key in self.metadata}
        cell = new_cell(self.cell_type, text) | {"metadata": kept | metadata}
        if shown := {n: data for n, data in self.attachments.items() if f"attachment:{n}" in text}:
            cell["attachments"] = shown
        return cell


# Not all of it: an editor may keep outputs or earlier text there.
_METADATA_KEPT = ("deletable", "editable", "jupyter", "slideshow", "tags")


class MasterNotebook(Struct):
    """A notebook's file."""

    cells: list[MasterCell]
    metadata: dict[str, Any] = {}


def new_cell(kind: str, text: str) -> NotebookCell:
    cell: NotebookCell = {"cell_type": kind, "metadata": {}, "source": text}
    return cell | {"execution_count": None, "outputs": []} if kind == "code" else cell


def fault_in(cell: MasterCell, what: str) -> DsdrillError:
    return DsdrillError(tr("cell {n}: {what}", n=cell.number, what=what))


def without_regions(cell: MasterCell, text: str, name: str, stub: str = "") -> str:
    """Without what lies from a line with BEGIN `name` to one with END `name`."""
    kept, is_inside = [], False
    for line in text.split("\n"):
        begins, ends = f"BEGIN {name}" in line, f"END {name}" in line
        if (begins and is_inside) or (ends and not is_inside):
            raise fault_in(cell, tr("its BEGIN {name} and END {name} do not pair up.", name=name))
        if begins:
            indent = line[: len(line) - len(line.lstrip())]
            kept += [indent + part for part in stub.split("\n") if part]
        elif not (is_inside or ends):
            kept.append(line)
        is_inside = begins or (is_inside and not ends)
    if is_inside:
        raise fault_in(cell, tr("its BEGIN {name} has no END {name}.", name=name))
    return "\n".join(kept)


def files_in(path: Path, under: Path) -> dict[str, Path]:
    """The file, or those of the folder, by their paths from `under`. Clutter is left out."""
    paths = sorted(path.rglob("*")) if path.is_dir() else [path]
    names = {one.relative_to(under).as_posix(): one for one in paths if one.is_file()}
    return {n: one for n, one in names.items() if not re.search(r"(^|/)(\.|__pycache__/)", n)}
