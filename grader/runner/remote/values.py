"""The types that cross as copies, each taken apart into plainer values and put together again.

`codec` makes alike what a fair comparison treats alike. An instructor's own assert may look at
any type, so here a Counter stays a Counter. Building runs nothing that the sender chose.
"""

import datetime as dt
import io
import random
import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Mapping, Set
from decimal import Decimal
from fractions import Fraction
from itertools import chain
from pathlib import Path, PurePath
from typing import Any
from zoneinfo import ZoneInfo

from grader.runner.remote import scientific

Description = tuple[str, list[Any]]


def _flat(mapping: Any) -> list[Any]:
    return list(chain.from_iterable(mapping.items()))


def _paired(flat: Any) -> dict[Any, Any]:
    return dict(zip(flat[::2], flat[1::2], strict=True))


def _zone(moment: Any) -> Any:
    return getattr(moment.tzinfo, "key", None) or moment.utcoffset()


def _zoned(moment: Any, zone: Any, fold: int) -> Any:
    if zone is not None:
        zone = ZoneInfo(zone) if isinstance(zone, str) else dt.timezone(zone)
    return moment.replace(tzinfo=zone, fold=fold)


def _clock(moment: Any) -> list[Any]:
    return [moment.replace(tzinfo=None).isoformat(), _zone(moment), moment.fold]


def _stream(kind: Any) -> Callable[..., Any]:
    def build(contents: Any = None, position: int = 0) -> Any:
        stream = kind(contents)
        stream.close() if contents is None else stream.seek(min(position, len(contents)))
        return stream

    return build


def _stream_parts(stream: Any) -> list[Any]:
    return [] if stream.closed else [stream.getvalue(), stream.tell()]


def _generator(state: Any) -> random.Random:
    generator = random.Random()
    generator.setstate(state)
    return generator


_Kind = tuple[Callable[[Any], Any], Callable[..., Any]]
_FIXED: dict[type, _Kind] = {
    tuple: (list, lambda *items: items),
    frozenset: (list, lambda *items: frozenset(items)),
    int: (lambda n: [hex(n)], lambda digits: int(digits, 16)),
    str: (
        lambda text: [text.encode("utf-8", "surrogatepass")],
        lambda data: data.decode("utf-8", "surrogatepass"),
    ),
    complex: (lambda z: [z.real, z.imag], complex),
    range: (lambda r: [r.start, r.stop, r.step], range),
    slice: (lambda s: [s.start, s.stop, s.step], slice),
    Decimal: (lambda number: [str(number)], Decimal),
    Fraction: (lambda number: number.as_integer_ratio(), lambda top, under: Fraction(top, under)),
    dt.date: (lambda day: [day.isoformat()], dt.date.fromisoformat),
    dt.time: (_clock, lambda text, *rest: _zoned(dt.time.fromisoformat(text), *rest)),
    dt.datetime: (_clock, lambda text, *rest: _zoned(dt.datetime.fromisoformat(text), *rest)),
    dt.timedelta: (lambda span: [span.days, span.seconds, span.microseconds], dt.timedelta),
    type(Path()): (lambda path: [str(path)], Path),
    type(PurePath()): (lambda path: [str(path)], PurePath),
    type(...): (lambda _: [], lambda: ...),
    type(NotImplemented): (lambda _: [], lambda: NotImplemented),
}
_CHANGEABLE: dict[type, _Kind] = {
    list: (list, lambda *items: list(items)),
    set: (list, lambda *items: set(items)),
    dict: (_flat, lambda *flat: _paired(flat)),
    Counter: (_flat, lambda *flat: Counter(_paired(flat))),
    OrderedDict: (_flat, lambda *flat: OrderedDict(_paired(flat))),
    defaultdict: (
        lambda mapping: [mapping.default_factory, *_flat(mapping)],
        lambda factory, *flat: defaultdict(factory, _paired(flat)),
    ),
    deque: (lambda queue: [queue.maxlen, *queue], lambda most, *items: deque(items, most)),
    bytearray: (lambda data: [bytes(data)], lambda data: bytearray(memoryview(data))),
    io.StringIO: (_stream_parts, _stream(io.StringIO)),
    io.BytesIO: (_stream_parts, _stream(io.BytesIO)),
    random.Random: (lambda generator: [generator.getstate()], _generator),
}
_KINDS = _FIXED | _CHANGEABLE
_BUILDERS = {kind.__name__: build for kind, (_, build) in _KINDS.items()} | scientific.BUILDERS
CHANGEABLE = {kind.__name__ for kind in _CHANGEABLE} | scientific.CHANGEABLE
CONTAINERS = {"list", "tuple", "dict", "set", "Counter", "OrderedDict", "defaultdict", "deque"}


def describe(value: Any) -> Description | None:
    """A kind and its parts, if the value is data."""
    if found := _KINDS.get(type(value)):
        return type(value).__name__, list(found[0](value))
    return scientific.describe(value)


def build(kind: str, parts: list[Any]) -> Any:
    return _BUILDERS[kind](*parts)


def refill(target: Any, new: Any) -> None:
    """Gives an object the contents that its copy on the other side now has."""
    if type(target) is not type(new):
        raise TypeError("a copy cannot change its type")
    match target:
        case list() | bytearray():
            target[:] = new
        case dict() | set():
            target.clear()
            target.update(new)
        case deque():
            target.clear()
            target.extend(new)
        case io.StringIO() | io.BytesIO():
            if new.closed:
                target.close()
            else:
                target.__init__(new.getvalue())  # type: ignore[misc]
                target.seek(new.tell())
        case random.Random():
            target.setstate(new.getstate())
        case _:
            scientific.refill(target, new)


def is_data_class(kind: type) -> bool:
    """Whether a call of this class, with any arguments, can do no more than make a value."""
    if kind in _KINDS or kind in (float, bool, bytes, object, type(None)):
        return True
    inspect = sys.modules.get("inspect")
    return bool(inspect and kind is inspect.Parameter.empty) or scientific.is_data_class(kind)


def as_data(value: Any) -> Any:
    """The plain value behind a named tuple, a subclass of list, a dict's keys and the like."""
    if isinstance(value, Mapping | Set):
        return dict(value) if isinstance(value, Mapping) else set(value)
    if isinstance(value, str):
        return str.__str__(value)
    kind: Any
    for kind in (tuple, list, int, float):
        if isinstance(value, kind):
            return kind(value)
    return value.__array__() if hasattr(type(value), "__array__") else NotImplemented
