import datetime as dt
from collections import Counter
from decimal import Decimal
from math import inf, nan

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.languages.compare import Tolerance, difference, unmatched
from grader.languages.sql import rows
from grader.runner.codec import Handle
from grader.suite import Node, Unordered, labelled

numbers = st.integers(-(10**12), 10**12) | st.floats(-1e12, 1e12)
nested = st.recursive(
    numbers | st.text(max_size=3) | st.none(),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=2), inner, max_size=3)
    ),
    max_leaves=10,
)
results = st.lists(st.tuples(st.none() | st.integers(0, 3), st.sampled_from("ab")), max_size=6)


def differ(expected, got):
    return difference(expected, got, Tolerance())


@given(nested)
def test_a_value_equals_itself(value):
    assert differ(value, value) is None


@given(st.lists(numbers, min_size=1, max_size=6), st.sampled_from([tuple, np.array, pd.Series]))
def test_the_container_and_rounding_error_do_not_matter(values, container):
    assert differ([float(v) for v in values], container([v * (1 + 1e-9) for v in values])) is None


@given(st.lists(numbers, min_size=1, max_size=6), st.data())
def test_one_wrong_number_is_found(values, data):
    at = data.draw(st.integers(0, len(values) - 1))
    wrong = list(values)
    wrong[at] = data.draw(st.sampled_from([nan, inf, None, "0", values[at] + 1 + abs(values[at])]))
    assert differ({"k": values}, {"k": wrong}).where == f"['k'][{at}]"


@given(nested)
def test_an_object_equals_nothing(value):
    assert differ(value, Handle(0, "Liar", ()))


@pytest.mark.parametrize(
    ("expected", "got", "words"),
    [
        (10**9, 10.0**9 + 1, ""),
        (nan, 0.0, ""),
        (1.0, 1 + 1j, ""),
        (inf, -inf, ""),
        (1.0, 10**400, ""),
        (1.0, Decimal("sNaN"), ""),
        (1.0, np.array([1.0]), "Expected a number, got an array."),
        ([1], {1}, "Expected a list, got a set."),
        (["a"], "a", "Expected a list, got a string."),
        ([1], Handle(0, "generator", ()), "Expected a list, got a generator."),
        (Unordered([1, 2, 2]), Unordered([2.0, 1, 3]), "2 is missing."),
        ([1, 2], [1], "Expected length 2, got 1."),
        (np.ones((2, 1)), np.ones(2), "Expected shape (2, 1), got (2,)."),
        ({"a": 1}, {"a": 1, "b": 2}, "The key 'b' is extra."),
        (Node(1, Node(2)), Node(1, None, Node(2)), "The trees have different shapes."),
        (Node(1, Node(2)), Node(1, Node(3)), "At the node 2: expected 2, got 3."),
        (labelled([1, 1]), labelled([1, 1])[::-1], "At [0]: expected 1a, got 1b."),
        (pd.Series([1]), [1], "Expected a Series, got a list."),
        (
            pd.Series([1, 2]),
            pd.Series([2, 1], [1, 0]),
            "The row labels are in another order: 1 stands where 0 should.",
        ),
        (
            pd.DataFrame({"x": [nan]}),
            pd.DataFrame({"x": [0]}),
            "At row 0, column 'x': expected a missing value, got 0.",
        ),
    ],
)
def test_a_difference_is_put_into_words(expected, got, words):
    found = differ(expected, got)
    assert found is not None
    assert str(found.sentence) == words


def test_dtypes_and_kinds_of_missing_value_do_not_matter_in_a_frame():
    expected = pd.DataFrame({"x": [1.0, nan], "y": ["a", None]})
    assert differ(expected, expected.astype({"x": "Int64", "y": "category"})) is None


@given(results, results)
def test_rows_are_compared_as_a_multiset(expected, got):
    missing, extra = unmatched(expected, got, Tolerance())
    assert Counter(missing) == Counter(expected) - Counter(got)
    assert Counter(extra) == Counter(got) - Counter(expected)


def test_cells_are_compared_by_value():
    expected = rows.comparable([1, 0.1 + 0.2, dt.date(2024, 1, 1)])
    got = rows.comparable([1.0, Decimal("0.30"), dt.datetime(2024, 1, 1)])
    assert unmatched([expected], [got], Tolerance()) == ([], [])


@given(st.permutations(["a", "b", "c", "d"]), st.integers(0, 3))
def test_columns_are_found_by_name_even_with_one_unnamed(order, unnamed):
    got = ["other" if at == unnamed else name.upper() for at, name in enumerate(order)]
    assert [order[at] for at in rows.match_columns("abcd", got)] == list("abcd")


@given(st.lists(st.sampled_from("abcx"), max_size=4))
def test_a_match_of_columns_never_goes_against_a_name(got):
    positions = rows.match_columns("abc", got)
    if positions is not None:
        assert sorted(positions) == list(range(len(got)))
        for name, at in zip("abc", positions, strict=True):
            assert got.count(name) != 1 or got[at] == name
