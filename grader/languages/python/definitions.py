"""Finds the top-level functions and classes, even of code that does not parse."""

import re

DEFINITION = re.compile(r"^(?:(?:def|class)[ \t]+(\w+)|(\w+) *= *lambda\b)", re.MULTILINE)


def defined_in(text: str) -> set[str]:
    return {defined or assigned for defined, assigned in DEFINITION.findall(text)}
