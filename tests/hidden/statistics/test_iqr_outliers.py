import math
import statistics

import pytest

from grader.suite import Args, alternative, mistake, side_check


def quartiles(values, method="inclusive"):
    if len(values) < 2:
        return (values or [0]) * 2
    return statistics.quantiles(values, method=method)[::2]


def fences(q1, q3, k):
    return q1 - k * (q3 - q1), q3 + k * (q3 - q1)


def heavy_tailed(random, n, k):
    """No value is on a fence, or within rounding of one."""
    while True:
        values = [round(random.gauss(0, 5) / random.uniform(0.1, 1) + 20, 1) for _ in range(n)]
        if all(abs(v - fence) > 1e-6 for fence in fences(*quartiles(values), k) for v in values):
            return values


def scattered(random):
    yield from ((values, 1.5) for values in ([1, 2, 3, 40], [-40, 1, 2, 3], [1, 2, 3]))
    yield from ((heavy_tailed(random, n, 1.5), 1.5) for n in range(4, 34) for _ in range(2))
    yield from ((heavy_tailed(random, n, k), k) for n in range(6, 16) for k in (0.5, 1.0, 3.0))


def is_clear(values, k):
    """The outliers are the same by any usual definition of the quartiles."""
    ordered, n = sorted(values), len(values)
    inner, outer = math.ceil((n - 1) / 4), max((n + 1) // 4 - 1, 0)
    one, other = (
        _outside(values, *fences(ordered[at], ordered[-1 - at], k)) for at in (inner, outer)
    )
    return one == other


def has_repeats(values):
    return len(set(values)) < len(values)


def calls(cases):
    return [[values] if k == 1.5 else Args(values, k=k) for values, k in cases]


@pytest.mark.points(13)
def test_finds_outliers_on_both_sides(agree, random):
    spread = [3, 60, 1, 2, -50, 4, 5, 6, 7, 8, 9]
    clear = [(v, k) for v, k in scattered(random) if is_clear(v, k) and not has_repeats(v)]
    agree(calls([(spread, 1.5), (spread, 20.0), *clear]))


def test_interpolates_the_quartiles_linearly(agree, random):
    agree(calls((v, k) for v, k in scattered(random) if not (is_clear(v, k) or has_repeats(v))))


def test_gives_each_of_two_equal_outliers_its_own_position(agree, random):
    repeated = [(v, k) for v, k in scattered(random) if has_repeats(v)]
    agree(
        calls(
            [([90, 1, 2, 3, 4, 5, 6, 7, 90], 1.5), ([1, -70, -70, *range(2, 12)], 1.5), *repeated]
        )
    )


def test_takes_a_k_of_0(agree, random):
    agree(Args(heavy_tailed(random, n, 0.0), k=0.0) for n in range(6, 16, 2))


def test_keeps_a_value_that_is_exactly_on_a_fence(agree):
    agree([[low, 4, 5, 6, high]] for low in (0, 1, 2) for high in (8, 9, 10))


def test_handles_an_iqr_of_0(agree):
    agree([values] for values in ([2, 2, 2], [5, 5, 6, 5, 5], [5, 0, 5, 5, 5, 7]))


@side_check
def test_handles_very_short_lists(agree):
    agree([values] for values in ([], [3], [1, 9]))


def test_does_not_change_the_values(unchanged):
    unchanged([[[3.0, 1.0, 2.0]], [[3.0, 20.0, 2.0, 4.0, 1.0]]])


def _outside(values, low, high):
    return [i for i, value in enumerate(values) if not low <= value <= high]


@alternative
def by_the_standard_library(values, k=1.5):
    return _outside(values, *fences(*quartiles(values), k))


@mistake("Those are the outlying values. Return their positions.", "wrong")
def returns_the_values(values, k=1.5):
    return [values[i] for i in by_the_standard_library(values, k)]


@mistake("Those are positions in the sorted list. Give positions in the list as it came.", "wrong")
def counts_in_sorted_order(values, k=1.5):
    return by_the_standard_library(sorted(values), k)


@mistake("You flag a value that is exactly on a fence. Only values beyond it are outliers.", "slip")
def flags_the_fences(values, k=1.5):
    low, high = fences(*quartiles(values), k)
    return [i for i, value in enumerate(values) if not low < value < high]


@mistake("You look only above Q3. There is a fence below Q1 too.", "wrong")
def has_no_lower_fence(values, k=1.5):
    return _outside(values, float("-inf"), fences(*quartiles(values), k)[1])


@mistake(
    "Your quartiles lie at 0.25 and 0.75 of n + 1, as statistics.quantiles has them by default. "
    'Pass method="inclusive", or use np.quantile.',
    "slip",
)
def uses_exclusive_quartiles(values, k=1.5):
    return _outside(values, *fences(*quartiles(values, "exclusive"), k))


@mistake("Your fences stay at 1.5 IQRs whatever k is.", "wrong")
def ignores_k(values, k=1.5):
    return by_the_standard_library(values)


@mistake(
    "Equal outliers all get the first one's position, as from list.index. Use enumerate.", "slip"
)
def looks_positions_up(values, k=1.5):
    return [values.index(values[i]) for i in by_the_standard_library(values, k)]
