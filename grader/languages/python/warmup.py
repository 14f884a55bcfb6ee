"""Does once in a warm parent what each of its runners would otherwise do for the first time.

That spares them the libraries' lazy set-up, and the copying of the pages that it writes to.
"""

import pickle
import sys
from typing import Any

from grader.languages.python.executor import Executor, load_module
from grader.runner.protocol import Call, Watch, no_callbacks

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


def warm_up() -> None:
    arguments: dict[str, Any] = {"plain": [3, 1, 2]}
    if numpy := sys.modules.get("numpy"):
        arguments["with_arrays"] = numpy.arange(4.0)
    if pandas := sys.modules.get("pandas"):
        columns = {"key": ["b", "a", None, "b"], "value": [1.0, 2.0, 3.0, None]}
        arguments["with_frames"] = pandas.DataFrame(columns)
    executor = Executor(load_module(_SOURCE, "<warm-up>"), [], no_callbacks)
    for name, argument in arguments.items():
        for time in range(_TIMES):
            watch = Watch(arguments=not time)
            executor.call(Call(name, pickle.dumps(((argument,), {})), watch=watch))
