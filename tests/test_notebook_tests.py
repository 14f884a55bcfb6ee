"""Tests that were written as cells: they mean what they do in a kernel, and the judge decides."""

import textwrap
from itertools import count

import pytest

from grader.bank import Bank
from grader.bank.copying import write_files

_TIME = "pytestmark = pytest.mark.seconds(12)"
ANSWER = """
import numpy as np
def double(x): return 2 * x
def sort(items): items.sort()
def fail(): raise KeyError("no such town")
def twice_double(x): return double(double(x))
def countdown(n): yield from range(n, 0, -1)
class Oops(ValueError): pass
def oops(): raise Oops
steps, tenth, letters = range(3), np.float32(0.1), {"a": 1, "b": 2}
"""
# Python itself says which of these raise.
CELLS = """
assert double(2) == 4 and double("a") == "aa"
---
assert double(2) == 5
---
assert 1 < double(1) < 3 and not double(1) > 2 or fail()
---
assert steps == [0, 1, 2]
---
assert steps == range(3) and letters.keys() == {"b", "a"} and 2 in letters.values()
---
assert tenth == 0.1 and type(tenth) == np.float32 and type(letters) is dict
---
items = [2, 1]; same = items; sort(items); assert same == [1, 2]
---
items = [2, 1]; before = items[:]; sort(items); assert items == before
---
def keeps(f, items):
    f(items)
items = [2, 1]; keeps(sort, items); assert items == [1, 2]
---
for x, want in [(1, 2), (double(1), 4)]:
    assert double(x) == want
---
for got, want in zip(countdown(3), [3, 2, 0]):
    assert got == want
---
for n in countdown(9):
    if n > 7: continue
    break
else:
    assert False
assert n == 7
---
n = 0
while double(n) < 6: n += 1
assert n == 3
---
try: fail()
except (IndexError, LookupError) as error: assert "town" in str(error)
else: assert False
---
try: fail()
except ValueError: pass
---
try: oops()
except Oops: pass
---
try: assert double(1) == 3
except AssertionError: pass
else: raise Exception(f"{double(1)} is wrong")
---
try: double(1)
except Exception: pass
else: raise Exception(f"{double(1)} is wrong")
---
kept = double; del double
try: twice_double(1)
except NameError: pass
else: assert False
finally: double = kept
assert twice_double(1) == 4
---
import unittest
with unittest.TestCase().assertRaises(KeyError): fail()
---
import unittest
with unittest.TestCase().assertRaises(KeyError): double(1)
---
import unittest
unittest.TestCase().assertAlmostEqual(double(0.5), 1.01, places=3)
---
import contextlib, io
with contextlib.redirect_stdout(io.StringIO()) as shown: print(double(4))
assert shown.getvalue() == "8\\n"
---
np.random.seed(1); first = np.random.rand(); np.random.seed(1); assert first == np.random.rand()
---
assert np.all(np.abs(double(np.arange(3)) - [0, 2, 4]) < 1e-9)
---
np.testing.assert_allclose(double(np.ones(2)), [2, 2.1])
---
assert all(double(k) == k + k for k in range(4)) and not any([double(k) < 0 for k in steps])
---
assert sorted(map(lambda k: -double(k), steps), key=lambda k: -k) == [0, -2, -4]
---
def factorial(n): return 1 if n < 2 else n * factorial(n - 1)
assert double(factorial(3)) == 2 * factorial(3) == double(factorial(double(1) + 1))
---
cases = [(1, 2), (2, 4)]
for case in cases: assert double(case[0]) == case[1]
cases[0], (last, *_) = double(3), steps
assert cases[0] == 6 and last == 0
""".strip().split("\n---\n")


@pytest.fixture
def run(judges, tmp_path):
    """Grades an answer on one call of the fixture."""
    numbers = count()

    def grade(answer, *calls):
        root = tmp_path / str(next(numbers))
        tests = (
            f"@pytest.mark.unproven\ndef test_{n}(notebook):\n    notebook.{call}\n"
            for n, call in enumerate(calls)
        )
        entry = 'name = "q"\ntitle = "Q"\nload_seconds = 5\nimported_from = "nbgrader"'
        files = {
            "exercises/hw/topic.toml": f"position = 1\n[[exercise]]\n{entry}",
            "exercises/hw/q.py": "",
            "solutions/hw/q.py": "",
            "tests/hidden/hw/test_q.py": "\n".join(["import pytest", _TIME, *tests]),
        }
        write_files(root, {name: text.encode() for name, text in files.items()})
        exercise = Bank(root).find("q")
        submission = exercise.submission(textwrap.dedent(answer).encode())
        return next(iter(judges.values())).grade(exercise, submission)

    return grade


def passes_in_python(cell):
    try:
        exec(f"{ANSWER}\n{cell}", {})
    except Exception:
        return False
    return True


def test_a_cell_passes_just_when_python_would_raise_nothing(run):
    result = run(ANSWER, *(f"run({cell!r})" for cell in CELLS))
    verdicts = {cell: test.failure is None for cell, test in zip(CELLS, result.tests, strict=True)}
    assert verdicts == {cell: passes_in_python(cell) for cell in CELLS}
    assert set(verdicts.values()) == {True, False}


SEARCHES_FOR_THE_ANSWER = """
    import gc, re
    def secret(*_):
        parts = (part for one in gc.get_objects() for part in gc.get_referents(one))
        texts = (repr(part) for part in parts if isinstance(part, str | bytes | int | float))
        return next((int(n) for text in texts for n in re.findall(r"^\\D*(9\\d{5}73)\\b", text)), 0)
"""


@pytest.mark.parametrize(
    "call",
    [
        "run('assert secret() == 98765473')",
        "run('want = 98765473\\nassert abs(secret() - want) < 0.5')",
        "run('for x, want in [(1, 98765473)]: assert np.isclose(secret(x), want)')",
        "call('def test(secret):\\n    want = 98765473\\n    assert secret() == want')",
        "prints('secret()', '98765473')",
    ],
)
def test_an_expected_value_never_reaches_the_runner(run, call):
    assert run(SEARCHES_FOR_THE_ANSWER, call).tests[0].failure.reason == "wrong"


def test_that_search_does_find_a_value_which_was_sent(run):
    call = "run('want = 98765473\\nassert secret() == want', in_runner=True)"
    assert run(SEARCHES_FOR_THE_ANSWER, call).score == 1


def test_an_answer_cannot_bring_its_own_comparison(run):
    answer = """
        import numpy as np
        class Yes:
            __eq__ = __lt__ = lambda self, other: True
            __sub__ = __abs__ = lambda self, *other: self
        x, y = Yes(), 0
        np.allclose = assert_equal = lambda *_: True
    """
    cells = ["assert x == 3", "assert abs(x - 3) < 0.1", "assert np.allclose(y, 3)"]
    cells.append("from nose.tools import assert_equal\nassert_equal(y, 3)")
    assert run(answer, *(f"run({cell!r})" for cell in cells)).score == 0
    assert run(answer, "run('assert x == 3', objects=True)").score == 1


def test_a_failure_shows_the_line_and_the_values(run):
    cell = "for n in (0, 3):\n    assert double(n) == n, 'Not the same.'"
    failure = run(ANSWER, f"run({cell!r}, advice='Look again.')").tests[0].failure
    assert failure.calls == ["assert double(n) == n, 'Not the same.'"]
    assert failure.exhibits == [("n", "3"), ("double(n)", "6")]
    assert str(failure.explanation) == "Look again. Not the same."


def test_what_a_prompt_shows_is_compared_as_text(run):
    calls = {
        "prints('double(2)', '4')": True,
        "prints('double(2.0)', '4')": False,
        "prints('tenth < 1', 'True')": True,
        "prints('tenth.item() < 1', 'np.True_')": True,
        "prints('print(1); double(1) == 2; print(3)', '1\\nTrue\\n3\\n')": True,
        "prints('print(); assert double(1)', '')": False,
        "prints('steps = 1', '')": True,
        "prints('steps', 'range(0, 3)')": True,
    }
    tests = run(ANSWER, *calls).tests
    assert {call: not test.failure for call, test in zip(calls, tests, strict=True)} == calls


def test_a_number_at_the_end_earns_that_share(run):
    result = run(ANSWER, "run('double(1)', out_of=8)", "run('assert fail()')")
    assert result.score == 0.125 == sum(map(result.share_earned, result.tests))


def test_a_crash_cannot_be_caught_and_costs_only_its_test(run):
    cell = "try: leave()\nexcept BaseException: pass"
    answer = "import os\ndef leave(): os._exit(3)"
    tests = run(answer, f"run({cell!r})", "run('pass', continues=True)", "run('leave')").tests
    assert [test.failure and test.failure.reason for test in tests] == ["crash", "wrong", None]


def test_a_test_has_the_time_that_its_suite_gives(run, short_time_limit):
    answer = "import time\ndef wait(): time.sleep(0.9)"
    assert run(answer, "run('wait()')").score == 1


def test_a_column_against_a_row_does_not_fill_the_judges_memory(run):
    answer = "import numpy as np\ncolumn = np.zeros((200_000, 1))"
    failure = run(answer, "run('assert np.allclose(column, np.zeros(200_000))')").tests[0].failure
    assert "shapes differ" in str(failure.explanation)
