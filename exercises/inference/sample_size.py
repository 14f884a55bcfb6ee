"""Sample size for an experiment

How many users does each of two equal groups need, so that a two-sided z-test
at level `alpha` detects a given effect with probability `power`?

Return the smallest whole n, per group, for which

    abs(effect) >= z(1 - alpha / 2) * se0 + z(power) * se1

where z is the standard normal quantile. se0 is the standard error of the
difference between the groups if there is no effect, and se1 if there is.

- `size_for_means`: one user's value has standard deviation `sigma` in both
  groups, with or without the effect.
- `size_for_rates`: the groups convert at `baseline` and `baseline + effect`,
  both strictly between 0 and 1. For se0, give both the average of those rates.
- The effect is absolute, and may be negative. Raise ValueError if it is 0.
- 0 < alpha < 0.5 <= power < 1. Use exact quantiles, not 1.96 and 0.84.

Rules: no ready-made test. Get the quantiles from scipy.stats.norm or from
statistics.NormalDist. Outside the standard library, call only numpy, pandas
and scipy.

    >>> size_for_means(1.0, 2.0)  # 2 * 4 * (1.960 + 0.842)^2 = 62.8
    63
    >>> size_for_rates(0.10, 0.02)  # from 10% to 12%
    3841
"""


def size_for_means(effect: float, sigma: float, alpha: float = 0.05, power: float = 0.8) -> int:
    raise NotImplementedError


def size_for_rates(baseline: float, effect: float, alpha: float = 0.05, power: float = 0.8) -> int:
    raise NotImplementedError
