"""Counts the CPU time of all the processes that this one starts. Needs Linux."""

import ctypes
import os
import resource
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import psutil

_LIBC = ctypes.CDLL(None)
_PR_SET_CHILD_SUBREAPER = 36
_QUIET_SECONDS, _QUIET_SHARE = 0.4, 0.04  # a process that only polls stays below this share


class CpuTimer:
    """Keeps the least CPU time that was measured under each label."""

    def __init__(self) -> None:
        # A warm parent outlives its command, and would otherwise leave this tree uncounted.
        _LIBC.prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        self.seconds: dict[str, float] = {}

    @contextmanager
    def __call__(self, label: str, is_in_process: bool = False) -> Iterator[None]:
        clock = time.process_time if is_in_process else _of_descendants
        began = clock()
        yield
        taken = clock() - began
        self.seconds[label] = min(taken, self.seconds.get(label, taken))


def wait_until_quiet(pause: Callable[[float], object] = time.sleep) -> None:
    """So that what was started in the background is not counted for the next feature."""
    before, now = -1.0, _of_descendants()
    while now - before > _QUIET_SHARE * _QUIET_SECONDS:
        pause(_QUIET_SECONDS)
        before, now = now, _of_descendants()


def _of_descendants() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = usage.ru_utime + usage.ru_stime
    for process in psutil.Process(os.getpid()).children(recursive=True):
        with suppress(psutil.Error, OSError):
            ended = process.cpu_times()
            seconds += _own_seconds(process.pid) + ended.children_user + ended.children_system
    return seconds


def _own_seconds(pid: int) -> float:
    """psutil counts in ticks of 10 ms, which is more than many pages take."""
    clock = ctypes.c_int()
    if error := _LIBC.clock_getcpuclockid(pid, ctypes.byref(clock)):
        raise OSError(error, os.strerror(error))
    return time.clock_gettime(clock.value)
