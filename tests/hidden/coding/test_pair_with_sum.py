from itertools import combinations

import pytest

from grader.suite import alternative, mistake

from .costs import NOT_QUADRATIC, SIZES, Integers


def is_a_right_pair(answer, values, target):
    if not any(a + b == target for a, b in combinations(values, 2)):
        assert answer is None, "No two positions give the target, so the answer is None."
        return
    assert answer is not None, "Two of the values do add up to the target."
    i, j = answer
    assert 0 <= i < len(values) and 0 <= j < len(values), "These are not positions in the list."
    assert i != j, "The two positions must be different."
    assert values[i] + values[j] == target, "The values there do not add up to the target."


def ordinary(random):
    """Distinct positive values and an odd target, of which no value can be half."""
    for size in range(2, 32):
        values = random.sample(range(1, 200), size)
        target = sum(random.sample(values, 2))
        yield [values, target | 1]


def away_from_the_start(random):
    """The first value is too large for any pair."""
    return ([[500, *values], target] for values, target in ordinary(random))


@pytest.mark.points(4)
def test_finds_a_pair_or_returns_none(holds, random):
    holds(is_a_right_pair, away_from_the_start(random))


def test_can_use_the_first_position(holds, random):
    holds(is_a_right_pair, [[[2, 7], 9], [[4, 9, 1], 5], *ordinary(random)])


def test_does_not_use_one_position_twice(holds):
    holds(is_a_right_pair, [[[4, 1], 8], [[3, 2, 4], 6], [[1, 9, 5], 10], [[5], 10], [[], 0]])


def test_pairs_two_equal_values(holds):
    holds(is_a_right_pair, [[[3, 3], 6], [[1, 5, 2, 5], 10], [[7, 2, 2, 2], 4], [[1, 1, 4], 5]])


def test_handles_negative_values_and_zero(holds):
    cases = [[[9, 1, -4], 5], [[0, 2, 7], 7], [[2, -3, 8, 3], 0], [[-1, 6, -8], -9], [[7, 0], 7]]
    holds(is_a_right_pair, cases)


def test_does_not_modify_the_list(unchanged, random):
    unchanged(ordinary(random))


@pytest.mark.points(6)
def test_finds_the_pair_in_linear_time(holds, within, scales, random):
    def case(size):
        values = random.sample(range(4, 40 * size, 4), size)
        return [Integers([*values, 20 * size + 1, 20 * size + 5]), 40 * size + 6]

    holds(is_a_right_pair, away_from_the_start(random))
    small, large = map(case, SIZES)
    within([large], comparisons=5 * SIZES[1], on=sorted)
    scales(small, large, at_most=NOT_QUADRATIC, on=sorted)


@alternative
def by_two_passes(values, target):
    last = {value: position for position, value in enumerate(values)}
    for i, value in enumerate(values):
        if last.get(target - value, i) != i:
            return [last[target - value], i]
    return None


def _one_pass(values, target, stores_first=False):
    seen = {}
    for j, value in enumerate(values):
        if stores_first:
            seen.setdefault(value, j)
        if target - value in seen:
            return seen[target - value], j
        seen[value] = j
    return None


@mistake("A value that is half of the target is paired with itself.", "slip")
def pairs_a_value_with_itself(values, target):
    return _one_pass(values, target, stores_first=True)


@mistake("You never pair two equal values. Only the positions have to differ.", "slip")
def refuses_equal_values(values, target):
    last = {value: position for position, value in enumerate(values)}
    for i, value in enumerate(values):
        if target - value in last and 2 * value != target:
            return i, last[target - value]
    return None


@mistake(
    "You miss a pair that uses position 0. Does a loop start at 1, or is the position tested as "
    "in `if seen.get(x)`, where 0 is false? Write `if x in seen`.",
    "slip",
)
def misses_position_zero(values, target):
    seen = {}
    for j, value in enumerate(values):
        if i := seen.get(target - value):
            return i, j
        seen[value] = j
    return None


@mistake("You return the two values. Return their positions.", "wrong")
def returns_the_values(values, target):
    pair = _one_pass(values, target)
    return pair and (values[pair[0]], values[pair[1]])


@mistake(
    "The pair is right, but the search takes more than linear time. Keep the values that you have "
    "seen in a dict: `in` and `index` on a list read the whole list.",
    "slow",
)
def searches_the_list(values, target):
    for i, value in enumerate(values):
        if target - value in values and (j := values.index(target - value)) != i:
            return i, j
    return None
