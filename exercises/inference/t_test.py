"""One-sample and paired t-tests

Test a mean when the population's spread is unknown, and has to be estimated
from the same few values. Both functions return `(t, p)`.

- `one_sample_t` tests whether the true mean is `mu0`. t is positive when the
  sample's mean is above mu0.
- `paired_t` gets two measurements of each subject, `before[i]` and
  `after[i]`, and tests whether the mean change, after minus before, is 0.
- `alternative` is "two-sided", "greater" (the true mean is above mu0, or the
  mean change is above 0) or "less".
- Raise ValueError if there are fewer than two values or pairs, or if
  `before` and `after` differ in length.
- The values are never all equal, and nor are the changes.

Rules: no ready-made test, such as ttest_1samp or ttest_rel. The distribution
scipy.stats.t is fine, and so are library means and standard deviations.
Outside the standard library, call only numpy, pandas and scipy.

    >>> t, p = one_sample_t([4.0, 6.0], 2.0)  # mean 5, standard error 1
    >>> round(t, 4), round(p, 4)
    (3.0, 0.2048)
    >>> t, p = paired_t([10.0, 50.0], [12.0, 54.0], "greater")  # +2 and +4
    >>> round(t, 4), round(p, 4)
    (3.0, 0.1024)
"""


def one_sample_t(
    values: list[float], mu0: float, alternative: str = "two-sided"
) -> tuple[float, float]:
    raise NotImplementedError


def paired_t(
    before: list[float], after: list[float], alternative: str = "two-sided"
) -> tuple[float, float]:
    raise NotImplementedError
