"""The judge's end of a subject's console."""

import pickle
import weakref
from itertools import count
from typing import Any

from grader.languages.python.executor import CONSOLE
from grader.languages.python.imported import exact_values
from grader.languages.python.imported.console import KEPT
from grader.runner import codec
from grader.runner.protocol import Call, CallOutcome, Error, Subject, call_once


class AnswerRaised(Exception):
    """The answer raised an exception, which the test may catch."""

    def __init__(self, outcome: CallOutcome, kinds: list[str]) -> None:
        self.outcome = outcome
        self.kinds = kinds


class AnswerStopped(BaseException):
    """The answer crashed or went past a limit, which no test may catch."""

    def __init__(self, outcome: CallOutcome) -> None:
        self.outcome = outcome


class KeptValue:
    """A value that stayed with the subject. Its text is the code that gives it there."""

    def __init__(self, number: int) -> None:
        self.number = number

    def __str__(self) -> str:
        return f"{KEPT}[{self.number}]"


class Opaque:
    """Stands for a value that is not data. It is equal to nothing."""

    def __init__(self, shown: str) -> None:
        self._shown = shown

    def __repr__(self) -> str:
        return self._shown


class RemoteConsole:
    """Sends requests to a `Console`, and checks what comes back."""

    def __init__(self) -> None:
        self._numbers = count()
        self._unused: list[int] = []

    def connect(self, subject: Subject) -> str:
        """For one test. Gives the console's id."""
        self._subject = weakref.proxy(subject)  # or it could never be freed
        self._handle = self._request(Call(CONSOLE, None), codec.Handle).number
        return str(self.ask("begin"))

    def ask(self, method: str, *arguments: Any, gives: Any = object) -> Any:
        packed = pickle.dumps((arguments, {}))
        return self._request(Call(method, packed, owner=self._handle), gives)

    def evaluate(self, scope: int, source: str) -> KeptValue:
        kept = self._new_value()
        self.ask("evaluate", scope, source, kept.number)
        return kept

    def send(self, value: object) -> KeptValue:
        kept = self._new_value()
        self.ask("keep", kept.number, value)
        return kept

    def fetch(self, kept: KeptValue) -> Any:
        """A copy, or an `Opaque`."""
        sent = self.ask("fetch", kept.number, gives=bytes | str)
        try:
            return Opaque(sent) if isinstance(sent, str) else exact_values.decode(sent)
        except exact_values.NotData:
            return Opaque("<object>")

    def output(self) -> tuple[str, str]:
        printed, errors = self.ask("output", gives=tuple)
        return str(printed), str(errors)

    def _new_value(self) -> KeptValue:
        # Numbers are used again, so that a long loop does not fill the runner's memory.
        kept = KeptValue(self._unused.pop() if self._unused else next(self._numbers))
        weakref.finalize(kept, self._unused.append, kept.number)
        return kept

    def _request(self, call: Call, gives: Any) -> Any:
        outcome = call_once(self._subject, call)
        match outcome.reply.error:
            case Error(cause="raised", types=kinds):
                raise AnswerRaised(outcome, kinds)
            case Error(cause="not_started"):
                raise AnswerRaised(outcome, [k.__name__ for k in NotImplementedError.__mro__])
            case Error(cause="syntax"):  # given as the reason why a name is not defined
                raise AnswerRaised(outcome, [k.__name__ for k in NameError.__mro__])
            case Error():
                raise AnswerStopped(outcome)
        if not isinstance(value := codec.decode(outcome.reply.value), gives):
            raise TypeError(f"the console gave a {type(value).__name__}")
        return value
