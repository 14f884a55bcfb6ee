"""Bernoulli and binomial distributions

A Bernoulli trial gives 1 with probability p, and otherwise 0. The sum X of n
independent trials is binomial. Write:

- `bernoulli_pmf(k, p)`: the probability that one trial gives k.
- `binomial_pmf(k, n, p)`: P(X = k).
- `binomial_cdf(k, n, p)`: P(X <= k).
- `binomial_moments(n, p)`: `(mean, variance)` of X.

k is any integer, even one that cannot occur. 0 <= p <= 1, ends included.
0 <= n <= 2000, which is large enough that "n choose k" may not fit in a float,
and that adding up exact Fractions is too slow.

Rules: no ready-made binomial probability, and none of scipy.special's
distribution functions that give one: bdtr, nbdtr, fdtr, betainc and their
complements. math.comb, math.lgamma and the like are fine. Outside the standard
library, call only numpy, pandas and scipy.special.

    >>> bernoulli_pmf(0, 0.25)
    0.75
    >>> round(binomial_pmf(1, 3, 0.2), 6)  # 3 * 0.2 * 0.8^2
    0.384
    >>> round(binomial_cdf(1, 3, 0.2), 6)  # 0.8^3 more
    0.896
    >>> binomial_moments(8, 0.25)
    (2.0, 1.5)
"""


def bernoulli_pmf(k: int, p: float) -> float:
    raise NotImplementedError


def binomial_pmf(k: int, n: int, p: float) -> float:
    raise NotImplementedError


def binomial_cdf(k: int, n: int, p: float) -> float:
    raise NotImplementedError


def binomial_moments(n: int, p: float) -> tuple[float, float]:
    raise NotImplementedError
