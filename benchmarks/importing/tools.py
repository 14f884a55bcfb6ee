"""The original tools: each hands an assignment out, and grades it."""

import json
import os
import shutil
import sqlite3
import tarfile
from abc import ABC, abstractmethod
from contextlib import closing
from pathlib import Path
from typing import Any

from peers.commands import Command
from peers.environments import install
from peers.notebooks import jupyter_variables

Marks = dict[str, dict[str, float]]
"""By student, and then by otter's question or nbgrader's test cell."""
Notebook = dict[str, Any]

_OTTER_LOOP = """
import json, sys
from otter.api import grade_submission
marks = {}
for path in sys.argv[3:]:
    results = grade_submission(path, sys.argv[1], quiet=True)
    marks[path] = {name: results.get_score(name) for name in results.test_files}
json.dump(marks, open(sys.argv[2], "w"))
"""
_NBGRADER_MARKS = """
    SELECT submitted_assignment.student_id, base_cell.name, grade.auto_score FROM grade
    JOIN base_cell ON base_cell.id = grade.cell_id
    JOIN submitted_notebook ON submitted_notebook.id = grade.notebook_id
    JOIN submitted_assignment ON submitted_assignment.id = submitted_notebook.assignment_id
"""


def read_notebook(path: Path) -> Notebook:
    notebook: Notebook = json.loads(path.read_text(encoding="utf-8"))
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
    return notebook


class Tool(ABC):
    """One of them, in an environment of its own."""

    name: str
    requirement: str

    def __init__(self, root: Path) -> None:
        self._root = root
        self._scripts = install(self.name, self.requirement, root)

    def run(self, program: str, *words: object, folder: Path) -> None:
        variables = os.environ | jupyter_variables(self._root / "home")
        variables["PATH"] = f"{self._scripts}{os.pathsep}{variables['PATH']}"
        variables.pop("PYTHONPATH", None)
        Command([str(self._scripts / program), *map(str, words)], folder, variables).run()

    def source_package(self) -> Path:
        """The folder of its published sdist."""
        folder, package = self._root / f"{self.name}-sdist", self.requirement.split("[")[0]
        if not any(folder.glob("*/PKG-INFO")):
            only = package.partition("==")[0]
            wanted = f"{only}=={self.requirement.partition('==')[2]}"
            options = ["--no-deps", "--no-binary", only, "--dest", folder]
            self.run("python", "-m", "pip", "download", *options, wanted, folder=self._root)
            with tarfile.open(next(folder.glob("*.tar.gz"))) as archive:
                archive.extractall(folder, filter="data")
        return next(path for path in folder.iterdir() if path.is_dir())

    @abstractmethod
    def hand_out(self, master: Path, work: Path) -> tuple[Notebook, dict[int, str]]:
        """The students' notebook, and the solution to each of its answer cells that hold code."""

    @abstractmethod
    def grade(self, master: Path, students: Path, work: Path) -> Marks: ...


class OtterTool(Tool):
    name = "otter"
    requirement = "otter-grader[grading]==7.0.0"

    def hand_out(self, master: Path, work: Path) -> tuple[Notebook, dict[int, str]]:
        self.run("otter", "assign", "--no-pdfs", master.name, work, folder=master.parent)
        given, solved = (
            read_notebook(work / who / master.name) for who in ("student", "autograder")
        )
        code = [at for at, cell in enumerate(given["cells"]) if cell["cell_type"] == "code"]
        answers = [cell for cell in solved["cells"] if cell["cell_type"] == "code"]
        return given, {
            at: cell["source"]
            for at, cell in zip(code, answers, strict=True)
            if "otter_assign_solution_cell" in cell["metadata"].get("tags", ())
        }

    def grade(self, master: Path, students: Path, work: Path) -> Marks:
        out, notebooks = work / "marks.json", sorted(students.glob("*/*.ipynb"))
        autograder = next((work / "autograder").glob("*.zip"))
        self.run("python", "-c", _OTTER_LOOP, autograder, out, *notebooks, folder=work)
        marks = json.loads(out.read_text(encoding="utf-8"))
        return {Path(path).parent.name: row for path, row in marks.items()}


class NbgraderTool(Tool):
    name = "nbgrader"
    requirement = "nbgrader==0.9.6"

    def hand_out(self, master: Path, work: Path) -> tuple[Notebook, dict[int, str]]:
        shutil.copytree(master.parents[2], work)
        self.run("nbgrader", "generate_assignment", master.parent.name, folder=work)
        given = read_notebook(work / "release" / master.parent.name / master.name)
        return given, {
            at: cell["source"]
            for at, cell in enumerate(read_notebook(master)["cells"])
            if cell["cell_type"] == "code" and cell["metadata"].get("nbgrader", {}).get("solution")
        }

    def grade(self, master: Path, students: Path, work: Path) -> Marks:
        for student in students.iterdir():
            shutil.copytree(student, work / "submitted" / student.name / master.parent.name)
        self.run("nbgrader", "autograde", master.parent.name, folder=work)
        marks: Marks = {}
        with closing(sqlite3.connect(work / "gradebook.db")) as gradebook:
            for student, cell, points in gradebook.execute(_NBGRADER_MARKS):
                marks.setdefault(student, {})[cell] = points or 0
        return marks
