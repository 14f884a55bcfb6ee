"""Catches a call of something that the exercise asks the learner to write.

Each banned function is replaced by a tripwire, so it is seen under any name and by any route,
and allowed code runs at full speed.
"""

import ctypes
import gc
import inspect
import sys
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import update_wrapper
from types import FrameType, ModuleType
from typing import Any

from grader.languages.python.executor import Executor
from grader.model.message import tr
from grader.runner.counting import meter

LEARNER_MODULE = "submission"
LEARNER_MARK = "__is_submitted__"  # among the globals of that module and of its helpers

_NEVER_WIRED = ("grader", "msgspec", LEARNER_MODULE, "__main__")
# These show, time or speed up an answer, and work none out.
_HARMLESS = {"IPython", "joblib", "matplotlib", "numba", "rich", "seaborn", "tqdm"}
_HARMLESS |= {"psutil", "pytest", "typing_extensions"}

OnBreach = Callable[[str], None]


class Rules:
    """Bans such as "sorted", "numpy.ndarray.var", "sklearn.*" or "*.var"."""

    def __init__(
        self,
        banned: Collection[str],
        allowed: Iterable[str] | None,
        on_breach: OnBreach,
        helpers: Iterable[str] = (),
    ) -> None:
        """With `allowed`, any other package outside the standard library is banned too."""
        self._pending = {name for name in banned if "*" not in name}
        self._packages = tuple(name[:-1] for name in banned if name.endswith(".*"))
        self._anywhere = {name[2:] for name in banned if name.startswith("*.")}
        self._anywhere |= {f"_{name}" for name in self._anywhere}
        self._allowed = None if allowed is None else tuple(f"{name}." for name in allowed)
        self._used = {"numpy", "pandas"}  # whose objects may arrive as arguments
        self._seen_modules = set(helpers)  # the learner's own modules are no banned packages
        self._on_breach = on_breach

    def arm(self, packages_used: Iterable[str]) -> None:
        """Lay tripwires in whatever has been imported so far."""
        for name in list(self._pending):
            if found := locate(name):
                self._pending.remove(name)
                self._wire(*found, name)
                self._wire_compiled_class(*found, name)
        self._used.update(packages_used)
        packages = self._used if self._anywhere or self._allowed is not None else set()
        packages = packages.union(prefix.partition(".")[0] for prefix in self._packages)
        loaded = (f"{n}." for n in packages if n in sys.modules or f"_{n}" in sys.modules)
        prefixes = tuple(filter(self._may_ban_in, loaded))
        for name in list(sys.modules) if prefixes else ():
            if name not in self._seen_modules and f"{name.lstrip('_')}.".startswith(prefixes):
                self._seen_modules.add(name)
                if not name.startswith(_NEVER_WIRED) and (module := sys.modules.get(name)):
                    self._wire_module(name, module)

    def _may_ban_in(self, package: str) -> bool:
        """To look through a package copies, after a fork, every page that its objects lie on."""
        bans_a_part = any(prefix.startswith(package) for prefix in self._packages)
        return bool(self._anywhere) or bans_a_part or self._bans_all_of(package)

    def _wire_module(self, module_name: str, module: ModuleType) -> None:
        is_banned = self._bans_all_of(f"{module_name.lstrip('_')}.")
        for attribute, value in list(getattr(module, "__dict__", {}).items()):
            if (is_banned and not attribute.startswith("_")) or attribute in self._anywhere:
                if _belongs_to(module_name, value):
                    self._wire(module, attribute, value, f"{module_name}.{attribute}")
            elif isinstance(value, type) and not self._anywhere.isdisjoint(vars(value)):
                self._wire_methods(value)

    def _wire_methods(self, kind: type) -> None:
        package = str(kind.__module__).partition(".")[0]
        for attribute in self._anywhere.intersection(vars(kind)):
            method = vars(kind)[attribute]
            if isinstance(method, classmethod) or (callable(method) and hasattr(method, "__get__")):
                self._wire(kind, attribute, method, f"{package}.{kind.__name__}.{attribute}")

    def _bans_all_of(self, prefix: str) -> bool:
        if prefix.startswith(self._packages):
            return True
        package = prefix.partition(".")[0]
        if self._allowed is None or package in sys.stdlib_module_names or package in _HARMLESS:
            return False
        # An allowed subpackage leans on the rest of its package's private modules.
        is_private = "._" in prefix and any(a.startswith(f"{package}.") for a in self._allowed)
        return not (prefix.startswith(self._allowed) or is_private)

    def _wire(self, owner: Any, attribute: str, value: Any, name: str) -> None:
        if isinstance(value, type):  # the class itself stays, for isinstance and subclasses
            for method in dir(value):  # such as Polynomial.fit, which makes the instance itself
                if method[0] != "_" and isinstance(found := _inherited(value, method), classmethod):
                    self._wire(value, method, found, f"{name}.{method}")
            owner, attribute, value = value, "__init__", _inherited(value, "__init__")
            if value is object.__init__ or not owner.__flags__ & _HEAP_TYPE:
                return
        if not isinstance(value, _Tripwire):
            kind = _MethodTripwire if isinstance(owner, type) else _Tripwire
            _replace(owner, attribute, kind(value, name, self._on_breach))

    def _wire_compiled_class(self, owner: Any, attribute: str, value: Any, name: str) -> None:
        """A class written in C, such as itertools.permutations, gives way to a subclass."""
        if not isinstance(value, type) or owner is sys.modules["builtins"]:
            return
        is_wired = isinstance(_inherited(value, "__init__"), _Tripwire)
        if value.__flags__ & _BASE_TYPE and not is_wired:
            new = staticmethod(_Tripwire(value.__new__, name, self._on_breach))
            _replace(owner, attribute, type(attribute, (value,), {"__new__": new, "__slots__": ()}))


_HEAP_TYPE, _BASE_TYPE = 1 << 9, 1 << 10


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
    home = str(getattr(value, "__module__", None) or module_name)
    return home.lstrip("_").partition(".")[0] == module_name.lstrip("_").partition(".")[0]


def _replace(owner: Any, attribute: str, value: object) -> None:
    try:
        setattr(owner, attribute, value)
    except TypeError:  # a type written in C, such as list: go behind its read-only view
        gc.get_referents(vars(owner))[0][attribute] = value
        ctypes.pythonapi.PyType_Modified(ctypes.py_object(owner))


class _Tripwire:
    def __init__(self, original: Any, name: str, on_breach: OnBreach) -> None:
        update_wrapper(self, original, updated=())
        del vars(self)["__wrapped__"]
        self._state = original, name, on_breach

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        original, name, on_breach = self._state
        if _is_learners_doing(sys._getframe(1), name.rpartition(".")[2]):
            on_breach(name)
        comparisons_left = meter.comparisons_left
        answer = original(*args, **kwargs)
        if meter.comparisons_left < comparisons_left:  # a library ran it on the exercise's items
            on_breach(tr("{name}, by way of a library", name=name))
        return answer

    def __getattr__(self, attribute: str) -> Any:
        original, name, on_breach = object.__getattribute__(self, "_state")
        if attribute == "__signature__":
            with suppress(ValueError, TypeError):
                return inspect.signature(original)
        value = getattr(original, attribute)
        if not callable(value) or isinstance(value, type):
            return value
        # Such as scipy.stats.norm.cdf, or numpy.var.__wrapped__.
        return _Tripwire(value, name if attribute[0] == "_" else f"{name}.{attribute}", on_breach)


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
        if module == LEARNER_MODULE or LEARNER_MARK in frame.f_globals or module not in sys.modules:
            return frame is caller or names_it
        if names_it:
            return False
        if str(module).startswith("grader."):  # our own use, unless it is the answer itself
            return frame.f_code is Executor.run_their_code.__code__
        frame = frame.f_back
    return True  # a thread was given it to run
