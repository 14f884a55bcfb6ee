"""What the judge and a runner say to each other.

The runner trusts the judge, so requests are pickled. The judge trusts nothing, so replies are
MessagePack, checked against these types.
"""

from typing import IO, Literal

from msgspec import Struct


class SqlTask(Struct, frozen=True):
    schema: str
    definition: str
    changes: str | None = None  # the table to change, where the answer is not a query


class Prepare(Struct):
    """Compile the source and import the libraries that it names. Runs none of it."""

    filename: str
    source: str
    sql_task: SqlTask | None = None
    banned: tuple[str, ...] = ()
    private_folders: tuple[str, ...] = ()
    is_notebook: bool = False  # then a statement that raises is skipped
    allowed: tuple[str, ...] | None = None


class Load(Struct):
    """Run the top level of the prepared source."""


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
    name: str
    arguments: bytes | None  # pickled (args, kwargs); None reads an attribute
    seed: int = 0
    owner: int | None = None  # a handle's number, for a method
    watch: Watch = Watch()
    alone: bool = False  # on a newly loaded copy of the source
    # For the last call's database stored in another order: the columns whose sequence matters.
    twin_order: tuple[str, ...] | None = None
    is_example: bool = False  # then `name` is a line of the statement, to be run as at a prompt


class Answer(Struct):
    """The judge's response to a `Callback`."""

    value: bytes = b""  # pickled
    error: str | None = None


Request = Prepare | Load | list[Call]

Cause = Literal[
    "raised",
    "not_started",
    "syntax",
    "missing",
    "refused",
    "rule",
    "budget",
    "crash",
    "timeout",
    "memory",
    "output",
    "too_large",
]


class Error(Struct, array_like=True):
    cause: Cause
    message: str = ""
    types: list[str] = []  # the exception's class, then its bases
    frames: list[tuple[int, str, int]] = []  # the learner's: line, function, times in a row
    errno: int | None = None


class Reply(Struct, array_like=True, tag=0):
    value: bytes = b""
    error: Error | None = None
    printed_to: int = 0  # the length of the runner's output so far
    changed_arguments: bytes | None = None
    returned_argument: bool = False
    pairs: list[tuple[int, int]] = []
    skipped: list[Error] = []  # of a notebook's statements
    work: int = 0


class Callback(Struct, array_like=True, tag=1):
    """The learner's code called a function or object that lives in the judge."""

    number: int
    method: str
    arguments: bytes


class Oversized(Exception):
    pass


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
