"""Runs pieces of a notebook's test among the names of the loaded answer. It judges nothing."""

import builtins
import io
import secrets
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from types import CodeType, ModuleType
from typing import Any

from grader.languages.python.imported import exact_values
from grader.runner import randomness
from grader.runner.errors import printable

KEPT = "__kept__"  # by number, the values that the judge will refer to again
ERROR = "__error__"  # the latest exception
_CHARACTERS_KEPT = 1_000_000


class _Output(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(_CHARACTERS_KEPT - self.tell(), 0)])
        return len(text)

    def take(self) -> str:
        text = self.getvalue()
        self.seek(self.truncate(0))
        return text


class _Locals(dict[str, Any]):
    """The names of one call of a test's function, in front of those around it."""

    def __init__(self, outer: dict[str, Any]) -> None:
        self._outer = outer

    def __missing__(self, name: str) -> Any:
        return self._outer[name]


class Console:
    """Holds a test's variables beside the answer's, from one request to the next."""

    def __init__(self, module: ModuleType) -> None:
        self._module = module
        self._id = secrets.token_hex()
        self._scopes = {0: vars(module)}
        self._kept: dict[int | str, Any] = {}
        self._out, self._errors = _Output(), _Output()
        # A test may redirect or patch these in one request, and count on that in the next.
        self._streams: tuple[Any, Any] = self._out, self._errors
        self._patches: dict[str, Any] = {}
        self._random = randomness.global_random_state()

    def begin(self) -> str:
        """Gives an id, which changes if the answer had to be loaded again."""
        self.output()
        self._streams = self._out, self._errors
        return self._id

    def output(self) -> tuple[str, str]:
        """What was written to the standard output and error since this was last asked."""
        return self._out.take(), self._errors.take()

    def open_scope(self, number: int, outer: int, is_copy: bool) -> None:
        around = self._scopes[outer]
        self._scopes[number] = dict(around) if is_copy else _Locals(around)

    def assign(self, scope: int, values: dict[str, Any]) -> None:
        self._scopes[scope].update(values)

    def keep(self, number: int | str, value: Any) -> None:
        self._kept[number] = value

    def execute(self, scope: int, source: str) -> None:
        with self._running(scope) as names:
            exec(_compiled(source, "exec"), names)

    def evaluate(self, scope: int, source: str, number: int) -> None:
        with self._running(scope) as names:
            self._kept[number] = eval(_compiled(source, "eval"), names)

    def fetch(self, number: int) -> bytes | str:
        """The value as data or, if it is not data, how it prints."""
        try:
            return exact_values.encode(self._kept[number])
        except exact_values.NotData:
            try:
                return printable(repr(self._kept[number]))
            except Exception:
                return type(self._kept[number]).__name__

    @contextmanager
    def _running(self, scope: int) -> Iterator[dict[str, Any]]:
        names = self._scopes[scope]
        names[KEPT] = self._kept
        built_in, modules = vars(builtins), sys.modules
        usual = dict(built_in), sys.stdout, sys.stderr, modules["__main__"]
        randomness.set_global_random_state(self._random)
        try:
            with warnings.catch_warnings():
                warnings.showwarning = lambda *_, **__: None
                sys.stdout, sys.stderr = self._streams
                modules["__main__"] = self._module  # as in `patch("__main__.load")`
                built_in.update(self._patches)
                try:
                    yield names
                finally:
                    self._patches = {k: v for k, v in built_in.items() if usual[0].get(k) is not v}
                    built_in.update(usual[0])
        except BaseException as error:
            self._kept[ERROR] = error
            raise
        finally:
            self._streams = sys.stdout, sys.stderr
            _, sys.stdout, sys.stderr, modules["__main__"] = usual
            self._random = randomness.global_random_state()


@lru_cache(maxsize=512)
def _compiled(source: str, mode: str) -> CodeType:
    return compile(source, "<test>", mode, dont_inherit=True)
