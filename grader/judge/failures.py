"""Has a failed test explained. All calls on a submission after a test start here."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from grader import languages
from grader.judge.declarations import Mistake
from grader.judge.loaded_suite import LoadedSuite
from grader.judge.runs import FailedCases, TestRun
from grader.languages.cases import Attempt, CallRecord, Case
from grader.languages.causes.evidence import Finding
from grader.languages.comparators import Comparator
from grader.languages.explainer import Explainer
from grader.model.illustration import Illustration
from grader.model.message import message
from grader.model.results import Failure
from grader.runner.protocol import Call, Error, Subject, call_once, no_callbacks

_CALLS_SHOWN = 3
_EARLIER_CALLS = 20


def describe(run: TestRun, explainer: Explainer) -> Failure:
    """From the run alone."""
    assert run.failure
    if not isinstance(run.failure, FailedCases) and run.failure.cell:
        return explainer.failed_cell(run.failure.cell)
    if shown := _shown_attempt(run):
        return explainer.failed_attempt(*shown)
    return Failure(reason="wrong", explanation=run.failure.fault.explanation)


def _shown_attempt(run: TestRun) -> tuple[Attempt, Comparator] | None:
    assert run.failure
    if isinstance(run.failure, FailedCases):
        return run.failure.smallest, run.failure.comparator
    if run.failure.cell or not (calls := run.calls[-_CALLS_SHOWN:]):
        return None
    # Earlier calls matter only where they built the object that the last one used.
    calls = calls if "." in calls[-1].name else calls[-1:]
    attempt = Attempt(calls[-1].case or Case([]), calls, calls[-1].outcome, None, run.failure.fault)
    return attempt, Comparator()


def _error_of(run: TestRun) -> Error | None:
    """The exception that a failed test shows, or the earlier one that led to it."""
    cell = None if isinstance(run.failure, FailedCases | None) else run.failure.cell
    shown = _shown_attempt(run)
    outcome = cell.outcome if cell else shown and shown[0].outcome
    error = outcome.reply.error if outcome else None
    return error and (error.origin or error)


def _printed_in(runs: Sequence[TestRun]) -> Iterator[str]:
    for run in runs:
        yield from (call.outcome.printed for call in run.calls)
        yield from (one.outcome.printed for batch in run.batches for one in batch.attempts)


class FailureAnalyser:
    """Makes further calls on a submission, to find out more about a test that it failed."""

    def __init__(self, suite: LoadedSuite, subject: Subject, explainer: Explainer) -> None:
        self._suite = suite
        self._subject = subject
        self._explainer = explainer
        self._failed: dict[str, TestRun] = {}

    def explain(self, run: TestRun) -> Failure:
        self._failed[run.test.name] = run
        failure = describe(run, self._explainer)
        exercise = self._suite.exercise  # a whole top level may be too slow to run again
        may_keep_state = languages.get(exercise.language).has_functions and not exercise.runs_whole
        if may_keep_state and failure.reason in ("wrong", "raised") and self._is_right_alone(run):
            failure.reason = "state"
            failure.explanation = message(
                "This call is right when it is made alone, but not after others."
            )
        return failure

    def shrink(self, run: TestRun, mistake: Mistake | None) -> Failure | None:
        """The failure on a smaller case that still shows the mistake, if there is such a case."""
        if not isinstance(run.failure, FailedCases):
            return None
        comparator, name = run.failure.comparator, self._suite.exercise.to_write[0]

        def shows_mistake(attempt: Attempt) -> bool:
            reply = mistake and self._suite.reply(mistake, name, attempt.case.packed)
            return not reply or comparator.check(attempt.case, reply) is not None

        return self._explainer.shrink(
            run.failure.by_size,
            comparator,
            lambda given: self.retry(given, comparator),
            shows_mistake,
        )

    def general_cause(self, runs: Sequence[TestRun], lead: TestRun) -> Finding | None:
        if lead.test.is_cell:  # it keeps no record of calls
            return None
        from grader.judge.general_causes import CauseFinder  # a right answer does not wait for it

        return CauseFinder(self._suite, self._subject, self._explainer, runs).find(lead)

    def outdated_call(self, lead: TestRun) -> Finding | None:
        error = _error_of(lead)
        return self._explainer.outdated_call(error) if error else None

    def outdated_habit(
        self, runs: Sequence[TestRun], lead: TestRun, cause: str | None
    ) -> Finding | None:
        if lead.reason not in ("wrong", "raised"):
            return None
        return self._explainer.outdated_habit(_error_of(lead), _printed_in(runs), cause)

    def illustration(self, test: str, failure: Failure) -> Illustration | None:
        shown = _shown_attempt(self._failed[test]) if test in self._failed else None
        try:
            return shown and self._explainer.illustration(*shown, failure)
        except Exception:  # too strange an answer to draw
            return None

    def calls_behind(
        self, test: str, failure: Failure
    ) -> tuple[list[CallRecord], list[CallRecord]]:
        """The calls that a failure shows, and the earlier ones whose state it depends on."""
        run = self._failed[test]
        if not isinstance(run.failure, FailedCases):
            return run.calls, []
        shown = self._explainer.shrunken or run.failure.smallest
        if failure.reason != "state":
            return shown.calls, []
        attempts = [attempt for batch in run.batches for attempt in batch.attempts]
        before = list(takewhile(lambda attempt: attempt is not shown, attempts)) or attempts
        fine = (a for a in before[-_EARLIER_CALLS:] if not a.outcome.reply.error)
        return shown.calls, [call for attempt in fine for call in attempt.calls]

    def retry(self, given: Sequence[Any], comparator: Comparator) -> Attempt | None:
        """The attempt at a case that the suite did not make, if it is wrong."""
        case, name = Case(given), self._suite.exercise.to_write[0]
        self._subject.begin_test()
        self._subject.send([call := Call(name, case.packed)])
        try:  # while the runner works
            expected = self._suite.reply(None, name, case.packed)
        finally:
            (outcome,) = self._subject.receive(no_callbacks)
        case.expected_bytes = expected.value
        fault = None if expected.error else comparator.check(case, outcome.reply)
        return fault and Attempt(case, [CallRecord(name, case, outcome)], outcome, call, fault)

    def is_also_wrong(self, test: str, other: Subject) -> bool:
        """On the smallest case that failed a test. One call, so False proves nothing."""
        failure = self._failed[test].failure if test in self._failed else None
        if not (isinstance(failure, FailedCases) and (call := failure.smallest.call)):
            return False
        other.begin_test()
        return bool(failure.comparator.check(failure.smallest.case, call_once(other, call).reply))

    def _is_right_alone(self, run: TestRun) -> bool:
        if not (isinstance(run.failure, FailedCases) and (call := run.failure.smallest.call)):
            return False
        case = run.failure.smallest.case
        self._subject.begin_test()
        outcome = call_once(self._subject, replace(call, alone=True), case.callbacks.answer)
        return run.failure.comparator.check(case, outcome.reply) is None
