"""One test, run against one subject. Its public attributes are the suites' fixtures."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import groupby
from pathlib import Path
from random import Random
from typing import Any

from msgspec.structs import replace

from grader import languages
from grader.bank import Exercise
from grader.judge.cache import CaseCache, remembering
from grader.judge.recorder import CallRecorder, Halted, Raised, RemoteModule, as_data
from grader.judge.runs import FailedCases, JudgedBatch, TestRun
from grader.languages.cases import Args, Attempt, CallbackRegistry, CallRecord, Case
from grader.languages.comparators import Comparator, Property, SameValue, Unchanged
from grader.languages.compare import Tolerance, Unordered
from grader.model.errors import BankError
from grader.model.message import Text, message, tr
from grader.runner import codec, limits, randomness
from grader.runner.protocol import Call, CallOutcome, Reply, Subject, Watch

Script = Callable[..., Any]
_DEFAULT = Tolerance()
_TWO_DECIMALS = Tolerance(abs=0.0051)
_UNLIMITED = 2**62
_WORK_PER_BYTE = 20
_PAIRS_KEPT = 900_000  # as many as fit in a reply


class TestContext:
    """Gives a test its fixtures, and keeps what the subject did in it."""

    __test__ = False

    def __init__(
        self,
        exercise: Exercise,
        subject: Subject,
        reference: Subject,
        seed: str,
        cache: CaseCache,
        earlier: "Sequence[TestRun] | None",
    ) -> None:
        """`earlier` is the subject's runs so far, if the suite has a test of precision."""
        digest = hashlib.sha256(seed.encode("utf-8")).digest()
        self._case_seed = int.from_bytes(digest[:16])
        call_seed = int.from_bytes(digest[16:20])  # tells the runner nothing about the cases
        randomness.seed_randomness(self._case_seed + 1)  # for a suite that uses the modules' own
        self._exercise = exercise
        self._cache = cache
        self._callbacks = CallbackRegistry()
        self._batches = 0
        self._judged_values = False
        self._has_shown_answers = False  # to code of the suite, from which later cases may come
        self._reference = CallRecorder(reference, self._callbacks, call_seed, exercise.is_variable)
        self.recorder = CallRecorder(subject, self._callbacks, call_seed, exercise.is_variable)
        self.learner = RemoteModule(self.recorder)
        self.reference = RemoteModule(self._reference)
        self.cases_judged = 0
        self.judged: list[JudgedBatch] = []
        self.notes: list[Text] = []
        self._earlier = earlier
        self.near_miss: FailedCases | None = None

    @property
    def checks_values(self) -> bool:
        """Whether the test looked at what was returned, other than on the way to an exception."""
        replies = [call.outcome.reply for call in self.recorder.calls if call.watch == Watch()]
        if self._judged_values or not any(reply.error for reply in replies):
            return self._judged_values or bool(replies)
        returned = self.recorder.values_returned.values()
        return any(value != codec.NONE for values in returned for value in values)

    @cached_property
    def random(self) -> Random:
        return Random(self._case_seed)

    @cached_property
    def rng(self) -> Any:
        import numpy as np

        return np.random.default_rng(self._case_seed)

    @cached_property
    def samples(self) -> Any:
        """Cases that are drawn from the real data that the exercise stands on."""
        return languages.get(self._exercise.language).samples(self._exercise, self.random)

    @cached_property
    def tmp_path(self) -> Path:
        """An empty folder that the subject can reach too, even from the sandbox."""
        return self.recorder.subject.new_folder()

    @property
    def notebook(self) -> object:
        """Runs a test that was written as a cell, for otter-grader or nbgrader."""
        self.cases_judged += 1
        self._judged_values = True
        language = languages.get(self._exercise.language)
        return language.notebook_fixture(self._exercise, self.recorder.subject)

    def agree(
        self,
        cases: Iterable[Any] | None = None,
        *,
        variable: str | None = None,
        function: str | None = None,
        script: Script | None = None,
        rel: float | None = None,
        abs: float | None = None,
        **options: Any,
    ) -> None:
        """Each answer equals the reference's. The options are those of the suite's language."""
        language = languages.get(self._exercise.language)
        tolerance = Tolerance(
            _DEFAULT.rel if rel is None else rel, _DEFAULT.abs if abs is None else abs
        )
        if cases is None:
            return self._agree_on_variable(variable, tolerance, **options)
        calls, comparator = language.comparison(cases, lambda: self.random, tolerance, **options)
        self._judge(calls, script or function, comparator, forgives=rel is None and abs is None)

    def precise(self) -> None:
        """No earlier test has let an answer pass in a less exact form, such as rounded."""
        runs = self._earlier or ()
        self.recorder.called.update(*(run.called for run in runs))
        if near_miss := next((run.near_miss for run in runs if run.near_miss), None):
            raise near_miss

    def metric(self, name: str, value: float, *, baseline: float, reference: float) -> None:
        """Shows a model's score beside the verdict, whether the test passes or not."""
        self.notes.append(
            message(
                "{name}: yours is {value}, the baseline's {baseline}, the reference's {reference}.",
                name=name,
                value=f"{value:.3f}",
                baseline=f"{baseline:.3f}",
                reference=f"{reference:.3f}",
            )
        )

    def holds(
        self,
        check: Callable[..., object],
        cases: Iterable[Any],
        *,
        function: str | None = None,
        script: Script | None = None,
    ) -> None:
        """`check(answer, *arguments)` raises no AssertionError."""
        self._judge(cases, script or function, Property(check))

    def unchanged(
        self,
        cases: Iterable[Any],
        *,
        function: str | None = None,
        script: Script | None = None,
        returns_new: bool = False,
    ) -> None:
        """No call changes its arguments."""
        self._judge(cases, script or function, Unchanged(returns_new), Watch(arguments=True))

    def within(
        self,
        cases: Iterable[Any],
        *,
        function: str | None = None,
        comparisons: int | None = None,
        lines: int | None = None,
        depth: int | None = None,
        on: Callable[[Any], Any] | None = None,
    ) -> None:
        """Each answer equals the reference's, and each call keeps to the budget."""
        watch = Watch(comparisons=comparisons, lines=lines, depth=depth)
        self._judge(cases, function, SameValue(on, _DEFAULT), watch, forgives=True)

    def scales(
        self,
        small: Any,
        large: Any,
        *,
        at_most: float,
        function: str | None = None,
        on: Callable[[Any], Any] | None = None,
    ) -> None:
        """Both answers equal the reference's, and the work grows by at most this factor."""
        comparator = SameValue(on, _DEFAULT)
        self.recorder.subject.begin_test(limits.TRACED_SECONDS)
        self._judge(
            [small], function, comparator, Watch(work=_UNLIMITED), True
        )  # may import something
        (attempt,) = self._judge([small], function, comparator, Watch(work=_UNLIMITED), True)
        # An answer that hardly works on the small case may still go over the large one.
        least = _WORK_PER_BYTE * len(attempt.case.packed)
        budget = round(at_most * max(attempt.outcome.reply.work, least))
        self._judge([large], function, comparator, Watch(work=min(budget, _UNLIMITED)), True)

    def compared_pairs(self, *args: Any, function: str | None = None) -> list[tuple[int, int]]:
        """Make one call. Gives the starting positions of the items in each comparison, in order.

        The lower position comes first, and a pair compared twice in a row is listed once.
        """
        name = function or self._exercise.to_write[0]
        self.recorder.call(name, Args(*args), watch=Watch(pairs=True, comparisons=_PAIRS_KEPT))
        pairs = self.recorder.calls[-1].outcome.reply.pairs
        distinct = [(a, b) if a < b else (b, a) for a, b in pairs if a != b]
        return [pair for pair, _ in groupby(distinct)]

    def _agree_on_variable(
        self, name: str | None, tolerance: Tolerance, on: Callable[[Any], Any] | None = None
    ) -> None:
        if not (variable := name or next(iter(self._exercise.variables), "")):
            raise BankError(tr("a test was given no cases"))

        def read(recorder: CallRecorder) -> tuple[bool, Any]:
            value = recorder.call(variable, None)
            value = on(value) if on else value
            return (True, value.items) if isinstance(value, Unordered) else (False, value)

        key = f"on({variable})" if on else variable
        is_unordered, expected = self._reference.derived(key, lambda: read(self._reference))
        case, comparator = Case([]), SameValue(Unordered if is_unordered else None, tolerance)
        if (expected_bytes := as_data(expected)) is None:
            why = tr("{name} is not data, so `agree` needs an `on` that picks a part which is")
            raise BankError(why.format(name=variable))
        case.expected_bytes, start = expected_bytes, len(self.recorder.calls)
        got = as_data(read(self.recorder)[1])
        calls = self.recorder.calls[start:]
        reply = Reply(got) if got else calls[-1].outcome.reply
        self._batches += 1
        if fault := comparator.check(case, reply):
            attempt = Attempt(case, calls, CallOutcome(reply), None, fault)
            raise FailedCases(comparator, {0: attempt}, self._batches)

    def _judge(
        self,
        given: Iterable[Any],
        target: str | Script | None,
        comparator: Comparator,
        watch: Watch = Watch(),
        forgives: bool = False,
    ) -> list[Attempt]:
        cases, comparator = self._cases(given, comparator)
        self._has_shown_answers |= callable(target) or comparator.may_keep_answers
        if callable(target):
            name = f"<{getattr(target, '__name__', '')}>"
            attempts = self._run_scripts(target, cases, comparator, watch)
        else:
            name = target or self._exercise.to_write[0]
            attempts = self._run_batch(name, cases, comparator, watch)
        self.cases_judged += len(attempts)
        self._judged_values |= watch == Watch()
        wrong = {}
        for position, attempt in enumerate(attempts):
            if fault := comparator.check(attempt.case, attempt.outcome.reply):
                attempt.fault = fault
                wrong[position] = attempt
        self.judged.append(JudgedBatch(self._batches, name, comparator, attempts, wrong))
        if wrong and forgives and self._earlier is not None:
            rough = comparator.lenient(_TWO_DECIMALS)
            if not any(rough.check(one.case, one.outcome.reply) for one in wrong.values()):
                self.near_miss = self.near_miss or FailedCases(comparator, wrong, self._batches)
                return attempts
        if wrong:
            raise FailedCases(comparator, wrong, self._batches)
        return attempts

    def _run_batch(
        self, name: str, cases: list[Case], comparator: Comparator, watch: Watch
    ) -> list[Attempt]:
        calls = self.recorder.calls_for(name, cases, watch)
        for case, call in zip(cases, calls, strict=True):
            call.ordered_by, call.is_reordered = comparator.ordered_by, case.is_reordered
        if comparator.needs_reference and "tmp_path" in vars(self):
            self._work_out_answers(cases, calls)  # before the subject can change the files
        self.recorder.subject.send(calls)
        try:  # while the runner works
            if comparator.needs_reference and cases[-1].expected_bytes is None:
                self._work_out_answers(cases, calls)
        finally:
            outcomes = self.recorder.collect()
        if any(outcome.reply.is_prefetched for outcome in outcomes):
            outcomes = self._with_failures_repeated(cases, calls, outcomes, comparator)
        if watch == Watch():
            self.recorder.values_returned[name] += (outcome.reply.value for outcome in outcomes)
        return [
            Attempt(case, [CallRecord(name, case, outcome, watch, call.seed)], outcome, call)
            for case, outcome, call in zip(cases, outcomes, calls, strict=False)
        ]

    def _with_failures_repeated(
        self,
        cases: list[Case],
        calls: list[Call],
        outcomes: list[CallOutcome],
        comparator: Comparator,
    ) -> list[CallOutcome]:
        """A wrong answer counts only as the call itself gives it."""
        wrong = [
            at
            for at, (reply, _) in enumerate(outcomes)
            if reply.is_prefetched and comparator.check(cases[at], reply)
        ]
        if not wrong:
            return outcomes
        if outcomes[-1].reply.error:  # which may have ended the runner
            self.recorder.subject.begin_test()
        plain = [calls[at] for at in wrong]
        plain = [call if call.is_reordered else replace(call, ordered_by=None) for call in plain]
        repeated = dict(zip(wrong, self.recorder.run(plain), strict=False))
        end = max(repeated) + 1 if len(repeated) < len(wrong) else None
        return [repeated.get(at, outcome) for at, outcome in enumerate(outcomes[:end])]

    def _work_out_answers(self, cases: list[Case], calls: list[Call]) -> None:
        asked = (call for case, call in zip(cases, calls, strict=True) if not case.is_reordered)
        outcomes = iter(self._reference.run([replace(call, watch=Watch()) for call in asked]))
        for case in cases:
            if not case.is_reordered:
                reply = next(outcomes).reply
            _expect(case, reply)

    def _run_scripts(
        self, script: Script, cases: list[Case], comparator: Comparator, watch: Watch
    ) -> list[Attempt]:
        attempts = []
        for case in cases:
            if comparator.needs_reference and case.expected_bytes is None:
                _expect(case, _run_script(script, case, self._reference, Watch()).outcome.reply)
            attempts.append(_run_script(script, case, self.recorder, watch))
            error = attempts[-1].outcome.reply.error
            if error and error.cause != "raised":
                break
        return attempts

    def _cases(self, given: Iterable[Any], comparator: Comparator) -> tuple[list[Case], Comparator]:
        """Pack the cases, or recall them from an earlier subject that was given the same."""
        self._batches += 1
        is_own = self.recorder.calls or "tmp_path" in vars(self)  # to this subject
        is_independent = not (is_own or self._has_shown_answers or self._callbacks.objects)
        before = self._random_state() if is_independent else None
        if before and (batch := self._cache.recall(self._batches, before)):
            if batch.after != before:
                self._restore_random_state(batch.after)
            return batch.cases, remembering(comparator, batch)
        callbacks_before = len(self._callbacks.objects)
        cases = [Case(arguments, self._callbacks) for arguments in given]
        if not cases:
            raise BankError(tr("a test was given no cases"))
        # After single calls, the same data still has the same answers. An object may not.
        has_state = "tmp_path" in vars(self) or self._reference.calls
        is_plain = not has_state and all(case.is_plain_data for case in cases)
        if (is_own and not is_plain) or len(self._callbacks.objects) > callbacks_before:
            return cases, comparator
        batch = self._cache.keep(self._batches, cases, before, before and self._random_state())
        return batch.cases, remembering(comparator, batch)

    def _random_state(self) -> tuple[Any, ...]:
        numpy_state = self.rng.bit_generator.state if "rng" in vars(self) else None
        state = self.random.getstate() if "random" in vars(self) else None
        return state, numpy_state, randomness.global_random_state()

    def _restore_random_state(self, state: tuple[Any, ...]) -> None:
        if state[0] is not None:
            self.random.setstate(state[0])
        if state[1] is not None:
            self.rng.bit_generator.state = state[1]
        randomness.set_global_random_state(state[2])


def _run_script(script: Script, case: Case, recorder: CallRecorder, watch: Watch) -> Attempt:
    start, recorder.watch = len(recorder.calls), watch
    try:
        reply = Reply(codec.encode(case.apply(script, RemoteModule(recorder))))
    except (Raised, Halted):
        reply = recorder.calls[-1].outcome.reply
    calls, recorder.calls, recorder.watch = recorder.calls[start:], recorder.calls[:start], Watch()
    for count, call in enumerate(calls, 1):
        if call.case and call.outcome.reply.changed_arguments is not None:
            return Attempt(call.case, calls[:count], call.outcome)
    return Attempt(case, calls, CallOutcome(reply, "".join(call.outcome.printed for call in calls)))


def _expect(case: Case, reply: Reply) -> None:
    if error := reply.error:
        what = f"{error.types[0] if error.types else error.cause}: {error.message}"
        raise BankError(tr("the reference fails on one of the suite's cases ({what})", what=what))
    case.expected_bytes = reply.value
