from math import inf, sqrt
from statistics import NormalDist

import pytest

from grader.suite import alternative, mistake

from .common import TWO_DECIMALS, parts

Z = NormalDist()


def setting(random, n, shift):
    """The hypotheses, sigma and n, with mu1 about `shift` standard errors from mu0."""
    mu0, sigma = random.randint(-20, 100), random.choice([2, 5, 7.5, 12])
    return mu0, round(mu0 + shift * sigma / sqrt(n), 1), sigma, n


def rules(random, one_sided=False):
    yield (0, 3, 2, 4, -inf, 2) if one_sided else (0, 3, 2, 4, -2, 2)
    for n in range(1, 31):
        mu0, mu1, sigma, _ = setting(random, n, random.uniform(-4, 4))
        low, high = (
            round(mu0 + way * random.uniform(0.5, 3) * sigma / sqrt(n), 1) for way in (-1, 1)
        )
        limits = [(-inf, high), (low, inf)][n % 2] if one_sided else (low, high)
        yield mu0, mu1, sigma, n, *limits


def studies(random, smallest, largest):
    for n in range(1, 21):
        shift = (-1) ** n * random.uniform(smallest, largest)
        yield *setting(random, n, shift), random.choice([0.01, 0.05, 0.1])


@pytest.mark.points(4)
def test_finds_the_type_I_and_type_II_error_rates(agree, random):
    """finds the type I and type II error rates"""
    agree(rules(random), on=parts(0, of=2))
    agree(rules(random), on=parts(1, of=2))


def test_handles_a_one_sided_rule(agree, random):
    agree(rules(random, one_sided=True))


@pytest.mark.points(4)
def test_finds_the_power_against_a_shift_either_way(agree, random):
    # Loose enough to leave the far tail, which is under 2e-4 here, to the next test.
    agree(studies(random, 2.2, 4), function="power", abs=TWO_DECIMALS)


def test_counts_both_tails_in_the_power(agree, random):
    agree([(0, 0, 1, 4, 0.05), *studies(random, 0, 2), *studies(random, 2.2, 4)], function="power")


def test_is_not_rounded(precise):
    precise()


def _inside(centre, spread, low, high):
    return Z.cdf((high - centre) / spread) - Z.cdf((low - centre) / spread)


def _rates(mu0, mu1, spread, low, high):
    return 1 - _inside(mu0, spread, low, high), _inside(mu1, spread, low, high)


@alternative
def by_integrating_the_density(mu0, mu1, sigma, n, low, high):
    from scipy.integrate import quad

    def area(centre):
        ends = (min(max((end - centre) * sqrt(n) / sigma, -10), 10) for end in (low, high))
        return quad(Z.pdf, *ends)[0]

    return 1 - area(mu0), area(mu1)


@alternative(replaces="power")
def by_statsmodels(mu0, mu1, sigma, n, alpha):
    from statsmodels.stats.power import normal_power

    return normal_power((mu1 - mu0) / sigma, n, alpha)


@mistake(
    "You used the spread of one value. The rule is about the mean: use sigma / sqrt(n).", "wrong"
)
def uses_sigma(mu0, mu1, sigma, n, low, high):
    return _rates(mu0, mu1, sigma, low, high)


@mistake(
    "Your second number is the power. A type II error is failing to reject when mu1 is true.",
    "wrong",
)
def gives_the_power(mu0, mu1, sigma, n, low, high):
    type_1, type_2 = _rates(mu0, mu1, sigma / sqrt(n), low, high)
    return type_1, 1 - type_2


@mistake(
    "Your type II rate is 1 minus the type I rate. It is an area under mu1's curve, not mu0's.",
    "wrong",
)
def takes_the_complement(mu0, mu1, sigma, n, low, high):
    return _rates(mu0, mu0, sigma / sqrt(n), low, high)


@mistake("The two are swapped. Type I is the false alarm: rejecting when mu0 is true.", "wrong")
def swaps_the_errors(mu0, mu1, sigma, n, low, high):
    return _rates(mu0, mu1, sigma / sqrt(n), low, high)[::-1]


@mistake(
    "You count only rejections on mu1's side. Add the other tail: with no shift, power is alpha.",
    "slip",
    replaces="power",
)
def drops_the_far_tail(mu0, mu1, sigma, n, alpha):
    return Z.cdf(abs(mu1 - mu0) * sqrt(n) / sigma + Z.inv_cdf(alpha / 2))


@mistake(
    "Your test puts alpha in each tail. Take the critical value at alpha / 2.",
    "wrong",
    replaces="power",
)
def does_not_halve_alpha(mu0, mu1, sigma, n, alpha):
    return 1 - _inside(mu1 - mu0, sigma / sqrt(n), *_limits(sigma / sqrt(n), alpha))


@mistake(
    "Your critical value is always 1.96, which is right only for alpha = 0.05. "
    "Compute it from alpha.",
    "wrong",
    replaces="power",
)
def ignores_alpha(mu0, mu1, sigma, n, alpha):
    return 1 - _inside((mu1 - mu0) * sqrt(n) / sigma, 1, -1.96, 1.96)


def _limits(spread, tail):
    return spread * Z.inv_cdf(tail), -spread * Z.inv_cdf(tail)
