"""Reads SQL as text, for what DuckDB does not report."""

import re

_QUOTED_OR_COMMENT = re.compile(r"""'[^']*'|"[^"]*"|--[^\n]*|/\*.*?\*/""", re.DOTALL)


def code_of(sql: str) -> str:
    """The SQL without its comments, and with nothing inside its quotes."""
    return _QUOTED_OR_COMMENT.sub(
        lambda found: " " if found[0][0] in "-/" else found[0][0] * 2, sql
    )
