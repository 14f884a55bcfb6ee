"""What a SQL answer's text says: whether it holds work, and how it compares with another."""

import re

from grader.bank import Exercise
from grader.languages.analysis import Analyzer, Clause, Completion, Tokens, WorkLevel
from grader.languages.source import Source
from grader.languages.sql.tokens import read_clauses, read_sql, schema_names

# Here a quote that is never closed hides nothing: "Jo O'Neil" above a query leaves it work.
_PIECE = re.compile(r"""--.*|/\*(?s:.*?)\*/|('[^']*'|"[^"]*"|\w+|[^\s;])""")
_VERBS = {"select", "from", "with", "insert", "update", "delete", "create", "pivot", "unpivot"}


class SqlAnalyzer(Analyzer):
    """Tells the names of the exercise's tables and columns from those that an author chose."""

    def __init__(self, exercise: Exercise) -> None:
        self._given = _pieces(exercise.stub)
        self._schema = schema_names(exercise.schema.definition)

    def completion(self, text: str) -> Completion:
        pieces = _pieces(text)
        if pieces in ([], self._given):
            return Completion(WorkLevel.UNTOUCHED)
        is_query = any(piece.lower() in _VERBS for piece in pieces)
        return Completion(WorkLevel.WORK, 1) if is_query else Completion(WorkLevel.DOUBTFUL)

    def normalized(self, source: Source) -> str:
        return " ".join(_pieces(source.text))

    def tokens(self, text: str) -> Tokens:
        return read_sql(text, self._schema)

    def clauses(self, text: str) -> list[Clause]:
        return read_clauses(text, self._schema)


def _pieces(text: str) -> list[str]:
    return [piece for piece in _PIECE.findall(text) if piece]
