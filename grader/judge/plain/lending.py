"""What an answer may do with the objects that a test has passed to it. They are in the judge."""

import copy
import sys
from collections.abc import Container
from pathlib import Path
from typing import Any
from unittest import TestCase
from unittest.mock import NonCallableMock

from grader.model.message import tr
from grader.runner.remote import proxies, values

# What an answer may use of a library's object, such as an open file, that a test has lent it.
_OF_ANY_OBJECT = {"read", "readline", "readlines", "write", "writelines", "seek", "tell", "flush"}
_OF_ANY_OBJECT |= {"close", "closed", "name", "send", "__name__", "__qualname__", "__doc__"}
_SAFE_TO_RUN = {"builtins.iter": iter, "builtins.len": len}


class Lending:
    """Carries out an answer's request, if it stays within the homework's own code."""

    def __init__(self, root: Path, lent: Container[int]) -> None:
        """`lent` has the ids of the objects that the answer knows."""
        self._root = root
        self._lent = lent

    def carry_out(self, operation: str, operands: list[Any]) -> Any:
        request: list[Any] = [operation, *operands]
        match request:
            case "getattr", target, str(name) if self._may_use(target, name):
                return getattr(target, name)
            case "getattr", _, str(name):
                raise AttributeError(name)
            case "setattr", target, str(name), value if self._may_set(target, name):
                return setattr(target, name, value)
            case "call", kind, tuple(args), dict(kwargs) if self._is_the_tests(kind):
                return kind(*args, **kwargs)
            case "method", _, str(name), (target, *args), dict(kwargs) if (
                name in proxies.SPECIAL and self._is_lent(target)
            ):
                return getattr(type(target), name)(target, *args, **kwargs)
            case "run", "copy.copy" | "copy.deepcopy" as how, (target,), _:
                return (copy.copy if how == "copy.copy" else copy.deepcopy)(target)
            case "run", str(name), (kind,), _ if name in _SAFE_TO_RUN and self._is_the_tests(kind):
                return _SAFE_TO_RUN[name](kind)  # type: ignore[operator]
        raise TypeError(tr("graded code cannot do that with an object of the tests"))

    def _is_lent(self, value: Any) -> bool:
        is_class = issubclass(type(value), type)
        return id(value) in self._lent and not is_class and not values.describe(value)

    def _may_use(self, target: Any, name: str) -> bool:
        """Whatever leads to a frame, a module or a library's code would lead out of the sandbox."""
        if name in _OF_ANY_OBJECT:
            return self._is_lent(target) or self._is_the_tests(target)
        if name.startswith("__") or not (self._is_lent(target) or self._is_the_tests(target)):
            return False
        kind = target if issubclass(type(target), type) else type(target)
        if issubclass(kind, NonCallableMock):
            return not name.startswith("_") and not any(name in vars(k) for k in kind.__mro__)
        if kind.__module__ == "types":  # a SimpleNamespace
            return name in getattr(target, "__dict__", ())
        libraries = (base for base in kind.__mro__ if not self._is_the_tests(base))
        is_own = self._is_the_tests(kind) and not any(name in vars(base) for base in libraries)
        return is_own and (not name.startswith("_") or not issubclass(kind, TestCase))

    def _may_set(self, target: Any, name: str) -> bool:
        return name not in _OF_ANY_OBJECT - {"name"} and self._may_use(target, name)

    def _is_the_tests(self, thing: Any) -> bool:
        """Whether it is a class that the homework's own files define."""
        if not issubclass(type(thing), type) or proxies.is_proxy(thing):
            return False
        return self.is_in_the_homework(thing.__module__)

    def is_in_the_homework(self, module: str | None) -> bool:
        file = vars(sys.modules[module]).get("__file__") if module in sys.modules else None
        return bool(file and str(file).startswith(str(self._root)))
