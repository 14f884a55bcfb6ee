"""Sources and readings that several test files share."""

import asyncio
import time
from contextlib import suppress
from textwrap import dedent, indent

import psutil

from grader.runner import system
from grader.ui.reports.terminal import result_lines

PATIENCE_SECONDS = 120
SANDBOX = [] if system.HAS_SANDBOX else ["--no-sandbox"]  # for `grade`
# One or two of each kind of exercise, for tests that would take long on the whole bank.
SAMPLE = [
    "merge_sort", "quick_sort", "inorder", "sample_variance", "entropy", "roc_auc", "pca",
    "group_mean", "second_highest_salary", "customers_without_orders", "top_earners",
]  # fmt: skip

VARIANCE = """\
def sample_variance(values):
    if len(values) < 2:
        raise ValueError("too few")
    mean = sum(values) / len(values)
    return sum((v - mean) ** 2 for v in values) / (len(values) - 1)
"""


def variance_that_first(statements):
    """A right sample_variance that starts by running these statements."""
    header, body = VARIANCE.split("\n", 1)
    return f"{header}\n{indent(dedent(statements).strip(), '    ')}\n{body}"


def variance_returned_as(expression, preamble=""):
    """A sample_variance that passes its right answer, `right`, through an expression."""
    helper = VARIANCE.replace("def sample_variance", "def helper")
    function = (
        f"def sample_variance(values):\n    right = helper(values)\n    return {expression}\n"
    )
    return f"{dedent(preamble)}\n{helper}\n{function}"


def screen(result, verbose=False, width=80):
    from click import unstyle

    return unstyle("\n".join(result_lines(result, width, verbose)))


def prose(result):
    """Every failure's text, on one line, so that wrapping does not matter."""
    return " ".join(screen(result, verbose=True, width=200).split())


def reasons(result):
    return [test.failure.reason if test.failure else None for test in result.tests]


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


async def until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        await asyncio.sleep(0.01)


def are_gone(processes):
    def is_running(process):
        with suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    return not any(map(is_running, processes))
