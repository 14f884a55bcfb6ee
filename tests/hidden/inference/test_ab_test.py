from math import sqrt
from statistics import NormalDist

import pytest

from grader.suite import alternative, mistake, side_check

from .common import TWO_DECIMALS, parts

Z = NormalDist()


def experiments(random):
    yield from [(1, 4, 3, 4), (3, 5, 2, 10), (2, 10, 4, 20)]
    for largest in [20, 100, 1000, 50_000] * 7:
        rate = random.uniform(0.05, 0.7)
        case = []
        for n in (random.randint(largest // 4, largest) for _ in "ab"):
            x = round(random.gauss(n * rate, 1.5 * sqrt(n * rate * (1 - rate))))
            case += min(max(x, 1), n - 1), n
        yield case


@pytest.mark.points(10)
def test_finds_z_the_p_value_and_the_interval(agree, random):
    """finds z, the p-value and the interval"""
    agree(experiments(random), on=parts(0, of=4))
    agree(experiments(random), on=parts(1, of=4))
    agree(experiments(random), on=parts(2, 3, of=4), abs=TWO_DECIMALS)
    cases = ((*case, random.choice([0.8, 0.9, 0.99])) for case in experiments(random))
    agree(cases, on=parts(2, 3, of=4))


def test_gives_the_95_percent_interval_to_four_decimals(agree, random):
    agree(experiments(random), on=parts(2, 3, of=4), abs=2e-5)  # loose enough for 1.96


def test_handles_a_rate_of_0_or_1_in_one_group(agree):
    cases = [(0, 5, 2, 5), (3, 4, 0, 6), (4, 4, 1, 5), (2, 9, 3, 3), (0, 1, 1, 1), (6, 6, 0, 3)]
    agree((*case, 0.9) for case in cases)


@side_check
def test_handles_nobody_or_everybody_buying(agree):
    agree([(0, 5, 0, 8), (5, 5, 8, 8)])


def test_refuses_impossible_counts(learner):
    for bad in ((0, 0), (6, 5), (-1, 50), (51, 50), (0, -5)):
        for case in ((*bad, 2, 5), (2, 5, *bad)):
            with pytest.raises(ValueError):
                learner.ab_test(*case)


def test_is_not_rounded(precise):
    precise()


def _errors(x_a, n_a, x_b, n_b, pooled=None):
    """The pooled standard error, and the unpooled."""
    if min(n_a, n_b) < 1 or min(x_a, x_b, n_a - x_a, n_b - x_b) < 0:
        raise ValueError
    pooled = pooled() if pooled else (x_a + x_b) / (n_a + n_b)
    return (
        sqrt(pooled * (1 - pooled) * (1 / n_a + 1 / n_b)),
        sqrt(x_a * (n_a - x_a) / n_a**3 + x_b * (n_b - x_b) / n_b**3),
    )


def _answer(x_a, n_a, x_b, n_b, confidence, for_test, for_interval):
    lift = x_b / n_b - x_a / n_a
    z = lift / for_test if for_test else 0.0
    margin = for_interval * Z.inv_cdf(0.5 + confidence / 2)
    return z, 2 * Z.cdf(-abs(z)), lift - margin, lift + margin


@alternative
def by_statsmodels(x_a, n_a, x_b, n_b, confidence=0.95):
    from statsmodels.stats.proportion import confint_proportions_2indep, proportions_ztest

    if not _errors(x_a, n_a, x_b, n_b)[0]:
        return 0, 1, 0, 0
    interval = confint_proportions_2indep(x_b, n_b, x_a, n_a, "wald", alpha=1 - confidence)
    return *proportions_ztest([x_b, x_a], [n_b, n_a]), *interval


@mistake(
    "Your z uses each group's own rate. The test assumes one rate, so use the pooled one.", "wrong"
)
def never_pools(x_a, n_a, x_b, n_b, confidence=0.95):
    _, unpooled = _errors(x_a, n_a, x_b, n_b)
    return _answer(x_a, n_a, x_b, n_b, confidence, unpooled, unpooled)


@mistake(
    "Your interval uses the pooled rate. Give each group its own rate * (1 - rate) / n.", "wrong"
)
def always_pools(x_a, n_a, x_b, n_b, confidence=0.95):
    pooled, _ = _errors(x_a, n_a, x_b, n_b)
    return _answer(x_a, n_a, x_b, n_b, confidence, pooled, pooled)


@mistake(
    "You pooled by averaging the two rates. Divide all the buyers by all the visitors.", "wrong"
)
def averages_the_rates(x_a, n_a, x_b, n_b, confidence=0.95):
    errors = _errors(x_a, n_a, x_b, n_b, lambda: (x_a / n_a + x_b / n_b) / 2)
    return _answer(x_a, n_a, x_b, n_b, confidence, *errors)


@mistake(
    "Your lift is A's rate minus B's. It should be positive when the new page does better.", "wrong"
)
def subtracts_the_wrong_way(x_a, n_a, x_b, n_b, confidence=0.95):
    return _answer(x_b, n_b, x_a, n_a, confidence, *_errors(x_a, n_a, x_b, n_b))


@mistake(
    "Your interval leaves 1 - confidence in each tail. Take the quantile (1 + confidence) / 2.",
    "wrong",
)
def takes_a_one_sided_quantile(x_a, n_a, x_b, n_b, confidence=0.95):
    return _answer(x_a, n_a, x_b, n_b, 2 * confidence - 1, *_errors(x_a, n_a, x_b, n_b))


@mistake("Your interval is always the 95% one. Work out the multiplier from `confidence`.", "wrong")
def always_uses_1_96(x_a, n_a, x_b, n_b, confidence=0.95):
    return _answer(x_a, n_a, x_b, n_b, 2 * Z.cdf(1.96) - 1, *_errors(x_a, n_a, x_b, n_b))


def _with_p(find_p, x_a, n_a, x_b, n_b, confidence):
    errors = _errors(x_a, n_a, x_b, n_b)
    z, p, low, high = _answer(x_a, n_a, x_b, n_b, confidence, *errors)
    return z, find_p(z) if errors[0] else p, low, high


@mistake("With a negative z, your p-value is above 1. Double the tail beyond abs(z).", "wrong")
def doubles_the_upper_tail(x_a, n_a, x_b, n_b, confidence=0.95):
    return _with_p(lambda z: 2 * Z.cdf(-z), x_a, n_a, x_b, n_b, confidence)


@mistake("With a positive z, your p-value is above 1. Double the tail beyond abs(z).", "wrong")
def doubles_the_lower_tail(x_a, n_a, x_b, n_b, confidence=0.95):
    return _with_p(lambda z: 2 * Z.cdf(z), x_a, n_a, x_b, n_b, confidence)


@mistake("Your p-value is one tail only. A two-sided test counts both, so double it.", "wrong")
def counts_one_tail(x_a, n_a, x_b, n_b, confidence=0.95):
    return _with_p(lambda z: Z.cdf(-abs(z)), x_a, n_a, x_b, n_b, confidence)
