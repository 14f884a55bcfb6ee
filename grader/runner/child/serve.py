"""A runner's life: take requests on standard input until the judge hangs up."""

import faulthandler
import gc
import importlib
import os
import pickle
import sys
import traceback
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn, cast

from msgspec.msgpack import encode

from grader.runner import system
from grader.runner.child.locks import keep_locks_in_process
from grader.runner.child.sleeping import announce_sleeps
from grader.runner.errors import describe_error
from grader.runner.protocol import (
    Call,
    Callback,
    CallbackResult,
    Load,
    Prefetch,
    Prefetching,
    Prepare,
    Program,
    Reply,
    Request,
    Reset,
    Sleep,
    read_message,
    write_message,
)
from grader.runner.sandbox import Sandbox, sandbox_of


def import_libraries(libraries: Iterable[str]) -> None:
    keep_locks_in_process()
    gc.disable()  # imports make a great many objects and next to no garbage
    for library in libraries:
        with suppress(Exception):  # whoever needs it will say so
            name, _, function = library.partition(":")  # which is called once it is imported
            getattr(importlib.import_module(name), function, lambda: None)()
    gc.freeze()
    gc.enable()


def main() -> NoReturn:
    """The start of a spawned runner."""
    scratch, policy_file, *libraries = sys.argv[1:]
    import_libraries(libraries)
    serve(Path(scratch), sandbox_of(policy_file, Path(scratch).parent))


def serve(scratch: Path, sandbox: Sandbox | None) -> NoReturn:
    try:
        server = _Server()
        scratch.mkdir(0o700)
        os.chdir(scratch)
        if sandbox:
            sandbox.enter(scratch)
            os.environ["HOME"] = os.environ["TMPDIR"] = str(Path.cwd())
            os.environ["USER"] = "student"
            if tempfile := sys.modules.get("tempfile"):
                vars(tempfile)["tempdir"] = None  # which it may have settled on already
        server.run()
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(1)  # at once: the learner's threads and exit handlers get no say


class _Server:
    _program: Program

    def __init__(self) -> None:
        # The conversation moves off the standard streams, which the learner may use freely.
        self._requests = os.fdopen(os.dup(0), "rb")
        self._replies = os.fdopen(os.dup(1), "wb")
        self._output = os.dup(2)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self._printer = sys.stdout = sys.stderr = os.fdopen(
            1, "w", buffering=1, encoding="utf-8", errors="backslashreplace", closefd=False
        )
        sys.argv = [""]
        faulthandler.enable(self._output, all_threads=False)
        system.confine_runner(self._output)
        self._filename = ""

    def run(self) -> None:
        if not system.CAN_SEE_SLEEP:
            announce_sleeps(lambda seconds: write_message(self._replies, encode(Sleep(seconds))))
        while True:
            write_message(self._replies, os.getpid().to_bytes(8))
            while not isinstance(request := pickle.loads(read_message(self._requests)), Reset):
                self._respond(request)
            request.clear()

    def _respond(self, request: Request) -> None:
        for step in request if isinstance(request, list) else [request]:
            try:
                reply = self._carry_out(step)
            except BaseException as error:
                reply = Reply(error=describe_error(error, [self._filename]))
            with suppress(ValueError, OSError):  # the learner closed it
                self._printer.flush()
            reply.printed_to = os.fstat(self._output).st_size
            write_message(self._replies, encode(reply))

    def _carry_out(self, step: Prepare | Load | Prefetch | Call) -> Reply:
        if isinstance(step, Call):
            return self._program.call(step)
        if isinstance(step, Load):
            return self._program.load()
        if isinstance(step, Prefetch):
            return cast(Prefetching, self._program).prefetch()
        if step.preload:
            step.preload()
        self._filename = step.filename
        self._program = step.make_program(self._ask)
        return Reply()

    def _ask(self, callback: Callback) -> CallbackResult:
        write_message(self._replies, encode(callback))
        while not isinstance(answer := pickle.loads(read_message(self._requests)), CallbackResult):
            self._respond(answer)  # the test's function calls the answer in turn
        return answer
