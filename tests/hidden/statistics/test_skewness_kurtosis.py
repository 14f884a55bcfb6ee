import pytest

from grader.suite import alternative, mistake

from . import samples

CHOSEN = [[0, 2], [0, 0, 3], [0, 3, 3], [1, 2, 3], [-4, 0, 0, 0, 4]]


def skewness(answer):
    value, _ = answer
    return value


def kurtosis(answer):
    _, value = answer
    return value


def lists(random):
    yield from ([values] for values in CHOSEN)
    for n in range(4, 26):
        yield [samples.lopsided(random, n)]
        yield [samples.repeating(random, n)]


@pytest.mark.points(6)
def test_finds_the_skewness_and_the_excess_kurtosis(agree, random):
    agree(lists(random), on=skewness)
    agree(lists(random), on=kurtosis)


def test_does_not_depend_on_the_units_or_the_origin(agree, random):
    small = [[samples.tiny(random, n)] for n in range(3, 9)]
    agree(small + [[samples.near(1e6, random, n)] for n in range(3, 9)], abs=1e-6)


def test_needs_two_different_values(learner):
    for values in [2.0, 2.0], [5.0], []:
        with pytest.raises(ValueError):
            learner.skewness_kurtosis(values)
    with pytest.raises(ValueError):
        learner.skewness_kurtosis([0.1, 0.1, 0.1])


def test_is_not_rounded(precise):
    precise()


def _check(values):
    if len(set(values)) < 2:
        raise ValueError


@alternative
def by_scipy(values):
    from scipy import stats

    _check(values)
    summary = stats.describe(values)
    return summary.skewness, summary.kurtosis


def _moments(values):
    """The second, third and fourth, about the mean."""
    mean = sum(values) / len(values)
    return [sum((value - mean) ** k for value in values) / len(values) for k in (2, 3, 4)]


@mistake("That is the plain kurtosis. Subtract 3 to get the excess.", "wrong")
def does_not_subtract_3(values):
    _check(values)
    m2, m3, m4 = _moments(values)
    return m3 / m2**1.5, m4 / m2**2


@mistake("Your standard deviation divides by n - 1. Here it divides by n.", "wrong")
def uses_the_sample_deviation(values):
    _check(values)
    m2, m3, m4 = _moments(values)
    m2 *= len(values) / (len(values) - 1)
    return m3 / m2**1.5, m4 / m2**2 - 3


@mistake(
    "You divided the distances by the variance. A z-score divides by its square root.", "wrong"
)
def divides_by_the_variance(values):
    _check(values)
    m2, m3, m4 = _moments(values)
    return m3 / m2**3, m4 / m2**4 - 3


@mistake("Those are sums of z^3 and z^4. Divide each by n.", "wrong")
def sums_the_powers(values):
    _check(values)
    m2, m3, m4 = _moments(values)
    return len(values) * m3 / m2**1.5, len(values) * m4 / m2**2 - 3


@mistake(
    "Rounding in the mean leaves equal values with a spread just above 0. "
    "Test whether the values themselves differ.",
    "slip",
    match="failures",
)
def checks_the_variance_for_zero(values):
    if not values or _moments(values)[0] == 0:
        raise ValueError
    m2, m3, m4 = _moments(values)
    return m3 / m2**1.5, m4 / m2**2 - 3


@mistake(
    "Those are moments of the raw distances. Divide each distance by the standard deviation.",
    "wrong",
)
def does_not_standardise(values):
    _check(values)
    _, m3, m4 = _moments(values)
    return m3, m4 - 3
