"""One side of the conversation: what it has copied or lent to the other, and how it says so."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from msgspec import msgpack

from grader.runner.remote import proxies, values

_NUMBERS = {float, bool, bytes, type(None)}
_SMALL = 2**63
_encode = msgpack.Encoder().encode


def _references(objects: dict[int, Any], number: int) -> int:
    return sys.getrefcount(objects[number])


_UNUSED = _references({0: []}, 0)


class Peer(ABC):
    """Packs and unpacks messages. An object has one number, which both sides know it by."""

    def __init__(self, sign: int) -> None:
        self._sign = self._last = sign
        self._objects: dict[int, Any] = {}
        self._numbers: dict[int, int] = {}  # by id
        self._copies: dict[int, bytes] = {}  # how each was when the other side last spoke
        self._new: list[int] = []
        self._is_reading = self._is_answering_an_aside = False
        self.outgoing: Callable[[str], str] = str
        self.incoming: Callable[[str], str] = str

    @abstractmethod
    def ask(self, operation: str, *operands: Any) -> Any: ...

    @abstractmethod
    def _pack_other(self, value: Any) -> list[Any] | None:
        """For what is not data, where this side has a better way than to lend it."""

    @abstractmethod
    def _unpack_other(self, kind: str, parts: list[Any]) -> Any: ...

    def write(self, message: list[Any], plain: object) -> bytes:
        """With the changes to each copy. One that nothing here refers to is then forgotten."""
        self._new = []
        is_aside = self._is_reading or self._is_answering_an_aside
        tracked = [] if is_aside else list(self._copies)
        try:
            changes = [[number, now] for number in tracked if (now := self._change(number))]
            packed = self._pack_all(message, True)
        except BaseException:
            for number in self._new:
                self._forget(number)
            raise
        unused = []
        for number in tracked:  # a container comes before what it holds
            if _references(self._objects, number) <= _UNUSED:
                self._forget(number)
                unused.append(number)
        return _encode([changes, packed, unused, plain, is_aside])

    def read(self, data: bytes) -> tuple[list[Any], Any]:
        """To build a set of proxies takes their hashes: an aside, which leaves the copies alone."""
        changes, packed, unused, plain, is_aside = msgpack.decode(data)
        was_reading, self._is_reading = self._is_reading, True
        try:
            for number, (kind, parts) in changes:
                if number in self._copies:
                    new = values.build(kind, self._unpack_all(parts))
                    values.refill(self._objects[number], new)
            message = self._unpack_all(packed)
        finally:
            self._is_reading = was_reading
        self._is_answering_an_aside = is_aside and not was_reading
        for number in filter(self._copies.__contains__, unused):
            self._forget(number)
        for number in [] if is_aside else list(self._copies):
            self._copies[number] = self._fingerprint(number)
        return message, plain

    def _fingerprint(self, number: int) -> bytes:
        """Empty, and so never the same, if it holds something that the other side has not seen."""
        self._new = []
        state = self._state(self._objects[number])
        for other in (new := self._new):
            self._forget(other)
        return b"" if new else _encode(state)

    def _change(self, number: int) -> list[Any] | None:
        state = self._state(self._objects[number])
        return state if _encode(state) != self._copies[number] else None

    def _state(self, value: Any) -> list[Any] | None:
        found = values.describe(value)
        return found and [found[0], self._pack_all(found[1], found[0] in values.CONTAINERS)]

    def _pack_all(self, items: Any, is_tracked: bool) -> list[Any]:
        kinds = set(map(type, items))
        if kinds <= _NUMBERS or (kinds == {int} and min(items) > -_SMALL and max(items) < _SMALL):
            return list(items)
        return [self._pack(item, is_tracked) for item in items]

    def _pack(self, value: Any, is_tracked: bool = True) -> Any:
        """The parts of a frame are made for the occasion, so they are not tracked."""
        kind = type(value)
        if kind is str and (value.isascii() or value.isprintable()):
            return self.outgoing(value)
        if (kind is int and -_SMALL < value < _SMALL) or kind in _NUMBERS:
            return value
        if issubclass(kind, type) and not proxies.is_proxy(value):
            return self._pack_other(value) or self._lend(value)
        if (number := self._numbers.get(id(value))) and (is_tracked or number not in self._copies):
            return ["known", number]
        if not (found := values.describe(self.outgoing(value) if kind is str else value)):
            return self._pack_other(value) or self._lend(value)
        name, parts = found
        number = 0
        if is_tracked and name in values.CHANGEABLE:
            self._copies[number := self._number(value)] = b""
        return [
            "copy",
            number,
            name,
            self._pack_all(parts, is_tracked and name in values.CONTAINERS),
        ]

    def _lend(self, value: Any) -> list[Any]:
        if not issubclass(type(value), type):
            return ["object", self._lend(type(value)), self._number(value)]
        if number := self._numbers.get(id(value)):
            return ["known", number]
        bases = [self._lend(base) for base in value.__bases__ if base is not object]
        names = str(value.__module__), value.__qualname__
        return ["class", self._number(value), *names, bases, *proxies.members_of(value)]

    def _unpack_all(self, items: list[Any]) -> list[Any]:
        if {list, str, dict, msgpack.Ext}.isdisjoint(map(type, items)):
            return items
        return list(map(self._unpack, items))

    def _unpack(self, packed: Any) -> Any:
        match packed:
            case str():
                return self.incoming(packed)
            case int() | float() | bytes() | None:
                return packed
            case ["known", number]:
                return self._objects[number]
            case ["copy", int(number), "list" | "dict" as kind, list(parts)] if number:
                value = self._keep(
                    number, values.build(kind, []), is_copy=True
                )  # it may hold itself
                values.refill(value, values.build(kind, self._unpack_all(parts)))
                return value
            case ["copy", int(number), kind, list(parts)]:
                value = values.build(kind, self._unpack_all(parts))
                if number and kind in values.CHANGEABLE:
                    return self._keep(number, value, is_copy=True)
                return self.incoming(value) if kind == "str" else value
            case ["object", kind, int(number)]:
                return self._keep(number, proxies.make_proxy(self._unpack(kind)))
            case ["class", int(number), str(module), str(name), bases, methods, turned_off]:
                bases = self._unpack_all(bases)
                mirror = proxies.make_mirror(self, module, name, bases, methods, turned_off)
                return self._keep(number, mirror)
            case [str(kind), *parts]:
                return self._unpack_other(kind, parts)
        raise ValueError("not a value")

    def _number(self, value: Any) -> int:
        self._last += self._sign
        self._objects[self._last], self._numbers[id(value)] = value, self._last
        self._new.append(self._last)
        return self._last

    def _keep(self, number: int, value: Any, is_copy: bool = False) -> Any:
        if number in self._objects or number * self._sign >= 0:
            raise ValueError("not a new number of the other side's")
        self._objects[number], self._numbers[id(value)] = value, number
        if is_copy:
            self._copies[number] = b""
        return value

    def _forget(self, number: int) -> None:
        del self._numbers[id(self._objects.pop(number))]
        self._copies.pop(number, None)
