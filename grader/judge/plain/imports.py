"""Makes every way of importing the solution give a stand-in for the answer's module.

In the judge's copy of the homework, the solution's file holds `STAND_IN` and nothing else. So
Python and pytest find it by their own rules, and no code of the answer's is ever run here.
"""

import gc
import importlib
import sys
from collections.abc import Callable, Sequence
from functools import lru_cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, ClassVar, NoReturn

import pytest
from _pytest.outcomes import OutcomeException

from grader.judge.assertions import FailedComparison, rewritten
from grader.judge.plain.connection import Connection
from grader.runner.remote.proxies import SPECIAL, is_proxy

STAND_IN = f"__import__({__name__!r}, fromlist=['']).AnswerImporter.active.stand_in(globals())\n"
_OF_THE_IMPORT_SYSTEM = {"__spec__", "__loader__", "__package__", "__name__", "__path__"}
_OF_THE_IMPORT_SYSTEM |= {"__file__", "__cached__", "__class__"}
# They look into an object in ways that a proxy cannot pass on, so they are run beside it.
_RUN_THERE = """
    inspect.getsource inspect.getsourcelines inspect.signature inspect.getfullargspec
    inspect.getdoc inspect.isabstract inspect.isgeneratorfunction inspect.iscoroutinefunction
    dataclasses.fields dataclasses.asdict dataclasses.astuple dataclasses.replace
    dataclasses.is_dataclass typing.get_type_hints asyncio.run
"""
_OF_THE_ANSWERS_PLOTS = "gca gcf figure subplots get_fignums close clf"


class UndefinedName(OutcomeException):
    """A test used a name that the answer lacks. No test may catch this as the error it wants."""


class Undefined:
    """What a test module gets for such a name, so that the tests of the others can still run."""

    def __init__(self, name: str) -> None:
        self._undefined = name

    def refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise UndefinedName(self._undefined)

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):
            raise AttributeError(name)
        self.refuse()


for _name in SPECIAL - {"__repr__", "__hash__"} | {"__instancecheck__", "__subclasscheck__"}:
    setattr(Undefined, _name, Undefined.refuse)


class AnswerImporter:
    """For one run of the tests. It is also the finder of their modules, to rewrite `assert`."""

    active: ClassVar["AnswerImporter"]

    def __init__(
        self,
        connection: Connection,
        root: Path,
        answer: str,
        originals: Path,
        names: dict[str, Any] | None,
    ) -> None:
        """`names` has those that the tests imported from the reference, unless this is its run."""
        self.connection = connection
        self.is_loading = True
        self.is_reference = names is None
        self.names = {} if names is None else names
        self.originals = originals
        self._root = root
        self._answer = answer
        self._is_imported = False

    def install(self, patch: pytest.MonkeyPatch, draws_plots: bool) -> None:
        patch.setattr(AnswerImporter, "active", self, raising=False)
        patch.setattr(sys, "meta_path", [self, *sys.meta_path])
        for path in _RUN_THERE.split():
            self._run_there(patch, path, lambda args: bool(args) and _is_remote(args[0]))
        for name in _OF_THE_ANSWERS_PLOTS.split() if draws_plots else ():
            patch.setenv("MPLBACKEND", "Agg")
            self._run_there(patch, f"matplotlib.pyplot.{name}", lambda _: True)

    def stand_in(self, names: dict[str, Any]) -> None:
        module = sys.modules.get(names["__name__"])
        if module is None or object.__getattribute__(module, "__dict__") is not names:
            module = next((m for m in gc.get_referrers(names) if isinstance(m, ModuleType)), None)
        if module is None or names["__name__"] == "__main__":
            raise ImportError("an answer can be imported, but not run as a script")
        path = Path(names["__file__"]).resolve().relative_to(self._root).as_posix()
        if path == self._answer:
            # A test that imports it by itself may be watching what that prints.
            is_afresh = self._is_imported or not self.is_loading
            names["_remote"] = self.connection.ask("answer", is_afresh)
            self._is_imported = True
        else:
            names["_remote"] = self.connection.ask("helper", path)
        names["_path"], names["_starred"] = path, set()
        module.__class__ = _StandIn

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        if not (spec and spec.origin and spec.origin.startswith(str(self._root))):
            return None
        original = self.originals / Path(spec.origin).resolve().relative_to(self._root)
        if original.is_file() and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Rewriter(name, spec.origin)
            spec.loader.original = original
        return spec

    def _run_there(
        self, patch: pytest.MonkeyPatch, path: str, applies: Callable[[Any], bool]
    ) -> None:
        module, _, name = path.rpartition(".")
        usual = getattr(importlib.import_module(module), name)

        def either(*args: Any, **kwargs: Any) -> Any:
            if self.connection.is_waiting or not applies(args):
                return usual(*args, **kwargs)
            return self.connection.ask("run", path, args, kwargs)

        patch.setattr(sys.modules[module], name, either)


def _is_remote(value: object) -> bool:
    return is_proxy(value) or type(value) is _StandIn


class _Rewriter(SourceFileLoader):
    original: Path

    def exec_module(self, module: ModuleType) -> None:
        vars(module)[FailedComparison.__name__] = FailedComparison
        exec(_code_of(self.original, self.original.read_bytes()), vars(module))


@lru_cache(64)
def _code_of(path: Path, source: bytes) -> CodeType:
    return rewritten(path) or compile(source, str(path), "exec", dont_inherit=True)


class _StandIn(ModuleType):
    def __getattribute__(self, name: str) -> Any:
        own, importer = super().__getattribute__("__dict__"), AnswerImporter.active
        if name in ("__doc__", "__dict__"):
            is_a_test = sys._getframe(1).f_code.co_filename.startswith(str(importer.originals))
            return getattr(own["_remote"], name) if is_a_test else super().__getattribute__(name)
        if name == "__all__":
            return _starred(importer, own)
        if name.startswith("__") and name not in ("__version__", "__author__"):
            return super().__getattribute__(name)
        key = f"{own['_path']}:{name}"
        is_starred = name in own["_starred"]
        own["_starred"].discard(name)
        if is_starred and (library := importer.names.get(key)):
            return importlib.import_module(library)  # the tests' `np` is not the answer's to give
        try:
            value = getattr(own["_remote"], name)
        except AttributeError:
            if key in importer.names and (importer.is_loading or is_starred):
                return Undefined(name)
            raise
        if importer.is_reference and (importer.is_loading or is_starred):
            is_library = is_starred and is_proxy(value) and isinstance(value, ModuleType)
            importer.names[key] = value.__name__ if is_library else ""
            return importlib.import_module(value.__name__) if is_library else value
        return value

    def __setattr__(self, name: str, value: Any) -> None:
        if name in _OF_THE_IMPORT_SYSTEM:
            super().__setattr__(name, value)
        else:
            setattr(vars(self)["_remote"], name, value)

    def __delattr__(self, name: str) -> None:
        delattr(vars(self)["_remote"], name)

    def __dir__(self) -> list[str]:
        return dir(vars(self)["_remote"])


def _starred(importer: AnswerImporter, own: dict[str, Any]) -> list[str]:
    """Always the reference's names, or an answer could replace the tests' own, such as `abs`."""
    key = f"{own['_path']}:*"
    if importer.is_reference:
        public = [name for name in dir(own["_remote"]) if not name.startswith("_")]
        importer.names[key] = list(getattr(own["_remote"], "__all__", public))
    own["_starred"] = set(names := importer.names.get(key, []))
    return list(names)
