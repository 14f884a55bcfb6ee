"""A source notebook of otter-grader's or nbgrader's, once it has been read."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from grader.bank.cell_rules import CellRules

NotebookCell = dict[str, Any]  # as Jupyter stores it
NAME_TO_COME = "{name}"  # in a cell of the students' notebook, where a question's name belongs


@dataclass
class CellTest:
    """One test, as a call of the `notebook` fixture."""

    title: str
    method: Literal["run", "prints", "call"]
    code: str
    points: float
    is_visible: bool
    expected: str | None = None
    options: dict[str, Any] = field(default_factory=dict)
    asserts_in_runner: bool = False  # whatever its options are
    is_unproven: bool = False  # the solution fails it
    earlier: str = ""  # the code of the earlier questions' tests, as far as it may know of them


@dataclass
class MasterQuestion:
    """A question with tests or, if it has none, one that is marked by hand."""

    label: str  # from which its name is made
    cell_id: str
    prompt: str
    points: float
    tests: list[CellTest] = field(default_factory=list)
    is_all_or_nothing: bool = False
    stub: str = ""
    reference: str = ""  # its cells since the question before; or a model answer
    variables: tuple[str, ...] = ()
    marks: list[NotebookCell] = field(default_factory=list)  # the cells that are to name it

    def without_tests(self) -> None:
        """Its check cell becomes the place for an answer."""
        self.tests = []
        for cell in self.marks:
            text = f"<!-- dsdrill: {NAME_TO_COME} -->\n\nThis question is marked by hand."
            cell.clear()
            cell.update(
                cell_type="markdown", metadata={}, source=text + "\n\n<!-- dsdrill: end -->"
            )


@dataclass
class Master:
    """All that an import needs of a source notebook."""

    tool: Literal["otter", "nbgrader"]
    name: str
    title: str = ""
    questions: list[MasterQuestion] = field(default_factory=list)
    cells: list[NotebookCell] = field(default_factory=list)  # of the students' notebook
    metadata: dict[str, Any] = field(default_factory=dict)
    rules: CellRules = field(default_factory=CellRules)
    files: dict[str, Path] = field(default_factory=dict)  # by their paths from the notebook
    grader_files: dict[str, Path] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
