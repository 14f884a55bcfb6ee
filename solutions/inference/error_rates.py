"""Type I error, type II error and power

Idea: draw two bell curves for the sample's mean, one about mu0 and one about
mu1, each of width sigma / sqrt(n). Type I is the first curve's area outside
the limits. Type II is the second curve's area inside them. Power is the rest
of the second curve.

Cost: O(1).

Trap: the two errors do not add up to 1, since they are areas under different
curves. Moving a limit trades one for the other; more data can shrink both.
"""

from math import sqrt
from statistics import NormalDist


def error_rates(
    mu0: float, mu1: float, sigma: float, n: int, low: float, high: float
) -> tuple[float, float]:
    null, truth = NormalDist(mu0, sigma / sqrt(n)), NormalDist(mu1, sigma / sqrt(n))
    return null.cdf(low) + 1 - null.cdf(high), truth.cdf(high) - truth.cdf(low)


def power(mu0: float, mu1: float, sigma: float, n: int, alpha: float) -> float:
    null = NormalDist(mu0, sigma / sqrt(n))
    low, high = null.inv_cdf(alpha / 2), null.inv_cdf(1 - alpha / 2)
    _, type_2 = error_rates(mu0, mu1, sigma, n, low, high)
    return 1 - type_2
