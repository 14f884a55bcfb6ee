"""A/B test of conversion rates

Of `n_a` visitors who saw the old page, `x_a` bought something. Of `n_b` who
saw the new one, `x_b` did. The lift is B's rate minus A's. Is it real, and
how large might it be? Use the normal approximation, with no continuity
correction, and return `(z, p, low, high)`:

- `z` and its two-sided p-value `p` test whether the true rates are equal. If
  they are, there is only one rate, so the standard error here comes from the
  rate of both groups pooled.
- `low` and `high` are the Wald interval for the lift at the given
  `confidence`. It does not assume equal rates, so each group's own rate goes
  into its standard error. Do not clip it to [-1, 1].
- If nobody bought, or everybody did, return (0.0, 1.0, 0.0, 0.0).
- Raise ValueError if a group has no visitors, or if its x is outside 0..n.

Rules: no ready-made test, such as proportions_ztest or chi2_contingency.
Normal distribution functions are fine. Outside the standard library, call only
numpy, pandas and scipy.

Here the pooled rate is 0.5, so z = 0.2 / sqrt(0.25 / 50 + 0.25 / 50). The
interval is 0.2 +- 1.96 * sqrt(0.24 / 50 + 0.24 / 50).

    >>> [round(part, 4) for part in ab_test(20, 50, 30, 50)]
    [2.0, 0.0455, 0.008, 0.392]
"""


def ab_test(
    x_a: int, n_a: int, x_b: int, n_b: int, confidence: float = 0.95
) -> tuple[float, float, float, float]:
    raise NotImplementedError
