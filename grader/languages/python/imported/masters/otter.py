"""Reads a source notebook in Otter Assign's format."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import yaml
from msgspec import Struct
from msgspec.structs import replace

from grader.bank.cell_rules import CellRules
from grader.languages.masters import NAME_TO_COME, CellTest, Master, MasterQuestion
from grader.languages.python.imported.masters import otter_markers
from grader.languages.python.imported.masters.cells import (
    MasterCell,
    fault_in,
    files_in,
    new_cell,
)
from grader.languages.python.imported.masters.questions import QuestionBuilder
from grader.model.message import tr

T = TypeVar("T")
_BOUNDARY = re.compile(r"#\s+(begin|end)\s+(question|prompt|solution|tests)", re.I)
_CONFIG = re.compile(r"#\s+assignment\s+config", re.I)
_IGNORED = re.compile(r"##\s*ignore\s*##|#\s*ignore", re.I)
_FENCE = re.compile(r"^ *```otter *\n(.*?)\n *``` *$", re.M | re.S)
_TEST_CONFIG = re.compile(
    r'\A(?:.\s*=\s*)?"{1,3}\s*#\s*BEGIN\s*TEST\s*CONFIG[^\n]*\n(.*?)'
    r'^"{1,3};?\s*#\s*END\s*TEST\s*CONFIG[^\n]*\n?',
    re.I | re.M | re.S,
)
_BLANK_ANSWER = "_Type your answer here, replacing this text._"
_SETTINGS_CARRIED = {"name", "config_file", "files", "autograder_files", "seed", "tests"}
_SETTINGS_CARRIED |= {"generate", "show_question_points", "strip_solutions_from_all_cells"}
# dsdrill does these in any case.
_SETTINGS_NOT_NEEDED = {"init_cell", "run_tests", "runs_on", "suppress_no_tests_warning"}


class _Question(Struct):
    name: str | int | float
    manual: bool = False
    points: float | list[float] | dict[str, float] | None = None
    all_or_nothing: bool = False


class _TestConfig(Struct):
    hidden: bool | None = None
    points: float | None = None
    success_message: Any = None
    failure_message: Any = None


class _Seed(Struct):
    variable: str | None = None
    autograder_value: int | None = None
    student_value: int | None = None


class _Settings(Struct):
    name: str | int | None = None
    files: list[str] = []
    autograder_files: list[str] = []
    seed: _Seed | None = None
    generate: dict[str, Any] | bool | None = None
    tests: dict[str, Any] | None = None
    show_question_points: bool = False


def is_otter(cells: list[MasterCell]) -> bool:
    return any(cell.cell_type == "raw" and _BOUNDARY.match(cell.text) for cell in _unfenced(cells))


class OtterReader:
    """Reads the cells in order, and knows which block each lies in."""

    def __init__(self, path: Path) -> None:
        self._folder = path.parent
        self._master = Master("otter", path.stem)
        self._builder = QuestionBuilder(self._master)
        self._settings = _Settings()

    def read(self, cells: list[MasterCell]) -> Master:
        remaining = (cell for cell in _unfenced(cells) if not _IGNORED.match(cell.text))
        for cell in remaining:
            if cell.cell_type == "raw" and _CONFIG.match(cell.text):
                self._configure(cell)
            elif (boundary := _boundary(cell)) == "begin question":
                self._question(cell, list(_blocks(cell, remaining)))
            elif boundary:
                raise fault_in(cell, tr("{what} is outside any question.", what=boundary.upper()))
            else:
                self._add(cell, "")
        return self._master

    def _configure(self, cell: MasterCell) -> None:
        given = _yaml(cell, cell.text, dict[str, Any])
        if name := given.get("config_file"):
            if not (path := self._folder / str(name)).is_file():
                raise fault_in(cell, tr("its config_file, {path}, is missing.", path=path))
            given = _yaml(cell, path.read_text(encoding="utf-8-sig"), dict[str, Any]) | given
        self._settings = settings = _converted(cell, given, _Settings)
        master, seed = self._master, settings.seed or _Seed()
        grading = settings.generate if isinstance(settings.generate, dict) else {}
        rules = {key: grading.get(key) for key in ("seed", "seed_variable")}
        if seed.variable:
            rules = {"seed": seed.autograder_value, "seed_variable": seed.variable}
        master.rules = _converted(cell, rules, CellRules)
        master.title = str(settings.name or "")
        master.files = self._files(cell, settings.files)
        master.grader_files = self._files(cell, settings.autograder_files)
        others = given.keys() - _SETTINGS_CARRIED - _SETTINGS_NOT_NEEDED
        unused = [key for key in sorted(others) if given[key]]
        unused += [f"generate: {key}" for key in grading if key not in rules and grading[key]]
        if unused:
            why = tr("These settings of otter's have no effect here: {names}.")
            master.left_out.append(why.format(names=", ".join(unused)))
        if scaling := [key for key in ("points_possible", "score_threshold") if grading.get(key)]:
            why = tr("Without {names}, a total is the sum of the points, and differs from otter's.")
            master.notes.append(why.format(names=", ".join(scaling)))

    def _files(self, cell: MasterCell, names: list[str]) -> dict[str, Path]:
        found: dict[str, Path] = {}
        for name in names:
            path, folder = (self._folder / name).resolve(), self._folder.resolve()
            if not path.exists():
                raise fault_in(cell, tr("it lists {name}, which is missing.", name=name))
            if not (path.is_dir() or path.is_relative_to(folder)):
                why = tr("it lists {name}, which is outside the notebook's folder.", name=name)
                raise fault_in(cell, why)
            found |= files_in(path, path.parent if path.is_dir() else folder)
            if path.is_dir() and path.is_relative_to(folder):
                found |= files_in(path, folder)
        return found

    def _add(self, cell: MasterCell, block: str) -> str:
        """Gives the text that students get."""
        text = otter_markers.without_ignored(cell)
        if "# BEGIN PLUGIN" in text:
            text = re.sub(r"(?ms)^[^\n]*# BEGIN PLUGIN.*?# END PLUGIN[^\n]*\n?", "", text)
            self._master.left_out.append(tr("Cell {n}: its call of a plugin.", n=cell.number))
        given = text
        if cell.is_code:
            # In any block, since a marked solution is not meant for students wherever it stands.
            given = otter_markers.without_solutions(cell, text)
            if (seed := self._settings.seed) and seed.variable:
                assignment = rf"(?m)^(\s*{re.escape(seed.variable)})\s*=(?!=).*"
                given = re.sub(assignment, rf"\1 = {seed.student_value}", given)
            given = otter_markers.without_otter(given)
            self._builder.add_code(cell, text, given, block == "solution")
            if text.strip() and block != "solution" and not given.strip():
                return ""
        elif block == "solution" and "otter_include" not in cell.metadata.get("tags", ()):
            return ""
        self._master.cells.append(cell.for_students(given))
        return given

    def _question(self, head: MasterCell, parts: list[tuple[str, MasterCell]]) -> None:
        config, cells = _yaml(head, head.text, _Question), self._master.cells
        name, first = str(config.name), len(cells)
        if any(question.cell_id == name for question in self._master.questions):
            raise fault_in(head, tr("an earlier question is named {name} too.", name=name))
        prompt, solution, answer_at = [], [], None
        for block, cell in parts:
            if block in ("prompt", "solution") and answer_at is None:
                answer_at = len(cells)
            if block != "tests" and (given := self._add(cell, block)) and not block:
                prompt += [] if cell.is_code else [given]
            if block == "solution":
                solution.append(f"```python\n{cell.text}\n```" if cell.is_code else cell.text)
        text, points = "\n\n".join(prompt), config.points
        tests = self._tests(head, config, [cell for block, cell in parts if block == "tests"])
        tested = sum(test.points for test in tests)
        if config.manual or not tests:
            blocks = {block for block, cell in parts if block == "prompt" or cell.is_code}
            is_written = any(block == "solution" and not cell.is_code for block, cell in parts)
            answer_at = len(cells) if answer_at is None else answer_at
            if "prompt" not in blocks and (is_written or "solution" not in blocks):
                cells.insert(answer_at, new_cell("markdown", _BLANK_ANSWER))
            rest = max(points - tested, 0) if isinstance(points, float) else 0
            label = f"{name}_by_hand" if tests else name
            by_hand = MasterQuestion(label, name, text, rest, reference="\n\n".join(solution))
            by_hand.marks = [new_cell("markdown", f"<!-- dsdrill: {NAME_TO_COME} -->")]
            cells.insert(answer_at, by_hand.marks[0])
            cells.append(new_cell("markdown", "<!-- dsdrill: end -->"))
            self._master.questions.append(by_hand)
            self._remark_on(by_hand, config, bool(tests))
        if tests:
            question = MasterQuestion(name, name, text, tested, tests, config.all_or_nothing)
            question.marks = [new_cell("code", f'dsdrill_check("{NAME_TO_COME}")')]
            cells += question.marks
            self._builder.finish(question, shares_names=False)
        prose = [cell for cell in cells[first:] if cell["source"] in prompt]
        if self._settings.show_question_points and prose:
            worth = points if config.manual and isinstance(points, float) else tested
            prose[-1]["source"] += f"\n\n_Points:_ {worth:g}"

    def _remark_on(self, question: MasterQuestion, config: _Question, has_tests: bool) -> None:
        if has_tests:
            why = tr("{name} is manual and has tests, so it became two exercises.")
            self._master.notes.append(why.format(name=config.name))
        elif not config.manual:
            why = tr("{name} has no tests, so it is marked by hand.")
            self._master.notes.append(why.format(name=config.name))

    def _tests(
        self, head: MasterCell, question: _Question, cells: list[MasterCell]
    ) -> list[CellTest]:
        read = [self._test(cell, f"{question.name} - {n}") for n, cell in enumerate(cells, 1)]
        shares = _shares(head, question.points, [points for _, points in read]) if read else []
        for (test, _), share in zip(read, shares, strict=True):
            test.points = share
        return [test for test, _ in read]

    def _test(self, cell: MasterCell, title: str) -> tuple[CellTest, float | None]:
        if not cell.is_code:
            raise fault_in(cell, tr("only code cells can be tests."))
        text, config = cell.text, _TestConfig()
        is_hidden = bool(re.match(r"(?i)\s*#.*\bhidden\b", text.partition("\n")[0]))
        if found := _TEST_CONFIG.match(text):
            text, config = text[found.end() :], _yaml(cell, found[1], _TestConfig)
        elif is_hidden:
            text = text.partition("\n")[2]
        is_visible = not (is_hidden if config.hidden is None else config.hidden)
        code = self._builder.test_code(cell, text)
        test = CellTest(title, "prints", code, 0, is_visible, _output_of(cell))
        if not (self._settings.tests or {}).get("ok_format", True):
            body = ast.parse(code).body
            if not (0 < len(body) <= 2 and isinstance(body[0], ast.FunctionDef)):
                why = tr("with ok_format: false, a test is one function and one call of it.")
                raise fault_in(cell, why)
            function = "\n".join(code.split("\n")[: body[0].end_lineno])
            test = CellTest(title, "call", function, 0, is_visible)
        if config.failure_message:
            test.options["advice"] = str(config.failure_message)
        if config.success_message:
            self._master.left_out.append(tr("{test}: its success_message.", test=title))
        return test, config.points


def _shares(
    head: MasterCell,
    total: float | list[float] | dict[str, float] | None,
    own: list[float | None],
) -> list[float]:
    """The points of each test. Those with none of their own share what is left."""
    if isinstance(total, list):
        if len(total) != len(own):
            raise fault_in(head, tr("its list of points is not as long as its tests."))
        return total
    if isinstance(total, dict):
        total = total.get("each", 1) * len(own)
    stated = sum(points or 0 for points in own)
    if total is None:
        total = stated or 1
    if stated > total + 1e-9:
        raise fault_in(head, tr("its tests have more points than the question has."))
    share = max(total - stated, 0) / (own.count(None) or 1)
    return [share if points is None else points for points in own]


def _output_of(cell: MasterCell) -> str:
    """What was printed, and the value at the end."""
    kept = (output for output in cell.outputs if output.get("name") != "stderr")
    texts = (one.get("text") or one.get("data", {}).get("text/plain", "") for one in kept)
    return "".join("".join(text) for text in texts)


def _boundary(cell: MasterCell) -> str:
    found = _BOUNDARY.match(cell.text) if cell.cell_type == "raw" else None
    return f"{found[1]} {found[2]}".lower() if found else ""


def _blocks(head: MasterCell, cells: Iterator[MasterCell]) -> Iterator[tuple[str, MasterCell]]:
    """The cells of one question, each with the name of the block that it lies in."""
    block = ""
    for cell in cells:
        match _boundary(cell).split():
            case []:
                yield block, cell
            case ["end", "question"] if not block:
                return
            case ["begin", kind] if not block and kind != "question":
                block = kind
            case ["end", kind] if kind == block:
                block = ""
            case words:
                why = tr("{found} stands where END {block} or a cell was expected.")
                found = " ".join(words).upper()
                raise fault_in(cell, why.format(found=found, block=(block or "question").upper()))
    raise fault_in(head, tr("its BEGIN {name} has no END {name}.", name="QUESTION"))


def _unfenced(cells: list[MasterCell]) -> Iterator[MasterCell]:
    """Where there are no raw cells, as in Colab, a fenced block named otter stands for one."""
    for cell in cells:
        if len(parts := _FENCE.split(cell.text)) == 1:
            yield cell
            continue
        for at, part in enumerate(parts):
            if part.strip():
                kind = "raw" if at % 2 else "markdown"
                yield replace(cell, cell_type=kind, source=part.strip("\n"))


def _yaml(cell: MasterCell, text: str, kind: type[T]) -> T:
    try:
        return _converted(cell, yaml.safe_load(text) or {}, kind)
    except yaml.YAMLError as error:
        why = tr("its settings are not valid YAML: {why}", why=" ".join(str(error).split()))
        raise fault_in(cell, why) from None


def _converted(cell: MasterCell, given: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(given, kind)
    except msgspec.ValidationError as error:
        raise fault_in(cell, tr("its settings cannot be used: {why}.", why=error)) from None
