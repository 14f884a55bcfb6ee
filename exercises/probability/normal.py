"""The normal distribution

X is normal with the given `mean` and standard deviation `sd` > 0. Write:

- `normal_pdf`: its density at x.
- `normal_cdf`: P(X <= x).
- `normal_between`: P(low <= X <= high), which is 0 if low > high. Either end
  may be infinite.
- `central_interval`: `(low, high)`, centred on the mean, such that X falls
  inside with probability `mass`. 0.01 <= mass <= 0.999999. There is no formula
  for this one, so search for it, to within 1e-7 standard deviations.

Rules: erf and erfc are fine. No statistics.NormalDist, and no ready-made
normal CDF or inverse of it, such as scipy.special's ndtr, ndtri or erfinv,
even by way of the t, chi-square or gamma distribution. Outside the standard
library, call only numpy, pandas, scipy.special, scipy.optimize and
scipy.integrate.

    >>> round(normal_pdf(10, 10, 2), 4)  # 1 / (2 sqrt(2 pi))
    0.1995
    >>> normal_cdf(10, 10, 2)
    0.5
    >>> round(normal_between(8, 12, 10, 2), 4)  # one sd either way
    0.6827
    >>> [round(end, 2) for end in central_interval(0.95, 10, 2)]
    [6.08, 13.92]
"""

import math


def normal_pdf(x: float, mean: float, sd: float) -> float:
    raise NotImplementedError


def normal_cdf(x: float, mean: float, sd: float) -> float:
    raise NotImplementedError


def normal_between(low: float, high: float, mean: float, sd: float) -> float:
    raise NotImplementedError


def central_interval(mass: float, mean: float, sd: float) -> tuple[float, float]:
    raise NotImplementedError
