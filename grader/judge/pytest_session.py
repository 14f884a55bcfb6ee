"""Drives pytest: collects a suite once, and runs its items again for each subject."""

import importlib.util
import inspect
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest
from _pytest.config import _prepareconfig

from grader.bank import Exercise
from grader.judge.context import Trial
from grader.languages.cases import SUITE_PACKAGE
from grader.languages.python.executor import seed_randomness
from grader.model.errors import BankError, DsdrillError

# All but what collects and runs tests. The rest costs time, or prints, or writes files.
_UNUSED_PLUGINS = """
    assertion cacheprovider capture debugging doctest faulthandler junitxml legacypath logging
    monkeypatch pastebin recwarn setuponly setupplan skipping stepwise subtests terminal
    terminalprogress threadexception tmpdir unittest unraisableexception warnings
"""
_FIXTURES = "agree holds unchanged within scales compared_pairs learner reference random rng"
# Calling one of these runs none of it, which pytest knows how to report.
_DEFERRED = inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR | inspect.CO_GENERATOR


class _Fixtures:
    """Offers the current trial's attributes as fixtures."""

    trial: Trial
    is_sql: bool

    def __init__(self) -> None:
        self.plugin = ModuleType("dsdrill_fixtures")
        vars(self.plugin).update({name: self._fixture(name) for name in _FIXTURES.split()})

    def give(self, name: str) -> Any:
        return getattr(self.trial, "agree_on_rows" if name == "agree" and self.is_sql else name)

    def _fixture(self, name: str) -> object:
        return pytest.fixture(name=name)(lambda: self.give(name))


class _SuiteFile(pytest.Module):
    module_given: ModuleType

    def _getobj(self) -> ModuleType:
        return self.module_given


class Harness:
    def __init__(self) -> None:
        if sys.flags.optimize:
            raise DsdrillError(
                "Python is set to skip assert statements, which the suites need. "
                "Unset PYTHONOPTIMIZE, or leave out -O."
            )
        self._fixtures = _Fixtures()
        here = str(Path(__file__).parent)
        arguments = ["--noconftest", "-c", os.devnull, "--rootdir", here, here]
        arguments += ["-o", "python_functions=test_*"]  # a mistake may be named tests_for_zero
        arguments += [f"-pno:{plugin}" for plugin in _UNUSED_PLUGINS.split()]
        with _without_users_pytest_settings():
            config = _prepareconfig(arguments, [self._fixtures.plugin])
        config.addinivalue_line("markers", "seconds(n): this test's time limit")
        config.addinivalue_line("markers", "points(n): what this test is worth")
        config._do_configure()
        self._session = pytest.Session.from_config(config)
        config.hook.pytest_sessionstart(session=self._session)

    def collect(self, exercise: Exercise) -> tuple[list[ModuleType], list[pytest.Function]]:
        """Loads the suite anew. Gives its module, then those of its helpers, and its tests."""
        try:
            module, *helpers = _import_suite(exercise)
            file = _SuiteFile.from_parent(
                self._session, path=exercise.suite_path, nodeid=exercise.id
            )
            file.module_given = module
            items = list(_functions(file))
        except (Exception, pytest.fail.Exception, pytest.skip.Exception) as error:
            raise BankError(f"{exercise.id}: its suite does not load: {error!r}") from error
        if not items:
            raise BankError(f"{exercise.id}: its suite has no tests.")
        return [module, *helpers], items

    def run(self, item: pytest.Function, trial: Trial, is_sql: bool) -> None:
        """Set up, call and tear down one test. Whatever it raises is raised."""
        self._fixtures.trial, self._fixtures.is_sql = trial, is_sql
        if (parameters := self._plain_parameters(item)) is not None:
            names = (name for name in item._fixtureinfo.argnames if name not in parameters)
            item.obj(**parameters, **{name: self._fixtures.give(name) for name in names})
            return
        item._initrequest()
        try:
            item.ihook.pytest_runtest_setup(item=item)
            item.runtest()
        finally:
            item.ihook.pytest_runtest_teardown(item=item, nextitem=None)

    @staticmethod
    @cache
    def _plain_parameters(item: pytest.Function) -> dict[str, object] | None:
        """Those of a test that needs no set-up of the suite's own, which pytest is slow over."""
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        defined = item._fixtureinfo.name2fixturedefs
        is_plain = all(
            name in defined
            and defined[name][-1].func.__module__ in (__name__, "_pytest.python")
            and name in item._fixtureinfo.argnames
            for name in item.fixturenames
        )
        is_function = inspect.isfunction(item.obj) and not item.obj.__code__.co_flags & _DEFERRED
        return dict(parameters) if is_plain and is_function else None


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
    spec.loader.exec_module(module)
    helpers = (sys.modules[other] for other in _suite_modules() if other != name)
    return [module, *(helper for helper in helpers if getattr(helper, "__file__", None))]


def _suite_modules() -> list[str]:
    return [name for name in list(sys.modules) if name.startswith(SUITE_PACKAGE)]


@contextmanager
def _without_users_pytest_settings() -> Iterator[None]:
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTEST_ADDOPTS", raising=False)
        patch.delenv("PYTEST_PLUGINS", raising=False)
        patch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
        yield
