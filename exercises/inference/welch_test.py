"""Welch's t-test

Two independent samples may differ in size and in spread. Test whether their
populations have the same mean, without assuming that the variances are equal.

Return `(t, df, p)`:

- `t` is mean(a) - mean(b), divided by its standard error sqrt(u + v). Here u
  and v are the estimated variances of the two means.
- `df` is the Welch-Satterthwaite degrees of freedom, not rounded:
  (u + v)^2 / (u^2 / (len(a) - 1) + v^2 / (len(b) - 1)).
- `p` is the two-sided p-value.
- One sample may be constant, but never both.
- Raise ValueError if either has fewer than two values.

Rules: no ttest_ind or other ready-made test. You may use scipy.stats.t, and a
library's mean and variance. Outside the standard library, call only numpy,
pandas and scipy.

    >>> t, df, p = welch_test([7.0, 13.0], [-4.0, 4.0])  # u = 9, v = 16
    >>> round(t, 4), round(df, 4), round(p, 4)  # 10 / 5, and 625 / 337
    (2.0, 1.8546, 0.1934)
"""


def welch_test(a: list[float], b: list[float]) -> tuple[float, float, float]:
    raise NotImplementedError
