"""The answer's side: carries out what a test does with the answer's objects."""

import importlib
import io
import logging
import os
import pickle
import sys
import types
import warnings
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any

from grader.runner import limits
from grader.runner.errors import describe_error, missing_name
from grader.runner.protocol import AskJudge, Callback, Reply
from grader.runner.remote import proxies, values
from grader.runner.remote.peer import Peer
from grader.runner.remote.surroundings import SharedFolder, SharedRandomness

_ABSENT = object()
_MOST_EVENTS = 20_000


class AnswerServer(Peer):
    """Serves one run of the tests. The reference's shares the judge's process, but no folder."""

    def __init__(
        self,
        module: types.ModuleType,
        load_again: Callable[[], types.ModuleType],
        root: Path,
        filenames: Collection[str],
        ask: AskJudge,
        shares_process: bool,
    ) -> None:
        super().__init__(-1)
        self._module = module
        self._load_again = load_again
        self._filenames = filenames
        self._ask = ask
        self._shares_process = shares_process
        self._folder = SharedFolder(root)
        self._folder.changes()
        self._randomness = SharedRandomness()
        self._cwd = str(root)
        self._events: list[list[Any]] = []
        self._patches: list[Any] = []
        self._stack: ExitStack | None = None  # while the answer runs

    def serve(self, request: bytes, run: Callable[..., Any]) -> Reply:
        """`run(function, args, kwargs)` calls the answer's code."""
        operation, *operands = self._hear(request)
        error = None
        try:
            message = ["returned", run(self._carry_out, [operation, operands], {})]
        except BaseException as raised:
            if not (
                isinstance(raised, Exception | SystemExit) or self._is_the_answers(type(raised))
            ):
                raise
            error, message = describe_error(raised, self._filenames), ["raised", raised]
            if operation == "getattr" and operands[0] is self._module:
                error = missing_name(self._module, operands[1], is_module=True)
        del operands  # so that a copy which the answer has not kept is seen to be unused
        return Reply(self._say(message), error)

    def _carry_out(self, operation: str, operands: list[Any]) -> Any:
        """Nothing else runs under the test's patches, which may count calls of `max` or `sum`."""
        action = getattr(self, f"_do_{operation}")
        with self._as_in_the_test():
            return action(*operands)

    def ask(self, operation: str, *operands: Any) -> Any:
        with self._as_in_the_grader():
            answer = self._ask(Callback(0, "", self._say([operation, *operands])))
            if answer.error is not None:
                raise RuntimeError(answer.error)
            how, result = self._hear(answer.value)
        if how == "raised":
            raise result
        return result

    def _say(self, message: list[Any]) -> bytes:
        events, self._events = tuple(map(_joined, self._events)), []
        randomness = self._randomness.changes()
        return self.write([events, *message], [self._folder.changes(), randomness])

    def _hear(self, data: bytes) -> list[Any]:
        (self._patches, self._cwd, *message), (files, randomness, settings) = self.read(data)
        self._folder.apply(files)
        self._randomness.apply(randomness)
        for kind, name, value in settings:
            if kind == "level":
                logging.getLogger(name or self._module.__name__).setLevel(value)
            elif value is None:
                os.environ.pop(name, None)
            else:
                os.environ[name] = value
        return message

    @contextmanager
    def _as_in_the_test(self) -> Iterator[None]:
        self._stack = self._enter()
        try:
            yield
        finally:
            self._leave()

    @contextmanager
    def _as_in_the_grader(self) -> Iterator[None]:
        was_in_the_test = self._leave()
        try:
            yield
        finally:
            self._stack = self._enter() if was_in_the_test else None

    def _leave(self) -> bool:
        stack, self._stack = self._stack, None
        if stack:
            stack.close()
        return stack is not None

    def _enter(self) -> ExitStack:
        stack = ExitStack()
        with suppress(OSError):  # a folder of the judge's alone
            before = Path.cwd()
            os.chdir(self._cwd)
            stack.callback(os.chdir, before)
        stack.enter_context(warnings.catch_warnings(action="always"))
        warnings.showwarning = self._on_warning
        if not self._shares_process:  # or else these reach the test by themselves
            stack.enter_context(redirect_stdout(_Tee(sys.stdout, "stdout", self._events)))
            stack.enter_context(redirect_stderr(_Tee(sys.stderr, "stderr", self._events)))
            logging.root.addHandler(handler := _Forwarder(self._events, self._module.__name__))
            stack.callback(logging.root.removeHandler, handler)
        for owner, name, value in self._patches:
            stack.callback(_put_back, owner, name, vars(owner).get(name, _ABSENT))
            setattr(owner, name, value)
        return stack

    def _on_warning(self, message: Any, category: type, *_: Any, **__: Any) -> None:
        if len(self._events) < _MOST_EVENTS:
            self._events.append(["warning", str(message), category])

    def _do_root(self) -> str:
        return str(self._folder.root)

    def _do_answer(self, is_afresh: bool) -> types.ModuleType:
        if is_afresh:
            self._module = self._load_again()
        return self._module

    def _do_helper(self, path: str) -> types.ModuleType:
        """Under the name by which the answer knows it."""
        parts = path.removesuffix(".py").removesuffix("/__init__").split("/")
        names = [".".join(parts[at:]) for at in range(len(parts))]
        return importlib.import_module(next(filter(sys.modules.get, names), names[0]))

    def _do_getattr(self, target: Any, name: str) -> Any:
        if name == "__dict__" and isinstance(target, type | types.ModuleType):
            return types.MappingProxyType(vars(target))  # too much to copy
        return getattr(target, name)

    def _do_setattr(self, target: Any, name: str, value: Any) -> None:
        setattr(target, name, value)

    def _do_delattr(self, target: Any, name: str) -> None:
        delattr(target, name)

    def _do_call(self, function: Any, args: Any, kwargs: Any) -> Any:
        return function(*args, **kwargs)

    def _do_method(self, owner: type, name: str, args: Any, kwargs: Any) -> Any:
        return getattr(owner, name)(*args, **kwargs)

    def _do_run(self, path: str, args: Any, kwargs: Any) -> Any:
        module, _, name = path.rpartition(".")
        return getattr(importlib.import_module(module), name)(*args, **kwargs)

    def _do_data(self, value: Any) -> Any:
        return values.as_data(value)

    def _do_subclass(self, name: str, bases: Any, names: dict[str, Any]) -> type:
        return types.new_class(name, bases, exec_body=lambda body: body.update(names))

    def _pack_other(self, value: Any) -> list[Any] | None:
        if issubclass(type(value), type):
            is_library = proxies.library_class(value.__module__, value.__qualname__) is value
            is_safe = values.is_data_class(value) or issubclass(value, BaseException)
            if is_library and is_safe and not self._is_the_answers(value):
                return ["named", value.__module__, value.__qualname__, self._lend(value)]
        elif issubclass(type(value), BaseException) and not self._is_the_answers(type(value)):
            parts = self._pack_all([type(value), *_exception_parts(value)], False)
            return ["exception", *parts]
        return None

    def _is_the_answers(self, kind: type) -> bool:
        file = getattr(sys.modules.get(kind.__module__), "__file__", "") or ""
        is_in_folder = not Path(file).is_absolute() or Path(file).is_relative_to(self._folder.root)
        return kind.__module__ == self._module.__name__ or bool(file and is_in_folder)

    def _unpack_other(self, kind: str, parts: list[Any]) -> Any:
        match kind, *parts:
            case "pickle", bytes(data):
                return pickle.loads(data)
            case "module", name:
                return importlib.import_module(name)
            case "wrapped", wrapper, list(inner):
                return self._unpack(wrapper)(*map(_as_function, self._unpack_all(inner)))
        raise ValueError(kind)


def _exception_parts(error: BaseException) -> list[Any]:
    made_of = error.__reduce__()[1] if type(error).__module__ == "builtins" else error.args
    return [tuple(made_of), dict(vars(error)), error.__cause__]


def _as_function(proxy: Any) -> Any:
    """`staticmethod` would ask a proxy for its name and docstring."""
    return None if proxy is None else lambda *args, **kwargs: proxy(*args, **kwargs)


def _put_back(owner: Any, name: str, value: Any) -> None:
    delattr(owner, name) if value is _ABSENT else setattr(owner, name, value)


def _joined(event: list[Any]) -> tuple[Any, ...]:
    return (event[0], "".join(event[1:])) if event[0] in ("stdout", "stderr") else tuple(event)


class _Tee(io.TextIOBase):
    """Prints as usual, so that the limit on output holds, and keeps the text for `capsys`."""

    encoding = "utf-8"

    def __init__(self, stream: Any, name: str, events: list[list[Any]]) -> None:
        self._stream, self._name, self._events = stream, name, events
        self._room = limits.ANSWER_BYTES // 4

    def write(self, text: str) -> int:
        count: int = self._stream.write(text)
        self._room -= count
        if self._room > 0:
            if not (self._events and self._events[-1][0] == self._name):
                self._events.append([self._name])
            self._events[-1].append(text)
        return count


class _Forwarder(logging.Handler):
    def __init__(self, events: list[list[Any]], module: str) -> None:
        super().__init__()
        self._events, self._module = events, module

    def emit(self, record: logging.LogRecord) -> None:
        if len(self._events) < _MOST_EVENTS:
            name = "" if record.name == self._module else record.name
            self._events.append(["log", name, record.levelno, record.getMessage()])
