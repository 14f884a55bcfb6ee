"""A call's arguments, packed once for everyone who is called with them."""

import io
import pickle
from collections.abc import Callable, Mapping
from functools import cached_property
from types import FunctionType, MethodType
from typing import Any, TypeVar, cast

from grader.runner import codec
from grader.runner.arguments import JudgeObject, Stream, held_object
from grader.runner.protocol import Answer, Callback

SUITE_PACKAGE = "dsdrill_suites"
T = TypeVar("T")
_REMEMBERED, _REMEMBERED_BYTES = 40, 10_000


class Args:
    """A case that has keyword arguments: `Args(X, k=3)`. Any other case is a list of them."""

    def __init__(self, /, *args: Any, **kwargs: Any) -> None:
        self.args = args
        self.kwargs = kwargs


class Twin(Args):
    """A case whose right answer is that of the case before it."""


class Lent:
    """The suite's functions and objects that were passed as arguments. They stay in the judge."""

    def __init__(self) -> None:
        self.objects: list[Any] = []
        self.stand_ins = 0  # how many arguments will arrive as something else

    def pack(self, value: object) -> bytes:
        buffer = io.BytesIO()
        pickler = _Pickler(buffer, pickle.HIGHEST_PROTOCOL)
        pickler.lent = self
        pickler.dump(value)
        return buffer.getvalue()

    def answer(self, callback: Callback) -> Answer:
        try:
            target = self.objects[callback.number]
            if callback.method != "__call__":
                if callback.method not in _methods(target):
                    raise AttributeError(callback.method)
                target = getattr(target, callback.method)
            args, kwargs = codec.decode(callback.arguments)
            return Answer(self.pack(target(*args, **kwargs)))
        except Exception as error:
            return Answer(error=f"the function you were given raised {error!r}")


class _Pickler(pickle.Pickler):
    lent: Lent

    def reducer_override(self, value: Any) -> Any:
        owner = value if isinstance(value, FunctionType | MethodType | type) else type(value)
        if not (owner.__module__ or "").startswith(SUITE_PACKAGE):
            self.lent.stand_ins += isinstance(value, Stream) or value is held_object
            return NotImplemented
        self.lent.stand_ins += 1
        self.lent.objects.append(value)
        return JudgeObject, (len(self.lent.objects) - 1, _methods(value))


def _methods(value: object) -> tuple[str, ...]:
    return codec.public_methods(type(value)) if not isinstance(value, type) else ()


class Case:
    def __init__(self, given: Any, lent: Lent) -> None:
        if not isinstance(given, Args | list | tuple):
            raise TypeError(f"a case is a list of arguments, not a {type(given).__name__}")
        self.args = given.args if isinstance(given, Args) else tuple(given)
        self.kwargs: Mapping[str, Any] = given.kwargs if isinstance(given, Args) else {}
        stand_ins = lent.stand_ins
        self.packed = lent.pack((self.args, self.kwargs))
        self._is_plain_data = lent.stand_ins == stand_ins
        self.is_twin = isinstance(given, Twin)
        self.expected_bytes: bytes | None = None
        self._remembered: dict[tuple[object, bytes], Any] = {}

    def apply(self, function: Callable[..., T], first: object) -> T:
        """Call the suite's function on a copy of the arguments, since it may change them."""
        args, kwargs = (
            pickle.loads(self.packed) if self._is_plain_data else (self.args, self.kwargs)
        )
        return function(first, *args, **kwargs)

    def remember(self, what: object, answer: bytes, work_out: Callable[[], T]) -> T:
        """A class gives few different answers to one case, so what follows from each is kept."""
        if (what, answer) in self._remembered:
            return cast(T, self._remembered[what, answer])
        found = work_out()
        if len(self._remembered) < _REMEMBERED and len(answer) < _REMEMBERED_BYTES:
            self._remembered[what, answer] = found
        return found

    @cached_property
    def expected(self) -> Any:
        assert self.expected_bytes is not None
        return codec.decode(self.expected_bytes)
