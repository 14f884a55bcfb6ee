"""Runs a homework's tests under plain pytest, in a process of its own, and notes what they use.

python -m <this module> REPORT SOLUTION PYTEST-ARGUMENTS...
"""

import ast
import inspect
import os
import re
import sys
import traceback
from importlib.metadata import entry_points
from pathlib import Path
from types import CodeType
from typing import Any, Literal

import msgspec
import pytest

from grader.judge.plain.declaration import declared_points, numbered

Obstacle = Literal["reads_source", "starts_process", "runs_data", "compares_memory"]
_LOADS_CODE = re.compile(r"<frozen (importlib|zipimport)|linecache\.py$|_pytest.assertion")
_STARTS_A_PROCESS = {"subprocess.Popen", "os.system", "os.posix_spawn", "os.exec"}
_RUNS_DATA = {"pickle.find_class", "compile"}
_WATCHED = {"open", "sqlite3.connect", "exec", *_STARTS_A_PROCESS, *_RUNS_DATA}


class ProbedTest(msgspec.Struct):
    """One test, as plain pytest ran it on the solution."""

    name: str  # pytest's own id
    marks: list[str]
    points: list[Any] | None
    outcome: Literal["passed", "failed", "skipped"] = "passed"
    why: str = ""
    obstacle: Obstacle | None = None


class ProbeReport(msgspec.Struct):
    """All that one run showed. Paths are relative to the homework's folder."""

    tests: dict[str, ProbedTest] = {}
    errors: list[str] = []  # of files that did not load
    skipped_files: list[str] = []
    read: set[str] = set()  # by anything
    read_by_solution: set[str] = set()
    read_on_import: set[str] = set()
    read_outside: set[str] = set()  # whole paths, which the homework's own code names
    plugins: set[str] = set()
    is_solution_imported: bool = False


class _Probe:
    def __init__(self, solution: Path) -> None:
        self.report = ProbeReport()
        self._root, self._solution = Path.cwd(), str(solution)
        self._written: set[str] = set()
        self._ids: dict[str, str] = {}
        self._items: dict[str, pytest.Item] = {}
        self._current = ""
        self._last_read = ""  # the file that was opened last, if it came with the homework
        self._obstacles: dict[tuple[str, int], Obstacle] = {}  # by the file and line of each
        self._is_busy = False

    def on_event(self, event: str, args: tuple[Any, ...]) -> None:
        if event in _WATCHED and not self._is_busy:
            self._is_busy = True
            try:
                self._note(event, args)
            finally:
                self._is_busy = False

    def _note(self, event: str, args: tuple[Any, ...]) -> None:
        if event == "exec":
            self.report.is_solution_imported |= self._is_solution(args[0].co_filename)
            return
        frames = [(f.f_code, line) for f, line in traceback.walk_stack(sys._getframe(2))]
        own = [(code, n) for code, n in frames if code.co_filename.startswith(str(self._root))]
        of_solution = [code for code, _ in own if self._is_solution(code.co_filename)]
        between = frames[: frames.index(own[0])] if own else frames
        is_loading = any(_LOADS_CODE.search(code.co_filename) for code, _ in between)
        if event in _STARTS_A_PROCESS:
            if own and not (of_solution or is_loading):
                self._obstruct(own[0], "starts_process")
            return
        if event in _RUNS_DATA:
            is_the_tests = own and not (of_solution or is_loading)
            if is_the_tests and self._may_be_the_answers(event, args, own[0][0], between):
                self._obstruct(own[0], "runs_data")
            return
        if not isinstance(args[0], str | bytes | os.PathLike):
            return
        if not is_loading:
            self._last_read = ""
        path = Path(os.fsdecode(args[0])).resolve()
        if str(path) == self._solution:
            if own and not is_loading:
                self._obstruct(own[0], "reads_source")
        elif not path.is_relative_to(self._root):
            is_named = own and any(args[0] in code.co_consts for code, _ in own)
            if is_named and path.is_file() and Path(os.fsdecode(args[0])).is_absolute():
                self.report.read_outside.add(str(path))
        elif event == "open" and args[2] & os.O_TRUNC:
            self._written.add(path.relative_to(self._root).as_posix())
        elif (name := path.relative_to(self._root).as_posix()) not in self._written:
            self.report.read.add(name)
            if not is_loading:
                self._last_read = name
            if of_solution:
                self.report.read_by_solution.add(name)
            if any(code.co_name == "<module>" for code in of_solution):
                self.report.read_on_import.add(name)

    def _may_be_the_answers(
        self, event: str, args: tuple[Any, ...], caller: CodeType, between: list[Any]
    ) -> bool:
        """Whether an answer could choose what a test unpickles, or gives to eval or exec."""
        if event == "compile":
            text = args[0].encode("utf-8") if isinstance(args[0], str) else args[0]
            is_written_out = (
                isinstance(text, bytes) and text in Path(caller.co_filename).read_bytes()
            )
            return not (between or is_written_out)
        return not self._last_read or self._last_read in self.report.read_by_solution

    def _is_solution(self, filename: str) -> bool:
        is_alike = filename.endswith(Path(self._solution).name)
        return is_alike and str(Path(filename).resolve()) == self._solution

    def _obstruct(self, frame: tuple[Any, int], obstacle: Obstacle) -> None:
        self._obstacles[frame[0].co_filename, frame[1]] = obstacle
        if self._current:
            self.report.tests[self._current].obstacle = obstacle

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        self._items = numbered(items)
        for id, item in self._items.items():
            self._ids[item.nodeid] = id
            marks, points = [mark.name for mark in item.iter_markers()], declared_points(item)
            self.report.tests[id] = ProbedTest(item.nodeid, marks, points and list(points))  # type: ignore[arg-type]

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.report.errors.append(f"{report.nodeid}: {_last_error(report.longreprtext)}")
        elif report.skipped:
            self.report.skipped_files.append(report.nodeid)

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self._current, self._last_read = self._ids[nodeid], ""

    def pytest_fixture_setup(self, fixturedef: Any) -> None:
        package = fixturedef.func.__module__.partition(".")[0]
        if package != "_pytest" and not getattr(fixturedef, "_autouse", False):
            plugins = (point.module for point in entry_points(group="pytest11"))
            self.report.plugins |= {one for one in plugins if one.partition(".")[0] == package}

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        test = self.report.tests[self._ids[report.nodeid]]
        if test.outcome == "passed" and (report.skipped or hasattr(report, "wasxfail")):
            test.outcome = "skipped"
        elif test.outcome == "passed" and report.failed:
            test.outcome, test.why = "failed", _last_error(report.longreprtext)

    def pytest_sessionfinish(self) -> None:
        """What a fixture or a constant has read once, other tests use without reading it."""
        self._is_busy = True
        for id, item in self._items.items():
            code = getattr(getattr(item, "function", None), "__code__", None)
            if code and {"shares_memory", "may_share_memory"} & set(code.co_names):
                self.report.tests[id].obstacle = "compares_memory"
        for (file, line), obstacle in self._obstacles.items():
            names = _names_depending_on(Path(file), line)
            for id, item in self._items.items():
                if isinstance(item, pytest.Function):
                    words = re.findall(r"\w+", inspect.getsource(item.function))
                    if not names.isdisjoint([*words, *item.fixturenames]):
                        self.report.tests[id].obstacle = obstacle


def _names_depending_on(file: Path, line: int) -> set[str]:
    body = ast.parse(file.read_bytes()).body
    classes = [node for node in body if isinstance(node, ast.ClassDef)]
    body = [node for node in body if node not in classes] + [m for c in classes for m in c.body]
    found = [node for node in body if node.lineno <= line <= (node.end_lineno or 0)]
    names: set[str] = set()
    for node in found:
        parts = [] if hasattr(node, "name") else list(ast.walk(node))
        stored = (p.id for p in parts if isinstance(p, ast.Name) and isinstance(p.ctx, ast.Store))
        names |= {getattr(node, "name", ""), *stored}
        others = (other for other in body if other not in found)
        found += [o for o in others if names & set(re.findall(r"\w+", ast.unparse(o)))]
    return names


def _last_error(text: str) -> str:
    lines = [line[1:].strip() for line in text.splitlines() if line.startswith("E ")]
    errors = [line for line in lines if re.match(r"[\w.]*(Error|Exception)\b", line)]
    return next(iter([*errors[-1:], *lines, *text.strip().splitlines()[-1:]]), "")[:300]


if __name__ == "__main__":
    output, solution, *arguments = sys.argv[1:]
    probe = _Probe(Path(solution))
    sys.path[:0] = str(Path(solution).parent), str(Path.cwd())
    sys.addaudithook(probe.on_event)
    pytest.main(arguments, [probe])
    Path(output).write_bytes(msgspec.json.encode(probe.report, enc_hook=repr))
