"""The `notebook` fixture: the three ways in which otter-grader and nbgrader write a test."""

import ast
import doctest
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from textwrap import dedent
from typing import Any
from weakref import WeakKeyDictionary

from grader.bank import Exercise
from grader.languages.cases import FailedCell
from grader.languages.display import show
from grader.languages.python.imported.testing import syntax
from grader.languages.python.imported.testing.remote import (
    AnswerRaised,
    AnswerStopped,
    KeptValue,
    RemoteConsole,
)
from grader.languages.python.imported.testing.scopes import Scope
from grader.languages.python.imported.testing.statements import StatementWalker
from grader.model.message import Text, joined, message, tr
from grader.model.results import Drawing, Exhibits, Shown
from grader.runner.errors import printable
from grader.runner.limits import PRINTED_BYTES_KEPT
from grader.runner.protocol import CallOutcome, Reply, Subject

_NUMPY_SCALAR = re.compile(r"\bnp\.(?:(True|False)_|(?:u?int|float|str_)\d*\(([^()]*)\))")
_LINES_SHOWN = 12
_LABEL_WIDTH = 16


@dataclass
class _Session:
    """What the tests of one subject pass on to each other."""

    id: str
    console: RemoteConsole
    scope: Scope
    has_failed: bool = False  # the latest test


_sessions: "WeakKeyDictionary[Subject, _Session]" = WeakKeyDictionary()


class NotebookFixture:
    """Runs a test's code as a cell below the answer's. docs/importing.md describes it."""

    def __init__(self, exercise: Exercise, subject: Subject) -> None:
        self._exercise = exercise
        self._subject = subject
        self._printed = ""
        self._in_runner = False

    def run(self, code: str, *, out_of: float = 0, continues: bool = False, **options: Any) -> None:
        """It raises nothing, and writes nothing to the standard error. Its names stay bound.

        With `out_of`, a number at its end is the points earned. With `continues`, it is the rest
        of the test before it, and fails if that one did.
        """
        with self._test(code, is_apart=False, continues=continues, **options) as (walker, scope):
            body, shown = _parsed(code), list[Any]()
            self._run(walker, body[:-1], scope)
            walker.echo = shown.append
            self._run(walker, body[-1:], scope)
            self._printed, errors = scope.console.output()
            if errors:
                walker.current = None
                why = tr("It wrote to the standard error: {text}", text=errors.strip()[:300])
                raise AssertionError(why)
            earned: Any = walker.expressions.data(shown[-1]) if out_of and shown else None
            earned = earned.item() if getattr(earned, "shape", None) == () else earned
            if type(earned) in (int, float) and 0 <= earned < out_of:
                said = message("It earned {n:g} of {most:g} points.", n=earned, most=out_of)
                raise FailedCell(_lines(code), explanation=said, share=earned / out_of)

    def prints(self, code: str, expected: str, **options: Any) -> None:
        """At Python's prompt, it shows this text and no other."""
        with self._test(code, is_apart=True, **options) as (walker, scope):
            console = scope.console

            def echo(value: Any) -> None:
                if isinstance(value, KeptValue):
                    console.ask("execute", 0, f"if {value} is not None: print(repr({value}))")
                self._printed += console.output()[0]
                if not (value is None or isinstance(value, KeptValue)):
                    self._printed += f"{value!r}\n"

            walker.echo = echo
            self._run(walker, _parsed(code), scope)
            echo(None)
            if not _shows_the_same(expected, got := self._printed):
                self._printed = ""
                texts = [(tr("expected"), _text(expected)), (tr("got"), _text(got))]
                operands = _operands(walker)
                says_no_more = operands and got.strip() in ("False", "np.False_")
                raise FailedCell(_lines(code), operands if says_no_more else [*operands, *texts])

    def call(self, code: str, **options: Any) -> None:
        """It defines a function, which raises nothing when given the notebook's names."""
        with self._test(code, is_apart=True, **options) as (walker, scope):
            (function,) = _parsed(code)
            assert isinstance(function, ast.FunctionDef)
            names = [given.arg for given in (*function.args.args, *function.args.kwonlyargs)]
            defaults = {name: None for name in names if name != "env"}
            source = f"globals().update({defaults!r} | globals())"
            scope.console.ask("execute", scope.number, source)
            if "env" in names:
                scope.console.ask("execute", scope.number, "env = __import__('__main__').__dict__")
            scope.give_up(name for name in names if name not in scope.imports)
            function.args = ast.arguments([], [], None, [], [], None, [])
            if self._in_runner or not syntax.can_be_walked(function):
                walker.run_in_runner([function, *_parsed(f"{function.name}()")], scope)
            else:
                walker.run_body(function, scope)

    def _run(self, walker: StatementWalker, body: list[ast.stmt], scope: Scope) -> None:
        (walker.run_in_runner if self._in_runner else walker.run)(body, scope)

    @contextmanager
    def _test(
        self,
        code: str,
        *,
        is_apart: bool,
        continues: bool = False,
        setup: str = "",
        advice: str = "",
        objects: bool = False,
        in_runner: bool = False,
    ) -> Iterator[tuple[StatementWalker, Scope]]:
        self._in_runner = in_runner
        try:
            session = self._session()
            if continues and session.has_failed:
                raise FailedCell(
                    _lines(code), explanation=message("The test before this one failed.")
                )
            session.has_failed = True
            walker = StatementWalker(session.console, objects)
            for statement in _parsed(setup):
                with suppress(Exception):  # the test that it belongs to has judged that
                    self._run(walker, [statement], session.scope)
            session.console.output()
            scope = session.scope.inner(1, is_copy=True) if is_apart else session.scope
            with self._explained(walker, scope, code):
                yield walker, scope
            session.has_failed = False
        except (AnswerRaised, AnswerStopped) as error:
            raise FailedCell(_lines(code), outcome=error.outcome) from None
        except FailedCell as failed:
            failed.explanation = joined(advice, failed.explanation)
            raise

    @contextmanager
    def _explained(self, walker: StatementWalker, scope: Scope, code: str) -> Iterator[None]:
        def where() -> list[str]:
            return _lines(ast.unparse(walker.current.node) if walker.current else code)

        def printed() -> str:
            return printable(self._printed + scope.console.output()[0])[:PRINTED_BYTES_KEPT]

        try:
            yield
        except FailedCell:
            raise
        except AnswerStopped as stopped:
            raise FailedCell(where(), outcome=stopped.outcome) from None
        except AnswerRaised as raised:
            outcome = raised.outcome._replace(printed=printed())
            raise FailedCell(where(), _variables(walker), outcome=outcome) from None
        except Exception as error:  # of a comparison, if it is no failed assertion
            said: Text = printable(str(error).strip())
            if not isinstance(error, AssertionError):
                why = f"{type(error).__name__}: {said}"
                said = message("The test could not use that value ({why}).", why=why)
            exhibits = [*_variables(walker), *_operands(walker)]
            raise FailedCell(where(), exhibits, said, CallOutcome(Reply(), printed())) from None

    def _session(self) -> _Session:
        subject = self._subject
        session = _sessions.get(subject)
        if session and session.console.connect(subject) == session.id:
            return session
        console, stub = RemoteConsole(), ast.parse(self._exercise.stub)
        imports = syntax.USUAL_IMPORTS | syntax.imports_in(stub.body)
        scope = Scope(console, imports, self._exercise.to_write)
        has_failed = session is not None  # its runner was lost
        session = _sessions[subject] = _Session(console.connect(subject), console, scope)
        session.has_failed = has_failed
        return session


def _parsed(code: str) -> list[ast.stmt]:
    return ast.parse(dedent(code)).body


def _lines(code: str) -> list[str]:
    lines = dedent(code).strip().split("\n")
    return lines if len(lines) <= _LINES_SHOWN else ["...", *lines[-_LINES_SHOWN:]]


def _text(text: str) -> str | Drawing:
    lines = printable(text).rstrip("\n").split("\n")
    return Drawing(lines[:_LINES_SHOWN]) if len(lines) > 1 else lines[0] or tr("(nothing)")


def _operands(walker: StatementWalker) -> Exhibits:
    return [(_label(source), _shown(value)) for source, value in walker.expressions.compared]


def _variables(walker: StatementWalker) -> Exhibits:
    """The test's own variables that the failed statement uses."""
    held = walker.current.scope.values_of(walker.current.node) if walker.current else {}
    return [(name, _shown(value)) for name, value in held.items()]


def _label(source: str) -> str:
    return source if len(source) <= _LABEL_WIDTH else tr("your value")


def _shown(value: Any) -> Shown:
    with suppress(Exception):
        return show(value)
    return tr("<a value that cannot be shown>")


def _shows_the_same(expected: str, got: str) -> bool:
    """By doctest's rule, but `np.True_` is `True` and `np.float64(0.5)` is `0.5`."""
    want, have = (
        _NUMPY_SCALAR.sub(lambda found: found[1] or found[2], text).rstrip("\n") + "\n"
        for text in (expected, got)
    )
    return doctest.OutputChecker().check_output(want, have, 0) and bool(got) == bool(expected)
