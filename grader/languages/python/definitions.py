"""Finds the top-level functions and classes, even of code that does not parse."""

import re

DEFINITION = re.compile(r"^(?:(?:def|class)[ \t]+(\w+)|(\w+) *= *lambda\b)", re.MULTILINE)
_ASSIGNMENT = re.compile(r"^[ \t]*\(?([\w, ]{1,200}?)\)? *(?::[^=\n]{1,200})?=(?!=)", re.MULTILINE)


def assigned_in(text: str) -> set[str]:
    return {name for names in _ASSIGNMENT.findall(text) for name in re.findall(r"\w+", names)}


def defined_in(text: str) -> set[str]:
    return {defined or assigned for defined, assigned in DEFINITION.findall(text)}
