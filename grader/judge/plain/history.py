"""The calls that a test has made, as they were at the time, for a failure to show."""

import io
import pickle
import re
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from grader.languages.cases import Args, CallRecord, Case, HeldObject
from grader.runner import codec
from grader.runner.protocol import CallOutcome, Reply
from grader.runner.remote import values
from grader.runner.remote.proxies import is_proxy

_CALLS_KEPT = 50
_UNSHOWN = {"__repr__", "__hash__", "__bool__", "__format__"}
_ROUTINES = {"function", "method", "builtin_function_or_method", "_lru_cache_wrapper", "module"}


@dataclass
class _Entry:
    name: str
    arguments: bytes | None
    is_shown: bool = True
    outcome: CallOutcome | None = None
    result: bytes = b""
    raised: object = None


class _Label(HeldObject):
    def __init__(self, text: str) -> None:
        self._text = text

    def __repr__(self) -> str:
        return self._text


class CallHistory:
    """The last calls of one test, with a name for each of the answer's objects."""

    def __init__(self) -> None:
        self._names: dict[int, str] = {}  # a proxy lives as long as its connection
        self.begin_test()

    def begin_test(self) -> None:
        self._entries: deque[_Entry] = deque(maxlen=_CALLS_KEPT)
        self._taken: dict[str, int] = {}
        self.count = 0
        self.called: set[str] = set()

    def before(self, operation: str, operands: Any) -> _Entry:
        match operation, *operands:
            case "getattr", target, name:
                owner = self._names.get(id(target), "")
                return _Entry(f"{owner}.{name}" if owner else name, None, name[:2] != "__")
            case ("call", target, args, kwargs) | (
                "method",
                _,
                "__call__",
                (target, *args),
                kwargs,
            ):
                return _Entry(self._name_of(target), self._frozen((args, kwargs)))
            case "method", _, name, (target, *args), kwargs:
                shown = f"{self._name_of(target)}.{name}"
                is_shown = name not in _UNSHOWN and not issubclass(type(target), BaseException)
                return _Entry(shown, self._frozen((args, kwargs)), is_shown)
        return _Entry("", None, False)

    def after(self, entry: _Entry, outcome: CallOutcome, result: Any) -> None:
        entry.outcome = outcome
        if outcome.reply.error:
            entry.raised = result
        elif is_proxy(result) and (
            issubclass(type(result), type) or type(result).__name__ in _ROUTINES
        ):
            if entry.arguments is None:
                self._names[id(result)] = entry.name
                return
        elif is_proxy(result) and id(result) not in self._names and entry.is_shown:
            name = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", type(result).__name__[:40]).lower()
            count = self._taken[name] = self._taken.get(name, 0) + 1
            self._names[id(result)] = name = f"{name}{count if count > 1 else ''}"
            entry.name = f"{name} = {entry.name}"
        if entry.is_shown:
            entry.result = b"" if outcome.reply.error else self._frozen(result)
            self._add(entry)

    def halt(self, entry: _Entry, outcome: CallOutcome) -> None:
        entry.outcome = outcome
        self._add(entry)

    def records(self, error: BaseException | None = None) -> list[CallRecord]:
        """Up to the call that raised this error, if one did."""
        entries = list(self._entries)
        ends = [at + 1 for at, entry in enumerate(entries) if error and entry.raised is error]
        return [_record(entry) for entry in entries[: ends[-1] if ends else None]]

    def was_raised(self, error: BaseException) -> bool:
        return any(entry.raised is error for entry in self._entries)

    def _add(self, entry: _Entry) -> None:
        self._entries.append(entry)
        self.called.add(entry.name.rpartition(" ")[2])
        self.count += 1

    def _name_of(self, value: Any) -> str:
        kind = value if issubclass(type(value), type) else type(value)
        return self._names.get(id(value)) or kind.__name__[:40]

    def _frozen(self, value: Any) -> bytes:
        """The judge's own pickle of values that it has built, with labels for all else."""
        pickler = _Freezer(buffer := io.BytesIO(), pickle.HIGHEST_PROTOCOL)
        pickler.history = self
        with suppress(Exception):
            pickler.dump(value)
            return buffer.getvalue()
        return b""


class _Freezer(pickle.Pickler):
    history: CallHistory

    def reducer_override(self, value: Any) -> Any:
        if is_proxy(value):
            return _Label, (self.history._name_of(value),)
        named = value if callable(value) else type(value)
        package = str(getattr(named, "__module__", "")).partition(".")[0]
        is_plain = package in ("numpy", "pandas", "builtins", "collections", "datetime", "zoneinfo")
        if is_plain or value is _Label or values.is_data_class(named) or package == "copyreg":
            return NotImplemented
        return _Label, (f"<{str(getattr(named, '__name__', type(value).__name__)).strip('<>')}>",)


def _record(entry: _Entry) -> CallRecord:
    assert entry.outcome
    case = None
    if entry.arguments is not None:
        args, kwargs = pickle.loads(entry.arguments) if entry.arguments else ([_Label("…")], {})
        case = Case(Args(*args, **kwargs))
        case.is_plain_data = _Label.__name__.encode() not in case.packed
    reply = Reply(error=entry.outcome.reply.error)
    if not reply.error:
        with suppress(Exception):  # it is then said that it cannot be shown
            result = pickle.loads(entry.result)
            is_object = isinstance(result, _Label)
            reply.value = codec.encode(type(repr(result), (), {})() if is_object else result)
    return CallRecord(entry.name, case, CallOutcome(reply, entry.outcome.printed))
