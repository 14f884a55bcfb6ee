"""Growing binary trees, and checking one that was grown. Any of several tied splits passes."""

from collections.abc import Callable
from itertools import pairwise
from math import inf, isclose
from typing import NamedTuple

from .measures import gini, majority
from .trees import (
    assert_is_node,
    assert_predicts_a_commonest_label,
    assert_predicts_the_majority,
    pick,
    sides,
    split,
)

ROUNDING = 1e-9


class Criterion(NamedTuple):
    name: str
    impurity: Callable  # of a node's targets
    prediction: Callable
    assert_predicts: Callable


GINI = Criterion("weighted Gini impurity", gini, majority, assert_predicts_the_majority)
GINI_WITH_ANY_TIE = GINI._replace(assert_predicts=assert_predicts_a_commonest_label)


class Limits(NamedTuple):
    max_depth: int | None = None
    min_split: int = 2
    min_leaf: int = 1
    min_decrease: float = 0.0


NO_LIMITS = Limits()


def cuts(X, rows):
    """Each feature and midpoint, with the rows on either side."""
    for j in range(len(X[0])):
        for low, high in pairwise(sorted({X[row][j] for row in rows})):
            yield j, (low + high) / 2, *sides(X, rows, j, (low + high) / 2)


def by_size(impurity):
    return lambda left, right: len(left) * impurity(left) + len(right) * impurity(right)


def assert_is_grown(tree, X, y, criterion, limits=NO_LIMITS, may_stop_at_the_limit=False):
    """With `may_stop_at_the_limit`, a decrease of exactly `min_decrease` may end in a leaf."""
    slack = ROUNDING if may_stop_at_the_limit else -ROUNDING
    cost = by_size(criterion.impurity)

    def check(node, rows, depth, where):
        assert_is_node(node, where, "feature", "threshold", "left", "right")
        targets = pick(y, rows)
        stop = _reason_to_stop(targets, depth, limits)
        costs = {
            (j, t): cost(pick(y, left), pick(y, right))
            for j, t, left, right in ([] if stop else cuts(X, rows))
            if min(len(left), len(right)) >= limits.min_leaf
        }
        best = min(costs, key=costs.get, default=None)
        drop = (len(rows) * criterion.impurity(targets) - costs.get(best, inf)) / len(y)
        if "leaf" in node:
            assert drop < limits.min_decrease + slack, (
                f"{where} is a leaf, but nothing stops its rows {rows} from being split at "
                f"{_test(*best)}."
            )
            criterion.assert_predicts(node["leaf"], targets, where)
            return
        assert not stop, f"{where} should be a leaf: {stop}."
        j, t = node["feature"], node["threshold"]
        chosen = [cut for cut in cuts(X, rows) if cut[0] == j and isclose(cut[1], t, abs_tol=1e-5)]
        assert chosen, (
            f"{where} splits at {_test(j, t)}, which is not halfway between two neighbouring "
            f"distinct values among its rows {rows}."
        )
        j, t, left, right = chosen[0]
        assert (j, t) in costs, (
            f"{where} splits its rows into {len(left)} and {len(right)}, but each side needs at "
            f"least {limits.min_leaf}."
        )
        scale = len(rows) if criterion.impurity is gini else 1
        assert costs[j, t] <= costs[best] + ROUNDING, (
            f"{where} splits the rows {rows} at {_test(j, t)}, for a {criterion.name} of "
            f"{costs[j, t] / scale:.6g}. Splitting at {_test(*best)} gives "
            f"{costs[best] / scale:.6g}."
        )
        assert drop > limits.min_decrease - ROUNDING, (
            f"{where} should be a leaf: the decrease from its best split is only {drop:.4g}."
        )
        check(node["left"], left, depth + 1, f"{where}['left']")
        check(node["right"], right, depth + 1, f"{where}['right']")

    check(tree, list(range(len(y))), 0, "tree")


def _test(feature, threshold):
    return f"row[{feature!r}] <= {threshold:g}"


def _reason_to_stop(targets, depth, limits):
    if len(set(targets)) == 1:
        return f"every one of its rows has y = {targets[0]!r}"
    if limits.max_depth is not None and depth >= limits.max_depth:
        return f"it is at depth {depth}, the most allowed"
    if len(targets) < limits.min_split:
        return f"it has {len(targets)} rows, and a split needs {limits.min_split}"
    return None


def grow(X, y, criterion, limits=NO_LIMITS, *, cost=None, candidates=cuts, refuses=None):
    """A tree, with room for one fault. `refuses(left, right)` can turn down the best split."""
    cost = cost or by_size(criterion.impurity)

    def node(rows, depth):
        targets = pick(y, rows)
        found = [] if _reason_to_stop(targets, depth, limits) else candidates(X, rows)
        allowed = [cut for cut in found if min(map(len, cut[2:])) >= limits.min_leaf]
        if allowed:
            j, t, left, right = min(allowed, key=lambda c: cost(pick(y, c[2]), pick(y, c[3])))
            if not (refuses and refuses(pick(y, left), pick(y, right))):
                return split(j, t, node(left, depth + 1), node(right, depth + 1))
        return {"leaf": criterion.prediction(targets)}

    return node(range(len(y)), 0)


def gini_drop(left, right):
    """In the node's size times its impurity."""
    return len(left + right) * gini(left + right) - by_size(gini)(left, right)


def at_the_lower_value(X, rows):
    for j, _, left, right in cuts(X, rows):
        yield j, max(X[row][j] for row in left), left, right


def from_scikit_learn(model):
    fitted = model.tree_

    def node(at):
        if fitted.children_left[at] < 0:
            value = fitted.value[at, 0]
            return {
                "leaf": model.classes_[value.argmax()] if hasattr(model, "classes_") else value[0]
            }
        below = node(fitted.children_left[at]), node(fitted.children_right[at])
        return split(fitted.feature[at], fitted.threshold[at], *below)

    return node(0)


def points(random, size, width, top=20):
    return [[random.randint(-2, top) / 2 for _ in range(width)] for _ in range(size)]


def distinct_points(random, size, width):
    """No value occurs twice in a column."""
    columns = [random.sample(range(1, 61), size) for _ in range(width)]
    return [[value / 2 for value in row] for row in zip(*columns, strict=True)]


def line(targets):
    """A table whose one feature counts up from 1."""
    return [[float(x)] for x in range(1, len(targets) + 1)], list(targets)


def on_the_thresholds(random, tree, X):
    """A row that lies exactly on thresholds wherever it can."""
    row, node, used = list(random.choice(X)), tree, set()
    while "leaf" not in node and node["feature"] not in used:
        used.add(node["feature"])
        row[node["feature"]] = node["threshold"]
        node = node["left"]
    return row


def predict_with_strict_test(tree, row):
    while "leaf" not in tree:
        tree = tree["left" if row[tree["feature"]] < tree["threshold"] else "right"]
    return tree["leaf"]
