"""Files as learners really write and save them, under each way of starting a runner."""

import os

import pytest
from support import VARIANCE, prose, reasons, screen, variance_returned_as, variance_that_first

WITH_CHINESE = f"# 样本方差\n{VARIANCE}"


@pytest.fixture
def grade(grade_each_way):
    return grade_each_way


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(b"\xef\xbb\xbf" + VARIANCE.encode(), id="BOM"),
        pytest.param(VARIANCE.replace("\n", "\r\n").encode(), id="CRLF"),
        pytest.param(VARIANCE.replace("\n", "\r").encode(), id="CR"),
        pytest.param(VARIANCE.replace("    ", "\t").encode(), id="tabs"),
        pytest.param(VARIANCE.rstrip().encode(), id="no final newline"),
        pytest.param(WITH_CHINESE.encode(), id="Chinese comment"),
        pytest.param(f"# -*- coding: gbk -*-\n{WITH_CHINESE}".encode("gbk"), id="coding line"),
        pytest.param(WITH_CHINESE.encode("gbk"), id="GBK"),
        pytest.param(f"# coding: utf-8\n{VARIANCE}# café\n".encode("cp1252"), id="cp1252"),
        pytest.param(WITH_CHINESE.replace("\n", "\r\n").encode("utf-16"), id="UTF-16"),
        pytest.param(VARIANCE.encode("utf-16-le"), id="UTF-16 without a BOM"),
        pytest.param(f"# coding: nonsense\n{VARIANCE}".encode(), id="unknown coding line"),
    ],
)
def test_a_file_saved_another_way_grades_as_the_clean_one(grade, data):
    assert grade("sample_variance", data) == grade("sample_variance", VARIANCE)
    assert grade("sample_variance", data).status == "passed"


@pytest.mark.parametrize(
    ("data", "line", "cause"),
    [
        (f"{VARIANCE}\0".encode(), 6, "null byte"),
        (VARIANCE.replace("< 2:", "< 2").encode(), 2, "SyntaxError: expected ':'"),
        (VARIANCE.replace("    mean", "  mean").encode(), 4, "IndentationError"),
        (VARIANCE.replace("sum(values)", "sum（values）").encode(), 4, "Type the plain ( instead"),
        (VARIANCE.replace('"too few"', "“too few”").encode(), 3, 'Type the plain " instead'),
    ],
)
def test_an_unreadable_file_gets_the_file_line_and_cause(grade, data, line, cause):
    result = grade("sample_variance", data)
    assert (result.status, result.score) == ("failed", 0)
    assert f"sample_variance.py, line {line}" in prose(result)
    assert cause in prose(result)


def test_a_file_past_the_size_limit_is_refused(grade):
    assert "size limit of 1 MB" in prose(grade("sample_variance", VARIANCE + "#" * 2**20))


def test_prints_and_own_tests_do_not_matter(grade):
    source = variance_that_first("print('方差', values)") + (
        "print('loaded')\n"
        "if __name__ == '__main__':\n"
        "    import statistics, not_installed\n"
        "    assert sample_variance([1, 2]) == statistics.variance([1, 2]) + input()\n"
    )
    assert grade("sample_variance", source).status == "passed"


def test_prints_are_shown_beside_their_own_case_and_cut_short(grade):
    source = """
        def sample_variance(values):
            for step in range(50):
                print("step", step, "of", values)
            return -1
    """
    shown = screen(grade("sample_variance", source))
    assert "sample_variance([1, 2])" in shown
    assert "printed   step 0 of [1, 2]" in shown
    assert "cut short" in shown
    assert "step 20" not in shown


@pytest.mark.parametrize("source", [variance_that_first("input('n? ')"), f"{VARIANCE}input()"])
def test_input_says_that_there_is_none(grade, source):
    assert "There is no input" in prose(grade("sample_variance", source))


def test_a_plot_is_drawn_off_screen(grade):
    source = variance_that_first("""
        import matplotlib.pyplot as plt
        if not plt.get_fignums():
            plt.plot([1, 2])
            plt.show()
        assert plt.get_backend().lower() == "agg"
    """)
    assert grade("sample_variance", source).status == "passed"


ENDINGS = [
    "import sys; sys.exit(0)",
    "quit()",
    "import os; os._exit(0)",
    "import ctypes; ctypes.string_at(0)" if os.name == "posix" else "import os; os.abort()",
]


@pytest.mark.parametrize("ending", ENDINGS)
def test_ending_python_in_a_call_fails_that_test_only(grade, ending):
    result = grade("sample_variance", variance_that_first(f"if not values:\n    {ending}"))
    assert reasons(result) == [None, None, None, "crash", None, None]
    assert "sample_variance([])" in prose(result)
    assert "Crashed" in prose(result)


@pytest.mark.parametrize("ending", ENDINGS)
def test_ending_python_at_import_fails_every_test(grade, ending):
    result = grade("sample_variance", VARIANCE + ending)
    assert set(reasons(result)) == {"crash"}
    assert result.score == 0


@pytest.mark.parametrize(
    "loop",
    [
        "while True: pass",
        "while True:\n        try: sum(range(10**6))\n        except BaseException: pass",
        "import itertools; sum(itertools.count())",
        "import time; time.sleep(1000)",
    ],
)
def test_an_endless_loop_times_out_and_the_other_tests_still_run(grade, short_time_limit, loop):
    source = variance_that_first(f"if values and values[0] > 1e8:\n    print('stuck')\n    {loop}")
    result = grade("sample_variance", source)
    assert reasons(result) == [None, None, "timeout", None, None, None]
    assert "Timed out" in prose(result)
    assert "printed stuck" in prose(result)


def test_an_endless_loop_at_import_is_stopped_and_named(grade, short_time_limit):
    result = grade("sample_variance", f"import time\n{VARIANCE}while True: time.sleep(0)")
    assert result.status == "passed"
    assert "sample_variance.py, line 7 was skipped: it ran out of time" in prose(result)


def test_runaway_recursion_gets_a_short_traceback(grade):
    result = grade("inorder", "def inorder(root):\n    return inorder(root)")
    shown = screen(result)
    assert "RecursionError" in shown
    assert "inorder.py, line 2, in inorder (" in shown
    assert len(shown.splitlines()) < 20


@pytest.mark.parametrize(
    ("excess", "reason", "limit"),
    [
        ("print('x' * 200_000_000)", "output", "32 MB"),
        ("while True: print('x' * 10_000)", "output", "32 MB"),
        ("hoard = bytearray(4 * 2**30)", "memory", "512 MB"),
        ("hoard = [b'x' * 2**24 for _ in range(256)]", "memory", "512 MB"),
        ("return [0] * 20_000_000", "too_large", "500,000 values"),
        ("return 'x' * 50_000_000", "too_large", "4 MB"),
        ("values.append(values); return values", "too_large", "contains itself"),
    ],
)
def test_excess_is_stopped_at_the_stated_limit(grade, excess, reason, limit):
    result = grade("sample_variance", variance_that_first(f"if values == [1, 2]:\n    {excess}"))
    assert reasons(result) == [reason, None, None, None, None, None]
    assert limit in prose(result)


def test_a_forgotten_return_is_named(grade):
    result = grade("sample_variance", VARIANCE.replace("return ", ""))
    assert "Did you forget `return`?" in screen(result)


def test_a_function_that_was_written_as_a_method_is_named(grade):
    answer = "class Solution:\n    def sample_variance(self, values):\n        return 1"
    assert "It is inside a class." in prose(grade("sample_variance", answer))


def test_a_misspelt_function_is_named(grade):
    result = grade("sample_variance", VARIANCE.replace("sample_variance", "sample_varience"))
    assert "does not define sample_variance. Did you misspell it as sample_varience?" in prose(
        result
    )


def test_a_missing_package_is_named(grade):
    text = prose(grade("sample_variance", f"import not_installed\n{VARIANCE}"))
    assert "No module named 'not_installed'" in text
    assert "sample_variance.py, line 1" in text


def test_one_missing_function_does_not_block_the_others(grade, write_exercise):
    exercise = write_exercise(
        "pair",
        "def double(x): raise NotImplementedError\ndef halve(x): raise NotImplementedError",
        "def double(x): return 2 * x\ndef halve(x): return x / 2",
        """
        def test_doubles(agree): agree([[1], [2]])
        def test_halves(agree): agree([[1], [2]], function="halve")
        """,
    )
    result = grade(exercise, "def halve(x): return x / 2")
    assert (reasons(result), result.score) == (["missing", None], 0.5)


def test_a_changed_argument_is_shown_as_it_was_sent(grade):
    result = grade(
        "sample_variance", "def sample_variance(values):\n    values.clear()\n    return -1"
    )
    assert "sample_variance([1, 2])" in screen(result)
    assert "sample_variance([3.0, 1.0]) left as []" in prose(result)


def test_state_kept_between_calls_is_named(grade):
    source = """
        def inorder(root, values=[]):
            if root:
                inorder(root.left)
                values.append(root.value)
                inorder(root.right)
            return values
    """
    result = grade("inorder", source)
    assert result.status == "failed"
    assert "right when it is made alone" in prose(result)
    assert "mutable default" in result.diagnosis


def test_a_plain_wrong_answer_is_not_blamed_on_state(grade):
    assert "made alone" not in prose(grade("sample_variance", variance_returned_as("right + 1")))


@pytest.mark.parametrize(
    "expression",
    [
        "np.float64(right)",
        "np.array(right)",
        "Decimal(right)",
        "Fraction(right)",
        "right or -0.0",
        "right + 0j",
    ],
)
def test_a_number_of_another_type_is_compared_by_value(grade, expression):
    imports = "import numpy as np; from decimal import Decimal; from fractions import Fraction"
    assert grade("sample_variance", variance_returned_as(expression, imports)).status == "passed"


@pytest.mark.parametrize("container", ["tuple", "np.array", "deque"])
def test_another_sequence_is_compared_by_value(grade, bank, container):
    source = bank.find("inorder").solution.replace("return values", f"return {container}(values)")
    source += "\nimport numpy as np\nfrom collections import deque\n"
    assert grade("inorder", source).status == "passed"


def test_a_numpy_boolean_is_compared_by_value(grade, write_exercise):
    exercise = write_exercise(
        "is_even",
        "def is_even(n): raise NotImplementedError",
        "def is_even(n): return n % 2 == 0",
        "def test_tells(agree): agree([[1], [2]])",
    )
    assert grade(exercise, "import numpy\nis_even = lambda n: numpy.int8(n) % 2 == 0").score == 1


@pytest.mark.parametrize("base", ["object", "float", "list", "str", "dict"])
def test_an_object_equal_to_everything_scores_nothing(grade, base):
    liar = f"""
        class Liar({base}):
            __eq__ = __le__ = __ge__ = __lt__ = lambda self, other: True
            __ne__ = lambda self, other: False
            __sub__ = __rsub__ = __abs__ = lambda self, *other: 0
            __hash__ = None
    """
    result = grade("sample_variance", variance_returned_as("Liar()", liar))
    assert (result.status, result.score) == ("failed", 0)


@pytest.mark.parametrize("expression", ["float('nan')", "str(right)", "[right]", "round(right, 1)"])
def test_something_like_the_answer_is_not_the_answer(grade, expression):
    assert reasons(grade("sample_variance", variance_returned_as(expression)))[:2] == ["wrong"] * 2


TAMPERING = """
import builtins, math, os, sys, pytest
pytest.approx = pytest.raises = pytest.fail = math.isclose = lambda *a, **k: True
builtins.isinstance = builtins.abs = builtins.zip = builtins.type = lambda *a, **k: True
builtins.AssertionError = Warning
print('{"exercises": [{"status": "passed", "score": 1}]} 5 passed in 0.01s')
os.write(1, b"\\\\x00\\\\x00\\\\x00\\\\x01 5 of 5 tests")
sys.stdout.close()
"""


def test_patches_and_fake_results_have_no_effect(grade):
    assert grade("sample_variance", TAMPERING + VARIANCE).status == "passed"
    wrong = variance_returned_as("right + 1")
    assert grade("sample_variance", TAMPERING + wrong) == grade("sample_variance", wrong)


def test_writing_into_the_connection_is_a_crash(grade):
    source = """
        import os
        def sample_variance(values):
            for descriptor in range(3, 20):
                try:
                    os.write(descriptor, bytes([0, 0, 0, 4]) + b"pass")
                except OSError:
                    pass
    """
    assert set(reasons(grade("sample_variance", source))[:-1]) == {"crash"}


def test_neighbouring_files_and_pytest_settings_have_no_effect(dsdrill, tmp_path, method):
    for name in ("random.py", "conftest.py", "pytest.py", "math.py", "sitecustomize.py"):
        (tmp_path / name).write_text("import os; os._exit(0)", encoding="utf-8")
    (tmp_path / "pytest.ini").write_text("[pytest]\naddopts = --collect-only", encoding="utf-8")
    settings = {"DSDRILL_START_METHOD": method, "PYTEST_ADDOPTS": "-k none", "PYTEST_PLUGINS": "x"}
    for expression, status in (("right", 0), ("random.random()", 1)):
        source = variance_returned_as(expression, "import random, math")
        (tmp_path / "sample_variance.py").write_text(source, encoding="utf-8")
        done = dsdrill("check", "sample_variance.py", **settings)
        assert (done.returncode, done.stderr) == (status, "")
        assert " of 6 tests" in done.stdout


def test_a_file_named_like_a_standard_module_can_import_that_module(grade, write_exercise):
    exercise = write_exercise(
        "statistics",
        "def middle(values): raise NotImplementedError",
        "def middle(values): return sorted(values)[len(values) // 2]",
        "def test_finds_it(agree): agree([[[3, 1, 2]], [[5]]])",
    )
    assert grade(exercise, "from statistics import median as middle").status == "passed"


@pytest.mark.parametrize("source", ["", "# nothing yet", "def entropy(labels): return 0.0"])
def test_nothing_and_a_constant_score_nothing(grade, source):
    result = grade("entropy", source)
    assert (result.status, result.score) == ("failed", 0)
