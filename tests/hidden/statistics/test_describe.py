from collections import Counter
from operator import itemgetter

import pytest

from grader.suite import alternative, mistake

from . import samples

CHOSEN = [[2, 1], [0, 0], [3, 1, 1], [-1, -7, -2], [9, 2, 9, 2], [0.5, 0.25, 8.0, 0.5]]


def lists(random):
    yield from ([values] for values in CHOSEN)
    for n in range(2, 24):
        yield [samples.repeating(random, n)]
        yield [samples.lopsided(random, n)]


def modes_tie(values):
    counts = list(Counter(values).values())
    return counts.count(max(counts)) > 1


@pytest.mark.points(12)
def test_finds_the_mean_median_mode_and_range(agree, random):
    """finds the mean, median, mode and range"""
    cases = list(lists(random))
    agree(cases, on=itemgetter("mean"))
    agree(([values] for [values] in cases if len(values) % 2), on=itemgetter("median"))
    agree(([values] for [values] in cases if not modes_tie(values)), on=itemgetter("modes"))
    agree(cases, on=itemgetter("range"))


def test_finds_the_median_of_an_even_count(agree, random):
    agree(([values] for [values] in lists(random) if len(values) % 2 == 0), on=itemgetter("median"))


def test_lists_tied_modes_in_ascending_order(agree, random):
    agree(([values] for [values] in lists(random) if modes_tie(values)), on=itemgetter("modes"))


def test_describes_a_single_value(agree):
    agree([[[4]], [[-2.5]]])


def test_refuses_an_empty_list(learner):
    with pytest.raises(ValueError):
        learner.describe([])


def test_leaves_the_values_in_their_order(unchanged):
    unchanged([[[2, 1]], [[5.0, 9.0, 1.0, 5.0]]])


def test_is_not_rounded(precise):
    precise()


@alternative
def by_the_standard_library(values):
    import statistics

    return {
        "mean": statistics.fmean(values),
        "median": statistics.median(values),
        "modes": sorted(statistics.multimode(values)),
        "range": max(values) - min(values),
    }


def _right_but(values, **wrong):
    return by_the_standard_library(values) | {key: find() for key, find in wrong.items()}


@mistake(
    "With an even count you took the upper middle value. Average the two middle values.", "slip"
)
def takes_the_upper_middle(values):
    return _right_but(values, median=lambda: sorted(values)[len(values) // 2])


@mistake(
    "You took the middle of the list as it came. The median is the middle in sorted order.", "wrong"
)
def does_not_sort(values):
    n = len(values)
    return _right_but(values, median=lambda: (values[(n - 1) // 2] + values[n // 2]) / 2)


@mistake(
    "You list one mode where several values tie. Keep all that have the highest count.", "slip"
)
def keeps_one_mode(values):
    return _right_but(values, modes=lambda: [Counter(values).most_common(1)[0][0]])


@mistake("Your modes are in order of first appearance. Sort them.", "slip")
def does_not_sort_the_modes(values):
    import statistics

    return _right_but(values, modes=lambda: statistics.multimode(values))


@mistake("The range is one number here: the largest value minus the smallest.", "wrong")
def gives_both_ends(values):
    return _right_but(values, range=lambda: (min(values), max(values)))


@mistake("You changed the caller's list, as values.sort() does. Use sorted(values).", "slip")
def sorts_in_place(values):
    values.sort()
    return by_the_standard_library(values)


@mistake(
    "With an even count you took the lower middle value. Average the two middle values.", "slip"
)
def takes_the_lower_middle(values):
    return _right_but(values, median=lambda: sorted(values)[(len(values) - 1) // 2])
