"""What the reference answered in the visible tests, so that they can be run without it."""

import pickle
from collections.abc import Callable, KeysView
from pathlib import Path
from typing import Any

from msgspec import Struct

from grader.judge.recorder import as_data
from grader.languages.compare import Tolerance, difference
from grader.model.errors import BankError
from grader.model.message import tr
from grader.runner import codec
from grader.runner.limits import Limits
from grader.runner.protocol import AskJudge, Call, CallOutcome, Reply, Subject

_DERIVED = -1  # in the place of an owner


class RecordedCall(Struct, array_like=True):
    """One call and its reply, or a value that a test derived from several."""

    name: str
    owner: int | None
    arguments: bytes  # as data, since pickles differ between versions; empty if they are not data
    reply: Reply

    @classmethod
    def of(cls, call: Call, reply: Reply) -> "RecordedCall":
        try:
            arguments = codec.encode(call.arguments and pickle.loads(call.arguments))
        except Exception:  # such as a function of the suite's
            arguments = b""
        return cls(call.name, call.owner, arguments, reply)

    def is_like(self, other: "RecordedCall") -> bool:
        if (self.name, self.owner) != (other.name, other.owner):
            return False
        ours, theirs = self.arguments, other.arguments
        if ours == theirs or not (ours and theirs):
            return ours == theirs
        return not difference(codec.decode(ours), codec.decode(theirs), Tolerance(1e-9, 1e-12))


class Recording(Struct):
    """All that a released suite needs besides its source."""

    tests: dict[str, list[RecordedCall]]  # by pytest's id
    forgives_rounding: bool = False  # a hidden test is the one that checks precision
    limits: Limits = Limits()


class RecordingSubject:
    """Passes calls on to a subject, and notes them with their replies."""

    def __init__(self, subject: Subject, calls: list[RecordedCall]) -> None:
        self._subject = subject
        self._calls = calls
        self.begin_test = subject.begin_test
        self.new_folder = subject.new_folder

    def send(self, calls: list[Call]) -> None:
        self._sent = calls
        self._subject.send(calls)

    def receive(self, answer: AskJudge) -> list[CallOutcome]:
        outcomes = self._subject.receive(answer)
        self._calls += map(RecordedCall.of, self._sent, (outcome.reply for outcome in outcomes))
        return outcomes

    def derived(self, key: str, work_out: Callable[[], Any]) -> Any:
        """A test of a frame's shape must not give the frame away, so only the shape is kept."""
        start, value = len(self._calls), work_out()
        is_like_a_set = isinstance(value, KeysView)
        if (data := as_data(frozenset(value) if is_like_a_set else value)) is not None:
            self._calls[start:] = [RecordedCall(key, _DERIVED, b"", Reply(data))]
        return value


class RecordedSubject:
    """Stands for the reference in one test, and answers from its recording."""

    def __init__(self, calls: list[RecordedCall]) -> None:
        self._left = list(calls)

    def begin_test(self, seconds: float | None = None) -> None:
        pass

    def send(self, calls: list[Call]) -> None:
        self._sent = calls

    def receive(self, answer: AskJudge) -> list[CallOutcome]:
        replies = [self._take(RecordedCall.of(call, Reply())) for call in self._sent]
        if None in replies:
            raise BankError(tr("it needs an answer of the reference that was not recorded"))
        return [CallOutcome(reply) for reply in replies if reply]

    def new_folder(self) -> Path:
        raise BankError(tr("a recording has no folder"))

    def derived(self, key: str, work_out: Callable[[], Any]) -> Any:
        reply = self._take(RecordedCall(key, _DERIVED, b"", Reply()))
        return codec.decode(reply.value) if reply else work_out()

    def _take(self, wanted: RecordedCall) -> Reply | None:
        at = next((at for at, call in enumerate(self._left) if call.is_like(wanted)), None)
        return None if at is None else self._left.pop(at).reply
