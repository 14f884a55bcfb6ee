"""The ways in which one answer to one case can be judged."""

import copy
import traceback
from collections.abc import Callable
from types import FunctionType
from typing import Any

from grader.languages.cases import Case, Fault
from grader.languages.compare import Tolerance, difference
from grader.languages.display import is_a, is_labelled, show
from grader.model.message import joined, message, tr
from grader.model.results import Exhibits
from grader.runner import codec
from grader.runner.arguments import snapshot
from grader.runner.protocol import Reply

WRONG_FORM = message("The answer does not have the form that the statement asks for.")


class Comparator:
    """Decides whether an answer is right, and says what to show if it is not."""

    needs_reference = False
    judges_values = True
    criterion: object = None  # equal for comparators that accept the same answers
    has_one_answer = False  # only the reference's is right
    may_keep_answers = False  # it shows them to code that can put them in the test's variables
    ordered_by: tuple[str, ...] = ()
    uncached: "Comparator | None" = None  # the original, if this one remembers its findings
    _tolerance = Tolerance()

    def check(self, case: Case, reply: Reply) -> Fault | None:
        if reply.error:
            return Fault(reason=reply.error.cause)
        if self.needs_reference and reply.value == case.expected_bytes:
            return None
        try:
            return self.fault(case, reply)
        except Exception as error:  # the suite's own code could not make sense of the answer
            lacks = message("It lacks the key {key}.", key=str(error))
            explanation = joined(WRONG_FORM, lacks if isinstance(error, KeyError) else "")
            return Fault(explanation, suite_error=str(error) or repr(error))

    def fault(self, case: Case, reply: Reply) -> Fault | None:
        raise NotImplementedError

    @property
    def tolerance(self) -> Tolerance:
        return self._tolerance

    def compared_parts(self, expected: Any, got: Any) -> tuple[Any, Any]:
        return expected, got

    def lenient(self, tolerance: Tolerance) -> "Comparator":
        """One that also accepts the right values in a less exact form."""
        other = copy.copy(self.uncached or self)
        other._tolerance = tolerance
        return other

    def same(self, case: Case, one: Any, other: Any) -> bool:
        """Whether two wrong answers are the same wrong answer."""
        return not difference(one, other, Tolerance())

    def exhibits(self, case: Case, reply: Reply) -> Exhibits:
        return [] if reply.error else labelled_parts(tr("got"), codec.decode(reply.value))


def labelled_parts(label: str, value: Any) -> Exhibits:
    """One exhibit, or one for each part of a tuple that holds a matrix, frame or tree."""
    if isinstance(value, tuple) and len(value) <= 4:
        parts = [(f"{label}[{at}]", show(part)) for at, part in enumerate(value)]
        if not all(isinstance(shown, str) for _, shown in parts):
            return parts
    return [(label, show(value))]


class SameValue(Comparator):
    """The answer, or the part of it that `on` picks, equals the reference's."""

    needs_reference = True

    def __init__(
        self, on: Callable[[Any], Any] | None = None, tolerance: Tolerance = Tolerance()
    ) -> None:
        self._is_partial = on is not None
        self.has_one_answer = on is None
        self.criterion = _identity(on)
        is_plain = isinstance(on, FunctionType) and not (on.__closure__ or on.__defaults__)
        self.may_keep_answers = not (on is None or is_plain or isinstance(on, type))
        self._on = on or (lambda answer: answer)
        self._tolerance = tolerance

    def fault(self, case: Case, reply: Reply) -> Fault | None:
        assert case.expected_bytes is not None
        # Decoded anew for `on`, which may change what it is given.
        whole = codec.decode(case.expected_bytes) if self._is_partial else case.expected
        expected, got = self._on(whole), self._on(codec.decode(reply.value))
        found = difference(expected, got, self._tolerance)
        if found is None:
            return None
        is_table = self._is_partial and is_labelled(whole)
        if is_table and _are_renumbered(expected, got) and len(expected) == len(whole):
            # Those numbers are not the labels of the rows that the learner is shown.
            if len(expected) != len(got):
                rows = message(
                    "The number of rows should be {due}, but is {found}.",
                    due=len(expected),
                    found=len(got),
                )
                return Fault(rows)
            if found != difference(case.expected, codec.decode(reply.value), self._tolerance):
                found = found._replace(where="")
        # A position within the compared part would be read as one within the whole answer.
        is_misleading = self._is_partial and found.is_at_an_index
        return Fault((found._replace(where="") if is_misleading else found).sentence)

    def compared_parts(self, expected: Any, got: Any) -> tuple[Any, Any]:
        return self._on(copy.deepcopy(expected)), self._on(copy.deepcopy(got))

    def same(self, case: Case, one: Any, other: Any) -> bool:
        loosest = Tolerance(*map(max, self._tolerance, Tolerance()))
        return not difference(self._on(one), self._on(other), loosest)

    def exhibits(self, case: Case, reply: Reply) -> Exhibits:
        return labelled_parts(tr("expected"), case.expected) + super().exhibits(case, reply)


def _are_renumbered(*tables: Any) -> bool:
    return all(is_labelled(one) and is_a(one.index, "pandas", "RangeIndex") for one in tables)


class Property(Comparator):
    """The suite's own check accepts the answer."""

    may_keep_answers = True

    def __init__(self, check: Callable[..., object]) -> None:
        self._check = check
        self.criterion = _identity(check)

    def fault(self, case: Case, reply: Reply) -> Fault | None:
        try:
            returned = case.apply(self._check, codec.decode(reply.value))
        except AssertionError as error:
            *_, (frame, line) = traceback.walk_tb(error.__traceback__)
            code, said = frame.f_code, str(error)
            is_fixed_text = bool(said) and said in code.co_consts
            return Fault(said, check=(code.co_filename, line), is_fixed_text=is_fixed_text)
        if returned is not None:  # or a check that returned False would pass everything
            raise TypeError(tr("a check for `holds` must assert, not return"))
        return None


class Unchanged(Comparator):
    """The call did not modify its arguments."""

    judges_values = False

    def __init__(self, returns_new: bool) -> None:
        self._returns_new = returns_new

    def fault(self, case: Case, reply: Reply) -> Fault | None:
        if reply.changed_arguments is not None:
            return Fault(
                message("The call changed its input, which the caller still needs."),
                "changed_input",
            )
        if self._returns_new and reply.returned_argument:
            return Fault(message("It returned the very object that it was given, not a new one."))
        return None

    def exhibits(self, case: Case, reply: Reply) -> Exhibits:
        if reply.changed_arguments in (None, codec.NONE):  # or left in a state that cannot be sent
            return []
        assert reply.changed_arguments
        *sent, marks = codec.decode(snapshot([*case.args, *case.kwargs.values()]))
        *left, new_marks = codec.decode(reply.changed_arguments)
        changed = [now for was, now in zip(sent, left, strict=True) if _differ(was, now)]
        exhibits: Exhibits = [(tr("left as"), show(argument)) for argument in changed]
        if added := sorted(set(new_marks) - set(marks)):
            exhibits.append(
                (tr("added"), tr("the attribute {names} on nodes", names=", ".join(added)))
            )
        return exhibits


def _identity(function: object) -> object:
    """A lambda is made anew each time that its test runs."""
    is_plain = isinstance(function, FunctionType) and not function.__closure__
    return getattr(function, "__code__", None) if is_plain else function


def _differ(one: object, other: object) -> bool:
    return codec.encode(one) != codec.encode(other)
