"""Does once in a warm parent what each of its runners would otherwise do for the first time.

That spares them the libraries' lazy set-up, and the copying of the pages that it writes to.
"""

import ast
import pickle
import sys
from types import ModuleType
from typing import Any

from grader.languages.python.executor import Executor
from grader.runner.protocol import Answer, Call, SqlTask, Watch

_TIMES = 10  # after which Python has specialised the code that was run
_SOURCE = """
from dataclasses import dataclass

@dataclass
class Pair:
    first: int

def plain(values):
    return sorted(values), {value: [value / 2] for value in values}

def with_arrays(array):
    return (array @ array).sum() + array[array > 1].mean(), array.argsort()

def with_frames(frame):
    groups = frame.dropna().groupby("key")["value"]
    joined = frame.merge(frame, on="key").sort_values("key").reset_index()
    return groups.mean(), groups.agg(["sum", "size"]), frame[frame["value"].notna()], joined
"""
_QUERY = """
SELECT a.n, rank() OVER (ORDER BY b.word), DATE '2000-01-01' FROM (VALUES (1), (2)) a(n)
LEFT JOIN (SELECT n, max(word) AS word FROM (VALUES (1, 'x')) c(n, word) GROUP BY n) b USING (n)
WHERE a.n IN (SELECT 1 UNION SELECT 2) ORDER BY 1
"""


def rehearse() -> None:
    if "duckdb" in sys.modules:
        from grader.languages.sql.program import SqlProgram

        program = SqlProgram(_QUERY, SqlTask("rehearsal", "SELECT 1"))
        program.load()
        for order in (None, ("n",)) * _TIMES:
            program.call(Call("", pickle.dumps((("",), {})), twin_order=order))
    arguments: dict[str, Any] = {"plain": [3, 1, 2]}
    if numpy := sys.modules.get("numpy"):
        arguments["with_arrays"] = numpy.arange(4.0)
    if pandas := sys.modules.get("pandas"):
        columns = {"key": ["b", "a", None, "b"], "value": [1.0, 2.0, 3.0, None]}
        arguments["with_frames"] = pandas.DataFrame(columns)
    module = ModuleType(__name__)
    exec(compile(ast.parse(_SOURCE), "<rehearsal>", "exec", dont_inherit=True), vars(module))
    executor = Executor(module, [], lambda _: Answer())
    for name, argument in arguments.items():
        for time in range(_TIMES):
            watch = Watch(arguments=not time)
            executor.call(Call(name, pickle.dumps(((argument,), {})), watch=watch))
