"""Does once in a warm parent what each of its runners would otherwise do for itself."""

import pickle

from grader.languages.sql.database import preload
from grader.languages.sql.program import SqlProgram
from grader.model.submission import Schema
from grader.runner.protocol import Call

_TIMES = 10
_QUERY = """
SELECT a.n, rank() OVER (ORDER BY b.word), DATE '2000-01-01' FROM (VALUES (1), (2)) a(n)
LEFT JOIN (SELECT n, max(word) AS word FROM (VALUES (1, 'x')) c(n, word) GROUP BY n) b USING (n)
WHERE a.n IN (SELECT 1 UNION SELECT 2) ORDER BY 1
"""


def warm_up(schema: Schema, databases: list[str]) -> None:
    program = SqlProgram(_QUERY, Schema("warm_up", "SELECT 1"))
    program.load()
    for order in (None, ("n",)) * _TIMES:
        program.call(Call("", pickle.dumps((("",), {})), reordered=order))
    preload(schema, databases)
