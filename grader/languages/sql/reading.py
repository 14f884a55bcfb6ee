"""Settles which dialect a text is read in. The grader and the prompt both ask here."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import duckdb
from msgspec.structs import replace

from grader.languages.sql.database import OpenSchema
from grader.languages.sql.dialects import NATIVE, TITLES, TRIED
from grader.languages.sql.order import QueryShape
from grader.languages.sql.text import Span, code_of, line_of, masked, width, without_hash_comments
from grader.model.message import tr
from grader.model.results import Cause
from grader.runner.errors import printable
from grader.runner.protocol import Error

_REFUSAL, _FOREIGN = "Untranslatable", "ForeignSyntax"  # the translator's errors
_ESCAPED_WILDCARD = re.compile(r"\\[%_]")
_BARE_NUMERIC = re.compile(r"(::|\bAS)\s*+(NUMERIC|DECIMAL)\b(?!\s*\()", re.I)


class SqlStatement(NamedTuple):
    """What DuckDB runs, and the part of the learner's text that it stands for."""

    sql: str
    span: Span


class Reading(NamedTuple):
    """A text in one dialect. It has no statements if it could not be parsed."""

    text: str
    dialect: str
    statements: list[SqlStatement]
    error: Error | None = None

    def describe(self, error: duckdb.Error, statement: SqlStatement) -> Error:
        """DuckDB's error, placed in the learner's own text."""
        message, *place = re.split(r"\s*\nLINE (\d+): ", str(error), maxsplit=1)
        # Neither a list of overloads nor advice to change a locked setting helps here.
        message = re.split(r'\s+(?:Candidate functions:|Use "SET |\* SET )', message)[0]
        # Its name for any subquery or view, such as those that stand for a dialect's tables.
        message = message.replace('Error: Values list "', 'Error: Table "')
        span = _pointed_at(statement.sql, int(place[0]), place[1]) if place else None
        if self.dialect != NATIVE:
            names = re.findall(r'"(\w+)"|with name (\w+)', message.partition("\n")[0])
            words = ["".join(name) for name in names[::-1]]
            words += [statement.sql[slice(*span)]] if span else []
            span = first_of(words, masked(self.text)[slice(*statement.span)])
            span = span or first_of(words, self.text[slice(*statement.span)])
        cause: Cause = "syntax" if isinstance(error, duckdb.ParserException) else "raised"
        return self.error_at(cause, message, type(error).__name__, span, statement.span[0])

    def error_at(self, cause: Cause, why: str, kind: str, span: Span | None, offset: int) -> Error:
        if self.dialect != NATIVE:
            why = tr("As {dialect}: {why}", dialect=TITLES[self.dialect], why=why)
        span = span and (span[0] + offset, span[1] + offset)
        frames = [(line_of(self.text, span[0]), "", 1)] if span else []
        return Error(cause, printable(why), ["Error", kind], frames, span=span)


Trial = Callable[[Reading], Error | None]
"""Runs a reading on sample data, and gives its error."""


def read_as(dialect: str, text: str, spans: Sequence[Span], schema: OpenSchema) -> Reading:
    reading = Reading(text, dialect, [])
    plain = without_hash_comments(text)
    if plain != text and dialect not in (NATIVE, "mysql"):
        at = next(n for n in range(len(text)) if text[n] == "#" != plain[n])
        why = tr("A comment starts with --, not with #.")
        return reading._replace(error=reading.error_at("syntax", why, _FOREIGN, (0, 1), at))
    for span in spans:
        if dialect == NATIVE:
            statement = SqlStatement(plain[slice(*span)], span)
        else:
            from grader.languages.sql.translation import Untranslatable, translate

            try:
                statement = SqlStatement(translate(plain[slice(*span)], dialect, schema), span)
            except Untranslatable as why:
                cause: Cause = "syntax" if why.is_syntax else "raised"
                found = reading.error_at(cause, str(why), type(why).__name__, why.span, span[0])
                return Reading(text, dialect, [], found)
        try:
            schema.cursor.extract_statements(statement.sql)
        except duckdb.Error as error:
            return Reading(text, dialect, [], reading.describe(error, statement))
        reading.statements.append(statement)
    return reading


def looks_foreign(text: str, spans: Sequence[Span], schema: OpenSchema) -> bool:
    """Whether it holds something that DuckDB would run, but that is hardly meant for DuckDB."""
    statements = [text[slice(*span)] for span in spans]
    code = code_of("\n".join(statements)).upper()
    if "`" in code or ("#" in text and without_hash_comments(text) != text):
        return True
    if "LIKE" in code and "ESCAPE" not in code and any(map(_ESCAPED_WILDCARD.search, statements)):
        return True
    return bool(_BARE_NUMERIC.search(code)) and any(
        QueryShape(statement, schema.cursor).cuts_a_quotient() for statement in statements
    )


def first_that_runs(text: str, spans: Sequence[Span], schema: OpenSchema, trial: Trial) -> Reading:
    """For a text that names no dialect. If none runs, the one with the most useful error."""

    def tried(dialect: str) -> Reading:
        reading = read_as(dialect, text, spans, schema)
        return reading if reading.error else reading._replace(error=trial(reading))

    failed = {}
    for dialect in (*TRIED, NATIVE) if looks_foreign(text, spans, schema) else (NATIVE, *TRIED):
        failed[dialect] = reading = tried(dialect)
        if not reading.error:
            return reading
    best = failed.pop(NATIVE)
    for reading in failed.values():
        best = reading if _gets_further(reading, best) else best
    assert best.error
    for dialect in ("tsql", "sqlite") if _is_unknown_to(best) else ():
        if binds(read_as(dialect, text, spans, schema), schema):
            advice = tr(
                "The query can be read as {title}. If that is what you wrote, "
                "add the line: -- dialect: {dialect}",
                title=TITLES[dialect],
                dialect=dialect,
            )
            error = replace(best.error, message=f"{best.error.message}\n{advice}")
            return best._replace(statements=[], error=error)
    return best


def binds(reading: Reading, schema: OpenSchema) -> bool:
    """Without running it, since at the prompt a change would last."""
    try:
        for statement in reading.statements:
            (only,) = schema.cursor.extract_statements(f"EXPLAIN {statement.sql}")
            schema.cursor.execute(only)
    except (duckdb.Error, ValueError):
        return False
    return not reading.error


def _is_unknown_to(reading: Reading) -> bool:
    """Whether it failed on a word or a form, which another dialect may have."""
    assert reading.error
    return reading.error.cause == "syntax" or "CatalogException" in reading.error.types


def _gets_further(one: Reading, other: Reading) -> bool:
    assert one.error and other.error
    if _FOREIGN in one.error.types:
        return False
    if one.error.cause == "syntax":
        if other.error.cause != "syntax" or not (one.error.span and other.error.span):
            return False
        # Two parsers may notice the same slip one word apart.
        return len(one.text[other.error.span[1] : one.error.span[0]].split()) > 0
    if other.error.cause == "syntax":
        return True
    is_the_same = other.error.message.partition("\n")[0] in one.error.message
    is_refused = _REFUSAL in one.error.types and not _is_unknown_to(other)
    return other.dialect == NATIVE and not (is_the_same or is_refused)


def _pointed_at(sql: str, number: int, drawing: str) -> Span | None:
    """DuckDB draws part of a line, with carets under it that allow for wide characters."""
    shown, _, carets = drawing.partition("\n")
    column = carets.find("^") - len(f"LINE {number}: ")
    at = next((n for n in range(len(shown)) if width(shown[:n]) >= column), len(shown))
    cut = 3 if shown.startswith("...") else 0
    lines = sql.split("\n")
    start = "".join(lines[number - 1 : number]).find(shown[cut:].removesuffix("..."))
    if column < 0 or start < 0:
        return None
    start += sum(len(line) + 1 for line in lines[: number - 1]) + at - cut
    return start, start + carets.count("^")


def first_of(words: Sequence[str], code: str) -> Span | None:
    places = (re.search(rf"(?<!\w){re.escape(word)}(?!\w)", code, re.I) for word in words)
    return next((place.span() for place in places if place), None)
