"""Finds one relation that holds between every wrong value and the value expected in its place."""

import datetime as dt
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import Any

from grader.languages.causes.evidence import Finding
from grader.model.message import Text, message, trn

Pair = tuple[Any, Any]  # expected, got
Numbers = Sequence[tuple[float, float]]
_ENOUGH = 3
_MOST_DECIMALS = 7


def cell_relation(pairs: Sequence[Pair], missing: str, right: Sequence[Any] = ()) -> Finding | None:
    """`missing` is the language's word for no value. `right` holds the values that agree."""
    if not pairs:
        return None
    if found := _of_missing_values(pairs, missing) or _of_text(pairs) or _of_truth_values(pairs):
        return found
    if all(isinstance(side, dt.date) for pair in pairs for side in pair):
        return _of_dates(pairs)
    if not all(is_number(side) for pair in pairs for side in pair):
        return None
    if all(math.isinf(got) for _, got in pairs):
        return Finding(
            "infinite",
            message("You give infinity where a finite number is expected."),
            message("Is there a division by 0, a logarithm of 0, or an overflow?"),
        )
    numbers = list({(float(expected), float(got)) for expected, got in pairs})
    if not all(math.isfinite(side) for pair in numbers for side in pair):
        return None
    others = [float(value) for value in right if is_number(value) and math.isfinite(value)]
    found = _of_rounding(numbers) or _of_formula(numbers, others)
    return found or _of_zeros(pairs, others) or _of_direction(numbers)


def is_number(value: object) -> bool:
    if isinstance(value, int):
        return not isinstance(value, bool) and value.bit_length() < 1000
    return isinstance(value, float | Decimal | Fraction) and value == value


def is_missing(value: object) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))


def _of_missing_values(pairs: Sequence[Pair], missing: str) -> Finding | None:
    if all(is_missing(got) and not is_missing(expected) for expected, got in pairs):
        word = "None" if missing == "NaN" and all(got is None for _, got in pairs) else missing
        return Finding(
            "missing_for_value",
            message("You give {missing} where a value is expected.", missing=word),
            message("Does a missing value, an empty group or 0 / 0 get into the calculation?"),
        )
    if not all(is_missing(expected) and not is_missing(got) for expected, got in pairs):
        return None
    hint = message("When does the statement say that there is no value?")
    if all(is_number(got) and got == 0 for _, got in pairs):
        observed = message("You give 0 where a missing value is expected.")
        return Finding("zero_for_missing", observed, hint)
    observed = message("You give a value where a missing one is expected.")
    return Finding("value_for_missing", observed, hint)


def _of_text(pairs: Sequence[Pair]) -> Finding | None:
    if all(isinstance(expected, str) and not isinstance(got, str) for expected, got in pairs):
        return Finding("not_text", message("You give another type where text is expected."))
    if not all(isinstance(got, str) for _, got in pairs):
        return None
    hint = message("Does the last step format the value?")
    if all(isinstance(expected, dt.date) for expected, _ in pairs):
        return Finding("text_for_date", message("You give text where a date is expected."), hint)
    if all(is_number(expected) for expected, _ in pairs):
        observed = message("You give text where a number is expected.")
        return Finding("text_for_number", observed, hint)
    if all(isinstance(expected, bool) for expected, _ in pairs):
        observed = message("You give text where a truth value is expected.")
        return Finding("text_for_truth_value", observed)
    if not all(isinstance(expected, str) for expected, _ in pairs):
        return None
    if all(expected.casefold() == got.casefold() for expected, got in pairs):
        return Finding("letter_case", message("The text differs only in upper and lower case."))
    if all("".join(expected.split()) == "".join(got.split()) for expected, got in pairs):
        return Finding("spaces", message("The text differs only in its spaces."))
    return None


def _of_truth_values(pairs: Sequence[Pair]) -> Finding | None:
    if not all(isinstance(side, bool) for pair in pairs for side in pair):
        return None
    if all(got for _, got in pairs):
        observed = message("Every wrong value is True where False is expected.")
        return Finding("too_lenient", observed, message("Is a condition missing?"), True)
    if not any(got for _, got in pairs):
        observed = message("Every wrong value is False where True is expected.")
        return Finding("too_strict", observed, message("Is a condition too strict?"), True)
    return None


def _of_dates(pairs: Sequence[Pair]) -> Finding | None:
    if all(expected.toordinal() == got.toordinal() for expected, got in pairs):
        return Finding("time_of_day", message("The dates are right, but not the time of day."))
    gaps = {got.toordinal() - expected.toordinal() for expected, got in pairs}
    if gaps in ({1}, {-1}) and len(set(pairs)) >= _ENOUGH:
        observed = message("Each wrong date is off by one day.")
        return Finding("off_by_one", observed, message("Is an end of the range included?"))
    return None


def _close(one: float, other: float) -> bool:
    return math.isclose(one, other, rel_tol=1e-6, abs_tol=1e-12)


def _follows(numbers: Numbers, formula: Callable[[float], float]) -> bool:
    with suppress(ArithmeticError, ValueError):
        return all(_close(formula(expected), got) for expected, got in numbers)
    return False


def is_no_coincidence(numbers: Numbers) -> bool:
    """Small round numbers are related in many ways. One match of many digits is enough."""
    weights = {got: 1 if _close(float(f"{got:.3g}"), got) else _ENOUGH for _, got in numbers}
    return sum(weights.values()) >= _ENOUGH


def _of_rounding(numbers: Numbers) -> Finding | None:
    def are_rounded(digits: int) -> bool:
        # Either neighbour of a half will do, because languages round halves differently.
        return all(
            math.isclose(round(got, digits), got, rel_tol=1e-14)
            and abs(expected - got) <= 0.5000001 * 10**-digits
            and not _close(round(expected, digits), expected)
            for expected, got in numbers
        )

    results = {got for _, got in numbers}
    is_varied = len(numbers) >= _ENOUGH and len(results) > 1
    if is_varied and (_follows(numbers, math.trunc) or _follows(numbers, math.floor)):
        return Finding(
            "truncated",
            message("The numbers are cut down to whole numbers."),
            message("Is there an integer division, or a conversion to an integer type?"),
        )
    hint = message("Does the statement ask for rounding?")
    for digits in range(_MOST_DECIMALS + 1):
        if are_rounded(digits) and (is_varied or (digits > 1 and results != {0})):
            observed = trn(
                "The numbers are rounded to {n} decimal.",
                "The numbers are rounded to {n} decimals.",
                digits,
            )
            whole = message("The numbers are rounded to whole numbers.")
            return Finding("rounded", observed if digits else whole, hint)
    for digits in range(_MOST_DECIMALS):
        is_unrounded = all(_close(round(got, digits), expected) for expected, got in numbers)
        if is_unrounded and len({expected for expected, _ in numbers}) >= _ENOUGH:
            return Finding("not_rounded", message("The expected numbers are yours, rounded."), hint)
    return None


def _formulas() -> Iterator[tuple[Callable[[float], float], Finding]]:
    counting = message("Check where counting starts, and whether the ends of a range are included.")
    root = message("Is a square root missing, as between a variance and a standard deviation?")
    yield (
        lambda x: -x,
        Finding(
            "sign_flipped",
            message("Each wrong number has the right size and the opposite sign."),
            message("Is a subtraction the wrong way round, or a minus sign or abs() misplaced?"),
        ),
    )
    for step, observed in (
        (1, message("Each wrong number is too large by exactly 1.")),
        (-1, message("Each wrong number is too small by exactly 1.")),
    ):
        yield float(step).__add__, Finding("off_by_one", observed, counting)
    yield (
        lambda x: 1 - x,
        Finding(
            "complement",
            message("Each wrong number is 1 minus the expected one."),
            message("Do you compute the share or the probability of the opposite event?"),
        ),
    )
    observed = message("Each wrong number is the square of the expected one.")
    yield lambda x: x * x, Finding("squared", observed, root)
    observed = message("Each wrong number is the square root of the expected one.")
    yield math.sqrt, Finding("square_root", observed, message("Is there a root too many?"))
    observed = message("Each wrong number is 1 divided by the expected one.")
    yield lambda x: 1 / x, Finding("reciprocal", observed, message("Is a fraction upside down?"))


def _known_factors() -> Iterator[tuple[float, Text]]:
    percent = message("Are a percentage and a fraction mixed up?")
    base = message("Does the logarithm have the base that the statement asks for?")
    twice = message("Is a factor of 2 missing or extra, or is something counted twice?")
    for factor, hint in (
        (100, percent),
        (2, twice),
        *((math.log(b), base) for b in (2, 10)),
        (math.log2(10), base),
        (180 / math.pi, message("Are degrees and radians mixed up?")),
    ):
        yield from ((factor, hint), (1 / factor, hint))


def _of_formula(numbers: Numbers, right: Sequence[float]) -> Finding | None:
    is_small = all(got in range(4) for _, got in numbers)
    if is_no_coincidence(numbers):
        for formula, finding in _formulas():
            # Where numbers are huge, adding 1 is within the tolerance of doing nothing.
            is_exact = finding.id != "off_by_one" or all(
                _close(abs(got - expected), 1) for expected, got in numbers
            )
            if is_exact and _follows(numbers, formula):
                if finding.id == "off_by_one" and (2 * len(right) > len(numbers) or is_small):
                    # Any miscount of a few items is likely to be off by 1.
                    return finding._replace(hint="", is_vague=True)
                return finding
        for factor, hint in _known_factors():
            if _follows(numbers, float(factor).__mul__):
                return _factor(factor, hint)
    if len({got for _, got in numbers}) >= _ENOUGH:
        expected, got = max(numbers, key=lambda pair: abs(pair[0]))
        ratio = got / expected if expected else 1.0
        if abs(ratio - 1) > 1e-3 and _follows(numbers, ratio.__mul__):
            return _factor(ratio, message("Check the constants, and what you divide by."))
        if all(_close(got - expected, other - due) for due, other in numbers):
            observed = message("The wrong numbers are all off by the same amount.")
            return Finding("constant_offset", observed, message("Is a term missing or extra?"))
    return None


def _of_zeros(pairs: Sequence[Pair], right: Sequence[float]) -> Finding | None:
    if len(pairs) < _ENOUGH:
        return None
    if all(got == 0 for _, got in pairs):
        observed = message("You give 0 where another number is expected.")
        return Finding("zero_for_value", observed, "", any(right))
    if all(expected == 1 and got > 1 for expected, got in pairs):
        observed = message("Each wrong number is above 1, where 1 is expected.")
        return Finding("above_one", observed, message("Should they be capped?"), True)
    if all(expected == 0 for expected, _ in pairs):
        observed = message("The numbers are wrong only where 0 is expected.")
        hint = message("What should the result be when there is nothing to count or add up?")
        return Finding("value_for_zero", observed, hint if 0 not in right else "", 0 in right)
    return None


def _factor(factor: float, hint: Text) -> Finding:
    observed = message("Each wrong number is {n} times the expected one.", n=f"{factor:.4g}")
    return Finding("constant_factor", observed, hint)


def _of_direction(numbers: Numbers) -> Finding | None:
    if all(math.isclose(expected, got, rel_tol=1e-3) for expected, got in numbers):
        return Finding(
            "imprecise",
            message("The wrong numbers are within 0.1% of the expected ones."),
            message("Is precision lost on the way, by rounding or by a small added constant?"),
            True,
        )
    if len(numbers) <= _ENOUGH:
        return None
    if all(got > expected for expected, got in numbers):
        return Finding("too_large", message("Every wrong number is too large."), "", True)
    if all(got < expected for expected, got in numbers):
        return Finding("too_small", message("Every wrong number is too small."), "", True)
    return None
