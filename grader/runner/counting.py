"""Cost as counts, which are the same on every machine: comparisons, lines and work."""

import operator
import sys
from collections.abc import Callable
from typing import Any


class OverBudget(BaseException):
    """Stops a call at its budget. Not an Exception, so that ordinary handlers let it pass."""


class Meter:
    """What the call in progress has spent."""

    def __init__(self) -> None:
        self.reset()

    def reset(
        self, comparisons: int | None = None, lines: int | None = None, work: int | None = None
    ) -> None:
        self.comparisons_left = sys.maxsize if comparisons is None else comparisons
        self.lines_left = sys.maxsize if lines is None else lines
        self.work_left = sys.maxsize if work is None else work
        self.was_evaded = False  # the code turned the counting of its lines off
        self.pairs: list[tuple[int, int]] | None = None

    @property
    def overspent(self) -> str | None:
        if self.was_evaded:
            return "uncounted"
        if self.comparisons_left < 0:
            return "comparisons"
        if self.work_left < 0:
            return "work"
        return "lines" if self.lines_left < 0 else None


meter = Meter()


def _counted(relation: Callable[[Any, Any], Any]) -> Callable[["Item", object], Any]:
    def compare(self: "Item", other: object) -> Any:
        meter.comparisons_left -= 1
        if meter.comparisons_left < 0:
            raise OverBudget
        if type(other) is not Item:  # such as the infinite sentinel of a textbook merge
            return relation(self._key, other)
        if meter.pairs is not None:
            meter.pairs.append((self._position, other._position))
        return relation(self._key, other._key)

    return compare


class Item:
    """Compares as its key does, counts each comparison and remembers where it started."""

    __slots__ = ("_key", "_label", "_position")

    def __init__(self, key: Any, position: int, label: str = "") -> None:
        self._key = key
        self._position = position
        self._label = label

    __lt__ = _counted(operator.lt)
    __le__ = _counted(operator.le)
    __gt__ = _counted(operator.gt)
    __ge__ = _counted(operator.ge)
    __eq__ = _counted(operator.eq)
    __ne__ = _counted(operator.ne)

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        return f"{self._key!r}{self._label}"

    def __reduce__(self) -> tuple[Any, ...]:
        return Item, fields(self)


def fields(item: Item) -> tuple[Any, int, str]:
    """An item's key, position and label. Not a method: sorts may only compare items."""
    return item._key, item._position, item._label
