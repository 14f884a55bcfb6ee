"""Histogram

Cut the span from `low` to `high` into `bins` bins of equal width, and count
the values in each. Return `(counts, edges)`: a list of `bins` counts, and the
list of `bins + 1` edges from `low` up to `high`.

- A bin holds its left edge but not its right one. The last bin holds both, so
  a value equal to `high` is counted.
- Values below `low` or above `high` are not counted anywhere.
- Where an edge is not exact in floating point, a value within rounding of it
  may count on either side.
- There may be no values at all.
- Raise ValueError unless bins >= 1 and low < high.

Rules: no np.histogram or its relatives, np.digitize, pd.cut or value_counts,
no plotted histogram, and nothing from matplotlib. Outside the standard
library, call only numpy and pandas.

    >>> histogram([1.0, 2.0, 3.5, 6.0], 3, 0.0, 6.0)
    ([1, 2, 1], [0.0, 2.0, 4.0, 6.0])
    >>> histogram([-0.5, 0.25, 7.0], 2, 0.0, 1.0)
    ([1, 0], [0.0, 0.5, 1.0])
"""


def histogram(
    values: list[float], bins: int, low: float, high: float
) -> tuple[list[int], list[float]]:
    raise NotImplementedError
