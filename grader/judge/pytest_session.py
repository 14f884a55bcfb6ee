"""Drives pytest through its hooks: collects a suite once, and runs a test for each subject."""

import importlib.util
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Literal, NamedTuple

import pytest

from grader.bank import Exercise
from grader.judge.assertions import FailedComparison, rewritten
from grader.languages.cases import SUITE_PACKAGE
from grader.model.errors import BankError, DsdrillError
from grader.model.message import tr
from grader.runner.randomness import seed_randomness

# All but what collects, skips and runs tests. The rest costs time, or prints, or writes files.
_UNUSED_PLUGINS = """
    assertion cacheprovider capture debugging doctest faulthandler junitxml legacypath logging
    pastebin recwarn setuponly setupplan stepwise subtests terminal terminalprogress
    threadexception tmpdir unittest unraisableexception warnings
"""
_FIXTURES = """
    agree holds unchanged within scales precise metric compared_pairs notebook samples
    learner reference random rng tmp_path
"""


class PytestOutcome(NamedTuple):
    """What pytest made of one test."""

    error: BaseException | None = None
    is_skipped: bool = False  # or expected to fail, so that it counts for nobody


class PytestSession:
    """One pytest session, in which any test can be run any number of times."""

    def __init__(self) -> None:
        if sys.flags.optimize:
            raise DsdrillError(
                tr(
                    "Python is set to skip assert statements, which the suites need. "
                    "Unset PYTHONOPTIMIZE, or leave out -O."
                )
            )
        here = str(Path(__file__).parent)
        arguments = ["--noconftest", "-c", os.devnull, "--rootdir", here, here]
        arguments += ["-o", "python_functions=test_*"]  # a mistake may be named tests_for_zero
        arguments += ["--disable-plugin-autoload", *(f"-pno:{p}" for p in _UNUSED_PLUGINS.split())]
        with pytest.MonkeyPatch.context() as patch:
            patch.delenv("PYTEST_PLUGINS", raising=False)
            config = pytest.Config.fromdictargs({}, arguments)
        fixtures = ModuleType("dsdrill_fixtures")
        vars(fixtures).update({name: self._fixture(name) for name in _FIXTURES.split()})
        config.pluginmanager.register(fixtures)
        config.pluginmanager.register(self)
        config.addinivalue_line("markers", "seconds(n): this test's time limit")
        config.addinivalue_line("markers", "points(n): what this test is worth")
        config.addinivalue_line("markers", "unproven: the reference need not pass this test")
        config.addinivalue_line("markers", "visible: students are given this test")
        config.hook.pytest_configure.call_historic(kwargs={"config": config})
        self._session = pytest.Session.from_config(config)
        config.hook.pytest_sessionstart(session=self._session)

    def collect(self, exercise: Exercise) -> tuple[list[ModuleType], list[pytest.Function]]:
        """Loads the suite anew. Gives its module, then those of its helpers, and its tests."""
        try:
            modules = _import_suite(exercise)
            file = pytest.Module.from_parent(
                self._session, path=exercise.suite_path, nodeid=exercise.id
            )
            file.obj = modules[0]
            marks = getattr(file.obj, "pytestmark", [])
            for mark in marks if isinstance(marks, list) else [marks]:
                file.add_marker(mark)
            return modules, list(_functions(file))
        except (Exception, pytest.fail.Exception, pytest.skip.Exception) as error:
            why = tr("{id}: its suite does not load: {error!r}", id=exercise.id, error=error)
            raise BankError(why) from error

    def run(self, item: pytest.Function, fixtures: object) -> PytestOutcome:
        """Each of dsdrill's fixtures is the attribute of `fixtures` that has its name."""
        self._fixtures, self._outcome = fixtures, PytestOutcome()
        item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
        return self._outcome

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> pytest.TestReport:
        """Keeps the exception itself. pytest's own report would format a traceback, slowly."""
        if call.excinfo and self._outcome.error is None:
            self._outcome = PytestOutcome(call.excinfo.value)
        assert call.when != "collect"
        outcome: Literal["failed", "passed"] = "failed" if call.excinfo else "passed"
        return pytest.TestReport(item.nodeid, ("", 0, ""), {}, outcome, None, call.when)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        error = self._outcome.error
        is_strict_xfail = report.failed and error is None
        if (
            hasattr(report, "wasxfail")
            or is_strict_xfail
            or isinstance(error, pytest.skip.Exception)
        ):
            self._outcome = PytestOutcome(error, is_skipped=True)

    def _fixture(self, name: str) -> object:
        return pytest.fixture(name=name)(lambda: getattr(self._fixtures, name))


def _functions(collector: pytest.Collector) -> Iterator[pytest.Function]:
    for node in collector.collect():
        if isinstance(node, pytest.Collector):
            yield from _functions(node)
        elif isinstance(node, pytest.Function):
            yield node


def _import_suite(exercise: Exercise) -> list[ModuleType]:
    """Import it as part of a package, so that suites can share helpers by relative import."""
    for name in _suite_modules():
        del sys.modules[name]
    package = sys.modules[SUITE_PACKAGE] = ModuleType(SUITE_PACKAGE)
    package.__path__ = [str(exercise.suite_path.parents[1])]
    # By its path, or an enclosing pytest would rewrite its asserts to quote their source.
    name = f"{SUITE_PACKAGE}.{exercise.topic}.{exercise.suite_path.stem}"
    spec = importlib.util.spec_from_file_location(name, exercise.suite_path)
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    if re.search(rb"(np|numpy)\.random", exercise.suite_path.read_bytes()):
        importlib.import_module("numpy.random")  # or it could not be seeded
    seed_randomness(0)
    if code := rewritten(exercise.suite_path):
        vars(module)[FailedComparison.__name__] = FailedComparison
        exec(code, vars(module))
    else:
        spec.loader.exec_module(module)
    helpers = (sys.modules[other] for other in _suite_modules() if other != name)
    return [module, *(helper for helper in helpers if getattr(helper, "__file__", None))]


def _suite_modules() -> list[str]:
    return [name for name in list(sys.modules) if name.startswith(SUITE_PACKAGE)]
