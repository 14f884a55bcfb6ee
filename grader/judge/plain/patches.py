"""Notices what a test has patched in a library, so that the answer meets the same patch."""

import builtins
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any
from unittest import mock

import psutil
import pytest

from grader.runner.remote.proxies import is_proxy

_ABSENT = object()
Patch = tuple[Any, str, Any]


class Patches:
    """The attributes of modules and classes that differ from what they were."""

    def __init__(self) -> None:
        self.in_force: tuple[Patch, ...] = ()
        self._watched: dict[tuple[int, str], Patch] = {}

    def watch_for_patches(self, patch: pytest.MonkeyPatch) -> None:
        """Until `patch` is undone."""
        from _pytest.monkeypatch import derive_importpath

        set_attribute, enter = pytest.MonkeyPatch.setattr, mock._patch.__enter__

        def on_setattr(this: Any, target: Any, name: Any, *rest: Any, **options: Any) -> None:
            if type(target) is str:
                attribute, owner = derive_importpath(target, False)
                self.watch(owner, attribute)
            else:
                self.watch(target, name)
            set_attribute(this, target, name, *rest, **options)

        def on_enter(this: Any) -> Any:
            self.watch(this.getter(), this.attribute)
            return enter(this)

        patch.setattr(mock._patch, "__enter__", on_enter)
        # The thread that enforces the limits reads files, and must not meet a test's `mock_open`.
        patch.setattr(vars(psutil)["_common"], "open", io.open, raising=False)
        patch.setattr(pytest.MonkeyPatch, "setattr", on_setattr)

    def watch_the_usual(self) -> None:
        """Those that tests also replace by plain assignment."""
        for owner, name in (sys, "stdin"), (sys, "argv"), (builtins, "input"):
            self.watch(owner, name)

    def watch(self, owner: Any, name: str) -> None:
        is_library = not is_proxy(owner) and isinstance(owner, type | ModuleType)
        is_output = owner is sys and name in ("stdout", "stderr")  # prints are replayed here
        if is_library and not (is_output or _is_pytests(owner) or "_remote" in vars(owner)):
            self._watched.setdefault((id(owner), name), (owner, name, _own(owner, name)))

    @contextmanager
    def lifted(self) -> Iterator[None]:
        """The judge's own work must not go through a test's mocks."""
        self._lift()
        try:
            yield
        finally:
            self._restore()

    @contextmanager
    def restored(self) -> Iterator[None]:
        self._restore()
        try:
            yield
        finally:
            self._lift()

    def _lift(self) -> None:
        now = ((owner, name, _own(owner, name), old) for owner, name, old in self._watched.values())
        changed = [one for one in now if one[2] is not one[3] and one[2] is not _ABSENT]
        changed = [one for one in changed if not _is_pytests(type(one[2]))]  # its own sys.stdin
        self.in_force = tuple(one[:3] for one in changed)
        for owner, name, _, old in changed:
            delattr(owner, name) if old is _ABSENT else setattr(owner, name, old)

    def _restore(self) -> None:
        for owner, name, value in self.in_force:
            setattr(owner, name, value)


def _is_pytests(thing: Any) -> bool:
    name = thing.__name__ if isinstance(thing, ModuleType) else thing.__module__
    return str(name).startswith("_pytest")


def _own(owner: Any, name: str) -> Any:
    return vars(owner).get(name, _ABSENT)
