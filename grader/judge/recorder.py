"""One subject's part in one test: the calls calls on it, and the stand-ins that make them."""

import builtins
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from grader.languages.cases import Args, CallbackRegistry, CallRecord, Case, HeldObject
from grader.runner import codec
from grader.runner.arguments import held_object
from grader.runner.limits import VARIABLE_ROOM
from grader.runner.protocol import Call, CallOutcome, Error, Subject, Watch


class Raised(Exception):
    """The subject raised. Each is also an instance of the nearest built-in class."""


class Halted(BaseException):
    """The last call ended in a way that no suite may catch, such as a crash."""


class CallRecorder:
    """Makes one test's calls on one subject, and keeps a record of them."""

    def __init__(
        self,
        subject: Subject,
        callbacks: CallbackRegistry,
        seed: int,
        is_variable: Callable[[str], bool] = lambda _: False,
    ) -> None:
        self.is_variable = is_variable
        self.subject = subject
        self.callbacks = callbacks
        self.calls: list[CallRecord] = []  # only the calls that the suite calls one by one
        self.values_returned: dict[str, list[bytes]] = defaultdict(list)  # by function, unwatched
        self.called: set[str] = set()
        self.watch = Watch()  # for the calls that are calls one by one
        self._seed = seed

    def next_seed(self) -> int:
        self._seed += 1
        return self._seed

    def derived(self, key: str, work_out: Callable[[], Any]) -> Any:
        """A value that follows from the subject's, which a recording keeps in their place."""
        recall = getattr(self.subject, "derived", None)
        return recall(key, work_out) if recall else work_out()

    def calls_for(self, name: str, cases: Iterable[Case], watch: Watch) -> list[Call]:
        self.called.add(name)
        return [Call(name, case.packed, self.next_seed(), watch=watch) for case in cases]

    def run(self, calls: list[Call]) -> list[CallOutcome]:
        self.subject.send(calls)
        return self.collect()

    def collect(self) -> list[CallOutcome]:
        return self.subject.receive(self.callbacks.answer)

    def call(
        self,
        name: str,
        given: Args | None,
        owner: "RemoteObject | None" = None,
        watch: Watch | None = None,
    ) -> Any:
        watch = watch or self.watch
        if owner is None:
            self.called.add(name)
        case = None if given is None else Case(given, self.callbacks)
        packed = None if case is None else case.packed
        number = None if owner is None else owner._handle.number
        (outcome,) = self.run([Call(name, packed, self.next_seed(), number, watch)])
        shown = name if owner is None else f"{owner!r}.{name}".removesuffix(".__call__")
        self.calls.append(CallRecord(shown, case, outcome, watch, self._seed))
        if outcome.reply.error:
            raise _as_exception(outcome.reply.error)
        value = codec.decode(outcome.reply.value)
        if isinstance(value, codec.Handle):
            return self._hold(value, owner)
        if watch == Watch():
            self.values_returned[name].append(outcome.reply.value)
        return value

    def _hold(self, handle: codec.Handle, owner: "RemoteObject | None") -> "RemoteObject":
        if owner is not None and owner._handle.number == handle.number:
            return owner  # `return self`
        if owner is None and self.calls[-1].case is None:  # a variable, which has a name
            return RemoteObject(self, handle, self.calls[-1].name)
        name = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", handle.type_name).lower()
        count = sum(call.name.startswith(name) and " = " in call.name for call in self.calls)
        name += str(count + 1) if count else ""
        self.calls[-1] = self.calls[-1]._replace(name=f"{name} = {self.calls[-1].name}")
        return RemoteObject(self, handle, name)


def as_data(value: object) -> bytes | None:
    """The value encoded, unless some part of it is not data."""

    def refuse(_: object) -> int:
        raise TypeError

    try:
        return None if isinstance(value, HeldObject) else codec.encode(value, refuse, VARIABLE_ROOM)
    except (TypeError, codec.TooLarge):
        return None


def _as_exception(error: Error) -> BaseException:
    if error.cause != "raised":
        return Halted()
    known = (getattr(builtins, name, None) for name in error.types if "Group" not in name)
    base = next((k for k in known if isinstance(k, type) and issubclass(k, Exception)), Exception)
    kind: Any = type("Raised", (Raised, base), {"__str__": lambda _: error.message})
    raised: BaseException = base.__new__(kind)
    return raised


class RemoteModule:
    """Stands for the subject's module: `learner.entropy([1, 2])`."""

    def __init__(self, recorder: CallRecorder) -> None:
        self._recorder = recorder

    def __call__(self, key: str, work_out: Callable[[], Any]) -> Any:
        """The released copy of a visible test wraps its uses of the reference in this."""
        return self._recorder.derived(key, work_out)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if self._recorder.is_variable(name):
            return self._recorder.call(name, None)
        return lambda *args, **kwargs: self._recorder.call(name, Args(*args, **kwargs))


class RemoteObject(HeldObject):
    """Stands for an object that stayed with the subject, such as a fitted model."""

    def __init__(self, recorder: CallRecorder, handle: codec.Handle, name: str) -> None:
        self._recorder = recorder
        self._handle = handle
        self._name = name

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self._handle.methods:
            return self._recorder.call(name, None, self)
        return lambda *args, **kwargs: self._recorder.call(name, Args(*args, **kwargs), self)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._recorder.call("__call__", Args(*args, **kwargs), self)

    def __bool__(self) -> bool:
        raise TypeError("an object is not a truth value")

    def __reduce__(self) -> tuple[Any, ...]:
        return held_object, (self._handle.number,)

    def __repr__(self) -> str:
        return self._name
