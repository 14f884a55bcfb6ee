"""The outcome of grading, as plain data. Every use and every report works from these.

Interviews and grading runs store a `Result` as JSON, so a new field needs a default.
"""

from typing import Literal

from msgspec import Struct

from grader.runner.protocol import Cause


class Table(Struct, frozen=True, tag=True):
    columns: list[str]
    rows: list[list[str]]
    rows_left_out: int = 0
    marks: list[str] = []  # a word beside each row, or ""


class Drawing(Struct, frozen=True, tag=True):
    """Lines that must not be wrapped: a tree, a matrix, a traceback."""

    lines: list[str]


Shown = str | Table | Drawing

Reason = Literal["wrong", "order", "changed_input", "state"] | Cause


class Failure(Struct, kw_only=True):
    reason: Reason
    calls: list[str] = []
    exhibits: list[tuple[str, Shown]] = []  # inputs, expected, got, traceback: each labelled
    explanation: str = ""
    printed: str = ""

    @property
    def in_short(self) -> str:
        """On one line, for an exercise's author."""
        shown = ((label, getattr(what, "rows", what)) for label, what in self.exhibits)
        texts = (f"{label} {getattr(what, 'lines', what)}" for label, what in shown)
        return "; ".join(filter(None, [*self.calls, *texts, self.explanation]))


class TestResult(Struct):
    __test__ = False

    name: str
    failure: Failure | None = None
    points: float = 1


class Result(Struct, kw_only=True):
    id: str
    status: Literal["passed", "failed", "not_started"]
    score: float
    seed: int
    tests: list[TestResult] = []
    cases: int = 0
    diagnosis: str | None = None
    lead_test: str | None = None  # the failed test to read first; None if the file itself failed
    of_examples: bool = False  # the statement's examples were run, and not the suite
    notes: list[str] = []  # about how the file was read, such as a notebook's skipped cells
    is_repeatable: bool = True  # False if another machine, or a later try, might judge otherwise

    def share(self, test: TestResult) -> float:
        """What the test is worth, as a part of the whole."""
        return test.points / sum(other.points for other in self.tests)

    def share_earned(self, test: TestResult) -> float:
        return self.share(test) if self.score and not test.failure else 0.0

    @property
    def summary(self) -> str:
        failed = [
            test.name + " (not written)" * (test.failure.reason == "not_started")
            for test in self.tests
            if test.failure
        ]
        if self.status == "not_started":
            return "Not started."
        if failed and self.lead_test is None:
            return "The file did not load, or broke a rule."
        return f"Failed: {'; '.join(failed)}." if failed else ""

    @property
    def passes_earn_nothing(self) -> bool:
        return not self.score and any(test.failure is None for test in self.tests)


class Proof(Struct):
    """What `verify` found out about one exercise."""

    id: str
    problems: list[str] = []
    skipped: list[str] = []
    mistakes: int = 0
    alternatives: int = 0
    examples: int = 0
