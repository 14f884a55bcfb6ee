import ast
import os
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len
from support import SAMPLE, VARIANCE, prose, screen, variance_returned_as, variance_that_first

from grader.languages.display import show
from grader.languages.drawing import draw_tree
from grader.suite import Node

trees = st.recursive(st.none(), lambda sub: st.builds(Node, st.integers(0, 999), sub, sub))


def drawn(root):
    return draw_tree(root, lambda node: str(node.value))


def test_the_smallest_failing_call_is_shown(grade):
    result = grade("sample_variance", variance_returned_as("right + (len(values) % 7 == 5)"))
    (call,) = result.tests[0].failure.calls
    assert call.count(",") == 4


def test_a_traceback_has_the_learners_lines_and_no_others(grade):
    source = """
        import statistics

        def centre(values):
            return statistics.mean(values[5:])

        def sample_variance(values):
            return centre(values)
    """
    shown = screen(grade("sample_variance", source))
    assert "StatisticsError: mean requires at least one data point" in shown
    assert re.findall(r"\S+\.py, line \d+, in \w+", shown) == [
        "sample_variance.py, line 7, in sample_variance",
        "sample_variance.py, line 4, in centre",
    ]
    assert "return statistics.mean(values[5:])" in shown


@pytest.mark.skipif(os.name != "posix", reason="the stack is asked for by a signal")
def test_a_timeout_says_where_the_code_was(grade_each_way, short_time_limit):
    source = variance_that_first("while values == [1, 2]: pass")
    assert "line 2, in sample_variance while values" in prose(
        grade_each_way("sample_variance", source)
    )


def test_a_frame_is_shown_as_a_table(grade):
    source = "def group_mean(frame, key, value): return frame.groupby(key)[value].sum()"
    assert """\
      group_mean(frame, 'team', 'points')
      At row 'a': expected 2.6666666666666665, got 8.
      frame        team  points
                ─  ────  ──────
                0  a     1
                1  a     2
                2  a     5

      expected  team  points
                ────  ───────────
                a     2.666666667

      got       team  points
                ────  ──────
                a     8
""" in screen(grade("group_mean", source))


def test_a_tree_is_drawn_as_a_tree():
    assert drawn(Node(4, Node(7), Node(100, Node(0), Node(25)))) == [
        "  4",
        "┌─┴────┐",
        "7     100",
        "    ┌──┴───┐",
        "    0     25",
    ]


@given(trees.filter(bool))
def test_a_drawing_keeps_each_node_on_its_side(root):
    def in_order(node):
        return [*in_order(node.left), node.value, *in_order(node.right)] if node else []

    lines = drawn(root)
    assert max(map(len, lines)) <= 64
    if not lines[-1].endswith("nodes in all"):
        labels = sorted((m.start(), int(m[0])) for line in lines for m in re.finditer(r"\d+", line))
        assert [value for _, value in labels] == in_order(root)


def test_the_learners_text_cannot_drive_the_terminal_or_overflow_it(grade):
    noise = repr("\x1b[2J\x07\r[red]" + "宽" * 200)
    for statement in (f"print({noise}); return {noise}", f"raise KeyError({noise}, {noise} * 99)"):
        shown = screen(grade("sample_variance", variance_that_first(statement)), verbose=True)
        assert not set(shown) & set("\x1b\x07\r")
        assert "[red]" in shown
        assert max(map(cell_len, shown.splitlines())) <= 80


def test_no_failure_shows_the_references_source(grade, bank):
    for exercise in map(bank.find, SAMPLE):
        name = exercise.to_write[0]
        source = (
            "SELECT nonsense" if exercise.has_schema else f"def {name}(*args, **kwargs): return 0"
        )
        text = prose(grade(exercise, source))
        own_lines = set(exercise.solution.splitlines()) - set(exercise.stub.splitlines())
        assert not [line for line in own_lines if len(line) > 30 and line.strip() in text]
        assert str(bank.root) not in text


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        (  # with a second fault, which the mistake in the suite does not have
            "sample_variance",
            "sample_variance = lambda v: sum((x - sum(v) / len(v)) ** 2 for x in v) / len(v)",
            "You divided by n.",
        ),
        (  # other garbage than the suite's own mistake gives
            "sample_variance",
            VARIANCE.replace("(v - mean) ** 2", "v * v - mean * mean"),
            "Subtract the mean, then square.",
        ),
        (  # the other sign, and the other algorithm
            "pca",
            "import numpy as np\ndef pca(X, k):\n    _, s, rows = np.linalg.svd(X)\n"
            "    return -rows[:k], s[:k] ** 2 / (len(X) - 1)",
            "You did not centre the data.",
        ),
        (
            "second_highest_salary",
            "SELECT max(salary) FROM (FROM employees ORDER BY salary DESC LIMIT 1 OFFSET 1)",
            "Use DISTINCT.",
        ),
    ],
)
def test_a_known_mistake_written_another_way_is_diagnosed(grade, name, source, words):
    assert words in grade(name, source).diagnosis


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("sample_variance", variance_returned_as("right * 3")),
        ("sample_variance", variance_returned_as("round(right, 2)")),
        ("roc_auc", "def roc_auc(y_true, scores): return 0.0"),
        ("merge_sort", "def merge_sort(items): return items[::-1]"),
        ("top_earners", "SELECT name, name, salary FROM employees"),
    ],
)
def test_an_unknown_mistake_is_not_taken_for_a_known_one(grade, judges, bank, name, source):
    result, suite = grade(name, source), next(iter(judges.values())).suite(bank.find(name), 0)
    assert result.status == "failed"
    assert result.diagnosis not in [mistake.diagnosis for mistake in suite.mistakes]


def test_the_wrong_exception_gets_the_right_one(grade):
    source = VARIANCE.replace("ValueError", "IndexError")
    assert "It should have raised ValueError." in prose(grade("sample_variance", source))


def test_a_mark_left_on_a_node_is_a_change(grade, bank):
    source = bank.find("inorder").solution.replace("values.append", "node.seen = 1; values.append")
    assert "the attribute seen on nodes" in prose(grade("inorder", source))


@given(
    st.recursive(
        st.fixed_dictionaries({"leaf": st.sampled_from(["yes", "no"])}),
        lambda tree: st.fixed_dictionaries(
            {"feature": st.integers(0, 9), "left": tree, "right": tree}
        ),
        max_leaves=8,
    )
)
def test_a_decision_tree_is_shown_whole_and_can_be_pasted_back(tree):
    shown = show(tree)
    assert ast.literal_eval(shown if isinstance(shown, str) else "\n".join(shown.lines)) == tree


def test_none_is_not_blamed_on_a_forgotten_return_where_it_can_be_the_answer(grade):
    assert "forget" not in prose(grade("best_threshold", "def best_threshold(*args): return None"))
