"""Turns a statement in another dialect into DuckDB's SQL with the same meaning.

sqlglot parses and prints. These modules add what a server does that its syntax does not show.
They are slow to import, so a runner has them only for a query that needs them.
"""

import logging

from sqlglot import ErrorLevel, exp
from sqlglot.dialects import TSQL, DuckDB, MySQL, Postgres, SQLite
from sqlglot.errors import ParseError, SqlglotError, TokenError

from grader.languages.sql.database import OpenSchema
from grader.languages.sql.translation import changes, clauses, grouping, strictness
from grader.languages.sql.translation.analysis import analyse
from grader.languages.sql.translation.expressions import rewrite
from grader.languages.sql.translation.strictness import Untranslatable
from grader.model.message import tr

__all__ = ["Untranslatable", "translate"]

_PARSERS = {"mysql": MySQL, "postgres": Postgres, "sqlite": SQLite, "tsql": TSQL}
logging.getLogger("sqlglot").setLevel(logging.CRITICAL)  # or its warnings pass for prints


def translate(statement: str, dialect: str, schema: OpenSchema) -> str:
    """Raises Untranslatable if the server would refuse it, or if DuckDB has nothing like it."""
    try:
        return _translate(statement, dialect, schema.in_lower_case())
    except ParseError as error:
        if isinstance(error.__context__, RecursionError):
            raise Untranslatable(tr("The statement is nested too deeply to translate.")) from None
        raise _syntax_error(statement, error) from None
    except TokenError:
        why = tr("A quote or a comment is never closed.")
        raise Untranslatable(why, is_syntax=True) from None
    except SqlglotError as error:
        raise Untranslatable(str(error)) from None
    except (Untranslatable, MemoryError):
        raise
    except Exception:  # sqlglot takes in half-written queries that it then cannot work with
        why = tr("The statement is incomplete, or too unusual to translate.")
        raise Untranslatable(why) from None


def _translate(statement: str, dialect: str, schema: OpenSchema) -> str:
    parser = _PARSERS[dialect]()
    tokens = parser.tokenize(statement)
    tree = parser.parser().parse(tokens, statement)[0]
    assert tree
    strictness.check_syntax(tree, tokens, statement, dialect)
    change = changes.as_query(tree, dialect)
    query = change.query if change else tree
    clauses.prepare(query, dialect)
    if resolved := analyse(query, dialect, schema):
        strictness.check_names(resolved, dialect)
        grouping.add_dependent_columns(query, resolved, dialect, schema)
    query = rewrite(query, dialect)
    clauses.finish(query, dialect, schema)
    text = query.sql(DuckDB, comments=False, unsupported_level=ErrorLevel.RAISE)
    if isinstance(tree, exp.Command | exp.Condition | exp.Alias):
        return statement  # sqlglot saw no statement in it, and DuckDB says why
    return change.applied(text) if change else text


def _syntax_error(statement: str, error: ParseError) -> Untranslatable:
    if not error.errors:
        return Untranslatable(str(error))
    found = error.errors[0]
    word = found["highlight"] or ""
    start = statement.find(found["start_context"] + word) + len(found["start_context"])
    return strictness.syntax_error(statement, (start, start + len(word)))
