"""The tests' side of the conversation with an answer. It believes nothing that it hears."""

import io
import logging
import os
import pickle
import sys
import warnings
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from types import BuiltinFunctionType, MethodType, ModuleType, TracebackType
from typing import Any, TypeVar
from unittest.mock import NonCallableMock

from grader.judge.plain.history import CallHistory
from grader.judge.plain.lending import Lending
from grader.judge.plain.patches import Patches
from grader.judge.recorder import Halted
from grader.model.message import tr
from grader.runner.protocol import (
    Call,
    Callback,
    CallbackResult,
    CallOutcome,
    Error,
    Reply,
    Subject,
    call_once,
)
from grader.runner.remote import proxies, values
from grader.runner.remote.peer import Peer
from grader.runner.remote.surroundings import SharedFolder, SharedRandomness

T = TypeVar("T")
_SHOW_THEIR_OPERAND = {*proxies.BINARY, "__contains__"}
_TEST_TOOLS = ("_pytest", "unittest")


class Connection(Peer):
    """Has the answer carry out what the tests do with its objects."""

    def __init__(
        self,
        subject: Subject,
        module: str,
        root: Path,
        private: Collection[str],
        patches: Patches,
    ) -> None:
        super().__init__(1)
        self.history = CallHistory()
        self.halted: BaseException | None = None  # once it is set, the answer is out of reach
        self.is_waiting = False
        self.may_show_operands = True
        self.has_shown_operands = False
        self._subject = subject
        self._module = module
        self._patches = patches
        self.folder = SharedFolder(root, private)
        self._lending = Lending(root, self._numbers)
        self._randomness = SharedRandomness()
        self._settings = self._settings_now()

    def open(self) -> None:
        """Each side has its own copy of the homework's folder, so paths are rewritten."""
        ours, theirs = str(self.folder.root), str(self.ask("root"))
        self.outgoing = lambda text: text.replace(ours, theirs)
        self.incoming = lambda text: text.replace(theirs, ours)

    def ask(self, operation: str, *operands: Any) -> Any:
        if operation == "method" and operands[1] in _SHOW_THEIR_OPERAND:
            _, name, (own, *others), _ = operands
            if not all(map(proxies.is_proxy, others)):
                if not self.may_show_operands:
                    return self._operate_here(name, own, others)
                self.has_shown_operands = True
        if self.halted:
            raise self.halted
        if self.is_waiting:  # an aside, while another message is read
            how, result = self._exchange(operation, operands)
        else:
            self.is_waiting = True
            try:
                with self._patches.lifted():
                    how, result = self._exchange(operation, operands)
            finally:
                self.is_waiting = False
            self._replay()
        if how == "raised":
            raise result
        return result

    def guarded(self, step: Callable[[], T]) -> T:
        """pytest would take a fault of the machine for a failed test, so it is kept for later."""
        try:
            return step()
        except BaseException as error:
            self.halted = self.halted or error
            raise self.halted from None

    def _operate_here(self, name: str, own: Any, others: list[Any]) -> Any:
        """The reference gave plain data here, so no object gets to see the expected value."""
        data = self.ask("data", own)
        is_data = data is not NotImplemented and not proxies.is_proxy(data)
        if name == "__contains__" and not is_data:
            return any(item == others[0] for item in own)
        return getattr(data, name)(*others) if is_data and hasattr(data, name) else NotImplemented

    def _exchange(self, operation: str, operands: Any) -> tuple[str, Any]:
        entry = self.history.before(operation, operands)
        request = self._say([operation, *operands])
        call = Call("begin" if operation == "root" else "", request, owner=0, is_remote=True)
        outcome = self.guarded(lambda: call_once(self._subject, call, self._answer))
        try:
            how, result = self._hear(outcome.reply.value)
            allowed = BaseException if proxies.is_proxy(result) else (Exception, SystemExit)
            if how != "returned" and not issubclass(type(result), allowed):
                raise TypeError("not an exception")
        except Exception:
            unreadable = Error("crash", tr("it gave a value that the grader cannot read"))
            error = outcome.reply.error if not outcome.reply.value else None
            self.halted = Halted()
            self.history.halt(entry, CallOutcome(Reply(error=error or unreadable), outcome.printed))
            raise self.halted from None
        self.history.after(entry, outcome, result)
        return ("returned" if how == "returned" else "raised"), result

    def _answer(self, callback: Callback) -> CallbackResult:
        """The answer uses something that a test has lent it."""
        try:
            operation, *operands = self._hear(callback.arguments)
        except Exception:
            return CallbackResult(error=tr("it gave a value that the grader cannot read"))
        self.is_waiting = False
        try:
            with self._patches.restored():
                self._replay()
                message = ["returned", self._lending.carry_out(operation, operands)]
        except BaseException as error:
            if self.halted or isinstance(error, KeyboardInterrupt):
                raise
            message = ["raised", error.with_traceback(None)]
        finally:
            self.is_waiting = True
        del operands
        return CallbackResult(self._say(message))

    def _say(self, message: list[Any]) -> bytes:
        before, now = self._settings, self._settings_now()
        self._settings, settings = now, []
        for kind, old, new in zip(("variable", "level"), before, now, strict=True):
            keys = old.keys() | new.keys() if old != new else ()
            settings += [self._setting(kind, k, new) for k in keys if old.get(k) != new.get(k)]
        plain = [self.folder.changes(), self._randomness.changes(), settings]
        return self.write([self._patches.in_force, str(Path.cwd()), *message], plain)

    def _setting(self, kind: str, key: Any, now: dict[Any, Any]) -> list[Any]:
        if kind == "level":
            return [kind, key, now.get(key, 0)]
        value = self.outgoing(os.fsdecode(now[key])) if key in now else None
        return [kind, os.fsdecode(key), value]

    def _settings_now(self) -> tuple[dict[Any, Any], dict[Any, Any]]:
        """Only changes are sent, since the judge's environment may hold secrets."""
        loggers = [logging.root, *logging.root.manager.loggerDict.values()]
        levels = {one.name: one.level for one in loggers if getattr(one, "level", 0)}  # type: ignore[union-attr]
        if self._module in levels:  # the answer's `__name__` is another
            levels[""] = levels[self._module]
        return dict(vars(os.environ)["_data"]), levels

    def _hear(self, data: bytes) -> list[Any]:
        (self._events, *message), (files, randomness) = self.read(data)
        self.folder.apply(files)
        self._randomness.apply(randomness)
        return message

    def _replay(self) -> None:
        """Prints, warnings and log records, for whichever fixture is listening."""
        events, self._events = self._events, ()
        for event in events:
            match event:
                case "stdout" | "stderr" as stream, str(text):
                    getattr(sys, stream).write(text)
                case "warning", str(text), type() as category if issubclass(category, Warning):
                    is_mirror = proxies.is_proxy(category)
                    warnings.warn(category(text) if is_mirror else text, category, stacklevel=3)
                case "log", str(name), int(level), str(text):
                    logger = logging.getLogger(name or self._module)
                    logger.handle(logger.makeRecord(logger.name, level, "", 0, text, (), None))

    def _pack_other(self, value: Any) -> list[Any] | None:
        """A library's object is copied if it can be, so that its code runs in the sandbox."""
        kind = type(value)
        if issubclass(kind, ModuleType):
            is_remote = self._lending.is_in_the_homework(value.__name__)
            return (
                self._pack(vars(value).get("_remote")) if is_remote else ["module", value.__name__]
            )
        if kind in (staticmethod, classmethod, property):
            inner = [value.fget, value.fset, value.fdel] if kind is property else [value.__func__]
            return ["wrapped", self._pack(kind), self._pack_all(inner, True)]
        owner = (
            getattr(value, "__self__", None) if kind in (MethodType, BuiltinFunctionType) else None
        )
        if kind is TracebackType:  # for `__exit__`. Its frames are the tests' own
            return ["pickle", pickle.dumps(None)]
        is_used_up = hasattr(kind, "__next__")  # which the test may want to see
        if (
            is_used_up
            or issubclass(kind, NonCallableMock)
            or not isinstance(owner, ModuleType | type | None)
        ):
            return None
        with suppress(Exception):
            return ["pickle", self._pickled(value)]
        return None

    def _pickled(self, value: Any) -> bytes:
        def refuse_the_tests(part: Any) -> None:
            named = part if isinstance(part, type) or callable(part) else type(part)
            module = "" if proxies.is_proxy(part) else str(getattr(named, "__module__", ""))
            is_tool = module.startswith(_TEST_TOOLS)
            if proxies.is_proxy(part) or is_tool or self._lending.is_in_the_homework(module):
                raise pickle.PicklingError

        pickler = pickle.Pickler(buffer := io.BytesIO(), pickle.HIGHEST_PROTOCOL)
        pickler.persistent_id = refuse_the_tests  # type: ignore[method-assign]
        pickler.dump(value)
        return buffer.getvalue()

    def _unpack_other(self, kind: str, parts: list[Any]) -> Any:
        match kind, *parts:
            case "named", str(module), str(name), lent:
                mirror, found = self._unpack(lent), proxies.library_class(module, name)
                is_safe = found and (
                    values.is_data_class(found) or proxies.is_plain_exception(found)
                )
                return found if is_safe else mirror
            case "exception", *packed:
                return _exception(*self._unpack_all(packed))
        raise ValueError(kind)


def _exception(kind: Any, args: Any, attributes: dict[str, Any], cause: Any) -> BaseException:
    if proxies.is_proxy(kind):  # of a library that the tests have not imported
        known = (base for base in kind.__mro__ if not proxies.is_proxy(base))
        base = next(filter(proxies.is_plain_exception, known), Exception)
        kind = type(kind.__name__, (base,), {})
    elif not proxies.is_plain_exception(kind):
        raise TypeError("not an exception")
    error: BaseException = (
        kind(*args) if kind.__module__ == "builtins" else kind.__new__(kind, *args)
    )
    vars(error).update({k: v for k, v in attributes.items() if not hasattr(kind, k)})
    error.__cause__ = cause
    return error
