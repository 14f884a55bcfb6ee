"""Mean and variance of a discrete variable

A random variable X equals `values[i]` with probability `probabilities[i]`.
A value may be listed more than once, and a probability may be 0.

`discrete_moments` returns `(mean, variance)` of X.

- Stay accurate when the values are close together and near 1e9.
- Raise ValueError unless the lists have the same length, no probability is
  negative, and they add up to 1. Allow for float rounding: ten times 0.1 is
  valid, but a total of 0.999 is not.

`expectation` returns E[g(X)], for a function g of one number. Its lists are
always valid.

Rules: no ready-made weighted mean or variance, such as np.average, np.cov or
statistics.fmean. Outside the standard library, call only numpy and pandas.

    >>> discrete_moments([0, 4], [0.75, 0.25])  # 0.75 * 1^2 + 0.25 * 3^2
    (1.0, 3.0)
    >>> expectation([0, 4], [0.75, 0.25], lambda x: x * x)
    4.0
"""

from collections.abc import Callable


def discrete_moments(values: list[float], probabilities: list[float]) -> tuple[float, float]:
    raise NotImplementedError


def expectation(
    values: list[float], probabilities: list[float], g: Callable[[float], float]
) -> float:
    raise NotImplementedError
