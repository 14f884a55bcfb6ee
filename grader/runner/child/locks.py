"""Gives `multiprocessing` locks that live in this process, since an answer has only the one.

Its thread pools then work without the system's shared memory, which the sandbox withholds.
"""

import threading
from typing import Any

_RECURSIVE = 0


def keep_locks_in_process() -> None:
    import _multiprocessing

    vars(_multiprocessing)["SemLock"] = _ThreadSemaphore


class _ThreadSemaphore:
    """What `multiprocessing.synchronize` asks of the system's semaphore."""

    SEM_VALUE_MAX = 2**31 - 1
    name = None
    handle = 0

    def __init__(self, kind: int, value: int, maxvalue: int, *_: Any, **__: Any) -> None:
        self.kind, self.maxvalue = kind, maxvalue
        self._value, self._held, self._owner = value, 0, 0
        self._changed = threading.Condition()

    def acquire(self, block: bool = True, timeout: float | None = None) -> bool:
        with self._changed:
            if not (self.kind == _RECURSIVE and self._is_mine()):
                if not self._changed.wait_for(lambda: self._value, timeout if block else 0):
                    return False
                self._value -= 1
            self._held, self._owner = self._held + 1, threading.get_ident()
            return True

    def release(self) -> None:
        with self._changed:
            if self._value >= self.maxvalue:
                raise ValueError("semaphore or lock released too many times")
            self._held -= 1
            if not (self.kind == _RECURSIVE and self._held):
                self._value += 1
                self._changed.notify()

    __enter__ = acquire

    def __exit__(self, *_: object) -> None:
        self.release()

    def _count(self) -> int:
        return self._held

    def _is_mine(self) -> bool:
        return self._held > 0 and self._owner == threading.get_ident()

    def _get_value(self) -> int:
        return self._value

    def _is_zero(self) -> bool:
        return not self._value
