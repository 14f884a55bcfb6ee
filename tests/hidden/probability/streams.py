"""Iterators as arguments.

An object of a suite's own class stays in the judge, where it cannot be iterated from the runner.
These classes name another module as theirs, so they are pickled, and arrive as real iterators.
"""

from grader.suite import Inline


class Stream:
    """Arrives as `iter(items)`, and a failure shows it that way."""

    __module__ = "builtins"

    def __init__(self, items):
        self.items = items

    def __reduce__(self):
        return iter, (self.items,)

    def __repr__(self):
        return f"iter({self.items!r})"


_WATCHED = Inline("""lambda length, report: (
    alive.add(item) or item
    for alive in [__import__("weakref").WeakSet()]
    for item in map(type("Item", (str,), {}), range(length))
    if item != str(length - 1) or report(len(alive))
)""")


class WatchedStream:
    """Gives "0", "1", ... Before the last, it notes how many earlier items are still in memory."""

    __module__ = "builtins"

    def __init__(self, length):
        self.length = length
        self.held = 0

    def __reduce__(self):
        def report(held):
            self.held = held
            return True

        return _WATCHED, (self.length, report)

    def __repr__(self):
        return f"map(str, range({self.length}))"
