"""Causes in a bank that declares no mistakes."""

import numpy as np
import pytest
from support import screen

from grader.judge import judge
from grader.languages.causes.differences import DifferenceFinder
from grader.languages.compare import Tolerance
from grader.languages.python.input_traits import TRAITS, UNSORTED, ArgumentTrait, repaired

STUB = '''
    def spread(values):
        """The largest value less the smallest, over 7. It is 0 if there are none."""
        raise NotImplementedError
'''
RIGHT = "(max(values) - min(values)) / 7 if values else 0.0"
BY_AGREE = """
    def test_ordinary(agree, random):
        agree([random.sample(range(101, 999), n)] for n in range(2, 12))

    def test_edges(agree):
        agree([[[]], [[404]], [[-301, -505]], [[-707, -202, -909]], [[505, 505, 202]]])
"""
BY_ASSERT = """
    import pytest

    def test_some(learner):
        assert learner.spread([101, 111]) == pytest.approx(10 / 7)
        assert learner.spread([101, 103, 131]) == pytest.approx(30 / 7)
        assert abs(learner.spread([202, 101]) - 101 / 7) < 1e-9
"""
BY_HOLDS = """
    def is_right(answer, values):
        assert abs(7 * answer - max(values) + min(values)) < 1e-9, f"Wrong for {values}."

    def test_some(holds, random):
        holds(is_right, ([random.sample(range(101, 999), n)] for n in range(2, 12)))
"""


@pytest.fixture
def spread(write_exercise, grade):
    def graded(expression, suite=BY_AGREE):
        solution = f"def spread(values):\n    return {RIGHT}\n"
        exercise = write_exercise("spread", STUB, solution, suite)
        answer = f"def right(values):\n    return {RIGHT}\ndef spread(values):\n    return "
        return grade(exercise, answer + expression)

    return graded


@pytest.fixture
def no_known_mistakes(monkeypatch):
    monkeypatch.setattr(judge, "diagnose", lambda suite, runs: None)


@pytest.mark.parametrize("suite", [BY_AGREE, BY_ASSERT, BY_HOLDS], ids=["agree", "assert", "holds"])
@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("round(right(values), 2)", "rounded"),
        ("int(right(values))", "truncated"),
        ("-right(values)", "sign_flipped"),
        ("100 * right(values)", "constant_factor"),
        ("right(values) ** 2", "squared"),
        ("None", "returns_none"),
        ("12.5", "same_answer"),
        ("str(right(values))", "text_for_number"),
    ],
)
def test_names_how_the_answers_differ(spread, suite, expression, cause):
    result = spread(expression, suite)
    assert result.mistake == cause
    assert "101" not in result.diagnosis


@pytest.mark.parametrize(
    ("expression", "cause", "words"),
    [
        ("(max(values) - min(values)) / 7", "when_empty", "`values` is empty"),
        ("(max([0, *values]) - min(values or [0])) / 7", "when_negative", "a negative number"),
        ("(values[-1] - values[0]) / 7 if values else 0", "when_unsorted", "ascending order"),
    ],
)
def test_names_what_the_failing_inputs_share(spread, expression, cause, words):
    result = spread(expression)
    assert result.mistake == cause
    assert words in result.diagnosis


def test_blames_ties_in_scores_but_not_in_class_labels(grade, no_known_mistakes):
    wins_ties = """
        def roc_auc(y_true, scores):
            high, low = ([s for y, s in zip(y_true, scores) if y == k] for k in (1, 0))
            if not high or not low:
                raise ValueError
            low.sort()
            return sum(__import__("bisect").bisect(low, s) for s in high) / len(high) / len(low)
    """
    assert "`scores` has equal values" in grade("roc_auc", wins_ties).diagnosis
    assert (
        grade(
            "entropy", "def entropy(y): return len(y) and __import__('math').log2(len(y))"
        ).mistake
        != "when_ties"
    )


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("precision_recall_f1", "2 * precision * recall", "2 * precision / recall"),
        ("gain_ratio", "len(group) / len(labels)", "len(group) * len(labels)"),
    ],
)
def test_a_wrong_formula_on_labels_is_not_blamed_on_ties_or_zeros(
    grade, bank, no_known_mistakes, name, right, wrong
):
    result = grade(name, bank.find(name).solution.replace(right, wrong))
    assert result.status == "failed" and result.mistake not in ("when_ties", "when_zero")


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("right(values) ^ 2", "a power is `**`"),
        ("__import__('numpy').ones(2) ^ 2", "a power is `**`"),
        ("__import__('numpy').ones(2) > 0 & right(values) > 0", "in parentheses"),
        ("__import__('numpy').ones(2) > 0 and 1", "take one value"),
        ("__import__('numpy').ones(2) @ [1, 2, 3]", "shapes of two arrays"),
        ("__import__('numpy').ones(2) ^ 2 if min(values or [0]) < 0 else right(values)", "`**`"),
        ("{}['values']", "in quotes"),
        ("{}['other']", "Which key"),
    ],
)
def test_explains_an_exception_from_a_usual_slip(spread, expression, words):
    assert words in spread(expression).diagnosis


def test_a_query_in_pandas_gets_the_hint_on_its_exception(grade, bank):
    exercise = bank.find("second_highest_salary").in_language("pandas")
    answer = "def second_highest_salary(employees):\n    return employees.salary > 0 and 1"
    assert "take one value" in grade(exercise, answer).diagnosis


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ("frame", "The number of rows should be 1, but is 2."),
        ("frame.nsmallest(1, value)", "Expected 2, got 1."),
    ],
)
def test_rows_that_a_test_renumbers_are_not_named_by_those_numbers(grade, rows, said):
    result = grade("top_n_per_group", f"def top_n_per_group(frame, key, value, n): return {rows}")
    assert str(result.tests[0].failure.explanation) == said


def test_names_a_missing_column_where_a_test_sorts_the_rows(grade):
    answer = """
        def top_n_per_group(frame, key, value, n):
            return frame.sort_values(value).groupby(key).tail(n).drop(columns=key)
    """
    assert grade("top_n_per_group", answer).mistake == "columns_missing"


def test_a_misplaced_window_is_not_blamed_on_a_name(grade):
    query = "SELECT salary FROM employees WHERE dense_rank() OVER (ORDER BY salary DESC) = 2"
    text = screen(grade("second_highest_salary", query))
    assert "A window is computed after" in text and "each name" not in text


def test_labels_are_sorted_only_together_with_their_scores():
    found = ArgumentTrait(TRAITS.index(UNSORTED), "labels")
    arguments = {"labels": [1, 0, 1], "scores": np.array([0.2, 0.9, 0.5]), "cuts": [3, 1], "k": 2}
    changed = repaired(arguments, found)
    assert changed.pop("scores").tolist() == [0.9, 0.2, 0.5]
    assert changed == {"labels": [0, 1, 1], "cuts": [3, 1], "k": 2}


def test_one_odd_case_is_no_evidence(spread):
    assert spread("right(values) + 0.5 * (len(values) == 7)").diagnosis is None


def test_the_test_of_precision_names_rounding(spread):
    suite = BY_AGREE + "\n    def test_is_precise(precise):\n        precise()\n"
    result = spread("right(values) + 0.001 * (len(values) % 3)", suite)
    assert (result.lead_test, result.mistake) == ("is precise", "rounded")


def test_a_plain_assert_shows_both_values(spread):
    text = screen(
        spread("2.5", "def test_it(learner):\n    assert 2 * learner.spread([0, 7]) == 2")
    )
    assert "The test needs 5.0 == 2, which is false." in text


def test_the_finding_comes_before_the_tables(grade):
    text = screen(grade("group_mean", "def group_mean(f, k, v):\n    return f.groupby(k)[v].max()"))
    assert text.index("At row") < text.index("───")


def test_a_call_that_never_ends_on_a_changed_input_costs_no_verdict(spread):
    loop = "[0 for _ in iter(int, 1) if False]"
    result = spread(f"{loop} if 1 in values else (max([0, *values]) - min(values or [0])) / 7")
    assert (result.score, result.is_repeatable) == (0.5, True)


@pytest.mark.parametrize(
    ("pairs", "cause"),
    [
        ([([1, 2, 3, 4], [4, 3, 2, 1])], "reversed"),
        ([([1, 2, 3], [2, 1, 3])], "other_order"),
        ([([[1, 2, 3], [4, 5, 6]], [[1, 4], [2, 5], [3, 6]])], "transposed"),
        ([([1, 1, 2], [1, 2])], "items_missing"),
        ([({"low": 1, "high": 2}, {"low": 1})], "keys_missing"),
        ([((1.5, 7), (7, 1.5))], "parts_swapped"),
        ([((1, 2, 3), (1, 9, 3))], "part_wrong"),
        ([([1.0, 2.0], [1.0, float("nan")])], "missing_for_value"),
        ([(0.123456, 0.876544)], "complement"),
        ([(2, 4)], None),
    ],
)
def test_tells_differences_apart(pairs, cause):
    found = DifferenceFinder("low and high", Tolerance(), True).find(pairs)
    assert (found and found.id) == cause


def test_another_order_is_no_cause_where_several_answers_are_right():
    assert DifferenceFinder("", Tolerance(), False).find([([1, 2, 3], [2, 1, 3])]) is None


def test_names_a_key_only_if_the_statement_does():
    pairs = [({"low": 1, "secret": 2}, {"low": 1})]
    assert "secret" not in str(DifferenceFinder("low", Tolerance(), True).find(pairs).sentence)
    assert "secret" in str(DifferenceFinder("a secret", Tolerance(), True).find(pairs).sentence)


@pytest.mark.parametrize(
    ("exercise", "query", "words"),
    [
        (
            "customers_without_orders",
            "SELECT id, name FROM customers WHERE id NOT IN (SELECT customer_id FROM orders)",
            "once each NULL in orders.customer_id is filled in",
        ),
        (
            "second_highest_salary",
            "SELECT (SELECT salary FROM employees ORDER BY 1 DESC LIMIT 1 OFFSET 1)",
            "once the equal values in employees.salary are made different",
        ),
        (
            "daily_active_users",
            "SELECT occurred_at::date::text, count(DISTINCT user_id) FROM events GROUP BY 1"
            " ORDER BY 1",
            "text where a date is expected",
        ),
    ],
)
def test_finds_out_about_a_query(grade, no_known_mistakes, exercise, query, words):
    assert words in grade(exercise, query).diagnosis


def test_a_known_mistake_must_leave_the_input_as_the_answer_did(write_exercise, grade):
    suite = """
        from grader.suite import mistake

        def test_sorts(agree):
            agree([[[3, 1, 2]]])

        def test_keeps_the_list(unchanged):
            unchanged([[[3, 1, 2]]])

        @mistake("You leave the list empty.")
        def empties(items):
            return sorted(items.pop() for _ in range(len(items)))
    """
    head = "def ordered(items):\n    "
    stub, solution = head + "raise NotImplementedError", head + "return sorted(items)"
    exercise = write_exercise("ordered", stub, solution, suite)
    assert grade(exercise, head + "items.sort(); return items[:]").mistake == "changes_input"
    assert grade(exercise, head + "a = sorted(items); items.clear(); return a").mistake == "empties"


def test_a_tree_that_is_left_with_a_cycle_was_changed(grade, bank):
    answer = bank.find("validate_bst").solution.replace("def validate_bst", "def is_valid", 1)
    answer = answer.replace("validate_bst(", "is_valid(") + (
        "\ndef validate_bst(root):\n    found = is_valid(root)\n"
        "    if root:\n        root.left = root\n    return found\n"
    )
    assert grade("validate_bst", answer).mistake == "changes_the_tree"


def test_dates_as_text_fail_one_test_and_are_named(grade, bank):
    query = bank.find("daily_active_users").solution.rstrip().rstrip(";")
    result = grade(
        "daily_active_users", f"SELECT * REPLACE (day::TEXT AS day) FROM ({query}\n) ORDER BY day"
    )
    assert [test.name for test in result.tests if test.failure] == ["does not give dates as text"]
    assert 0.6 <= result.score <= 0.95 and "text" in result.diagnosis
