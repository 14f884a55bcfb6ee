"""The general cause of a Python answer's failure."""

import builtins
from collections.abc import Callable, Sequence
from math import isclose
from typing import Any

from grader.languages.causes.cells import is_no_coincidence, is_number
from grader.languages.causes.differences import DifferenceFinder
from grader.languages.causes.evidence import (
    Evidence,
    Finding,
    Observation,
    combined,
    is_public,
    wrong_throughout,
)
from grader.languages.causes.structure import aligned_cells, items_of
from grader.languages.compare import Tolerance, Unordered, cells_of, difference
from grader.languages.display import is_a
from grader.languages.python.exception_hints import hint_on_exception
from grader.languages.python.failing_inputs import FailingInputs
from grader.languages.python.input_traits import contents
from grader.model.message import Text, message
from grader.runner import codec
from grader.runner.arguments import snapshot
from grader.runner.protocol import Error
from grader.runner.trees import Node

_COMPARED = 40  # of the wrong answers; the smallest show the difference as well as any
_SMALL_BYTES = 2000
# Inputs on which these do no harm are luck, and would only distract.
_WHATEVER_THE_INPUT = {"rounded", "truncated", "same_answer", "constant_factor", "misaligned"}
_HINTS: dict[str, Text] = {
    "ZeroDivisionError": message("Which divisor can be 0?"),
    "IndexError": message("Which position can be past the end?"),
    "KeyError": message("Which key, label or column may not be there?"),
    "AttributeError": message("Is the name misspelled, or is the value None or of another type?"),
    "TypeError": message("Are the values on that line of the types that you expect?"),
    "UnboundLocalError": message("Is the variable set on every path to that line?"),
    "NameError": message("Is a name misspelled, or an import missing?"),
    "RecursionError": message("Does every call get closer to a base case?"),
    "OverflowError": message("Can the step be done with smaller numbers, or with logarithms?"),
}


def find_cause(evidence: Evidence, parameters: Sequence[str], statement: str) -> Finding | None:
    first = evidence.wrong[0]
    assert first.fault
    inputs = FailingInputs(evidence, parameters, statement)
    if first.reference and first.reference.error:
        return _of_wanted_exception(evidence)
    if first.fault.reason == "changed_input":
        return _of_changed_input(first, parameters, statement)
    if not first.comparator.judges_values and not first.reply.error:
        observed = message("It returns the object that it was given, and not a new one.")
        return Finding("returns_argument", observed, message("Does every path make a copy?"))
    if (error := first.reply.error) and error.cause != "raised":
        return _of_limit(evidence, error)
    what = _of_exception(evidence, parameters) if error else _of_answers(evidence, statement)
    if what and not what.is_vague and (error or not evidence.right):
        return what
    is_explained = what and what.id in _WHATEVER_THE_INPUT
    when = inputs.find() if not is_explained else None
    if what and not what.is_vague and when and when.is_vague:
        return what
    return combined(what, when) or _of_check(evidence) or wrong_throughout(evidence)


def _of_check(evidence: Evidence) -> Finding | None:
    """The suite's own words, if they are the same for all cases and so quote none of them."""
    fault = evidence.wrong[0].fault
    assert fault
    return Finding("failed_check", fault.explanation) if fault.is_fixed_text else None


def _builtin_name(error: Error | None) -> str | None:
    """A class of the learner's own may have been named after a hidden input."""
    for name in error.types if error else ():
        kind = getattr(builtins, name, None)
        if isinstance(kind, type) and issubclass(kind, BaseException):
            return name
    return None


def _of_exception(evidence: Evidence, parameters: Sequence[str]) -> Finding | None:
    names = {_builtin_name(call.reply.error) for call in evidence.wrong}
    if len(names) > 1 or not (name := names.pop()):
        return Finding("raises", message("It raises an exception on valid input."), "", True)
    observed = message("It raises {exception} on valid input.", exception=name)
    error = evidence.wrong[0].reply.error
    assert error
    hint = hint_on_exception(error, parameters)
    return Finding("raises", observed, hint or _HINTS.get(name, ""), not hint)


def _of_wanted_exception(evidence: Evidence) -> Finding | None:
    first = evidence.wrong[0]
    wanted = _builtin_name(first.reference.error if first.reference else None) or "Exception"
    hint = message(
        "Does your code check each condition that the statement lists, before it starts?"
    )
    if not first.reply.error:
        observed = message("It returns where it should raise {exception}.", exception=wanted)
        return Finding("does_not_raise", observed, hint)
    if (raised := _builtin_name(first.reply.error)) and wanted not in first.reply.error.types:
        observed = message("It raises {got} where it should raise {due}.", got=raised, due=wanted)
        return Finding("other_exception", observed, hint)
    return None


def _of_limit(evidence: Evidence, error: Error) -> Finding | None:
    is_small = len(evidence.wrong[0].case.packed) <= _SMALL_BYTES
    faster = message("Does a loop search, copy or compute again what it could keep?")
    if error.cause == "budget" and error.message != "uncounted":
        observed = message("It does more work than the statement allows.")
        if evidence.right and evidence.is_otherwise_right:
            observed = message(
                "The answers that it finishes are right, "
                "but it does more work than the statement allows."
            )
        return Finding("over_budget", observed, faster)
    if error.cause in ("timeout", "memory") and is_small:
        observed = message("It was stopped at a limit while it worked on a small input.")
        hint = message("Does every loop move towards its end? Is the same case solved many times?")
        return Finding("never_ends", observed, hint)
    if error.cause == "timeout":
        return Finding("too_slow", message("It runs out of time on a large input."), faster)
    if error.cause == "memory":
        observed = message("It runs out of memory on a large input.")
        return Finding("too_much_memory", observed, message("Does it build every pair at once?"))
    if error.cause == "output":
        observed = message("It prints or writes more than the limit allows.")
        return Finding("too_much_output", observed, message("Is there a print inside a loop?"))
    return None


def _of_changed_input(call: Observation, parameters: Sequence[str], statement: str) -> Finding:
    assert call.reply.changed_arguments is not None
    sent = codec.decode(snapshot([*call.case.args, *call.case.kwargs.values()]))[:-1]
    left = codec.decode(call.reply.changed_arguments)
    names = [*parameters[: len(call.case.args)], *call.case.kwargs]
    copy = message("The caller still needs it, so work on a copy.")
    for at, (was, now) in enumerate(zip(sent, left[:-1] if left else [], strict=False)):
        if codec.encode(was) != codec.encode(now):
            is_named = call.name and len(names) == len(sent) and is_public(names[at], statement)
            name: Text = f"`{names[at]}`" if is_named else message("an argument")
            return Finding("changes_input", _change(was, now, name), copy)
    if any(isinstance(argument, Node) for argument in sent):
        observed = message("It changes the tree that it is given.")
        return Finding("changes_input", observed, message("Does every path undo its changes?"))
    return Finding("changes_input", message("It changes an argument."), copy)


def _change(was: Any, now: Any, name: Text) -> Text:
    before, after = items_of(was), items_of(now)
    if is_a(was, "pandas", "DataFrame") and {*cells_of(was.columns)} < {*cells_of(now.columns)}:
        return message("It adds a column to {name}.", name=name)
    if before is not None and after is not None:
        if len(after) < len(before):
            return message("It removes items from {name}.", name=name)
        ours, theirs = list(map(repr, before)), list(map(repr, after))
        if ours != theirs and sorted(ours) == sorted(theirs):
            return message("It reorders {name} in place.", name=name)
    return message("It modifies {name} in place.", name=name)


def _of_answers(evidence: Evidence, statement: str) -> Finding | None:
    wrong = evidence.wrong
    if not all(call.reference and call.reference.value != call.reply.value for call in wrong):
        return None
    if all(call.reply.value == codec.NONE for call in wrong):
        observed = message("It returns None where a value is expected.")
        return Finding("returns_none", observed, message("Does every path end in `return`?"))
    returned = {call.reply.value for call in wrong + evidence.right if not call.reply.error}
    is_data = not isinstance(wrong[0].got, codec.Handle)
    is_varied = evidence.right or len({c.reference and c.reference.value for c in wrong}) > 1
    if len(returned) == 1 and is_data and is_varied and len(wrong) > 2:
        observed = message("It gives the same answer for every input.")
        return Finding("same_answer", observed, message("Does the result use the arguments?"))
    if len(wrong) > 2 and all(map(_is_its_input, wrong)):
        observed = message("Each wrong answer is the first argument, unchanged.")
        return Finding("returns_input", observed, message("Is the result of a step thrown away?"))
    tolerance = min((call.comparator.tolerance for call in wrong), key=lambda t: t.rel)
    is_only_answer = all(call.is_only_answer for call in wrong)
    finder = DifferenceFinder(statement, tolerance, is_only_answer)
    # A sample rules most findings out quickly, but what is said must hold of them all.
    found = finder.find([(call.expected, call.got) for call in evidence.sample(_COMPARED)])
    if found and len(wrong) > _COMPARED:
        found = finder.find([(call.expected, call.got) for call in wrong])
    if found and not found.is_vague:
        return found
    return _of_sizes(wrong) or found or _of_compared_parts(wrong, statement)


def _is_its_input(call: Observation) -> bool:
    first = call.case.args[0] if call.case.args else None
    return items_of(first) is not None and not difference(first, call.got, Tolerance())


def _of_compared_parts(wrong: Sequence[Observation], statement: str) -> Finding | None:
    if any(call.fault and call.fault.suite_error for call in wrong):
        return None
    pairs = [call.comparator.compared_parts(call.expected, call.got) for call in wrong]
    is_unordered = all(isinstance(side, Unordered) for pair in pairs for side in pair)
    if not (is_unordered or all(_have_other_columns(*pair) for pair in pairs)):
        return None
    return DifferenceFinder(statement, Tolerance(), True).of_structure(pairs)


def _have_other_columns(expected: Any, got: Any) -> bool:
    are_frames = is_a(expected, "pandas", "DataFrame") and is_a(got, "pandas", "DataFrame")
    return are_frames and {*cells_of(expected.columns)} != {*cells_of(got.columns)}


def _of_sizes(wrong: Sequence[Observation]) -> Finding | None:
    """A factor that follows the number of items in the first argument."""
    ratios, numbers = [], []
    for call in wrong:
        size = len(contents(call.case.args[0]) or ()) if call.case.args else 0
        for expected, got in aligned_cells(call.expected, call.got):
            if difference(expected, got, Tolerance()):
                if size < 2 or not (is_number(expected) and is_number(got) and expected):
                    return None
                numbers.append((float(expected), float(got)))
                ratios.append((size, float(got) / float(expected)))
    if not is_no_coincidence(numbers):
        return None
    divisor = message("Should you divide by n or by n - 1?")
    mean = message("Should it be a sum or a mean?")
    factors: list[tuple[Callable[[int], float], str, Text]] = [
        (lambda n: (n - 1) / n, "(n - 1) / n", divisor),
        (lambda n: n / (n - 1), "n / (n - 1)", divisor),
        (lambda n: ((n - 1) / n) ** 0.5, "sqrt((n - 1) / n)", divisor),
        (lambda n: (n / (n - 1)) ** 0.5, "sqrt(n / (n - 1))", divisor),
        (lambda n: n, "n", mean),
        (lambda n: 1 / n, "1 / n", mean),
    ]
    for factor, text, hint in factors:
        if max(ratios)[0] > 3 and all(isclose(r, factor(n), rel_tol=1e-6) for n, r in ratios):
            observed = message(
                "Each wrong number is {factor} times the expected one, for n items.", factor=text
            )
            return Finding("size_factor", observed, hint)
    return None
