"""What a suite declares besides its tests."""

from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Any, Literal, TypeVar

T = TypeVar("T")
Band = Literal["slip", "slow", "wrong"]
_MARK = "_dsdrill_declares"


@dataclass(frozen=True, eq=False)
class Variant:
    """The reference with one function or class swapped. For SQL, `code()` gives a query."""

    code: Any
    replaces: str | None

    @property
    def name(self) -> str:
        return str(self.code.__name__)


@dataclass(frozen=True, eq=False)
class Mistake(Variant):
    """A known wrong answer. Its name is its id in a learner's progress."""

    diagnosis: str
    match: Literal["answers", "failures"]
    band: Band | None


@dataclass(frozen=True, eq=False)
class Alternative(Variant):
    """A right answer that is built in another way than the reference."""

    answers_only: bool


def mistake(
    diagnosis: str,
    band: Band | None = None,
    *,
    replaces: str | None = None,
    match: Literal["answers", "failures"] = "answers",
) -> Callable[[T], T]:
    """Declare a plausible wrong solution, with the sentence for a learner who makes it.

    A learner makes it if they give the same wrong answers. Where the wrong answers differ from
    one way of writing it to the next, `match="failures"` asks only that the same tests fail.
    `verify` holds the mistake's score to its band.
    """
    return lambda code: _mark(code, Mistake(code, replaces, diagnosis, match, band))


def alternative(
    code: Any = None, /, *, replaces: str | None = None, answers_only: bool = False
) -> Any:
    """Declare a right solution built another way. `answers_only` spares it the side checks."""

    def declare(code: T) -> T:
        return _mark(code, Alternative(code, replaces, answers_only))

    return declare(code) if code else declare


def side_check(test: T) -> T:
    """Mark a test that does not show that any answer is right, so it cannot earn alone."""
    return _mark(test, side_check)


def essential(test: T) -> T:
    """Mark a test whose failure scores 0, as for a quicksort handed in as a merge sort."""
    return _mark(test, essential)


def variants(module: ModuleType, kind: type[T]) -> list[T]:
    return [found for found in map(declared, vars(module).values()) if isinstance(found, kind)]


def _mark(code: T, declaration: object) -> T:
    setattr(code, _MARK, declaration)
    return code


def declared(code: object) -> object:
    return getattr(code, "__dict__", {}).get(_MARK)  # not inherited by a subclass
