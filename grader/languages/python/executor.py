"""Makes calls on a module and reports each outcome as data.

A runner uses it for the learner's code. The judge uses it for the reference and the known
mistakes, so that all of them are called in the same way.
"""

import ast
import sys
import traceback
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from grader.languages.python.prompt import Prompt
from grader.languages.python.tracing import counting_lines
from grader.model.message import tr
from grader.runner import codec, limits
from grader.runner.arguments import snapshot, unpack
from grader.runner.counting import meter
from grader.runner.errors import CallFailed, describe_error, missing_name
from grader.runner.protocol import AskJudge, Call, Error, Reply
from grader.runner.randomness import seed_randomness

if TYPE_CHECKING:
    from grader.runner.remote.server import AnswerServer

CONSOLE = "<console>"  # the name by which a notebook's test asks for one
_MISSING = object()


class Executor:
    """Calls one module's functions, and holds the objects that they return."""

    def __init__(self, module: ModuleType, filenames: Collection[str], ask: AskJudge) -> None:
        self._module = module
        self._filenames = filenames
        self._ask = ask
        self._held: list[object] = []
        self._numbers: dict[int, int] = {}
        self._prompt: Prompt | None = None
        self._new_server: Callable[[], AnswerServer] | None = None
        self._console: object = None

    def load(self) -> Reply:
        self._held.clear()
        self._numbers.clear()
        return Reply()

    def serve_tests(
        self, root: Path, load_again: Callable[[], ModuleType], shares_process: bool
    ) -> None:
        """Lets plain pytest tests use the module, which was loaded in that folder."""
        from grader.runner.remote.server import AnswerServer

        self._new_server = partial(
            AnswerServer, self._module, load_again, root, self._filenames, self._ask, shares_process
        )

    def _serve(self, call: Call) -> Reply:
        assert self._new_server and call.arguments
        if call.name:  # a new run of the tests
            self._server = self._new_server()
        return self._server.serve(call.arguments, partial(self.run_their_code, call))

    def call(self, call: Call, after_their_code: Callable[[], None] = lambda: None) -> Reply:
        if call.is_remote:
            return self._serve(call)
        reply = Reply()
        try:
            target = self._run_example(call) if call.is_example else self._find(call)
            if call.arguments is not None:
                args, kwargs = unpack(call.arguments, self._ask, self._held, self._module)
                sent = [*args, *kwargs.values()]
                before = snapshot(sent) if call.watch.arguments else None
                try:
                    target = self.run_their_code(call, target, args, kwargs)
                finally:
                    after_their_code()
                reply.pairs = meter.pairs or []
                reply.work = call.watch.work - meter.work_left if call.watch.work else 0
                if before is not None:
                    try:
                        after = snapshot(sent)
                    except codec.TooLarge:  # it now contains itself, or has grown past the limit
                        after = codec.NONE
                    reply.changed_arguments = after if after != before else None
                    reply.returned_argument = any(target is argument for argument in sent)
            reply.value = codec.encode(target, self._hold, call.room)
        except BaseException as error:
            reply.error = describe_error(error, self._filenames)
        if overspent := meter.overspent:  # even if the code swallowed the interruption
            reply.error = Error("budget", overspent)
        meter.reset()
        return reply

    def _run_example(self, call: Call) -> object:
        self._prompt = self._prompt or Prompt(self._module)
        return self.run_their_code(call, self._prompt.run, [call.name], {})

    def _find(self, call: Call) -> Any:
        if call.name == CONSOLE:
            from grader.languages.python.imported.console import Console

            self._console = self._console or Console(self._module)
            return self._console
        owner = self._module if call.owner is None else self._held[call.owner]
        target = getattr(owner, call.name, _MISSING)
        if target is _MISSING:
            raise CallFailed(missing_name(owner, call.name, is_module=call.owner is None))
        if target is ... and call.owner is None:
            text = tr("Not answered yet: {name} is still `...`.", name=call.name)
            raise CallFailed(Error("not_started", text, undefined=call.name))
        return target

    def run_their_code(self, call: Call, function: Any, args: Any, kwargs: Any) -> Any:
        watch = call.watch
        if call.owner is None:  # a method goes on from the seed that its __init__ may have set
            seed_randomness(call.seed)
        meter.reset(watch.comparisons, watch.lines, watch.work)
        meter.pairs = [] if watch.pairs else None
        usual_limit = sys.getrecursionlimit()
        # Counted from here, so that it does not matter how this process came to be.
        depth = sum(1 for _ in traceback.walk_stack(None))
        allowed = watch.depth or max(limits.RECURSION_DEPTH, usual_limit)
        sys.setrecursionlimit(min(depth + allowed, 2**31 - 1))
        try:
            if not watch.is_traced:
                return function(*args, **kwargs)
            with counting_lines(self._filenames, with_work=watch.work is not None):
                return function(*args, **kwargs)
        finally:
            sys.setrecursionlimit(usual_limit)

    def _hold(self, value: object) -> int:
        number = self._numbers.setdefault(id(value), len(self._held))
        if number == len(self._held):
            self._held.append(value)
        return number


def load_module(source: str | ast.Module, filename: str, **given: object) -> ModuleType:
    # Named as a module that exists, because dataclasses look their module up.
    module = ModuleType(__name__)
    vars(module).update(given)
    exec(compile(source, filename, "exec", dont_inherit=True), vars(module))
    return module
