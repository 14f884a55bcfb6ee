"""DBSCAN

Find clusters of any shape as regions that are dense with points. A point's
neighbours are the points at a Euclidean distance of at most `eps`, itself
included. It is a core point if it has at least `min_points` neighbours.

- Two core points are in one cluster exactly when a chain of neighbouring core
  points joins them.
- A point that is not core but has a core neighbour is a border point. It joins
  that neighbour's cluster. If it has a choice of clusters, any one is right.
- Every other point is noise.

Return a label for each row of `X`: -1 for noise, and for each cluster an
integer >= 0 of its own, numbered as you like. `X` is a float array of shape
(n, d), with 1 <= n <= 80, and points may coincide. Do not modify it.

Rules: besides the standard library, use only numpy, pandas and scipy, but not
scipy.cluster. scipy.spatial is fine.

    >>> X = np.array([[0.0], [1.0], [2.0], [5.0], [8.0], [8.0], [9.0]])
    >>> labels = dbscan(X, eps=1.0, min_points=3)  # 0.0 and 2.0 are borders
    >>> labels[3]  # as in [0, 0, 0, -1, 1, 1, 1]
    -1
    >>> [np.flatnonzero(np.equal(labels, labels[i])).tolist() for i in (0, 4)]
    [[0, 1, 2], [4, 5, 6]]
"""

import numpy as np


def dbscan(X: np.ndarray, eps: float, min_points: int) -> np.ndarray:
    raise NotImplementedError
