"""One test, run against one subject. Its public methods are the suites' fixtures."""

import hashlib
import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace

from grader.bank import Exercise
from grader.bank.databases import Database, inserts, reversed_rows
from grader.judge.recorder import Functions, Halted, Made, Party, Raised
from grader.judge.subjects import Subject
from grader.judge.suite_state import global_random_state, set_global_random_state
from grader.languages.cases import Args, Case, Lent, Twin
from grader.languages.comparators import WRONG_FORM, Fault, Property, SameValue, Standard, Unchanged
from grader.languages.compare import Tolerance
from grader.languages.python.executor import seed_randomness
from grader.languages.sql.comparator import SameRows
from grader.model.errors import BankError
from grader.runner import codec, limits
from grader.runner.host.process import Outcome
from grader.runner.protocol import Answer, Call, Reply, Watch

Script = Callable[..., Any]
_NONE = codec.encode(None)
_DEFAULT = Tolerance()
_UNLIMITED = 2**62
_WORK_PER_BYTE = 20
_PAIRS_KEPT = 900_000  # as many as fit in a reply


@dataclass
class Attempt:
    """What a subject did on one case."""

    case: Case
    made: list[Made]
    outcome: Outcome
    call: Call | None = None  # where it was a single call, which can be made again
    fault: Fault = Fault()


class WrongAnswers(BaseException):
    def __init__(self, standard: Standard, wrong: dict[int, Attempt], batch: int) -> None:
        self.standard = standard
        self.wrong = wrong
        self.batch = batch


@dataclass
class Generated:
    """Cases as they were made, with the state of the generators before and after."""

    cases: list[Case]
    before: Any  # None if they may depend on the answers to earlier cases
    after: Any


class Step(NamedTuple):
    """One use of a fixture that judges cases."""

    cases: list[Case]
    target: str | Script | None
    standard: Standard
    watch: Watch


class Trial:
    def __init__(
        self,
        exercise: Exercise,
        subject: Subject,
        reference: Subject,
        seed_text: str,
        memory: dict[int, Generated],
    ) -> None:
        digest = hashlib.sha256(seed_text.encode("utf-8")).digest()
        self._case_seed = int.from_bytes(digest[:16])
        call_seed = int.from_bytes(digest[16:20])  # tells the runner nothing about the cases
        self._exercise = exercise
        self._memory = memory
        self._lent = Lent()
        self._batches = 0
        self.party = Party(subject, self._lent, call_seed)
        self._reference = Party(reference, self._lent, call_seed)
        self.learner = Functions(self.party)
        self.reference = Functions(self._reference)
        self.cases_judged = 0
        self._judged_values = False
        self._has_shown_answers = False  # to code of the suite, from which later cases may come
        self.steps: list[Step] = []
        self.is_replayable = True
        self.met_wrong_form: Exception | None = None

    @property
    def checks_values(self) -> bool:
        """Whether the test looked at what was returned, other than on the way to an exception."""
        if self._judged_values:
            return True
        replies = [made.outcome.reply for made in self.party.made if made.watch == Watch()]
        if not any(reply.error for reply in replies):
            return bool(replies)
        returned = self.party.values_returned.values()
        return any(value != _NONE for values in returned for value in values)

    @cached_property
    def random(self) -> Random:
        return Random(self._case_seed)

    @cached_property
    def rng(self) -> Any:
        import numpy as np

        return np.random.default_rng(self._case_seed)

    def seed_global_randomness(self) -> None:
        """For a suite that draws from the `random` or `np.random` module itself."""
        seed_randomness(self._case_seed + 1)

    def agree(
        self,
        cases: Iterable[Any],
        *,
        function: str | None = None,
        script: Script | None = None,
        on: Callable[[Any], Any] | None = None,
        rel: float = _DEFAULT.rel,
        abs: float = _DEFAULT.abs,
    ) -> None:
        """Each answer, or the part of it that `on` picks, equals the reference's."""
        self._judge(cases, script or function, SameValue(on, Tolerance(rel, abs)))

    def agree_on_rows(
        self,
        databases: Iterable[Database],
        *,
        ordered_by: Sequence[str] = (),
        rel: float = _DEFAULT.rel,
        abs: float = _DEFAULT.abs,
    ) -> None:
        """On each database, however its rows are stored, the query gives the reference's rows."""

        def cases() -> Iterator[Args]:
            for database in databases:
                stored = {
                    name: self.random.sample(rows, len(rows)) for name, rows in database.items()
                }
                yield Args(inserts(stored))
                if (backwards := reversed_rows(stored)) != stored:
                    yield Twin(inserts(backwards))

        self._judge(cases(), None, SameRows(ordered_by, Tolerance(rel, abs)))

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
        self._judge(cases, function, SameValue(on, _DEFAULT), watch)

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
        standard = SameValue(on, _DEFAULT)
        self.is_replayable = False
        self.party.subject.begin_test(limits.TRACED_SECONDS)
        self._judge([small], function, standard, Watch(work=_UNLIMITED))  # may import something
        (attempt,) = self._judge([small], function, standard, Watch(work=_UNLIMITED))
        # An answer that hardly works on the small case may still go over the large one.
        least = _WORK_PER_BYTE * len(attempt.case.packed)
        budget = round(at_most * max(attempt.outcome.reply.work, least))
        self._judge([large], function, standard, Watch(work=min(budget, _UNLIMITED)))

    def compared_pairs(self, *args: Any, function: str | None = None) -> list[tuple[int, int]]:
        """Make one call. Gives the starting positions of the items in each comparison, in order.

        The lower position comes first, and a pair compared twice in a row is listed once.
        """
        name = function or self._exercise.to_write[0]
        self.party.call(name, Args(*args), watch=Watch(pairs=True, comparisons=_PAIRS_KEPT))
        pairs = self.party.made[-1].outcome.reply.pairs
        distinct = [(a, b) if a < b else (b, a) for a, b in pairs if a != b]
        return [pair for pair, _ in groupby(distinct)]

    def _judge(
        self,
        given: Iterable[Any],
        target: str | Script | None,
        standard: Standard,
        watch: Watch = Watch(),
    ) -> list[Attempt]:
        cases = self._cases(given)
        is_kept = self._batches in self._memory and self._memory[self._batches].cases is cases
        self._has_shown_answers |= callable(target) or standard.may_keep_answers
        self.is_replayable &= is_kept and not self._has_shown_answers
        self.steps.append(Step(cases, target, standard, watch))
        return self._take(self.steps[-1])

    def replay(self, steps: list[Step]) -> None:
        """Judge as the test did for an earlier subject, without making its cases again."""
        for step in steps:
            self._batches += 1
            self._take(step)

    def _take(self, step: Step) -> list[Attempt]:
        cases, target, standard, watch = step
        if callable(target):
            attempts = self._run_scripts(target, cases, standard, watch)
        else:
            attempts = self._run_batch(target or self._exercise.to_write[0], cases, standard, watch)
        self.cases_judged += len(attempts)
        self._judged_values |= watch == Watch()
        wrong = {}
        for position, attempt in enumerate(attempts):
            if fault := self.fault(standard, attempt.case, attempt.outcome.reply):
                attempt.fault = fault
                wrong[position] = attempt
        if wrong:
            raise WrongAnswers(standard, wrong, self._batches)
        return attempts

    def try_one_more(self, given: Any, standard: Standard) -> Attempt | None:
        """After the test: the attempt at a case that the suite did not make, if it is wrong."""
        case, name = Case(given, self._lent), self._exercise.to_write[0]
        (call,) = self.party.calls_for(name, [case], Watch())
        self.party.subject.begin_test()
        self.party.subject.send([call])
        try:
            expected = _answer_to(self._reference.subject, name, case.packed)
        finally:
            (outcome,) = self.party.collect()
        case.expected_bytes = expected.value
        fault = None if expected.error else self.fault(standard, case, outcome.reply)
        return Attempt(case, [Made(name, case, outcome)], outcome, call, fault) if fault else None

    def is_wrong(self, variant: Subject, case: Case, standard: Standard) -> bool:
        reply = _answer_to(variant, self._exercise.to_write[0], case.packed)
        return self.fault(standard, case, reply) is not None

    def fault(self, standard: Standard, case: Case, reply: Reply) -> Fault | None:
        if reply.error:
            return Fault(reason=reply.error.cause)
        if standard.needs_reference and reply.value == case.expected_bytes:
            return None
        try:
            if standard.needs_reference and not standard.may_keep_answers:
                return case.remember("fault", reply.value, lambda: standard.fault(case, reply))
            return standard.fault(case, reply)
        except Exception as error:  # the suite's own code could not make sense of the answer
            self.met_wrong_form = error
            lacks = f" It lacks the key {error}." if isinstance(error, KeyError) else ""
            return Fault(WRONG_FORM + lacks)

    def _run_batch(
        self, name: str, cases: list[Case], standard: Standard, watch: Watch
    ) -> list[Attempt]:
        calls = self.party.calls_for(name, cases, watch)
        for case, call in zip(cases, calls, strict=True):
            call.twin_order = standard.ordered_by if case.is_twin else None
        self.party.subject.send(calls)
        try:  # while the runner works
            if standard.needs_reference and cases[-1].expected_bytes is None:
                self._work_out_answers(cases, calls)
        finally:
            outcomes = self.party.collect()
        if watch == Watch():
            self.party.values_returned[name] += (outcome.reply.value for outcome in outcomes)
        return [
            Attempt(case, [Made(name, case, outcome, watch)], outcome, call)
            for case, outcome, call in zip(cases, outcomes, calls, strict=False)
        ]

    def _work_out_answers(self, cases: list[Case], calls: list[Call]) -> None:
        asked = (call for case, call in zip(cases, calls, strict=True) if not case.is_twin)
        outcomes = iter(self._reference.run([replace(call, watch=Watch()) for call in asked]))
        for case in cases:
            if not case.is_twin:
                reply = next(outcomes).reply
            self._expect(case, reply)

    def _run_scripts(
        self, script: Script, cases: list[Case], standard: Standard, watch: Watch
    ) -> list[Attempt]:
        attempts = []
        for case in cases:
            if standard.needs_reference and case.expected_bytes is None:
                self._expect(case, self._run_script(script, case, self._reference).outcome.reply)
            attempts.append(self._run_script(script, case, self.party, watch))
            error = attempts[-1].outcome.reply.error
            if error and error.cause != "raised":
                break
        return attempts

    def _run_script(
        self, script: Script, case: Case, party: Party, watch: Watch = Watch()
    ) -> Attempt:
        start, party.watch = len(party.made), watch
        try:
            reply = Reply(codec.encode(case.apply(script, Functions(party))))
        except (Raised, Halted):
            reply = party.made[-1].outcome.reply
        made, party.made, party.watch = party.made[start:], party.made[:start], Watch()
        for count, call in enumerate(made, 1):
            if call.case and call.outcome.reply.changed_arguments is not None:
                return Attempt(call.case, made[:count], call.outcome)
        printed = "".join(call.outcome.printed for call in made)
        return Attempt(case, made, Outcome(reply, printed))

    def _expect(self, case: Case, reply: Reply) -> None:
        if error := reply.error:
            what = f"{error.types[0] if error.types else error.cause}: {error.message}"
            raise BankError(f"the reference fails on one of the suite's cases ({what})")
        case.expected_bytes = reply.value

    def _cases(self, given: Iterable[Any]) -> list[Case]:
        """Pack the cases, or recall them from an earlier subject that was given the same."""
        self._batches += 1
        before = self._random_state()
        known = self._memory.get(self._batches)
        is_independent = not (self.party.made or self._has_shown_answers or self._lent.objects)
        if known and known.before == before and is_independent:
            self._restore_random_state(known.after)
            return known.cases
        lent_before = len(self._lent.objects)
        cases = [Case(arguments, self._lent) for arguments in given]
        if not cases:
            raise BankError("a test was given no cases")
        if len(self._lent.objects) > lent_before:  # the subject can change those
            return cases
        if is_independent:
            self._memory[self._batches] = Generated(cases, before, self._random_state())
        elif known and [case.packed for case in known.cases] == [case.packed for case in cases]:
            return known.cases
        elif not self.party.made:
            self._memory[self._batches] = Generated(cases, None, None)
        return cases

    def _random_state(self) -> tuple[Any, ...]:
        numpy_state = self.rng.bit_generator.state if "rng" in vars(self) else None
        state = self.random.getstate() if "random" in vars(self) else None
        return state, numpy_state, pickle.dumps(global_random_state())

    def _restore_random_state(self, state: tuple[Any, ...]) -> None:
        if state[0] is not None:
            self.random.setstate(state[0])
        if state[1] is not None:
            self.rng.bit_generator.state = state[1]
        set_global_random_state(pickle.loads(state[2]))


@lru_cache(maxsize=2000)
def _answer_to(trusted: Subject, name: str, arguments: bytes) -> Reply:
    """Kept, since those who make the same mistake have a database shrunk by the same steps."""
    trusted.send([Call(name, arguments)])
    return trusted.receive(lambda _: Answer())[0].reply
