"""A test, and how it went for one subject. A run is data: nothing in it can be called again."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import pytest

from grader.languages.cases import Attempt, CallRecord, FailedCell, Fault
from grader.languages.comparators import Comparator
from grader.model.message import Text
from grader.model.results import Failure, Reason, TestResult


@dataclass(frozen=True, eq=False)
class SuiteTest:
    """One test of a suite, with what the suite declares about it."""

    name: str  # the claim that the learner reads
    claim: str  # the same without its parameters
    points: float
    seconds: float | None
    is_essential: bool
    is_marked_side_check: bool
    item: pytest.Function

    @cached_property
    def is_visible(self) -> bool:
        return self.item.get_closest_marker("visible") is not None

    @property
    def is_cell(self) -> bool:
        """Whether it goes on from where the test before it left the notebook."""
        return "notebook" in self.item.fixturenames

    @cached_property
    def is_unproven(self) -> bool:
        return self.item.get_closest_marker("unproven") is not None

    @property
    def checks_precision(self) -> bool:
        return "precise" in self.item.fixturenames

    def result(self, failure: Failure | None) -> TestResult:
        claim = "" if self.claim == self.name else self.claim
        return TestResult(self.name, failure, self.points, claim, self.is_visible, self.is_unproven)


class FailedCases(BaseException):
    """Ends a test whose cases got wrong answers. It is no Exception, so no suite catches it."""

    def __init__(self, comparator: Comparator, wrong: dict[int, Attempt], batch: int) -> None:
        self.comparator = comparator
        self.wrong = wrong  # by the case's position in the batch
        self.batch = batch
        self.by_size = sorted(wrong.values(), key=lambda attempt: len(attempt.case.packed))
        self.smallest = self.by_size[0]
        self.fault = self.smallest.fault


class FailedAssertion(NamedTuple):
    """A test that made its calls one by one did not accept the last of them."""

    fault: Fault
    line: int  # of the suite
    equated: tuple[bytes, ...] = ()  # the two sides, if it was a plain `assert a == b`
    cell: FailedCell | None = None


class JudgedBatch(NamedTuple):
    """The attempts at the cases of one use of a fixture."""

    number: int
    name: str  # of the function, or of a script in angle brackets
    comparator: Comparator
    attempts: list[Attempt]
    wrong: dict[int, Attempt]  # by position


@dataclass(eq=False)
class TestRun:
    """How one test went for one subject."""

    __test__ = False

    test: SuiteTest
    failure: FailedCases | FailedAssertion | None
    calls: list[CallRecord]  # only those that the suite made one by one
    cases: int  # those calls too
    values_returned: dict[str, list[bytes]]  # by function, where no budget or input was watched
    called: set[str]  # the functions and classes of the module
    near_miss: FailedCases | None  # answers that were let pass, as they are only imprecise
    is_side_check: bool
    is_skipped: bool
    batches: list[JudgedBatch]
    notes: list[Text]

    @property
    def passed(self) -> bool:
        return self.failure is None

    @property
    def earned(self) -> float:
        """A notebook's cell may fail, and still give some of its points."""
        cell = self.failure.cell if isinstance(self.failure, FailedAssertion) else None
        return self.test.points * (cell.share if cell else self.passed)

    @property
    def reason(self) -> Reason | None:
        return self.failure.fault.reason if self.failure else None
