"""Replays calls under pdb, which then stops only in the learner's own code."""

import _thread
import io
import linecache
import pdb
import pickle
import signal
import sys
import threading
import traceback
from bdb import BdbQuit
from collections.abc import Callable, Sequence
from pathlib import Path
from types import CodeType, FrameType, TracebackType
from typing import Any

from grader.languages.python.prompt import compiled
from grader.languages.python.rules import LEARNER_MODULE
from grader.languages.source import HelperFile
from grader.model.debugging import Replay
from grader.model.message import tr
from grader.runner import limits
from grader.runner.errors import CallFailed
from grader.runner.protocol import AskJudge, Callback, CallbackResult, Program

IsTheirs = Callable[[FrameType], bool]


def new_debugger(base: Any, is_theirs: IsTheirs) -> Any:
    """`base` is pdb's class or IPython's."""

    class OwnCodeDebugger(base):  # type: ignore[misc]
        has_quit = False
        has_stopped = False

        def stop_here(self, frame: FrameType) -> bool:
            return is_theirs(frame) and bool(super().stop_here(frame))

        def get_stack(self, *where: Any) -> tuple[list[tuple[FrameType, int]], int]:
            """`where` and `up` leave out the frames that only make the call."""
            stack, at = super().get_stack(*where)
            first = next((n for n, (frame, _) in enumerate(stack) if is_theirs(frame)), 0)
            return stack[first:], max(at - first, 0)

        def user_call(self, frame: FrameType, argument_list: None) -> None:
            """It stops at the function's first line instead."""

        def interaction(self, *where: Any) -> None:
            self.has_stopped = True
            super().interaction(*where)

        def set_quit(self) -> None:
            self.has_quit = True
            super().set_quit()

    return OwnCodeDebugger()


def step_through(
    replay: Replay, names: dict[str, Any], debugger: Any, is_theirs: IsTheirs, has_breakpoint: bool
) -> None:
    """Stops at a breakpoint(), or else where it raises, or else at the start of each call."""
    usual_hook, is_traced = sys.breakpointhook, not (has_breakpoint or replay.raises)
    try:
        sys.breakpointhook = lambda *_, **__: None
        for code in (replay.setup, *replay.earlier):
            exec(code, names)
        sys.breakpointhook = lambda *_, **__: debugger.set_trace(sys._getframe(1))
        for step in replay.steps:
            print(f">>> {step.splitlines()[-1] if step.startswith('random.') else step}")
            value = _run(step, names, debugger if is_traced else None)
            if debugger.has_quit:
                return
            if value is not None:
                print(repr(value))
        if has_breakpoint and not debugger.has_stopped:
            print(tr("No breakpoint() was reached on this input."))
    except BdbQuit:
        pass
    except (Exception, KeyboardInterrupt) as error:
        sys.settrace(None)
        print("".join(traceback.format_exception_only(error)).rstrip())
        if frames := _down_to_their_last(error.__traceback__, is_theirs):
            print(tr("This is where it was raised. You can look at variables, but not step on."))
            debugger.reset()
            debugger.interaction(None, frames)
    finally:
        sys.settrace(None)
        sys.breakpointhook = usual_hook


def _run(step: str, names: dict[str, Any], debugger: Any) -> object:
    statements, expression = compiled(step)

    def call() -> object:
        exec(statements, names)
        return eval(expression, names)

    return debugger.runcall(call) if debugger else call()


def _down_to_their_last(top: TracebackType | None, is_theirs: IsTheirs) -> TracebackType | None:
    """From the learner's first frame to their last, without the library's frames below it."""
    theirs = []
    while top:
        if is_theirs(top.tb_frame):
            theirs.append(top)
        top = top.tb_next
    if not theirs:
        return None
    theirs[-1].tb_next = None
    return theirs[0]


def main() -> None:
    """In a process of its own, whose current folder is a scratch one, as a runner's is."""
    make_program, replay, filename, shown_as, source = pickle.loads(Path(sys.argv[1]).read_bytes())
    sys.argv, scratch = [""], Path.cwd()
    sys.breakpointhook = lambda *_, **__: None
    try:
        _load(make_program)
    except CallFailed as failure:
        sys.exit(tr("Your file does not load: {why}", why=failure.error.message))
    text = source.text

    def is_theirs(frame: FrameType) -> bool:
        name = frame.f_code.co_filename
        return not name.startswith("<") and (scratch / name).is_relative_to(scratch)

    debugger = new_debugger(_naming_helpers(source.helpers, shown_as), is_theirs)
    debugger.fncache[filename] = debugger.fncache[shown_as] = shown_as
    linecache.cache[shown_as] = (len(text), None, text.splitlines(keepends=True), shown_as)
    names = dict(vars(sys.modules[LEARNER_MODULE]))
    step_through(replay, names, debugger, is_theirs, calls_breakpoint(source.runnable))


def _load(make_program: Callable[[AskJudge], Program]) -> None:
    """As in a runner, a top-level statement has no input, and is skipped if it takes too long."""
    timer = threading.Timer(0, lambda: None)

    def on_statement(callback: Callback) -> CallbackResult:
        nonlocal timer
        timer.cancel()
        if callback.number:
            timer = threading.Timer(limits.TEST_SECONDS, _thread.interrupt_main)
            timer.start()
        return CallbackResult()

    def give_up(*_: object) -> None:
        raise TimeoutError

    program = make_program(on_statement)
    terminal, sys.stdin = sys.stdin, io.StringIO()
    usual = signal.signal(signal.SIGINT, give_up)
    try:
        program.load()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, usual)
        sys.stdin = terminal


def _naming_helpers(helpers: Sequence[HelperFile], shown_as: str) -> type[pdb.Pdb]:
    """A helper file is compiled as further lines of the answer's."""

    class NamingHelpers(pdb.Pdb):
        def format_stack_entry(self, place: tuple[FrameType, int], lprefix: str = ": ") -> str:
            entry, line = super().format_stack_entry(place, lprefix), place[1]
            for name, start, stop in helpers:
                if start <= line < stop:
                    return entry.replace(f"{shown_as}({line})", f"{name}({line - start + 1})")
            return entry

    return NamingHelpers


def calls_breakpoint(text: str) -> bool:
    """Whether a function of the source does. One at its top level is never reached."""
    try:
        codes = list(compile(text, "", "exec", dont_inherit=True).co_consts)
    except SyntaxError:
        return False
    for code in codes:
        if isinstance(code, CodeType):
            if "breakpoint" in code.co_names:
                return True
            codes += code.co_consts
    return False
