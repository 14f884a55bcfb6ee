"""The judge's end of the conversation with one runner. It believes nothing that it hears."""

import os
import pickle
import re
import signal
from collections.abc import Callable, Iterable
from contextlib import suppress
from threading import Event

import msgspec

from grader.model.errors import MachineError
from grader.model.message import tr
from grader.model.results import Cause
from grader.runner import limits, system
from grader.runner.errors import collapse
from grader.runner.host.launcher import Launcher
from grader.runner.host.watchdog import Watchdog
from grader.runner.protocol import (
    Callback,
    CallbackResult,
    CallOutcome,
    Error,
    Oversized,
    Reply,
    Request,
    Reset,
    Sleep,
    read_message,
    write_message,
)

_STACK_BYTES = 16_000
_STACK_START = re.compile(r"Fatal Python error|Windows fatal exception|Stack \(most recent call")
_STACK_FRAME = re.compile(r'File "(.*)", line (\d{1,9}) in (\S+)')
_decode = msgspec.msgpack.Decoder(Reply | Callback | Sleep).decode


class _Stopped(Exception):
    def __init__(self, cause: Cause, message: str = "") -> None:
        self.cause = cause
        self.message = message


class RunnerProcess:
    """One runner, from its start to its end."""

    printed_bytes = limits.PRINTED_BYTES_KEPT

    def __init__(
        self, launcher: Launcher, libraries: Iterable[str], filename: str, cancelled: Event
    ) -> None:
        self._launcher, self._libraries = launcher, tuple(libraries)
        try:
            self._child = launcher.start(self._libraries)
        except OSError as error:
            raise MachineError(
                tr("no process could be started for it ({why}).", why=error)
            ) from None
        self._filename = filename
        try:
            self._pid = int.from_bytes(read_message(self._child.replies))
        except EOFError:
            reason = self._printed(0, self.printed_bytes)
            self._child.end(None, False)
            self._child.close_files()
            raise MachineError(
                tr("no process could be started for it ({why}).", why=reason.strip())
            ) from None
        launcher.adopt(self._pid)
        self.watchdog = Watchdog(self._pid, self._child.output.fileno(), cancelled)
        self.alive = True
        self.scratch = self._child.scratch
        self._printed_to = 0
        self._bytes_left = limits.ANSWER_BYTES_PER_TEST
        self._expected = 0
        self._room = 1

    def begin(self, seconds: float, call_seconds: float) -> None:
        """Grant a new allowance of time, prints and answers."""
        if self._printed_to:
            self._child.output.truncate(0)
            self._child.output.seek(0)
        self._printed_to = 0
        self._bytes_left = limits.ANSWER_BYTES_PER_TEST
        self.watchdog.allow(seconds, call_seconds)

    def send(self, request: Request) -> None:
        self._expected = len(request) if isinstance(request, list) else 1
        self._room = request[0].room if isinstance(request, list) and request else 1
        self._write(request)

    def receive(self, answer: Callable[[Callback], CallbackResult]) -> list[CallOutcome]:
        """One outcome per step of the request, ending early with the step that killed it."""
        replies: list[Reply] = []
        try:
            while len(replies) < self._expected:
                message = self._read()
                if isinstance(message, Callback):
                    expected = self._expected  # a callback may make requests of its own
                    self._write(answer(message))
                    self._expected = expected
                elif isinstance(message, Sleep):
                    self.watchdog.expect_sleep(message.seconds)
                else:
                    replies.append(message)
                    self.watchdog.next_call()
        except _Stopped as stopped:
            return self._after_death(replies, stopped)
        self._expected = 0
        return self._with_prints(replies)

    def close(self, reset: Reset | None = None) -> None:
        """With `reset`, the process may go on to serve another answer."""
        if not self.alive:
            return
        self.watchdog.retire()
        if (
            reset
            and self._is_fit()
            and self._launcher.keep(self._libraries, self._child, self._pid)
        ):
            self.alive = False
            self._write(reset)
        else:
            self._end(wait=False)
            self._child.close_files()

    def _is_fit(self) -> bool:
        is_idle = not (self._expected or self._printed_to or self.watchdog.cause)
        return is_idle and self.watchdog.holds_less_than(limits.RESET_BYTES)

    def _write(self, message: Request | CallbackResult | Reset) -> None:
        self.watchdog.judge_is_waiting = True
        with suppress(OSError):  # it has died, which the next read finds
            write_message(self._child.requests, pickle.dumps(message))
        self.watchdog.judge_is_waiting = False

    def _read(self) -> Reply | Callback | Sleep:
        self.watchdog.judge_is_waiting = True
        try:
            # Twice an answer: a reply may also carry the arguments as the call left them.
            most = min(2 * limits.ANSWER_BYTES, self._bytes_left) * self._room
            data = read_message(self._child.replies, most)
            message: Reply | Callback | Sleep = _decode(data)
        except EOFError:
            raise _Stopped(self.watchdog.cause or "crash") from None
        except Oversized:
            raise _Stopped("too_large") from None
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise _Stopped("crash", tr("it wrote into the grader's connection")) from None
        finally:
            self.watchdog.judge_is_waiting = False
        if isinstance(message, Reply):
            self._bytes_left -= len(data) // self._room
            if message.printed_to > limits.PRINTED_BYTES_PER_TEST:
                raise _Stopped("output")
        return message

    def _after_death(self, replies: list[Reply], stopped: _Stopped) -> list[CallOutcome]:
        exit_code = self._end(wait=True)
        outcomes = self._with_prints(replies)
        size = os.fstat(self._child.output.fileno()).st_size
        printed = _STACK_START.split(self._printed(self._printed_to, self.printed_bytes))[0]
        last_words = self._printed(max(self._printed_to, size - _STACK_BYTES), _STACK_BYTES)
        frames = [
            (int(line), function)
            for filename, line, function in reversed(_STACK_FRAME.findall(last_words))
            if filename == self._filename
        ]
        self._child.close_files()
        if self.watchdog.was_starved:
            raise MachineError(tr("it was too busy to run the code, or had stopped its process."))
        is_ours = self.watchdog.cause or stopped.cause != "crash" or stopped.message
        if not is_ours and -exit_code in system.OUTSIDE_SIGNALS:
            raise MachineError(
                tr("its process was killed from outside, perhaps for lack of memory.")
            )
        message = stopped.message or _how_it_ended(exit_code)
        if stopped.cause == "timeout":
            message = tr("the limit is {seconds:g} s", seconds=self.watchdog.seconds_allowed)
        if stopped.cause == "memory":
            message = f"{self.watchdog.megabytes_allowed} MB"
        error = Error(stopped.cause, message, frames=collapse(frames))
        return [*outcomes, CallOutcome(Reply(error=error), printed)]

    def _with_prints(self, replies: list[Reply]) -> list[CallOutcome]:
        outcomes = []
        for reply in replies:
            size = min(reply.printed_to - self._printed_to, self.printed_bytes)
            outcomes.append(CallOutcome(reply, self._printed(self._printed_to, size)))
            self._printed_to = max(reply.printed_to, self._printed_to)
        return outcomes

    def _printed(self, start: int, size: int) -> str:
        if size <= 0:
            return ""
        output = self._child.output
        output.seek(start)
        data = output.read(size)
        output.seek(0, os.SEEK_END)  # on Windows the runner writes wherever this is left
        return data.decode("utf-8", "replace")

    def _end(self, wait: bool) -> int:
        self.alive = False
        self.watchdog.retire()
        return self._child.end(self._pid, wait)


def _how_it_ended(exit_code: int) -> str:
    if exit_code < 0:
        return tr("Python was ended by a signal ({name})", name=signal.strsignal(-exit_code))
    return tr("Python exited with status {n} instead of returning", n=exit_code)
