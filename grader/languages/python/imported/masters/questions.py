"""Gathers a notebook's cells into the stub, the reference and the set-up of each question."""

import ast
import re
import textwrap

from grader.languages.masters import CellTest, Master, MasterQuestion
from grader.languages.python.imported.code import CELL_MARK, code_of
from grader.languages.python.imported.masters.cells import MasterCell, fault_in
from grader.languages.python.imported.testing.syntax import asserts_in_runner, free_names
from grader.languages.python.script import IMPORTS, bound_by
from grader.model.message import tr


class QuestionBuilder:
    """Hears the cells in order. A question has those since the tests before it."""

    def __init__(self, master: Master) -> None:
        self._master = master
        self._reference: list[str] = []
        self._given: list[str] = []
        self._answers: set[str] = set()  # the names that the latest solution cells bind
        self._is_new_answer = True
        self._imports: list[str] = []
        # The imports and functions of earlier tests, and whether students see each.
        self._definitions: dict[ast.stmt, bool] = {}
        self._earlier: list[CellTest] = []

    def add_code(self, cell: MasterCell, solved: str, given: str | None, is_answer: bool) -> None:
        """`given` is what students get of it. It is None for a test, which is not their work."""
        code, lines = code_of(solved), solved.split("\n")
        if code.error:
            why = tr("Cell {n} is not valid Python ({why}), so your solution runs without it.")
            self._master.notes.append(why.format(n=cell.number, why=code.error))
        for line in (lines[at - 1].strip() for at in code.skipped if at <= len(lines)):
            why = tr("Cell {n}: `{line}` stays in the notebook, but grading does not run it.")
            self._master.left_out.append(why.format(n=cell.number, line=line[:60]))
        self._reference.append(_valid(solved))
        if given is None:
            return
        self._given.append(_valid(given))
        for replaced in [d for d in self._definitions if bound_by(d) & bound_by(code.tree)]:
            del self._definitions[replaced]
        if is_answer:
            self._answers = set() if self._is_new_answer else self._answers
            self._is_new_answer = False
            own = (node for node in code.tree.body if not isinstance(node, IMPORTS))
            self._answers.update(*map(bound_by, own))

    def test_code(self, cell: MasterCell, text: str) -> str:
        if error := (code := code_of(text)).error:
            raise fault_in(cell, tr("this test is not valid Python: {why}.", why=error))
        return code.text.strip("\n")

    def finish(self, question: MasterQuestion, shares_names: bool) -> None:
        """With `shares_names`, a test may use what an earlier one imported or defined."""
        trees = [ast.parse(test.code) for test in question.tests]
        used = {name for tree in trees for part in ast.walk(tree) for name in _named(part)}
        question.variables = tuple(sorted(self._answers & used))
        question.reference = _script(self._reference)
        question.stub = _docstring(question.prompt) + _script(
            ["\n".join(self._imports), *self._given]
        )
        for text in self._given:
            imports = (node for node in ast.parse(text).body if isinstance(node, IMPORTS))
            self._imports += [line for line in map(ast.unparse, imports) if "__" not in line]
        self._imports = list(dict.fromkeys(self._imports))
        for test in question.tests:
            usable = (other for other in self._earlier if other.is_visible or not test.is_visible)
            test.earlier = "\n".join(other.code for other in usable)
            if shares_names and (setup := self._setup_for(test)):
                test.options["setup"] = setup
        for test, tree in zip(question.tests, trees, strict=True):
            test.asserts_in_runner = asserts_in_runner(tree)
            self._earlier += [] if test.method == "call" else [test]
            shared = (node for node in tree.body if isinstance(node, IMPORTS | ast.FunctionDef))
            self._definitions |= dict.fromkeys(shared if shares_names else (), test.is_visible)
        self._reference, self._given, self._is_new_answer = [], [], True
        self._master.questions.append(question)

    def _setup_for(self, test: CellTest) -> str:
        wanted, needed = set(free_names(ast.parse(test.code))), []
        for node in reversed(self._definitions):
            if bound_by(node) & wanted and (self._definitions[node] or not test.is_visible):
                wanted = wanted - bound_by(node) | free_names(node)
                needed.append(ast.unparse(node))
        return "\n".join(reversed(needed))


def _named(node: ast.AST) -> list[str]:
    match node:
        case (
            ast.Name(name) | ast.arg(name) | ast.Subscript(ast.Name("env"), ast.Constant(str(name)))
        ):
            return [name]
    return []


def _valid(text: str) -> str:
    """As comments, if it is not Python. A prompt need not be."""
    code = code_of(text)
    if code.error:
        return textwrap.indent(text, "# ")
    # Such an import is allowed only at the top of a file, and a mark would split the cell.
    return re.sub(rf"(?m)^(from __future__ |{CELL_MARK})", r"#  \1", code.text)


def _script(cells: list[str]) -> str:
    return "\n".join(f"{CELL_MARK}\n{cell.strip(chr(10))}\n" for cell in cells if cell.strip())


def _docstring(prompt: str) -> str:
    """Its `>>>` would be taken for examples, which nobody wrote it to be."""
    text = prompt.strip().replace('"""', "'''").replace(">>> ", ">> ")
    return f'r"""\n{text}\n"""\n\n'
