"""Hints on exceptions whose own message says little to someone who has made the mistake."""

import re
from collections.abc import Sequence

from grader.model.message import Text, message
from grader.runner.protocol import Error

_BY_MESSAGE: dict[str, Text] = {
    r"'bitwise_xor'|'r?xor'|for \^=?:": message(
        "Is `^` meant as a power? In Python it is exclusive or, and a power is `**`."
    ),
    r"'bitwise_(and|or)'|'r?(and|or)_'|for [&|]=?:": message(
        "`&` and `|` are applied before comparisons. Is each comparison in parentheses, "
        "as in `(a > 0) & (b > 0)`?"
    ),
    r"truth value of an? (Series|array with more)": message(
        "`if`, `and`, `or` and `not` take one value, and not a column or an array. Combine "
        "conditions as in `(a > 0) & (b > 0)`, and test for None with `is None`."
    ),
    r"mismatch in its core dimension|could not be broadcast|shapes .* not aligned": message(
        "The shapes of two arrays do not fit. What is the `.shape` of each, at each step?"
    ),
}


def hint_on_exception(error: Error, parameters: Sequence[str] = ()) -> Text:
    if "KeyError" in error.types and error.message in map(repr, parameters):
        return message("The key is the name of a parameter. Is that name in quotes by mistake?")
    hints = (hint for pattern, hint in _BY_MESSAGE.items() if re.search(pattern, error.message))
    return next(hints, "")
