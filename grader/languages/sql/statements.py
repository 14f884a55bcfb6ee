"""Finds the statements of a file, and which of them are the answer."""

import re
from collections.abc import Iterator

from grader.languages.sql.text import Span, blanked, masked

_CHANGE = re.compile(r"\b(INSERT|UPDATE|DELETE|MERGE)\b", re.I)
_QUERY = re.compile(r"[(\s]*(SELECT|WITH|FROM|PIVOT|TABLE|VALUES)\b", re.I)
# These prepare a session on a server, or look around in it.
_AROUND_AN_ANSWER = re.compile(
    r"(USE|SHOW|DESC|DESCRIBE|SUMMARIZE|EXPLAIN|"
    r"SET\s+(SESSION\s+)?(NAMES|NOCOUNT|search_path|sql_safe_updates))\b",
    re.I,
)
_LANDMARK = re.compile(
    r"(?P<end>;|^[ \t]*+GO[ \t]*+$)|(?P<use>^[ \t]*+USE[ \t]++[^\s;]++[ \t]*+$)|[()]"
    r"|(?P<operator>\b(UNION|EXCEPT|INTERSECT|MINUS)\b)"
    r"|(?P<start>\bSELECT\b|\bWITH\s++(?=RECURSIVE\b|\w++\s++AS\b))",
    re.I | re.M,
)


def statements_of(sql: str) -> list[Span]:
    """Each from its first word to its last, without the semicolon or the GO that ends it."""
    code, start, spans = masked(sql), 0, []
    for end, following in [*_breaks(code), (len(code), 0)]:
        if words := code[start:end].strip():
            first = code.index(words[0], start)
            spans.append((first, first + len(words)))
        start = following
    return spans


def _breaks(code: str) -> Iterator[Span]:
    """People also leave out the semicolon, and start the next query after an empty line."""
    depth, has_selected = 0, False
    for found in _LANDMARK.finditer(code):
        if found["end"] or found["use"]:
            yield found.span() if found["end"] else (found.end(), found.end())
            depth, has_selected = 0, False
        elif found[0] in "()":
            depth += 1 if found[0] == "(" else -1
        elif not depth:
            above = code[max(found.start() - 200, 0) : found.start()]
            if found["start"] and has_selected and re.search(r"\n *\n *\Z", above):
                yield found.start(), found.start()
            has_selected = found[0].upper() == "SELECT"


def only_the_answer(sql: str, is_change: bool) -> tuple[str, list[int]]:
    """The text with spaces in place of what is not the answer, and where each such part starts.

    The answer is the last query, or all the changes. Any other statement stays, to be refused.
    """
    code, spans = masked(sql), statements_of(sql)
    words = {span: code[slice(*span)] for span in spans}
    queries = [s for s in spans if _QUERY.match(words[s]) and not _CHANGE.search(words[s])]
    aside = {span for span in spans if _AROUND_AN_ANSWER.match(words[span])}
    aside.update(queries if is_change else queries[:-1])
    if len(aside) == len(spans):
        return sql, []
    pieces, at = [], 0
    for start, end in sorted(aside):
        pieces += [sql[at:start], blanked(sql[start:end])]
        at = end
    return "".join([*pieces, sql[at:]]), sorted(start for start, _ in aside)
