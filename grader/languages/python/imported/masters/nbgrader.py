"""Reads a source notebook of nbgrader's."""

import ast
import re
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from grader.bank.cell_rules import CellRules, KnownCell
from grader.languages.masters import NAME_TO_COME, CellTest, Master, MasterQuestion
from grader.languages.python.imported.code import code_of
from grader.languages.python.imported.masters.autotests import with_autotests
from grader.languages.python.imported.masters.cells import (
    MasterCell,
    fault_in,
    files_in,
    new_cell,
    without_regions,
)
from grader.languages.python.imported.masters.questions import QuestionBuilder
from grader.languages.python.script import DEFINITIONS
from grader.model.message import tr

_CODE_STUB = "# YOUR CODE HERE\nraise NotImplementedError()"
_TEXT_STUB = "YOUR ANSWER HERE"
_HIDDEN, _SCHEME = "HIDDEN TESTS", "MARK SCHEME"
_REGIONS = {"solution": "SOLUTION", "test": _HIDDEN, "mark_scheme": _SCHEME}
_DELIMITER = re.compile(
    r"""(?m)^c\.\w+\.(begin|end)_(solution|test|mark_scheme)_delimeter *= *(["'])(.+?)\3"""
)
_MADE_UP_ID = re.compile(r"cell-[0-9a-f]{8,}")
_SETTING = re.compile(r"(?m)^c\.(?!CourseDirectory|Exchange)(\w+\.\w+)")


class _Role(Struct):
    grade_id: str = ""
    grade: bool = False
    solution: bool = False
    locked: bool = False
    task: bool = False
    points: Annotated[float, Meta(ge=0, le=1e6)] | None = None


def is_nbgrader(cells: list[MasterCell]) -> bool:
    return any(isinstance(cell.metadata.get("nbgrader"), dict) for cell in cells)


class NbgraderReader:
    """Makes a question of each run of test cells, and of each cell that is graded by hand."""

    def __init__(self, path: Path) -> None:
        self._path = path = path.resolve()
        self._in_course = path.parent.parent.name == "source"
        name = f"{path.parent.name} {path.stem}" if self._in_course else path.stem
        self._master = Master("nbgrader", name)
        self._builder = QuestionBuilder(self._master)
        self._known: list[KnownCell] = []
        self._prose: list[str] = []  # since the last question
        self._label = ""  # of the latest answer cell that has had no tests yet
        self._open: MasterQuestion | None = None
        self._shown: list[tuple[MasterCell, str]] = []  # what students have of its tests
        self._check_at = 0  # the place after the last of them

    def read(self, cells: list[MasterCell]) -> Master:
        roles, cells = _roles(cells), self._with_usual_delimiters(cells)
        self._find_files(cells)
        for cell, role in zip(with_autotests(cells, self._path, self._master), roles, strict=True):
            self._add(cell, role)
        self._close()
        self._master.rules = CellRules(cells=self._known)
        return self._master

    def _add(self, cell: MasterCell, role: _Role) -> None:
        stub = _CODE_STUB if cell.is_code else _TEXT_STUB
        given = without_regions(cell, cell.text, "SOLUTION", stub)
        if role.solution and given == cell.text:
            given = stub
        given = without_regions(cell, without_regions(cell, given, _HIDDEN), _SCHEME)
        is_locked = not role.solution and (role.grade or role.locked or role.task)
        metadata = {"nbgrader": _without_checksum(cell)} if role.grade_id else {}
        locks = {"editable": False} if is_locked else {}
        self._master.cells.append(cell.for_students(given, **metadata, **locks))
        if cell.is_code and role.grade and not role.solution:
            return self._add_test(cell, role, given)
        if cell.is_code and role.grade_id:
            self._known.append(KnownCell(role.grade_id, given if is_locked else None))
        if cell.is_code and cell.text.strip():
            self._close()
            self._builder.add_code(cell, cell.text, given, role.solution)
            self._label = _label_of(cell, role) if role.solution else self._label
        elif not (cell.is_code or role.solution):
            self._prose.append(given)
        if role.task or role.grade:
            self._close()
            self._add_manual(cell, role, given)
        return None

    def _add_manual(self, cell: MasterCell, role: _Role, given: str) -> None:
        prompt = given if role.task else "\n\n".join(self._prose[-3:])
        answer = f"```python\n{cell.text}\n```" if cell.is_code else cell.text
        label = _label_of(cell, role) or f"cell_{cell.number}"
        question = MasterQuestion(label, role.grade_id, prompt, role.points or 0)
        question.reference = answer if cell.text != given else ""
        self._master.questions.append(question)
        self._prose = self._prose if self._label and cell.is_code else []
        self._label = self._label and f"{self._label}_tests"

    def _add_test(self, cell: MasterCell, role: _Role, given: str) -> None:
        if not self._open:
            label = self._label or _label_of(cell, role) or f"cell_{cell.number}"
            self._open = MasterQuestion(label, role.grade_id, "\n\n".join(self._prose), 0)
            self._prose, self._label = [], ""
        points, whole = role.points or 0, self._builder.test_code(cell, cell.text)
        title = (ast.get_docstring(ast.parse(whole)) or "").partition("\n")[0].strip()
        if title not in given or not title or title in (test.title for test in self._open.tests):
            title = role.grade_id
        tests = [CellTest(title, "run", whole, points, given == cell.text)]
        if given != cell.text and (parts := _split(whole)):
            shown = tr("{test} (the visible part)", test=title)
            tests = [CellTest(shown, "run", parts[0], 0, True)]
            tests.append(CellTest(title, "run", parts[1], points, False, None, {"continues": True}))
        if points and _may_end_in_a_number(whole):
            tests[-1].options["out_of"] = points
        self._open.tests += tests
        self._open.points += points
        run_as = ast.unparse(_AssertionRemover().visit(code_of(given).tree))
        self._known.append(KnownCell(role.grade_id, given, run_as))
        self._shown.append((cell, run_as))
        self._check_at = len(self._master.cells)

    def _close(self) -> None:
        if self._open:
            self._open.marks = [new_cell("code", f'dsdrill_check("{NAME_TO_COME}")')]
            self._master.cells.insert(self._check_at, self._open.marks[0])
            self._builder.finish(self._open, shares_names=True)
            for cell, given in self._shown:  # a student's notebook runs these on its way down
                self._builder.add_code(cell, given, None, False)
        self._open, self._shown = None, []

    def _find_files(self, cells: list[MasterCell]) -> None:
        """nbgrader hands out a course's whole assignment folder. Another may hold anything."""
        folder, text = self._path.parent, "\n".join(cell.text for cell in cells)
        paths = [path for path in folder.iterdir() if self._in_course or _is_named(path, text)]
        found = {name: file for path in paths for name, file in files_in(path, folder).items()}
        notebooks = sorted(name for name in found if name.endswith(".ipynb"))
        left = {*notebooks, "autotests.yml"}
        self._master.files = {name: path for name, path in found.items() if name not in left}
        if self._in_course and (others := [n for n in notebooks if n != self._path.name]):
            why = tr("The assignment's other notebooks. Import each one: {names}.")
            self._master.left_out.append(why.format(names=", ".join(others)))

    def _with_usual_delimiters(self, cells: list[MasterCell]) -> list[MasterCell]:
        """A course may have its own, and a hidden test must stay hidden under them."""
        path = self._path.parents[2] / "nbgrader_config.py" if self._in_course else None
        text = path.read_text("utf-8-sig", "replace") if path and path.is_file() else ""
        for end, kind, _, own in _DELIMITER.findall(text):
            usual = f"{end.upper()} {_REGIONS[kind]}"
            cells = [replace(cell, source=cell.text.replace(own, usual)) for cell in cells]
        if names := _SETTING.findall(_DELIMITER.sub("", text)):
            why = tr("These settings of nbgrader's have no effect here: {names}.")
            self._master.left_out.append(why.format(names=", ".join(names)))
        return cells


class _AssertionRemover(ast.NodeTransformer):
    """A later answer may use a test cell's variables, but need not wait for its checks."""

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.Assert) or (isinstance(node, ast.Expr) and _asserts(node.value)):
            return ast.Pass()
        may_need_them = isinstance(node, DEFINITIONS | ast.While)
        return node if may_need_them else self.generic_visit(node)


def _asserts(node: ast.expr) -> bool:
    return bool(re.match(r"([\w.]+\.)?assert\w*\(", ast.unparse(node)))


def _roles(cells: list[MasterCell]) -> list[_Role]:
    roles: list[_Role] = []
    for cell in cells:
        try:
            role = msgspec.convert(cell.metadata.get("nbgrader", {}), _Role, strict=False)
        except msgspec.ValidationError as error:
            raise fault_in(cell, tr("its settings cannot be used: {why}.", why=error)) from None
        if (role.grade or role.task) and (role.points is None or not role.grade_id):
            raise fault_in(cell, tr("a graded cell needs an id and points."))
        if not (role.grade or role.solution or role.locked or role.task):
            role = _Role()
        if role.grade_id and any(role.grade_id == other.grade_id for other in roles):
            raise fault_in(cell, tr("an earlier cell has the id {id} too.", id=role.grade_id))
        roles.append(role)
    return roles


def _without_checksum(cell: MasterCell) -> dict[str, object]:
    return {key: value for key, value in cell.metadata["nbgrader"].items() if key != "checksum"}


def _label_of(cell: MasterCell, role: _Role) -> str:
    """Its id or, if nbgrader made that up, the name of its function."""
    if not _MADE_UP_ID.fullmatch(role.grade_id):
        return role.grade_id
    body = code_of(cell.text).tree.body if cell.is_code and role.solution else []
    given = without_regions(cell, cell.text, "SOLUTION")
    return next((n.name for n in body if isinstance(n, DEFINITIONS) and n.name in given), "")


def _split(code: str) -> tuple[str, str] | None:
    """What comes before the first hidden line, and the rest. None if either is no whole test."""
    at = code.rfind("\n", 0, code.find(f"BEGIN {_HIDDEN}")) + 1
    shown, rest = code_of(code[:at]), code_of(code[at:])
    starts = {node.lineno for node in ast.parse(code).body}
    first = next((node.lineno + code.count("\n", 0, at) for node in rest.tree.body), 0)
    has_checks = any(not _is_text(node) for node in shown.tree.body)
    return (code[:at].strip("\n"), code[at:]) if has_checks and first in starts else None


def _is_text(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _may_end_in_a_number(code: str) -> bool:
    """nbgrader takes such a number for the points earned."""
    match ast.parse(code).body[-1:]:
        case [ast.Expr(ast.Constant(str()))]:
            return False
        case [ast.Expr(value)]:
            return not (_asserts(value) or ast.unparse(value).startswith("print("))
    return False


def _is_named(path: Path, text: str) -> bool:
    name = re.escape(path.name)
    imported = rf"|(import|from) +{re.escape(path.stem)}\b" if path.suffix == ".py" else ""
    return bool(re.search(rf"""["'(](\./)?{name}["'/)]{imported}""", text))
