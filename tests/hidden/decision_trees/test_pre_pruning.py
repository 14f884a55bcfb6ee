from functools import partial

import pytest

from grader.suite import Args, alternative, mistake

from . import cart
from .cart import GINI, Limits, gini_drop, grow, line, points


def keeps_to_the_limits(tree, X, y, **limits):
    """Leaves out the two conventions that have tests of their own."""
    cart.assert_is_grown(
        tree, X, y, cart.GINI_WITH_ANY_TIE, Limits(**limits), may_stop_at_the_limit=True
    )


def splits_at_the_limit(tree, X, y, **limits):
    cart.assert_is_grown(tree, X, y, cart.GINI_WITH_ANY_TIE, Limits(**limits))


def breaks_ties(tree, X, y, **limits):
    cart.assert_is_grown(tree, X, y, GINI, Limits(**limits), may_stop_at_the_limit=True)


def tables(random, count, draw):
    for n in range(count):
        size = 6 + n
        yield draw(random, size, 1 + n % 2), random.choices("abc"[: 2 + n % 3], k=size)


def with_limits(random, draw):
    """Tables with each limit by itself, and then with all four."""
    for X, y in tables(random, 6, draw):
        yield Args(X, y, max_depth=1 + len(y) % 3)
        yield Args(X, y, min_split=random.randint(3, 6))
    for X, y in tables(random, 8, draw):
        yield Args(X, y, min_leaf=random.randint(2, 3))
        yield Args(X, y, min_decrease=random.choice([0.037, 0.071]))
    for X, y in tables(random, 9, draw):
        yield Args(X, y, max_depth=2 + len(y) % 2, min_split=5, min_leaf=2, min_decrease=0.023)


@pytest.mark.points(12)
def test_grows_the_best_tree_that_the_limits_allow(holds, random):
    cases = [line("ab"), line("abaaabab")]
    cases += (Args(*line("abbaab"), max_depth=depth) for depth in (1, 2, 3))
    cases += (Args(*line(y), min_split=size) for y in ("abb", "baccc") for size in (3, 4))
    cases += (Args(*line(y), min_leaf=2) for y in ("abb", "aabb", "abbb", "aaaab"))
    cases += (Args(*line(y), min_decrease=d) for y in ("abbb", "abccc") for d in (0.15, 0.3, 0.4))
    holds(keeps_to_the_limits, [*cases, *with_limits(random, cart.distinct_points)])


def test_handles_features_whose_values_repeat(holds, random):
    holds(keeps_to_the_limits, with_limits(random, partial(points, top=40)))


def test_stops_at_one_label_or_at_rows_that_are_alike(holds):
    holds(keeps_to_the_limits, [line("b"), line("aa"), ([[2.0], [2.0]], ["b", "a"])])


def test_gives_a_single_leaf_for_a_max_depth_of_0(holds):
    holds(keeps_to_the_limits, [Args(*line(y), max_depth=0) for y in ("abbaab", "abb", "aab")])


def test_gives_a_tied_leaf_the_label_that_sorts_first(holds):
    cases = [Args(*line(y), min_split=5) for y in ("ba", "ab", "cbbc", "baabccc")]
    holds(breaks_ties, [([[2.0], [2.0]], ["b", "a"]), *cases])


def test_splits_when_the_decrease_equals_the_limit(holds):
    # Halves are exact, so here a decrease equals the limit however it is worked out.
    square = [[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]]
    cases = [Args(*line(y), min_decrease=0.5) for y in ("ab", "aabb")]
    holds(splits_at_the_limit, [*cases, (square, list("abba"))])


def test_splits_when_only_rounding_puts_the_decrease_below_the_limit(holds):
    # Both sides hold the classes in the same shares, so the decrease is exactly 0.
    no_decrease = (
        ([[1.0]] * len(mix) * left + [[2.0]] * len(mix) * right, list(mix * (left + right)))
        for mix in ("abb", "abc", "abbbb", "aabbb", "abbcc", "abbbbb")
        for left, right in [(1, 2), (1, 4), (2, 3)]
    )
    at_the_limit = (
        Args(*line(y), min_decrease=decrease)
        for y, decrease in [("abbbb", 0.32), ("aabbb", 0.48), ("abbbbbbbbb", 0.18)]
    )
    holds(splits_at_the_limit, [*no_decrease, *at_the_limit])


@alternative
def by_scikit_learn(X, y, max_depth=None, min_split=2, min_leaf=1, min_decrease=0.0):
    from sklearn.tree import DecisionTreeClassifier

    model = DecisionTreeClassifier(
        max_depth=max_depth or None,
        min_samples_split=len(y) + 1 if max_depth == 0 else min_split,
        min_samples_leaf=min_leaf,
        min_impurity_decrease=min_decrease,
        random_state=0,
    )
    return cart.from_scikit_learn(model.fit(X, y))


def _grow(X, y, limits, refuses=lambda left, right: False):
    def stops(left, right):
        too_little = gini_drop(left, right) / len(y) < limits.min_decrease - cart.ROUNDING
        return too_little or refuses(left, right)

    return grow(X, y, GINI, limits, refuses=stops)


@mistake(
    "When the best split breaks min_leaf you make a leaf. Leave such splits out of the search, "
    "and take the best of the rest.",
    "wrong",
)
def checks_min_leaf_afterwards(X, y, min_leaf=1, **limits):
    return _grow(X, y, Limits(**limits), lambda *sides: min(map(len, sides)) < min_leaf)


@mistake(
    "You measure the decrease per row of the node. Divide by the size of the whole training set.",
    "wrong",
)
def decrease_within_the_node(X, y, min_decrease=0.0, **limits):
    def too_little(left, right):
        return gini_drop(left, right) / len(left + right) < min_decrease - cart.ROUNDING

    return _grow(X, y, Limits(**limits), too_little)


@mistake("A node with exactly min_split rows may be split. Only one with fewer is a leaf.", "wrong")
def needs_more_than_min_split(X, y, min_split=2, **limits):
    return _grow(X, y, Limits(min_split=min_split + 1, **limits))


@mistake(
    "You go one level past max_depth. The root is at depth 0, so max_depth=1 allows one split.",
    "wrong",
)
def one_level_too_deep(X, y, max_depth=None, **limits):
    return _grow(X, y, Limits(None if max_depth is None else max_depth + 1, **limits))


@mistake(
    "You treat max_depth=0 as no limit. It asks for a single leaf; test for None with `is`.", "slip"
)
def zero_depth_is_no_limit(X, y, max_depth=None, **limits):
    return _grow(X, y, Limits(max_depth or None, **limits))


@mistake(
    "You stop where the decrease equals min_decrease, because rounding puts it just below. "
    "Stop only if it is below min_decrease - 1e-9.",
    "slip",
    match="failures",
)
def compares_without_tolerance(X, y, min_decrease=0.0, **limits):
    def too_little(left, right):
        return gini_drop(left, right) / len(y) < min_decrease

    return _grow(X, y, Limits(**limits), too_little)
