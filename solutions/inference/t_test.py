"""One-sample and paired t-tests

Idea: measure the distance from mu0 in estimated standard errors, s / sqrt(n).
Because s is itself noisy, the ratio has heavier tails than a normal: it
follows Student's t with n - 1 degrees of freedom. A paired test is the same
test on each subject's change.

Cost: O(n).

Trap: treating paired lists as two independent samples. The differences
between subjects then count as noise, and hide a change that all of them share.
"""

from math import sqrt

from scipy import stats


def one_sample_t(
    values: list[float], mu0: float, alternative: str = "two-sided"
) -> tuple[float, float]:
    n = len(values)
    if n < 2:
        raise ValueError("a t-test needs at least two values")
    mean = sum(values) / n
    variance = sum((value - mean) ** 2 for value in values) / (n - 1)
    t = (mean - mu0) / sqrt(variance / n)
    if alternative == "greater":
        return t, float(stats.t.sf(t, n - 1))
    if alternative == "less":
        return t, float(stats.t.cdf(t, n - 1))
    return t, 2 * float(stats.t.sf(abs(t), n - 1))


def paired_t(
    before: list[float], after: list[float], alternative: str = "two-sided"
) -> tuple[float, float]:
    # strict=True raises ValueError if the lengths differ.
    changes = [new - old for old, new in zip(before, after, strict=True)]
    return one_sample_t(changes, 0.0, alternative)
