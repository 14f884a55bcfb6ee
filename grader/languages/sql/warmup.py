"""Does once in a warm parent what each of its runners would otherwise do for itself."""

import pickle
from contextlib import suppress

import duckdb

from grader.languages.sql import combined
from grader.languages.sql.database import preload
from grader.languages.sql.program import SqlProgram
from grader.model.submission import Schema
from grader.runner.protocol import Call

_TIMES = 10
_SCHEMA = Schema("warm_up", "CREATE TABLE words (n INTEGER, word VARCHAR)")
_DATABASES = [f"INSERT INTO words VALUES (1, 'x'), ({n}, 'y');" for n in (2, 3)]
_QUERY = """
SELECT a.n, rank() OVER (ORDER BY b.word), DATE '2000-01-01' FROM words a
LEFT JOIN (SELECT n, max(word) AS word FROM words GROUP BY n) b USING (n)
WHERE a.n IN (SELECT 1 UNION SELECT 2) ORDER BY 1
"""


def warm_up(schema: Schema, databases: list[str], tables: combined.CombinedTables | None) -> None:
    preload(_SCHEMA, _DATABASES)
    combined.load(_SCHEMA, combined.combine(_SCHEMA, _DATABASES))
    for _ in range(_TIMES):
        program = SqlProgram(_QUERY, _SCHEMA, example="")
        program.load()
        program.prefetch()
        program.call(Call("", pickle.dumps(((_DATABASES[0],), {})), ordered_by=("n",)))
    preload(schema, databases)
    combined.load(schema, tables)
    for runner in combined.runners.values():
        with suppress(duckdb.Error):  # which each query will meet, and be run one by one
            runner.filled()
