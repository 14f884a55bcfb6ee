"""Agglomerative clustering

Start with every point as a cluster of its own, and merge the two closest
clusters until k are left. `linkage` says how far apart clusters A and B are,
from the Euclidean distances between a point of A and a point of B:

- "single": the smallest of those distances.
- "complete": the largest.
- "average": their mean, over all pairs.
- "ward": instead, the distance between the two clusters' means, times
  sqrt(2 |A| |B| / (|A| + |B|)), where |A| is the number of points in A.

Return `(labels, heights)`. `labels` gives each row of `X` its cluster, named by
any integer >= 0. `heights` lists, for each of the n - k merges in turn, how
far apart the two clusters were.

`X` is a float array of shape (n, d), and 1 <= k <= n <= 16, so a plain search
is fast enough. The closest pair is never tied. Do not modify `X`.

Rules: besides the standard library, use only numpy, pandas and scipy, but not
scipy.cluster. scipy.spatial is fine.

    >>> X = np.array([[0.0], [2.0], [5.0], [9.0]])
    >>> labels, heights = agglomerative(X, 2, "single")
    >>> np.equal(labels, labels[0]).tolist(), heights  # as in [0, 0, 0, 1]
    ([True, True, True, False], [2.0, 3.0])
    >>> labels, heights = agglomerative(X, 2, "complete")
    >>> np.equal(labels, labels[0]).tolist(), heights  # as in [0, 0, 1, 1]
    ([True, True, False, False], [2.0, 4.0])
"""

import numpy as np


def agglomerative(X: np.ndarray, k: int, linkage: str) -> tuple[np.ndarray, list[float]]:
    raise NotImplementedError
