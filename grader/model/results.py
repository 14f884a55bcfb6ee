"""The outcome of grading, as plain data. Every use and every report works from these.

Interviews and grading runs store a `Result` as JSON, so a new field needs a default.
"""

from typing import Literal

from msgspec import Struct

from grader.model.illustration import Illustration
from grader.model.message import Text, tr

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


class Table(Struct, frozen=True, tag=True):
    """Rows to show, with each cell already as text."""

    columns: list[str]
    rows: list[list[str]]
    rows_left_out: int = 0
    marks: list[str] = []  # a word beside each row, or ""


class Drawing(Struct, frozen=True, tag=True):
    """Lines that must not be wrapped: a tree, a matrix, a traceback."""

    lines: list[str]


Shown = str | Table | Drawing
Exhibits = list[tuple[str, Shown]]
ERROR, TRACEBACK = tr("error"), tr("at")  # the labels of the exhibits that show no input
EXPECTED, GOT, REFERENCE, YOURS = tr("expected"), tr("got"), tr("reference"), tr("yours")

Reason = Literal["wrong", "order", "changed_input", "state"] | Cause


class Failure(Struct, kw_only=True):
    """Why one test failed, as far as it can be shown."""

    reason: Reason
    calls: list[str] = []
    exhibits: Exhibits = []  # inputs, expected, got, traceback: each labelled
    explanation: Text = ""
    printed: str = ""
    exception: str | None = None  # the name of its class, if one was raised
    missing_package: str | None = None
    bare_traceback: list[str] = []  # with no function's name or depth, which can quote an input
    illustration: Illustration | None = None
    line: int | None = None  # of the answer's own file, where it last ran

    @property
    def in_short(self) -> str:
        """On one line, for an exercise's author."""
        shown = ((label, getattr(what, "rows", what)) for label, what in self.exhibits)
        texts = (f"{label} {getattr(what, 'lines', what)}" for label, what in shown)
        return "; ".join(filter(None, [*self.calls, *texts, str(self.explanation)]))


class TestResult(Struct):
    """One test of a result. It passed if it has no failure."""

    __test__ = False

    name: str
    failure: Failure | None = None
    points: float = 1
    claim: str = ""  # its name without the values of its parameters, if it has any
    is_visible: bool = False  # students were given it, so nothing of it is secret
    is_unproven: bool = False  # the reference need not pass it


class Result(Struct, kw_only=True):
    """The verdict on one submission."""

    id: str
    status: Literal["passed", "failed", "not_started"]
    score: float
    seed: int
    tests: list[TestResult] = []
    cases: int = 0
    diagnosis: str | None = None
    mistake: str | None = None  # the id of the diagnosis, which stays when its wording changes
    lead_test: str | None = None  # the failed test to read first; None if the file itself failed
    of_examples: bool = False  # the statement's examples were run, and not the suite
    notes: list[Text] = []  # about how the file was read, such as a notebook's skipped cells
    is_repeatable: bool = True  # False if another machine, or a later try, might judge otherwise

    def share(self, test: TestResult) -> float:
        """What the test is worth, as a part of the whole."""
        return test.points / sum(other.points for other in self.tests)

    def share_earned(self, test: TestResult) -> float:
        return self.share(test) if self.score and not test.failure else 0.0

    @property
    def first_disproof(self) -> TestResult | None:
        """For the reference's result: the first failed test that it has to pass."""
        return next((test for test in self.tests if test.failure and not test.is_unproven), None)

    @property
    def summary(self) -> str:
        failed = [
            tr("{test} (not written)", test=test.name) if reason == "not_started" else test.name
            for test in self.tests
            if (reason := test.failure and test.failure.reason)
        ]
        if self.status == "not_started":
            return tr("Not started.")
        if failed and self.lead_test is None:
            reasons = {test.failure.reason for test in self.tests if test.failure}
            if "rule" in reasons:
                return tr("The answer broke a rule of the exercise.")
            if "syntax" in reasons:
                return tr("The file has a syntax error, or cannot be read.")
            return tr("The file did not load.")
        return tr("Failed: {tests}.", tests="; ".join(failed)) if failed else ""

    @property
    def has_visible_tests(self) -> bool:
        return any(test.is_visible for test in self.tests)

    @property
    def passes_earn_nothing(self) -> bool:
        return not self.score and any(test.failure is None for test in self.tests)


class Suggestion(str):
    """A finding of `verify` that would give nobody a wrong grade."""


class ReleasedTests(Struct):
    """An exercise's visible tests, as students are given them."""

    files: dict[str, bytes] = {}  # by their paths in the students' bank
    count: int = 0
    values: list[str] = []  # the reference's variables that they hold in full


class Proof(Struct):
    """What `verify` found out about one exercise."""

    id: str
    problems: list[str] = []
    skipped: list[str] = []
    mistakes: int = 0
    alternatives: int = 0
    examples: int = 0
    is_manual: bool = False  # so there is no suite to prove
    advice: list[str] = []
    is_skipped: bool = False  # for lack of a package, so it is neither proven nor at fault
    left_out: list[str] = []  # notes on the variants that are for other versions of a package


def sort_findings(findings: list[str], is_strict: bool) -> tuple[list[str], list[str]]:
    """Those that fail a proof, and those that are only advice."""
    advice = [] if is_strict else [one for one in findings if isinstance(one, Suggestion)]
    return [str(one) for one in findings if one not in advice], list(map(str, advice))
