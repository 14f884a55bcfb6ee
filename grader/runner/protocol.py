"""What the judge and a runner say to each other.

The runner trusts the judge, so requests are pickled. The judge trusts nothing, so replies are
MessagePack, checked against these types.
"""

from collections.abc import Callable
from pathlib import Path
from typing import IO, NamedTuple, Protocol

from msgspec import Struct

from grader.model.results import Cause
from grader.runner.limits import VARIABLE_ROOM


class Prepare(Struct):
    """Make the answer's program, which may import libraries but runs none of the answer."""

    filename: str
    make_program: Callable[["AskJudge"], "Program"]
    preload: Callable[[], None] | None = None  # what no warm parent has done for it


class Load(Struct):
    """Run the top level of the prepared source.

    Before a statement that may be slow, the runner sends a `Callback` with that statement's number.
    """


class Prefetch(Struct):
    """Work out at once the replies to the calls that were preloaded, if `Load` has offered to."""


class Reset(Struct):
    """Forget the answer, and begin again as a runner that has just started. It has no reply."""

    clear: Callable[[], None]  # drops whatever the answer could have changed


class Watch(Struct, frozen=True):
    """What to observe during a call, besides its answer."""

    arguments: bool = False
    pairs: bool = False
    comparisons: int | None = None
    lines: int | None = None
    depth: int | None = None
    work: int | None = None  # as `tracing` counts it

    @property
    def is_traced(self) -> bool:
        return self.lines is not None or self.work is not None


class Call(Struct):
    """Call a function or a method of the answer, or read an attribute."""

    name: str
    arguments: bytes | None  # pickled (args, kwargs); None reads an attribute
    seed: int = 0
    owner: int | None = None  # a handle's number, for a method
    watch: Watch = Watch()
    alone: bool = False  # on a newly loaded copy of the source
    # The columns whose sequence matters. Given, it allows any reply that gets the same verdict.
    ordered_by: tuple[str, ...] | None = None
    is_reordered: bool = False  # it has the last call's data in another order
    is_example: bool = False  # then `name` is a line of the statement, to be run as at a prompt
    is_remote: bool = False  # then `arguments` is a message of `runner/remote`

    @property
    def room(self) -> int:
        """How many times the usual limits its answer may take. A variable may be a whole table."""
        is_variable = self.arguments is None and self.owner is None and not self.is_example
        return VARIABLE_ROOM if is_variable else 1


class CallbackResult(Struct):
    """The judge's response to a `Callback`."""

    value: bytes = b""  # pickled
    error: str | None = None


Request = Prepare | Load | Prefetch | list[Call]


class Error(Struct, array_like=True):
    """How a step ended, if not by returning."""

    cause: Cause
    message: str = ""
    types: list[str] = []  # the exception's class, then its bases
    frames: list[tuple[int, str, int]] = []  # the learner's: line, function, times in a row
    errno: int | None = None
    module: str = ""  # the package that could not be imported
    span: tuple[int, int] | None = None  # the characters of the source that are at fault
    undefined: str = ""  # the name that was not found
    origin: "Error | None" = None  # of the skipped statement that should have defined that name


class Reply(Struct, array_like=True, tag=0):
    """A runner's response to one step of a request."""

    value: bytes = b""
    error: Error | None = None
    printed_to: int = 0  # the length of the runner's output so far
    changed_arguments: bytes | None = None
    returned_argument: bool = False
    pairs: list[tuple[int, int]] = []
    skipped: list[Error] = []  # of top-level statements
    work: int = 0
    dialect: str = ""  # that the source was read in, once it is loaded
    can_prefetch: bool = False  # once it is loaded
    is_prefetched: bool = False


class Callback(Struct, array_like=True, tag=1):
    """The learner's code called a function or object that lives in the judge."""

    number: int
    method: str
    arguments: bytes


class Sleep(Struct, array_like=True, tag=2):
    """The learner's code is about to sleep. It needs no response."""

    seconds: float


AskJudge = Callable[[Callback], CallbackResult]


class Program(Protocol):
    """An answer as a runner holds it. Each language has its own kind."""

    def load(self) -> Reply:
        """Start afresh, with no object left from earlier calls."""

    def call(self, call: Call) -> Reply: ...


class Preload(NamedTuple):
    """Work that a runner need not wait for its answer to do."""

    once: Callable[[], None]  # in a warm parent, for all of its runners
    in_each: Callable[[], None] | None = None  # the part that pays even in a spawned runner


class Prefetching(Protocol):
    """A program that may offer to prefetch."""

    def prefetch(self) -> Reply: ...


class CallOutcome(NamedTuple):
    """A reply, with what was printed on the way to it."""

    reply: Reply
    printed: str = ""


class Subject(Protocol):
    """What a test is run against: a submission in a runner, or the bank's own code."""

    def begin_test(self, seconds: float | None = None) -> None: ...

    def send(self, calls: list[Call]) -> None: ...

    def receive(self, answer: AskJudge) -> list[CallOutcome]:
        """An outcome per call sent, ending early if one of them ended the runner."""

    def new_folder(self) -> Path:
        """An empty one that both the subject and the judge can use."""


class Oversized(Exception):
    """A message is longer than its reader allows."""


def no_callbacks(callback: Callback) -> CallbackResult:
    return CallbackResult(error="there is nothing to call")


def call_once(subject: Subject, call: Call, answer: AskJudge = no_callbacks) -> CallOutcome:
    subject.send([call])
    return subject.receive(answer)[0]


def write_message(stream: IO[bytes], data: bytes) -> None:
    stream.write(len(data).to_bytes(4) + data)
    stream.flush()


def read_message(stream: IO[bytes], limit: int = 2**32) -> bytes:
    header = stream.read(4)
    size = int.from_bytes(header)
    if size > limit:
        raise Oversized
    data = stream.read(size)
    if len(header) < 4 or len(data) < size:
        raise EOFError
    return data
