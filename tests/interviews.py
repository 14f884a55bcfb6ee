"""What the tests of mock interviews share."""

import time
from pathlib import Path

from support import VARIANCE

from grader.bank.questions import PosedQuestion
from grader.services.interview.planning import Plan
from grader.services.interview.session import Interview
from grader.services.practice.workspace import Workspace

FIRST, SECOND = "statistics/sample_variance", "decision_trees/entropy"
RIGHT = VARIANCE.encode()
WRONG = RIGHT.replace(b"(len(values) - 1)", b"len(values)")
LENGTH = 1800
CONCEPTS = [
    PosedQuestion(
        "statistics/robust", "Which resists outliers?", ["mean", "median"], 1, "It is a rank."
    ),
    PosedQuestion("statistics/deviation", "How far is 1 above 3.5?", [], -2.5, "Subtract."),
]


class Clock:
    """Stands still until it is moved. It begins at the real time, by which files are dated."""

    def __init__(self, offset=0):
        self.now = round(time.time()) + offset

    def __call__(self):
        return self.now


def begin(root, bank, clock=time.time, ids=(FIRST, SECOND), concepts=CONCEPTS):
    plan = Plan("data-scientist", "mid", LENGTH, 0, [bank.find(id) for id in ids], concepts)
    return Interview.start(Workspace(root), plan, "CODE", clock)


def save(interview, data, after=0, id=FIRST):
    interview.clock.now += after
    interview.paths[id].write_bytes(data)
    return interview.observe()


def store_path(root):
    return Path(root, ".dsdrill", "interviews.sqlite3")
