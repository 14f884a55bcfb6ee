"""One whole run of pytest on one subject, in a copy of the homework's folder."""

import io
import os
import re
import sys
import tempfile
import traceback
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from types import CodeType
from typing import Any, Literal, NamedTuple

import pytest

from grader.bank import Exercise
from grader.bank.copying import write_files
from grader.bank.homework import given_files, hidden_files, hidden_folder, withheld_files
from grader.judge.assertions import FailedComparison
from grader.judge.plain.connection import Connection
from grader.judge.plain.declaration import PytestFiles, numbered
from grader.judge.plain.imports import STAND_IN, AnswerImporter, Undefined, UndefinedName
from grader.judge.plain.patches import Patches
from grader.judge.recorder import Halted
from grader.judge.runs import FailedAssertion
from grader.languages.cases import CallRecord, Fault
from grader.languages.comparators import WRONG_FORM
from grader.model.errors import MachineError
from grader.model.message import message, tr
from grader.runner import system
from grader.runner.protocol import Subject
from grader.runner.randomness import seed_randomness

_UNUSED_PLUGINS = """
    cacheprovider doctest faulthandler junitxml pastebin setuponly setupplan stepwise
    terminalprogress threadexception unraisableexception
"""
SETTINGS = ("pytest.ini", ".pytest.ini", "pytest.toml", "pyproject.toml", "tox.ini", "setup.cfg")
_MESSAGE_KEPT = 1500


class PlainOutcome(NamedTuple):
    """How one test went, as data that outlives its run."""

    failure: FailedAssertion | None = None
    calls: list[CallRecord] = []  # noqa: RUF012
    all_calls: int = 0
    called: set[str] = set()  # noqa: RUF012
    is_skipped: bool = False
    shows_operands: bool = False  # it compared an object of the answer's with a value
    seconds: float = 0.0


class Expectation(NamedTuple):
    """What a run needs to know of one test from the reference's run."""

    seconds: float | None
    shows_operands: bool


class PlainSession:
    """The plugin that drives pytest. It ends early if the answer's runner does."""

    def __init__(
        self,
        exercise: Exercise,
        files: PytestFiles,
        subject: Subject,
        wanted: dict[str, Expectation] | None = None,
        names: dict[str, Any] | None = None,
        on_collected: Callable[[str, pytest.Item], object] = lambda *_: None,
    ) -> None:
        """With nothing wanted, it is the reference's run, and finds the tests and the names."""
        self.outcomes: dict[str, PlainOutcome] = {}
        self.load_error = ""
        self.names = names
        self._exercise = exercise
        self._files = files
        self._subject = subject
        self._wanted = wanted
        self._on_collected = on_collected
        self._unloaded: dict[str, PlainOutcome] = {}  # by the file that did not load
        self._failed_setups: list[tuple[BaseException, PlainOutcome]] = []
        self._outcome = PlainOutcome()

    def run(self, seed: int) -> None:
        self._subject.begin_test(max(self._files.seconds.values(), default=None))
        said = io.StringIO()
        with self._in_a_copy() as arguments, redirect_stdout(said), redirect_stderr(said):
            seed_randomness(seed)
            with suppress(Halted, UndefinedName), warnings.catch_warnings(action="ignore"):
                self._connection.open()
                pytest.main(arguments, [self])
            if (halted := self._connection.halted) and not isinstance(halted, Halted):
                raise halted
            if not self.outcomes:
                self.load_error = self.load_error or said.getvalue().strip()[-_MESSAGE_KEPT:]
            if not (halted and self.outcomes):
                self._fail_the_rest()
        self.names = self._importer.names

    def _fail_the_rest(self) -> None:
        """Their file did not load, or `conftest.py` did not, as would be so under pytest too."""
        calls = self._connection.history.records()
        error = calls[-1].outcome.reply.error if calls else None
        why = message("This test could not be set up with your file.")
        fault = Fault(why, error.cause if error else "wrong")
        general = PlainOutcome(FailedAssertion(fault, 0), calls if error else [])
        for id in self._wanted or ():
            self.outcomes.setdefault(id, self._unloaded.get(id.partition("::")[0], general))

    @contextmanager
    def _in_a_copy(self) -> Iterator[list[str]]:
        exercise, files = self._exercise, self._files
        hidden, answer = hidden_files(exercise), Path(str(exercise.entry.module))
        shared = given_files(exercise) | withheld_files(exercise)
        modules = [answer.as_posix(), *(name for name in shared if name.endswith(".py"))]
        root = Path(tempfile.mkdtemp(prefix="dsdrill-")).resolve()
        try:
            write_files(root, hidden | shared | dict.fromkeys(modules, STAND_IN.encode()))
            (temporary := root / ".tmp").mkdir(exist_ok=True)
            self._patches = Patches()
            private = hidden.keys() - set(files.inputs)
            self._connection = connection = Connection(
                self._subject, answer.stem, root, private, self._patches
            )
            connection.folder.assume_known(shared)
            self._importer = AnswerImporter(
                connection, root, answer.as_posix(), hidden_folder(exercise), self.names
            )
            sources = b"".join(data for name, data in hidden.items() if name.endswith(".py"))
            names = [*hidden, *modules]
            with pytest.MonkeyPatch.context() as patch, _apart(root, names), chdir(root):
                patch.setattr(sys, "path", [str(root / answer.parent), str(root), *sys.path])
                patch.setattr(sys, "dont_write_bytecode", True)
                patch.setattr(tempfile, "tempdir", str(temporary))
                for variable in ("PYTEST_PLUGINS", "PYTEST_ADDOPTS"):
                    patch.delenv(variable, raising=False)
                self._importer.install(patch, b"pyplot" in sources)
                self._patches.watch_for_patches(patch)
                yield _arguments(root, files, hidden)
        finally:
            system.remove_folder(root)

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        if excinfo.type is KeyboardInterrupt:  # pytest stops a session with a subclass of it
            self._connection.halted = excinfo.value

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        """The tests that did not run must not count as failed."""
        self._connection.halted = self._connection.halted or MachineError(repr(excinfo.value))

    def pytest_sessionstart(self) -> None:
        self._patches.watch_the_usual()

    def pytest_exception_interact(self, node: Any, call: pytest.CallInfo[Any]) -> None:
        if call.when == "collect" and call.excinfo:
            error = call.excinfo.value
            error = error.__cause__ or error if isinstance(error, node.CollectError) else error
            self._unloaded[node.nodeid.partition("::")[0]] = self._failed(error)
            self.load_error = self.load_error or repr(error)

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        self._importer.is_loading = False
        found = {id: item for id, item in numbered(items).items() if self._is_wanted(id)}
        self._ids = {item: id for id, item in found.items()}
        items[:] = found.values()
        for id, item in found.items():
            self._on_collected(id, item)

    def _is_wanted(self, id: str) -> bool:
        if self._wanted is None:
            return {id, id.partition(" #")[0]}.isdisjoint(self._files.left_out)
        return id in self._wanted

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Any:
        connection, id = self._connection, self._ids[item]
        seconds, connection.may_show_operands = (self._wanted or {}).get(id, (None, True))
        connection.has_shown_operands = False
        connection.history.begin_test()
        connection.guarded(lambda: self._subject.begin_test(seconds))
        self._outcome = PlainOutcome()
        result = yield
        outcome, history = self._outcome, connection.history
        if connection.halted:
            item.session.shouldstop = "the runner has ended"
            outcome = outcome if outcome.failure else self._failed(connection.halted)
        self.outcomes[id] = outcome._replace(
            calls=outcome.calls if outcome.failure else history.records(),
            all_calls=history.count,
            called=history.called,
            shows_operands=connection.has_shown_operands,
            seconds=getattr(self._subject, "seconds_used", 0.0),
        )
        return result

    def pytest_runtest_call(self, item: pytest.Function) -> None:
        """`assert callable(f)` would not notice by itself that `f` is missing."""
        names = getattr(item.function, "__globals__", {})
        for name in _names_in(getattr(item.function, "__code__", None)):
            if type(value := names.get(name)) is Undefined:
                value.refuse()

    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> pytest.TestReport:
        """Keeps what the exception shows. pytest's own report would format a traceback, slowly."""
        if call.excinfo and not self._outcome.failure:
            is_skip = call.excinfo.errisinstance(pytest.skip.Exception)
            failed = self._failed_setup if call.when == "setup" else self._failed
            self._outcome = failed(call.excinfo.value)._replace(is_skipped=is_skip)
        assert call.when != "collect"
        outcome: Literal["failed", "passed"] = "failed" if call.excinfo else "passed"
        return pytest.TestReport(item.nodeid, ("", 0, ""), {}, outcome, None, call.when)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if hasattr(report, "wasxfail") or (report.failed and not self._outcome.failure):
            self._outcome = self._outcome._replace(is_skipped=True)

    def _failed_setup(self, error: BaseException) -> PlainOutcome:
        """A shared fixture runs once, and pytest raises its error again in each later test."""
        for earlier, outcome in self._failed_setups:
            if earlier is error:
                return outcome
        self._failed_setups.append((error, outcome := self._failed(error)))
        return outcome

    def _failed(self, error: BaseException) -> PlainOutcome:
        connection, history = self._connection, self._connection.history
        if isinstance(error, UndefinedName):  # ask again, for the reason that it is missing
            with suppress(Exception, Halted):
                getattr(connection.ask("answer", False), error.args[0])
        calls = history.records(error)
        last = calls[-1].outcome.reply.error if calls else None
        said = BaseException.args.__get__(error)[:1]  # type: ignore[attr-defined]
        equated: tuple[bytes, ...] = ()
        if last and (isinstance(error, Halted | UndefinedName) or history.was_raised(error)):
            fault = Fault(reason=last.cause)
        elif isinstance(error, AssertionError | pytest.fail.Exception | pytest.skip.Exception):
            fault = Fault()
            with suppress(Exception, Halted):
                fault = _fault_of(str(error))
                equated = said[0].equated() if isinstance(said[0], FailedComparison) else ()
        else:
            fault = Fault(WRONG_FORM, suite_error=type(error).__name__)
        if last and last.cause == "not_started":  # where the test wanted another exception
            fault = Fault(reason="not_started")
        return PlainOutcome(FailedAssertion(fault, self._line_of(error), equated), calls)

    def _line_of(self, error: BaseException) -> int:
        frames, folder = traceback.walk_tb(error.__traceback__), str(self._importer.originals)
        return next((n for frame, n in frames if frame.f_code.co_filename.startswith(folder)), 0)


def common_arguments(root: Path, tests: Iterable[str], present: Collection[str]) -> list[str]:
    """The homework's own settings count, but not its options, which may name any plugin."""
    settings = next((str(root / name) for name in SETTINGS if name in present), os.devnull)
    return [
        *(str(root / name) for name in tests),
        *("-c", settings, "--rootdir", str(root), "--confcutdir", str(root), "-o", "addopts="),
        "--continue-on-collection-errors",
    ]


def _arguments(root: Path, files: PytestFiles, present: Collection[str]) -> list[str]:
    return [
        *common_arguments(root, files.tests, present),
        *("--basetemp", str(root / ".tmp" / "pytest"), "--disable-plugin-autoload"),
        *("--assert=plain", "--capture=sys", "--tb=no", "-qq"),
        *(f"-pno:{plugin}" for plugin in _UNUSED_PLUGINS.split()),
        *(f"-p{plugin}" for plugin in files.plugins),
    ]


def _fault_of(said: str) -> Fault:
    if found := re.fullmatch(
        r"DID NOT RAISE \W*(?:class '[\w.]*?)?(\w+)\W*|(\w+) not raised.*", said
    ):
        advice = message("It should have raised {exception}.", exception=found[1] or found[2])
        return Fault(advice, wants_exception=True)
    return Fault(said.strip()[:_MESSAGE_KEPT] or tr("An assert of this test is false."))


def _names_in(code: CodeType | None) -> Iterator[str]:
    if code:
        yield from code.co_names
        for inner in code.co_consts:
            yield from _names_in(inner if isinstance(inner, CodeType) else None)


@contextmanager
def _apart(root: Path, files: Collection[str]) -> Iterator[None]:
    """No module or variable of the homework's outlives a run, or meets one of the same name."""
    words = {Path(part).stem for name in files if name.endswith(".py") for part in Path(name).parts}
    words -= {*sys.stdlib_module_names, "grader"}
    others = {name: sys.modules.pop(name) for name in _modules_named(words)}
    environment = dict(os.environ)
    try:
        yield
    finally:
        for name in _modules_named(words):
            del sys.modules[name]
        sys.modules.update(others)
        for path in [path for path in sys.path_importer_cache if path.startswith(str(root))]:
            del sys.path_importer_cache[path]
        if os.environ != environment:
            os.environ.clear()
            os.environ.update(environment)


def _modules_named(words: set[str]) -> list[str]:
    return [name for name in list(sys.modules) if name.partition(".")[0] in words]
