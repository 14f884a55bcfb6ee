"""Gathers a submission's calls as evidence, for a failure that no known mistake accounts for."""

import warnings
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from grader.judge.loaded_suite import LoadedSuite
from grader.judge.runs import FailedAssertion, FailedCases, JudgedBatch, TestRun
from grader.judge.subjects import Disqualified
from grader.languages.cases import CallRecord, Case
from grader.languages.causes.evidence import Evidence, Finding, Observation
from grader.languages.comparators import SameValue
from grader.languages.explainer import Explainer
from grader.model.errors import Cancelled, MachineError
from grader.model.message import Text, joined, message
from grader.runner.protocol import Call, Reply, Subject, Watch, call_once

# A changed input may be one on which even the reference never ends.
_BOUNDED = Watch(lines=200_000)
_MOST_REPLAYED = 20
_ENOUGH_CASES = 5
_FORMULAS = {"off_by_one", "constant_factor", "constant_offset", "size_factor"}
_IMPRECISE = Finding(
    "rounded",
    message("The numbers are right to about two decimals, but no further."),
    message("Is a value rounded, at the end or on the way?"),
)


class CauseFinder:
    """Finds the general cause of one submission's failures."""

    def __init__(
        self, suite: LoadedSuite, subject: Subject, explainer: Explainer, runs: Sequence[TestRun]
    ) -> None:
        self._suite = suite
        self._subject = subject
        self._explainer = explainer
        self._runs = runs
        self._can_probe = True
        self._observations = cache(lambda run: list(self._observe(run)))

    def find(self, lead: TestRun) -> Finding | None:
        try:
            with warnings.catch_warnings(action="ignore"):
                found = self._find(lead)
        except (Cancelled, MachineError):
            raise
        except Exception:  # too strange an answer to analyse, which must not cost it its verdict
            found = None
        if lead.test.checks_precision and lead.reason == "wrong":
            return found if found and found.id in ("rounded", "text_for_date") else _IMPRECISE
        return found

    def _find(self, lead: TestRun) -> Finding | None:
        own = [call for call in self._observations(lead) if call.fault]
        if not own:
            return None
        first = min(own, key=_size)
        seen = [c for run in self._runs for c in self._observations(run) if c.name == first.name]
        right = _distinct([c for c in seen if _is_right(c, first)])
        failed = [call for call in seen if call.fault]
        alike = [call for call in failed if _manner(call) == _manner(first)]
        in_test = [call for call in own if call in alike]

        def explain(wrong: list[Observation]) -> Finding | None:
            cases = {call.case.packed for call in wrong}
            return self._explainer.general_cause(
                Evidence(
                    sorted(_distinct(wrong), key=_size),
                    [call for call in right if call.case.packed not in cases],
                    self._probe,
                    is_complete=len(wrong) == len(alike),
                    is_otherwise_right=len(wrong) == len(failed),
                )
            )

        found = explain(alike)
        if (not found or found.is_vague) and len(in_test) < len(alike):  # there may be two faults
            narrower = explain(in_test)
            # One test's few small cases are alike in many ways by chance.
            if narrower and narrower.id in _FORMULAS and len(_distinct(in_test)) < _ENOUGH_CASES:
                narrower = None
            if narrower and (not found or not narrower.is_vague):
                return _within(message('In the test "{claim}":', claim=lead.test.claim), narrower)
        if found and not first.name.startswith("<") and len(self._suite.exercise.to_write) > 1:
            return _within(message("In `{name}`:", name=_bare(first.name)), found)
        return found

    def _observe(self, run: TestRun) -> Iterator[Observation]:
        if run.test.checks_precision and isinstance(run.failure, FailedCases):
            for earlier in self._runs:
                for batch in earlier.batches:
                    if earlier.passed and batch.wrong:
                        yield from self._of_batch(earlier, batch)
        for batch in run.batches:
            if not batch.wrong or _is_failure_of(run, batch):
                yield from self._of_batch(run, batch)
        if isinstance(run.failure, FailedAssertion):
            yield from self._of_assertion(run, run.failure)
        elif run.passed:
            for name, case, (reply, _), *_ in run.calls:
                if case:
                    yield Observation(name, case, reply, None, SameValue())

    def _of_batch(self, run: TestRun, batch: JudgedBatch) -> Iterator[Observation]:
        comparator, theirs = batch.comparator, {}
        if batch.wrong and not comparator.needs_reference:
            for other in self._suite.run_variant(run.test, None).batches:
                if other.number == batch.number:
                    theirs = {one.case.packed: one.outcome.reply for one in other.attempts}
        for position, attempt in enumerate(batch.attempts):
            case, reference = attempt.case, theirs.get(attempt.case.packed)
            if comparator.needs_reference and case.expected_bytes is not None:
                reference = Reply(case.expected_bytes)
            is_repeatable = attempt.call and case.is_plain_data and comparator.needs_reference
            yield Observation(
                batch.name,
                case,
                attempt.outcome.reply,
                attempt.fault if position in batch.wrong else None,
                comparator,
                reference,
                comparator.has_one_answer,
                attempt.call.seed if attempt.call and is_repeatable else None,
            )

    def _of_assertion(self, run: TestRun, failure: FailedAssertion) -> Iterator[Observation]:
        """The reference's run of the same test shows what each of these calls should give."""
        theirs = self._suite.run_variant(run.test, None).calls
        count = len(run.calls)
        if not count or list(map(_key, run.calls)) != list(map(_key, theirs[:count])):
            return
        name, case, (reply, _), *_ = run.calls[-1]
        reference = theirs[count - 1].outcome.reply
        is_only_answer = reply.value in failure.equated
        is_plain = bool(case and case.is_plain_data and "." not in name and " " not in name)
        seed = 0 if is_plain and (is_only_answer or reply.error) and not reference.error else None
        last = Observation(
            name,
            case or Case([]),
            reply,
            failure.fault,
            SameValue(),
            reference,
            is_only_answer,
            seed,
        )
        if reply.error or reference.error or _differs(reply, reference):
            yield last
        for ours, other in zip(run.calls[:-1], theirs, strict=False):
            if ours.case and not _differs(ours.outcome.reply, other.outcome.reply):
                yield Observation(ours.name, ours.case, ours.outcome.reply, None, SameValue())
        # The test stopped at its first failure, and the calls that it did not reach say more.
        for later in theirs[count:][:_MOST_REPLAYED] if is_only_answer else ():
            is_like = later.name == name and later.case and later.case.is_plain_data
            if is_like and later.case and (again := self._probe(last, later.case.as_given())):
                yield again

    def _probe(self, like: Observation, given: Any) -> Observation | None:
        if like.seed is None or not self._can_probe:
            return None
        case = Case(given)
        call = Call(like.name, case.packed, like.seed, watch=_BOUNDED)
        reference = self._suite.reply(None, like.name, case.packed, like.seed, _BOUNDED)
        if reference.error:
            return None
        try:
            self._subject.begin_test()
            reply = call_once(self._subject, call).reply
        except Disqualified:  # on an input of ours, so it does not count against the answer
            self._can_probe = False
            return None
        if reply.error and reply.error.cause != "raised":
            self._can_probe = False
            return None
        case.expected_bytes = reference.value
        comparator = like.comparator.uncached or like.comparator
        fault = comparator.check(case, reply)
        return Observation(
            like.name, case, reply, fault, comparator, reference, like.is_only_answer, like.seed
        )


def _within(scope: Text, found: Finding) -> Finding:
    return found._replace(observed=joined(scope, found.observed))


def _bare(name: str) -> str:
    """Without the name of a held object, which follows the name of its class."""
    return name.rpartition(" ")[2].rpartition(".")[2]


def _is_failure_of(run: TestRun, batch: JudgedBatch) -> bool:
    """False of answers that were let pass, as they are only imprecise."""
    return isinstance(run.failure, FailedCases) and run.failure.wrong is batch.wrong


def _is_right(call: Observation, failing: Observation) -> bool:
    """To pass a check of another part of the answer is not enough."""
    comparator = call.comparator
    if call.fault or call.reply.error or not comparator.judges_values:
        return False
    is_like = comparator.has_one_answer or comparator.criterion == failing.comparator.criterion
    is_same = call.reference is not None and call.reference.value == call.reply.value
    return is_like or is_same or failing.reply.error is not None


def _manner(call: Observation) -> tuple[object, ...]:
    assert call.fault
    wants_exception = bool(call.reference and call.reference.error)
    return (
        call.fault.reason,
        wants_exception,
        call.comparator.judges_values or call.reply.error is not None,
    )


def _size(call: Observation) -> int:
    return len(call.case.packed)


def _distinct(calls: Sequence[Observation]) -> list[Observation]:
    return list({call.case.packed: call for call in reversed(calls)}.values())[::-1]


def _key(call: CallRecord) -> tuple[str, bytes | None]:
    return _bare(call.name), call.case.packed if call.case else None


def _differs(ours: Reply, theirs: Reply) -> bool:
    if ours.error or theirs.error:
        return not (ours.error and theirs.error)
    case = Case([])
    case.expected_bytes = theirs.value
    return SameValue().check(case, ours) is not None
