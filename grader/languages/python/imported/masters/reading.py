"""Tells which tool a source notebook was written for, and reads it."""

import re
from pathlib import Path

import msgspec

from grader.languages.masters import Master
from grader.languages.notebooks import CHECK_CALL, cells_of, decode
from grader.languages.python.imported.masters.cells import MasterCell, MasterNotebook
from grader.languages.python.imported.masters.nbgrader import NbgraderReader, is_nbgrader
from grader.languages.python.imported.masters.otter import OtterReader, is_otter
from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.model.results import Failure

_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def read_master(path: Path) -> Master:
    try:
        return _read(path)
    except DsdrillError as error:
        raise DsdrillError(f"{path}: {error}") from None


def _read(path: Path) -> Master:
    if isinstance(failure := cells_of(data := path.read_bytes()), Failure):
        raise DsdrillError(str(failure.explanation))
    try:
        notebook = decode(data, MasterNotebook)
        kernel = msgspec.convert(notebook.metadata.get("kernelspec", {}), dict[str, object])
    except msgspec.ValidationError as error:
        why = tr("The file is not a notebook that Jupyter could open: {why}.", why=error)
        raise DsdrillError(why) from None
    if not (language := str(kernel.get("language") or "python")).lower().startswith("python"):
        raise DsdrillError(tr("Its language is {name}. Only Python is imported.", name=language))
    for number, cell in enumerate(cells := notebook.cells, 1):
        cell.number = number
    if is_otter(cells):
        master = OtterReader(path).read(cells)
    elif is_nbgrader(cells) and not _is_released(cells):
        master = NbgraderReader(path).read(cells)
    else:
        raise DsdrillError(_why_no_master(cells))
    master.metadata = {"kernelspec": _KERNEL, "language_info": {"name": "python"}}
    prose = "\n".join(cell["source"] for cell in master.cells[:2] if "outputs" not in cell)
    heading = re.search(r"(?m)^# +(.+)", prose)
    master.title = (heading[1].strip() if heading else master.title) or master.name
    return master


def _is_released(cells: list[MasterCell]) -> bool:
    """nbgrader adds checksums as it takes the solutions and the hidden tests out."""
    roles = [(cell, cell.metadata.get("nbgrader")) for cell in cells if cell.is_code]
    answers = [(c, role) for c, role in roles if isinstance(role, dict) and role.get("solution")]
    return bool(answers) and all(
        "checksum" in role and "raise NotImplementedError()" in cell.text for cell, role in answers
    )


def _why_no_master(cells: list[MasterCell]) -> str:
    text = "\n".join(cell.text for cell in cells)
    if re.search(r"```\s*BEGIN QUESTION", text):
        return tr(
            "It is in the format of otter-grader 3. With otter-grader 4, convert it first: "
            "python -m otter.assign.v0.convert OLD.ipynb NEW.ipynb"
        )
    if is_nbgrader(cells) or CHECK_CALL.search(text):
        return tr(
            "It is a notebook as students get it. Import the source notebook, which has the "
            "solutions and the hidden tests."
        )
    return tr(
        "It has neither otter-grader's raw cells, such as `# BEGIN QUESTION`, nor nbgrader's "
        "graded cells."
    )
