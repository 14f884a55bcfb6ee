"""Confidence interval for a mean

`values` is a random sample from a normal population. Return `(low, high)`, the
two-sided confidence interval for the population's mean: the sample's mean,
plus or minus a critical value times the standard error.

- If `sigma`, the population's standard deviation, is given, use it with the
  normal distribution. It is positive, and one value is then enough.
- Otherwise use the sample's standard deviation (divided by n - 1) with
  Student's t, however large the sample is.
- Equal values and no `sigma` give an interval of no width.
- Raise ValueError if there are too few values, or unless 0 < confidence < 1.

Rules: get critical values from a quantile function such as stats.t.ppf or
stats.norm.ppf. No ready-made interval, such as an interval or
confidence_interval method, stats.ttest_1samp, stats.bayes_mvs or
stats.mvsdist. Outside the standard library, call only numpy, pandas and scipy.

    >>> low, high = confidence_interval([9.0, 11.0])  # 10 +- 12.706 * 1
    >>> round(low, 3), round(high, 3)
    (-2.706, 22.706)
    >>> low, high = confidence_interval([7.0, 9.0, 11.0, 13.0], sigma=2.0)
    >>> round(low, 3), round(high, 3)  # 10 +- 1.96 * 2 / sqrt(4)
    (8.04, 11.96)
"""

from scipy import stats


def confidence_interval(
    values: list[float], confidence: float = 0.95, sigma: float | None = None
) -> tuple[float, float]:
    raise NotImplementedError
