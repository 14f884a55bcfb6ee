"""Notices when running a suite has changed the suite itself, such as a list at its top level.

Such a suite has to be loaded anew for each answer, or one answer's run would affect the next.
"""

import hashlib
import os
import pickle
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any

_CLASS_DATA = (list, dict, set, int, float, str, tuple)


class SuiteState:
    """The data at the top level of a suite and of the helpers that it imports."""

    def __init__(self, modules: list[ModuleType]) -> None:
        self._modules = modules
        self._as_loaded = _fingerprint(modules)
        self._has_changed = False

    def has_changed(self) -> bool:
        self._has_changed = self._has_changed or _fingerprint(self._modules) != self._as_loaded
        return self._has_changed


def _fingerprint(modules: list[ModuleType]) -> bytes:
    digest = hashlib.blake2b()
    pickler = _Pickler(SimpleNamespace(write=digest.update), pickle.HIGHEST_PROTOCOL)
    for module in modules:
        for name, value in list(vars(module).items()):
            if not name.startswith("__") and (data := _data_in(value, module)) is not None:
                try:
                    pickler.dump(data)
                except Exception:  # such as a generator, which may have been used up
                    digest.update(os.urandom(8))
    return digest.digest()


def _data_in(value: Any, module: ModuleType) -> object:
    if isinstance(value, FunctionType):
        return value.__defaults__ if value.__module__ == module.__name__ else None
    if isinstance(value, type) and value.__module__ == module.__name__:
        return [v for k, v in vars(value).items() if k[:2] != "__" and isinstance(v, _CLASS_DATA)]
    return None if callable(value) or isinstance(value, ModuleType) else value


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, FunctionType | type | ModuleType) and value is not int:
            return int, (id(value),)  # a lambda cannot be pickled, and cannot change
        return NotImplemented
