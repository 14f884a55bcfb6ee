"""Enforces the limits on a runner from outside, by killing it."""

import os
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from math import inf

import psutil

from grader.model.errors import MachineError
from grader.model.message import tr
from grader.model.results import Cause
from grader.runner import limits, system

_TICK_SECONDS = 0.02
_TICKS_TO_WRITE_A_STACK = 3
_OVERSHOOT_BYTES = 96 * limits.MB  # what a runner can fill before a tick stops it


@dataclass
class _Allowance:
    seconds: float
    call_seconds: float
    cpu_seen: float | None = None  # first read at a tick, which most tests end before
    written_before: float = inf
    used: float = 0.0
    used_before_call: float = 0.0
    waited: float = 0.0
    slept: float = 0.0
    sleep_announced: float = 0.0  # how far `slept` may go, where sleep cannot be seen


class Watchdog:
    """Charges a runner for computing and for sleeping, but not for waiting for a core."""

    def __init__(self, pid: int, output: int, cancelled: threading.Event) -> None:
        self.cause: Cause | None = None
        self.judge_is_waiting = False
        self.was_starved = False  # the clock ran out while the machine gave it no turn
        self._judge = threading.get_native_id()
        self.megabytes_allowed = limits.RESERVED_BYTES // limits.MB
        try:
            self._process = psutil.Process(pid)
        except psutil.NoSuchProcess:
            raise MachineError(
                tr("its process was killed from outside, perhaps for lack of memory.")
            ) from None
        self._output = output
        self._cancelled = cancelled
        self._memory_ceiling = limits.RESERVED_BYTES
        self.allow(limits.LIBRARY_IMPORT_SECONDS, limits.LIBRARY_IMPORT_SECONDS)
        self._looked_at = time.monotonic()
        self._retired = threading.Event()
        self._thread = threading.Thread(target=self._patrol, daemon=True)
        self._thread.start()

    def allow(self, seconds: float, call_seconds: float) -> None:
        self._allowance = _Allowance(seconds, call_seconds)

    @property
    def seconds_allowed(self) -> float:
        return self._allowance.seconds

    @property
    def seconds_used(self) -> float:
        return self._allowance.used

    @property
    def timed_out_computing(self) -> bool:
        """As opposed to waiting, which the state of the machine has a say in."""
        return self._allowance.slept < self._allowance.used / 10 and not self._is_past_backstop()

    def limit_memory_from_here(self, megabytes: int, container_mb: int | None) -> None:
        if container_mb:
            room = container_mb * limits.MB - _memory_of_the_grader() - _OVERSHOOT_BYTES
            # In steps, so that nearly equal runs give one limit.
            megabytes = min(megabytes, max(room // limits.MB // 32, 2) * 32)
        self.megabytes_allowed = megabytes
        with suppress(psutil.Error):
            self._memory_ceiling = self._process.memory_info().rss + megabytes * limits.MB

    def next_call(self) -> None:
        self._allowance.used_before_call = self._allowance.used
        self._allowance.sleep_announced = self._allowance.slept

    def expect_sleep(self, seconds: float) -> None:
        """The runner says that it will sleep this long, which can only add to its time."""
        if seconds > 0:
            self._allowance.sleep_announced += seconds

    def printed_too_much(self) -> bool:
        return os.fstat(self._output).st_size > limits.PRINTED_BYTES_PER_TEST

    def holds_less_than(self, size: int) -> bool:
        try:
            return bool(self._process.memory_info().rss < size)
        except psutil.Error:
            return False

    def retire(self) -> None:
        self._retired.set()
        self._thread.join()

    def _patrol(self) -> None:
        with suppress(psutil.Error):  # it has died, which the judge will notice
            while self.cause is None:
                if self._retired.wait(_TICK_SECONDS):
                    return
                self.cause = self._limit_passed()
            if self.cause == "timeout" and system.ask_for_stack(self._process.pid):
                self._retired.wait(_TICKS_TO_WRITE_A_STACK * _TICK_SECONDS)
            system.kill(self._process.pid)

    def _limit_passed(self) -> Cause | None:
        if self._cancelled.is_set():
            return "crash"
        if self.printed_too_much():
            return "output"
        allowance, written = self._allowance, self._bytes_written()
        allowance.written_before = min(allowance.written_before, written)
        if written - allowance.written_before > limits.WRITTEN_BYTES_PER_TEST:
            return "output"
        if self._process.memory_info().rss > self._memory_ceiling:
            return "memory"
        if self._process.num_threads() > limits.THREADS:
            return "memory"
        cpu = self._cpu_seconds()
        spent, allowance.cpu_seen = (
            cpu - (cpu if allowance.cpu_seen is None else allowance.cpu_seen),
            cpu,
        )
        now = time.monotonic()
        elapsed, self._looked_at = now - self._looked_at, now
        if self.judge_is_waiting:
            # Ticks, not the clock, which also runs while a laptop is shut.
            allowance.waited += _TICK_SECONDS
            slept = self._seconds_asleep(spent, elapsed)
            allowance.slept += slept
            spent += slept
        allowance.used += spent
        out_of_time = (
            allowance.used > allowance.seconds
            or allowance.used - allowance.used_before_call > allowance.call_seconds
        )
        if not out_of_time and self._is_past_backstop():
            self.was_starved = system.CAN_SEE_SLEEP
            return "timeout"
        return "timeout" if out_of_time else None

    def _is_past_backstop(self) -> bool:
        return self._allowance.waited > self._allowance.seconds * limits.WALL_CLOCK_FACTOR

    def _seconds_asleep(self, computed: float, elapsed: float) -> float:
        """In the last tick."""
        if system.CAN_SEE_SLEEP:
            return _TICK_SECONDS if not computed and self._is_asleep() else 0.0
        # By the clock, as Windows' coarse timers stretch a tick. But never more than the code asked
        # for, however long the machine keeps it waiting.
        left = self._allowance.sleep_announced - self._allowance.slept
        return max(0.0, min(left, elapsed - computed))

    def _is_asleep(self) -> bool:
        """Whether neither the judge nor any thread of the runner is waiting for a core."""
        threads = [self._judge, *(thread.id for thread in self._process.threads())]
        try:
            return all(psutil.Process(id).status() == psutil.STATUS_SLEEPING for id in threads)
        except psutil.NoSuchProcess:  # a thread has just ended
            return False

    def _bytes_written(self) -> int:
        """0 where the system does not tell."""
        try:
            return int(self._process.io_counters().write_chars)
        except (AttributeError, ValueError, psutil.Error):
            return 0

    def _cpu_seconds(self) -> float:
        times = self._process.cpu_times()
        return times.user + times.system


def _memory_of_the_grader() -> int:
    """Of this worker's command and all that it started, with shared pages counted once."""
    command = psutil.Process(os.getppid())
    total = 0
    for process in (command, *command.children(recursive=True)):
        with suppress(psutil.Error):
            memory = process.memory_full_info()
            total += getattr(memory, "pss", memory.rss)
    return total
