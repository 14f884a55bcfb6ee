"""Reads SQL as text, for what DuckDB does not report."""

import re

_QUOTED_OR_COMMENT = re.compile(r"""'[^']*'|"[^"]*"|--[^\n]*|/\*.*?\*/""", re.DOTALL)


def code_of(sql: str) -> str:
    """The SQL without its comments, and with nothing inside its quotes."""
    return _QUOTED_OR_COMMENT.sub(
        lambda found: " " if found[0][0] in "-/" else found[0][0] * 2, sql
    )


def sorts_rows(sql: str) -> bool:
    """Whether some query in it has an ORDER BY. That of a window or an aggregate is not one."""
    in_query = [True]
    for token in re.findall(
        r"[()]|\b(?:ORDER\s+BY|SELECT|PIVOT|FROM|UNION|EXCEPT|INTERSECT)\b", code_of(sql).upper()
    ):
        if token == "(":
            in_query.append(False)
        elif token == ")":
            in_query = in_query[:-1] or [True]
        elif not token.startswith("ORDER"):
            in_query[-1] = True
        elif in_query[-1]:
            return True
    return False
