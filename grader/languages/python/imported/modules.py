"""Runs an answer a cell at a time, as a kernel does: an error ends its cell, and no more."""

import ast
import sys
from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import groupby
from pathlib import Path
from types import ModuleType

from grader.bank.copying import write_files
from grader.languages.python.imported import stand_ins
from grader.languages.python.modules import AnswerModules
from grader.languages.python.rules import LEARNER_MODULE
from grader.languages.python.script import IMPORTS, PythonSource

_SEED_BOTH = "__import__('random').seed({0}); __import__('numpy').random.seed({0})"


class CellSource(PythonSource, frozen=True):
    """The cells that run before an imported question's tests."""

    starts: tuple[int, ...] = ()  # the first line of each
    seed: int | None = None
    seed_variable: str | None = None
    files: Mapping[str, bytes] = {}  # that students are not given

    def modules(self, filename: str, locator: ast.NodeTransformer | None) -> AnswerModules:
        return CellModules(filename, self, locator)


class CellModules(AnswerModules):
    """An answer in a runner, each of whose cells is one statement."""

    _source: CellSource

    def exec_module(self, module: ModuleType) -> None:
        if module.__name__ != LEARNER_MODULE:
            return super().exec_module(module)
        stand_ins.install()
        write_files(Path(), self._source.files)
        sys.path.append(str(Path.cwd()))  # for a module among the data
        sys.modules["__main__"] = module
        vars(module).update(stand_ins.KERNEL_NAMES)
        self._statements["__main__"] = self._statements[LEARNER_MODULE]
        module.__name__ = "__main__"
        return super().exec_module(module)

    def _top_level(self, name: str, body: list[ast.stmt]) -> Iterable[ast.stmt]:
        return as_cells(self._source, body) if name == LEARNER_MODULE else body

    def _why_stopped(self, number: int) -> str:
        """Another question's endless loop must not cost this one its cells."""
        return super()._why_stopped(number) if number in self._source.stopped else ""

    def _is_own_exit(self, error: SystemExit) -> bool:
        return False


def as_cells(source: CellSource, body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """One statement for each cell and each import at its top, and a last that seeds the tests."""
    for _, nodes in groupby(body, key=lambda node: bisect(source.starts, node.lineno)):
        cell = list(nodes)
        while cell and getattr(cell[0], "module", "") == "__future__":  # it cannot be in a block
            yield cell.pop(0)
        # A package that only the student has must not cost them the rest of their first cell.
        while cell and isinstance(cell[0], IMPORTS | ast.Pass):
            yield _block([cell[0]], cell.pop(0))
        if cell:
            yield _block([*_seeding(source), *cell], cell[0])
    yield from _seeding(source)


def _block(body: list[ast.stmt], place: ast.stmt) -> ast.stmt:
    return ast.fix_missing_locations(ast.copy_location(ast.If(ast.Constant(True), body, []), place))


def run_here(source: CellSource, filename: str, locator: ast.NodeTransformer) -> ModuleType:
    """The reference, in the judge."""
    module, tree = ModuleType("__main__"), locator.visit(ast.parse(source.code, filename))
    vars(module).update(stand_ins.KERNEL_NAMES)
    write_files(Path(), source.files)
    with as_a_kernel(module):
        for cell in as_cells(source, tree.body):
            with suppress(Exception, SystemExit):
                code = compile(ast.Module([cell], []), filename, "exec", dont_inherit=True)
                exec(code, vars(module))
    return module


@contextmanager
def as_a_kernel(module: ModuleType) -> Iterator[None]:
    """Afterwards, another homework's `utils` will not be taken for this one's."""
    folder, before = str(Path.cwd()), dict(sys.modules)
    stand_ins.install()
    sys.path.append(folder)
    sys.modules["__main__"] = module
    try:
        yield
    finally:
        sys.path.remove(folder)
        sys.modules["__main__"] = before["__main__"]
        for name in sys.modules.keys() - before.keys():
            if str(vars(sys.modules[name]).get("__file__")).startswith(folder):
                del sys.modules[name]


def _seeding(source: CellSource) -> list[ast.stmt]:
    if source.seed is None:
        return []
    template = f"{source.seed_variable} = {{0}}" if source.seed_variable else _SEED_BOTH
    return ast.parse(template.format(source.seed)).body
