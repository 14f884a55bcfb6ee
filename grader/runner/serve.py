"""A runner's life: take requests on standard input until the judge hangs up."""

import faulthandler
import importlib
import os
import pickle
import sys
import traceback
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, NoReturn

from msgspec.msgpack import encode

from grader.runner import system
from grader.runner.executor import describe_error
from grader.runner.messages import (
    Answer,
    Call,
    Callback,
    Load,
    Prepare,
    Reply,
    Request,
    read_message,
    write_message,
)
from grader.runner.python_program import PythonProgram

if TYPE_CHECKING:
    from grader.runner.sql_program import SqlProgram


def warm_up(libraries: Iterable[str]) -> None:
    for library in libraries:
        with suppress(ImportError):  # whoever needs it will say so
            importlib.import_module(library)
            if library == "duckdb":
                importlib.import_module("grader.runner.sql_database").connection()


def main() -> NoReturn:
    """The start of a spawned runner."""
    warm_up(sys.argv[1:])
    serve()


def serve() -> NoReturn:
    try:
        _Server().run()
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(1)  # at once: the learner's threads and exit handlers get no say


class _Server:
    _program: "PythonProgram | SqlProgram"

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
        write_message(self._replies, os.getpid().to_bytes(8))
        while True:
            request: Request = pickle.loads(read_message(self._requests))
            for step in request if isinstance(request, list) else [request]:
                try:
                    reply = self._carry_out(step)
                except BaseException as error:
                    reply = Reply(error=describe_error(error, [self._filename]))
                with suppress(ValueError, OSError):  # the learner closed it
                    self._printer.flush()
                reply.printed_to = os.fstat(self._output).st_size
                write_message(self._replies, encode(reply))

    def _carry_out(self, step: Prepare | Load | Call) -> Reply:
        if isinstance(step, Call):
            return self._program.call(step)
        if isinstance(step, Load):
            self._program.load()
        elif step.sql_task:
            from grader.runner.sql_program import SqlProgram

            self._program = SqlProgram(step.source, step.sql_task)
        else:
            self._filename = step.filename
            self._program = PythonProgram(step, self._ask)
        return Reply()

    def _ask(self, callback: Callback) -> Answer:
        write_message(self._replies, encode(callback))
        answer: Answer = pickle.loads(read_message(self._requests))
        return answer
