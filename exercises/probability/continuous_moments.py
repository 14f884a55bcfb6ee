"""Mean and variance of a continuous variable

A random variable has the density c * shape(x) between `low` and `high`, and 0
elsewhere. Find the constant c that makes this a density, and the variable's
mean and variance, by numerical integration. Return `(c, mean, variance)`.

- `shape` takes one float, not an array. On the interval it is smooth, never
  negative, and not 0 throughout. The ends are finite, and low < high.
- Each answer must be right to 1 part in 10,000. For the shapes in the tests,
  the midpoint, trapezoid or Simpson's rule with 2,000 slices is enough,
  whatever the width. A million slices would be too slow.

Rules: no np.trapezoid. Outside the standard library, call only numpy, pandas
and scipy.special.

    >>> [round(v, 3) for v in continuous_moments(lambda x: 1.0, 2.0, 8.0)]
    [0.167, 5.0, 3.0]
    >>> [round(v, 3) for v in continuous_moments(lambda x: x, 0.0, 3.0)]
    [0.222, 2.0, 0.5]
"""

from collections.abc import Callable


def continuous_moments(
    shape: Callable[[float], float], low: float, high: float
) -> tuple[float, float, float]:
    raise NotImplementedError
