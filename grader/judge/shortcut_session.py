"""Spares pytest's set-up and reports, which take longer than a test of one call does."""

import inspect
from collections.abc import Generator
from typing import Any
from weakref import WeakKeyDictionary

import pytest

from grader.judge.pytest_session import PytestOutcome, PytestSession

# Marks that have no part in how a test runs.
_INERT_MARKS = {"parametrize", "points", "seconds", "visible"}
# Where dsdrill's fixtures are defined, and the one that gives a parameter its value.
_PLAIN_MODULES = {PytestSession.__module__, pytest.Metafunc.__module__}


class ShortcutSession(PytestSession):
    """Calls a test directly, once pytest has run it and given it nothing but plain arguments."""

    def __init__(self) -> None:
        self._parameters: WeakKeyDictionary[pytest.Function, dict[str, Any]] = WeakKeyDictionary()
        self._plain_fixtures: set[str | None] = set()  # that a test set up; None for any other
        super().__init__()

    def run(self, item: pytest.Function, fixtures: object) -> PytestOutcome:
        if (parameters := self._parameters.get(item)) is None:
            self._plain_fixtures.clear()
            outcome = super().run(item, fixtures)
            if outcome == PytestOutcome() and self._is_plain(item):
                self._parameters[item] = item.callspec.params if hasattr(item, "callspec") else {}
            return outcome
        try:
            names = (name for name in item.fixturenames if name not in parameters)
            item.obj(**parameters, **{name: getattr(fixtures, name) for name in names})
        except (pytest.skip.Exception, pytest.xfail.Exception) as error:
            return PytestOutcome(error, is_skipped=True)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # as pytest does
            return PytestOutcome(error)
        return PytestOutcome()

    @pytest.hookimpl(wrapper=True)
    def pytest_fixture_setup(
        self, fixturedef: pytest.FixtureDef[Any]
    ) -> Generator[None, object, object]:
        is_plain = fixturedef.func.__module__ in _PLAIN_MODULES
        self._plain_fixtures.add(fixturedef.argname if is_plain else None)
        return (yield)

    def _is_plain(self, item: pytest.Function) -> bool:
        arguments = set(inspect.signature(item.obj).parameters)
        return (
            item.cls is None
            and arguments == set(item.fixturenames) == self._plain_fixtures
            and all(_is_inert(mark) for mark in item.iter_markers())
        )


def _is_inert(mark: pytest.Mark) -> bool:
    return mark.name in _INERT_MARKS and not mark.kwargs.get("indirect")
