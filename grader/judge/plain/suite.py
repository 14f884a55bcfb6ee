"""An imported homework's tests as a suite. pytest runs them all at once, as it would at home."""

from collections.abc import Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

import pytest

from grader.judge.loaded_suite import LoadedSuite
from grader.judge.plain.declaration import PytestFiles, declared_points
from grader.judge.plain.session import Expectation, PlainOutcome, PlainSession
from grader.judge.runs import FailedAssertion, SuiteTest, TestRun
from grader.judge.subjects import InProcessSubject
from grader.model.errors import BankError
from grader.model.message import tr
from grader.runner import codec
from grader.runner.protocol import Subject


class PlainSuite(LoadedSuite):
    """Its tests are those that pytest finds with the reference in the solution's place."""

    def _tests_of(self, items: list[pytest.Function]) -> list[SuiteTest]:
        declared = [one for one in vars(self.module).values() if isinstance(one, PytestFiles)]
        if items or len(declared) != 1:
            why = tr("{id}: its suite must declare one PytestFiles, and put all tests in those.")
            raise BankError(why.format(id=self.exercise.id))
        self.files = declared[0]
        self.ids: dict[SuiteTest, str] = {}
        # A subject of its own, since the tests may leave the module in any state.
        reference = InProcessSubject(self.exercise)
        session = PlainSession(self.exercise, self.files, reference, on_collected=self._add)
        session.run(self.seed)
        if session.load_error or len(session.outcomes) < len(self.ids):
            why = tr("{id}: its tests do not load: {why}")
            raise BankError(why.format(id=self.exercise.id, why=session.load_error))
        self._expected, self._names = session.outcomes, session.names
        self._outcomes: WeakKeyDictionary[Subject, dict[str, PlainOutcome]] = WeakKeyDictionary()
        return list(self.ids)

    def outcomes(self, subject: Subject) -> dict[str, PlainOutcome]:
        """By the tests' ids. If a test ends the runner, the rest are run with a new one."""
        if subject is self.subject(None):
            return self._expected
        if subject not in self._outcomes:
            found: dict[str, PlainOutcome] = {}
            while wanted := {
                id: Expectation(test.seconds, self._expected[id].shows_operands)
                for test, id in self.ids.items()
                if id not in found
            }:
                session = PlainSession(self.exercise, self.files, subject, wanted, self._names)
                session.run(self.seed)
                found |= session.outcomes
            self._outcomes[subject] = found
        return self._outcomes[subject]

    def run_as_it_is(self, test: SuiteTest, subject: Subject) -> TestRun:
        """Even a test that the reference fails."""
        return self._run(test, subject)

    def _add(self, id: str, item: pytest.Item) -> None:
        if not isinstance(item, pytest.Function):
            return
        if (points := declared_points(item)) is not None:
            item.add_marker(pytest.mark.points(*points), append=False)
        test = self._describe(item)
        seconds = self.files.seconds.get(id, test.seconds)
        claim, rest = test.claim, test.name.removeprefix(test.claim)
        if item.cls:
            claim = f"{item.cls.__name__.removeprefix('Test') or item.cls.__name__}: {claim}"
        taken, number = {other.name for other in self.ids}, 1
        while (unique := claim if number == 1 else f"{claim} [{number}]") + rest in taken:
            number += 1
        test = replace(test, name=unique + rest, claim=unique, seconds=seconds)
        self.ids[test] = id

    def _is_marked_to_skip(self, test: SuiteTest) -> bool:
        return self._expected[self.ids[test]].is_skipped

    def _run(self, test: SuiteTest, subject: Subject, earlier: Sequence[TestRun] = ()) -> TestRun:
        outcome, expected = self.outcomes(subject)[id := self.ids[test]], self._expected[id]
        failure = outcome.failure and _in_view_of(outcome, expected)
        return TestRun(
            test=test,
            failure=failure,
            calls=outcome.calls,
            cases=outcome.all_calls,
            values_returned={},
            called=outcome.called,
            near_miss=None,
            is_side_check=test.is_marked_side_check,
            is_skipped=outcome.is_skipped,
            batches=[],
            notes=[],
        )


def _in_view_of(outcome: PlainOutcome, expected: PlainOutcome) -> FailedAssertion:
    """A function that prints, or works in place, has not forgotten its `return`."""
    assert outcome.failure
    last = [call.name for call in outcome.calls[-1:]]
    alike = (call.outcome.reply for call in expected.calls if call.name in last)
    fault = outcome.failure.fault
    is_right = fault.wants_exception or any(reply.value == codec.NONE for reply in alike)
    return outcome.failure._replace(
        fault=fault._replace(wants_exception=False, allows_none=is_right)
    )
