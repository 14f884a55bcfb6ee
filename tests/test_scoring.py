"""A score is the points passed over all points, less only what a suite declares."""

import pytest

from grader.model.errors import BankError

HEAD = "import pytest\nfrom grader.suite import essential, side_check\n"
ONE_CALL = "".join(f"def test_{x}(learner): assert learner.f({x}) == {2 * x}\n" for x in range(4))
RAISES = "def test_raises(learner):\n    with pytest.raises(TypeError): learner.f(None)\n"
UNCHANGED = "def test_unchanged(unchanged): unchanged([[[1]]])\n"
BUDGET = "def test_budget(within): within([[2]], lines=9)\n"
MARKED = "@side_check\ndef test_marked(agree): agree([[2]])\n"
MAIN = "def test_main(agree): agree([[1], [3]])\n"


@pytest.fixture
def score(grade, write_exercise):
    def run(suite, expression):
        stub, reference = "def f(x): raise NotImplementedError", "def f(x): return 2 * x"
        exercise = write_exercise("f", stub, reference, HEAD + suite)
        return grade(exercise, f"def f(x): return {expression}").score

    return run


@pytest.mark.parametrize(
    ("suite", "expression", "expected"),
    [
        (ONE_CALL, "min(2 * x, 4)", 3 / 4),
        (ONE_CALL, "4", 1 / 4),
        (ONE_CALL + "@pytest.mark.points(6)\n" + MAIN, "min(2 * x, 4)", 3 / 10),
        (ONE_CALL + "@pytest.mark.points(0.5)\n" + MAIN, "2 * x * (x % 2)", 3.5 / 4.5),
        (ONE_CALL + "@pytest.mark.points(0)\n" + MAIN, "min(2 * x, 4)", 3 / 4),
        (MAIN + RAISES + UNCHANGED + BUDGET + MARKED, "x * x if x != [1] else 0", 0),
        (MAIN + RAISES + UNCHANGED + BUDGET + MARKED, "2 * x if x != 2 else 0", 3 / 5),
        (RAISES + BUDGET, "4", 1 / 2),
        (ONE_CALL + "@essential\n" + MAIN, "min(2 * x, 4)", 0),
        (ONE_CALL + "@essential\n" + MAIN, "2 * x if x != 3 else 1 / 0", 0),
        (ONE_CALL + "@essential\n" + MAIN, "2 * x if x else 1", 4 / 5),
    ],
)
def test_the_score(score, suite, expression, expected):
    assert score(suite, expression) == pytest.approx(expected)


@pytest.mark.parametrize("points", ["'2'", "-1", "", "float('nan')", "0"])
def test_unusable_points_are_the_suites_fault(score, points):
    with pytest.raises(BankError, match="points"):
        score(f"@pytest.mark.points({points})\n{MAIN}", "2 * x")


THIRDS = """
@pytest.mark.points(3)
def test_main(agree): agree([[1 / 3], [5 / 3]])
def test_is_not_rounded(precise): precise()
def test_tiny(agree): agree([[1e-9], [3e-9]], abs=0)
"""


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("2 * x", 1),
        ("round(2 * x, 2) if x > 0.1 else 2 * x", 4 / 5),
        ("round(2 * x, 2)", 3 / 5),
        ("round(2 * x, 1)", 0),
    ],
)
def test_rounding_fails_only_the_test_of_precision(score, expression, expected):
    assert score(THIRDS, expression) == pytest.approx(expected)


def test_nothing_is_forgiven_in_a_suite_with_no_test_of_precision(score):
    assert score(THIRDS.replace("test_is_not", "no_test"), "round(2 * x, 2)") == 0


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("def merge_sort(items): return sorted(items)", "broke a rule"),
        ("def merge_sort(items) return items", "syntax error"),
        ("import sys\ndef merge_sort(items): return items\nsys.exit()", "did not load"),
    ],
)
def test_the_summary_says_why_a_whole_file_failed(source, said, bank, grade):
    assert said in grade(bank.find("merge_sort"), source).summary
