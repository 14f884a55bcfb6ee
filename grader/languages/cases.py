"""A call's arguments, packed once for everyone who is called with them, and what came of them."""

import io
import pickle
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from types import FunctionType, MethodType
from typing import Any, NamedTuple, TypeVar

from grader.model.message import Text, tr
from grader.model.results import Exhibits, Reason
from grader.runner import codec
from grader.runner.arguments import JudgeObject, Stream, held_object
from grader.runner.protocol import Call, Callback, CallbackResult, CallOutcome, Reply, Watch

SUITE_PACKAGE = "dsdrill_suites"
T = TypeVar("T")


class Args:
    """A case that has keyword arguments: `Args(X, k=3)`. Any other case is a list of them."""

    def __init__(self, /, *args: Any, **kwargs: Any) -> None:
        self.args = args
        self.kwargs = kwargs


class ReorderedCase(Args):
    """The case before it in another order, so that its right answer is the same."""


class HeldObject:
    """An argument that an earlier call returned. Its repr is the name that it was given."""


class CallbackRegistry:
    """The suite's functions and objects that were passed as arguments. They stay in the judge."""

    def __init__(self) -> None:
        self.objects: list[Any] = []
        self.stand_ins = 0  # how many arguments will arrive as something else

    def pack(self, value: object) -> bytes:
        buffer = io.BytesIO()
        pickler = _Pickler(buffer, pickle.HIGHEST_PROTOCOL)
        pickler.callbacks = self
        pickler.dump(value)
        return buffer.getvalue()

    def answer(self, callback: Callback) -> CallbackResult:
        try:
            target = self.objects[callback.number]
            if callback.method != "__call__":
                if callback.method not in _methods(target):
                    raise AttributeError(callback.method)
                target = getattr(target, callback.method)
            args, kwargs = codec.decode(callback.arguments)
            return CallbackResult(self.pack(target(*args, **kwargs)))
        except Exception as error:
            why = tr("the function you were given raised {error!r}", error=error)
            return CallbackResult(error=why)


class _Pickler(pickle.Pickler):
    callbacks: CallbackRegistry

    def reducer_override(self, value: Any) -> Any:
        owner = value if isinstance(value, FunctionType | MethodType | type) else type(value)
        if not (owner.__module__ or "").startswith(SUITE_PACKAGE):
            self.callbacks.stand_ins += isinstance(value, Stream) or value is held_object
            return NotImplemented
        self.callbacks.stand_ins += 1
        self.callbacks.objects.append(value)
        return JudgeObject, (len(self.callbacks.objects) - 1, _methods(value))


def _methods(value: object) -> tuple[str, ...]:
    return codec.public_methods(type(value)) if not isinstance(value, type) else ()


class Case:
    """The arguments of one call and, once it is known, the reference's answer to them."""

    def __init__(self, given: Any, callbacks: CallbackRegistry | None = None) -> None:
        if not isinstance(given, Args | list | tuple):
            kind = type(given).__name__
            raise TypeError(tr("a case is a list of arguments, not a {kind}", kind=kind))
        self.args = given.args if isinstance(given, Args) else tuple(given)
        self.kwargs: Mapping[str, Any] = given.kwargs if isinstance(given, Args) else {}
        self.callbacks = callbacks or CallbackRegistry()
        stand_ins = self.callbacks.stand_ins
        self.packed = self.callbacks.pack((self.args, self.kwargs))
        self.is_plain_data = self.callbacks.stand_ins == stand_ins
        self.is_reordered = isinstance(given, ReorderedCase)
        self.expected_bytes: bytes | None = None

    def as_given(self) -> Args:
        return Args(*self.args, **self.kwargs)

    def apply(self, function: Callable[..., T], first: object) -> T:
        """Call the suite's function on a copy of the arguments, since it may change them."""
        args, kwargs = pickle.loads(self.packed) if self.is_plain_data else (self.args, self.kwargs)
        return function(first, *args, **kwargs)

    @cached_property
    def expected(self) -> Any:
        assert self.expected_bytes is not None
        return codec.decode(self.expected_bytes)


class CallRecord(NamedTuple):
    """A call that was made. `case` is None where an attribute was read."""

    name: str
    case: Case | None
    outcome: CallOutcome
    watch: Watch = Watch()
    seed: int = 0


class FailedCell(Exception):
    """Ends a test that was written as a notebook's cell, and holds what there is to show."""

    def __init__(
        self,
        lines: list[str],
        exhibits: Exhibits | None = None,
        explanation: Text = "",
        outcome: CallOutcome | None = None,
        share: float = 0,
    ) -> None:
        self.lines = lines  # of the test
        self.exhibits = exhibits or []
        self.explanation = explanation
        self.outcome = outcome or CallOutcome(Reply())
        self.share = share  # of its points, that the test gave all the same

    @property
    def reason(self) -> Reason:
        return self.outcome.reply.error.cause if self.outcome.reply.error else "wrong"


class Fault(NamedTuple):
    """What is wrong with one answer."""

    explanation: Text = ""
    reason: Reason = "wrong"
    wants_exception: bool = False
    suite_error: str = ""  # what the suite's own code raised when it was given the answer
    check: tuple[str, int] | None = None  # the file and line of the suite's assert that failed
    is_fixed_text: bool = False  # the explanation is a literal in a check that all cases share
    allows_none: bool = False  # the call is not meant to return anything


@dataclass
class Attempt:
    """What a subject did on one case."""

    case: Case
    calls: list[CallRecord]
    outcome: CallOutcome
    call: Call | None = None  # where it was a single call, which can be made again
    fault: Fault = Fault()
