"""Catches a call of something that the exercise asks the learner to write.

Each banned function is replaced by a tripwire, so it is seen under any name and by any route,
and allowed code runs at full speed.
"""

import ctypes
import gc
import sys
from collections.abc import Callable, Iterable
from functools import update_wrapper
from types import FrameType, ModuleType
from typing import Any

from grader.runner.executor import Executor

LEARNER_MODULE = "submission"

OnBreach = Callable[[str], None]


class Rules:
    """Bans such as "sorted", "numpy.ndarray.var" or "sklearn.*"."""

    def __init__(self, banned: Iterable[str], on_breach: OnBreach) -> None:
        self._pending = {name for name in banned if not name.endswith(".*")}
        self._packages = tuple(name[:-1] for name in banned if name.endswith(".*"))
        self._seen_modules: set[str] = set()
        self._on_breach = on_breach

    def arm(self) -> None:
        """Lay tripwires in whatever has been imported so far."""
        for name in list(self._pending):
            if found := locate(name):
                self._pending.remove(name)
                self._wire(*found, name)
        loaded = any(package[:-1] in sys.modules for package in self._packages)
        for module_name, module in list(sys.modules.items()) if loaded else ():
            if f"{module_name}.".startswith(self._packages) and (
                module_name not in self._seen_modules
            ):
                self._seen_modules.add(module_name)
                for attribute, value in list(vars(module).items()):
                    if not attribute.startswith("_") and _belongs_to(module_name, value):
                        self._wire(module, attribute, value, f"{module_name}.{attribute}")

    def _wire(self, owner: Any, attribute: str, value: Any, name: str) -> None:
        if isinstance(value, type):  # the class itself stays, for isinstance and subclasses
            owner, attribute, value = value, "__init__", _inherited(value, "__init__")
            if value is object.__init__ or not owner.__flags__ & _HEAP_TYPE:
                return
        if not isinstance(value, _Tripwire):
            kind = _MethodTripwire if isinstance(owner, type) else _Tripwire
            _replace(owner, attribute, kind(value, name, self._on_breach))


_HEAP_TYPE = 1 << 9


def locate(name: str) -> tuple[Any, str, Any] | None:
    """The owner, attribute and value that a dotted name means, importing nothing."""
    parts = name.split(".")
    if parts[0] in vars(sys.modules["builtins"]):
        parts.insert(0, "builtins")
    owner, value = None, sys.modules.get(parts[0])
    for part in parts[1:]:
        owner = value
        is_class = isinstance(owner, type)
        value = _inherited(owner, part) if is_class else getattr(owner, "__dict__", {}).get(part)
    return None if owner is None or value is None else (owner, parts[-1], value)


def _inherited(kind: Any, attribute: str) -> Any:
    return next((vars(base)[attribute] for base in kind.__mro__ if attribute in vars(base)), None)


def _belongs_to(module_name: str, value: object) -> bool:
    if not callable(value) or isinstance(value, ModuleType):
        return False
    if isinstance(value, type) and issubclass(value, BaseException):
        return False
    home = getattr(value, "__module__", None) or module_name
    return home.lstrip("_").partition(".")[0] == module_name.partition(".")[0]


def _replace(owner: Any, attribute: str, value: object) -> None:
    try:
        setattr(owner, attribute, value)
    except TypeError:  # a type written in C, such as list: go behind its read-only view
        gc.get_referents(vars(owner))[0][attribute] = value
        ctypes.pythonapi.PyType_Modified(ctypes.py_object(owner))


class _Tripwire:
    def __init__(self, original: Any, name: str, on_breach: OnBreach) -> None:
        update_wrapper(self, original, updated=())
        self._state = original, name, on_breach

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        original, name, on_breach = self._state
        if _is_learners_doing(sys._getframe(1), name.rpartition(".")[2]):
            on_breach(name)
        return original(*args, **kwargs)

    def __getattr__(self, attribute: str) -> Any:
        original, name, on_breach = object.__getattribute__(self, "_state")
        value = getattr(original, attribute)
        if callable(value) and not attribute.startswith("_"):  # such as scipy.stats.norm.cdf
            return _Tripwire(value, f"{name}.{attribute}", on_breach)
        return value


class _MethodTripwire(_Tripwire):
    def __get__(self, instance: object, owner: type | None = None) -> _Tripwire:
        original, name, on_breach = self._state
        return _Tripwire(original.__get__(instance, owner), name, on_breach)


def _is_learners_doing(caller: FrameType, word: str) -> bool:
    """Whether the learner made the call, or handed the function to a library to call."""
    frame: FrameType | None = caller
    while frame is not None:
        module = frame.f_globals.get("__name__")
        names_it = word in frame.f_code.co_names or word in frame.f_code.co_consts
        if module == LEARNER_MODULE or module not in sys.modules:
            return frame is caller or names_it
        if names_it:
            return False
        if str(module).startswith("grader."):  # our own use, unless it is the answer itself
            return frame.f_code is Executor.run_their_code.__code__
        frame = frame.f_back
    return True  # a thread was given it to run
