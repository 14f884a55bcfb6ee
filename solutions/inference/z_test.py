"""The z-test

Idea: if the true mean is mu0, the mean of n values is normal about mu0 with
standard error sigma / sqrt(n). The p-value goes from a position to the area
beyond it. The rejection region goes back, from an area to a position.

Cost: O(n) for the mean, and O(1) for the rest.

Trap: 1 - cdf(z) is exactly 0 beyond z = 8.3, because the cdf has rounded to
1. The survival function, sf, computes the small tail directly.
"""

from math import inf, sqrt

from scipy.stats import norm


def z_test(
    values: list[float], mu0: float, sigma: float, alternative: str = "two-sided"
) -> tuple[float, float]:
    n = len(values)
    z = (sum(values) / n - mu0) / (sigma / sqrt(n))
    if alternative == "two-sided":
        return z, 2 * float(norm.sf(abs(z)))
    if alternative == "greater":
        return z, float(norm.sf(z))
    if alternative == "less":
        return z, float(norm.cdf(z))
    raise ValueError(f"unknown alternative {alternative!r}")


def rejection_region(
    mu0: float, sigma: float, n: int, alpha: float, alternative: str = "two-sided"
) -> tuple[float, float]:
    tail = alpha / 2 if alternative == "two-sided" else alpha
    margin = float(norm.isf(tail)) * sigma / sqrt(n)
    if alternative == "two-sided":
        return mu0 - margin, mu0 + margin
    if alternative == "greater":
        return -inf, mu0 + margin
    if alternative == "less":
        return mu0 - margin, inf
    raise ValueError(f"unknown alternative {alternative!r}")
