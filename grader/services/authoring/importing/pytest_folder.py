"""The folder of a pytest homework: which files belong to it, and what plain pytest makes of it."""

import ast
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from importlib.machinery import PathFinder
from importlib.util import decode_source
from pathlib import Path, PurePosixPath

import msgspec

import grader
from grader.bank.copying import write_files
from grader.bank.layout import catalogue_paths
from grader.judge.plain.session import common_arguments
from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.runner.limits import MB
from grader.runner.sandbox.planning import import_path
from grader.services.authoring.importing import pytest_probe
from grader.services.authoring.importing.pytest_probe import ProbeReport

_MOST_FILES = 5000
_MOST_BYTES = 200 * MB
_MOST_SECONDS = 300
_TEST_FILE = re.compile(r"test_.*\.py|.*_test\.py")


class HomeworkFolder:
    """The nearest folder that holds a solution and its tests. Names are paths within it."""

    def __init__(self, solution: Path, tests: Sequence[Path]) -> None:
        solution, paths = solution.resolve(), list(dict.fromkeys(_test_files(tests)))
        if solution in paths:
            raise DsdrillError(tr("The solution and its tests must be in files of their own."))
        root = Path(os.path.commonpath([path.parent for path in (solution, *paths)]))
        while (root / "__init__.py").is_file():
            root = root.parent
        self.root = root
        self.solution = self.name_of(solution)
        self.tests = [self.name_of(path) for path in paths]
        self.source = text_of(solution)
        self.files = self._read_all([solution, *paths])
        self.module = self._imported_as()
        self.helpers = self._imported_by(self.solution)

    def name_of(self, path: Path) -> str:
        if not path.resolve().is_relative_to(self.root):
            why = tr("{path} is not in the homework's folder, {root}.", path=path, root=self.root)
            raise DsdrillError(why)
        return path.resolve().relative_to(self.root).as_posix()

    def run_pytest(self) -> ProbeReport:
        """On a copy, since tests may write files."""
        with tempfile.TemporaryDirectory(prefix="dsdrill-", ignore_cleanup_errors=True) as folder:
            root, report = Path(folder, "homework").resolve(), Path(folder, "report.json")
            write_files(root, self.files | {self.module: self.files[self.solution]})
            command = [sys.executable, "-B", "-P", "-m", pytest_probe.__name__, str(report)]
            command += [str(root / self.module), *common_arguments(root, self.tests, self.files)]
            home = [str(Path(grader.__file__).parents[1]), *filter(None, [os.getenv("PYTHONPATH")])]
            variables = {k: v for k, v in os.environ.items() if not k.startswith("PYTEST_")}
            variables |= {"MPLBACKEND": "Agg", "PYTHONPATH": os.pathsep.join(home)}
            try:
                done = subprocess.run(
                    [*command, "-pno:cacheprovider", "--tb=short", "-q"],
                    cwd=root,
                    env=variables,
                    stdin=subprocess.DEVNULL,
                    capture_output=True,
                    timeout=_MOST_SECONDS,
                )
            except subprocess.TimeoutExpired:
                why = tr("The tests did not end within {n} s under pytest.", n=_MOST_SECONDS)
                raise DsdrillError(why) from None
            said = done.stderr.decode("utf-8", "replace").replace(f"{root}{os.sep}", "").strip()
            found = ProbeReport()
            if report.is_file():
                found = msgspec.json.decode(report.read_bytes(), type=ProbeReport)
            if not (found.tests or found.errors or found.skipped_files) and done.stderr:
                found.errors.append(said[-600:])
            return found

    def _read_all(self, named: list[Path]) -> dict[str, bytes]:
        """Without other banks and Python's own folders. A folder of much else is refused."""
        files, size = {self.name_of(path): path.read_bytes() for path in named}, 0
        for folder, below, names in os.walk(self.root):
            below[:] = sorted(name for name in below if _may_belong(Path(folder, name)))
            for path in (Path(folder, name) for name in sorted(names) if name[0] != "."):
                if not (path.is_file() and os.access(path, os.R_OK)):
                    continue
                size += path.stat().st_size
                if size > _MOST_BYTES or len(files) >= _MOST_FILES:
                    why = tr(
                        "{root} holds more than {n:,} files or {size} MB. Copy the solution, its "
                        "tests and their data to a folder of their own, and import them from there."
                    )
                    size = _MOST_BYTES // MB
                    raise DsdrillError(why.format(root=self.root, n=_MOST_FILES, size=size))
                files[path.relative_to(self.root).as_posix()] = path.read_bytes()
        return files

    def _imported_as(self) -> str:
        """Tests often import the students' `hw1`, for which `hw1_solution.py` stands in."""
        own = PurePosixPath(self.solution)
        folders = {folder for name in self.tests for folder in PurePosixPath(name).parents}
        conftests = {(folder / "conftest.py").as_posix() for folder in folders} & self.files.keys()
        trees = [ast.parse(self.text(name)) for name in (*self.tests, *conftests)]
        imported = {name for tree in trees for name in _imports_in(tree)}
        is_imported = any(own.stem in name.split(".") for name in imported)
        if is_imported:  # perhaps only to compare a student's answers with
            plain = (n for t in trees for n in t.body if isinstance(n, ast.Import | ast.ImportFrom))
            imported = {name for node in plain for name in _imports_in(node)}
        missing, starters, defined = set(), set(), defined_in(self.source)
        for top in {name.partition(".")[0] for name in imported} - {""}:
            if path := self._file_of(top, [*self.tests, self.solution]):
                theirs = defined_in(self.text(path))
                if 2 * len(theirs & defined) > len(theirs) and not is_imported:
                    starters.add(path)
            elif not (_is_installed(top) or any(_has_part(name, top) for name in self.files)):
                uses = "\n".join(map(ast.unparse, trees))
                taken = re.findall(rf"\b{top}(?:\.| import )([\w, *]+)", uses)
                words = set(re.findall(r"[\w*]+", " ".join(taken)))
                if not is_imported or words & {*defined, "*"}:
                    missing.add(own.with_stem(top).as_posix())
        found = missing or starters
        return found.pop() if len(found) == 1 else self.solution

    def text(self, name: str) -> str:
        return text_of(self.root / name)

    def _imported_by(self, name: str) -> set[str]:
        """The folder's other modules that this one needs."""
        found, pending = set(), [name]
        for importer in pending:
            for module in _imports_in(ast.parse(self.text(importer))):
                path = self._file_of(module.lstrip("."), [importer])
                if path and path not in (*pending, self.module):
                    found.add(path)
                    pending.append(path)
        return found

    def _file_of(self, module: str, beside: list[str]) -> str | None:
        folders = [*(PurePosixPath(name).parent for name in beside), PurePosixPath()]
        places = ((folder / module.replace(".", "/")).as_posix() for folder in folders)
        paths = (place + end for place in places for end in (".py", "/__init__.py"))
        return next((path for path in paths if path in self.files), None)


def text_of(path: Path) -> str:
    """As Python itself would read it."""
    try:
        ast.parse(data := path.read_bytes(), path.name)
        return decode_source(data)
    except (SyntaxError, ValueError) as error:
        why = tr("Python cannot read {path}: {why}. Save it as UTF-8, if it is not.")
        raise DsdrillError(why.format(path=path, why=error)) from None


def defined_in(source: str) -> set[str]:
    return {getattr(node, "name", "") for node in ast.parse(source).body} - {""}


def _imports_in(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case ast.Import(names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(module, names):
                yield from filter(None, [module])
                yield from (f"{module or ''}.{alias.name}" for alias in names)
            case ast.Call(
                ast.Attribute(attr="import_module" | "importorskip")
                | ast.Name("import_module" | "__import__"),
                [ast.Constant(str(name)), *_],
            ):
                yield name


def _has_part(file: str, name: str) -> bool:
    return name in PurePosixPath(file).with_suffix("").parts


def _is_installed(name: str) -> bool:
    return name in sys.stdlib_module_names or bool(PathFinder.find_spec(name, import_path()))


def _may_belong(folder: Path) -> bool:
    is_tool = folder.name.startswith(".") or folder.name in ("__pycache__", "node_modules")
    return not (is_tool or (folder / "pyvenv.cfg").is_file() or catalogue_paths(folder))


def _test_files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if path.is_dir():
            found = sorted(p for p in path.resolve().rglob("*.py") if _TEST_FILE.fullmatch(p.name))
            if not found:
                raise DsdrillError(tr("{path} has no file named test_*.py.", path=path))
            yield from found
        elif path.name != "conftest.py":  # which pytest finds by itself
            yield path.resolve()
