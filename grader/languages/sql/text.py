"""Reads SQL as text, for what DuckDB does not report."""

import re
from unicodedata import east_asian_width

Span = tuple[int, int]  # the start and the end of a part of the text

# MySQL starts a comment with #. In DuckDB, #1 is the first column.
_QUOTED_OR_COMMENT = re.compile(
    r"""'[^']*'|"[^"]*"|--[^\n]*|(?:#(?!\d)|^[ \t]*+#(?!\d+\s*(?:,|$)))[^\n]*|/\*.*?(?:\*/|\Z)""",
    re.DOTALL | re.MULTILINE,
)
_LINE_SHOWN = 70  # characters on each side of a caret


def code_of(sql: str) -> str:
    """The SQL without its comments, and with nothing inside its quotes."""
    return _QUOTED_OR_COMMENT.sub(
        lambda found: found[0][0] * 2 if found[0][0] in "'\"" else " ", sql
    )


def blanked(text: str) -> str:
    """Spaces in its place, so that the lines and columns of what follows stay the same."""
    return "\n".join([" " * len(line) for line in text.split("\n")])


def masked(sql: str) -> str:
    """Like `code_of`, but every character keeps its place."""

    def mask(found: re.Match[str]) -> str:
        quote = found[0][0]
        return quote + blanked(found[0][2:]) + quote if quote in "'\"" else blanked(found[0])

    return _QUOTED_OR_COMMENT.sub(mask, sql)


def comment_spans(sql: str) -> list[Span]:
    return [found.span() for found in _QUOTED_OR_COMMENT.finditer(sql) if found[0][0] not in "'\""]


def comments_of(sql: str) -> list[str]:
    return [sql[start:end].strip() for start, end in comment_spans(sql)]


def texts_of(sql: str) -> list[str]:
    return [text[1:-1] for text in _QUOTED_OR_COMMENT.findall(sql) if text[0] in "'\""]


def without_hash_comments(sql: str) -> str:
    return _QUOTED_OR_COMMENT.sub(
        lambda found: blanked(found[0]) if found[0].lstrip()[0] == "#" else found[0], sql
    )


def line_of(sql: str, position: int) -> int:
    return sql.count("\n", 0, position) + 1


def with_caret(sql: str, span: Span) -> list[str]:
    """The line that holds a part of the text, and a line that points at that part."""
    start, end = span
    before = sql[:start].rpartition("\n")[2].lstrip()[-_LINE_SHOWN:].replace("\t", " ")
    rest = sql[start:].partition("\n")[0][:_LINE_SHOWN].replace("\t", " ")
    carets = "^" * max(width(rest[: end - start]), 1)
    return [(before + rest).rstrip(), " " * width(before) + carets]


def width(text: str) -> int:
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)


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
