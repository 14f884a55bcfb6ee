"""Makes calls on a module and reports each outcome as data.

A runner uses it for the learner's code. The judge uses it for the reference and the known
mistakes, so that all of them are called in the same way.
"""

import random
import sys
import traceback
from collections.abc import Callable, Collection
from itertools import chain, groupby, islice
from types import ModuleType
from typing import Any

from grader.languages.python.prompt import Prompt
from grader.languages.python.tracing import counting_lines
from grader.model.errors import did_you_mean
from grader.runner import codec, limits, trees
from grader.runner.arguments import AskJudge, unpack
from grader.runner.counting import meter
from grader.runner.protocol import Call, Error, Reply

_FRAMES_KEPT = 6
_MESSAGE_KEPT = 1500
_MISSING = object()


class Failure(Exception):
    """A call ended in a way that is already described."""

    def __init__(self, error: Error) -> None:
        self.error = error


class Executor:
    def __init__(self, module: ModuleType, filenames: Collection[str], ask: AskJudge) -> None:
        self._module = module
        self._filenames = filenames
        self._ask = ask
        self._held: list[object] = []
        self._numbers: dict[int, int] = {}
        self._prompt: Prompt | None = None

    def forget_objects(self) -> None:
        self._held.clear()
        self._numbers.clear()

    def call(self, call: Call, after_their_code: Callable[[], None] = lambda: None) -> Reply:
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
                    after = snapshot(sent)
                    reply.changed_arguments = after if after != before else None
                    reply.returned_argument = any(target is argument for argument in sent)
            reply.value = codec.encode(target, self._hold)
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
        owner = self._module if call.owner is None else self._held[call.owner]
        target = getattr(owner, call.name, _MISSING)
        if target is _MISSING:
            where = "Your file" if call.owner is None else f"Your {type(owner).__name__}"
            names = [name for name in dir(owner) if not name.startswith("_")]
            close = did_you_mean(call.name, names).replace("Did you mean", "Did you misspell it as")
            raise Failure(Error("missing", f"{where} does not define {call.name}.{close}"))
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


def snapshot(arguments: list[Any]) -> bytes:
    """The arguments, followed by the attributes on their nodes: `visited` is a change too."""
    roots = filter(trees.is_node, arguments)
    nodes = islice(chain.from_iterable(map(trees.preorder_nodes, roots)), limits.ANSWER_VALUES)
    attributes = {name for node in nodes for name in getattr(node, "__dict__", ())}
    return codec.encode([*arguments, sorted(attributes)])


def seed_randomness(seed: int) -> None:
    """Make code that draws random numbers behave the same under the same seed."""
    random.seed(seed)
    seed_numpy()


def seed_numpy() -> None:
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(random.getrandbits(32))


def describe_error(error: BaseException, filenames: Collection[str]) -> Error:
    if isinstance(error, Failure):
        return error.error
    if isinstance(error, codec.TooLarge):
        return Error("too_large")
    frames = collapse(
        [
            (line or 0, frame.f_code.co_name)
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_code.co_filename in filenames
        ]
    )
    if type(error) is NotImplementedError and not error.args:
        return Error(
            "not_started", "Not written yet: it raises NotImplementedError.", frames=frames
        )
    if isinstance(error, MemoryError):
        return Error("memory", frames=frames)
    if isinstance(error, SystemExit):
        return Error("crash", "it called exit() instead of returning", frames=frames)
    try:
        message = printable(str(error))
    except Exception:
        message = ""
    errno = error.errno if isinstance(error, OSError) and type(error.errno) is int else None
    return Error("raised", message, [kind.__name__ for kind in type(error).__mro__], frames, errno)


def collapse(frames: list[tuple[int, str]]) -> list[tuple[int, str, int]]:
    """The innermost frames, with each run of one repeated frame counted."""
    return [(*frame, len(list(run))) for frame, run in groupby(frames)][-_FRAMES_KEPT:]


def printable(message: str) -> str:
    return message[:_MESSAGE_KEPT].encode("utf-8", "backslashreplace").decode("utf-8")
