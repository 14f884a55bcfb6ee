"""Keeps a user's text from driving whatever shows it."""

import re

# Control codes, and the marks that reorder text.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def escape_controls(text: str) -> str:
    return text if text.isprintable() else _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def escape_controls_in_lines(text: str) -> str:
    """The same, for text whose line breaks and tabs are meant."""
    if text.replace("\n", "").isprintable():
        return text
    return "\n".join(map(escape_controls, re.split(r"\r\n?|\n", text.expandtabs(4))))
